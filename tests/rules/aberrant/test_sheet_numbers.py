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
