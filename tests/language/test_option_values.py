"""Values that are typed as a book prints them: fractions in words, and distances with units."""

import pytest


@pytest.fixture
def duel(gm):
    gm.play("""
        game gamma-world
        character Ash hp=20
        character Foe hp=90 defense=10
        weapon Ash bow attack=+5 damage=1d8 range=100
    """)
    return gm


@pytest.mark.parametrize(
    ("typed", "value"), [("half", "1/2"), ("one-quarter", "1/4"), ("three-quarters", "3/4")]
)
def test_a_fraction_in_words_is_that_value_of_an_option(duel, typed, value):
    duel.play(f"attack Foe by=Ash cover={typed} dice=2 ~ [cover {value}]")


def test_a_value_of_the_gms_own_wins_over_the_fraction_that_it_spells(duel):
    duel.play("""
        option cover half defense=+1
        attack Foe by=Ash cover=half dice=2 ~ 10+1[cover half]
    """)


def test_a_fraction_that_the_option_lacks_is_refused_with_its_values(gm):
    gm.play("""
        game eclipse-phase
        character Hex guns=60
        weapon Hex gun skill=guns damage=2d10 ranged
        character Foe hp=30
        attack Foe by=Hex cover=half !! minor, moderate, major
    """)


@pytest.mark.parametrize("typed", ["120ft", "120 ft.", '"120 feet"', "120'"])
def test_a_distance_may_have_the_games_own_unit(duel, typed):
    duel.play(f"""
        attack Foe by=Ash range={typed} dice=2 ~ -2[range 120]
        weapon Ash bow range={typed} thrown ~ range 120
    """)


@pytest.mark.parametrize("typed", ["range 120 feet", "range 120ft", "range=120 ft"])
def test_a_loose_line_may_give_the_unit_too(duel, typed):
    assert duel(f"Ash bow Foe {typed}").read_as == "attack Foe by=Ash with=bow range=120"


@pytest.mark.parametrize(
    ("game", "typed", "advice"),
    [
        ("gamma-world", "30m", "about 98 ft. Write range=98"),
        ("eclipse-phase", "100 ft", "about 30 m. Write range=30"),
        ("plain", "30m", "no unit of distance. Write range=30"),
    ],
)
def test_another_unit_is_refused_with_the_number_to_write(gm, game, typed, advice):
    gm.play(f"""
        game {game}
        character Ash hp=20
        weapon Ash bow damage=1d8 range={typed} !! {advice}
    """)
