"""The d10 pool: how it is read from a sheet, rolled and graded."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from tracker import api
from tracker.api import Table, Thing, replace
from tracker.rules.aberrant.nova.state import Item

BOTCH = api.Outcome("botch", api.Grade.DISASTER)

Scores = tuple[int, ...]
"""The successes that each face of a die gives, from 1 to 10."""


class DicePool(api.Mechanic):
    """A check's stat is its number of dice, and its DC the successes needed: 1 unless given.

    mega: the Mega dice, which are rolled last.
    ability: the dots of the ability or power in the pool, if it has one.
    cap: the most successes that count.
    automatic: successes that need no die.
    """

    mega: int = 0
    ability: int | None = None
    cap: int | None = None
    automatic: int = 0

    def dice(self, table: Table, request: api.CheckRequest) -> str:
        count = request.stat.value
        terms = [f"{count}d10cs>={table.number('nova.success')}"] if count > 0 else []
        if self.mega > 0:
            terms.append(f"{self.mega}d10{{{','.join(map(str, _mega_scores(table)))}}}")
        terms += [f"{self.automatic}[Willpower]"] if self.automatic else []
        return "+".join(terms) or "0"

    def counted(self, total: int) -> int:
        return total if self.cap is None else min(total, self.cap)

    def judge(
        self, table: Table, request: api.CheckRequest, total: int, faces: Sequence[int]
    ) -> api.Result:
        needed = request.dc or 1
        if self.counted(total) >= needed:
            return api.Result(api.Outcome.SUCCESS, self.counted(total) - needed)
        botched = total < needed and self._botched(table, needed - total, total, faces.count(1))
        return api.Result(BOTCH if botched else api.Outcome.FAILURE)

    def _botched(self, table: Table, margin: int, total: int, ones: int) -> bool:
        if self.ability is not None and table.rule("nova.botch") == "margin":
            return margin + ones > self.ability + table.number("nova.botch.margin")
        return total == 0 and ones > 0

    def shown(self, table: Table, request: api.CheckRequest, total: int, working: str) -> str:
        stat = request.stat
        pool = stat.working or f"{stat.base.label} {stat.base.amount}".strip()
        pool += "".join(f" {term}" for term in stat.modifiers)
        pool += f" + {self.mega} Mega" if self.mega > 0 else ""
        if max(stat.value, self.mega, self.automatic) <= 0:
            return f"{pool}: no dice to roll"
        faces = working.removesuffix(f" = {total}")
        return f"{pool}: {faces} = {api.counted(total, 'success', 'successes')}"

    def shown_dc(self, request: api.CheckRequest) -> str:
        return f", needs {request.dc}" if request.dc and request.dc > 1 else ""

    def rank(self, result: api.Result, total: int) -> tuple[int, ...] | None:
        return (self.counted(total),) if result.outcome and result.outcome.passed else None

    def possibilities(self, table: Table, request: api.CheckRequest) -> Iterator[api.Possibility]:
        needed = request.dc or 1
        totals = api.distribution(api.check_readable(self.dice(table, request)))
        yield from (api.Possibility(p, total) for total, p in totals.items() if total >= needed)
        least = table.number("nova.success")
        plain = tuple(int(face >= least) for face in range(1, 11))
        dice = (plain,) * max(request.stat.value, 0) + (_mega_scores(table),) * max(self.mega, 0)
        most_ones = max(self.ability or 0, 0) + table.number("nova.botch.margin") + 1
        if needed > self.automatic:
            for each in _failures(dice, needed - self.automatic, most_ones):
                yield each._replace(total=each.total + self.automatic)


def _mega_scores(table: Table) -> Scores:
    least = table.number("nova.success")
    below_ten = (0,) * (least - 1) + (table.number("nova.mega.success"),) * (10 - least)
    return (*below_ten, table.number("nova.mega.ten"))


@lru_cache(maxsize=256)
def _failures(dice: tuple[Scores, ...], needed: int, most_ones: int) -> list[api.Possibility]:
    """The ways to fall short, told apart by their successes and their 1s."""
    ways: dict[tuple[int, int], tuple[int, tuple[int, ...]]] = {(0, 0): (1, ())}
    for scores in dice:
        before, ways = ways, {}
        for (total, ones), (count, faces) in before.items():
            for face, scored in enumerate(scores, 1):
                if total + scored < needed:
                    key = total + scored, min(ones + (face == 1), most_ones)
                    so_far, example = ways.get(key) or (0, (*faces, face))
                    ways[key] = so_far + count, example
    return [
        api.Possibility(Fraction(count, 10 ** len(dice)), total, faces)
        for (total, _), (count, faces) in ways.items()
    ]


def dots_of(table: Table, who: Thing, name: str) -> int:
    """The dots of a trait that most sheets lack. Unlike `score`, it notes no missing stat."""
    if name in who.traits or (isinstance(who, Item) and name in who.fittings):
        return api.score(table, who, name)
    return sum(term.amount for term in api.modifiers_to(table, who, name))


def mega_dice(table: Table, who: Thing, attributes: Iterable[str]) -> int:
    return sum(dots_of(table, who, f"mega-{name}") for name in attributes)


def pool_check(
    table: Table,
    who: Thing,
    purpose: str,
    parts: Mapping[str, int],
    pool: DicePool,
    *,
    label: api.Words = (),
    also: Iterable[str] = (),
    bonus: int = 0,
) -> api.CheckRequest:
    """A check of the dice in `parts`, changed by whatever changes the roller's rolls."""
    selectors = frozenset(("rolls", *also))
    working = " + ".join(f"{name} {dots}" for name, dots in parts.items() if dots)
    base = api.Term("+".join(parts), sum(parts.values()))
    modifiers = (
        *api.modifiers_to(table, who, *selectors),
        *([api.Term("bonus", bonus)] if bonus else []),
    )
    stat = api.Stat(base, modifiers, working, selectors)
    return api.CheckRequest(pool, who, purpose, stat, label=label)


def harder(
    table: Table, request: api.CheckRequest, difficulty: int, selector: str
) -> api.CheckRequest:
    """The check with more successes needed: `difficulty`, and the roller's modifiers to that."""
    terms = api.modifiers_to(table, request.who, selector) if request.who else ()
    needed = (request.dc or 1) + difficulty + sum(term.amount for term in terms)
    return replace(request, dc=needed if needed > 1 else None)
