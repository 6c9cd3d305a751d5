"""Reading events out of a file whose b-tree is broken, one leaf page at a time.

SQLite does all the parsing. Only header fields are edited, and only in scratch files, so this
does not need `writable_schema`, which some builds of SQLite disable.
"""

import os
import sqlite3
from collections.abc import Container, Generator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from tracker.errors import Damaged
from tracker.store.database import Database
from tracker.store.entries import Row
from tracker.store.header import file_uri, side_files

_TABLE_LEAF = b"\x0d"
_PAGE_SIZE_AT, _RESERVED_AT, _PAGE_COUNT_AT = 16, 20, 28


def _page_size(file: Path) -> int:
    with file.open("rb") as stream:
        size = int.from_bytes(stream.read(100)[_PAGE_SIZE_AT : _PAGE_SIZE_AT + 2])
    return size if size >= 512 and size.bit_count() == 1 else 4096


def _write_at(file: Path, offset: int, data: bytes) -> None:
    with file.open("r+b") as stream:
        stream.seek(offset)
        stream.write(data)


def make_openable(copy: Path) -> None:
    """SQLite refuses a file that is shorter than its header says, so fill it out with zeros."""
    size = _page_size(copy)
    # A page that is cut part of the way through would pass for a whole one.
    os.truncate(copy, max(copy.stat().st_size // size, 1) * size)
    if not side_files(copy):
        with copy.open("rb") as stream:
            stated = int.from_bytes(stream.read(100)[_PAGE_COUNT_AT : _PAGE_COUNT_AT + 4])
        present = copy.stat().st_size // size
        pages = max(present, min(stated, 100 * present))
        os.truncate(copy, pages * size)
        _write_at(copy, _PAGE_COUNT_AT, pages.to_bytes(4))


def surviving_rows(
    database: Database, file: Path, topics: Container[str]
) -> Generator[Row, None, None]:
    """The log in order, for as long as it can be read. This spoils `file`, so give it a copy."""
    last = 0
    try:
        with database.translating():
            cursor = database.connection.execute("SELECT rowid, * FROM stored_events ORDER BY 1")
            for rowid, *row in iter(cursor.fetchone, None):
                yield tuple(row)
                last = rowid
    except Damaged:
        # The pages that point to the leaves lie late in the file, and are the first to be cut off.
        database.close()
        reader, leaves = _LeafReader(file), []
        for page in reader.leaves:
            rows = reader.rows_on(page)
            if any(row[3] in topics for row in rows) and rows[-1][0] > last:
                leaves.append((rows[0][0], page))
        for _, page in sorted(leaves):
            for rowid, *row in reader.rows_on(page):
                if rowid == last + 1:
                    yield tuple(row)
                    last = rowid
        raise


class _LeafReader:
    """A leaf is a b-tree by itself, so SQLite reads it if told that a table starts there.

    The file's first page is replaced by a schema of one table, whose root is then moved about.
    """

    _TABLE = b"CREATE TABLE leaf (id, version, topic, state)"

    def __init__(self, file: Path) -> None:
        self._file, size = file, _page_size(file)
        pages = file.stat().st_size // size
        with file.open("rb") as stream:
            reserved = stream.read(100)[_RESERVED_AT]
            kinds = [(stream.seek(page * size), stream.read(1))[1] for page in range(pages)]
        self.leaves = [number for number, kind in enumerate(kinds, 1) if kind == _TABLE_LEAF]
        first = bytearray(self._first_page(size))
        first[_PAGE_COUNT_AT : _PAGE_COUNT_AT + 4] = pages.to_bytes(4)
        # The schema's row ends with the table's name, a root of 1 byte, and the SQL. Taking 3
        # bytes from the spaces in the SQL makes room for a root of 4.
        self._root_at = first.index(b"leafleaf") + len(b"leafleaf")
        types_at = first.index(b"tableleafleaf") - 2
        first[types_at : types_at + 2] = bytes([4, first[types_at + 1] - 2 * 3])
        sql = self._TABLE.replace(b", ", b",")
        first[self._root_at + 4 : self._root_at + 4 + len(sql)] = sql
        # Some builds reserve bytes at the end of each page, which the file's writer may not have.
        first[_RESERVED_AT] = min(first[_RESERVED_AT], reserved)
        for side in side_files(file):
            side.unlink()
        _write_at(file, 0, bytes(first))

    def _first_page(self, size: int) -> bytes:
        template = self._file.with_name("template")
        with closing(sqlite3.connect(template)) as connection:
            connection.execute(f"PRAGMA page_size={size}")
            connection.execute("PRAGMA auto_vacuum=NONE")
            connection.execute(self._TABLE.decode())
        return template.read_bytes()[:size]

    def rows_on(self, page: int) -> list[Any]:
        _write_at(self._file, self._root_at, page.to_bytes(4))
        rows: list[Any] = []
        uri = f"{file_uri(self._file)}?mode=ro&immutable=1"
        with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as connection:
            rows += connection.execute("SELECT rowid, * FROM leaf")
        return rows
