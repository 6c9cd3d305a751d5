"""A sheet's dice are those that the attack then rolls."""

import re

import pytest

from tests.support import GM, rolls_of
from tracker.visibility.policy import Policy, Viewer
from tracker.visibility.sheets import player_view

SETTING = """
    character Ash player=yes quantum=4 intelligence=4 engineering=4 strength=2 dexterity=3 wits=2
    character Foe hp=99 bashing-soak=0 lethal-soak=0
    weapon Ash Club attack=5 damage=5d10
    gadget Lance maker=Ash quantum=2
    fit Lance power Bolt 3 force
    finish Lance force
    weapon Lance Bolt damage=@quantum+@power+1
    weapon Lance Haft attack=4 damage=@strength+1
    device Ray maker=Ash quantum=2
    fit Ray attribute dexterity 3 force
    fit Ray power Beam 4 effect=4 split=1 force
    finish Ray force
    weapon Ray Beam damage=@quantum*2+@power
    effect Ash Rage damage=+2
    set Ash hp=5
"""


@pytest.mark.parametrize(
    ("weapon", "line"),
    [
        ("Club", "attack Foe by=Ash"),
        ("Bolt", "use Ash Lance Bolt target=Foe force"),
        ("Haft", "use Ash Lance Haft target=Foe"),
        ("Beam", "use Ash Ray Beam target=Foe force"),
    ],
)
def test_a_weapon_shows_the_dice_of_its_attack_and_its_damage(tmp_path, weapon, line):
    with GM.new(tmp_path / "a.campaign", "aberrant") as gm:
        gm.play(SETTING)
        view = player_view(Policy(gm.journal, Viewer(player=gm.table.named("Ash").id)))
        sheets = (view.character, *view.belongings)
        rows = {r.label: r.value for s in sheets for _, rows in s.sections[::-1] for r in rows}
        pool, damage = map(int, re.findall(r"\d+", rows[weapon]))
        gm(f"{line} dice={','.join(['7'] + ['2'] * (pool - 1))}")
        hit, hurt = rolls_of(gm.journal, gm.journal.last.steps[0])
    assert (len(hit.faces), len(hurt.faces)) == (pool, damage)
    assert rows["wound penalty"] == "-1"


POWERS = """
    character Ash player=yes quantum=4 intelligence=4 engineering=4 dexterity=3 mega-dexterity=1
    character Foe hp=99 bashing-soak=0 lethal-soak=0
    gadget Lance maker=Ash quantum=2
    fit Lance power Bolt 3 known=3
    fit Lance power Healing 1 known=1
    finish Lance
    imprint Ash Lance already
    device Ray maker=Ash quantum=2
    fit Ray attribute dexterity 3
    fit Ray power Beam 2 known=2 effect=4 split=1
    finish Ray
    effect Ash Rage damage=+2 attack=+1
    set Ash hp=5
"""


@pytest.mark.parametrize(
    ("item", "power", "plain", "to_hit", "damage"),
    [("Lance", "Bolt", 6, 7, 7), ("Ray", "Beam", 2, 3, 6)],
)
def test_a_power_with_no_weapon_line_shows_the_dice_that_it_rolls(
    tmp_path, item, power, plain, to_hit, damage
):
    with GM.new(tmp_path / "a.campaign", "aberrant") as gm:
        gm.play(POWERS)
        row = f"{power} {plain}d; as an attack {to_hit}d for {damage} bashing"
        assert row in gm(f"show {item}").text
        gm(f"use Ash {item} {power}")
        (check,) = rolls_of(gm.journal, gm.journal.last.steps[0])
        gm(f"use Ash {item} {power} target=Foe dice={','.join(['7'] + ['2'] * (to_hit - 1))}")
        hit, hurt = rolls_of(gm.journal, gm.journal.last.steps[0])
    assert [len(each.faces) for each in (check, hit, hurt)] == [plain, to_hit, damage]


def test_only_a_power_that_could_attack_and_has_no_weapon_line_shows_damage(tmp_path):
    with GM.new(tmp_path / "a.campaign", "aberrant") as gm:
        gm.play(f"{POWERS}\nweapon Lance Bolt damage=9")
        assert "Powers: Healing 4d" in gm("show Lance").text.splitlines()


@pytest.mark.parametrize("weapon", ["Bolt", "Haft"])
def test_an_items_weapon_rolls_its_plus_dice(tmp_path, weapon):
    with GM.new(tmp_path / "a.campaign", "aberrant") as gm:
        gm.play(f"""
            {POWERS}
            weapon Lance {weapon} attack=4 damage="3 plus 4"
            use Ash Lance {weapon} target=Foe dice=t1,t1 ~ 3[weapon]+4[extra]
        """)
