"""What pool points buy in Eclipse Phase, besides a better test."""

import pytest

from tracker.engine.sheets.overview import needs


@pytest.fixture
def team(ep):
    ep.play("""
        character Al hp=30 guns=60 vigor=5 moxie=1
        character Bo hp=30 insight=1
        character Cy hp=30
    """)
    return ep


def test_a_point_ignores_a_wound_for_a_day_and_three_at_most(team):
    team.play("""
        exert Al ignore-wound !! no wound
        set Al wounds=4
        exert Al ignore-wound
        get Al guns -> 30
        Al ignores a wound
        exert Al ignore-wound pool=moxie !! vigor
        exert Al ignore-wound
        exert Al ignore-wound !! the most
        get Al vigor -> 2
        wait 24h
        get Al guns -> 20
    """)


def test_a_recharge_ends_the_ignoring_of_a_trauma(team):
    team.play("""
        set Al traumas=1
        exert Al ignore-trauma
        get Al guns -> 60
        get Al moxie -> 0
        rest Al short
        get Al guns -> 50
    """)


def test_those_who_go_first_do_so_in_their_order_and_for_one_round(team):
    team.play("""
        exert Al go-first !! not in a fight
        fight Cy=9 Al=5 Bo=1
        exert Bo,Al go-first ~ Round 1: Al to act
        get Bo insight -> 0
        next ~ Round 1: Bo to act
        next ~ Round 1: Cy to act
        next ~ Round 2: Cy to act
        exert Al go-first
        next
        next ~ Round 2: Bo to act
        next
        next ~ Round 3: Al to act
        exert Al go-first !! too late
    """)


def test_an_extra_action_is_asked_for_in_the_last_turn_of_the_round(team):
    team.play("fight Al=9 Bo=5\nexert Al extra-action\nget Al vigor -> 4")
    assert not list(needs(team.table))
    team("next")
    assert [need.text for need in needs(team.table)] == [
        "Al has 1 extra action before the round ends"
    ]
    team.play("next\nget Al effects -> []")
