import gzip
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import GM
from tracker.engine.declarations.harm import Parts


@pytest.fixture
def gm(tmp_path):
    with GM.new(tmp_path / "gamma.tracker", game="gamma-world") as gm:
        gm("character Ash hp=30 level=4 str=10 dex=16 con=14 defense=17 reflex=5 fort=1")
        yield gm


@pytest.mark.parametrize(
    ("sheet", "blow", "lost"),
    [
        ("immune=fire dr=2", "1d8+1d6[fire] dice=4,6", 2),
        ("immune=fire dr=2", "1d8+1d6[fire] dice=t4,t6", 2),
        ("immune=fire", "2d6[fire]+3 dice=3,3", 0),
        ("immune=fire", "(1d8+1d6[fire])*2 dice=4,6", 8),
        ("immune=fire", "1d8 plus 1d6 fire dice=4,6", 4),
        ("immune=fire", "5 points of fire damage", 0),
        ('immune="fire, cold and acid"', "1[fire]+2[cold]+4[acid]+8", 8),
        ("immune=energy", "3[sonic]+4", 4),
        ("immune=necrotic", "3[necrotic]+4", 4),
        ("dr=5", "3[slashing]+4[piercing]", 2),
        ("dr=5", "1d8+1d6[fire] dice=2,6", 6),
        ("dr=5", "1d8+3[str] dice=4", 2),
        ("dr=5 con=14", "@con", 9),
        ("dr=5/+1", "8", 3),
        ("dr=5/+1", "8 kind=+1", 8),
        ("dr=10/slashing", "8 slashing", 8),
        ("dr=—", "8", 8),
        ("resist-cold=half", "7 cold", 3),
        ("resist-cold=1/2", "7 freezing", 3),
        ("resist-electrical=3", "7 electricity", 4),
        ("vulnerable=fire", "7[fire]+2", 12),
        ("con=none", "3 con", 0),
    ],
)
def test_each_part_meets_the_defences_of_its_kind(gm, sheet, blow, lost):
    gm.play(f"character Foe hp=50 {sheet}\nhurt Foe {blow}\nget Foe hp -> {50 - lost}")


def test_a_doubtful_blow_or_defence_is_refused_or_named(gm):
    gm.play("""
        hurt Ash 1d8+1d6[fire] dice=t7 !! a total for each
        hurt Ash 1d6[frie] !! Did you mean fire
        hurt Ash 5 fire and cold !! label parts
        hurt Ash 1d6[fire] cold !! Give it once
        hurt Ash 2 level !! would come off hp
        hurt Ash 1d6+1d6[sneak] dice=1,1 ~ [sneak] is no kind of damage
        heal Ash 1d4[con] !! con-damage
        heal Ash 2 con !! con-damage
        set Ash immune=frie !! Did you mean fire
        set Ash immune=sleep ~ No rule names sleep
        set Ash resist-sonic=-5 !! vulnerable=
        set Ash con=0 !! con=none
        set Ash dr=5/+1
        hurt Ash 6 ~ overcome by +1
    """)


def test_massive_damage_sees_the_whole_blow(gm):
    gm.play("hurt Ash 8+7[fire] ~ Massive damage")


def test_a_save_halves_each_part_before_its_defences(gm):
    gm.play("""
        set Ash immune=cold
        save Ash reflex 5 1d8[fire]+1d6[cold] half dice=10,8,6
        get Ash hp -> 26
    """)


@given(st.lists(st.integers(0, 99), min_size=1, max_size=4), st.booleans())
def test_halved_parts_add_up_to_half_of_the_whole(amounts, up):
    parts = Parts(tuple((str(place), n) for place, n in enumerate(amounts)))
    assert parts.divided(2, nearest=up).total == (sum(amounts) + up) // 2


def test_hit_points_follow_con_down_and_up_again(gm):
    gm.play("""
        set Ash dr=5
        check Ash fort 15 1d4 con dice=2,3
        get Ash con -> 11
        get Ash hp.max -> 22
        effect Ash Rage 1r con=+4
        get Ash hp -> 30
        wait 1r
        get Ash hp -> 22
        spend Ash con-damage 3
        get Ash hp.max -> 30
        gain Ash con 2
        get Ash hp -> 34
        set Ash con=10 ~ hp stay as written
        get Ash hp -> 34
    """)


def test_a_sheet_that_starts_with_con_damage_keeps_its_hit_points(gm):
    gm.play("""
        character Bo hp=22 level=4 con=14 con-damage=3
        get Bo hp -> 22
        spend Bo con-damage 1
        get Bo hp -> 26
    """)


def test_a_score_of_zero_is_helplessness_or_death(gm):
    gm.play("""
        hurt Ash 4 strength drain
        effect Ash Exhausted
        get Ash status -> "helpless"
        get Ash defense -> 5
        clear Ash Exhausted
        get Ash status -> "ok"
        hurt Ash 14 con direct ~ Ash is dead
    """)


def test_nonlethal_damage_dazes_or_knocks_out_and_never_adds_up(gm):
    gm.play("""
        hurt Ash 13 nonlethal
        hurt Ash 13 subdual
        resist Ash knockout !! no save
        hurt Ash 14 nonlethal
        resist Ash knockout dice=14 ~ Dazed
        wait 1r
        hurt Ash 14 nonlethal
        resist Ash knockout dice=13,2 -> "failure"
        wait 2r
        check Ash climb !! Unconscious
        wait 1r
        check Ash climb
        get Ash hp -> 30
    """)


def test_the_dying_defend_as_the_unconscious_do(gm):
    gm.play("""
        hurt Ash 32
        get Ash defense -> 5
        get Ash reflex -> -3
        effect Ash Unconscious
        get Ash defense -> 5
    """)


def test_the_immune_and_those_with_no_con_are_not_afflicted(gm):
    gm.play("""
        character Bot hp=9 con=—
        character Ghoul hp=9 immune=poison,stunned
        afflict Bot,Ghoul Venom dc=9 kind=poison !! Ghoul is immune to poison
        afflict Ghoul "Snake poison" dc=9 !! immune
        afflict Bot,Ash Venom dc=30 every=1r damage="1d2 str" ~ Bot has no Constitution
        wait 1r dice=2,2
        get Ash str -> 8
        effect Ghoul Stunned !! immune
    """)
    assert not gm.table.named("Bot").effects


def test_an_area_has_one_force_field(gm):
    gm.play("""
        character Ora hp=20 bab=+6/+1 concentration=20 nanounits=60/60
        cast Ora force-field with=area target=Ash,Ora dice=10,20,3,3,3
        hurt Ash 6
        hurt Ora 6
        hurt Ash 1
        get Ora hp -> 17
        get Ash hp -> 29
    """)


def test_several_energies_share_an_attack(gm):
    gm.play("""
        character Ora hp=20 bab=20 concentration=20 nanounits=60/60
        set Ash immune=fire
        cast Ora plasma-blast with=fire,freezing target=Ash dice=10,20,t11 ~ 6 fire + 5 cold
        get Ash hp -> 25
    """)
    assert not gm.table.named("Ash").effects


def test_hit_points_do_not_lose_what_an_older_release_never_gave(tmp_path):
    """In the file, Vex has 30 hp at level 5, and a cast has raised her Con from 13."""
    stored = Path(__file__).with_name("con-format-2.campaign.gz")
    (tmp_path / "old.campaign").write_bytes(gzip.decompress(stored.read_bytes()))
    with GM(tmp_path / "old.campaign") as gm:
        gm.play("""
            wait 1m ~ move them yourself: 5 for each point
            get Vex hp.max -> 30
            hurt Vex 2 con
            get Vex hp.max -> 25
        """)
