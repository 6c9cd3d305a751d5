"""Tables that make reading fast. Each row is a pure function of the log, and is never updated."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from tracker.engine.events.pools import Heading, MaximumChanged, Posting, Reason
from tracker.engine.events.story import FIXTURES, SceneBegan, SceneEnded, SessionBegan, SessionEnded
from tracker.engine.events.things import Renamed, TemplateCreated
from tracker.engine.replies.phrases import as_sentence
from tracker.engine.state.base import CLOCK, DICE, FIGHT, GM_ONLY, STORY, Created, Event, State
from tracker.engine.state.things import KNOWN_AS, Group, Thing
from tracker.store.codec import Codec, unknown_topic
from tracker.store.database import Database
from tracker.store.entries import (
    ENTRY_TOPIC,
    Entry,
    Position,
    Row,
    Step,
    Versioned,
    packed,
    position,
)
from tracker.store.reasons import HOLDERS_OWN, as_words
from tracker.store.text_index import searchable
from tracker.store.upcasting import SETTINGS
from tracker.text import canonical

SCHEMA = 14
"""Raise this when a cache's rows, or a record nested in a state, change shape."""

SNAPSHOT_EVERY = 16
CHECKPOINT_EVERY = 64

TABLES = {
    "stored_snapshots": "(originator_id TEXT, originator_version INT, topic TEXT, state BLOB,"
    " PRIMARY KEY (originator_id, originator_version))",
    # The version of every live aggregate after an entry.
    "checkpoints": "(entry INTEGER PRIMARY KEY, versions BLOB)",
    # Each run of steps that does not follow on from the entry before, and where it does start from.
    "branches": "(position INTEGER PRIMARY KEY, base INT)",
    # Where a correction decided a step again.
    "retold": "(number INT, position INT, PRIMARY KEY (number, position)) WITHOUT ROWID",
    # Every name that each thing has had, folded.
    "names": "(name TEXT, position INT, id TEXT, PRIMARY KEY (name, position, id)) WITHOUT ROWID",
    "removals": "(id TEXT, version INT, position INT, PRIMARY KEY (id, version)) WITHOUT ROWID",
    # Each thing after a step that made or renamed it, or changed who may know what of it.
    # An ordinary one is not concealed, owned, made by another, a player's or known by another name.
    "exposures": "(id TEXT, position INT, concealed INT, owned_by TEXT, made_by TEXT,"
    " name TEXT, aliased INT, ordinary INT, PRIMARY KEY (id, position)) WITHOUT ROWID",
    "marks": "(entry INTEGER PRIMARY KEY, name TEXT)",
    # A row for each entry and each step; a plain entry is both.
    # `who` lists the ids that it named or changed, and `text` is what `find` looks through.
    "log": "(position INTEGER PRIMARY KEY, session INT, text TEXT, is_entry INT, is_step INT,"
    " kind TEXT, who TEXT, clock INT, scene INT, turn INT, last_roll INT, rolls INT, secret INT,"
    " number INT, time INT)",
    # Where each session and scene begins and ends.
    "landmarks": "(kind TEXT, number INT, position INT, ordinal INT,"
    " PRIMARY KEY (kind, number, position, ordinal)) WITHOUT ROWID",
    # `roll` is the version of the last roll behind a posting, and `rolls` how many there were.
    # `words` is its reason with ids. Null for a string that players are unlikely to get.
    "postings": "(position INT, ordinal INT, holder TEXT, pool TEXT, version INT, clock INT,"
    " amount INT, balance INT, max INT, heading TEXT, reason TEXT, secret INT, roll INT, rolls INT,"
    " cause TEXT, words BLOB, PRIMARY KEY (holder, pool, position, ordinal)) WITHOUT ROWID",
}
# Each table and index that a line adds to costs its commit another page.
_INDEXES = (
    "unusual_exposures ON exposures (id) WHERE NOT ordinary",
    "secret_postings ON postings (holder, pool, secret) WHERE secret",
)
_NAMING, _LEDGER = (Created, Renamed), (Posting, MaximumChanged)
MAXIMUM = "maximum"
"""The heading of a row that changes a maximum and no balance."""

_Exposure = tuple[int, str, str, str, int, int]
Rows = defaultdict[str, list[tuple[Any, ...]]]


def are_current(database: Database, fingerprint: str) -> bool:
    present = {name for (name,) in database.rows("SELECT name FROM sqlite_master")}
    if not present >= {*TABLES, "cache_schema", "strange_topics"}:
        return False
    return bool(database.value("SELECT version FROM cache_schema") == f"{SCHEMA}-{fingerprint}")


def _is_strange(codec: Codec) -> str:
    """SQL for a topic that is not registered."""
    return f"instr(' {' '.join(sorted([ENTRY_TOPIC, *codec.events]))} ', ' ' || topic || ' ') = 0"


def check_topics(database: Database, codec: Codec) -> None:
    """An index that is normally empty finds an unknown topic without reading the log."""
    sql = f"SELECT topic FROM stored_events INDEXED BY strange_topics WHERE {_is_strange(codec)}"
    for (topic,) in database.rows(f"{sql} LIMIT 1"):
        raise unknown_topic(topic)


def create_empty(database: Database, codec: Codec) -> None:
    execute = database.connection.execute
    execute("DROP INDEX IF EXISTS strange_topics")
    execute(f"CREATE INDEX strange_topics ON stored_events (topic) WHERE {_is_strange(codec)}")
    for name, columns in {**TABLES, "cache_schema": "(version TEXT)"}.items():
        execute(f"DROP TABLE IF EXISTS {name}")
        execute(f"CREATE TABLE {name} {columns}")
    for index in _INDEXES:
        execute(f"CREATE INDEX {index}")
    execute("INSERT INTO cache_schema VALUES (?)", [f"{SCHEMA}-{codec.fingerprint}"])


def insert(database: Database, rows: Rows) -> None:
    for table, values in rows.items():
        marks = ",".join("?" * len(values[0]))
        database.connection.executemany(f"INSERT INTO {table} VALUES ({marks})", values)


def _exposure(state: State | None) -> _Exposure | None:
    if not isinstance(state, Thing):
        return None
    concealed, aliased, maker = state.concealed, KNOWN_AS in state.traits, state.made_by
    ordinary = not (concealed or aliased or maker or _may_be_players(state))
    return int(concealed), state.owned_by, maker, state.name, int(aliased), int(ordinary)


def _may_be_players(thing: Thing) -> bool:
    return thing.is_player or bool(thing.owned_by) or isinstance(thing, Group)


def _words(reason: Reason, step: Step, holder: Thing, cause: str, heading: str) -> bytes | None:
    """A posting's reason as packed words with ids, which say who may read it.

    To keep commits quick, a plain string is converted only if players are likely to be shown it.
    """
    if isinstance(reason, str):
        is_likely = heading in HOLDERS_OWN if cause else heading != Heading.RECOVERED
        if not (is_likely and _may_be_players(holder)):
            return None
        reason = as_words(reason, step, holder.id, cause, heading)
    return packed(reason)


def _posting(step: Step, event: Posting | MaximumChanged, holder: Thing) -> tuple[Any, ...]:
    """Its amount, balance, max, heading, reason, secret, cause and words."""
    pool, reason = holder.pools[event.pool], event.reason
    amount, heading, cause = 0, MAXIMUM, ""
    if isinstance(event, Posting):
        amount, heading, cause = event.amount, str(event.heading), event.cause
    secret = step.is_secret or holder.concealed or pool.secret or cause == GM_ONLY
    text = reason if isinstance(reason, str) else as_sentence(reason)
    words = None if secret else _words(reason, step, holder, cause, heading)
    return amount, pool.value, pool.max, heading, text, int(secret), cause, words


class CacheProjector:
    """Works out the cache rows of entries, in order, starting from the given table."""

    def __init__(self, states: Mapping[str, State]) -> None:
        self.rows: Rows = defaultdict(list)
        self._setting: dict[str, Any] = {id: states.get(id) for id in (CLOCK, STORY, FIGHT)}
        self._first_states = states
        self._exposures: dict[str, _Exposure | None] = {}

    def note(
        self,
        entry: Entry,
        previous: Entry | None,
        events: Sequence[Versioned],
        versions: Mapping[str, int],
    ) -> list[Row]:
        """Add an entry's rows to `rows`, and give those that are snapshots.

        `versions` is that of every live aggregate after the entry.
        """
        done, is_plain = len(entry.rewinds), entry.is_plain
        due = list(events[:done])
        for id, _, _, state in due:
            if id in self._setting:
                self._setting[id] = state
            self._exposures[id] = _exposure(state)
        for place, step in enumerate(entry.steps, 1):
            at = position(entry.number, place)
            own = events[done : done + step.events]
            due += self._note_step(step, at, own)
            self._log(entry, at, step.versions, step, searchable(step, own))
            done += step.events
            if not is_plain:
                self.rows["retold"].append((step.number, at))
        if not is_plain:
            self._log(entry, position(entry.number, 0), {id: 0 for id, *_ in events}, None)
        if entry.steps and not (previous and previous.steps and previous.head == entry.base):
            self.rows["branches"].append((position(entry.number), entry.base))
        if entry.number % CHECKPOINT_EVERY == 0 or len(entry.steps) > 1:
            self.rows["checkpoints"].append((entry.number, packed(dict(sorted(versions.items())))))
        if entry.mark:
            self.rows["marks"].append((entry.number, entry.mark))
        snapshots = [(id, at, state.TAG, packed(state)) for id, at, _, state in due if state]
        if snapshots:
            self.rows["stored_snapshots"] += snapshots
        return snapshots

    def _note_step(self, step: Step, at: Position, events: Sequence[Versioned]) -> list[Versioned]:
        """Gives the events after which a snapshot is due: at most the last of each stream."""
        setting, is_secret = self._setting, step.is_secret
        roll, rolls, time_passed = 0, 0, False
        changed: dict[str, State] = {}
        removed: list[str] = []
        due: set[str] = set()
        for ordinal, (id, version, event, state) in enumerate(events):
            if id == DICE:
                # While time passes many things roll, and a posting follows from the latest alone.
                roll, rolls = version, 1 if time_passed else rolls + 1
            elif id in setting:
                if id == STORY:
                    self._note_landmark(event, setting[STORY], at, ordinal)
                elif id == CLOCK:
                    roll, rolls, time_passed = 0, 0, True
                setting[id] = state
            elif state is None:
                self.rows["removals"].append((id, version, at))
                removed.append(id)
            elif isinstance(event, _LEDGER):
                account = (at, ordinal, id, event.pool, version, setting[CLOCK].now)
                *change, cause, words = _posting(step, event, state)
                self.rows["postings"].append((*account, *change, roll, rolls, cause, words))
            else:
                changed[id] = state
                if isinstance(event, _NAMING) and isinstance(state, Thing):
                    self.rows["names"].append((canonical(state.name), at, id))
                    # A bestiary is thousands of short streams, which a launch reads as snapshots.
                    if isinstance(event, TemplateCreated):
                        due.add(id)
            if version % SNAPSHOT_EVERY == 0 or (is_secret and isinstance(event, SETTINGS)):
                due.add(id)
        for id, state in changed.items():
            if (exposure := _exposure(state)) and exposure != self._last_exposure(id):
                self._exposures[id] = exposure
                self.rows["exposures"].append((id, at, *exposure))
        # A correction may make one of these again, without rewinding it first.
        for id in removed:
            self._exposures[id] = None
        return [e for e in events if e[0] in due and e[1] == step.versions[e[0]]] if due else []

    def _last_exposure(self, id: str) -> _Exposure | None:
        if id not in self._exposures:
            self._exposures[id] = _exposure(self._first_states.get(id))
        return self._exposures[id]

    def _note_landmark(self, event: Event, story: Any, at: Position, ordinal: int) -> None:
        if isinstance(event, SessionBegan):
            self.rows["landmarks"].append((event.TOPIC, event.number, at, ordinal))
        elif isinstance(event, SessionEnded):
            self.rows["landmarks"].append((event.TOPIC, story.session, at, ordinal))
        elif isinstance(event, SceneBegan | SceneEnded):
            self.rows["landmarks"].append((event.TOPIC, story.scene, at, ordinal))

    def _log(
        self,
        entry: Entry,
        at: Position,
        touched: Mapping[str, int],
        step: Step | None,
        text: str = "",
    ) -> None:
        setting, kind = self._setting, step.verb if step else entry.kind
        story = setting[STORY]
        named = [id for id in touched if id not in FIXTURES]
        named += step.named_ids if step else ()
        self.rows["log"].append(
            (
                at,
                story.sessions if kind == "end session" else story.session,
                text,
                int(not step or entry.is_plain),
                int(step is not None),
                kind,
                " ".join(dict.fromkeys(named)),
                setting[CLOCK].now,
                story.scene,
                setting[FIGHT].turns,
                touched.get(DICE, 0),
                step.rolls if step else 0,
                int(bool(step and step.is_secret)),
                step.number if step else entry.number,
                entry.time,
            )
        )
