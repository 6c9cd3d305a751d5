"""The console in each game's example campaign."""

import re

import pytest

from tests.support import GM
from tracker import campaign_files
from tracker.engine.state.things import Actor
from tracker.language.completion import complete
from tracker.tui.stat_block import weapon_line


@pytest.mark.parametrize("game", ["gamma-world", "eclipse-phase", "aberrant", "nanomancy"])
async def test_every_fighter_and_condition_is_in_view_at_80_by_24(console, tmp_path, game):
    campaign_files.play_example(game, path := tmp_path / "example.campaign")
    async with console(path) as gm:
        for _ in range(4):
            table, text = gm.play.campaign.table, gm.play.board.table_panel.text
            assert "…" not in text
            for slot in table.fight.order:
                assert table.slot_name(slot) in text
                for who in (table.get(id, Actor) for id in slot.members):
                    if not getattr(who, "mob", ""):
                        assert all(effect.name in text for effect in who.effects.values())
            await gm.press("ctrl+n")


@pytest.mark.parametrize(
    ("game", "sheet", "weapon"),
    [
        ("gamma-world", "dex=14", "damage=2d8 attack=+7"),
        ("eclipse-phase", "guns=60", "damage=2d10 skill=guns attack=+10"),
        ("aberrant", "dexterity=3 firearms=2", "damage=5 skill=firearms attack=+1"),
        ("nanomancy", "attack=3", "damage=1d6"),
    ],
)
def test_a_weapon_shows_the_number_that_its_attack_rolls_with(tmp_path, game, sheet, weapon):
    with GM.new(tmp_path / "duel.campaign", game=game) as gm:
        gm.play(f"character Ash hp=7 {sheet}\ncharacter Foe hp=7\nweapon Ash gun ranged {weapon}")
        gm("effect Ash Rattled attack=-2")
        shown = weapon_line(gm.table, gm.table.named("Ash"), 79).plain
        gm("attack Foe by=Ash")
        rolled_with = sum(term.amount for term in gm.journal.last.steps[0].checks[0].terms)
    assert int(re.search(r"gun ([-+]?\d+)", shown)[1]) == rolled_with


@pytest.mark.parametrize(
    ("game", "offered"),
    [("gamma-world", set()), ("eclipse-phase", {"pool="}), ("aberrant", {"pool=", "difficulty="})],
)
def test_completion_offers_only_the_options_of_the_game(tmp_path, game, offered):
    with GM.new(tmp_path / "options.campaign", game=game) as gm:
        gm("character Ash hp=7")
        found = {each.text for each in complete(gm.table, "check Ash 3 ").suggestions}
        assert found & {"pool=", "difficulty="} == offered
        assert ("difficulty=" in gm("help check").text) == ("difficulty=" in offered)


async def test_a_dying_character_is_in_needs_you_until_they_are_not(console, tmp_path):
    with GM.new(tmp_path / "dying.campaign", game="gamma-world") as setup:
        setup.play("character Ash player=yes hp=7\nfight Ash=1\nhurt Ash 9")
    async with console(setup.path, (140, 40)) as gm:
        assert gm.play.board.notices.text == "› Ash is dying, at -2 hp"
        await gm.press("escape")
        assert gm.play.board.notices.display
        await gm.enter("heal Ash 5")
        assert not gm.play.board.notices.display


async def test_the_stat_block_names_a_penalty_once(console, tmp_path):
    with GM.new(tmp_path / "shaken.campaign", game="gamma-world") as setup:
        setup.play("character Ash hp=7 fort=3 ref=4 will=5\nfight Ash=1\neffect Ash Shaken")
    async with console(setup.path, (140, 40)) as gm:
        assert "fortitude 1 (-2 Shaken)  reflex 2  will 3" in gm.play.board.sheet.text


async def test_the_row_of_the_dead_has_no_stats(console, tmp_path):
    with GM.new(tmp_path / "dead.campaign", game="gamma-world") as setup:
        setup.play("character Ash hp=7 defense=15\ncharacter Orc hp=7 defense=15\nhurt Orc 30")
    async with console(setup.path) as gm:
        _, ash, orc = gm.play.board.table_panel.text.splitlines()
        assert "15" in ash and orc.endswith("dead")
