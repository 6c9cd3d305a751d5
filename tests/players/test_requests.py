"""Lines that wait for the GM or for a player's own dice, and the cards that tell of them."""

import sqlite3
from contextlib import closing

import pytest

from tests.players.player import Player
from tests.serving import TABLE
from tests.support import GM, rolls_of


@pytest.fixture
def vex(plain):
    plain.play(TABLE)
    return Player(plain, "Vex")


def in_game(tmp_path, game, script):
    gm = GM.new(tmp_path / f"{game}.campaign", game)
    gm.play(script)
    return gm


def rolls(gm):
    made = rolls_of(gm.journal, gm.journal.last.steps[0])
    return [(e.purpose, [face for _, face, is_own in e.faces if is_own]) for e in made]


def test_a_line_is_approved_first_and_then_rolled_one_question_at_a_time(tmp_path):
    script = """
        character Vex player=yes hp=30
        character Hoop hp=50 defense=13
        weapon Vex Rifle attack=+4 damage=2d10
    """
    with in_game(tmp_path, "gamma-world", script) as gm:
        vex = Player(gm, "Vex")
        assert vex("attack Hoop", own_dice=True).pending and vex.asked is None
        gm.play("approve ~ Vex is rolling Attack: 1d20\napprove !! No request is waiting")
        asked = []
        for faces in ([20], [15], [3, 4], [5, 6]):
            if question := vex.asked:
                asked.append(question.text)
                assert vex.gives(*(faces if question.count < 4 else [3, 4, 5, 6])).ok
        assert asked[:2] == ["Attack: 1d20", "Confirmation: 1d20"] and asked[2].startswith("Damage")
        assert gm.get("Hoop hp") == 50 - 18
        assert vex.cards == [("done", "Vex attacks Hoop with Rifle: critical")]
        gm.verify()


def test_a_total_is_of_the_dice_alone_and_a_refusal_shows_no_modifier(plain, vex):
    plain("effect Vex Cursed rolls=-7 secret")
    vex("check Vex will dc=5", own_dice=True)
    assert vex.gives(21).text == "Check: 1d20 cannot come up as 21."
    assert vex.gives(3, 4).text == "Check: 1d20 cannot come up as 3, 4."
    assert "failure" in vex.gives(8).text
    plain("clear Vex Cursed")
    vex("roll 2d6+10", own_dice=True)
    assert not vex.gives("t13").ok
    assert "17" in vex.gives("t7").text
    vex("roll 1d8-1d6", own_dice=True)
    assert vex.asked.total == "" and not vex.gives("t4").ok and vex.gives().entry


def test_a_face_cannot_be_taken_back(plain, vex):
    plain("rules set players=free")
    number = vex("attack Raider-1", own_dice=True).pending
    first = vex.asked.id
    vex.gives(19)
    plain.reopen()
    assert plain.campaign.players.lines(vex.id).roll(number, first, ["20"]).pending
    assert not vex.dismiss(number).ok
    assert "Finish your roll" in vex.refused("attack Raider-1") + vex.refused("spend Vex ammo 6")
    plain("weapon Vex Rifle damage=1d6")
    assert vex.asked.text == "Damage: 1d6"
    vex.gives(2)
    assert rolls(plain) == [("Attack", [19]), ("Damage", [2])]


def test_a_roll_may_be_withdrawn_only_before_any_die_or_approval(plain, vex):
    assert vex.dismiss(vex("check Vex will", own_dice=True).pending).ok
    assert not vex.dismiss(vex.waits("attack Raider-1 dice=2")).ok
    number = vex("attack Chief", own_dice=True).pending
    plain(f"approve {number}")
    assert not vex.dismiss(number).ok


def test_the_gm_can_have_the_rest_rolled(plain, vex):
    number = vex("attack Raider-1", own_dice=True).pending
    plain("approve")
    vex.gives(19)
    plain.play(f'approve {number} -> "hit"')
    assert rolls(plain) == [("Attack", [19]), ("Damage", [])]


def test_she_is_never_asked_for_a_foes_roll_or_a_secret_one(plain, vex):
    plain.play("""
        when Trap Vex luck <=1 secret: check Vex will dc=10
        rules set players=free
    """)
    assert vex("spend Vex luck 1", own_dice=True).entry
    vex("check Vex will vs=Chief", own_dice=True)
    assert vex.gives(12).entry


def test_a_refusal_that_follows_the_trackers_dice_goes_to_the_gm_with_them(plain, vex):
    plain("macro dare $who players: roll 1d20 by=$who dc=21; if failure: spend $who gold 1")
    number = vex.waits("dare Vex")
    assert vex("dare Vex").pending == number and not vex.dismiss(number).ok
    plain.play("give Vex gold 1\napprove\nget Vex gold -> 0")


@pytest.mark.parametrize("answer", [[9] * 6, ["t6"]])
def test_aberrants_damage_dice_do_not_tell_a_foes_soak(tmp_path, answer):
    script = """
        character Volt player=yes dexterity=2 firearms=1
        character Thug stamina=0 hp=20
        character Brute stamina=0 hp=20 soak=4/4
        weapon Volt pistol skill=dexterity+firearms damage=6 kind=lethal
        rules set players=free
    """
    with in_game(tmp_path, "aberrant", script) as gm:
        volt = Player(gm, "Volt")
        for foe, left in (("Thug", 14), ("Brute", 18)):
            volt(f"attack {foe}", own_dice=True)
            volt.gives(8, 2, 3)
            assert volt.asked.text == "Damage: 6d10"
            assert not volt.gives(9, 9).ok
            assert volt.gives(*answer).entry
            assert gm.get(f"{foe} hp") == left


def test_a_change_to_a_roll_takes_her_dice(plain, vex):
    vex.runs("check Vex will dc=15 dice=2")
    vex("reroll pay=luck", own_dice=True)
    assert vex.asked.text == "Reroll: 1d20"
    assert "success" in vex.gives(19).text


def test_a_save_that_falls_due_is_on_her_page_until_it_is_rolled(plain, vex):
    plain.play("effect Vex Burning save=will:10\nfight Vex=20 Chief=1\nnext")
    ((text, line),) = vex.page.acting.due
    assert text == "Vex saves against Burning: will 10"
    assert Player(plain, "Ora").page.acting.due == ()
    vex.runs(line)
    assert vex.page.acting.due == ()


def test_cards_show_the_truth_until_they_are_dismissed(plain, vex):
    number = vex.waits("attack Raider-1")
    vex.runs("spend Vex ammo 1")
    plain.play("deny\nundo")
    plain.reopen()
    assert vex.cards == [("undone", "Your last line"), ("denied", "Attack: Raider-1")]
    vex.dismiss(number)
    vex.dismiss(0)
    assert vex.cards == []


def test_a_waiting_line_is_queued_once_and_can_be_withdrawn_only_by_her(plain, vex):
    number = vex.waits("attack Raider-1")
    assert vex.waits("a 1") == number
    Player(plain, "Ora").dismiss(number)
    plain.play(f"requests -> [{number}]")
    vex.dismiss(number)
    plain.play(f"approve {number} !! withdrawn already")
    assert vex.cards == []


def test_a_waiting_line_follows_a_rename_and_forgets_what_is_hidden(plain, vex):
    vex.waits("attack Chief with=rifle")
    plain.play("rename Chief Boss\nrename Raider-1 Chief\nrename Vex Vexa")
    assert vex.cards == [("waiting", "Attack: Boss, with rifle")]
    plain("set Boss hidden=yes")
    assert vex.cards == [("waiting", "Attack")]
    plain.play("approve !! not there any more\nundo\napprove dice=19,4\nget Boss hp -> 73")


def test_a_revoked_links_lines_are_dropped(plain, vex):
    vex.waits("attack Raider-1")
    number = Player(plain, "Ora").waits("attack Raider-1")
    plain.play(f"share revoke Vex ~ Dropped 1 line\nrequests -> [{number}]")


def test_a_request_in_a_file_that_keeps_no_progress_can_be_approved(plain, vex):
    vex.waits("attack Raider-1")
    with closing(sqlite3.connect(plain.campaign.players.file.path)) as file, file:
        file.execute("DELETE FROM settings")
    assert vex.cards == [("waiting", "Attack: Raider-1")]
    plain.play('approve dice=15,4 -> "hit"')
