"""Saving a campaign whose file is deleted, replaced or overwritten while it is being played."""

from contextlib import suppress
from pathlib import Path

from tracker.errors import FileTrouble, Refused
from tracker.store import backups
from tracker.store.database import Displaced
from tracker.store.journal import Journal
from tracker.text import quote


class Rescue:
    """Backs the log up as soon as its file is found to be displaced.

    backup: the one that holds the log, for as long as the file stays displaced.
    """

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._is_armed = self._has_failed = False
        self._news: list[str] = []
        self.backup: Path | None = None

    def arm(self) -> None:
        """Play has begun. A campaign that is only read needs no rescue."""
        self._is_armed, database = True, self._journal.database
        if not (database.in_transaction or database.is_detached):
            self._journal.watch.keep_spare(self._journal.last_read)

    def catch_up(self) -> bool:
        """As `Journal.catch_up`, with the backup made before Displaced is raised."""
        try:
            changed = self._journal.catch_up()
        except Displaced as trouble:
            if self._is_armed and not self.backup and self._journal.database.is_detached:
                self._back_up(trouble)
            raise
        self.backup, self._has_failed = None, False
        return changed

    def check(self) -> None:
        """Make the backup if it is needed, and raise nothing."""
        if self._is_armed:
            with suppress(Refused):
                self.catch_up()

    def disarm(self) -> None:
        self._is_armed = False

    def _back_up(self, trouble: Displaced) -> None:
        database = self._journal.database
        try:
            self.backup = backups.rescue(database, self._journal.last_read)
        except FileTrouble as failure:
            if not self._has_failed:
                self._news.append(f"{trouble} It could not be backed up. {failure}")
            self._has_failed = True
        else:
            line = f"tracker restore {quote(str(database.path))} {self.backup.stem}"
            self._news.append(f"{trouble} Every entry is safe in a backup. To put it back: {line}")

    def take_news(self) -> list[str]:
        news, self._news = self._news, []
        return news
