"""Help and odds."""

from collections.abc import Iterable
from typing import Annotated

from tracker.core.play import Grade, Play
from tracker.core.table import Table
from tracker.errors import Refused
from tracker.language import help as pages
from tracker.language.commands import Mode, command
from tracker.language.forecast import forecast, percent
from tracker.language.kinds import Earlier, Prose, Suggestion, WholeLine
from tracker.language.registry import registry_of
from tracker.text import fold


class Topic(Prose):
    about = "a verb, a rule system, lines, dice, durations or traits"

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return map(Suggestion, [*registry_of(table).verbs, *pages.TOPICS, "traits"])


@command("help", "help", "help cast", mode=Mode.LOOK, short=["?"])
def help(play: Play, topic: Annotated[str, Topic()] = "") -> None:
    """List the commands, or explain one with examples."""
    registry = registry_of(play)
    first, *rest = pages.about(registry, topic) if topic else pages.overview(registry)
    play.headline(first)
    for line in rest:
        play.say(line)


@command("odds", "odds 2d6 dc=7", "odds cast Vex plasma-blast", mode=Mode.LOOK)
def odds(play: Play, line: Annotated[WholeLine, "dice with dc=, or a line that rolls"]) -> None:
    """The exact chance that a roll, cast or test succeeds. Nothing is rolled."""
    registry = registry_of(play)
    asked = registry.expand(line, play)
    if fold(asked.split()[0]) not in registry.first_words:
        asked = f"roll {asked}"
    if registry.resolve(asked, play).command.mode is not Mode.PLAY:
        raise Refused("odds takes dice or a line of play, such as: odds 2d6 dc=7")
    seen = forecast(registry, play.before, asked)
    if not seen.chances:
        raise Refused("That neither succeeds nor fails, so it has no odds. For dice, add dc=N.")
    chance = seen.chances.get(Grade.SUCCESS, 0)
    play.value = float(chance)
    exactly = f" ({chance})" if chance.denominator in range(2, 100_000) else ""
    play.headline(f"{line}: {float(chance):.2%} to succeed{exactly}")
    play.say(" · ".join(f"{outcome} {percent(share)}" for outcome, share in seen.outcomes.items()))
    if seen.changes:
        play.say(" · ".join(seen.changes))
    play.assumed, play.missing_traits = seen.play.assumed, seen.play.missing_traits
