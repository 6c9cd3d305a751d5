"""Choosing which lines of a script run: `if`, `else` and braces."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import cache, partial

from tracker.dice.source import stand_in_dice
from tracker.engine.checks import rolls
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.decision import SCRATCH_ENTRY, Decision
from tracker.engine.replies.phrases import private
from tracker.engine.replies.reply import Grade, LineKind, Outcome
from tracker.errors import Refused
from tracker.language.arguments.dice import DiceType
from tracker.language.inner_lines.one_line import count_line, run_line
from tracker.language.script_checks import check_outcome_name
from tracker.language.script_syntax import (
    COMPARISONS,
    Arguments,
    Comparison,
    Fillable,
    Script,
    Statement,
    lines_in,
)
from tracker.language.words import Word

MOST_IN_A_TRIAL = 20
_OF_ATTACKS = ("hit", "miss", "critical")


def run_script(
    decision: Decision,
    script: Script,
    arguments: Arguments,
    run: Callable[[Word], None],
    guard: Callable[[Fillable], AbstractContextManager[None]],
) -> None:
    """`run` each line whose conditions hold. `guard` deals with a refusal of it, or of its `if`."""
    inner = decision.inner
    for chain in _chains(script):
        taken, before = None, inner.checks
        for statement in chain:
            holds: bool | None = None
            with guard(statement.lines[0]):
                holds = _holds(decision, statement, arguments)
                if holds and isinstance(statement.body, Fillable):
                    run(statement.body.filled(arguments))
            if holds and not isinstance(statement.body, Fillable):
                run_script(decision, statement.body, arguments, run, guard)
            if holds is not False:
                taken = statement if holds else None
                break
        if inner.checks == before and not inner.is_trial:
            skipped = lines_in(tuple(each for each in chain if each is not taken))
            trials = (partial(_trial, decision, line, arguments, inner.who) for line in skipped)
            inner.skipped += tuple(map(cache, trials))


def _chains(script: Script) -> list[list[Statement]]:
    """Each statement with the `else` ones that follow it."""
    chains: list[list[Statement]] = []
    for statement in script:
        chains.append([*(chains.pop() if statement.otherwise else ()), statement])
    return chains


def _trial(decision: Decision, line: Fillable, arguments: Arguments, who: str) -> Outcome | None:
    """An outcome that a skipped line might have had, or None if it makes no check."""
    scratch = Decision(decision.unnoted(), Agenda(), stand_in_dice(), SCRATCH_ENTRY)
    scratch.inputs.recalled_names = decision.inputs.recalled_names
    scratch.inner.is_trial, scratch.inner.who, scratch.inner.depth = True, who, 1
    scratch.most_inner_lines = scratch.most_moments = MOST_IN_A_TRIAL
    with suppress(Refused):
        run_line(scratch, line.filled(arguments), {"force"})
    return scratch.inner.outcome


def _holds(decision: Decision, statement: Statement, arguments: Arguments) -> bool | None:
    """None if it asks about a check that was skipped. Its `else` does not run either."""
    for each in statement.conditions:
        holds = (
            _compare(decision, each, arguments)
            if isinstance(each, Comparison)
            else _came_out(decision, each)
        )
        if not holds:
            return holds
    return True


def _came_out(decision: Decision, name: str) -> bool | None:
    """Whether the latest check had that outcome. None if the one that is meant was skipped."""
    inner = decision.inner
    check_outcome_name(decision, name)
    skipped = filter(None, (trial() for trial in inner.skipped))
    if any(_means_skipped(name, inner.outcome, each) for each in skipped):
        return None
    if inner.outcome is None:
        raise Refused(f"if {name} needs a check with a target before it, and none was made.")
    general = {
        **dict.fromkeys(("success", "hit"), inner.outcome.passed),
        **dict.fromkeys(("failure", "miss"), not inner.outcome.passed),
        "critical": inner.critical,
        "botch": inner.outcome.grade is Grade.DISASTER,
    }
    return inner.outcome.name == name or general.get(name, False)


def _means_skipped(name: str, made: Outcome | None, skipped: Outcome) -> bool:
    """Whether `if NAME` is about a check that was skipped, and not the one made before that.

    It is, unless the word suits only the earlier one, as `miss` suits an attack and not a save.
    """
    of_attack = name in _OF_ATTACKS
    fits_made = made is not None and (made.name in _OF_ATTACKS) == of_attack
    return not fits_made or (skipped.name in _OF_ATTACKS) == of_attack


def _compare(decision: Decision, test: Comparison, arguments: Arguments) -> bool:
    totals = []
    with decision.own_line():
        for side in (test.left, test.right):
            dice = DiceType().read(side.filled(arguments), decision)
            made, working = rolls.roll(decision, dice, "Condition", quiet=True)
            if dice.dice_terms:
                decision.reply.add(private(f"Condition {dice}: {working}"), LineKind.ROLL)
            totals.append(made.total)
    count_line(decision)
    decision.inner.last_test = decision.inner.count
    return bool(COMPARISONS[test.sign](*totals))
