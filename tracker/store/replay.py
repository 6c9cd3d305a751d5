"""Reading the whole log from nothing, and checking it on the way."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from typing import NamedTuple

from tracker.engine.events.story import RulesetChosen
from tracker.engine.state.base import RULES, Event, State, apply_event
from tracker.engine.state.singletons import HouseRules
from tracker.errors import Damaged
from tracker.store import caches
from tracker.store.caches import CacheProjector
from tracker.store.chain import BrokenEntry, all_rows, by_entry, is_sealed, last_cached, last_entry
from tracker.store.codec import UNREADABLE
from tracker.store.entries import Entry, Rewound, Row, Versioned, unseal, update_versions
from tracker.store.streams import Streams
from tracker.store.upcasting import upcast_entry_events

Progress = Callable[[int, int], None]
"""Told now and then how much is done, and of how much."""

_BATCH = 500
_RECENT_STATES = 2000


class Checked(NamedTuple):
    entries: int
    events: int
    digest: str

    @classmethod
    def of(cls, replay: "Replay") -> "Checked":
        return cls(replay.last.number if replay.last else 0, replay.events, replay.digest.hex())

    def __str__(self) -> str:
        return f"{self.entries:,} entries, {self.events:,} events, digest {self.digest}"


class Replay:
    """Folds the log, and works the caches' rows out afresh. It trusts no cache."""

    def __init__(self, streams: Streams) -> None:
        self.versions: dict[str, int] = {}
        self.states: dict[str, State] = {}
        self.last: Entry | None = None
        self.digest = b""
        self.events = 0
        self._streams = streams
        self._projector = CacheProjector({})
        self._rulesets: list[RulesetChosen] = []
        self._heads: dict[str, int] = {}
        self._recent: dict[tuple[str, int], State | None] = {}
        self.snapshots: defaultdict[str, list[Row]] = defaultdict(list)

    def entries(self, rows: Iterable[Row]) -> Iterator[list[Row]]:
        """Each entry's rows, its own last, once they have been checked and folded."""
        number = 0
        try:
            for _, events, own in by_entry(rows):
                self._take(number, events, own)
                yield [*events, own]
                number += 1
        except BrokenEntry:
            raise
        except (Damaged, *UNREADABLE) as error:
            raise BrokenEntry(number, f"is unreadable: {error}") from error
        if isinstance(rules := self.states.get(RULES), HouseRules):
            self._streams.catalog.check_installed(rules.game, rules.systems)

    def batches(self, rows: Iterable[Row], progress: Progress | None) -> Iterator[caches.Rows]:
        """The cache rows, a few hundred entries' worth at a time."""
        total = last_entry(self._streams.database) + 1
        for done, _ in enumerate(self.entries(rows), 1):
            if done % _BATCH == 0:
                yield self.take_rows()
                if progress:
                    progress(done, total)
        yield self.take_rows()

    def take_rows(self) -> caches.Rows:
        rows, self._projector.rows = self._projector.rows, defaultdict(list)
        return rows

    def _take(self, number: int, rows: list[Row], own: Row) -> None:
        digest, body = unseal(own[3])
        if not is_sealed(self.digest, rows, own):
            self._decoded(rows)
            raise BrokenEntry(number, "has been altered, or has lost an event.")
        entry = self._streams.codec.record(body, Entry)
        reached, listed = dict(entry.rewinds), len(entry.rewinds)
        for step in entry.steps:
            reached |= step.versions
            listed += step.events
        if entry.number != number or listed != len(rows):
            raise BrokenEntry(number, "does not match its events.")
        events, folded = self._fold(entry, rows)
        if reached != folded:
            raise BrokenEntry(number, "does not match its events.")
        if len(self._recent) > _RECENT_STATES:
            self._recent.clear()
        for id, version in reached.items():
            self._recent[id, version] = self.states.get(id)
        update_versions(self.versions, reached)
        for snapshot in self._projector.note(entry, self.last, events, self.versions):
            self.snapshots[snapshot[0]].append(snapshot)
        self.last, self.digest = entry, digest
        self.events += len(rows) + 1

    def _decoded(self, rows: list[Row]) -> list[tuple[str, Event]]:
        """An event that cannot be read may belong to a rules package that is not installed."""
        decode, events = self._streams.codec.decode_event, []
        for id, _, topic, data in rows:
            try:
                event = decode(topic, data)
            except Damaged:
                for chosen in self._rulesets:
                    self._streams.catalog.check_installed(chosen.game, chosen.systems)
                raise
            if type(event) is RulesetChosen:
                self._rulesets.append(event)
            events.append((id, event))
        return events

    def _fold(self, entry: Entry, rows: list[Row]) -> tuple[list[Versioned], dict[str, int]]:
        """Apply an entry's events. Also gives the version that holds each state; 0 if absent."""
        heads, states = self._heads, self.states
        events: list[Versioned] = []
        reached = {}
        decoded = upcast_entry_events(entry, self._decoded(rows))
        for (id, version, _, _), (_, event) in zip(rows, decoded, strict=True):
            if version != heads.get(id, 0) + 1:
                raise ValueError(f"version {version} of {id} is out of order")
            heads[id] = reached[id] = version
            if type(event) is Rewound:
                if not 0 <= event.to_version < version:
                    raise ValueError(f"{id} is rewound to a version that it never had")
                state, reached[id] = self._state_at(id, event.to_version), event.to_version
            elif (state := apply_event(id, states.get(id), event)) is None:
                reached[id] = 0
            if state is None:
                states.pop(id, None)
            else:
                states[id] = state
            events.append((id, version, event, state))
        return events, reached

    def _state_at(self, id: str, version: int) -> State | None:
        if not version or (id, version) in self._recent:
            return self._recent.get((id, version))
        taken = self.snapshots[id]
        nearest = bisect_right(taken, version, key=lambda row: row[1])
        start = taken[nearest - 1][1] if nearest else 0
        state = self._streams.snapshot_in(taken[nearest - 1]) if nearest else None
        # A Rewound here must be to version 0: all others have a snapshot.
        for event in self._streams.between(id, start, version):
            state = None if isinstance(event, Rewound) else apply_event(id, state, event)
        return state


def mend_caches(streams: Streams) -> None:
    """Rebuild them if they are stale. A read-only file gets them in a private copy."""
    database = streams.database
    if caches.are_current(database, streams.codec.fingerprint):
        with database.held(write=False):
            cached, written = last_cached(database), last_entry(database)
        if cached > written:
            raise BrokenEntry(written + 1, "is missing.")
        caches.check_topics(database, streams.codec)
        if cached == written >= 0:
            return
    with nullcontext() if database.writable else database.writing_privately():
        rebuild_caches(streams)


def rebuild_caches(streams: Streams, progress: Progress | None = None) -> None:
    database = streams.database
    with database.held(write=True):
        caches.create_empty(database, streams.codec)
        for rows in Replay(streams).batches(all_rows(database), progress):
            caches.insert(database, rows)
