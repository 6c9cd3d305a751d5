"""Checked copies of a campaign: taking them, listing them, and thinning out the old ones."""

from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

import msgpack

from tracker.engine.events.story import SessionBegan
from tracker.engine.state.base import STORY
from tracker.errors import Damaged, FileTrouble
from tracker.folders import companion_folder
from tracker.store import chain
from tracker.store.codec import UNREADABLE
from tracker.store.database import Database, new_campaign_file
from tracker.structs import Frozen

AUTOMATIC = "auto"
"""The only kind of backup that is ever deleted."""
REPLACED = "replaced"
"""The file that a restore took the place of."""
RESCUED = "rescued"
"""A campaign whose file went away while it was being played."""

LATEST_KEPT = 3
RECENT_SESSIONS = 5
_STAMP = "%Y%m%d-%H%M%S-%f"


class Backup(Frozen):
    """What a backup says of itself, unchecked. `entries` is None if it cannot be read."""

    path: Path
    kind: str
    taken: float
    entries: int | None = None
    digest: bytes = b""
    session: int = 0
    title: str = ""

    @property
    def summary(self) -> str:
        if self.entries is None:
            return "unreadable"
        session = f"session {self.session} {self.title}".strip() if self.session else "no session"
        return f"{session}, up to #{self.entries}"


def new_path(campaign: Path, kind: str) -> Path:
    return companion_folder(campaign) / f"{kind}-{datetime.now(UTC):{_STAMP}}.campaign"


def take(database: Database, kind: str) -> Path:
    return copy_checked(database, new_path(database.path, kind))


def copy_of_file(campaign: Path, path: Path) -> Path:
    """As `copy_checked`, for a campaign that this program does not have open."""
    with closing(Database.open(campaign)) as database:
        return copy_checked(database, path)


def copy_checked(database: Database, target: Path) -> Path:
    """A copy of a damaged campaign is never given its name, so it cannot pass for a backup."""
    with new_campaign_file(target) as scratch:
        database.copy_to(scratch)
        with closing(Database(scratch, read_only=True)) as copy:
            copy.path = database.path
            check(copy)
    return target


def check(database: Database) -> None:
    chain.check_digests(database)
    if database.value("PRAGMA quick_check(1)") != "ok":
        raise Damaged(f"{database.path} is damaged: SQLite finds a broken page.")


def listed(campaign: Path) -> list[Backup]:
    """A campaign's backups, newest first."""
    found = map(_described, companion_folder(campaign).glob("*.campaign"))
    return sorted(filter(None, found), key=lambda backup: backup.taken, reverse=True)


def _described(path: Path) -> Backup | None:
    kind, _, stamp = path.stem.partition("-")
    try:
        taken = path.stat().st_mtime
    except OSError:
        return None
    with suppress(ValueError):
        taken = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC).timestamp()
    try:
        with closing(Database.open(path, read_only=True)) as database:
            last = chain.last_entry(database)
            digest = chain.digest_of(database, last)
            return Backup(path, kind, taken, last, digest, *_last_session(database))
    except (FileTrouble, *UNREADABLE):
        return Backup(path, kind, taken)


def _last_session(database: Database) -> tuple[int, str]:
    number = database.value("SELECT session FROM log WHERE session ORDER BY position DESC LIMIT 1")
    sql = "SELECT state FROM stored_events WHERE originator_id=? AND topic=?"
    rows = database.rows(f"{sql} ORDER BY originator_version", [STORY, SessionBegan.TOPIC])
    began = (msgpack.unpackb(state) for (state,) in rows)
    titles = {event["number"]: event.get("title", "") for event in began}
    return number or 0, titles.get(number, "")


def _is_good(backup: Backup) -> bool:
    with suppress(FileTrouble), closing(Database.open(backup.path, read_only=True)) as copy:
        check(copy)
        return True
    return False


def newest_good(campaign: Path) -> Backup | None:
    return next(filter(_is_good, (e for e in listed(campaign) if e.kind != REPLACED)), None)


def rescue(database: Database, last: chain.ChainLink) -> Path:
    """Back up a log that ends with this entry, unless a restore or another rescue has kept it."""
    for each in listed(database.path):
        if each.kind in (RESCUED, REPLACED) and chain.holds(each.path, last) and _is_good(each):
            return each.path
    return take(database, RESCUED)


def rotate(campaign: Path) -> Path:
    """Take an automatic backup, and thin out the older ones whose whole log it contains.

    So a backup of another campaign of this name, or of play since abandoned, is never deleted.
    """
    with closing(Database.open(campaign, read_only=True)) as database:
        made = take(database, AUTOMATIC)
    automatic = [backup for backup in listed(campaign) if backup.kind == AUTOMATIC]
    with closing(Database(made, read_only=True)) as newest:
        contained = [
            backup
            for backup in automatic
            if backup.entries is not None
            and chain.digest_of(newest, backup.entries) == backup.digest
        ]
    for backup in set(contained) - _worth_keeping(contained):
        if backup.path != made:
            with suppress(OSError):
                backup.path.unlink()
    return made


def _worth_keeping(backups: Iterable[Backup]) -> set[Backup]:
    """The latest few; one for each recent session; then one in 2 sessions, one in 4, and so on."""
    # The log gives the order, since a clock can be wrong.
    in_order = sorted(backups, key=lambda backup: (backup.entries, backup.taken))
    by_session = {backup.session: backup for backup in in_order}
    by_stretch: dict[tuple[int, int], Backup] = {}
    for session, backup in sorted(by_session.items()):
        sparseness = ((max(by_session) - session) // RECENT_SESSIONS).bit_length()
        by_stretch.setdefault((sparseness, session >> sparseness), backup)
    return {*in_order[-LATEST_KEPT:], *by_stretch.values()}
