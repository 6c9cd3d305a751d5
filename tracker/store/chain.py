"""The stored log as plain rows, and the checks that need no event to be decoded."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from tracker.errors import Damaged, FileTrouble
from tracker.store.database import Database
from tracker.store.entries import (
    ENTRY_TOPIC,
    JOURNAL,
    Row,
    digest_after,
    locate,
    sealed_with,
    unseal,
)

_ROWS_A_READ = 2000
_IN_JOURNAL = f"FROM stored_events WHERE originator_id='{JOURNAL}'"
_ROWID = f"(SELECT rowid {_IN_JOURNAL} AND originator_version=?)"
_DIGEST_AND_LAST = (
    f"SELECT (SELECT state {_IN_JOURNAL} AND originator_version=?),"
    f" (SELECT max(originator_version) {_IN_JOURNAL})"
)


class ChainLink(NamedTuple):
    """An entry's number and digest, which stand for the whole log up to it."""

    number: int = -1
    digest: bytes = b""


class BrokenEntry(Damaged):
    def __init__(self, number: int, fault: str) -> None:
        super().__init__(f"Entry #{number} {fault}")
        self.number = number


def all_rows(database: Database) -> Iterator[Row]:
    """The log as it is now, up to any broken page. No lock is held between reads."""
    return chain.from_iterable(_reads(database))


def _reads(database: Database) -> Iterator[list[Row]]:
    start, last = 0, database.value("SELECT max(rowid) FROM stored_events") or 0
    while start is not None and start <= last:
        end = min(start + _ROWS_A_READ, last)
        rows: list[Row] = []
        try:
            sql = "SELECT * FROM stored_events WHERE rowid BETWEEN ? AND ? ORDER BY rowid"
            rows += database.connection.execute(sql, [start, end])
        except sqlite3.Error as error:
            # The rows before a broken page come first, so that the right entry is blamed.
            yield rows
            raise database.explain(error) from error
        yield rows
        following = database.value("SELECT min(rowid) FROM stored_events WHERE rowid > ?", [end])
        start = following and max(following, end + 1)


def rows_of_entries(database: Database, first: int, last: int) -> list[Row]:
    """The rows of a run of entries and of their events."""
    within = f"rowid > ifnull({_ROWID}, 0) AND rowid <= {_ROWID}"
    sql = f"SELECT * FROM stored_events WHERE {within} ORDER BY rowid"
    return database.rows(sql, [first, last + 1])


def rows_before_entry(database: Database, number: int, count: int, skipped: int) -> list[Row]:
    """The last `count` of an entry's events, after leaving out `skipped` at the end."""
    sql = f"SELECT * FROM stored_events WHERE rowid < {_ROWID} ORDER BY rowid DESC LIMIT ? OFFSET ?"
    return database.rows(sql, [number + 1, count, skipped])[::-1]


def by_entry(rows: Iterable[Row], first: int = 0) -> Iterator[tuple[int, list[Row], Row]]:
    """Each entry's number, its events' rows and its own. Raises BrokenEntry if one is missing."""
    number = first
    events: list[Row] = []
    for row in rows:
        if row[0] != JOURNAL:
            events.append(row)
        elif row[1] == number + 1:
            yield number, events, row
            number, events = number + 1, []
        else:
            raise BrokenEntry(number, "is missing.")
    if events or number == first:
        raise BrokenEntry(number, "is missing.")


def is_sealed(previous: bytes, events: list[Row], own: Row) -> bool:
    """Whether an entry's rows are as they were written, given the digest of the one before."""
    _, body = unseal(own[3])
    return own[2:] == (ENTRY_TOPIC, sealed_with(digest_after(previous, events, body), body))


def last_entry(database: Database) -> int:
    return int(database.value(f"SELECT max(originator_version) {_IN_JOURNAL}") or 0) - 1


def digest_of(database: Database, number: int) -> bytes:
    """The digest stored with an entry, or nothing if there is no such entry."""
    return digest_and_last(database, number)[0]


def digest_and_last(database: Database, number: int) -> tuple[bytes, int]:
    """`digest_of` and `last_entry` in one read, as every line asks for both."""
    sealed, version = database.rows(_DIGEST_AND_LAST, [number + 1])[0]
    return unseal(sealed)[0] if isinstance(sealed, bytes) else b"", (version or 0) - 1


def is_in(database: Database, link: ChainLink) -> bool:
    return digest_of(database, link.number) == link.digest


def holds(path: Path, link: ChainLink) -> bool:
    """Whether there is a campaign at a path, with this entry in it."""
    with suppress(FileTrouble, OSError), closing(Database.open(path, read_only=True)) as database:
        return is_in(database, link)
    return False


def check_digests(database: Database) -> None:
    """Raise BrokenEntry for the first entry that is not as it was written."""
    digest = b""
    for number, events, own in by_entry(all_rows(database)):
        if not (isinstance(own[3], bytes) and is_sealed(digest, events, own)):
            raise BrokenEntry(number, "has been altered, or has lost an event.")
        digest, _ = unseal(own[3])
    check_nothing_lost(database, number)


def last_cached(database: Database) -> int:
    """The last entry that the caches know of, or -1."""
    return locate(database.value("SELECT max(position) FROM log") or -1)[0]


def check_nothing_lost(database: Database, last: int) -> None:
    """Only a cache can tell that the log once went on for longer."""
    cached = -1
    with suppress(Damaged):
        cached = last_cached(database)
    if cached > last:
        raise BrokenEntry(last + 1, "is missing.")
