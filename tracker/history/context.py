"""The context that a typed line is decided in, and arguments that name entries."""

from collections.abc import Iterable
from typing import Annotated

from tracker.dice.source import DiceSource
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.decision import Change
from tracker.engine.deciding.table import Table
from tracker.engine.events.story import DiceRolled
from tracker.engine.state.values import as_number
from tracker.errors import Refused
from tracker.history.step_reads import WatchedDecision
from tracker.language.arguments.basic import ArgumentType, Earlier, Suggestion
from tracker.language.binding import Binding
from tracker.language.interpreter import reply_lines
from tracker.store import log_index
from tracker.store.entries import Step
from tracker.store.journal import Draft, Journal
from tracker.text import canonical


class JournalContext(WatchedDecision):
    """A decision that can also read the journal.

    draft: set by a command whose entry is not a plain line of play.
    needs_confirmation: set by a command whose whole reply should be seen before it is written.
    can_confirm: whether the caller will show it and ask. The shell never does.
    """

    def __init__(self, journal: Journal, agenda: Agenda, dice_source: DiceSource) -> None:
        super().__init__(journal.table, agenda, dice_source, journal.last.number + 1)
        self.journal = journal
        self.draft: Draft | None = None
        self.needs_confirmation = False
        self.can_confirm = False


def step_of(
    binding: Binding, decision: WatchedDecision, line: str, expanded: str
) -> tuple[Step, list[Change]]:
    """The record of a line that has been performed, and its events."""
    reads = decision.reads_to_store()
    spare_faces, spare_rolls = decision.dice_source.unused()
    rollers = {check.who for check in decision.reply.checks}
    step = Step(
        decision.entry,
        binding.command.verb,
        line,
        tuple(reply_lines(binding, decision)),
        names=decision.inputs.names,
        rolls=sum(isinstance(change.event, DiceRolled) for change in decision.changes),
        secret=decision.secret,
        overruled=bool(decision.overruled),
        spare_faces=spare_faces,
        spare_rolls=spare_rolls,
        expanded="" if expanded == line else expanded,
        files=decision.inputs.files,
        author=decision.author,
        reads=reads,
        outcome=decision.reply.outcome,
        checks=tuple(decision.reply.checks),
        roll_changes=tuple(c for c in decision.inputs.roll_changes if c.who in rollers),
    )
    return step, decision.changes


class EntryReference(ArgumentType):
    about = "an entry's number, a mark, or last"

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return [Suggestion("last", "the latest entry")]


EntryName = Annotated[str, EntryReference()]


def marks(journal: Journal) -> dict[str, tuple[str, int]]:
    """Each mark as it was typed, and its entry, by canonical name."""
    return {canonical(name): (name, entry) for name, entry in log_index.marks(journal)}


def entry_number(journal: Journal, name: str) -> int:
    last = journal.last.number
    number = last if canonical(name) == "last" else as_number(name.removeprefix("#"))
    if number is None:
        known = marks(journal)
        if canonical(name) not in known:
            raise Refused.unknown(
                "entry or mark", name, ["last", *(typed for typed, _ in known.values())]
            )
        return known[canonical(name)][1]
    if not 1 <= number <= last:
        there = f"Entries run from 1 to {last}." if last else "Nothing has happened yet."
        raise Refused(f"There is no entry #{number}. {there}")
    return number
