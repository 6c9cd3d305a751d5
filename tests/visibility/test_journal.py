"""The campaign's record, as the GM, the table and one player get it."""

import pytest

from tests.commands.campaign.test_record import SETTING
from tests.support import GM
from tracker.visibility import policy
from tracker.visibility.campaign_record import CampaignRecord


@pytest.fixture
def gm(tmp_path):
    with GM.new(tmp_path / "a.campaign", "plain") as gm:
        gm.play(SETTING)
        yield gm


def pages(gm, viewer=policy.TABLE):
    if isinstance(viewer, str):
        viewer = policy.player_named(gm.journal, viewer)
    record = CampaignRecord(policy.Policy(gm.journal, viewer))
    return {title.name: record.page(id) for id, title in record.titles.items()}


def phone(gm, name):
    return repr(gm.campaign.players.pages().for_player(gm.table.named(name).id))


def test_players_get_descriptions_and_links_but_no_figures_or_secrets(gm):
    gm.play("describe Archivists: A front secret")
    ours, theirs = pages(gm, policy.GM)["Archivists"], pages(gm)["Archivists"]
    assert (ours.secret, ours.numbers) == ("A front", (("standing", "1"),))
    assert (theirs.description, theirs.secret, theirs.numbers) == ("Keepers of old books", "", ())
    assert [(each.label, each.to.name) for each in theirs.backlinks] == [("faction", "Iyer")]


def test_a_clue_revealed_to_one_player_is_on_her_page_and_phone_alone(gm):
    gm("reveal Tracks to=Vex")
    assert pages(gm, "Vex")["Tracks"].description == "They lead to the depot"
    assert "Tracks" not in repr([pages(gm), pages(gm, "Ora")])
    assert "They lead to the depot" in phone(gm, "Vex")
    assert "Tracks" not in phone(gm, "Ora") + repr(gm.campaign.players.pages().for_table)
    gm("hide Tracks")
    assert "Tracks" not in repr(pages(gm, "Vex")) + phone(gm, "Vex")


def test_a_player_can_name_only_the_foe_that_was_revealed_to_her(gm):
    gm.play("""
        character Zork hp=9 hidden=yes
        weapon Vex,Ora Rifle damage=1
        hurt Zork 3
        reveal Zork to=Vex
    """)
    vex, ora = (gm.table.named(name).id for name in ("Vex", "Ora"))
    assert gm.campaign.players.lines(vex).send("attack Zork", "1").ok
    assert not gm.campaign.players.lines(ora).send("attack Zork", "2").ok
    assert "Zork takes 3" not in phone(gm, "Vex")


def test_players_keep_the_progress_and_status_that_they_last_saw(gm):
    gm.play("advance Alarm\nadvance Alarm 2 secret\nclose Filters secret")
    assert [pages(gm)[name].title.status for name in ("Alarm", "Filters")] == ["1/4", "open"]
    gm.play("advance Alarm -1\nclose Filters")
    assert [pages(gm)[name].title.status for name in ("Alarm", "Filters")] == ["2/4", "done"]


def test_a_description_is_withheld_with_what_it_names(gm):
    gm.play("describe Ora: She owes Iyer\nhide Iyer")
    assert pages(gm)["Ora"].description == ""
    gm("reveal Iyer")
    assert pages(gm)["Ora"].description == "She owes Iyer"


def test_a_prepared_place_has_no_page_for_players_until_they_hear_of_it(gm):
    gm.play("place Vault\nplace Town\ngo Town\ngo Start")
    assert {"Town", "Vault"} & pages(gm).keys() == {"Town"}
    gm("reveal Vault")
    assert "Vault" in pages(gm)


def test_a_secret_note_is_a_mention_for_the_gm_alone(gm):
    gm("note Iyer is lying secret")
    assert [each.secret for each in pages(gm, policy.GM)["Iyer"].mentions] == [False, True]
    assert [each.text for each in pages(gm)["Iyer"].mentions] == ["Iyer runs the archive, they say"]
