"""A decision that can also see the journal, and naming entries in it."""

from collections.abc import Iterable
from typing import Annotated

from tracker.core.agenda import Agenda
from tracker.core.decision import Change, Decision
from tracker.core.events.story import DiceRolled
from tracker.core.table import Table
from tracker.core.values import as_number
from tracker.dice.source import DiceSource, RecordedDice
from tracker.errors import Refused, unknown
from tracker.language.argument_types import ArgumentType, Earlier, Suggestion
from tracker.language.binding import Binding
from tracker.language.interpreter import reply_lines
from tracker.language.registry import Registry
from tracker.store.entries import Step
from tracker.store.journal import Draft, Journal
from tracker.text import canonical


class JournalContext(Decision):
    """A command that wants an entry other than a plain line of play leaves it in `draft`.

    With `rehearse`, the console shows the whole reply and asks before anything is written.
    """

    def __init__(
        self, journal: Journal, registry: Registry, agenda: Agenda, dice_source: DiceSource
    ) -> None:
        super().__init__(journal.table, agenda, dice_source, journal.last.number + 1)
        self.journal = journal
        self.registry = registry
        self.draft: Draft | None = None
        self.needs_confirmation = False


def step_of(
    binding: Binding, decision: Decision, line: str, expanded: str
) -> tuple[Step, list[Change]]:
    dice_source = decision.dice_source
    step = Step(
        decision.entry,
        binding.command.verb,
        line,
        tuple(reply_lines(binding, decision)),
        names=decision.names,
        rolls=sum(isinstance(change.event, DiceRolled) for change in decision.changes),
        secret=decision.secret,
        overruled=bool(decision.overruled),
        spare_faces=tuple(
            dice_source.spare_faces if isinstance(dice_source, RecordedDice) else dice_source.typed
        ),
        spare_rolls=tuple(dice_source.kept),
        expanded="" if expanded == line else expanded,
        files=decision.files,
    )
    return step, decision.changes


class EntryKind(ArgumentType):
    about = "an entry's number, a mark, or last"

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return [Suggestion("last", "the latest entry")]


EntryName = Annotated[str, EntryKind()]


def marks(journal: Journal) -> dict[str, tuple[str, int]]:
    """Each mark as it was typed, and its entry, by folded name."""
    sql = "SELECT name, entry FROM marks WHERE entry <= ? ORDER BY entry"
    rows = journal.database.rows(sql, [journal.last.number])
    return {canonical(name): (name, entry) for name, entry in rows}


def entry_number(journal: Journal, name: str) -> int:
    last = journal.last.number
    number = last if canonical(name) == "last" else as_number(name.removeprefix("#"))
    if number is None:
        known = marks(journal)
        if canonical(name) not in known:
            raise unknown("entry or mark", name, ["last", *(typed for typed, _ in known.values())])
        return known[canonical(name)][1]
    if not 1 <= number <= last:
        there = f"Entries run from 1 to {last}." if last else "Nothing has happened yet."
        raise Refused(f"There is no entry #{number}. {there}")
    return number
