"""Dice stay with the line, or with the moment, that they were rolled for."""

import pytest

from tests.support import rolls_of

ORCS = """
    game gamma-world
    character Vex hp=300
    character Orc hp=30 count=3
    weapon Orc-* rifle attack=+2 damage=1d100 ranged
"""
LEAKS = """
    character Tank fuel=900/900
    pool Tank fuel regen=-1d100/1h
"""


def test_amending_who_attacked_keeps_the_dice(gm):
    gm.play(f"{ORCS}\nattack Vex by=Orc-1 dice=17,9")
    for orc in ("Orc-2", "Orc-3", "Orc-1"):
        assert "rolled" not in gm(f"amend 5 attack Vex by={orc}").text
        assert gm.get("Vex hp") == 291


def test_a_reroll_goes_to_whoever_the_line_now_names(gm):
    gm.play(f"""{ORCS}
        attack Vex by=Orc-1 dice=2
    """)
    assert "rolled" not in gm("reroll dice=17,9").text
    gm.play("""
        amend 5 attack Vex by=Orc-2 ~ Reroll
        get Vex hp -> 291
        amend 5 hurt Vex 3 ~ no longer makes every check that had a reroll
    """)


def test_a_correction_lists_the_dice_that_its_own_line_rolled(gm):
    gm.play("""
        character Vex hp=90
        hurt Vex 1d6 dice=4
        amend 2 hurt Vex 1d8 ~ #2 rolled Damage 1d8
        insert 2 hurt Vex 1d4 ~ #4 rolled Damage 1d4
    """)


@pytest.mark.parametrize("stop", ["1h", "3h"])
def test_dice_follow_their_moment_when_a_wait_stops_at_another_time(gm, stop):
    gm.play(f"{LEAKS}\ntimer Alarm 2h stop\nwait 4h dice=1,20\nwait rest dice=30,94")
    assert "rolled" not in gm(f"amend 3 timer Alarm {stop} stop").text
    in_force = (gm.journal.step(gm.journal.in_force(number)) for number in (4, 5))
    assert [roll.total for step in in_force for roll in rolls_of(gm.journal, step)] == [
        1,
        20,
        30,
        94,
    ]
    gm.play("amend 3 timer Alarm 2h stop\nget Tank fuel -> 755")
    assert not gm.journal.step(gm.journal.in_force(4)).spare_rolls


def test_a_longer_wait_takes_the_next_one_s_roll_and_that_one_rolls_for_its_new_hour(gm):
    gm.play(f"{LEAKS}\nwait 1h dice=11\nwait 1h dice=22")
    reply = gm("amend 3 wait 2h").text
    assert "#4 rolled Decay" in reply
    assert "#3 rolled" not in reply
    assert [r.total for r in rolls_of(gm.journal, gm.journal.last.steps[0])] == [11, 22]


def test_waits_that_only_move_on_the_clock_keep_their_own_dice(gm):
    gm.play(f"{LEAKS}\nwait 1h dice=11\nwait 1h dice=22\ninsert 2 wait 1h")
    rolls = [[r.total for r in rolls_of(gm.journal, step)] for step in gm.journal.last.steps]
    assert rolls == [[], [], [11], [22]]


def test_a_maker_s_weekly_roll_survives_a_change_to_another_s_item(gm):
    gm.play("""
        game aberrant
        character Mira quantum=4 intelligence=4 engineering=3 zap=3
        character Noor quantum=4 intelligence=4 engineering=3 zap=3
        device D maker=Mira quantum=1
        device E maker=Noor quantum=4
        fit E power Zap 3 level=2
        fit E health 4
        fit D health 1
        work D
        work E
        wait 4w ~ Stopped
        wait rest through
    """)
    progress = gm.get("E progress")
    gm("insert 9 roll-missing fit D power Zap 1 level=1")
    assert gm.get("E progress") == progress


def test_a_mook_whose_number_would_go_to_another_is_named_first(gm):
    gm.play("""
        template Mook hp=9
        spawn Mook
        hurt Mook-1 4
        insert 2 spawn Mook !! #3 (hurt Mook-1 4) means the same one: Mook-1 becomes Mook-2
        insert 2 renumber spawn Mook ~ Mook-1 becomes Mook-2
        get Mook-1 hp -> 9
        get Mook-2 hp -> 5
    """)


def test_a_mook_whose_number_goes_to_nobody_is_only_reported(gm):
    gm.play("""
        template Mook hp=9
        spawn Mook
        spawn Mook
        hurt Mook-2 4
        drop 2 ~ Mook-2 becomes Mook-1
    """)
