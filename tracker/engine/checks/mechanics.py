"""The one check. A game supplies a `Mechanic`, which only says how to roll and grade one."""

from abc import abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from tracker.dice.notation import parse
from tracker.dice.odds import distribution
from tracker.dice.source import Cases
from tracker.engine.checks.rolls import arithmetic, draw, merged_cases
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.events.story import DiceRolled
from tracker.engine.replies.phrases import Words, depends_on, figure, omissible, public
from tracker.engine.replies.reply import Check, LineKind, Outcome
from tracker.engine.state.base import DICE
from tracker.engine.state.things import Thing
from tracker.engine.stats.pools import spend
from tracker.engine.stats.resolver import Stat
from tracker.errors import Refused
from tracker.structs import Frozen, replace


class Result(NamedTuple):
    """How a roll is graded. `degree` is the game's measure, such as successes past those needed."""

    outcome: Outcome | None
    degree: int = 0
    critical: bool = False


class Possibility(NamedTuple):
    """A way that the dice can fall. `faces` is given only where the total does not tell all."""

    chance: Fraction
    total: int
    faces: tuple[int, ...] = ()

    @property
    def typed(self) -> list[str]:
        return list(map(str, self.faces)) or [f"t{self.total}"]


class CheckRequest(Frozen):
    """A check that is about to be made.

    purpose: a fixed phrase with no names in it, by which a correction matches old dice.
    dc: the total to reach, or whatever the mechanic takes as a difficulty.
    against: the thing whose figure the DC is.
    thresholds: other totals at which the line's outcome changes, for its odds.
    label: how its line starts, if not with the purpose.
    """

    mechanic: "Mechanic"
    who: Thing | None
    purpose: str
    stat: Stat
    dc: int | None = None
    against: Thing | None = None
    thresholds: Sequence[int] = ()
    label: Words = ()

    def graded(self, table: Table, total: int, faces: tuple[int, ...]) -> Check:
        """The check that these dice would make."""
        result = self.mechanic.judge(table, self, total, faces)
        who = self.who.id if self.who else ""
        terms = tuple(term for term in self.stat.terms if term.amount)
        return Check(who, self.purpose, terms, self.dc, total, faces, *result)

    def roll(self, decision: Decision, cases: Cases | None = None, *, quiet: bool = False) -> Check:
        """Roll, grade, record and show a check, with any change that was made to it afterwards."""
        check, shown = roll_check(decision, self, cases)
        if not quiet:
            decision.reply.add((*(self.label or public(self.purpose)), " ", *shown), LineKind.ROLL)
        return finish_check(decision, self, check)

    def oppose(
        self,
        decision: Decision,
        second: "CheckRequest",
        *,
        unless_failed: bool = False,
        cases: Cases | None = None,
    ) -> "Contest":
        """An opposed check. With `unless_failed`, the second does not roll if this one has failed.

        `cases` are those of both rolls together, for a caller that tells fewer of them apart.
        """
        cases = cases or partial(_pairs, decision, self, second, unless_failed)
        own = self.roll(decision, cases)
        if unless_failed and not own.passed:
            return Contest(own, None, None)
        other = second.roll(decision)
        ours, theirs = (
            _rank(
                request.mechanic, Result(check.outcome, check.degree, check.critical), check.total
            )
            for request, check in ((self, own), (second, other))
        )
        return Contest(own, other, None if ours == theirs else own if ours > theirs else other)


class Mechanic(Frozen):
    @abstractmethod
    def dice(self, table: Table, request: CheckRequest) -> str:
        """The notation to roll."""

    @abstractmethod
    def judge(
        self, table: Table, request: CheckRequest, total: int, faces: Sequence[int]
    ) -> Result:
        """Grade a roll. It has no faces if its total was called out."""

    @abstractmethod
    def shown(self, table: Table, request: CheckRequest, total: int, working: str) -> str:
        """The arithmetic, up to the DC."""

    def shown_dc(self, request: CheckRequest) -> str:
        return "" if request.dc is None else f" vs {request.dc}"

    def rank(self, result: Result, total: int) -> tuple[int, ...] | None:
        """In an opposed check the higher rank wins. None cannot win."""
        return (total,)

    def possibilities(self, table: Table, request: CheckRequest) -> Iterable[Possibility]:
        totals = distribution(parse(self.dice(table, request)))
        return (Possibility(chance, total) for total, chance in totals.items())


def roll_check(
    decision: Decision, request: CheckRequest, cases: Cases | None = None, *, explored: bool = True
) -> tuple[Check, Words]:
    """The first half of `CheckRequest.roll`: the check as it fell, and its arithmetic.

    A forecast tries each of its results, if it is `explored`.
    """
    mechanic, who = request.mechanic, request.who
    dice = parse(mechanic.dice(decision, request))
    cases = cases or (partial(_cases, decision, request) if explored else None)
    roll, working = draw(decision, dice, request.purpose, who, cases)
    if dice.dice_terms:
        decision.emit(decision.state(DICE), DiceRolled(roll, request.dc))
    shown = arithmetic(decision, who, mechanic.shown(decision, request, roll.total, working))
    if dc := mechanic.shown_dc(request):
        owner = request.against
        shown += omissible((*figure(owner, dc), *depends_on(owner.id)) if owner else public(dc))
    faces = tuple(face for _, face, _ in roll.faces)
    return request.graded(decision, roll.total, faces), shown


def finish_check(decision: Decision, request: CheckRequest, check: Check) -> Check:
    """The second half of `CheckRequest.roll`: apply any changes made to it, and keep it."""
    nth = sum(each.who == check.who for each in decision.reply.checks)
    for change in decision.inputs.roll_changes:
        if (change.who, change.nth) == (check.who, nth):
            rule = decision.ruleset.roll_changes.get(change.verb)
            if rule is None:
                raise Refused(f"This campaign's game has no {change.verb}.")
            check = rule(decision, request, check, change.pool)
    decision.reply.checks.append(check)
    return check


def reroll(decision: Decision, request: CheckRequest, check: Check, pool: str) -> Check:
    """Roll a check again, and keep the new result. The first faces stay on record."""
    if pool and request.who is None:
        raise Refused("Nobody made that roll, so nobody can pay for another.")
    if pool and request.who:
        spend(decision, request.who, pool, 1, "reroll")
    again, shown = roll_check(decision, replace(request, purpose="Reroll"))
    decision.reply.show_roll("Reroll {shown}", shown=shown)
    return replace(again, purpose=check.purpose)


def _cases(table: Table, request: CheckRequest) -> list[tuple[Fraction, Sequence[str]]]:
    """The possibilities that the rules tell apart, each with an example."""
    edges = sorted(request.thresholds)
    judge = partial(request.mechanic.judge, table, request)
    return merged_cases(
        ((judge(each.total, each.faces), bisect_right(edges, each.total)), each.chance, each.typed)
        for each in request.mechanic.possibilities(table, request)
    )


class Contest(NamedTuple):
    """`second` is None if it was not rolled, and `winner` if neither won."""

    first: Check
    second: Check | None
    winner: Check | None


def _rank(mechanic: Mechanic, result: Result, total: int) -> tuple[int, ...]:
    return mechanic.rank(result, total) or ()


def _pairs(
    table: Table, first: CheckRequest, second: CheckRequest, unless_failed: bool
) -> list[tuple[Fraction, Sequence[str]]]:
    """Both rolls' cases together, by the first one's result and by who wins."""

    def ranked(request: CheckRequest) -> Iterator[tuple[tuple[int, ...], Result, Possibility]]:
        for each in request.mechanic.possibilities(table, request):
            result = request.mechanic.judge(table, request, each.total, each.faces)
            yield _rank(request.mechanic, result, each.total), result, each

    others = sorted(ranked(second), key=lambda found: found[0])
    ranks = [rank for rank, _, _ in others]
    below = [Fraction(0), *accumulate(each.chance for _, _, each in others)]

    def cases() -> Iterator[tuple[Hashable, Fraction, list[str]]]:
        for rank, result, own in ranked(first):
            if unless_failed and not (result.outcome and result.outcome.passed):
                yield result, own.chance, own.typed
                continue
            edges = (0, bisect_left(ranks, rank), bisect_right(ranks, rank), len(ranks))
            for band, (start, end) in enumerate(pairwise(edges)):
                if start < end:
                    chance = own.chance * (below[end] - below[start])
                    yield (result, band), chance, own.typed + others[start][2].typed

    return merged_cases(cases())
