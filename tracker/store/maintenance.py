"""Creating, verifying and recovering campaign files."""

import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tracker import files
from tracker.core.decision import Change
from tracker.core.events.story import FIXTURES, CampaignBegan
from tracker.core.events.things import PlaceCreated
from tracker.core.reply import Line
from tracker.core.ruleset import Catalog
from tracker.core.state import START, Created, Thing
from tracker.errors import Damaged, FileTrouble
from tracker.store import caches
from tracker.store.chain import BrokenEntry, all_rows, check_nothing_lost, last_entry
from tracker.store.codec import UNREADABLE, Codec
from tracker.store.database import Database, new_campaign_file
from tracker.store.entries import ENTRY_TOPIC, EntryKind, Row, Step
from tracker.store.header import APPLICATION_ID, SIDE_FILES, check_header, side_file
from tracker.store.journal import Draft, Journal
from tracker.store.migrations import FORMAT, bring_up_to_date, check_readable
from tracker.store.replay import Progress, Replay, rebuild_caches
from tracker.store.salvage import make_openable, surviving_rows
from tracker.store.streams import Streams


@dataclass(frozen=True)
class Checked:
    entries: int
    events: int
    digest: str

    @classmethod
    def of(cls, replay: Replay) -> "Checked":
        return cls(replay.last.number if replay.last else 0, replay.events, replay.digest.hex())

    def __str__(self) -> str:
        return f"{self.entries:,} entries, {self.events:,} events, digest {self.digest}"


@contextmanager
def _empty_campaign(path: Path, catalog: Catalog) -> Iterator[Journal]:
    with (
        new_campaign_file(path) as scratch,
        closing(Journal(Database(scratch), catalog)) as journal,
    ):
        database = journal.database
        database.path = path
        with journal.writing():
            # No one reads this file yet, so a large import need not be held in memory.
            database.connection.execute("PRAGMA cache_spill=ON")
            database.connection.execute(f"PRAGMA application_id={APPLICATION_ID}")
            database.connection.execute(f"PRAGMA user_version={FORMAT}")
            journal.streams.create_table()
            caches.create_empty(database, journal.streams.codec)
            yield journal


def create(path: Path, catalog: Catalog) -> None:
    """A new campaign. Its entry 0 opens the streams that every campaign has."""
    firsts: dict[str, Created] = dict.fromkeys(FIXTURES, CampaignBegan())
    firsts[START] = PlaceCreated("Start")
    changes = [Change(id, event, event.create(id)) for id, event in firsts.items()]
    with _empty_campaign(path, catalog) as journal:
        step = Step(0, "new", "", (Line("The campaign begins"),))
        journal.append(Draft(EntryKind.PLAY, steps=[(step, changes)]))


@contextmanager
def copying(
    path: Path, catalog: Catalog, rows: Iterable[Row]
) -> Iterator[tuple[Replay, Iterator[int]]]:
    """A new campaign, filled with checked entries as the caller draws their numbers."""
    with _empty_campaign(path, catalog) as journal:
        replay = Replay(journal.streams)

        def copy() -> Iterator[int]:
            for number, entry_rows in enumerate(replay.entries(rows)):
                journal.streams.copy_in(entry_rows)
                caches.insert(journal.database, replay.take_rows())
                yield number

        yield replay, copy()


def verify(path: Path, catalog: Catalog, progress: Progress | None = None) -> Checked:
    """Replay from nothing; check digests, balances and caches. The file is not written to."""
    with (
        _copy_of(path) as copy,
        closing(Journal(Database(copy), catalog)) as journal,
        _checking_pages(copy, path) as page_faults,
        journal.database.held(write=False),
    ):
        database, streams = journal.database, journal.streams
        database.path = path
        replay = Replay(streams)
        expected: Counter[str] = Counter()
        has_caches = _has_caches(journal)
        for rows in replay.batches(all_rows(database), progress):
            if has_caches:
                rows["stored_snapshots"] = [
                    _as_stored(streams, row) for row in rows["stored_snapshots"]
                ]
            for table, values in rows.items():
                expected[table] += _fingerprint(table, values)
        checked = Checked.of(replay)
        _check_balances(replay)
        if (fault := page_faults.result()) != "ok":
            raise Damaged(f"The log is whole, but its file is not: {fault}.")
        check_nothing_lost(database, checked.entries)
        if not has_caches or database.value("SELECT max(position) FROM log") is None:
            return checked
        for table in caches.TABLES:
            stored: Iterable[Any] = database.connection.execute(f"SELECT * FROM {table}")
            if table == "stored_snapshots":
                stored = (row for row in stored if not _is_true_extra(replay, streams, row))
            if _fingerprint(table, stored) != expected[table]:
                raise _stale(f"the cache {table} does not match it")
        if journal.table.states != replay.states:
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


def rebuild(path: Path, catalog: Catalog, progress: Progress | None = None) -> None:
    with closing(Journal(Database.open(path), catalog)) as journal:
        bring_up_to_date(journal.database)
        with journal.database.held(write=True):
            check_nothing_lost(journal.database, last_entry(journal.database))
            rebuild_caches(journal.streams, progress)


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


def _fingerprint(table: str, rows: Iterable[tuple[object, ...]]) -> int:
    if table == "postings":
        # Python hashes -1 and -2 alike, and both are everyday amounts and balances.
        rows = ((row, row[6] == -1, row[7] == -1) for row in rows)
    return sum(map(hash, rows))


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


def _check_balances(replay: Replay) -> None:
    for thing in (state for state in replay.states.values() if isinstance(state, Thing)):
        for name, pool in thing.pools.items():
            if sum(pool.gained.values()) - sum(pool.spent.values()) != pool.value:
                raise Damaged(
                    f"The postings to {thing.name}'s {name} do not add up to {pool.value}."
                )


def recover(
    source: Path, target: Path, catalog: Catalog, progress: Progress | None = None
) -> tuple[Checked, str]:
    """Copy every entry before the first broken one. Also gives the fault, if there was one."""
    check_header(source, whole=False)
    with TemporaryDirectory() as folder:
        # SQLite may write to a file that it opens, so the damaged one is only ever copied.
        scratch = Path(folder) / "damaged.campaign"
        for suffix in ("", *SIDE_FILES):
            if (part := side_file(source, suffix)).exists():
                with (
                    files.reading(part) as file,
                    side_file(scratch, suffix).open("wb") as duplicate,
                ):
                    shutil.copyfileobj(file, duplicate)
        make_openable(scratch)
        with closing(Database(scratch)) as damaged:
            damaged.path = source
            with suppress(Damaged):
                check_readable(damaged.value("PRAGMA user_version"), source)
            topics = {ENTRY_TOPIC, *Codec(catalog).events}
            with (
                closing(surviving_rows(damaged, scratch, topics)) as rows,
                copying(target, catalog, rows) as (replay, copy),
            ):
                fault = ""
                try:
                    for number in copy:
                        if progress:
                            progress(number, 0)
                    check_nothing_lost(damaged, Checked.of(replay).entries)
                except BrokenEntry as broken:
                    if not broken.number:
                        raise Damaged(f"Nothing in {source} can be recovered. {broken}") from None
                    fault = str(broken)
                return Checked.of(replay), fault
