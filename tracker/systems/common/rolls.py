"""Plain rolls and checks."""

from collections.abc import Mapping
from typing import Annotated

from tracker.core.decision import Decision
from tracker.core.state import Thing
from tracker.dice.totals import bounds
from tracker.errors import Refused
from tracker.language.argument_types import Label, Modifier, Notation
from tracker.language.commands import command
from tracker.language.names import Anything
from tracker.text import canonical


@command("roll", "roll 2d6+3", "roll 1d20+5 by=Vex dc=15 dice=12", short=["r"])
def roll(
    decision: Decision,
    dice: Notation,
    *,
    by: Annotated[Anything | None, "who rolls"] = None,
    dc: Annotated[Modifier | None, "the total to reach"] = None,
    check: Annotated[
        str, Label("athletics"), "the skill, so that gifts and effects add to it"
    ] = "",
) -> None:
    """Roll dice, or do arithmetic. See help dice."""
    if check and not by:
        raise Refused("check= needs to know whose it is. Add by=WHO.")
    who = f"{by.name} rolls" if by else "Roll"
    what = f"{check} {dice}" if check else dice
    bonuses = _bonuses(decision, by, canonical(check)) if by and check else {}
    rolled = decision.roll(
        dice,
        "Roll",
        by=by,
        bonuses=bonuses,
        dc=dc,
        tell=lambda working: decision.headline(f"{who} {what}: {working}"),
    )
    if decision.dice_source.typed:
        raise Refused(
            f"Too many faces for {dice}: {','.join(decision.dice_source.typed)} left over."
        )
    if dc is not None:
        decision.pass_or_fail(decision.title, rolled.total >= dc)
    elif dice.dice_terms:
        low, high = (end + sum(bonuses.values()) for end in bounds(dice))
        open_ended = any(dice_term.explode for dice_term in dice.dice_terms)
        decision.hint("Open-ended" if open_ended else f"{low} to {high}")
    decision.value = rolled.total


def _bonuses(decision: Decision, who: Thing, check: str) -> Mapping[str, int]:
    hooks = (system.check_bonuses for system in decision.ruleset.systems if system.check_bonuses)
    return {why: bonus for hook in hooks for why, bonus in hook(decision, who, check).items()}
