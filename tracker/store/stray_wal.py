"""Whether a `-wal` file that format 1 left behind belongs to the file now beside it.

Nothing in either file ties them together, and SQLite would apply it regardless.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from tracker.errors import FileTrouble
from tracker.store.header import copy_bytes, file_uri, side_file, uses_wal
from tracker.temporary import private_folder

_LOST_ROWS = "SELECT * FROM alone.stored_events EXCEPT SELECT * FROM main.stored_events LIMIT 1"
_NO_FAULT_OF_THE_FILE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR)


def has_stray_wal(file: Path) -> bool:
    """Whether there is a `-wal` of an earlier file, which this one was copied over."""
    wal = side_file(file, "-wal")
    is_wal = uses_wal(file) if wal.exists() else None
    if not is_wal:
        return is_wal is False
    try:
        before = _last_change(file, wal)
        # If an older tracker is writing, the two are a pair, but their copies may not be.
        return _is_spoilt_by(file, wal) and _last_change(file, wal) == before
    except (OSError, FileTrouble) as error:
        if wal.exists():
            raise FileTrouble(f"Cannot check {wal} against its campaign: {error}") from None
        return False


def _last_change(*paths: Path) -> list[tuple[int, int]]:
    return [(status.st_mtime_ns, status.st_size) for status in map(Path.stat, paths)]


def _is_spoilt_by(file: Path, wal: Path) -> bool:
    """On copies: is the file sound alone, but broken or short of events with the `-wal` applied?"""
    with private_folder() as folder:
        copy = folder / "copy"
        copy_bytes(file, copy)
        copy_bytes(wal, side_file(copy, "-wal"))
        alone, together = (f"{file_uri(copy)}?mode=ro{more}" for more in ("&immutable=1", ""))
        # A crash in the middle of a checkpoint leaves a file that is unsound without its -wal.
        return not _is_sound(together, alone) and _is_sound(alone, alone)


def _is_sound(uri: str, alone: str) -> bool:
    """Whether that reading of the copy is whole, and has every event of the file alone."""
    try:
        with closing(sqlite3.connect(uri, uri=True)) as connection:
            connection.execute("PRAGMA trusted_schema=OFF")
            if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return False
            connection.execute("ATTACH ? AS alone", [alone])
            return not connection.execute(_LOST_ROWS).fetchall()
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _NO_FAULT_OF_THE_FILE:
            raise FileTrouble(str(error)) from error
        return False
