"""The journal of an open campaign: keeping up with its file, and appending an entry."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from eventsourcing.persistence import Notification

from tracker.engine.deciding.decision import Change
from tracker.engine.deciding.thing_index import ThingIndex, is_listed_alike
from tracker.engine.declarations.ruleset import Catalog
from tracker.engine.replies.reply import Line
from tracker.engine.state.base import Event, State
from tracker.errors import Damaged
from tracker.store import caches
from tracker.store.caches import CacheProjector
from tracker.store.chain import ChainLink, holds, last_entry
from tracker.store.database import LOCK_TIMEOUT, Database, Displaced
from tracker.store.entries import (
    Entry,
    EntryKind,
    Position,
    Rewound,
    Step,
    Versioned,
    update_versions,
)
from tracker.store.file_watch import FileWatch
from tracker.store.journal_reader import JournalReader, Present
from tracker.store.migrations import bring_up_to_date
from tracker.store.replay import mend_caches
from tracker.structs import Struct, replace

T = TypeVar("T")


class Draft(Struct):
    """An entry before it is written.

    base: the step to rewind to first. moves: for undo and redo, the new tip and redo pointer.
    on_append: is told the entry's number under the write lock, and may still refuse it.
    """

    kind: EntryKind
    line: str = ""
    reply: Sequence[Line] = ()
    steps: Sequence[tuple[Step, Sequence[Change]]] = ()
    base: Position | None = None
    moves: tuple[int, int] | None = None
    mark: str = ""
    author: str = ""
    on_append: Callable[[int], None] | None = None


class Journal(JournalReader):
    def __init__(self, database: Database, catalog: Catalog) -> None:
        super().__init__(database, catalog)
        self.watch = FileWatch(self.streams)
        self._written: list[Notification] = []

    @classmethod
    def open(cls, path: Path, catalog: Catalog, lock_timeout: float = LOCK_TIMEOUT) -> "Journal":
        journal = cls(Database.open(path, lock_timeout), catalog)
        try:
            journal._load()
        except BaseException:
            journal.close()
            raise
        return journal

    def _load(self) -> None:
        bring_up_to_date(self.database)
        mend_caches(self.streams)
        self._read_file()
        rules = self.table.house_rules
        self.catalog.check_installed(rules.game, rules.systems)

    def close(self) -> None:
        self.watch.drop_spare()
        self.streams.close()
        self.database.close()

    def move_to(self, path: Path) -> None:
        """Carry on in the campaign at a path, whatever its log holds."""
        self.database.reopen(path)
        self.watch.drop_spare()
        self._forget()
        self.last_read = ChainLink()
        self._load()

    # Keeping up with the file

    def catch_up(self) -> bool:
        """Take in what other programs have written, and say whether there was any.

        Raises Displaced while the file at its path lacks any entry that has been read. Reading
        then goes on in a private copy, if one could be had.
        """
        database = self.database
        try:
            return self._read_file()
        except Displaced:
            if database.in_transaction:
                raise
            if not database.is_detached:
                self._detach()
            if not holds(database.path, self.last_read):
                raise
        self.move_to(database.path)
        return True

    def _read_file(self) -> bool:
        database, watch = self.database, self.watch
        if database.refresh():
            self._forget()
            mend_caches(self.streams)
        is_committed = not database.in_transaction
        with database.held(write=False):
            number = watch.last_entry(self.last_read)
            if is_committed and number != self.last_read.number:
                watch.add_to_spare(watch.missing_from_spare([]))
            return self._read_present(number)

    def _detach(self) -> None:
        with suppress(Damaged):
            if self.watch.detach_if_whole(self.last_read):
                self._read_present(last_entry(self.database))
        if not self.database.is_detached:
            self.watch.detach_to_spare()

    # Writing

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the file's write lock. If anything fails, memory is read again from the disk."""
        committed, is_outermost = self.last_read, not self.database.in_transaction
        try:
            with self.database.held(write=True):
                yield
                missing = self.watch.missing_from_spare(self._written) if is_outermost else []
        except BaseException:
            self.last_read = committed
            self._forget()
            raise
        finally:
            if is_outermost:
                self._written = []
        self.watch.add_to_spare(missing)

    @contextmanager
    def deciding(self, decide: Callable[[], T], writes: Callable[[T], object]) -> Iterator[T]:
        """Give a decision on the latest table, holding the write lock if it `writes`.

        It is made before the lock is taken, and again if another program wrote in between.
        """
        is_locked = self.database.in_transaction
        if not is_locked:
            self.catch_up()
        decided = decide()
        if not writes(decided):
            yield decided
            return
        with self.writing():
            yield decide() if not is_locked and self.catch_up() else decided

    def append(self, draft: Draft) -> Entry:
        """Write one entry, with its events and cache rows. Call it inside `writing`."""
        now = self._now
        previous = now.last
        number, head = (previous.number + 1, previous.head) if previous else (0, 0)
        if draft.on_append:
            draft.on_append(number)
        base = head if draft.base is None else draft.base
        versions, states = dict(now.versions), dict(now.states)
        events: list[Versioned] = []

        def add(id: str, event: Event, state: State | None) -> int:
            self._heads[id] = version = (self._heads.get(id) or self.streams.latest_version(id)) + 1
            events.append((id, version, event, state))
            if state is None:
                states.pop(id, None)
                return 0
            states[id] = state
            return version

        rewinds = {} if base == head else _differing(versions, self._versions_at(base))
        for id, version in rewinds.items():
            add(id, Rewound(version), self._state(id, version))
        update_versions(versions, rewinds)
        steps = []
        for step, changes in draft.steps:
            reached = {id: add(id, event, state) for id, event, state in changes}
            update_versions(versions, reached)
            steps.append(replace(step, events=len(changes), versions=reached))

        tip, redo = draft.moves or (number, 0)
        parent = previous.tip if previous else 0
        entry = Entry(
            *(number, draft.kind, int(time.time()), base, tip, parent, tuple(steps), redo, rewinds),
            *(draft.line, tuple(draft.reply), draft.mark, draft.author),
        )
        digest, rows = self.streams.save_entry(entry, events, now.digest)
        if self.watch.has_spare:
            self._written += rows
        projector = CacheProjector(now.states)
        projector.note(entry, previous, events, versions)
        caches.insert(self.database, projector.rows)
        self._former = Present(versions=now.versions, states=now.states)
        is_alike = all(is_listed_alike(now.states.get(id), state) for id, _, _, state in events)
        index = now.index if is_alike else ThingIndex()
        self._present = Present(entry, digest, versions, states, index)
        self.last_read = ChainLink(number, digest)
        return entry


def _differing(present: dict[str, int], wanted: dict[str, int]) -> dict[str, int]:
    ids = sorted(present.keys() | wanted.keys())
    return {id: wanted.get(id, 0) for id in ids if present.get(id) != wanted.get(id)}
