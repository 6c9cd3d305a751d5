"""Healing by the clock, and first aid, in Eclipse Phase."""

import pytest

from tracker.rules.eclipse_phase import healing


@pytest.mark.parametrize(("traits", "damage", "wound"), [("", 12, 72), ("biomods=no", 24, 168)])
def test_a_biomorph_heals_damage_and_then_wounds(ep, traits, damage, wound):
    ep.play(f"""
        character Bo hp=20/30 wounds=2 {traits}
        wait {damage - 1}h
        get Bo hp -> 20
        wait 1h dice=4
        get Bo hp -> 24
        wait {damage}h dice=10
        get Bo hp -> 30
        wait {wound - 1}h
        get Bo wounds -> 2
        wait 1h
        get Bo wounds -> 1
    """)


def test_medichines_add_to_the_bodys_own_healing_and_mend_a_synth(ep):
    ep.play("""
        character Bo hp=10/30 medichines=yes
        wait 12h dice=1,1,1,1,1,1,1,1,1,1,1,1,1
        get Bo hp -> 23
        remove Bo
        character Bot hp=29/30 wounds=2 synth=yes medichines=yes
        wait 25h dice=1
        get Bot wounds -> 1
    """)


def test_synths_and_the_dead_do_not_heal_and_a_house_rule_stops_the_rest(ep):
    ep.play("""
        character Bot hp=10/30 synth=yes
        character Gone hp=30
        hurt Gone 45
        wait 30d
        get Bot hp -> 10
        get Gone hp -> -15
        rules set eclipse-phase.healing=no
        character Bo hp=10/30
        wait 30d
        get Bo hp -> 10
    """)


def test_a_long_wait_is_summed_up_and_leaves_nothing_on_the_clock(ep):
    ep("character Pc count=5 player=yes hp=1/60 wounds=4")
    reply = ep("wait 1y")
    assert len(reply.text.splitlines()) <= 3
    assert "Pc-1 hp +59" in reply.text
    ep.play("get Pc-5 wounds -> 0\nwait 1y")
    assert ep.topics() == ["time-passed"]


def test_healing_wakes_the_knocked_out_but_not_the_drugged(ep):
    ep.play("""
        character Bo hp=10/30
        character Al hp=10/30
        effect Bo Unconscious
        effect Al Unconscious 2d
        wait 12h
        get Bo status -> "ok"
        get Al status -> "unconscious"
    """)


def test_medichines_stop_bleeding_out(ep):
    ep.play("character Bo hp=30 medichines=yes\nhurt Bo 31 ~ medichines stop\nget Bo effects -> []")


def test_a_flats_long_recharge_takes_eight_hours(ep):
    ep.play("""
        character Flat hp=30 biomods=no
        character Bot hp=30 synth=yes biomods=no
        character Bo hp=30
        rest Bot long -> 14400
        rest Bo,Flat long -> 43200
    """)


@pytest.fixture
def hurt(ep):
    ep.play("character Doc hp=30 medicine-paramedic=70\ncharacter Bo hp=5/30 wounds=2")
    return ep


def test_first_aid_heals_once_for_each_set_of_injuries(hurt):
    hurt.play("""
        aid Bo by=Doc dice=90 -> "failure"
        aid Bo by=Doc dice=67,5,2,3 ~ It takes 30m
        get Bo hp -> 15
        get Bo wounds -> 1
        aid Bo by=Doc !! treated already
        hurt Bo 4
        aid Bo by=Doc dice=10,3 -> "success"
        get Bo hp -> 14
        aid Doc by=Bo !! not hurt
    """)


def test_a_critical_failure_of_first_aid_deals_1d10(hurt):
    hurt.play("set Bo armor=9/9\naid Bo by=Doc dice=88,3\nget Bo hp -> 2")


def test_first_aid_must_come_within_24_hours_of_the_latest_injury(hurt):
    hurt.play("""
        wait 25h dice=1,1
        aid Bo by=Doc !! first aid has 1d
        hurt Bo 1
        aid Bo by=Doc dice=10,3 -> "success"
    """)


def test_in_a_fight_first_aid_only_stops_bleeding(hurt):
    hurt.play("""
        fight Doc=9 Bo=1
        aid Bo !! in a fight
        effect Bo Bleeding
        aid Bo dice=51 -> "failure"
        aid Bo dice=50 -> "success"
        get Bo effects -> []
        get Bo hp -> 5
    """)


def test_a_correction_brings_no_healing_into_a_past_that_had_none(ep, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(healing, "_sources", lambda table, who: ())
        ep("character Bo hp=30")
        ep("hurt Bo 4")
        blow = ep.journal.last.number
        ep.play("wait 3d\nhurt Bo 3\nwait 3d")
    ep.reopen()
    ep.play(f"""
        amend {blow} hurt Bo 5
        get Bo hp -> 22
        wait 12h dice=2
        get Bo hp -> 24
    """)


def test_medichines_pause_while_fixers_are_at_work(ep):
    ep.play("""
        character Bot hp=10/30 synth=yes medichines=yes
        rules set swarms.fixed-damage=yes
        deploy fixer Fix
        engage Fix Bot
        wait 1h
        get Bot hp -> 16
        disengage Fix
        wait 1h dice=2
        get Bot hp -> 18
    """)


@pytest.mark.parametrize(("wounds", "how"), [(0, "scan"), (4, "")])
def test_medichines_go_on_while_fixers_scan_or_cannot_mend(ep, wounds, how):
    ep.play(f"""
        character Bot hp=10/30 wounds={wounds} synth=yes medichines=yes
        deploy fixer Fix
        engage Fix Bot {how}
        wait 1h dice=2
        get Bot hp -> 12
    """)
