"""The odds of a line, without rolling it."""

from functools import partial
from typing import Annotated

from tracker.engine.deciding.decision import Decision
from tracker.errors import Refused
from tracker.language.arguments.basic import WholeLine
from tracker.language.declarations.commands import Mode, command
from tracker.language.loose.reader import understood
from tracker.language.previews.forecast import Forecast, forecast, percent
from tracker.language.registry import registry_of
from tracker.text import canonical


@command("odds", "odds 2d6 dc=7", "odds cast Vex plasma-blast", mode=Mode.LOOK)
def odds(
    decision: Decision, line: Annotated[WholeLine, "dice with dc=, or a line that rolls"]
) -> None:
    """The exact chance that a roll, cast or test succeeds. Nothing is rolled."""
    line, seen = understood(decision.before, line, partial(_forecast, decision))
    if not seen.chances:
        raise Refused("That neither succeeds nor fails, so it has no odds. For one roll, add dc=N.")
    reply, parts = decision.reply, [seen, *seen.others]
    decision.assumed, decision.defaults = seen.decision.assumed, seen.decision.defaults
    if seen.others:
        reply.value = [float(part.success) for part in parts]
        reply.answer(f"{line}: the chance of each")
        for part in parts:
            reply.advise(f"{part.roller}: {_shares(part)}")
        if seen.is_one_rollers and seen.changes:
            reply.advise(" · ".join(seen.changes))
        return
    chance = seen.success
    reply.value = float(chance)
    exactly = f" ({chance})" if chance.denominator in range(2, 100_000) else ""
    reply.answer(f"{line}: {float(chance):.2%} to succeed{exactly}")
    reply.advise(_shares(seen))
    if seen.changes:
        reply.advise(" · ".join(seen.changes))


def _forecast(decision: Decision, line: str) -> Forecast:
    registry = registry_of(decision)
    asked = registry.expand(line, decision)
    if canonical(asked.split()[0]) not in registry.first_words:
        asked = f"roll {asked}"
    if registry.resolve(asked, decision).command.mode is not Mode.PLAY:
        raise Refused("odds takes dice or a line of play, such as: odds 2d6 dc=7")
    return forecast(decision.before, asked)


def _shares(seen: Forecast) -> str:
    shares = {**seen.outcomes, "refused": seen.refused} if seen.refused else seen.outcomes
    return " · ".join(f"{outcome} {percent(share)}" for outcome, share in shares.items())
