"""Carrying the steps after a correction forward: each is kept, or decided again."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from tracker.dice.recorded import RecordedDice
from tracker.dice.source import DiceSource, Roll, stand_in_dice
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.decision import Change
from tracker.engine.deciding.table import Table
from tracker.errors import Refused
from tracker.history.attempt import Attempt, PastLine, rolls_in
from tracker.history.context import JournalContext
from tracker.history.divergence import Divergence, applied
from tracker.history.later_steps import (
    applied_if_sound,
    kept_step,
    own_words,
    renumbered,
    reply_changes,
)
from tracker.history.scheduled_rolls import ScheduledRolls
from tracker.history.undo import say_some
from tracker.store import log_index
from tracker.store.entries import UNRECORDED, Step
from tracker.structs import Frozen, replace
from tracker.text import counted, listing


class Permissions(Frozen):
    """What a correction may do to later steps.

    roll_missing: take the dice that they lack from the correction's own dice source.
    new_rules: go ahead with those that today's rules would not reproduce.
    renumber: go ahead with those that name a mook whose number goes to another.
    """

    roll_missing: bool = False
    new_rules: bool = False
    renumber: bool = False


class CarryForward:
    """`decided_again` counts the steps that the correction has changed, or could have."""

    def __init__(
        self, context: JournalContext, permissions: Permissions, scheduled: ScheduledRolls
    ) -> None:
        self._context, self._permissions, self._scheduled = context, permissions, scheduled
        self.decided_again = 0
        self._unreproduced: list[Step] = []
        self._renumbered: list[str] = []
        self._number_is_taken = False

    def steps(
        self, later: Iterable[log_index.RecordedStep], tables: Divergence
    ) -> Iterator[tuple[Step, Sequence[Change]]]:
        """Each later step, with its events on the corrected table.

        Raises Refused if one would now be refused, or needs a permission that was not given.
        """
        for step, events in later:
            recorded = applied(tables.old, events)
            rolls = rolls_in(recorded)
            self._note_renumbering(step, tables)
            if tables.differing and tables.reaches(step, step.reads or (), recorded):
                carried, changes, used = self._reconsider(step, recorded, tables)
            else:
                carried, changes, used = step, recorded, rolls
            yield carried, changes
            self._scheduled.advance(rolls, used)
            tables.advance(recorded, changes)
        self._warn_of_new_rules()
        self._warn_of_renumbering()
        if self.decided_again:
            entries = counted(self.decided_again, "later entry", "later entries")
            self._context.reply.advise(f"{entries} decided again")

    def _reconsider(
        self, old: Step, recorded: list[Change], tables: Divergence
    ) -> tuple[Step, Sequence[Change], Iterable[Roll]]:
        """Keep or replace a step that the correction may affect. Also gives the old rolls used.

        `new` is the step decided with the correction, and `control` without it, both by today's
        rules. Where those agree, the correction makes no difference, and the stored events stay.
        """
        made = rolls_in(recorded)
        had = [*made, *old.spare_rolls]
        old_agenda, new_agenda = tables.agendas_for(recorded)
        control = cache(lambda: uncorrected(old, had, tables.old, old_agenda))
        rolls = with_subjects(had, control()) if had else had
        by_moment = self._scheduled.offered(same_clock=tables.old.now == tables.new.now)

        def attempt(fresh: DiceSource, *, corrected: bool = True, force: bool = False) -> Attempt:
            if not corrected:
                dice = RecordedDice(rolls, old.spare_faces, fresh)
                return Attempt(PastLine.of(old), tables.old, old_agenda, dice, force)
            left = self._scheduled.unmoved(rolls)
            dice = RecordedDice(left, old.spare_faces, fresh, by_moment=by_moment)
            return Attempt(PastLine.of(old), tables.new, new_agenda, dice, force)

        new = attempt(stand_in_dice())
        same_events = [change[:2] for change in new.changes] == [c[:2] for c in recorded]
        if (
            new.step
            and same_events
            and not new.dice.new_rolls
            and own_words(new.step) == own_words(old)
        ):
            self.decided_again += not tables.differing.isdisjoint(old.versions)
            return kept_step(old, new, new.changes, tables), new.changes, made

        kept = applied_if_sound(recorded, tables)
        reproduced = control().reproduces(recorded)
        if new.step and control().agrees_with(new):
            # Only its words can differ, as after a rename.
            unchanged = not reproduced or own_words(control().accepted()) == own_words(new.step)
        elif new.refusal and control().refusal:
            forced = [attempt(stand_in_dice(), corrected=c, force=True) for c in (False, True)]
            if forced[0].step:
                unchanged = forced[0].agrees_with(forced[1])
            else:
                by_id = tables.differing.intersection(forced[0].decision.reads)
                unchanged = not tables.reaches(
                    old, {*(old.reads or ())} - {UNRECORDED} or by_id, recorded
                )
        else:
            unchanged = False
        if not reproduced and not (unchanged and kept is not None):
            self._unreproduced.append(old)
            unchanged = bool(new.refusal and control().refusal)
        if unchanged and kept is not None:
            self.decided_again += reproduced and not tables.differing.isdisjoint(old.versions)
            return kept_step(old, new, kept, tables), kept, made

        if new.dice.new_rolls:
            needed = (roll for roll, _ in new.dice.new_rolls)
            if not (self._permissions.roll_missing or self._scheduled.makes_up_for(made, needed)):
                purpose = new.dice.new_rolls[0][0].purpose
                raise self._stopped(
                    old,
                    f"it would need dice that it never rolled ({purpose})."
                    " To roll them, put roll-missing after the entry's number.",
                )
            new = attempt(self._context.dice_source)
        if new.step is None:
            raise self._stopped(old, f"it would be refused: {new.refusal}")
        self.decided_again += 1
        list_new_rolls(self._context, new)
        for change in reply_changes(control().accepted() if reproduced else old, new.step):
            self._context.reply.advise(f"#{old.number} {change}")
        return new.step, new.changes, rolls_used(new)

    def _note_renumbering(self, step: Step, tables: Divergence) -> None:
        for was, now in renumbered(step, tables):
            self._renumbered.append(f"{_cite(step)} means the same one: {was} becomes {now}")
            self._number_is_taken |= tables.new.named(was) is not None

    def _warn_of_renumbering(self) -> None:
        """Where a number goes to another mook, the line might have been meant for that one."""
        if self._number_is_taken and not (self._permissions.renumber or self._context.can_confirm):
            raise Refused(
                f"Nothing changed, as mooks would swap numbers. {listing(self._renumbered)}."
                " To go ahead, put renumber after the entry's number."
            )
        say_some(self._context, self._renumbered)

    def _stopped(self, step: Step, why: str) -> Refused:
        also = f" {self._new_rules_warning()}" if self._unreproduced else ""
        return Refused(f"Nothing changed, because of {_cite(step)}: {why}{also}")

    def _new_rules_warning(self) -> str:
        steps = listing(map(_cite, self._unreproduced))
        return f"Today's rules would not reproduce {steps}, even without this correction."

    def _warn_of_new_rules(self) -> None:
        if not self._unreproduced:
            return
        if not (self._permissions.new_rules or self._context.can_confirm):
            raise Refused(
                f"Nothing changed. {self._new_rules_warning()}"
                " To go ahead, put new-rules after the entry's number."
            )
        self._context.reply.ask_ruling(self._new_rules_warning())


def _cite(step: Step) -> str:
    return f"#{step.number} ({step.line})"


def uncorrected(step: Step, rolls: Sequence[Roll], table: Table, agenda: Agenda) -> Attempt:
    """What today's rules make of a step without the correction."""
    dice = RecordedDice(rolls, step.spare_faces, stand_in_dice(), any_subject=True)
    return Attempt(PastLine.of(step), table, agenda, dice)


def with_subjects(rolls: Iterable[Roll], control: Attempt) -> list[Roll]:
    """A step's rolls, each with the subject that today's rules give it."""
    claims = (control.dice.claimed.get(id(roll), (roll, roll.subject)) for roll in rolls)
    return [roll if roll.subject == its else replace(roll, subject=its) for roll, its in claims]


def rolls_used(attempt: Attempt) -> list[Roll]:
    return [roll for roll, _ in attempt.dice.claimed.values()]


def list_new_rolls(context: JournalContext, new: Attempt) -> None:
    """Add the dice that the tracker rolled to the reply. Typed faces are in the working."""
    number = new.accepted().number
    rolled = [
        f"#{number} rolled {roll.purpose} {roll.notation}: {working}"
        + f" = {roll.total}" * (working != str(roll.total))
        for roll, working in new.dice.new_rolls
        if not all(by_hand for _, _, by_hand in roll.faces)
    ]
    say_some(context, rolled)
