"""Questions about the log that its cache tables answer."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tracker.engine.events.story import SceneBegan, SessionBegan
from tracker.engine.state.base import RULES, Event
from tracker.store.entries import JOURNAL, Entry, Position, Step, locate, position
from tracker.store.journal import Journal
from tracker.store.lineage import Lineage
from tracker.store.upcasting import Events, upcast_events, upcast_text

UNITS = ("turn", "scene", "session")
_ENTRIES_PER_READ = 256

RecordedStep = tuple[Step, Events]
"""A step, and its events with the ids of their aggregates."""


class LogRow(NamedTuple):
    """`kind` is a step's verb or an entry's kind. `who` lists the ids named or given events."""

    position: Position
    kind: str
    who: str


class Exposure(NamedTuple):
    """Who may know of a thing, from one step on.

    It says whether the thing was itself concealed, and gives its owner's and maker's ids.
    ordinary: it was not concealed, owned, made by another, a player's or known by another name.
    """

    position: Position
    concealed: int
    owned_by: str
    made_by: str
    name: str = ""
    aliased: int = 0
    ordinary: int = 0


_EXPOSURE = ", ".join(Exposure._fields)


def exposures(journal: Journal, id: str) -> list[Exposure]:
    """A thing's exposures that are in force, oldest first."""
    sql = f"SELECT {_EXPOSURE} FROM exposures WHERE id=? ORDER BY position"
    lineage = journal.lineage
    return [Exposure(*row) for row in journal.database.rows(sql, [id]) if row[0] in lineage]


def unusual_exposures(journal: Journal) -> list[tuple[str, Exposure]]:
    """Each exposure that is not ordinary, in force or not, with its thing's id."""
    sql = f"SELECT id, {_EXPOSURE} FROM exposures INDEXED BY unusual_exposures WHERE NOT ordinary"
    return [(id, Exposure(*rest)) for id, *rest in journal.database.rows(sql)]


def latest_names(journal: Journal, ids: Iterable[str]) -> dict[str, str]:
    """What each of these things is called, or was when it was removed."""
    sql = (
        "SELECT position, id, name FROM exposures"
        " WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id, position"
    )
    lineage, found = journal.lineage, journal.database.rows(sql, [json.dumps(list(ids))])
    return {id: name for at, id, name in found if at in lineage}


def open_rule_events(journal: Journal) -> list[Event]:
    """The events in force on the house rules, less those that set something secret."""
    # An entry's row follows those of its events.
    sql = (
        "SELECT DISTINCT (SELECT originator_version - 1 FROM stored_events"
        " WHERE rowid > event.rowid AND +originator_id=? ORDER BY rowid LIMIT 1)"
        " FROM stored_events AS event WHERE originator_id=? ORDER BY 1"
    )
    found = [
        at
        for (number,) in journal.database.rows(sql, [JOURNAL, RULES])
        if 0 < number <= journal.last.number
        for place, step in enumerate(journal.entry(number).steps, 1)
        if RULES in step.versions and (at := position(number, place)) in journal.lineage
    ]
    return [
        event
        for step, events in recorded_steps(journal, found)
        for id, event in events
        if id == RULES and not (step.secret or getattr(event, "secret", False))
    ]


def landmark(journal: Journal, event: type[Event], number: int) -> tuple[Position, int] | None:
    """The step and the ordinal of the event that began or ended this session or scene."""
    sql = "SELECT position, ordinal FROM landmarks WHERE kind=? AND number=?"
    found: list[tuple[Position, int]] = journal.database.rows(sql, [event.TOPIC, number])
    return next((point for point in found if point[0] in journal.lineage), None)


def session_bounds(journal: Journal, session: int) -> tuple[Position, Position]:
    """The first and last positions of a session, in force or not."""
    sql = (
        "SELECT min(position), (SELECT position FROM log WHERE session=?2 ORDER BY 1 DESC LIMIT 1)"
        " FROM landmarks WHERE kind=?1 AND number=?2"
    )
    found: tuple[Position, Position] = journal.database.rows(sql, [SessionBegan.TOPIC, session])[0]
    return found


def number_session_and_scene(journal: Journal, at: Position) -> tuple[int, int, int]:
    sql = "SELECT number, session, scene FROM log WHERE position=?"
    found: tuple[int, int, int] = journal.database.rows(sql, [at])[0]
    return found


def time_of(journal: Journal, number: int) -> int:
    """When an entry was written."""
    sql = "SELECT time FROM log WHERE position >= ? LIMIT 1"
    return int(journal.database.value(sql, [position(number, 0)]))


def steps_with_rolls(
    journal: Journal, first: Position, last: Position
) -> list[tuple[Position, int, int]]:
    """The steps in force that rolled, each with its last roll's version and its count of rolls."""
    sql = "SELECT position, last_roll, rolls FROM log WHERE rolls AND position BETWEEN ? AND ?"
    lineage = journal.lineage
    return [row for row in journal.database.rows(sql, [first, last]) if row[0] in lineage]


def steps_back(journal: Journal, most: int, *, with_rolls: bool) -> Iterator[Position]:
    """The steps in force among the latest `most`, newest first, as far as they are read."""
    sql = "SELECT position, rolls FROM log WHERE is_step AND position <= ? ORDER BY 1 DESC LIMIT 64"
    lineage, at = journal.lineage, journal.last.head
    while most > 0 and (found := journal.database.rows(sql, [at])):
        for step, rolls in found:
            if step >= position(1) and step in lineage:
                most -= 1
                if most >= 0 and (rolls or not with_rolls):
                    yield step
        at = lineage.at_or_before(found[-1][0] - 1)


def marks(journal: Journal) -> list[tuple[str, int]]:
    """Each mark's name and entry, oldest first."""
    sql = "SELECT name, entry FROM marks WHERE entry <= ? ORDER BY entry"
    return journal.database.rows(sql, [journal.last.number])


def clock_and_session(journal: Journal, at: Position) -> tuple[int, int]:
    """The clock and the session after a step or, for place 0, after the whole entry."""
    sql = "SELECT clock, session FROM log WHERE position >= ? ORDER BY position LIMIT 1"
    found: tuple[int, int] = journal.database.rows(sql, [at])[0]
    return found


def highest_session(journal: Journal) -> int:
    sql = "SELECT max(number) FROM landmarks WHERE kind=?"
    return journal.database.value(sql, [SessionBegan.TOPIC]) or 0


def ids_named(journal: Journal, folded_name: str) -> list[str]:
    """Everything that has had the name, newest first."""
    sql = "SELECT id FROM names WHERE name=? ORDER BY position DESC"
    return list(dict.fromkeys(id for (id,) in journal.database.rows(sql, [folded_name])))


def names_of(journal: Journal, id: str) -> list[str]:
    """Every name that a thing has had, folded."""
    sql = "SELECT DISTINCT name FROM names WHERE id=?"
    return [name for (name,) in journal.database.rows(sql, [id])]


def removals(journal: Journal, id: str) -> list[tuple[int, Position]]:
    """The version and position of each event that removed a thing."""
    return journal.database.rows("SELECT version, position FROM removals WHERE id=?", [id])


def rows(journal: Journal, *, steps: bool, kind: str, session: int | None) -> list[LogRow]:
    """The entries, or else the steps, in order. A kind matches by its first words."""
    sql = (
        f"SELECT position, kind, who FROM log WHERE {'is_step' if steps else 'is_entry'}"
        " AND position >= ?1 AND position < ?2 AND (?3 = '' OR instr(kind || ' ', ?3 || ' ') = 1)"
        f" AND {'?4 IS NULL' if session is None else 'session = ?4'} ORDER BY position"
    )
    span = position(1, 0), position(journal.last.number + 1, 0)
    return list(map(LogRow._make, journal.database.rows(sql, [*span, kind, session])))


def next_different(journal: Journal, number: int, unit: str, *, forward: bool) -> int | None:
    """The nearest entry in another turn, scene or session than this one."""
    if unit not in UNITS:
        raise ValueError(unit)
    own = f"SELECT {unit} FROM log WHERE is_entry AND position >= ?1 ORDER BY position LIMIT 1"
    sql = (
        f"SELECT position FROM log WHERE is_entry AND position {'>' if forward else '<'} ?1"
        f" AND {unit} != ({own}) ORDER BY position {'' if forward else 'DESC'} LIMIT 1"
    )
    found = journal.database.value(sql, [position(number, 0)])
    return None if found is None else locate(found)[0]


def plays_not_in_force(journal: Journal) -> list[int]:
    """The lines of play that were undone or dropped, in order."""
    lineage, database = journal.lineage, journal.database
    copies = database.rows("SELECT number, position FROM retold")
    alive = {number for number, at in copies if at in lineage}
    sql = "SELECT position FROM log WHERE is_entry AND is_step AND position <= ? ORDER BY position"
    positions = (at for (at,) in database.rows(sql, [position(journal.last.number)]))
    return [locate(at)[0] for at in positions if at not in lineage and locate(at)[0] not in alive]


def lineage_before(journal: Journal, number: int) -> Lineage:
    """The steps that were in force just before an entry."""
    lineage = Lineage(journal.database)
    lineage.follow(journal.entry(number - 1).head)
    return lineage


def replaced_by(journal: Journal, correction: Entry) -> Step:
    """The step that a drop or an amend took out of force."""
    lineage = lineage_before(journal, correction.number)
    select = "SELECT position FROM log WHERE is_step AND position > ? ORDER BY 1 LIMIT 256"
    after = correction.base
    while True:
        found = [at for (at,) in journal.database.rows(select, [after])]
        if first := next((at for at in found if at in lineage), None):
            return journal.step(first)
        after = found[-1]


def redo_runs(journal: Journal) -> list[range]:
    """The entries that redo can bring back, in order, as runs of consecutive numbers."""
    tip, number = journal.last.tip, journal.last.redo
    sql = "SELECT max(position) FROM branches WHERE position <= ?"
    runs: list[range] = []
    while number > tip:
        first = number
        if journal.entry(number).steps:
            first = max(locate(journal.database.value(sql, [position(number)]))[0], tip + 1)
        runs.append(range(first, number + 1))
        number = journal.entry(first).parent
    return runs[::-1]


def recorded_steps(journal: Journal, positions: Sequence[Position]) -> Iterator[RecordedStep]:
    """The steps at the positions, which are in order. Neighbouring entries are read together."""
    wanted = set(positions)
    numbers = dict.fromkeys(locate(at)[0] for at in positions)
    decode = journal.streams.codec.decode_event
    for run in _runs(numbers):
        for entry, rows in journal.entries_with_events(run[0], run[-1]):
            start = len(entry.rewinds)
            for place, step in enumerate(entry.steps, 1):
                if (at := position(entry.number, place)) in wanted:
                    own = rows[start : start + step.events]
                    events = [(id, decode(topic, data)) for id, _, topic, data in own]
                    table, opening = partial(journal.table_at, at), partial(_opening, journal, at)
                    yield upcast_text(step, events, table, opening), upcast_events(step, events)
                start += step.events


def _runs(numbers: Iterable[int]) -> list[range]:
    """Rising numbers as runs of consecutive ones, each short enough for one read."""
    runs: list[range] = []
    for number in numbers:
        follows = runs and runs[-1].stop == number and len(runs[-1]) < _ENTRIES_PER_READ
        runs.append(range(runs.pop().start if follows else number, number + 1))
    return runs


def _opening(journal: Journal, ending: Position) -> Step | None:
    """The step that began the scene or the session that this one ends."""
    _, session, scene = number_session_and_scene(journal, ending)
    began = (
        (SceneBegan, scene - 1)
        if journal.step(ending).verb == "end scene"
        else (SessionBegan, session)
    )
    point = landmark(journal, *began)
    return next(recorded_steps(journal, point[:1]))[0] if point and point[0] < ending else None
