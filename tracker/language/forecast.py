"""What a line would do, and its exact odds, without rolling a die.

The line is decided once for each result that its rules tell apart, so odds cannot drift from them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeVar

from tracker.core.agenda import Agenda
from tracker.core.decision import Decision
from tracker.core.reply import Grade
from tracker.core.scheduler import TooManyMoments
from tracker.core.table import Table
from tracker.core.views import shifts
from tracker.dice.notation import faces_of
from tracker.dice.odds import TooLarge
from tracker.dice.source import DiceSource, Face, Roll, RollRequest, from_faces, from_typed
from tracker.dice.totals import bounds
from tracker.files import read_named_file
from tracker.language.binding import Binding
from tracker.language.interpreter import perform
from tracker.language.registry import registry_of
from tracker.record import replace

T = TypeVar("T")
_Known = dict[tuple[int, ...], list[tuple[Fraction, Sequence[str]]]]

MOST_PARTS = 12
MOST_BRANCHES = 250
MOST_FREE_ROLLS = 200
MOST_MOMENTS = 500


class _WhatIf(DiceSource):
    """Takes the chosen case of each roll that has cases, and the lowest or highest of any other."""

    def __init__(self, path: Sequence[int], high: bool, part: int, known: _Known) -> None:
        super().__init__(None)
        self.path = list(path)
        self.widths: list[int] = []
        self.chance = Fraction(1)
        self.free_rolls = 0
        self.open_ended = False
        self.parts = 0
        self._high, self._part, self._known = high, part, known

    def chosen_from(self, items: Sequence[T]) -> Sequence[T]:
        if self.parts or self.typed:
            return items
        self.parts = len(items)
        return items[self._part : self._part + 1]

    def roll_untyped(self, request: RollRequest) -> tuple[Roll, str]:
        if request.cases is None:
            return self._extreme(request)
        so_far = tuple(self.path[: len(self.widths)])
        if so_far not in self._known or self.free_rolls:
            self._known[so_far] = list(request.cases())
        cases = self._known[so_far]
        if len(self.path) == len(self.widths):
            self.path.append(0)
        chance, typed = cases[min(self.path[len(self.widths)], len(cases) - 1)]
        self.widths.append(len(cases))
        self.chance *= chance
        # An opposed check's case also has the faces of the roll that answers it.
        self.typed.extend(typed)
        if typed[0].startswith("t"):
            total = int(self.typed.popleft()[1:])
            return Roll(request.dice.text, request.purpose, total, (), request.by), "called"
        return from_typed(request, self.typed)

    def _extreme(self, request: RollRequest) -> tuple[Roll, str]:
        self.free_rolls += 1
        if self.free_rolls > MOST_FREE_ROLLS:
            raise TooLarge("That")
        if any(term.explode or term.reroll for term in request.dice.dice_terms):
            self.open_ended |= request.dice.open_ended
            low, high = bounds(request.dice)
            total = high if self._high and not self.open_ended else low
            return Roll(request.dice.text, request.purpose, total, (), request.by), "called"

        def draw(die: str) -> Face:
            return die, faces_of(die)[-1 if self._high else 0], False

        roll, working = from_faces(request, draw)
        return replace(roll, total=bounds(request.dice)[self._high]), working


@dataclass
class Forecast:
    """`decision` is the line's likeliest way of succeeding, with every free die low.

    others: where several make their own checks, this is the first one's forecast, and these are
    those of the rest.
    """

    decision: Decision
    chances: dict[Grade, Fraction] = field(default_factory=dict)
    outcomes: dict[str, Fraction] = field(default_factory=dict)
    dcs: list[int] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    rolls_dice: bool = False
    others: list["Forecast"] = field(default_factory=list)

    @property
    def success(self) -> Fraction:
        return self.chances.get(Grade.SUCCESS, Fraction(0))

    @property
    def roller(self) -> str:
        checks = self.decision.reply.checks
        return self.decision.name_of(checks[0].who) if checks else ""

    @property
    def summary_parts(self) -> list[str]:
        reply = self.decision.reply
        if self.others and self.chances:
            parts = [self, *self.others]
            if len({part.success for part in parts}) == 1:
                return [f"{percent(self.success)} success each", *self.changes]
            return [f"{part.roller} {percent(part.success)}" for part in parts]
        pieces = [] if self.rolls_dice else [reply.title.text]
        if self.dcs:
            pieces.append(f"DC {', '.join(map(str, self.dcs))}")
        if self.chances and self.rolls_dice:
            pieces.append(f"{percent(self.success)} success")
        if Grade.DISASTER in self.chances and self.rolls_dice:
            pieces.append(f"{percent(self.chances[Grade.DISASTER])} disaster")
        losses = [f"Loses: {loss}" for loss in reply.losses]
        return [*pieces, *losses, *self.changes, *reply.hints] or ["Rolls dice"]


def percent(chance: Fraction | int) -> str:
    """Never 0% or 100% unless it is certain."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded in (0, 100) and chance * 100 != rounded:
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def forecast(table: Table, line: str) -> Forecast:
    registry, agenda = registry_of(table), Agenda()
    binding = registry.resolve(registry.expand(line, table), Decision.for_reading(table))
    first, parts = _forecast_part(table, agenda, binding, 0)
    for part in range(1, min(parts, MOST_PARTS)):
        first.others.append(_forecast_part(table, agenda, binding, part)[0])
    return first


def _forecast_part(
    table: Table, agenda: Agenda, binding: Binding, part: int
) -> tuple[Forecast, int]:
    known: _Known = {}

    def decide(path: Sequence[int], high: bool = False) -> tuple[Decision, _WhatIf]:
        source = _WhatIf(path, high, part, known)
        decision = Decision(table, agenda, source, entry=10**9)
        decision.most_moments = MOST_MOMENTS
        decision.inputs.read_file = read_named_file
        try:
            perform(binding, decision)
        except TooManyMoments:
            raise TooLarge("That wait") from None
        return decision, source

    def branches() -> Iterator[tuple[Decision, _WhatIf]]:
        path: list[int] = []
        for _ in range(MOST_BRANCHES):
            decision, source = decide(path)
            yield decision, source
            path = list(source.path)
            while path and path[-1] + 1 == source.widths[len(path) - 1]:
                path.pop()
            # Only a line with an outcome has odds; a wait's many rolls are not explored.
            if not path or decision.reply.outcome is None:
                return
            path[-1] += 1
        raise TooLarge("That")

    def likelihood(pair: tuple[Decision, _WhatIf]) -> tuple[bool, Fraction]:
        outcome = pair[0].reply.outcome
        return bool(outcome and outcome.passed), pair[1].chance

    found = list(branches())
    decision, source = max(found, key=likelihood)
    result = Forecast(decision, rolls_dice=bool(source.widths or source.free_rolls))
    for branch, its_source in found:
        if outcome := branch.reply.outcome:
            chance = its_source.chance
            result.chances[outcome.grade] = result.chances.get(outcome.grade, 0) + chance
            result.outcomes[str(outcome)] = result.outcomes.get(str(outcome), 0) + chance
    if decision.reply.outcome:
        result.dcs = [check.target for check in decision.reply.checks if check.target]
    if not part and (decision.reply.outcome or not source.widths):
        high = decide(source.path, high=True)[0] if source.free_rolls else decision
        result.changes = _ranges(table, decision, high, source.open_ended)
    return result, source.parts


def _ranges(table: Table, low: Decision, high: Decision, open_ended: bool) -> list[str]:
    changes: dict[tuple[str, str], str] = {}
    for decision, other in ((low, high), (high, low)):
        for shift in shifts(
            table, decision, dict.fromkeys(change.id for change in decision.changes)
        ):
            twin = other.get(shift.holder.id, type(shift.holder))
            ends = sorted({shift.new.value, twin.balance(shift.pool) if twin else shift.new.value})
            text = str(shift)
            if shift.old and (open_ended or len(ends) > 1):
                after = "?" if open_ended else f"{ends[0]}…{ends[-1]}"
                text = f"{shift.holder.name} {shift.pool} {shift.old.value} → {after}"
            changes.setdefault((shift.holder.id, shift.pool), text)
    return list(changes.values())
