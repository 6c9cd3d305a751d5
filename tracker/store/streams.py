"""The `eventsourcing` application: one stream for each aggregate."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from eventsourcing.application import AggregateNotFoundError, Application
from eventsourcing.persistence import EventStore, InfrastructureFactory, StoredEvent
from eventsourcing.sqlite import SQLiteFactory
from eventsourcing.utils import Environment, EnvType

from tracker.core.hooks import Ruleset
from tracker.core.state import Event, State, apply_event
from tracker.errors import Damaged
from tracker.store.codec import UNREADABLE, Codec, Recorded, SnapshotCodec
from tracker.store.database import Database
from tracker.store.entries import Rewound, Row


class _Stretch(NamedTuple):
    """The end of a stream: a state, or an earlier version to go back to, and the events since."""

    version: int
    state: State | None
    rewound_to: int
    events: list[Event]


def _last_stretch(_: Any, recorded: Iterable[Recorded]) -> _Stretch:
    version, state, rewound_to = 0, None, 0
    events: list[Event] = []
    for _id, at, content in recorded:
        if isinstance(content, State):
            state = content
        elif at != version + 1:
            break
        elif isinstance(content, Rewound):
            state, rewound_to, events = None, content.to_version, []
        else:
            events.append(content)
        version = at
    return _Stretch(version, state, rewound_to, events)


class _Factory(SQLiteFactory):
    def __init__(self, env: Environment, database: Database) -> None:
        InfrastructureFactory.__init__(self, env)
        self.datastore = database


class Streams(Application[str]):
    def __init__(self, database: Database, ruleset: Ruleset) -> None:
        self.database = database
        self.codec = Codec(ruleset)
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The library would read os.environ, which must not change how a campaign is stored.
        return Environment(name, {"IS_SNAPSHOTTING_ENABLED": "y", "CREATE_TABLE": "n"})

    def construct_factory(self, env: Environment) -> Any:
        return _Factory(env, self.database)

    def construct_mapper(self) -> Codec:
        return self.codec

    def construct_snapshot_store(self) -> EventStore[str]:
        return EventStore(SnapshotCodec(self.codec), self.factory.aggregate_recorder("snapshots"))

    def create_table(self) -> None:
        self.recorder.create_table()  # type: ignore[attr-defined]

    def append(self, rows: Sequence[Row]) -> None:
        self.recorder.insert_events([StoredEvent(*row) for row in rows])

    def latest_version(self, id: str) -> int:
        sql = "SELECT max(originator_version) FROM stored_events WHERE originator_id=?"
        return self.database.value(sql, [id]) or 0

    def snapshot_in(self, row: Row) -> object:
        return SnapshotCodec(self.codec).to_domain_event(StoredEvent(*row))

    def between(self, id: str, after: int, through: int) -> list[Event]:
        recorded: Iterable[Any] = self.events.get(id, gt=after, lte=through)
        return [each.content for each in recorded]

    def aggregate(self, id: str, version: int) -> State | None:
        """An aggregate's state at a version. Rewinds are followed in a loop, however many."""
        later: list[list[Event]] = []
        state = None
        try:
            while version:
                stretch: Any = self.repository.get(
                    id,
                    version=version,
                    projector_func=_last_stretch,
                )
                if stretch.version != version or stretch.rewound_to >= version:
                    raise AggregateNotFoundError(id)
                later.append(stretch.events)
                state, version = stretch.state, stretch.rewound_to
            for events in reversed(later):
                for event in events:
                    state = apply_event(id, state, event)
        except (AggregateNotFoundError, *UNREADABLE) as error:
            raise unreadable(self.database) from error
        return state


def unreadable(database: Database) -> Damaged:
    return Damaged(f"Part of {database.path} is missing or unreadable.")
