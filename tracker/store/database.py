"""The SQLite file, and the one connection that everything shares."""

import os
import sqlite3
import struct
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.sqlite import SQLiteDatastore

from tracker.errors import Damaged, FileTrouble

APPLICATION_ID = int.from_bytes(b"TRKR")
LOCK_TIMEOUT = 30.0
"""Seconds to wait for another writer."""


def check_header(path: Path, *, whole: bool = True) -> None:
    """Refuse a file that is no campaign before SQLite, which might write to it, opens it."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
        size = path.stat().st_size
    except OSError as error:
        raise FileTrouble(f"Cannot open {path}: {error.strerror}.") from None
    if not header.startswith(b"SQLite format 3\0") or header[68:72] != APPLICATION_ID.to_bytes(4):
        raise FileTrouble(f"{path} is not a campaign file.")
    (page_size,), (pages,) = struct.unpack(">H", header[16:18]), struct.unpack(">I", header[28:32])
    if whole and size < page_size * pages and not _has_unfolded_writes(path):
        raise Damaged(f"{path} is cut short: it has {size:,} of its {page_size * pages:,} bytes.")


def _has_unfolded_writes(path: Path) -> bool:
    return Path(f"{path.resolve()}-wal").exists()


class Database(SQLiteDatastore):
    """The library's datastore on one connection, so that its reads and writes join our own."""

    def __init__(self, path: Path, lock_timeout: float = LOCK_TIMEOUT) -> None:
        self.path = path
        self.originator_id_type = "text"
        self.writable = os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)
        self.writable &= bool(path.stat().st_mode & 0o222)
        self._depth = 0
        # Reading a write-ahead log needs side files, which a read-only file must not leave behind.
        frozen = "" if _has_unfolded_writes(path) else "&immutable=1"
        uri = f"{path.resolve().as_uri()}?mode={'rw' if self.writable else 'ro' + frozen}"
        with self.translating():
            self.connection = sqlite3.connect(
                uri, uri=True, timeout=lock_timeout, isolation_level=None, check_same_thread=False
            )
            self.connection.execute("PRAGMA trusted_schema=OFF")

    @contextmanager
    def translating(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def _explain(self, error: sqlite3.Error) -> FileTrouble:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        cause = {
            sqlite3.SQLITE_FULL: "the disk is full",
            sqlite3.SQLITE_READONLY: "it is read-only",
            sqlite3.SQLITE_BUSY: "another program is still writing to it",
            sqlite3.SQLITE_IOERR: "the disk refused to read or write, and may be full",
            sqlite3.SQLITE_CANTOPEN: "it cannot be opened",
        }.get(code)
        if cause:
            return FileTrouble(f"Cannot use {self.path}: {cause}. Nothing was changed.")
        return Damaged(f"{self.path} is damaged ({error}).")

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        try:
            return self.connection.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def held(self, *, write: bool) -> Iterator[None]:
        """One transaction. An inner one is part of the outer."""
        if write and not self.writable:
            raise FileTrouble(f"Cannot use {self.path}: it is read-only. Nothing was changed.")
        outermost = not self._depth
        self._depth += 1
        try:
            if outermost:
                self.connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield
            if outermost:
                self.connection.commit()
        except sqlite3.Error as error:
            raise self._explain(error) from error
        finally:
            self._depth -= 1
            if outermost and self.connection.in_transaction:
                self.connection.rollback()

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[Any]:
        """What the library's recorders call. Their writes are always inside `held`."""
        cursor = self.connection.cursor()
        cursor.row_factory = sqlite3.Row
        try:
            yield cursor
        except sqlite3.Error as error:
            raise self._explain(error) from error

    @contextmanager
    def scratch_copy(self) -> Iterator[None]:
        """Carry on with a private copy, which only this block may write to."""
        copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        with self.translating(), closing(self.connection):
            self.connection.backup(copy)
        self.connection, self.writable = copy, True
        try:
            yield
        finally:
            self.writable = False

    def close(self) -> None:
        if connection := getattr(self, "connection", None):
            connection.close()


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """A scratch file that takes the name `path` only once it is whole. Nothing is overwritten."""
    import tempfile

    try:
        if os.path.lexists(path):
            raise FileExistsError
        if _has_unfolded_writes(path):
            raise FileTrouble(
                f"{path}-wal holds the last entries of an earlier file of that name."
                " Move it to beside that file, or choose another name."
            )
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        with tempfile.TemporaryDirectory(prefix=".tracker-", dir=path.parent) as folder:
            scratch = Path(folder) / "new.campaign"
            scratch.touch()
            yield scratch
            # Claiming the name first keeps two makers from replacing each other's file.
            path.touch(exist_ok=False)
            scratch.replace(path)
    except FileExistsError:
        raise FileTrouble(f"{path} already exists. Choose another name.") from None
    except OSError as error:
        raise FileTrouble(f"Cannot create {path}: {error.strerror}.") from None
