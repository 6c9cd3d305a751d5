"""Copies of a campaign that are safe to take while it is open."""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from tracker.errors import Damaged
from tracker.files import companion_folder
from tracker.store.database import Database, new_file

AUTOMATIC_BACKUPS_KEPT = 10


def back_up(database: Database, target: Path | None = None, *, prefix: str = "manual") -> Path:
    stamp = datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")
    target = target or companion_folder(database.path) / f"{prefix}-{stamp}.campaign"
    with (
        new_file(target) as scratch,
        database.translating(),
        closing(sqlite3.connect(scratch)) as copy,
    ):
        database.connection.backup(copy)
        # A copy of a damaged file must not pass for a backup, or push good ones out.
        if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Damaged(f"{database.path} is damaged, so no backup was made.")
    return target


def rotate(database: Database) -> Path:
    """Take an automatic backup, and drop the oldest ones."""
    made = back_up(database, prefix="auto")
    for old in sorted(made.parent.glob("auto-*.campaign"))[:-AUTOMATIC_BACKUPS_KEPT]:
        with suppress(OSError):
            old.unlink()
    return made
