"""Reading and writing the user's files. Everything but SQLite opens them through this module."""

import os
import shutil
import sys
import weakref
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from io import BufferedReader, StringIO, TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO, Self, cast

from tracker import temporary
from tracker.errors import FileTrouble, Refused
from tracker.text import quote

MAX_FILE_BYTES = 20_000_000
_TEXT = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_SPREADSHEET = (*_TEXT, "mac-roman", "cp850")
"""With those of Excel's Macintosh and MS-DOS CSV, for which a short script could be mistaken."""

FileId = tuple[int, int]

_open_campaigns: dict[object, FileId | None] = {}


def user_path(name: str | Path) -> Path:
    # Unlike Path.expanduser, this leaves a ~name that is no user as it is.
    return Path(os.path.expanduser(name))  # noqa: PTH111


def file_id(path: Path | str) -> FileId | None:
    """The same for every name and link of one file. None if there is no such file."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def guard_campaign(path: Path, connection: object) -> Callable[[], object]:
    """Mark a campaign's file as open, so that this module refuses to read or replace it.

    Closing any other descriptor of a file cancels all of this process's POSIX locks on it.
    Call the result to lift the mark. It is also lifted when the connection is dropped.
    """
    key = object()
    _open_campaigns[key] = file_id(path)
    return weakref.finalize(connection, _open_campaigns.pop, key)


def is_open_campaign(path: Path) -> bool:
    return (id := file_id(path)) is not None and id in list(_open_campaigns.values())


def _refuse_open_campaign(path: Path) -> None:
    if is_open_campaign(path):
        raise Refused(f"{path} is the open campaign's own file. Name another file.")


# Reading


def is_file(path: Path) -> bool:
    """Whether there is a file to read, counting one that the present script is going to write."""
    return _deferred_content(path) is not None or os.path.isfile(user_path(path))  # noqa: PTH113


@contextmanager
def reading(path: Path) -> Iterator[BufferedReader]:
    _refuse_open_campaign(user_path(path))
    try:
        file = user_path(path).open("rb")
    except OSError as error:
        raise FileTrouble(f"Cannot read {path}: {error.strerror}.") from None
    with file:
        yield file


def standard_input() -> BufferedReader:
    return cast(BufferedReader, sys.stdin.buffer)


def read_bytes(path: Path) -> bytes:
    if (deferred := _deferred_content(path)) is not None:
        return deferred
    with reading(path) as file:
        return _read_whole(file, str(path))


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path), _TEXT)


def read_named_bytes(name: str) -> bytes:
    """A file that a line names. A pipe or a device is refused, as reading it could hang."""
    if not is_file(Path(name)):
        raise Refused(f"There is no file {quote(name)}.")
    return read_bytes(Path(name))


def read_named_file(name: str) -> str:
    return decode(read_named_bytes(name), name, _TEXT)


def read_stream(file: BinaryIO, name: str) -> str:
    return decode(_read_whole(file, name), name, _TEXT)


def _read_whole(file: BinaryIO, name: str) -> bytes:
    try:
        data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise FileTrouble(f"Cannot read {name}: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise Refused(f"{name} is over the limit of {MAX_FILE_BYTES / 1_000_000:g} MB.")
    return data


def read_lines(file: BufferedReader, name: str, limit: int = MAX_FILE_BYTES) -> Iterator[str]:
    """Each line of a pipe or a large file as it arrives. `limit` is for one line."""
    # A line end is two bytes in UTF-16. In the rest, Latin-1 finds it and keeps the other bytes.
    is_wide = file.peek(1)[:1] in (b"\xff", b"\xfe")
    text = TextIOWrapper(file, "utf-16" if is_wide else "latin-1")
    try:
        while line := text.readline(limit + 1):
            if len(line) > limit:
                raise Refused(f"A line of {name} is over the limit of {limit / 1_000_000:g} MB.")
            if "\0" in line:
                raise _not_text(name)
            line = line.removesuffix("\n")
            yield line if is_wide else decode(line.encode("latin-1"), name, _TEXT)
    except UnicodeError:
        raise _not_text(name) from None
    finally:
        with suppress(ValueError):
            text.detach()


def decode(data: bytes, name: str, encodings: tuple[str, ...] = _SPREADSHEET) -> str:
    """The text of a file, in whichever of the encodings fits it best."""
    if data.isascii() and b"\0" not in data:
        return data.decode()
    # Imported late, as it takes as long to load as a campaign does to open.
    import chardet

    # chardet would go against a byte order mark for the sake of one stray byte.
    allowed = ["utf-8-sig"] if data.startswith(BOM_UTF8) else encodings
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=allowed, no_match_encoding=None
    )
    if b"\0" in data and not found["encoding"]:
        raise _not_text(name)
    try:
        return data.decode(found["encoding"] or "utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refused(
            f"{name} has a byte that is not {error.encoding.upper()} text, on line {line}."
            " Mend that line, and save the file as UTF-8."
        ) from None


def _not_text(name: str) -> Refused:
    return Refused(f"{name} is not text in UTF-8, UTF-16 or Windows-1252.")


def lines_of(text: str) -> list[str]:
    """Split at line ends only; `str.splitlines` also splits at form feeds and the like."""
    return [line.removesuffix("\n") for line in StringIO(text, newline=None)]


# Writing


@contextmanager
def new_file(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """A scratch file that is synced and renamed to `path` if the block succeeds."""
    _check_target(path, overwrite)
    try:
        target = Path(os.path.realpath(path))
        if not target.parent.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.unused_path(target.parent) as made:
            made.touch(exist_ok=False)
            yield made
            _sync(made, os.O_RDWR)
            if not overwrite:
                # Claiming the name first keeps two makers from replacing each other's file.
                target.touch(exist_ok=False)
            elif target.exists():
                with suppress(OSError):
                    shutil.copymode(target, made)
            _rename(made, target)
        # Windows and some network drives cannot sync a folder.
        with suppress(OSError):
            _sync(target.parent, os.O_RDONLY)
    except FileExistsError:
        raise _exists(path) from None
    except OSError as error:
        raise FileTrouble(f"Cannot write {path}: {error.strerror}.") from None


def _rename(made: Path, target: Path) -> None:
    try:
        made.replace(target)
    except PermissionError:
        # Windows does not replace a file that is open.
        raise FileTrouble(
            f"Cannot replace {target}: it is protected, or another program has it open."
            " Close that program, and try again."
        ) from None


def _check_target(path: Path, overwrite: bool) -> None:
    if os.path.lexists(path) and not overwrite:
        raise _exists(path)
    _refuse_open_campaign(path)
    if file_id(path) and not (path.is_file() and os.access(path, os.W_OK)):
        raise FileTrouble(f"Cannot write {path}: it is read-only, or not an ordinary file.")


def _exists(path: Path) -> FileTrouble:
    return FileTrouble(f"{path} already exists. Choose another name.")


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            # There fsync stops at the drive's cache. Not every file system can do more.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def write_bytes(path: Path, data: bytes, *, overwrite: bool = False) -> None:
    """Write a whole file or none of it. Inside `DeferredWrites`, that waits for the block."""
    path = user_path(path)
    if is_file(path) and not overwrite:
        raise FileTrouble(f"{path} already exists. To replace it, add: overwrite")
    _check_target(path, overwrite)
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise FileTrouble(f"Cannot write {path}: there is no folder {path.parent}.")
    with DeferredWrites() as writes:
        writes.files[os.path.realpath(path)] = data, overwrite


def write_text(path: Path, text: str, *, overwrite: bool = False) -> None:
    write_bytes(path, text.encode(), overwrite=overwrite)


class DeferredWrites:
    """Holds back every `write_bytes` until the outermost such block ends without an exception.

    files: the bytes that the block has asked to write, and whether they may overwrite.
    """

    def __enter__(self) -> Self:
        self.files: dict[str, tuple[bytes, bool]] = {}
        self.outer = _deferred.get()
        self._token = _deferred.set(self)
        self._renames: ExitStack | None = None
        return self

    def prepare(self) -> None:
        """Write the scratch files now, so that a full disk is found before a commit."""
        if self.files and self.outer is None:
            with self._renames or ExitStack() as renames:
                for name, (data, overwrite) in self.files.items():
                    making = new_file(Path(name), overwrite=overwrite)
                    renames.enter_context(making).write_bytes(data)
                self._renames = renames.pop_all()
            self.files.clear()

    def __exit__(self, *failure: Any) -> None:
        _deferred.reset(self._token)
        if failure[0] is None:
            if self.outer:
                self.outer.files |= self.files
            self.prepare()
        if self._renames:
            self._renames.__exit__(*failure)


_deferred: ContextVar[DeferredWrites | None] = ContextVar("deferred writes", default=None)


def _deferred_content(path: Path) -> bytes | None:
    writes, name = _deferred.get(), os.path.realpath(user_path(path))
    while writes and name not in writes.files:
        writes = writes.outer
    return writes.files[name][0] if writes else None
