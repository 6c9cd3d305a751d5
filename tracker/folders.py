"""The program's own files: its data folder, what it ships with, and its log of faults."""

import hashlib
import os
import traceback
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from tracker.errors import Refused
from tracker.files import user_path


def data_folder() -> Path:
    """Where named campaigns, backups and logs are kept."""
    if home := os.environ.get("TRACKER_HOME"):
        return user_path(home)
    return user_data_path("tracker", appauthor=False)


def shipped(suffix: str) -> dict[str, Path]:
    """The example campaigns or the packs that come with the program, by name."""
    # A wheel carries them inside the package; a checkout keeps them beside it.
    package = Path(__file__).parent
    folders = (package.parent / "campaigns", package / "campaigns")
    return {path.stem: path for each in folders for path in sorted(each.glob(f"*{suffix}"))}


def companion_folder(campaign: Path) -> Path:
    """The folder for one campaign's backups and console settings."""
    where = hashlib.sha256(os.fsencode(campaign.resolve())).hexdigest()[:8]
    return data_folder() / "backups" / f"{campaign.stem[:60]}-{where}"


def log_error(error: BaseException) -> str:
    """Write down an unexpected error, and give the line that tells the user so."""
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


def explained(error: Exception) -> str:
    """What to tell the user of a refusal, or of any other error, which is also logged."""
    return str(error) if isinstance(error, Refused) else log_error(error)
