"""What a line would do, and its exact odds, without rolling a die.

The line is decided once for each result that its rules tell apart, so odds cannot drift from them.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from tracker.core.agenda import Agenda
from tracker.core.decision import Decision, Grade
from tracker.core.events.story import DiceRolled
from tracker.core.scheduler import TooManyMoments
from tracker.core.table import Table
from tracker.core.views import shifts
from tracker.dice.notation import faces_of
from tracker.dice.odds import TooLarge
from tracker.dice.source import DiceSource, Face, Roll, RollRequest, from_faces, from_typed
from tracker.dice.totals import bounds
from tracker.language.interpreter import perform
from tracker.language.registry import Registry
from tracker.record import replace

MOST_BRANCHES = 250
MOST_FREE_ROLLS = 200
MOST_MOMENTS = 500


class _WhatIf(DiceSource):
    """Takes the chosen case of each roll that has cases, and the lowest or highest of any other."""

    def __init__(self, path: Sequence[int], high: bool) -> None:
        super().__init__(None)
        self.path = list(path)
        self.widths: list[int] = []
        self.chance = Fraction(1)
        self.free_rolls = 0
        self.open_ended = False
        self._high = high

    def roll_untyped(self, request: RollRequest) -> tuple[Roll, str]:
        if request.cases is None:
            return self._extreme(request)
        cases = list(request.cases())
        if len(self.path) == len(self.widths):
            self.path.append(0)
        chance, typed = cases[self.path[len(self.widths)]]
        self.widths.append(len(cases))
        self.chance *= chance
        if typed[0].startswith("t"):
            return Roll(
                request.dice.text, request.purpose, int(typed[0][1:]), (), request.by
            ), "called"
        return from_typed(request, deque(typed))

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
    """`decision` is the line's likeliest way of succeeding, with every free die low."""

    decision: Decision
    chances: dict[Grade, Fraction] = field(default_factory=dict)
    outcomes: dict[str, Fraction] = field(default_factory=dict)
    dcs: list[int] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    rolls_dice: bool = False

    @property
    def summary(self) -> str:
        pieces = [] if self.rolls_dice else [self.decision.title]
        if self.dcs:
            pieces.append(f"DC {', '.join(map(str, self.dcs))}")
        if self.chances and self.rolls_dice:
            pieces.append(f"{percent(self.chances.get(Grade.SUCCESS, 0))} success")
        if Grade.DISASTER in self.chances and self.rolls_dice:
            pieces.append(f"{percent(self.chances[Grade.DISASTER])} disaster")
        losses = [f"Loses: {loss}" for loss in self.decision.losses]
        return " · ".join([*pieces, *losses, *self.changes, *self.decision.hints]) or "Rolls dice"


def percent(chance: Fraction | int) -> str:
    """Never 0% or 100% unless it is certain."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded in (0, 100) and chance * 100 != rounded:
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def forecast(registry: Registry, table: Table, line: str) -> Forecast:
    agenda = Agenda()

    def decide(path: Sequence[int], high: bool = False) -> tuple[Decision, _WhatIf]:
        dice_source = _WhatIf(path, high)
        decision = Decision(table, agenda, dice_source, entry=10**9)
        decision.most_moments = MOST_MOMENTS
        try:
            perform(registry.resolve(registry.expand(line, table), decision), decision)
        except TooManyMoments:
            raise TooLarge("That wait") from None
        return decision, dice_source

    def branches() -> Iterator[tuple[Decision, _WhatIf]]:
        path: list[int] = []
        for _ in range(MOST_BRANCHES):
            decision, dice_source = decide(path)
            yield decision, dice_source
            path = list(dice_source.path)
            while path and path[-1] + 1 == dice_source.widths[len(path) - 1]:
                path.pop()
            # Only a line with an outcome has odds; a wait's many rolls are not explored.
            if not path or decision.grade is None:
                return
            path[-1] += 1
        raise TooLarge("That")

    found = list(branches())
    decision, dice_source = max(
        found, key=lambda pair: (pair[0].grade is Grade.SUCCESS, pair[1].chance)
    )
    result = Forecast(decision, rolls_dice=bool(dice_source.widths or dice_source.free_rolls))
    for branch, its_source in found:
        if branch.grade:
            outcome = branch.title.rpartition(": ")[2]
            result.chances[branch.grade] = result.chances.get(branch.grade, 0) + its_source.chance
            result.outcomes[outcome] = result.outcomes.get(outcome, 0) + its_source.chance
    rolled = (change.event for change in decision.changes if isinstance(change.event, DiceRolled))
    result.dcs = [event.dc for event in rolled if event.dc is not None and decision.grade]
    if decision.grade or not dice_source.widths:
        high = decide(dice_source.path, high=True)[0] if dice_source.free_rolls else decision
        result.changes = _ranges(table, decision, high, dice_source.open_ended)
    return result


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
