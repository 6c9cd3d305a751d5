"""Pools on the clock, waiting for a time, the calendar, rests, and a long wait's reply."""

import pytest

from tracker.engine.deciding.agenda import Agenda
from tracker.engine.replies.reply import LineKind
from tracker.engine.sheets.overview import coming_up


def test_a_pool_is_restated_without_its_balance(gm):
    gm.play("""
        character Vex
        pool Vex ammo reset=day !! Add max=N
        pool Vex ammo max=6
        spend Vex ammo 2
        pool Vex ammo reset=long
        get Vex ammo -> 4
        pool Vex ammo max=3
        get Vex ammo -> 3
    """)


def test_a_daily_pool_refills_at_midnight(gm):
    gm.play("""
        character Vex
        wait 23h
        pool Vex luck 0 max=2 reset=day
        wait 59m
        get Vex luck -> 0
        wait 1m
        spend Vex luck 2
        wait 23h
        get Vex luck -> 0
        wait 1y
        get Vex luck -> 2
    """)


def test_regeneration_rolls_each_period_and_decay_stops_at_0(gm):
    gm.play("""
        character Vex
        pool Vex focus 0 max=6 regen=1d4/1h
        wait 9h dice=3,4 ~ Vex focus 1d4: 3
        get Vex focus -> 6
        pool Vex focus regen=-1d4/1h
        wait 1h dice=2
        get Vex focus -> 4
        pool Vex focus regen=-3/1h
        wait 1y
        audit Vex focus -> {"opening": 0, "gained": 6, "spent": 6, "closing": 0}
        pool Vex focus regen=x/1h !!
    """)


@pytest.mark.parametrize("waits", [["54h"], ["6h"] * 9])
def test_a_full_pool_that_decays_still_refills_each_midnight(gm, waits):
    gm.play("character Vex\npool Vex charge max=30 reset=day regen=-1/1h")
    for wait in waits:
        gm(f"wait {wait}")
    assert gm.get("Vex charge") == 24


@pytest.mark.parametrize(
    ("when", "hours"),
    [("06:00", 30), ("6pm", 18), ("12am", 24), ("noon", 12), ("day 3", 48), ("Day 2 7:30", 31.5)],
)
def test_wait_until_goes_to_the_next_such_time(gm, when, hours):
    gm("wait 6h")
    assert gm(f"wait until {when}").value == hours * 3600


@pytest.mark.parametrize("when", ["6", "25:00", "6:75", "13pm", "day 1", "2008-03-01", "Nobody"])
def test_wait_until_refuses_what_is_no_time_to_come(gm, when):
    gm.refuses(f"wait until {when}")


def test_wait_until_takes_a_timer(gm):
    gm.play("""
        timer "The fuse" 90s
        wait until The fuse -> 90
        wait until "The fuse" !! already fired
        timer Bell 1h repeat
        wait until Bell -> 3690
        wait until Bell -> 7290
    """)


def test_a_stopping_timer_stops_a_wait_each_time_that_it_fires(gm):
    gm.play("""
        timer Watch 4h repeat stop
        wait 1d -> 14400
        wait rest -> 28800
        wait rest through -> 86400
        get Watch fired -> 6
    """)


def test_the_calendar_dates_the_clock(gm):
    gm.play("""
        rules set calendar=2008-02-30 !! a date such as
        rules set calendar=2008-02-28
        wait 30h ~ 2008-02-29 06:00:00
        wait until 2008-03-02 18:00 ~ 2008-03-02 18:00:00
        rules set calendar=9999-12-31
        wait 1s ~ 10000-01-03
        rules set calendar=none
        wait 1s ~ Day 4
    """)


@pytest.fixture
def tired(plain):
    plain.play("""
        character Vex hp=5/9
        character Ora
        pool Vex,Ora grit 0 max=2 reset=short
        pool Vex prayers 0 max=3 reset=long
    """)
    return plain


def test_rest_needs_a_game(gm):
    gm.play("character Vex\nrest Vex long !! Choose one")


def test_a_rest_resets_the_pools_of_those_who_take_it(tired):
    tired.play("""
        rest Vex short into=grit !! Leave out into=
        rest Vex short -> 3600
        get Vex prayers -> 0
        spend Vex grit 2
        rest Vex long ~ A long rest for Vex, until Day 1 09:00:00
        get Vex grit -> 2
        get Vex prayers -> 3
        get Vex hp -> 5
        get Ora grit -> 0
    """)


def test_a_rest_that_is_cut_short_gives_nothing_until_it_is_finished(tired):
    tired.play("""
        timer Ambush 3h stop
        rest Vex long ~ Nobody has recovered yet
        get Vex grit -> 0
        fight Vex=1
        wait rest !! end fight
        end fight
        wait rest -> 28800
        get Vex prayers -> 3
        wait rest !! No wait
    """)


def test_another_wait_does_not_finish_a_rest(tired):
    tired.play("timer Ambush 3h stop\nrest Vex long\nwait 1d\nget Vex prayers -> 0")


def test_a_long_wait_leads_with_what_needs_the_gm_and_sums_the_rest(gm):
    gm.play("""
        character Rat hp=1/9 count=8
        pool Rat-* hp regen=1/1d
        character Vex player=yes will=2
        pool Vex fuel 50 regen=-1d2/6h
        effect Vex Fever 8r turn-end="roll 1d20 by=Vex"
        timer Dawn 1h
        timer Scram 4d stop
    """)
    lines = [line.text for line in gm("wait 1w").lines]
    assert lines[1:3] == ["+4d: Scram fires", "+1h: Dawn fires"]
    assert sum("Fever: " in line for line in lines) == 8
    wear, recovery = (line for line in lines if line.startswith(("Wear", "Recovery")))
    assert wear == f"Wear: Vex fuel {gm.get('Vex fuel') - 50}"
    assert recovery.count("hp +4") == 8
    assert not any("recovers" in line or "loses" in line for line in lines)


@pytest.mark.parametrize("wait", ["1d", "4d"])
def test_the_wear_of_many_swarms_is_one_line(gm, wait):
    for number in range(6):
        gm(f"deploy spy S{number}")
    (wear,) = (line.text for line in gm(f"wait {wait}").lines[1:] if line.kind is LineKind.DETAIL)
    assert wear.startswith("Wear: S0 durability -")


def test_a_wait_keeps_the_dice_and_wounds_of_harm_to_another_thing(gm):
    gm.play("""
        character Synth hp=200 wound-threshold=6 armor=4/2
        deploy disassembler Eaters
        engage Eaters Synth
    """)
    told = gm("wait 3r dice=2,6,4").text
    assert all(f"disassembly 1d6: {face}" in told for face in (2, 6, 4))
    assert "Synth takes 1 wound" in told
    gm.play(f"wait 12r dice={','.join('3' * 12)} ~ ×12 until +1m 12s (Synth hp -36")


def test_a_long_wait_says_how_harm_ended(gm):
    gm.play(f"""
        game gamma-world
        character Rat hp=1
        hurt Rat 2
        wait 3r dice=3,20 ~ Rat is stable
        character Ox hp=12
        effect Ox Acid turn-start="hurt $who 1"
        wait 1h dice={",".join("1" * 9)} ~ Ox is dead
    """)


def test_harm_to_a_crowd_is_summed_apart_from_wear(gm):
    gm.play("""
        character Rat hp=9 count=13
        effect Rat-* Acid turn-start="hurt $who 1"
        wait 2r ~ Harm: Rat-1 hp -2
    """)


def test_what_is_coming_leaves_out_the_dead(gm):
    gm.play("""
        game gamma-world
        character Hoop hp=5 count=2
        effect Hoop-* Shaken 3r
        hurt Hoop-1 30
    """)
    assert [each.label for each in coming_up(gm.table, Agenda())] == ["Hoop-2: Shaken ends"]


def test_a_death_leads_the_reply_to_a_wait_and_is_told_once(gm):
    gm.play("""
        game gamma-world
        character Rat hp=5
        timer Bell 1r
        timer Acid 1r repeat do="hurt Rat 5"
    """)
    lines = gm("wait 12r").text.splitlines()
    assert lines[1] == "+18s: Rat is dead"
    assert sum("is dead" in line for line in lines) == 1
    assert "is dead" not in gm("wait 1r").text


def test_a_swarm_s_kill_leads_the_reply_to_a_long_wait(gm):
    gm.play("""
        game eclipse-phase
        character Synth hp=6 wound-threshold=6
        deploy disassembler Eaters
        engage Eaters Synth
    """)
    assert gm("wait 12r through").text.splitlines()[1].endswith("Synth is dead")
