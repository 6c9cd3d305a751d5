import pytest

from tracker.language.loose.completion import complete_loosely


@pytest.fixture
def standoff(gm):
    gm.play("""
        game gamma-world
        character Ash player=yes hp=20
        character Rat hp=3 count=2
        character Sniper hp=9 hidden=yes
        character Boss hp=30 offstage
    """)
    return gm


@pytest.mark.parametrize("line", ["start combat", "roll initiative", "roll for initiative"])
def test_with_no_names_a_fight_of_all_who_are_seen_here_is_offered(standoff, line):
    standoff.play(f"{line} !! fight Ash Rat-*")
    offered = complete_loosely(standoff.table, line).suggestions
    assert [each.text for each in offered] == ["fight Ash Rat-*"]


@pytest.mark.parametrize("line", ["start combat Ash Rat-1", "start a fight Ash Rat-1"])
def test_the_place_called_start_does_not_hide_that_word(standoff, line):
    assert standoff(line).read_as == "fight Ash Rat-1"
