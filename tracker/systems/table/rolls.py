"""Plain rolls and checks."""

from collections.abc import Mapping
from typing import Annotated

from tracker.core.play import Play
from tracker.core.state import Thing
from tracker.dice.totals import bounds
from tracker.errors import Refused
from tracker.language.commands import command
from tracker.language.kinds import Label, Modifier, Notation
from tracker.language.names import Anything
from tracker.text import fold


@command("roll", "roll 2d6+3", "roll 1d20+5 by=Vex dc=15 dice=12", short=["r"])
def roll(
    play: Play,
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
    bonuses = _bonuses(play, by, fold(check)) if by and check else {}
    rolled = play.roll(
        dice,
        "Roll",
        by=by,
        bonuses=bonuses,
        dc=dc,
        tell=lambda working: play.headline(f"{who} {what}: {working}"),
    )
    if play.cup.typed:
        raise Refused(f"Too many faces for {dice}: {','.join(play.cup.typed)} left over.")
    if dc is not None:
        play.pass_or_fail(play.title, rolled.total >= dc)
    elif dice.handfuls:
        low, high = (end + sum(bonuses.values()) for end in bounds(dice))
        open_ended = any(handful.explode for handful in dice.handfuls)
        play.hint("Open-ended" if open_ended else f"{low} to {high}")
    play.value = rolled.total


def _bonuses(play: Play, who: Thing, check: str) -> Mapping[str, int]:
    hooks = (system.check_bonuses for system in play.game.systems if system.check_bonuses)
    return {why: bonus for hook in hooks for why, bonus in hook(play, who, check).items()}
