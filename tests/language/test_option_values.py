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
