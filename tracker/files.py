"""Reading and writing the user's own text files."""

import hashlib
import os
from pathlib import Path
from typing import BinaryIO

from tracker.errors import Refused

MAX_FILE_BYTES = 20_000_000


def read_text(path: Path) -> str:
    try:
        with path.expanduser().open("rb") as file:
            return read_stream(file, str(path))
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None


def read_stream(file: BinaryIO, name: str) -> str:
    from charset_normalizer import from_bytes

    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise Refused(f"{name} is over the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
    # Dice notation looks like noise to the library's plausibility test, so that is turned off.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100).best()
    if match is None:
        raise Refused(f"{name} is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(match)


def write_text(path: Path, text: str, *, overwrite: bool = False) -> None:
    try:
        with path.expanduser().open("w" if overwrite else "x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from None


def data_folder() -> Path:
    """Where named campaigns, backups and logs are kept."""
    if home := os.environ.get("TRACKER_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("tracker", appauthor=False)


def companion_folder(campaign: Path) -> Path:
    """The folder for one campaign's backups and console settings."""
    where = hashlib.sha256(os.fsencode(campaign.resolve())).hexdigest()[:8]
    return data_folder() / "backups" / f"{campaign.stem[:60]}-{where}"
