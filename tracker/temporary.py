"""Temporary files and folders, named so that those of a killed program can be cleared away."""

import os
import platform
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

_NAME = re.compile(r"\.tracker-([0-9a-f]{8})-(\d{1,9})-[0-9a-f]{8}(-journal|-wal|-shm)?")
_ABANDONED_SECONDS = 7 * 24 * 3600


def _this_computer() -> str:
    return f"{crc32(os.fsencode(platform.node())):08x}"


@contextmanager
def unused_path(folder: Path) -> Iterator[Path]:
    """A new name in a folder. Whatever has that name when the block ends is removed."""
    clear_abandoned(folder)
    path = folder / f".tracker-{_this_computer()}-{os.getpid()}-{os.urandom(4).hex()}"
    try:
        yield path
    finally:
        # SQLite names its side files after the database.
        for suffix in ("", "-journal", "-wal", "-shm"):
            _remove(path.with_name(path.name + suffix))


@contextmanager
def private_folder() -> Iterator[Path]:
    """A temporary folder that only this user can read."""
    with unused_path(Path(tempfile.gettempdir()).resolve()) as path:
        path.mkdir(mode=0o700)
        yield path


def clear_abandoned(folder: Path) -> None:
    """Remove what programs that have ended left in a folder."""
    with suppress(OSError):
        for path in folder.glob(".tracker-*"):
            if (name := _NAME.fullmatch(path.name)) and _is_abandoned(path, name[1], int(name[2])):
                _remove(path)


def _is_abandoned(path: Path, computer: str, process: int) -> bool:
    if os.name == "nt" or computer != _this_computer():
        # Its process cannot be asked after: on Windows, signal 0 is Ctrl+C.
        return time.time() - path.lstat().st_mtime > _ABANDONED_SECONDS
    try:
        os.kill(process, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()
