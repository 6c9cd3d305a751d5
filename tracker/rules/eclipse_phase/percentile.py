"""The d100 test of Eclipse Phase: roll 00 to 99, at or under the target number."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from tracker import api
from tracker.api import Table

GAME_RULES = api.read_rules(__file__, "eclipse-phase.")
TEST_RULES = tuple(rule for rule in GAME_RULES if rule.key.startswith("swarms."))

FACES = range(100)
_POSSIBILITIES = tuple(api.Possibility(Fraction(1, len(FACES)), face) for face in FACES)


def divided(amount: int, divisor: int) -> int:
    """Divide as the game does: to the nearest whole number, halves up."""
    return (2 * amount + divisor) // (2 * divisor)


# The odds of an attack on several targets grade every face hundreds of times.
@cache
def result(*, passed: bool, superior: int = 0, critical: bool = False) -> api.Result:
    """A graded test, whose degree is its number of superior results. A critical replaces those."""
    quality = "critical" if critical else ("", "superior", "twice superior")[superior]
    grade = api.Grade.SUCCESS if passed else api.Grade.DISASTER if critical else api.Grade.FAILURE
    outcome = api.Outcome("success" if passed else "failure", grade, quality)
    return api.Result(outcome, 0 if critical else superior, critical)


class Percentile(api.Mechanic):
    """The mechanic of one d100 test, against its target number.

    steps: a success at or over each of these, or a failure at or under, is a superior result.
    defaulted: the skill is lacking, so that no success is critical.
    pool: what was spent on the test before the roll.
    """

    target: int
    steps: tuple[int, int]
    defaulted: bool = False
    pool: str = ""

    def result_of(self, face: int) -> api.Result:
        """00 always succeeds, 99 always fails, and doubles are critical."""
        passed = face == 0 or (face <= self.target and face != 99)
        superior = sum(face >= step if passed else face <= step for step in self.steps)
        critical = face % 11 == 0 and not (passed and self.defaulted)
        return result(passed=passed, superior=superior, critical=critical)

    def dice(self, table: Table, request: api.CheckRequest) -> str:
        return "1d00"

    def judge(
        self, table: Table, request: api.CheckRequest, total: int, faces: Sequence[int]
    ) -> api.Result:
        return self.result_of(total)

    def shown(self, table: Table, request: api.CheckRequest, total: int, working: str) -> str:
        stat = request.stat
        target = f"{stat.base.label} {stat}".strip()
        return f"{total:02} vs {target}: {self.result_of(total).outcome}"

    def rank(self, result: api.Result, total: int) -> tuple[int, ...] | None:
        return (result.critical, total) if result.outcome and result.outcome.passed else None

    def possibilities(self, table: Table, request: api.CheckRequest) -> Sequence[api.Possibility]:
        return _POSSIBILITIES
