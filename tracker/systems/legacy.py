"""The old ways of rolling and concluding, until each rule system has moved onto checks."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from tracker.core import rolls
from tracker.core.decision import Decision
from tracker.core.events.story import DiceRolled
from tracker.core.reply import FAILURE, SUCCESS, Grade, Outcome
from tracker.core.state import DICE, Term, Thing
from tracker.dice.notation import Dice, parse
from tracker.dice.source import Cases, Roll


def roll(
    decision: Decision,
    dice: Dice | str,
    purpose: str,
    *,
    by: Thing | None = None,
    bonuses: Mapping[str, int] | None = None,
    dc: int | None = None,
    thresholds: Sequence[int] = (),
    cases: Cases | None = None,
    tell: Callable[[str], None] | None = None,
) -> Roll:
    whole = parse(rolls.with_terms(dice, (Term(*each) for each in (bonuses or {}).items())))
    edges = [*thresholds] if dc is None else [dc, *thresholds]
    cases = cases or (partial(rolls._banded, whole, edges) if edges else None)
    made, shown = rolls.draw(decision, whole, purpose, by, cases)
    if whole.dice_terms:
        decision.emit(decision.state(DICE), DiceRolled(made, dc))
    shown += "" if dc is None else f" vs {dc}"
    (tell or (lambda text: decision.reply.advise(f"{purpose} {dice}: {text}")))(shown)
    return made


def conclude(decision: Decision, headline: str, outcome: str, grade: Grade) -> None:
    decision.reply.conclude(Outcome(outcome, grade), headline)


def pass_or_fail(decision: Decision, headline: str, passed: bool) -> bool:
    decision.reply.conclude(SUCCESS if passed else FAILURE, headline)
    return passed
