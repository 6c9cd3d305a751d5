"""The log as people read it: whether an entry still counts, and which pass a filter."""

from collections.abc import Sequence

from tracker.engine.replies.reply import Line, as_text
from tracker.engine.state.base import State
from tracker.engine.state.things import Thing
from tracker.errors import Refused
from tracker.language.registry import registry_of
from tracker.store import log_index
from tracker.store.entries import (
    CORRECTIONS,
    REPLACEMENTS,
    Entry,
    EntryKind,
    Position,
    Step,
    locate,
    position,
)
from tracker.store.journal import Journal
from tracker.store.log_index import LogRow
from tracker.structs import Frozen
from tracker.text import canonical, mentions


class Filter(Frozen):
    who: str = ""
    kind: str = ""
    session: int | None = None
    text: str = ""


def standing(journal: Journal, entry: Entry) -> str:
    """Empty for an entry that counts as it is written; else undone, amended or decided again."""
    if entry.steps and position(entry.number) in journal.lineage:
        return ""
    if entry.kind == EntryKind.DROP:
        return "undone" if journal.in_force(log_index.replaced_by(journal, entry).number) else ""
    if not entry.steps:
        return ""
    written = entry.steps[0]
    at = journal.in_force(written.number)
    if at is None or (entry.kind in REPLACEMENTS and not _descends_from(journal, at, entry)):
        return "undone"
    now = journal.step(at)
    if (now.line, now.roll_changes) != (written.line, written.roll_changes):
        return "amended"
    return "" if now.reply == written.reply else "decided again"


def _descends_from(journal: Journal, at: Position, amend: Entry) -> bool:
    """Whether the step at a position was carried there from this amend, by later corrections."""
    copies = journal.copies_of(amend.steps[0].number)
    while locate(at)[0] > amend.number:
        earlier = log_index.lineage_before(journal, locate(at)[0])
        at = next((copy for copy in copies if copy in earlier), 0)
    return locate(at)[0] == amend.number


def ever_named(journal: Journal, name: str) -> list[str]:
    """The id of the thing with this name, or else of every one that has had it, newest first."""
    if thing := journal.table.named(name):
        return [thing.id]
    ids = log_index.ids_named(journal, canonical(name))
    if not ids:
        raise journal.table.nobody_called(name)
    return ids


def last_known(journal: Journal, id: str) -> Thing | None:
    """A thing as it is, or as it was when it was removed. None if its making is not in force."""
    state: State | None = journal.table.states.get(id)
    if state is None:
        for version, at in log_index.removals(journal, id):
            state = journal.state_at(id, version - 1) if at in journal.lineage else state
    return state if isinstance(state, Thing) else None


def matching(journal: Journal, wanted: Filter) -> Sequence[int]:
    """The numbers of the entries that pass a filter, in order."""
    numbers: Sequence[int] = range(1, journal.last.number + 1)
    if wanted.who or wanted.kind or wanted.session is not None:
        numbers = [locate(row.position)[0] for row in _rows(journal, wanted, steps=False)]
    if wanted.text:
        entries = map(journal.entry, numbers)
        numbers = [e.number for e in entries if _holds(wanted.text, e.typed, e.answer)]
    return numbers


def matching_in_force(journal: Journal, wanted: Filter) -> list[Position]:
    """Where the steps in force that pass a filter are stored, in the order of play."""
    found = [row.position for row in _rows(journal, wanted, steps=True)]
    if wanted.text:
        steps = ((at, journal.step(at)) for at in found)
        found = [at for at, step in steps if _holds(wanted.text, step.line, step.reply)]
    return found


def _holds(text: str, line: str, reply: Sequence[Line]) -> bool:
    return text.casefold() in f"{line}\n{as_text(reply)}".casefold()


def _rows(journal: Journal, wanted: Filter, *, steps: bool) -> list[LogRow]:
    registry = registry_of(journal.table)
    kind = registry.verb_for(wanted.kind)
    if wanted.kind and kind not in registry.verbs and kind not in registry.first_words:
        raise Refused.unknown("kind of entry", wanted.kind, registry.verbs)
    if wanted.session is not None and not 0 < wanted.session <= log_index.highest_session(journal):
        raise Refused(f"There is no session {wanted.session}.")
    rows = log_index.rows(journal, steps=steps, kind=kind, session=wanted.session)
    if steps:
        lineage = journal.lineage
        rows = [row for row in rows if row.position in lineage]
    return list(filter(_Who(journal, wanted.who).is_in, rows)) if wanted.who else rows


class _Who:
    """Finds the rows that name or change a thing, and the notes that mention it."""

    def __init__(self, journal: Journal, name: str) -> None:
        self._journal = journal
        self._ids = set(ever_named(journal, name))
        self._names = [name for id in self._ids for name in log_index.names_of(journal, id)]

    def is_in(self, row: LogRow) -> bool:
        journal, listed = self._journal, not self._ids.isdisjoint(row.who.split())
        number, place = locate(row.position)
        if place:
            return listed or (row.kind == "note" and self._is_in_step(journal.step(row.position)))
        if row.kind in CORRECTIONS and any(map(self._is_in_step, self._corrected(number))):
            return True
        # A rewind gives events to everything that was used since, changed or not.
        return listed and self._is_changed_by(number)

    def _is_in_step(self, step: Step) -> bool:
        if step.verb == "note" and mentions(step.line.split(maxsplit=1)[-1], self._names):
            return True
        return not self._ids.isdisjoint([*step.versions, *step.named_ids])

    def _corrected(self, number: int) -> list[Step]:
        """The step that a correction added, and the one that it took away."""
        entry = self._journal.entry(number)
        steps = [] if entry.kind == EntryKind.DROP else [entry.steps[0]]
        if entry.kind != EntryKind.INSERT:
            steps.append(log_index.replaced_by(self._journal, entry))
        return steps

    def _is_changed_by(self, number: int) -> bool:
        before, after = self._journal.table_after(number - 1), self._journal.table_after(number)
        return any(before.state(id) != after.state(id) for id in self._ids)
