"""Deciding a line once for each way that its dice can fall, as far as its rules tell them apart."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from tracker.dice.odds import TooLarge, distribution
from tracker.dice.source import (
    DiceSource,
    Face,
    Roll,
    RollRequest,
    from_faces,
    from_total,
    from_typed,
)
from tracker.dice.totals import bounds
from tracker.dice.tree import faces_of
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.decision import SCRATCH_ENTRY, Decision
from tracker.engine.deciding.nesting import InnerLines
from tracker.engine.deciding.table import Table
from tracker.engine.time.scheduler import TooManyMoments
from tracker.errors import Code, Refused
from tracker.files import read_named_file
from tracker.language.binding import Binding
from tracker.language.declarations.commands import DefinedCommand
from tracker.language.inner_lines.one_line import TooManyLines
from tracker.language.interpreter import perform
from tracker.structs import replace

T = TypeVar("T")
_Path = tuple[int, ...]
_Known = dict[_Path, list[tuple[Fraction, Sequence[str]]]]
MOST_BRANCHES = 250
MOST_FREE_ROLLS = 200
MOST_MOMENTS = 500
MOST_INNER_LINES = 3_000
MOST_EVENTS_OF_A_MACRO = 20_000


class WhatIf(DiceSource):
    """Dice that fall in one chosen way.

    A roll that has cases, such as a check's hit and miss, takes the one that `path` gives for it.
    Any other is a free roll, and gives its lowest total, or with `high` its highest.

    widths: how many cases each roll on the path had. chance: that of the whole path.
    part, parts: where several make their own checks, which one is rolled for, and of how many.
    telling: the paths after which the next roll's total matters to a later check or comparison
        of a macro. Each total of such a roll is a case.
    first_free: the path before the first roll that had no cases, and the inner line that made it.
    """

    def __init__(
        self, path: Sequence[int], high: bool, part: int, known: _Known, telling: set[_Path]
    ) -> None:
        super().__init__(None)
        self.path = list(path)
        self.widths: list[int] = []
        self.chance = Fraction(1)
        self.free_rolls = 0
        self.open_ended = False
        self.parts = 0
        self.inner = InnerLines()
        self.first_free: tuple[_Path, int] | None = None
        self._high, self._part, self._known, self._telling = high, part, known, telling

    def chosen_from(self, items: Sequence[T]) -> Sequence[T]:
        if self.parts or self.typed:
            return items
        self.parts = len(items)
        return items[self._part : self._part + 1]

    def roll_untyped(self, request: RollRequest) -> tuple[Roll, str]:
        so_far = tuple(self.path[: len(self.widths)])
        if request.cases is None and (self.free_rolls or so_far not in self._telling):
            self.first_free = self.first_free or (so_far, self.inner.count)
            return self._extreme(request)
        if so_far not in self._known or self.free_rolls:
            self._known[so_far] = list(request.cases() if request.cases else _totals(request))
        cases = self._known[so_far]
        if len(self.path) == len(self.widths):
            self.path.append(0)
        chance, typed = cases[min(self.path[len(self.widths)], len(cases) - 1)]
        self.widths.append(len(cases))
        self.chance *= chance
        # An opposed check's case also has the faces of the roll that answers it.
        self.typed.extend(typed)
        if typed[0].startswith("t"):
            return from_total(request, int(self.typed.popleft()[1:]))
        return from_typed(request, self.typed)

    def _extreme(self, request: RollRequest) -> tuple[Roll, str]:
        self.free_rolls += 1
        if self.free_rolls > MOST_FREE_ROLLS:
            raise TooLarge("That")
        if any(term.explode or term.reroll for term in request.dice.dice_terms):
            self.open_ended |= request.dice.open_ended
            low, high = bounds(request.dice)
            return from_total(request, high if self._high and not self.open_ended else low)

        def draw(die: str) -> Face:
            return die, faces_of(die)[-1 if self._high else 0], False

        roll, working = from_faces(request, draw)
        return replace(roll, total=bounds(request.dice)[self._high]), working


def _totals(request: RollRequest) -> Iterator[tuple[Fraction, Sequence[str]]]:
    return ((chance, [f"t{total}"]) for total, chance in distribution(request.dice).items())


class Branch(NamedTuple):
    decision: Decision
    source: WhatIf
    refusal: Refused | None


class Explorer:
    """Decides a line for each path through the cases of its rolls."""

    def __init__(
        self,
        table: Table,
        agenda: Agenda,
        binding: Binding,
        part: int,
        keeps_refusals: bool = False,
    ) -> None:
        self._table, self._agenda, self._binding, self._part = table, agenda, binding, part
        self.is_macro = isinstance(binding.command, DefinedCommand)
        self._keeps_refusals = keeps_refusals or self.is_macro
        self._known: _Known = {}
        self._telling: set[_Path] = set()
        self._lines_left = MOST_INNER_LINES

    def decide(self, path: Sequence[int], high: bool = False) -> Branch:
        source = WhatIf(path, high, self._part, self._known, self._telling)
        decision = Decision(self._table, self._agenda, source, SCRATCH_ENTRY)
        decision.most_moments, decision.most_inner_lines = MOST_MOMENTS, self._lines_left
        decision.inner, decision.inputs.read_file = source.inner, read_named_file
        try:
            perform(self._binding, decision)
        except TooManyMoments:
            raise TooLarge("That wait") from None
        except TooManyLines:
            raise TooLarge("That") from None
        except Refused as refusal:
            is_too_much = refusal.code is Code.LIMIT or isinstance(refusal, TooLarge)
            if is_too_much or not self._keeps_refusals:
                raise
            return Branch(decision, source, refusal)
        finally:
            self._lines_left -= source.inner.count
        return Branch(decision, source, None)

    def branches(self) -> Iterator[Branch]:
        path: list[int] = []
        events = 0
        # A macro's forecast is limited by the work that it takes, and not by its branches.
        for _ in range(MOST_INNER_LINES if self.is_macro else MOST_BRANCHES):
            decision, source, refusal = branch = self.decide(path)
            events += len(decision.changes)
            if self.is_macro and events > MOST_EVENTS_OF_A_MACRO:
                break
            if self.is_macro and source.first_free:
                before, line = source.first_free
                if refusal or line < decision.inner.last_test:
                    self._telling.add(before)
                    self._known = {k: v for k, v in self._known.items() if len(k) < len(before)}
                    path = list(before)
                    continue
            yield branch
            path = list(source.path)
            while path and path[-1] + 1 == source.widths[len(path) - 1]:
                path.pop()
            # Only a line with an outcome has odds; a wait's many rolls are not explored.
            if not path or (decision.reply.outcome is None and not self.is_macro):
                return
            path[-1] += 1
        raise TooLarge("That")


def possible_decisions(table: Table, agenda: Agenda, binding: Binding) -> Iterator[Decision]:
    """The line decided in each way that its rules tell apart, with its free dice low and high.

    Ways that are refused are left out. Raises TooLarge if there are too many.
    """
    part, parts = 0, 1
    while part < parts:
        explorer = Explorer(table, agenda, binding, part, keeps_refusals=True)
        for low in explorer.branches():
            parts = low.source.parts or parts
            high = [explorer.decide(low.source.path, high=True)] if low.source.free_rolls else []
            yield from (each.decision for each in (low, *high) if not each.refusal)
        part += 1
