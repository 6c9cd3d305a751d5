"""Checking a whole campaign file: its digests, balances, caches and pages."""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from zlib import crc32

import msgspec

from tracker.engine.declarations.ruleset import Catalog
from tracker.engine.state.base import State
from tracker.engine.state.things import Thing
from tracker.errors import Damaged, FileTrouble
from tracker.store import caches
from tracker.store.chain import all_rows, check_nothing_lost, last_cached
from tracker.store.codec import UNREADABLE
from tracker.store.database import Database
from tracker.store.journal import Journal
from tracker.store.migrations import check_readable
from tracker.store.replay import Checked, Progress, Replay
from tracker.store.streams import Streams


def verify(path: Path, catalog: Catalog, progress: Progress | None = None) -> Checked:
    """Replay from nothing; check digests, balances and caches. The file is not written to."""
    with closing(Journal(Database.open(path), catalog)) as journal:
        database = journal.database
        check_readable(database.value("PRAGMA user_version"), path)
        # Checking the file itself would keep writers out for seconds.
        database.detach()
        with database.held(write=False):
            return _verify(journal, progress)


def _verify(journal: Journal, progress: Progress | None) -> Checked:
    database, streams = journal.database, journal.streams
    has_caches = caches.are_current(database, streams.codec.fingerprint)
    replay, fingerprints = Replay(streams), Counter[str]()
    for rows in replay.batches(all_rows(database), progress):
        fingerprints.update({table: _fingerprint(values) for table, values in rows.items()})
    checked = Checked.of(replay)
    _check_balances(replay.states.values())
    if (fault := database.value("PRAGMA integrity_check(1)")) != "ok":
        raise Damaged(f"The log is whole, but its file is not: {fault}.")
    check_nothing_lost(database, checked.entries)
    if has_caches and last_cached(database) >= 0:
        for table in caches.TABLES:
            with database.translating():
                stored = _fingerprint(database.connection.execute(f"SELECT * FROM {table}"))
            is_same = stored == fingerprints[table]
            if not (is_same or (table == "stored_snapshots" and _has_snapshots(streams, replay))):
                raise _stale(f"the cache {table} does not match it")
        if journal.table.states != replay.states:
            raise _stale("the caches give a different table")
    return checked


def _has_snapshots(streams: Streams, replay: Replay) -> bool:
    """Compares them as states, since one state can be written as more than one run of bytes."""
    wanted = {row[:2]: row for taken in replay.snapshots.values() for row in taken}
    stored = {row[:2]: row for row in streams.database.rows("SELECT * FROM stored_snapshots")}
    with suppress(*UNREADABLE):
        return stored.keys() == wanted.keys() and all(
            row == wanted[key] or streams.snapshot_in(row) == streams.snapshot_in(wanted[key])
            for key, row in stored.items()
        )
    return False


def _fingerprint(rows: Iterable[tuple[object, ...]]) -> int:
    """The same in any order. `hash` would not do, as it is the same for -1 and -2."""
    return sum(map(crc32, map(msgspec.msgpack.encode, rows)))


def _stale(fault: str) -> FileTrouble:
    return FileTrouble(f"The log is whole, but {fault}. tracker verify --rebuild mends that.")


def _check_balances(states: Iterable[State]) -> None:
    for thing in (state for state in states if isinstance(state, Thing)):
        for name, pool in thing.pools.items():
            if sum(pool.gained.values()) - sum(pool.spent.values()) != pool.value:
                raise Damaged(
                    f"The postings to {thing.name}'s {name} do not add up to {pool.value}."
                )
