"""Each game's price for improving a character."""

import pytest

from tracker.engine.sheets.overview import needs


def answers(gm):
    return [need.answer for need in needs(gm.table)]


@pytest.mark.parametrize(("level", "xp"), [(2, 1000), (3, 3000), (4, 6000), (10, 45000)])
def test_a_level_needs_its_experience_and_spends_none(party, level, xp):
    party.play(f"""
        set Vex level={level - 1} xp={xp - 1}
        raise Vex level !! needs {xp}
        gain Vex xp 1
        raise Vex level ~ Vex reaches level {level}
        get Vex xp -> {xp}
    """)


def test_reaching_a_level_needs_you_until_it_is_taken(party):
    party.play("gain Hoop-1 xp 9000\ngain Vex xp 2999")
    assert answers(party) == []
    party.play("gain Vex xp 1 ~ raise Vex level")
    assert answers(party) == ["raise Vex level"]
    party.play("Vex levels up ~ level 3")
    assert answers(party) == []


@pytest.mark.parametrize(
    ("what", "stat", "rating", "cost"),
    [
        ("guns 5", "guns", 50, 1),
        ("guns", "guns", 50, 1),
        ("guns 10", "guns", 55, 2),
        ("guns 6", "guns", 51, 2),
        ("infiltrate", "infiltrate", 20, 1),
        ("g-rep", "g-rep", 25, 1),
        ("ref 2", "ref", 17, 2),
        ("ref 2", "guns", 47, 2),
        ("ref 2", "fray", 44, 2),
        ("ref 2", "infiltrate", 17, 2),
        ("flex", "flex.max", 2, 2),
        ("flex", "ego-flex", 1, 2),
    ],
)
def test_what_rez_buys(gm, what, stat, rating, cost):
    gm.play(f"""
        game eclipse-phase
        character Hex hp=30 ref=15 guns=45 fray=40 g-rep=20 flex=1 rez=9
        raise Hex {what}
        get Hex {stat} -> {rating}
        get Hex rez -> {9 - cost}
    """)


def test_rez_has_limits_that_force_overrules(gm):
    gm.play("""
        game eclipse-phase
        character Hex hp=30 cog=30 guns=98 flex=4 ego-flex=3 rez=9
        raise Hex cog !! raised to 30
        raise Hex guns !! raised to 100
        raise Hex flex !! raised to 4
        raise Hex cog force
        get Hex cog -> 31
    """)


@pytest.mark.parametrize(
    ("what", "stat", "rating", "cost"),
    [
        ("dexterity", "dexterity", 4, 12),
        ("dex 2", "dexterity", 5, 12 + 16),
        ("brawl", "brawl", 3, 4),
        ("stealth", "stealth", 1, 3),
        ("stealth 2", "stealth", 2, 3 + 2),
        ("willpower", "willpower.max", 6, 5),
        ("mega-strength", "mega-strength", 3, 10),
        ("mega-wits", "mega-wits", 1, 6),
        ("quantum", "quantum", 3, 16),
        ("quantum", "quantum-pool.max", 26, 16),
        ("flight cost=6", "flight", 1, 6),
    ],
)
def test_what_aberrants_experience_buys(gm, what, stat, rating, cost):
    gm.play(f"""
        game aberrant
        character Volt dexterity=3 brawl=2 willpower=2/5 mega-strength=2 quantum=2 xp=50
        raise Volt {what}
        get Volt {stat} -> {rating}
        get Volt xp -> {50 - cost}
    """)


def test_a_price_follows_the_rating_without_modifiers(gm):
    gm.play("""
        game aberrant
        character Volt dexterity=3 xp=12
        effect Volt Boosted dexterity=+2
        raise Volt dexterity ~ from 3 to 4 for 12 xp
        raise Volt dexterity !! has 0 xp
    """)


def test_with_no_price_the_gm_gives_one(gm):
    gm.play("""
        character Ash lore=2 gold=9
        raise Ash lore !! Add cost=N
        raise Ash lore 2 cost=5 pay=gold ~ lore from 2 to 4 for 5 gold
        audit Ash gold ~ raised lore to 4
    """)


def test_a_sheet_with_no_level_counts_as_level_1(party):
    party.play("raise Ora level !! level 2 needs 1000\ngain Ora xp 1000")
    party.play(f"{answers(party)[0]}\nget Ora level -> 2")


def test_a_session_closes_with_the_experience_gained(party):
    party.play("session One\ngain Party xp 300\nend session ~ xp 300")
