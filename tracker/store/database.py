"""The SQLite file, and the one connection that everything shares."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from tracker import files
from tracker.errors import Damaged, FileTrouble, Refused
from tracker.store.header import check_header, file_uri, side_file, side_files, uses_wal
from tracker.store.stray_wal import has_stray_wal

LOCK_TIMEOUT = 30.0
"""Seconds to wait for another program's lock."""

DURABILITY = ("PRAGMA synchronous=EXTRA", "PRAGMA fullfsync=ON")
"""EXTRA is FULL, and also syncs the deletion of the rollback journal, which is the commit."""

_FIRST_COPY_PAGES = 1024
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_BUSY: "another program is still writing to it, or has it locked",
    sqlite3.SQLITE_IOERR: "the disk refused to read or write, and may be full",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened",
}


class Displaced(FileTrouble):
    """The open file was deleted, renamed, replaced or overwritten, so no line can be kept."""

    def __init__(self, path: Path, fate: str) -> None:
        super().__init__(f"{path} was {fate} while it was open, so no line can be kept.")


class _CopyRestarted(Exception):
    pass


class Database:
    """A connection to one file, with SQLite's errors turned into the user's.

    is_private: the file is a scratch file, which no other program reads, moves or changes.
    is_detached: the file has been let go, and a private copy of it is read in its place.
    """

    def __init__(
        self,
        path: Path,
        lock_timeout: float = LOCK_TIMEOUT,
        *,
        read_only: bool = False,
        is_private: bool = False,
    ) -> None:
        self.path = path
        self._lock_timeout, self._read_only, self._is_private = lock_timeout, read_only, is_private
        self._depth = 0
        self._connect(path)

    @classmethod
    def open(
        cls, path: Path, lock_timeout: float = LOCK_TIMEOUT, *, read_only: bool = False
    ) -> "Database":
        """A file that must be a campaign already."""
        check_header(path)
        return cls(path, lock_timeout, read_only=read_only)

    def _connect(self, path: Path) -> None:
        file = self._file = path.resolve()
        self.writable = not self._read_only and bool(file.stat().st_mode & 0o222)
        self.writable &= os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)
        is_wal, wal = uses_wal(file), side_file(file, "-wal")
        is_stray = has_stray_wal(file)
        if is_stray and self.writable:
            wal.replace(side_file(file, "-wal.stray"))
        # Opened as immutable, a file gets no side files, and none is applied to it.
        self._is_frozen = not self.writable and bool(is_stray or (is_wal and not wal.exists()))
        mode = "rw" if self.writable else "ro&immutable=1" if self._is_frozen else "ro"
        self.file_id, self._seen = files.file_id(file), self._last_change()
        self.is_detached = False
        with self.translating():
            self.connection = self._file_connection = sqlite3.connect(
                f"{file_uri(file)}?mode={mode}",
                uri=True,
                timeout=self._lock_timeout,
                isolation_level=None,
                check_same_thread=False,
            )
        self._release = files.guard_campaign(file, self)
        self.rows("PRAGMA trusted_schema=OFF")
        self._is_configured = False

    def close(self) -> None:
        self.connection.close()
        self._file_connection.close()
        self._release()

    def reopen(self, path: Path) -> None:
        """Carry on with the file that is now at `path`."""
        check_header(path)
        self.close()
        self.path = path
        self._connect(path)

    # Errors

    @contextmanager
    def translating(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self.explain(error) from error

    def explain(self, error: sqlite3.Error) -> FileTrouble:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        # The SQL is fixed, so a plain error means a lost table; one with no code, spoilt text.
        is_misshapen = isinstance(error, sqlite3.OperationalError) and code <= sqlite3.SQLITE_ERROR
        if code in _DAMAGE or is_misshapen:
            return Damaged(f"{self.path} is damaged ({error}).")
        cause = _CAUSES.get(code, error)
        return FileTrouble(f"Cannot use {self.path}: {cause}. Nothing was changed.")

    # Reading and writing

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        try:
            return self.connection.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise self.explain(error) from error
        except UnicodeEncodeError as error:
            raise Refused(f'"{error.object[:60]}" is not valid UTF-8. Type it again.') from None

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    @property
    def in_transaction(self) -> bool:
        return bool(self._depth)

    @contextmanager
    def held(self, *, write: bool) -> Iterator[None]:
        """One transaction. An inner one is part of the outer. Keep it short if it only reads."""
        if self._depth:
            yield
            return
        connection, is_shared = self.connection, write and not self._is_private
        try:
            if is_shared:
                self._check_in_place()
            if write:
                self._prepare_to_write()
            self._depth = 1
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            before = self._last_write() if is_shared else None
            yield
            if is_shared and self._last_write() != before:
                # Committing would scatter these pages through another campaign's.
                self._check_in_place()
                raise Displaced(self.path, "overwritten")
            connection.commit()
        except sqlite3.Error as error:
            raise self.explain(error) from error
        finally:
            self._depth = 0
            if connection.in_transaction:
                connection.rollback()
        if is_shared:
            self._seen = self._last_change()

    def _prepare_to_write(self) -> None:
        if not self.writable:
            raise FileTrouble(f"Cannot use {self.path}: it is read-only. Nothing was changed.")
        if not (self._is_configured or self._is_private):
            # Spilling the cache would lock readers out from then until the commit.
            for pragma in (*DURABILITY, "PRAGMA cache_spill=OFF"):
                self.connection.execute(pragma)
            self._is_configured = True

    # Changes made to the file from outside

    def _last_change(self) -> list[tuple[int, ...]]:
        """The id, size and times of the file and, if it is read-only, of its `-wal`."""
        changes: list[tuple[int, ...]] = []
        for file in [self._file] if self.writable else [self._file, Path(f"{self._file}-wal")]:
            with suppress(OSError):
                status = file.stat()
                times = status.st_mtime_ns, status.st_ctime_ns
                changes.append((status.st_dev, status.st_ino, status.st_size, *times))
        return changes

    def _last_write(self) -> list[tuple[int, ...]]:
        """As `_last_change`, less the status time, which a change of permissions also moves."""
        return [change[:-1] for change in self._last_change()]

    def _check_in_place(self) -> None:
        if (found := files.file_id(self._file)) != self.file_id:
            raise Displaced(
                self.path, "replaced by another file" if found else "renamed or deleted"
            )
        if self.is_detached:
            raise Displaced(self.path, "overwritten")

    def refresh(self) -> bool:
        """Notice what was done to the file from outside. True if it had to be opened again."""
        if self._depth:
            return False
        self._check_in_place()
        change = self._last_change()
        if self._is_frozen and change != self._seen:
            self.reopen(self.path)
            return True
        if change != self._seen:
            # A file that is copied over this one can have the same change counter.
            self.rows("PRAGMA shrink_memory")
            self._seen = change
        return False

    # Copies

    def private_copy(self) -> sqlite3.Connection:
        """The database in a temporary file that has no name, so that no crash leaves it behind."""
        copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        copy.execute("PRAGMA trusted_schema=OFF")
        self._copy_pages(copy)
        return copy

    def detach(self, copy: sqlite3.Connection | None = None) -> None:
        """Close the file, and read a copy in its place until `reopen`."""
        copy = copy or self.private_copy()
        self.close()
        self.connection, self.is_detached = copy, True

    @contextmanager
    def writing_privately(self) -> Iterator[None]:
        """Carry on with a private copy, which only this block may write to."""
        if self.connection is self._file_connection:
            self.connection, self._is_frozen = self.private_copy(), True
        before = self.writable, self._is_private
        self.writable = self._is_private = True
        try:
            yield
        finally:
            self.writable, self._is_private = before

    def copy_to(self, scratch: Path) -> None:
        """Copy the file as it is at one moment. The copy is neither checked nor synced."""
        with self.translating():
            with closing(sqlite3.connect(scratch)) as copy:
                copy.execute("PRAGMA synchronous=OFF")
                self._copy_pages(copy)
            with closing(sqlite3.connect(scratch)) as copy:
                copy.execute("PRAGMA journal_mode=DELETE")

    def _copy_pages(self, copy: sqlite3.Connection) -> None:
        """Writers get a turn between steps. A write restarts the copy, so the steps then grow."""
        pages, left = _FIRST_COPY_PAGES, None

        def after_step(status: int, remaining: int, total: int) -> None:
            nonlocal left
            if status == sqlite3.SQLITE_BUSY:
                raise FileTrouble(f"Cannot copy {self.path}: {_CAUSES[status]}.")
            if remaining and left is not None and remaining >= left:
                raise _CopyRestarted
            left = remaining

        while True:
            with suppress(_CopyRestarted), self.translating():
                return self.connection.backup(copy, pages=pages, progress=after_step)
            pages, left = pages * 4, None


@contextmanager
def new_campaign_file(path: Path) -> Iterator[Path]:
    """As `files.new_file`, but never under a name whose side files SQLite would apply to it."""
    if not os.path.lexists(path):
        for side in side_files(path):
            raise FileTrouble(
                f"{side} belongs to an earlier file of that name."
                " Move it to beside that file, or choose another name."
            )
    with files.new_file(path) as scratch:
        yield scratch
