"""Rolls for damage and repair, which the house rule `swarms.fixed-damage` turns into averages."""

from tracker import api
from tracker.api import Decision, Table, Thing


def _fixed_average(dice: str) -> int:
    """The total with each die at the average that the book prints: a d10 is 6, and a d6 is 4."""

    def face(die: str) -> int:
        return int(die) // 2 + 1 if die.isdigit() else 0

    return api.evaluate(api.check_readable(dice), face)[0]


def rolled(decision: Decision, dice: str, purpose: str, by: Thing) -> int:
    """A roll for damage or repair, or its fixed average under that house rule."""
    if decision.rule("swarms.fixed-damage") or not api.check_readable(dice).dice_terms:
        return max(_fixed_average(dice), 0)
    made, working = api.roll(decision, dice, purpose, by=by, quiet=True)
    what, shown = api.public(purpose.lower()), api.arithmetic(decision, by, f"{dice}: {working}")
    decision.reply.show_roll("{who}: {what} {shown}", who=by, what=what, shown=shown)
    return max(made.total, 0)


def roll_rule(decision: Decision, key: str, purpose: str, by: Thing) -> int:
    """Roll the dice that a rule number gives, such as `swarms.emp.damage`."""
    return rolled(decision, str(decision.rule(key)), purpose, by)


def dice_for(table: Table, key: str) -> str:
    """The dice that a rule number gives, or their fixed average, for another rule to roll."""
    dice = str(table.rule(key))
    return str(_fixed_average(dice)) if table.rule("swarms.fixed-damage") else dice


def expected(table: Table, key: str) -> float:
    """What the dice of a rule number come to in the long run."""
    totals = api.distribution(api.check_readable(dice_for(table, key)))
    return float(sum(total * chance for total, chance in totals.items()))
