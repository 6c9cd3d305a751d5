"""The phrases of each game's stat blocks."""

import pytest

from tests.support import GM
from tracker.engine.sheets.weapons_and_powers import weapon_terms


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    with GM.new(tmp_path_factory.mktemp("phrases") / "a.campaign", game="gamma-world") as gm:

        def template(entries):
            gm(f"statblock It: CR 1; Init +0; Defense 10; {entries}")
            made = gm.table.named("It")
            gm("undo")
            return made

        yield template


@pytest.mark.parametrize(
    ("entries", "weapons", "full"),
    [
        ("Atk none", {}, None),
        ("Atk +4 ranged", {}, None),
        ("Atk +3 melee touch (paralysis)", {}, None),
        ("Melee 2 paws +2 each (paw 1d4)", {"paw": "+2, 1d4"}, "paw,paw"),
        ("Atk +2 melee (1, peck)", {"peck": "+2, 1"}, None),
        ("Atk +2 melee (1d3 nonlethal, fist)", {"fist": "+2, 1d3 nonlethal"}, None),
        (
            "Full Atk +2 melee (1d6, horn or 1d4, hoof)",
            {"horn": "+2, 1d6", "hoof": "+2, 1d4"},
            None,
        ),
        ("Attack: +1 pike +8 melee (1d8+4/×3)", {"pike": "+8, 1d8+4, crit x3"}, None),
        ("Attack: Fang +2 melee (1d4 plus 1d6 acid)", {"fang": "+2, 1d4 plus 1d6[acid]"}, None),
        ("Attack: Fang +2 melee (1d4 plus poison)", {"fang": "+2, 1d4"}, None),
        (
            "Attack: Knife +1 melee (1d4) or knife +3 ranged (1d4)",
            {"knife": "+1, 1d4", "knife-ranged": "+3, 1d4, ranged"},
            None,
        ),
        (
            "Atk +6 melee (1d6, club); Full Atk +6/+1 melee (1d6, club), or +4 ranged (2d6, gun)",
            {"club": "+6/+1, 1d6", "gun": "+4, 2d6, ranged"},
            None,
        ),
        (
            "Attack: Tail +6 melee (1d8) Full Attack: 2 hooves +6 melee (1d4), tail +1 melee (1d8)",
            {"tail": "+6, 1d8", "hoof": "+6, 1d4", "tail-full": "+1, 1d8"},
            "hoof,hoof,tail-full",
        ),
        (
            "Attacks: 2 paws +4 melee, maw -1 melee Damage: Maw 1d8, paw 1d3+2",
            {"paw": "+4, 1d3+2", "maw": "-1, 1d8"},
            "paw,paw,maw",
        ),
    ],
)
def test_d20_attacks_become_weapons(read, entries, weapons, full):
    made = read(entries)
    assert {name: weapon_terms(each) for name, each in made.weapons.items()} == weapons
    assert made.traits.get("full-attack") == full


@pytest.mark.parametrize(
    ("entries", "traits"),
    [
        ("HD 2d8+2 plus 1d10+1", {"hp.dice": "2d8+2+1d10+1"}),
        ("HD 1/2 d8", {"hp.dice": "1d8/2"}),
        ("SQ acid and cold resistance 15", {"resist-acid": 15, "resist-cold": 15}),
        (
            "SQ acid, cold, and fire resistance 5",
            {"resist-acid": 5, "resist-cold": 5, "resist-fire": 5},
        ),
        (
            "SQ resistance to acid 5, cold 10, spell resistance 12",
            {"resist-acid": 5, "resist-cold": 10},
        ),
        ("SQ immunity to fire, cold, and sleep, scent", {"immune": "fire,cold,sleep"}),
        ("SQ: Immune to fire, scent", {"immune": "fire"}),
        (
            "SQ scent, damage reduction 5/+1, vulnerability to cold",
            {"dr": "5/+1", "vulnerable": "cold"},
        ),
        ("Base Attack/Grapple: +3/—", {"bab": 3}),
        ("Skills: Knowledge (ruins) +4, Speak Language", {"knowledge-ruins": 4}),
    ],
)
def test_d20_entries_give_these_traits_and_no_others(read, entries, traits):
    others = ("cr", "initiative", "defense", "hit-dice")
    assert {k: v for k, v in read(entries).traits.items() if k not in others} == traits


GUARD = """Hull Warden ¶ Morph: Splicer ¶ Initiative: 6 • Fray: 45 • AV: 3/7 Jacket
    ¶ WT: 7 • DUR: 35 • DR: 53, ignore 2 wound effects ¶ Threat Pool: 1
    ¶ Light Rifle: 60, DV 2d10 + 2 [13], SA/BF, Ammo 12 + 1, Range 50
    ¶ Dart Gun: 40, DV 1d6, SS, Ammo 4 ¶ Cutter: 55 (DV 1d10 + 3, Armor-Piercing, Concealable)
    ¶ COG 15 45 • SOM 20 70 ¶ Skills: Guns 50 (Rifles 60), Pilot: Space 35
    ¶ Rep: c-rep 25 ¶ Ware: Medichines, Oracles""".replace("\n", "")


@pytest.fixture
def eclipse(tmp_path):
    with GM.new(tmp_path / "a.campaign", game="eclipse-phase") as gm:
        yield gm


@pytest.mark.parametrize("line_break", ["¶", ""])
def test_an_eclipse_phase_block_gives_a_whole_sheet(eclipse, line_break):
    eclipse("statblock " + GUARD.replace("¶", line_break))
    eclipse.play("""
        spawn "Hull Warden" 2
        rename "Hull Warden-1" Ana
        get Ana hp -> 35
        get Ana armor.kinetic -> 7
        get Ana death-rating -> 53
        get Ana ignore-wounds -> 2
        get Ana som-check -> 70
        get Ana pilot-space -> 35
        get Ana c-rep -> 25
        attack "Hull Warden-2" by=Ana dice=t61 ~ 61 vs 60
        get Ana ammo -> 12
        get Ana dart-gun-ammo -> 4
    """)
    rifle, _, cutter = eclipse.table.named("Ana").weapons.values()
    assert (rifle.damage, rifle.modes, rifle.range) == ("2d10+2", ("SA", "BF"), 50)
    assert (cutter.ap, cutter.ranged, cutter.skill) == (True, False, "55")


def test_a_dash_for_the_wound_threshold_means_no_wounds(eclipse):
    eclipse.play("""
        statblock Cloud Initiative: 4 WT: — DUR: 50 DR: 100
        spawn Cloud
        hurt Cloud-1 30
        get Cloud-1 wounds -> 0
    """)


def test_a_column_headed_dr_is_the_death_rating_in_eclipse_phase(eclipse, tmp_path):
    (tmp_path / "a.csv").write_text("Name,DUR,DR\nAsh,30,50\n")
    eclipse(f'sheets load "{tmp_path / "a.csv"}"')
    assert eclipse.get("Ash death-rating") == 50
