"""Reading and writing the user's own text files."""

import hashlib
import os
import sys
from collections.abc import Iterator
from io import BufferedReader, StringIO, TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TextIO, cast

from tracker.errors import Refused

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

MAX_FILE_BYTES = 20_000_000


def user_path(name: str | Path) -> Path:
    # Unlike Path.expanduser, this leaves a ~name that is no user as it is.
    return Path(os.path.expanduser(name))  # noqa: PTH111


def read_text(path: Path) -> str:
    try:
        with user_path(path).open("rb") as file:
            return read_stream(file, str(path))
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None


def read_stream(file: BinaryIO, name: str) -> str:
    return str(_recognise(file.read(MAX_FILE_BYTES + 1), name))


def read_as_it_comes(file: BufferedReader, name: str) -> Iterator[str]:
    """The text of a pipe, in whole lines, without waiting for its end."""
    waiting = b""
    while chunk := file.read1(1 << 16):
        waiting += chunk
        if waiting.endswith(b"\n") or len(waiting) > MAX_FILE_BYTES:
            yield str(_recognise(waiting, name))
            waiting = b""
    yield str(_recognise(waiting, name))


def open_large(name: str) -> TextIO:
    """A text file, or standard input for -, in the encoding that its start is in."""
    try:
        file = cast(BufferedReader, sys.stdin.buffer if name == "-" else user_path(name).open("rb"))
        return TextIOWrapper(file, _recognise(file.peek(32)[:32], name).encoding, "replace")
    except OSError as error:
        raise Refused(f"Cannot read {name}: {error.strerror}.") from None


def _recognise(data: bytes, name: str) -> "CharsetMatch":
    from charset_normalizer import from_bytes

    if len(data) > MAX_FILE_BYTES:
        raise Refused(f"{name} is over the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
    # Dice notation looks like noise to the library's plausibility test, so that is turned off.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    # Any bytes pass for Windows-1252, and in a short file it can outscore valid UTF-8.
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    if match is None:
        raise Refused(f"{name} is not text in UTF-8, UTF-16 or Windows-1252.")
    return match


def lines_of(text: str) -> list[str]:
    """Split at line ends only; `str.splitlines` also splits at form feeds and the like."""
    return [line.removesuffix("\n") for line in StringIO(text, newline=None)]


def write_text(path: Path, text: str, *, overwrite: bool = False) -> None:
    try:
        with user_path(path).open("w" if overwrite else "x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from None


def data_folder() -> Path:
    """Where named campaigns, backups and logs are kept."""
    if home := os.environ.get("TRACKER_HOME"):
        return user_path(home)
    from platformdirs import user_data_path

    return user_data_path("tracker", appauthor=False)


def companion_folder(campaign: Path) -> Path:
    """The folder for one campaign's backups and console settings."""
    where = hashlib.sha256(os.fsencode(campaign.resolve())).hexdigest()[:8]
    return data_folder() / "backups" / f"{campaign.stem[:60]}-{where}"


def log_error(error: BaseException) -> str:
    """Write down an unexpected error, and give the line that tells the user so."""
    import traceback
    from datetime import datetime

    log = data_folder() / "errors.log"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"\n{datetime.now().astimezone():%Y-%m-%d %H:%M:%S}\n")
            traceback.print_exception(error, file=file)
        where = f"The details are in {log}"
    except OSError:
        where = f"It could not be logged: {error!r}"
    return f"That hit a fault in tracker ({type(error).__name__}), and changed nothing. {where}"
