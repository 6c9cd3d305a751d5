"""The log as people read it: entries with their standing, filtered and stepped through."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracker.core.reply import Tone, as_text
from tracker.core.state import State, Thing
from tracker.errors import Refused, unknown
from tracker.language.registry import Registry
from tracker.store.entries import Entry, locate, position
from tracker.store.journal import Journal
from tracker.text import canonical

ALERTS_REACH = 300
UNITS = ("turn", "scene", "session")
_NUMBER = f"position / {position(1, 0)}"


@dataclass(frozen=True)
class Filter:
    who: str = ""
    kind: str = ""
    session: int | None = None
    text: str = ""


def standing(journal: Journal, entry: Entry) -> str:
    """Empty for an entry that counts as it is written; else undone, amended or decided again."""
    if entry.kind in ("undo", "redo", "mark", "restore", "drop"):
        return ""
    if entry.steps and position(entry.number) in journal.lineage:
        return ""
    at = journal.in_force(entry.steps[0].number)
    if at is None:
        return "undone"
    return "decided again" if journal.step(at).line == entry.steps[0].line else "amended"


def line_in_force(journal: Journal, name: str) -> str:
    """An entry's line as it now stands; empty if it has none that could be amended."""
    at: int | None = journal.last.head
    if canonical(name) != "last":
        at = journal.in_force(int(name)) if 0 < int(name) <= journal.last.number else None
    return journal.step(at).line if at else ""


def alerts_since(journal: Journal, number: int) -> list[tuple[int, str]]:
    """What has run out or needs a ruling after an entry, in steps still in force, newest first."""
    first = max(number, journal.last.number - ALERTS_REACH) + 1
    steps = map(journal.step, journal.lineage.steps_from(position(first, 0))[-ALERTS_REACH:])
    lines = ((step.number, line) for step in steps if step.number >= first for line in step.reply)
    return [(number, line.text) for number, line in lines if line.tone is Tone.ALERT][::-1]


def setting_of(journal: Journal, number: int) -> tuple[int, int]:
    """The clock and the session after an entry."""
    sql = (
        "SELECT clock, session FROM log WHERE is_entry AND position >= ? ORDER BY position LIMIT 1"
    )
    found: tuple[int, int] = journal.database.rows(sql, [position(number, 0)])[0]
    return found


def ever_named(journal: Journal, name: str) -> list[str]:
    """The id of the thing with this name, or else of every one that has had it, newest first."""
    if thing := journal.table.named(name):
        return [thing.id]
    sql = "SELECT id FROM names WHERE name=? ORDER BY position DESC"
    ids = [id for (id,) in journal.database.rows(sql, [canonical(name)])]
    if not ids:
        raise unknown("one called", name, (t.name for t in journal.table.things(Thing)))
    return list(dict.fromkeys(ids))


def last_known(journal: Journal, id: str) -> Thing | None:
    """A thing as it is, or as it was when it was removed. None if its making is not in force."""
    state: State | None = journal.table.states.get(id)
    if state is None:
        for version, at in journal.database.rows(
            "SELECT version, position FROM removals WHERE id=?", [id]
        ):
            state = journal.state_at(id, version - 1) if at in journal.lineage else state
    return state if isinstance(state, Thing) else None


def matching(journal: Journal, registry: Registry, wanted: Filter) -> Sequence[int]:
    """The numbers of the entries that pass a filter, in order."""
    numbers: Sequence[int] = range(1, journal.last.number + 1)
    tests: list[str] = []
    values: list[object] = []
    if wanted.kind:
        kind = registry.short.get(canonical(wanted.kind), canonical(wanted.kind))
        if kind not in registry.verbs and kind not in registry.first_words:
            raise unknown("kind of entry", wanted.kind, registry.verbs)
        tests.append("instr(kind || ' ', ?) = 1")
        values.append(f"{kind} ")
    if wanted.session is not None:
        if not 0 < wanted.session <= journal.database.value("SELECT max(session) FROM log"):
            raise Refused(f"There is no session {wanted.session}.")
        tests.append("session = ?")
        values.append(wanted.session)
    if tests or wanted.who:
        ids = set(ever_named(journal, wanted.who)) if wanted.who else set()
        where = " AND ".join(["is_entry", *tests])
        sql = f"SELECT {_NUMBER}, who FROM log WHERE {where} ORDER BY position"
        rows = (row for row in journal.database.rows(sql, values) if row[0] in numbers)
        numbers = [number for number, who in rows if not ids or not ids.isdisjoint(who.split())]
    if wanted.text:
        text = wanted.text.casefold()
        entries = map(journal.entry, numbers)
        numbers = [
            e.number for e in entries if text in f"{e.typed}\n{as_text(e.answer)}".casefold()
        ]
    return numbers


def step_by(journal: Journal, number: int, unit: str, forward: bool) -> int:
    """The first entry of the next turn, scene or session, or of the one before this entry."""
    if unit not in UNITS:
        raise ValueError(unit)

    def next_different(start: int, forward: bool) -> int | None:
        own = f"SELECT {unit} FROM log WHERE is_entry AND position >= ?1 ORDER BY position LIMIT 1"
        sql = (
            f"SELECT position FROM log WHERE is_entry AND position {'>' if forward else '<'} ?1"
            f" AND {unit} != ({own}) ORDER BY position {'' if forward else 'DESC'} LIMIT 1"
        )
        found = journal.database.value(sql, [position(start, 0)])
        return None if found is None else locate(found)[0]

    if forward:
        return min(next_different(number, True) or journal.last.number, journal.last.number)
    return (next_different(max(number - 1, 0), False) or 0) + 1


def abandoned(journal: Journal) -> list[tuple[int, int]]:
    """The first and last entry of each stretch of play that is no longer in force, newest first."""
    sql = "SELECT position FROM log WHERE is_entry AND is_step AND position <= ? ORDER BY position"
    lineage = journal.lineage
    stretches: list[tuple[int, int]] = []
    retold = journal.database.rows("SELECT number, position FROM retold")
    alive = {number for number, at in retold if at in lineage}
    for (at,) in journal.database.rows(sql, [position(journal.last.number)]):
        number = locate(at)[0]
        if at not in lineage and number not in alive:
            follows = stretches and stretches[-1][1] == number - 1
            stretches.append((stretches.pop()[0] if follows else number, number))
    return stretches[::-1]
