"""What a line would do, and its exact odds, without rolling a die.

The line is decided once for each result that its rules tell apart, so odds cannot drift from them.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from tracker.core.agenda import Agenda
from tracker.core.events.story import DiceRolled
from tracker.core.play import Grade, Play
from tracker.core.scheduler import TooManyMoments
from tracker.core.table import Table
from tracker.core.views import shifts
from tracker.dice.cup import Cup, Face, Roll, Throw, from_faces, from_typed
from tracker.dice.notation import faces_of
from tracker.dice.odds import TooLarge
from tracker.dice.totals import bounds
from tracker.language.interpreter import perform
from tracker.language.registry import Registry
from tracker.record import replace

MOST_BRANCHES = 250
MOST_FREE_ROLLS = 200
MOST_MOMENTS = 500


class _WhatIf(Cup):
    """Takes the chosen case of each roll that has cases, and the lowest or highest of any other."""

    def __init__(self, path: Sequence[int], high: bool) -> None:
        super().__init__(None)
        self.path = list(path)
        self.widths: list[int] = []
        self.chance = Fraction(1)
        self.free_rolls = 0
        self.open_ended = False
        self._high = high

    def roll_untyped(self, throw: Throw) -> tuple[Roll, str]:
        if throw.cases is None:
            return self._extreme(throw)
        cases = list(throw.cases())
        if len(self.path) == len(self.widths):
            self.path.append(0)
        chance, typed = cases[self.path[len(self.widths)]]
        self.widths.append(len(cases))
        self.chance *= chance
        if typed[0].startswith("t"):
            return Roll(throw.dice.text, throw.purpose, int(typed[0][1:]), (), throw.by), "called"
        return from_typed(throw, deque(typed))

    def _extreme(self, throw: Throw) -> tuple[Roll, str]:
        self.free_rolls += 1
        if self.free_rolls > MOST_FREE_ROLLS:
            raise TooLarge("That")
        handfuls = throw.dice.handfuls
        if any(h.explode or h.reroll for h in handfuls):
            self.open_ended |= any(h.explode for h in handfuls)
            low, high = bounds(throw.dice)
            total = high if self._high and not self.open_ended else low
            return Roll(throw.dice.text, throw.purpose, total, (), throw.by), "called"

        def draw(die: str) -> Face:
            return die, faces_of(die)[-1 if self._high else 0], False

        roll, working = from_faces(throw, draw)
        return replace(roll, total=bounds(throw.dice)[self._high]), working


@dataclass
class Forecast:
    """`play` is the line decided in its likeliest way of succeeding, with every free die low."""

    play: Play
    chances: dict[Grade, Fraction] = field(default_factory=dict)
    outcomes: dict[str, Fraction] = field(default_factory=dict)
    dcs: list[int] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    rolls_dice: bool = False

    @property
    def summary(self) -> str:
        pieces = [] if self.rolls_dice else [self.play.title]
        if self.dcs:
            pieces.append(f"DC {', '.join(map(str, self.dcs))}")
        if self.chances and self.rolls_dice:
            pieces.append(f"{percent(self.chances.get(Grade.SUCCESS, 0))} success")
        if Grade.DISASTER in self.chances and self.rolls_dice:
            pieces.append(f"{percent(self.chances[Grade.DISASTER])} disaster")
        losses = [f"Loses: {loss}" for loss in self.play.losses]
        return " · ".join([*pieces, *losses, *self.changes, *self.play.hints]) or "Rolls dice"


def percent(chance: Fraction | int) -> str:
    """Never 0% or 100% unless it is certain."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded in (0, 100) and chance * 100 != rounded:
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def forecast(registry: Registry, table: Table, line: str) -> Forecast:
    agenda = Agenda()

    def decide(path: Sequence[int], high: bool = False) -> tuple[Play, _WhatIf]:
        cup = _WhatIf(path, high)
        play = Play(table, agenda, cup, entry=10**9)
        play.most_moments = MOST_MOMENTS
        try:
            perform(registry.resolve(registry.expand(line, table), play), play)
        except TooManyMoments:
            raise TooLarge("That wait") from None
        return play, cup

    def branches() -> Iterator[tuple[Play, _WhatIf]]:
        path: list[int] = []
        for _ in range(MOST_BRANCHES):
            play, cup = decide(path)
            yield play, cup
            path = list(cup.path)
            while path and path[-1] + 1 == cup.widths[len(path) - 1]:
                path.pop()
            # Only a line with an outcome has odds; a wait's many rolls are not explored.
            if not path or play.grade is None:
                return
            path[-1] += 1
        raise TooLarge("That")

    found = list(branches())
    play, cup = max(found, key=lambda pair: (pair[0].grade is Grade.SUCCESS, pair[1].chance))
    result = Forecast(play, rolls_dice=bool(cup.widths or cup.free_rolls))
    for branch, its_cup in found:
        if branch.grade:
            outcome = branch.title.rpartition(": ")[2]
            result.chances[branch.grade] = result.chances.get(branch.grade, 0) + its_cup.chance
            result.outcomes[outcome] = result.outcomes.get(outcome, 0) + its_cup.chance
    rolled = (change.event for change in play.changes if isinstance(change.event, DiceRolled))
    result.dcs = [event.dc for event in rolled if event.dc is not None and play.grade]
    if play.grade or not cup.widths:
        high = decide(cup.path, high=True)[0] if cup.free_rolls else play
        result.changes = _ranges(table, play, high, cup.open_ended)
    return result


def _ranges(table: Table, low: Play, high: Play, open_ended: bool) -> list[str]:
    changes: dict[tuple[str, str], str] = {}
    for play, other in ((low, high), (high, low)):
        for shift in shifts(table, play, dict.fromkeys(change.id for change in play.changes)):
            twin = other.get(shift.holder.id, type(shift.holder))
            ends = sorted({shift.new.value, twin.balance(shift.pool) if twin else shift.new.value})
            text = str(shift)
            if shift.old and (open_ended or len(ends) > 1):
                after = "?" if open_ended else f"{ends[0]}…{ends[-1]}"
                text = f"{shift.holder.name} {shift.pool} {shift.old.value} → {after}"
            changes.setdefault((shift.holder.id, shift.pool), text)
    return list(changes.values())
