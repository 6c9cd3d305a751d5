"""Making a correction: rewind, change one step, and carry every later step forward."""

from collections.abc import Iterable, Sequence

from tracker.dice.recorded import RecordedDice
from tracker.dice.source import DiceSource, Roll, stand_in_dice
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.decision import Change
from tracker.engine.deciding.inputs import RollChange
from tracker.engine.events.story import DiceRolled
from tracker.engine.replies.reply import LineKind
from tracker.errors import Refused
from tracker.history.attempt import Attempt, PastLine
from tracker.history.carry_forward import (
    CarryForward,
    Permissions,
    rolls_used,
    uncorrected,
    with_subjects,
)
from tracker.history.context import JournalContext
from tracker.history.divergence import Divergence, after
from tracker.history.new_routines import AgendaWithout, new_routines
from tracker.history.scheduled_rolls import ScheduledRolls
from tracker.history.undo import say_differences
from tracker.store import log_index
from tracker.store.entries import EntryKind, Position, Step
from tracker.store.journal import Draft
from tracker.structs import replace

MOST_LATER_STEPS = 50_000


class Correction:
    """Rewinds to before the step at `at`. `decide` each line to put there, then `finish`."""

    def __init__(
        self, context: JournalContext, kind: EntryKind, at: Position, permissions: Permissions
    ) -> None:
        self._context, self._kind, self._permissions = context, kind, permissions
        journal = context.journal
        self._base = journal.step_before(at)
        self.table = journal.table_at(self._base)
        inserting = kind is EntryKind.INSERT
        self._old_table = self.table if inserting else journal.table_at(at)
        later = journal.lineage.steps_from(at if inserting else at + 1)
        if len(later) > MOST_LATER_STEPS:
            raise Refused(f"A correction reaches back over at most {MOST_LATER_STEPS:,} entries.")
        self._later = list(log_index.recorded_steps(journal, later))
        replaced = [] if inserting else list(log_index.recorded_steps(journal, [at]))
        recorded = [events for _, events in (*replaced, *self._later)]
        self._scheduled = ScheduledRolls(recorded, self.table.now)
        self._replaced_rolls = [
            event.roll
            for _, events in replaced
            for _, event in events
            if isinstance(event, DiceRolled)
        ]
        if kind is EntryKind.DROP:
            # A dropped entry's dice go with it.
            self._scheduled.advance(self._replaced_rolls, self._replaced_rolls)
        self._steps: list[tuple[Step, Sequence[Change]]] = []

    def decide(self, past: PastLine, *, dice_of: Step | None = None) -> Attempt:
        """Add a line. It keeps the dice of the step that it replaces, and rolls any others."""
        left_out = new_routines(self._old_table, Agenda())
        spare_faces = dice_of.spare_faces if dice_of else ()
        had = [*self._replaced_rolls, *dice_of.spare_rolls] if dice_of else []

        def attempt(
            line: PastLine, rolls: list[Roll], shared: list[Roll], fresh: DiceSource
        ) -> Attempt:
            by_moment = self._scheduled.offered(same_clock=True)
            dice = RecordedDice(rolls, spare_faces, fresh, shared=shared, by_moment=by_moment)
            return Attempt(line, self.table, AgendaWithout(left_out), dice)

        shared: list[Roll] = []
        if dice_of and had:
            had = with_subjects(had, uncorrected(dice_of, had, self.table, AgendaWithout(left_out)))
            # A trial finds the rolls that their own rollers no longer make. Others may have those.
            trial = attempt(past, had, [], stand_in_dice())
            unclaimed = set(map(id, trial.dice.unclaimed))
            shared = [roll for roll in had if id(roll) in unclaimed]
            past = replace(past, roll_changes=_handed_on(past.roll_changes, dice_of, trial))
        is_shared = set(map(id, shared))
        own = [roll for roll in had if id(roll) not in is_shared]
        new = attempt(past, own, shared, self._context.dice_source)
        self._steps.append((new.accepted(), new.changes))
        self._scheduled.advance(self._replaced_rolls, rolls_used(new))
        self.table = after(self.table, new.changes)
        return new

    def show_working(self, new: Attempt) -> None:
        """A new step's reply, less its headline and balances: `finish` gives the net changes."""
        lines = new.accepted().reply[1:]
        self._context.reply.lines += (line for line in lines if line.kind is not LineKind.CHANGE)

    def finish(self) -> int:
        """Carry the later steps forward, say what changed, and leave the draft in the context.

        Gives how many of them were decided again.
        """
        context, tables = self._context, Divergence(self._old_table, self.table)
        later = CarryForward(context, self._permissions, self._scheduled)
        self._steps += later.steps(self._later, tables)
        say_differences(context, tables.new)
        context.needs_confirmation = True
        context.draft = Draft(
            self._kind, steps=list(map(self._without_moved_rolls, self._steps)), base=self._base
        )
        return later.decided_again

    def _without_moved_rolls(
        self, carried: tuple[Step, Sequence[Change]]
    ) -> tuple[Step, Sequence[Change]]:
        """A roll that a later step has taken is no longer kept as a spare."""
        step, changes = carried
        if step.spare_rolls:
            step = replace(step, spare_rolls=tuple(self._scheduled.unmoved(step.spare_rolls)))
        return step, changes


def _handed_on(changes: Iterable[RollChange], old: Step, new: Attempt) -> tuple[RollChange, ...]:
    """A reroll or a boost goes with the dice, to whoever makes a check in its roller's place."""
    was, now = (
        dict.fromkeys(c.who for c in each) for each in (old.checks, new.decision.reply.checks)
    )
    gone, come = (who for who in was if who not in now), (who for who in now if who not in was)
    heirs = dict(zip(gone, come, strict=False))
    return tuple(replace(each, who=heirs.get(each.who, each.who)) for each in changes)
