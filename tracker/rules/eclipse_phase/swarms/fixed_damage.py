"""Rolls for damage and repair, which the house rule `swarms.fixed-damage` turns into averages."""

from tracker.api import (
    Decision,
    Thing,
    arithmetic,
    check_readable,
    evaluate,
    public,
    roll,
)


def rolled(decision: Decision, dice: str, purpose: str, by: Thing) -> int:
    """A roll for damage or repair, or its fixed average under that house rule."""
    notation = check_readable(dice)
    if decision.rule("swarms.fixed-damage") or not notation.dice_terms:
        return max(evaluate(notation, _average_face)[0], 0)
    made, working = roll(decision, dice, purpose, by=by, quiet=True)
    shown = arithmetic(decision, by, f"{dice}: {working}")
    decision.reply.show_roll(
        "{who}: {what} {shown}", who=by, what=public(purpose.lower()), shown=shown
    )
    return max(made.total, 0)


def _average_face(die: str) -> int:
    return int(die) // 2 + 1 if die.isdigit() else 0


def roll_rule(decision: Decision, key: str, purpose: str, by: Thing) -> int:
    """Roll the dice that a rule number gives, such as `swarms.emp.damage`."""
    return rolled(decision, str(decision.rule(key)), purpose, by)


def dice_for(decision: Decision, key: str) -> str:
    """The dice that a rule number gives, or their average, for another rule to roll."""
    dice = str(decision.rule(key))
    fixed = decision.rule("swarms.fixed-damage")
    return str(evaluate(check_readable(dice), _average_face)[0]) if fixed else dice
