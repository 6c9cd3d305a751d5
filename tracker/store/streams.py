"""The `eventsourcing` application: one stream for each aggregate, and one for the journal."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from eventsourcing.application import (
    AggregateNotFoundError,
    Application,
)
from eventsourcing.persistence import EventStore, Notification, StoredEvent
from eventsourcing.sqlite import SQLiteDatastore, SQLiteFactory
from eventsourcing.utils import Environment, EnvType

from tracker.engine.declarations.ruleset import Catalog
from tracker.engine.state.base import Event, State, apply_event
from tracker.engine.state.prepared import Template
from tracker.errors import Damaged
from tracker.store.codec import UNREADABLE, Codec, Recorded, SealedEntry, SnapshotCodec
from tracker.store.database import Database
from tracker.store.entries import (
    JOURNAL,
    Entry,
    Rewound,
    Row,
    Versioned,
    digest_after,
    packed,
)

_AS_ROW = attrgetter("originator_id", "originator_version", "topic", "state")


class _Datastore(SQLiteDatastore):
    """Runs the library's SQL on the campaign's connection, in any transaction that is open."""

    def __init__(self, database: Database) -> None:
        super().__init__(str(database.path), originator_id_type="text")
        self._database = database

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[Any]:
        database = self._database
        try:
            cursor = database.connection.cursor()
            cursor.row_factory = sqlite3.Row
            if commit and not database.connection.in_transaction:
                with database.held(write=True):
                    yield cursor
            else:
                yield cursor
        except sqlite3.Error as error:
            raise database.explain(error) from error


class _Pending(NamedTuple):
    """One entry's rows, in the shape in which `Application.save` takes an aggregate's events."""

    id: str
    events: list[StoredEvent | Recorded]

    def collect_events(self) -> list[StoredEvent | Recorded]:
        return self.events


class _Tail(NamedTuple):
    """The end of a stream: a state, or an earlier version to go back to, and the events since."""

    id: str
    version: int
    state: State | None
    rewound_to: int
    events: list[Event]


def _tail(_: Any, recorded: Iterable[Any]) -> Any:
    id, version, state, rewound_to = "", 0, None, 0
    events: list[Event] = []
    for id, at, content in recorded:
        if isinstance(content, State):
            state = content
        elif at != version + 1:
            raise ValueError(f"version {version + 1} of {id} is missing")
        elif isinstance(content, Rewound):
            state, rewound_to, events = None, content.to_version, []
        else:
            events.append(content)
        version = at
    return _Tail(id, version, state, rewound_to, events)


class Streams(Application[str]):
    """Its overrides put the library on the campaign's one connection, with stable topics."""

    log_section_size = 1000
    snapshots: EventStore[str]

    def __init__(self, database: Database, catalog: Catalog) -> None:
        self.database, self.catalog = database, catalog
        self.codec = Codec(catalog)
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The library would read os.environ, which must not change how a campaign is stored.
        settings = {"IS_SNAPSHOTTING_ENABLED": "y", "CREATE_TABLE": "n"}
        return Environment(name, {**settings, "SQLITE_DBNAME": str(self.database.path)})

    def construct_factory(self, env: Environment) -> Any:
        factory = SQLiteFactory(env)
        # Its own datastore, which has not connected yet, would turn write-ahead logging on.
        factory.datastore = _Datastore(self.database)
        return factory

    def construct_mapper(self) -> Codec:
        return self.codec

    def construct_snapshot_store(self) -> EventStore[str]:
        return EventStore(SnapshotCodec(self.codec), self.factory.aggregate_recorder("snapshots"))

    def create_table(self) -> None:
        self.recorder.create_table()  # type: ignore[attr-defined]

    # Writing

    def save_entry(
        self, entry: Entry, events: Sequence[Versioned], previous: bytes
    ) -> tuple[bytes, list[Notification]]:
        """Store an entry after its events, chained to the `previous` digest.

        Gives its own digest, and the rows that were added.
        """
        stored = [self.codec.to_stored_event(Recorded(*each[:3])) for each in events]
        body = packed(entry)
        digest = digest_after(previous, list(map(_AS_ROW, stored)), body)
        own = Recorded(JOURNAL, entry.number + 1, SealedEntry(entry, digest, body))
        pending: Any = _Pending(JOURNAL, [*stored, own])
        return digest, [recording.notification for recording in self.save(pending)]

    def copy_in(self, rows: Sequence[Row]) -> None:
        """Store another file's rows byte for byte, so that their digests still hold."""
        self.recorder.insert_events([StoredEvent(*row) for row in rows])

    # Reading

    def latest_version(self, id: str) -> int:
        sql = "SELECT max(originator_version) FROM stored_events WHERE originator_id=?"
        return self.database.value(sql, [id]) or 0

    def entry(self, number: int) -> Entry:
        """As it is stored, which may be in an older format."""
        recorded: Iterable[Any] = self.events.get(JOURNAL, gt=number, lte=number + 1)
        try:
            (found,) = recorded
            entry: Entry = found.content.entry
        except UNREADABLE as error:
            raise unreadable(self.database) from error
        return entry

    def rows_after(self, place: int) -> list[Notification]:
        """The rest of the notification log, after a place in it."""
        rows: list[Notification] = []
        while section := self.notification_log.select(place + 1, self.log_section_size):
            rows += section
            place = section[-1].id
        return rows

    def snapshot_in(self, row: Row) -> State:
        recorded: Any = self.snapshots.mapper.to_domain_event(StoredEvent(*row))
        state: State = recorded.content
        return state

    def templates_at(self, versions: Mapping[str, int]) -> dict[str, State]:
        """In one query, each template that has a snapshot at its version."""
        rows = self.database.rows("SELECT * FROM stored_snapshots WHERE topic=?", [Template.TAG])
        try:
            return {r[0]: self.snapshot_in(r) for r in rows if versions.get(r[0]) == r[1]}
        except UNREADABLE as error:
            raise unreadable(self.database) from error

    def between(self, id: str, after: int, through: int) -> list[Event]:
        recorded: Iterable[Any] = self.events.get(id, gt=after, lte=through)
        return [each.content for each in recorded]

    def project(self, _: Any, recorded: Iterable[Any], through: int | None = None) -> Any:
        """The `projector_func` for `repository.get`: applies events, and follows rewinds."""
        tails: list[_Tail] = [_tail(None, recorded)]
        if through not in (None, tails[0].version):
            raise ValueError(f"version {through} is missing")
        while earlier := tails[-1].rewound_to:
            tail: _Tail = self.repository.get(tails[0].id, version=earlier, projector_func=_tail)
            if tail.version != earlier or earlier >= tails[-1].version:
                raise ValueError(f"{tails[0].id} is rewound to a version that it never had")
            tails.append(tail)
        state = tails[-1].state
        for tail in reversed(tails):
            for event in tail.events:
                state = apply_event(tail.id, state, event)
        return state

    def aggregate(self, id: str, version: int) -> State | None:
        """An aggregate's state at a version that the journal names, which must therefore exist."""
        if not version:
            return None
        try:
            projector = partial(self.project, through=version)
            state: State = self.repository.get(id, version=version, projector_func=projector)
        except AggregateNotFoundError:
            return None
        except UNREADABLE as error:
            raise unreadable(self.database) from error
        return state


def unreadable(database: Database) -> Damaged:
    return Damaged(f"Part of {database.path} is missing or unreadable.")
