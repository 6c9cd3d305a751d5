"""A long log is verified in halves, by two processes."""

import pytest

from tests.support import sql
from tracker.errors import Refused
from tracker.store import verifying


@pytest.fixture
def long(gm, monkeypatch):
    """A campaign whose second half undoes, restores and corrects its way into the first."""
    gm("character Vex hp=90")
    gm("character Foe hp=5 count=2")
    for _ in range(20):
        gm("hurt Vex 1")
    gm.play("""
        remove Foe-1
        undo 15
        restore 2
        restore 23
    """)
    for _ in range(10):
        gm("heal Vex 1")
    gm("amend 3 hurt Vex 2")
    whole = gm.verify()
    monkeypatch.setattr(verifying, "LONG_LOG", 10)
    return whole


def test_the_halves_find_what_one_replay_finds(gm, long, monkeypatch):
    replays, replay = [], verifying._replay
    monkeypatch.setattr(
        verifying, "_replay", lambda *given: replays.append(given) or replay(*given)
    )
    assert gm.verify() == long
    assert len(replays) == 1, "it fell back on replaying the whole"


@pytest.mark.parametrize("entry", [5, 30])
def test_an_altered_entry_is_named_in_either_half(gm, long, entry):
    own = f"SELECT rowid FROM stored_events WHERE originator_id='journal' AND originator_version={entry + 1}"
    sql(
        gm.path,
        f"UPDATE stored_events SET state = CAST(state || X'00' AS BLOB) WHERE rowid = ({own}) - 1",
    )
    with pytest.raises(Refused, match=f"Entry #{entry} "):
        gm.verify()


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE stored_snapshots SET state=CAST(replace(state, 'Vex', 'Vax') AS BLOB)",
        "UPDATE postings SET amount = -2 WHERE position = 30000001",
    ],
)
def test_a_wrong_cache_is_found_although_the_second_half_starts_from_one(gm, long, change):
    sql(gm.path, change)
    with pytest.raises(Refused, match="--rebuild"):
        gm.verify()
