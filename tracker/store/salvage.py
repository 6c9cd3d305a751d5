"""Reading events out of a file whose b-tree is broken, one leaf page at a time."""

import os
from collections.abc import Container, Generator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tracker.errors import Damaged
from tracker.store.database import Database
from tracker.store.entries import Row

_TABLE_LEAF = b"\x0d"
_READ = "SELECT rowid, * FROM stored_events ORDER BY rowid"


def surviving_rows(
    database: Database, file: Path, topics: Container[str]
) -> Generator[Row, None, None]:
    """The log in order, for as long as it can be read. This spoils `file`, so give it a copy."""
    last = 0
    try:
        with database.translating():
            for rowid, *row in iter(database.connection.execute(_READ).fetchone, None):
                yield tuple(row)
                last = rowid
    except Damaged:
        # The pages that point to the leaves lie late in the file, and are the first to be cut off.
        leaves = []
        for page in _leaf_pages(database, file):
            rows = _rows_on(database, page)
            if any(row[3] in topics for row in rows) and rows[-1][0] > last:
                leaves.append((rows[0][0], page))
        for _, page in sorted(leaves):
            for rowid, *row in _rows_on(database, page):
                if rowid == last + 1:
                    yield tuple(row)
                    last = rowid
        raise


def _leaf_pages(database: Database, file: Path) -> list[int]:
    size = database.value("PRAGMA page_size")
    with suppress(Damaged):
        database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    whole = file.stat().st_size // size
    with file.open("rb") as stream:
        kinds = [(stream.seek(page * size), stream.read(1))[1] for page in range(whole)]
    # A page that is cut part of the way through would pass for a whole one.
    os.truncate(file, whole * size)
    database.rows("DELETE FROM sqlite_master WHERE name != 'stored_events'")
    database.rows(
        "UPDATE sqlite_master SET sql='CREATE TABLE stored_events (id, version, topic, state)'"
    )
    return [number for number, kind in enumerate(kinds, 1) if kind == _TABLE_LEAF]


def _rows_on(database: Database, page: int) -> list[Any]:
    """A leaf is a b-tree by itself, so SQLite reads it if told that the table starts there."""
    rows = []
    with suppress(Damaged), database.translating():
        database.rows("UPDATE sqlite_master SET rootpage=?", [page])
        database.rows("PRAGMA writable_schema=RESET")
        database.rows("PRAGMA writable_schema=ON")
        for row in database.connection.execute(_READ):
            rows.append(row)
    return rows
