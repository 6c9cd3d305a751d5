"""Deciding a line on a past table."""

from collections.abc import Mapping, Sequence

from tracker.dice.recorded import RecordedDice
from tracker.dice.source import Roll
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.decision import Change
from tracker.engine.deciding.inputs import LineInputs, Masked, RollChange, masking
from tracker.engine.deciding.table import Table
from tracker.engine.events.story import DiceRolled
from tracker.engine.state.base import DICE, State
from tracker.errors import Refused
from tracker.files import read_named_file
from tracker.history.context import step_of
from tracker.history.divergence import applied
from tracker.history.step_reads import WatchedDecision
from tracker.language.declarations.commands import Mode
from tracker.language.interpreter import perform
from tracker.language.registry import registry_of
from tracker.store.entries import Step
from tracker.structs import Frozen, field, replace


class PastLine(Frozen):
    """A line to decide, and what its words stand for.

    files: None for a line typed now, which reads the disk and its own `dice=`.
    today: for a line typed now, the present table. The line must not give away a name that is
    concealed there, even if it was known at the time.
    """

    number: int
    line: str
    expanded: str
    names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    secret: bool = False
    author: str = ""
    files: Mapping[str, str] | None = None
    roll_changes: tuple[RollChange, ...] = ()
    recalled_files: Mapping[str, str] = field(default_factory=dict)
    masked: tuple[Masked, ...] = ()
    today: Table | None = None

    @staticmethod
    def of(step: Step) -> "PastLine":
        expanded = step.full_line
        return PastLine(
            step.number,
            step.line,
            expanded,
            step.names,
            step.secret,
            step.author,
            step.files,
            step.roll_changes,
            masked=step.masked,
        )


def rolls_in(changes: Sequence[Change]) -> list[Roll]:
    return [event.roll for _, event, _ in changes if isinstance(event, DiceRolled)]


def _effect_of(
    changes: Sequence[Change], before: Mapping[str, State]
) -> tuple[dict[str, State | None], list[object]]:
    """The new states and the dice that events lead to, for comparing two runs of one line.

    The events themselves are not compared, as two releases may record one effect differently.
    """
    last = {id: state for id, _, state in changes if id != DICE}
    states = {id: state for id, state in last.items() if state != before.get(id)}
    rolled = (event for _, event, _ in changes if isinstance(event, DiceRolled))
    return states, [(event.roll.faces, event.roll.total, event.dc) for event in rolled]


def unmasked(
    table: Table, step: Step, changes: list[Change], masked: tuple[Masked, ...]
) -> tuple[Step, list[Change]]:
    """Apply to the whole table the events of a step that was decided with secrets left out."""
    if not masked:
        return step, changes
    return replace(step, masked=masked), applied(table, (change[:2] for change in changes))


class Attempt:
    """A line decided by today's rules. It has either a `step` or a `refusal`."""

    def __init__(
        self, past: PastLine, table: Table, agenda: Agenda, dice: RecordedDice, force: bool = False
    ) -> None:
        self.dice = dice
        self.step: Step | None = None
        self.refusal: Refused | None = None
        decision = WatchedDecision(masking(table, past.masked), agenda, dice, past.number)
        self.decision, self.changes = decision, decision.changes
        decision.secret, decision.author = past.secret, past.author
        decision.today = past.today
        decision.inputs = LineInputs(
            recalled_names=past.names,
            files=dict(past.files or {}),
            read_file=read_named_file if past.files is None else None,
            recalled_files=past.recalled_files,
            roll_changes=past.roll_changes,
        )
        try:
            binding = registry_of(table).resolve(past.expanded, decision)
            if binding.command.mode is not Mode.PLAY:
                verb = binding.command.verb
                raise Refused(f"A correction takes a line of play, and {verb} is not one.")
            if past.files is not None:
                binding.dice = None
            elif binding.dice:
                dice.spare_faces.clear()
            if force:
                binding.flags.add("force")
            perform(binding, decision)
            made = step_of(binding, decision, past.line, past.expanded)
            self.step, self.changes = unmasked(table, *made, past.masked)
        except Refused as refusal:
            self.refusal = refusal

    def accepted(self) -> Step:
        """The step. Raises the refusal if there is none."""
        if self.step is None:
            assert self.refusal
            raise self.refusal
        return self.step

    def reproduces(self, recorded: Sequence[Change]) -> bool:
        """Whether it was accepted, needed no new dice, and had the recorded effect."""
        whole = self.step is not None and not self.dice.new_rolls
        before = self.decision.before.states
        return whole and _effect_of(self.changes, before) == _effect_of(recorded, before)

    def agrees_with(self, other: "Attempt") -> bool:
        """Whether both were accepted, with the same events and as many rules overruled."""
        mine, theirs = (
            ([change[:2] for change in each.changes], len(each.decision.overruled))
            for each in (self, other)
        )
        return bool(self.step and other.step) and mine == theirs
