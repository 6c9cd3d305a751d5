"""Healing on the clock in a campaign whose past was played without it."""

from tracker.engine.deciding.table import Table


def test_a_correction_brings_no_healing_into_a_past_that_had_none(gm, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(Table, "is_dead", lambda table, who: True)
        gm.play("game aberrant\ncharacter Bo dexterity=2\nhurt Bo 1")
        blow = gm.journal.last.number
        gm.play("wait 3d\nhurt Bo 1\nwait 3d\nget Bo hp -> 5")
    gm.reopen()
    gm.play(f"""
        amend {blow} hurt Bo 2
        get Bo hp -> 4
        wait 1h
        get Bo hp -> 5
    """)
