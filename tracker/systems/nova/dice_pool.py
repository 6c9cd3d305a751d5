"""The d10 pool."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tracker.core.decision import Decision
from tracker.core.reply import Grade
from tracker.core.state import Thing
from tracker.core.table import Table
from tracker.dice.notation import parse
from tracker.dice.odds import distribution
from tracker.systems import legacy
from tracker.text import counted


@dataclass(frozen=True)
class DicePool:
    """`parts` are the traits that give its ordinary dice. Mega dice are rolled after them."""

    parts: Mapping[str, int]
    mega: int = 0

    @property
    def dice(self) -> int:
        return max(sum(self.parts.values()), 0)

    def notation(self, table: Table) -> str:
        least = table.number("nova.success")
        plain = f"{self.dice}d10cs>={least}"
        if self.mega <= 0:
            return plain
        scores = [0] * (least - 1) + [table.number("nova.mega.success")] * (10 - least)
        scores.append(table.number("nova.mega.ten"))
        mega = f"{self.mega}d10{{{','.join(map(str, scores))}}}"
        return f"{plain}+{mega}" if self.dice else mega

    def chances(self, table: Table) -> dict[int, Fraction]:
        return distribution(parse(self.notation(table)))

    def __str__(self) -> str:
        named = " + ".join(f"{name} {dots}" for name, dots in self.parts.items() if dots)
        return (named or "0 dice") + (f" + {self.mega} Mega" if self.mega > 0 else "")


@dataclass(frozen=True)
class Result:
    successes: int
    botched: bool


def roll_pool(decision: Decision, pool: DicePool, purpose: str, by: Thing, subject: str) -> Result:
    count = pool.dice + max(pool.mega, 0)
    least = decision.number("nova.success")

    def cases() -> list[tuple[Fraction, Sequence[str]]]:
        no_success, nor_a_one = Fraction(least - 1, 10) ** count, Fraction(least - 2, 10) ** count
        found = [(1 - no_success, "10"), (nor_a_one, "2"), (no_success - nor_a_one, "1")]
        return [(chance, [face] * count) for chance, face in found if chance]

    if not count:
        decision.reply.say(f"{subject}: no dice to roll")
        return Result(0, False)

    def tell(working: str) -> None:
        decision.reply.say(f"{subject}, {pool}: {working}")

    roll = legacy.roll(decision, pool.notation(decision), purpose, by=by, cases=cases, tell=tell)
    return Result(roll.total, not roll.total and any(face == 1 for _, face, _ in roll.faces))


def conclude(decision: Decision, headline: str, result: Result) -> None:
    grade = (
        Grade.SUCCESS if result.successes else Grade.DISASTER if result.botched else Grade.FAILURE
    )
    legacy.conclude(decision, headline, "botch" if result.botched else grade.value, grade)
    if result.successes:
        decision.reply.say(counted(result.successes, "success", "successes"))
