"""Checking a whole campaign file: its digests, balances, caches and pages."""

import gc
import multiprocessing
import signal
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zlib import crc32

import msgspec

from tracker.core.ruleset import Catalog
from tracker.core.state import Event, Part, State, Thing
from tracker.errors import Damaged, FileTrouble, Refused
from tracker.store import caches
from tracker.store.chain import all_rows, check_nothing_lost, last_entry
from tracker.store.codec import UNREADABLE
from tracker.store.database import Database
from tracker.store.entries import Row
from tracker.store.journal import Journal
from tracker.store.migrations import check_readable
from tracker.store.replay import Checked, Progress, Replay, Start
from tracker.store.streams import Streams

LONG_LOG = 5000
"""From this many entries, a second process saves more time than it takes to start."""


class _Replayed(NamedTuple):
    """Where a run of entries ends, and by table the fingerprint of the cache rows that it makes."""

    checked: Checked
    states: dict[str, State]
    fingerprints: Counter[str]


class _Kinds(NamedTuple):
    """All that another process needs of the catalog."""

    events: Sequence[type[Event]]
    states: Sequence[type[State] | type[Part]]


def verify(path: Path, catalog: Catalog, progress: Progress | None = None) -> Checked:
    """Replay from nothing; check digests, balances and caches. The file is not written to.

    For a long log it spawns a process, which imports the main module again.
    """
    with (
        _copy_of(path) as copy,
        closing(Journal(Database(copy), catalog)) as journal,
        _checking_pages(copy, path) as page_faults,
        journal.database.held(write=False),
    ):
        journal.database.path = path
        # The halves lean on the caches, so only a replay of the whole can say what is wrong.
        with suppress(Refused, OSError, EOFError):
            if _has_caches(journal) and last_entry(journal.database) >= LONG_LOG:
                return _check(journal, _replay_in_halves(journal, copy, progress), page_faults)
        replay = Replay(journal.streams)
        replayed = _replay(replay, journal.streams, all_rows(journal.database), progress)
        return _check(journal, replayed, page_faults, replay)


def _replay(
    replay: Replay, streams: Streams, log: Iterable[Row], progress: Progress | None = None
) -> _Replayed:
    has_caches = caches.are_current(streams.database, streams.codec.fingerprint)
    fingerprints: Counter[str] = Counter()
    for rows in replay.batches(log, progress):
        if has_caches:
            snapshots = rows["stored_snapshots"]
            rows["stored_snapshots"] = [_as_stored(streams, row) for row in snapshots]
        for table, values in rows.items():
            fingerprints[table] += _fingerprint(values)
    return _Replayed(Checked.of(replay), replay.states, fingerprints)


def _replay_in_halves(journal: Journal, copy: Path, progress: Progress | None) -> _Replayed:
    """Another process starts from the cached table at the middle, which this one must arrive at."""
    streams, middle = journal.streams, last_entry(journal.database) // 2
    start = journal.start_after(middle)
    kinds = _Kinds(journal.catalog.events, journal.catalog.states)
    with _second_half(copy, kinds, start) as result:
        replay, log = Replay(streams), all_rows(journal.database, through=start.row)
        doubled = progress and (lambda done, total: progress(2 * done, total))
        first, second = _replay(replay, streams, log, doubled), result()
    if (replay.versions, replay.states) != (start.versions, start.states):
        raise _stale("the caches give a different table")
    checked = second.checked._replace(events=first.checked.events + second.checked.events)
    return _Replayed(checked, second.states, first.fingerprints + second.fingerprints)


@contextmanager
def _second_half(copy: Path, kinds: _Kinds, start: Start) -> Iterator[Callable[[], _Replayed]]:
    """Gives a function that waits for the result, and raises EOFError if there is none."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    arguments = (copy, kinds, start, sender, gc.get_threshold())
    process = context.Process(target=_replay_from, args=arguments)
    with receiver:
        with sender:
            process.start()
        try:
            yield receiver.recv
        finally:
            process.kill()
            process.join()


def _replay_from(
    copy: Path, kinds: _Kinds, start: Start, sender: Connection, thresholds: tuple[int, int, int]
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*thresholds)
    with (
        suppress(Refused, OSError),
        closing(Database(copy)) as database,
        database.held(write=False),
    ):
        streams = Streams(database, kinds)
        sender.send(_replay(Replay(streams, start), streams, all_rows(database, after=start.row)))


def _check(
    journal: Journal, replayed: _Replayed, page_faults: Future[str], whole: Replay | None = None
) -> Checked:
    """`whole`, a replay from nothing, can vouch for snapshots beyond the usual ones."""
    database, checked = journal.database, replayed.checked
    _check_balances(replayed.states.values())
    if (fault := page_faults.result()) != "ok":
        raise Damaged(f"The log is whole, but its file is not: {fault}.")
    check_nothing_lost(database, checked.entries)
    if not _has_caches(journal) or database.value("SELECT max(position) FROM log") is None:
        return checked
    for table in caches.TABLES:
        stored: Iterable[Any] = database.connection.execute(f"SELECT * FROM {table}")
        if whole and table == "stored_snapshots":
            stored = (row for row in stored if not _is_true_extra(whole, journal.streams, row))
        if _fingerprint(stored) != replayed.fingerprints[table]:
            raise _stale(f"the cache {table} does not match it")
    if journal.table.states != replayed.states:
        raise _stale("the caches give a different table")
    return checked


@contextmanager
def _copy_of(path: Path) -> Iterator[Path]:
    """A temporary copy, for checks that would otherwise keep writers out for seconds."""
    with TemporaryDirectory(prefix="tracker-") as folder:
        copy = Path(folder) / "copy.campaign"
        with closing(Database.open(path)) as database:
            check_readable(database.value("PRAGMA user_version"), path)
            database.copy_to(copy)
        yield copy


def _is_true_extra(replay: Replay, streams: Streams, snapshot: Row) -> bool:
    """Whether this is a correct snapshot beyond the usual ones, as `take_snapshot` makes."""
    id, version = snapshot[:2]
    with suppress(*UNREADABLE):
        return (
            not replay.has_snapshot(id, version)
            and version <= streams.latest_version(id)
            and streams.snapshot_in(snapshot) == replay.state_at(id, version)
        )
    return False


def _as_stored(streams: Streams, snapshot: Row) -> Row:
    """The stored snapshot if it holds the same state, which it can spell in more than one way."""
    sql = "SELECT * FROM stored_snapshots WHERE originator_id=? AND originator_version=?"
    stored: Row = next(iter(streams.database.rows(sql, snapshot[:2])), snapshot)
    with suppress(*UNREADABLE):
        if stored == snapshot or streams.snapshot_in(stored) == streams.snapshot_in(snapshot):
            return stored
    return snapshot


def _fingerprint(rows: Iterable[tuple[object, ...]]) -> int:
    """The same in any order, and unlike `hash` in any process."""
    return sum(map(crc32, map(msgspec.msgpack.encode, rows)))


@contextmanager
def _checking_pages(copy: Path, path: Path) -> Iterator[Future[str]]:
    """SQLite's own check of the file, on another core while the log is replayed."""
    with closing(Database(copy)) as database, ThreadPoolExecutor(1) as thread:
        database.path = path
        try:
            yield thread.submit(database.value, "PRAGMA integrity_check(1)")
        finally:
            database.connection.interrupt()


def _has_caches(journal: Journal) -> bool:
    return caches.are_current(journal.database, journal.streams.codec.fingerprint)


def _stale(fault: str) -> FileTrouble:
    return FileTrouble(f"The log is whole, but {fault}. tracker verify --rebuild mends that.")


def _check_balances(states: Iterable[State]) -> None:
    for thing in (state for state in states if isinstance(state, Thing)):
        for name, pool in thing.pools.items():
            if sum(pool.gained.values()) - sum(pool.spent.values()) != pool.value:
                raise Damaged(
                    f"The postings to {thing.name}'s {name} do not add up to {pool.value}."
                )
