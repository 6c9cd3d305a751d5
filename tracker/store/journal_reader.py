"""Reading the journal: its entries, and the table as it stands or stood after any of them."""

from collections.abc import Iterator
from functools import lru_cache

from tracker.engine.deciding.table import Table
from tracker.engine.deciding.thing_index import ThingIndex
from tracker.engine.declarations.ruleset import Catalog
from tracker.engine.state.base import State
from tracker.store import chain
from tracker.store.chain import ChainLink
from tracker.store.codec import UNREADABLE
from tracker.store.database import Database
from tracker.store.entries import Entry, Position, Row, Step, locate, unseal, update_versions
from tracker.store.lineage import Lineage
from tracker.store.streams import Streams, unreadable
from tracker.store.upcasting import upcast_entry
from tracker.structs import Struct, field

# Entries are cached up to both limits, as one correction may hold thousands of steps.
_MOST_ENTRIES_HELD, _MOST_STEPS_HELD = 2000, 12_000


class Present(Struct):
    """The table after `last`. `versions` says which version of each aggregate has its state."""

    last: Entry | None = None
    digest: bytes = b""
    versions: dict[str, int] = field(default_factory=dict)
    states: dict[str, State] = field(default_factory=dict)
    index: ThingIndex = field(default_factory=ThingIndex)


class JournalReader:
    """last_read: the latest entry that the file is known to have held."""

    def __init__(self, database: Database, catalog: Catalog) -> None:
        self.database = database
        self.catalog = catalog
        self.streams = Streams(database, catalog)
        self.last_read = ChainLink()
        self._forget()

    def _forget(self) -> None:
        """Drop all that is in memory, as a rolled-back transaction may have made it untrue."""
        self._present: Present | None = None
        # The table before the last entry, which an undo would otherwise read from the file.
        self._former = Present()
        # The latest version of each stream that has been written to since the present was read.
        self._heads: dict[str, int] = {}
        self._lineage: Lineage | None = None
        self._entries: dict[int, Entry] = {}
        self._steps_held = 0
        self.state_at = lru_cache(maxsize=2048)(self.streams.aggregate)

    # The present

    def _read_present(self, number: int) -> bool:
        """Make the table after this entry the present. False if it already was."""
        known = self._present
        if known and (known.last.number if known.last else -1) == number:
            return False
        self._present, self._heads = None, {}
        if number < 0:
            self._present = Present()
        else:
            versions, digest = self._versions_after(number), chain.digest_of(self.database, number)
            self._present = Present(self.entry(number), digest, versions, self._states(versions))
            self.last_read = ChainLink(number, digest)
        return True

    @property
    def _now(self) -> Present:
        if self._present is None:
            self._read_present(chain.last_entry(self.database))
        assert self._present is not None
        return self._present

    @property
    def table(self) -> Table:
        now = self._now
        return Table(self.catalog, now.states, now.index)

    @property
    def last(self) -> Entry:
        entry = self._now.last
        assert entry is not None
        return entry

    @property
    def digest(self) -> str:
        return self._now.digest.hex()

    @property
    def lineage(self) -> Lineage:
        self._lineage = self._lineage or Lineage(self.database)
        self._lineage.follow(self.last.head)
        return self._lineage

    # Entries and steps

    def entry(self, number: int) -> Entry:
        return self._held(number) or self._hold(self.streams.entry(number))

    def entries_with_events(self, first: int, last: int) -> Iterator[tuple[Entry, list[Row]]]:
        """A run of entries, each with the rows of its events, from one read of the file."""
        rows = chain.rows_of_entries(self.database, first, last)
        for number, events, own in chain.by_entry(rows, first):
            _, body = unseal(own[3])
            yield self._held(number) or self._hold(self.streams.codec.record(body, Entry)), events

    def _held(self, number: int) -> Entry | None:
        last = self._present.last if self._present else None
        return last if last and last.number == number else self._entries.get(number)

    def _hold(self, stored: Entry) -> Entry:
        held = len(self._entries)
        if held > _MOST_ENTRIES_HELD or (held > 1 and self._steps_held > _MOST_STEPS_HELD):
            self._entries.clear()
            self._steps_held = 0
        try:
            entry = self._entries[stored.number] = upcast_entry(stored)
        except UNREADABLE as error:
            raise unreadable(self.database) from error
        self._steps_held += len(entry.steps)
        return entry

    def step(self, at: Position) -> Step:
        number, place = locate(at)
        return self.entry(number).steps[place - 1]

    def step_before(self, at: Position) -> Position:
        number, place = locate(at)
        return at - 1 if place > 1 else self.entry(number).base

    def in_force(self, number: int) -> Position | None:
        """Where the step with this number now stands, if it does."""
        own = self.entry(number)
        tellings = self.copies_of(number) + ([own.head] if own.is_plain else [])
        return next((at for at in tellings if at in self.lineage), None)

    def copies_of(self, number: int) -> list[Position]:
        """Where corrections have stored the step with this number, oldest first."""
        sql = "SELECT position FROM retold WHERE number=? ORDER BY position"
        return [at for (at,) in self.database.rows(sql, [number])]

    def events_of(self, entry: Entry, place: int = 0) -> list[Row]:
        """The rows of all its events, or of those of the step at that place."""
        count = entry.steps[place - 1].events if place else entry.events
        later = sum(step.events for step in entry.steps[place:]) if place else 0
        return chain.rows_before_entry(self.database, entry.number, count, later)

    # Past tables

    def table_after(self, number: int) -> Table:
        return Table(self.catalog, self._states(self._versions_after(number)), ThingIndex())

    def table_at(self, at: Position) -> Table:
        return Table(self.catalog, self._states(self._versions_at(at)), ThingIndex())

    def _states(self, versions: dict[str, int]) -> dict[str, State]:
        is_launch = not any(known and known.states for known in (self._present, self._former))
        read = self.streams.templates_at(versions) if is_launch else {}
        states = ((id, read.get(id) or self._state(id, at)) for id, at in versions.items())
        return {id: state for id, state in states if state}

    def _state(self, id: str, version: int) -> State | None:
        for known in (self._present, self._former):
            if known and known.versions.get(id) == version:
                return known.states[id]
        return self.state_at(id, version)

    def _versions_after(self, number: int) -> dict[str, int]:
        sql = "SELECT entry, versions FROM checkpoints WHERE entry <= ? ORDER BY entry DESC LIMIT 1"
        found = self.database.rows(sql, [number])
        versions = self.streams.codec.record(found[0][1], dict[str, int]) if found else {}
        for later in range(found[0][0] + 1 if found else 0, number + 1):
            entry = self.entry(later)
            _advance(versions, entry, len(entry.steps))
        return versions

    def _versions_at(self, at: Position) -> dict[str, int]:
        number, place = locate(at)
        entry = self.entry(number)
        if place == len(entry.steps):
            return self._versions_after(number)
        versions = self._versions_after(number - 1)
        _advance(versions, entry, place)
        return versions


def _advance(versions: dict[str, int], entry: Entry, steps: int) -> None:
    update_versions(versions, entry.rewinds)
    for step in entry.steps[:steps]:
        update_versions(versions, step.versions)
