"""What a line would do, and its exact odds, without rolling a die.

The line is decided once for each result that its rules tell apart, so odds cannot drift from them.
"""

from collections.abc import Iterator
from fractions import Fraction

from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.replies.reply import Grade
from tracker.engine.sheets.differences import shifts
from tracker.language.binding import Binding
from tracker.language.previews.branches import (
    Branch,
    Explorer,
)
from tracker.language.registry import registry_of
from tracker.structs import Struct, field

MOST_PARTS = 12


class Forecast(Struct):
    """A line's odds and its changes to balances.

    decision: its likeliest way of succeeding, with each die low that decides no outcome.
    others: where several make their own checks, this is the first one's forecast, and these are
        those of the rest.
    refused: the chance that a macro's dice lead it to a line that is refused.
    """

    decision: Decision
    chances: dict[Grade, Fraction] = field(default_factory=dict)
    outcomes: dict[str, Fraction] = field(default_factory=dict)
    dcs: list[int] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    rolls_dice: bool = False
    refused: Fraction = Fraction(0)
    others: list["Forecast"] = field(default_factory=list)

    @property
    def success(self) -> Fraction:
        return self.chances.get(Grade.SUCCESS, Fraction(0))

    @property
    def roller(self) -> str:
        checks = self.decision.reply.checks
        return self.decision.name_of(checks[0].who) if checks else ""

    @property
    def is_one_rollers(self) -> bool:
        """Whether one roller makes all of its parts, as in a full attack."""
        return {each.roller for each in self.others} == {self.roller}

    @property
    def summary_parts(self) -> list[str]:
        reply = self.decision.reply
        if self.others and self.chances:
            parts = [self, *self.others]
            if len({part.success for part in parts}) == 1:
                return [f"{percent(self.success)} success each", *self.changes]
            each = [f"{part.roller} {percent(part.success)}" for part in parts]
            return [*each, *self.changes] if self.is_one_rollers else each
        pieces = [] if self.rolls_dice else [reply.title.text]
        if self.dcs:
            pieces.append(f"DC {', '.join(map(str, self.dcs))}")
        if self.chances and self.rolls_dice:
            pieces.append(f"{percent(self.success)} success")
        if Grade.DISASTER in self.chances and self.rolls_dice:
            pieces.append(f"{percent(self.chances[Grade.DISASTER])} disaster")
        if self.refused:
            pieces.append(f"{percent(self.refused)} refused")
        losses = [f"Loses: {loss}" for loss in reply.losses]
        return [*pieces, *losses, *self.changes, *reply.hints] or ["Rolls dice"]


def percent(chance: Fraction | int) -> str:
    """Never 0% or 100% unless it is certain."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded in (0, 100) and chance * 100 != rounded:
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def forecast(table: Table, line: str, agenda: Agenda | None = None) -> Forecast:
    registry, agenda = registry_of(table), agenda or Agenda()
    binding = registry.resolve(registry.expand(line, table), Decision.for_reading(table))
    first, parts = _forecast_part(table, agenda, binding, 0)
    for part in range(1, min(parts, MOST_PARTS)):
        first.others.append(_forecast_part(table, agenda, binding, part)[0])
    if first.is_one_rollers and (checks := first.decision.reply.checks):
        first.changes = list(_costs(table, checks[0].who, [first, *first.others]))
    return first


def _costs(table: Table, id: str, parts: list[Forecast]) -> Iterator[str]:
    """What all the parts together do to their roller's pools."""
    for shift in shifts(table, parts[0].decision, [id]):
        old = shift.old.value if shift.old else 0
        change = sum(each.decision.state(id).balance(shift.pool) - old for each in parts)
        yield f"{shift.holder.name} {shift.pool} {old} → {old + change}"


def _likelihood(branch: Branch) -> tuple[bool, bool, Fraction]:
    outcome = branch.decision.reply.outcome
    return not branch.refusal, bool(outcome and outcome.passed), branch.source.chance


def _forecast_part(
    table: Table, agenda: Agenda, binding: Binding, part: int
) -> tuple[Forecast, int]:
    explorer = Explorer(table, agenda, binding, part)
    found = list(explorer.branches())
    decision, source, refusal = likeliest = max(found, key=_likelihood)
    if refusal:
        raise refusal
    result = Forecast(decision, rolls_dice=bool(source.widths or source.free_rolls))
    for branch in found:
        chance = branch.source.chance
        if branch.refusal:
            result.refused += chance
        elif outcome := branch.decision.reply.outcome:
            result.chances[outcome.grade] = result.chances.get(outcome.grade, 0) + chance
            result.outcomes[str(outcome)] = result.outcomes.get(str(outcome), 0) + chance
    if decision.reply.outcome:
        result.dcs = [check.target for check in decision.reply.checks if check.target]
    if not part and (decision.reply.outcome or not source.widths or explorer.is_macro):
        # A macro's changes are given over all of its ways, as it may do more on a failure.
        shown = [each for each in found if not each.refusal] if explorer.is_macro else [likeliest]
        shown += [explorer.decide(e.source.path, high=True) for e in shown if e.source.free_rolls]
        decisions = [each.decision for each in shown if not each.refusal]
        result.changes = _ranges(table, decisions, any(e.source.open_ended for e in shown))
    return result, source.parts


def _ranges(table: Table, decisions: list[Decision], open_ended: bool) -> list[str]:
    """Each balance that moves, with its lowest and highest end: `Vex hp 20 → 12…19`."""
    changes: dict[tuple[str, str], str] = {}
    for decision in decisions:
        touched = dict.fromkeys(change.id for change in decision.changes)
        for shift in shifts(table, decision, touched):
            if (shift.holder.id, shift.pool) in changes:
                continue
            twins = (each.get(shift.holder.id, type(shift.holder)) for each in decisions)
            ends = sorted({twin.balance(shift.pool) for twin in twins if twin})
            text = str(shift)
            if open_ended or len(ends) > 1:
                after = "?" if open_ended else f"{ends[0]}…{ends[-1]}"
                old = shift.old.value if shift.old else 0
                text = f"{shift.holder.name} {shift.pool} {old} → {after}"
            changes[shift.holder.id, shift.pool] = text
    return list(changes.values())
