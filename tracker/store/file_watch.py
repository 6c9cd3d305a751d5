"""Noticing that another program has deleted, replaced or overwritten an open campaign's file."""

from contextlib import suppress

from eventsourcing.persistence import Notification

from tracker.errors import Damaged, FileTrouble
from tracker.store.chain import ChainLink, digest_and_last, is_in
from tracker.store.database import Displaced
from tracker.store.replay import rebuild_caches
from tracker.store.streams import Streams


class _Spare:
    """The file as it was at one moment, in a nameless temporary file, and the rows since."""

    def __init__(self, streams: Streams) -> None:
        self.copy = streams.database.private_copy()
        self.rows: list[Notification] = []
        self.last_row = streams.recorder.max_notification_id() or 0


class FileWatch:
    """Checks that the file still holds what was read from it, and can read on if it does not."""

    def __init__(self, streams: Streams) -> None:
        self._streams, self._database = streams, streams.database
        self._spare: _Spare | None = None

    def last_entry(self, last_read: ChainLink) -> int:
        """The number of the file's last entry. Raises Displaced if it has lost `last_read`."""
        digest, number = b"", -1
        try:
            digest, number = digest_and_last(self._database, last_read.number)
        except Damaged:
            # A file that is being copied over is empty, and then cut short.
            if not self._spare:
                raise
        if digest != last_read.digest:
            raise Displaced(self._database.path, "overwritten")
        return number

    def detach_if_whole(self, last_read: ChainLink) -> bool:
        """Read on in a copy of the open file, if that still has the log. Says whether it has."""
        if is_whole := is_in(self._database, last_read):
            # Through the old name, SQLite would take another file's journal for this one's.
            self._database.detach()
        return is_whole

    # The spare, which outlasts an overwriting of the file

    @property
    def has_spare(self) -> bool:
        return self._spare is not None

    def keep_spare(self, last_read: ChainLink) -> None:
        if not self._spare:
            # With no temporary space, play must still go on.
            with suppress(FileTrouble), self._database.held(write=False):
                if is_in(self._database, last_read):
                    self._spare = _Spare(self._streams)

    def missing_from_spare(self, written: list[Notification]) -> list[Notification]:
        """The file's rows that the spare lacks. Usually they are those just `written`."""
        if not self._spare:
            return []
        last = self._spare.last_row
        return written if written and written[0].id == last + 1 else self._streams.rows_after(last)

    def add_to_spare(self, committed: list[Notification]) -> None:
        if self._spare and committed:
            self._spare.rows += committed
            self._spare.last_row = committed[-1].id

    def detach_to_spare(self) -> None:
        """Read on in the spare, if there is one, in place of the file."""
        spare, self._spare = self._spare, None
        if spare:
            self._database.detach(spare.copy)
            with self._database.writing_privately():
                self._streams.recorder.insert_events(spare.rows)
                rebuild_caches(self._streams)

    def drop_spare(self) -> None:
        if self._spare:
            self._spare.copy.close()
        self._spare = None
