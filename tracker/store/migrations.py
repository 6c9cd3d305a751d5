"""The file format's version, and the way from each to the next."""

import sqlite3
from collections.abc import Callable

from tracker.errors import FileTrouble
from tracker.store.backups import rotate
from tracker.store.database import Database

FORMAT = 1

MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {}
"""For each old format, what turns a file of it into the next. Events are never rewritten."""


def check_readable(found: int, what: object) -> None:
    if found > FORMAT:
        raise FileTrouble(
            f"{what} is in format {found}, and this tracker reads up to format {FORMAT}."
            " Upgrade tracker to open it."
        )
    if found != FORMAT and found not in MIGRATIONS:
        raise FileTrouble(f"{what} names format {found}, which no tracker wrote.")


def bring_up_to_date(database: Database) -> None:
    found = database.value("PRAGMA user_version")
    check_readable(found, database.path)
    if found == FORMAT:
        return
    rotate(database)
    with database.held(write=True):
        for version in range(database.value("PRAGMA user_version"), FORMAT):
            MIGRATIONS[version](database.connection)
        database.connection.execute(f"PRAGMA user_version={FORMAT}")
