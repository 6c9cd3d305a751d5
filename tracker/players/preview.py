"""What a player's line would do, and what could come next in it. Nothing is rolled."""

from contextlib import suppress

import msgspec

from tracker.dice.notation import parse
from tracker.engine.replies.reply import Grade
from tracker.engine.state.things import Actor
from tracker.errors import Refused
from tracker.history.attempt import rolls_in
from tracker.language.binding import COMMON_FLAGS
from tracker.language.completion import complete
from tracker.language.declarations.commands import DefinedCommand
from tracker.language.previews.forecast import Forecast, forecast, percent
from tracker.language.registry import registry_of
from tracker.players import verbs
from tracker.players.deciding import or_refusal
from tracker.players.reading import MAX_LINE_LENGTH, read_line
from tracker.players.sender import Intent, Sender
from tracker.text import canonical, quote

MOST_SUGGESTIONS, MOST_ROLLS = 12, 6
_NOT_SUGGESTED = {*COMMON_FLAGS, *(f"{option}=" for option in verbs.CLOSED_OPTIONS)}


class PlayersPreview(msgspec.Struct, frozen=True):
    """suggestions: each word that could come next, and the whole line that it makes.

    dice: the player's own rolls if it goes well, in the order that `dice=` takes them.
    """

    ok: bool
    text: str
    waits: bool = False
    suggestions: tuple[tuple[str, str], ...] = ()
    dice: tuple[str, ...] = ()


def odds_asked(line: str) -> str:
    """What follows `odds`, if the line starts with that."""
    verb, _, rest = line.strip().partition(" ")
    return rest if canonical(verb) == "odds" else ""


def preview(sender: Sender, line: str) -> PlayersPreview:
    suggestions = _suggestions(sender, line) if len(line) <= MAX_LINE_LENGTH else ()
    intent = or_refusal(read_line, sender, odds_asked(line) or line)
    if isinstance(intent, Refused):
        return PlayersPreview(False, str(intent), suggestions=suggestions)
    seen = _forecast(intent)
    # Against a stand-in, the odds would be wrong.
    is_exact = all(map(sender.policy.is_players, intent.named))
    parts = _odds(sender, seen) if seen and is_exact else []
    parts.append("Waits for the GM" if intent.waits else "Runs at once")
    dice = _dice(sender, seen, is_exact) if seen else ()
    return PlayersPreview(True, " · ".join(parts), intent.waits, suggestions, dice)


def _forecast(intent: Intent) -> Forecast | None:
    """A macro gets no forecast, since its lines are the GM's and may name anything."""
    if intent.binding and not isinstance(intent.binding.command, DefinedCommand):
        with suppress(Refused):
            return forecast(intent.sender.known, intent.pinned, intent.sender.knowledge.agenda)
    return None


def _odds(sender: Sender, seen: Forecast) -> list[str]:
    parts = []
    if seen.chances and seen.rolls_dice and not seen.others:
        parts.append(f"{percent(seen.success)} success")
        if Grade.DISASTER in seen.chances:
            parts.append(f"{percent(seen.chances[Grade.DISASTER])} disaster")
    changed = (each.id for each in seen.decision.changes if isinstance(each.state, Actor))
    return [*parts, *seen.changes] if all(map(sender.policy.is_players, changed)) else parts


def _dice(sender: Sender, seen: Forecast, is_exact: bool) -> tuple[str, ...]:
    """After the first roll, how many dice there are may depend on a foe's figures."""
    found: list[str] = []
    for roll in rolls_in(seen.decision.changes):
        if roll.by in sender.own or not roll.by:
            dice = "+".join(f"{t.count}d{t.die}" for t in parse(roll.notation).dice_terms)
            found.append(f"{roll.purpose} {dice}" if is_exact or not found else roll.purpose)
    return tuple(found[:MOST_ROLLS])


def _suggestions(sender: Sender, line: str) -> tuple[tuple[str, str], ...]:
    known, registry = sender.known, registry_of(sender.known)
    first, space, _ = line.lstrip().partition(" ")
    verb = registry.verb_for(first)
    commands = verbs.open_commands(known) if sender.in_play else []
    start, words = 0, []
    if not space:
        words = sorted({c.verb for c in commands if c.verb.startswith(canonical(first))})
    elif canonical(first) not in known.house_rules.aliases:
        for command in [each for each in commands if each.verb == verb][:1]:
            if isinstance(command, DefinedCommand):
                # What its lines would suggest may be the GM's, so only names are.
                start = line.rfind(" ") + 1
                names = (quote(each.name) for each in sender.own.values())
                words = [n for n in names if canonical(n).startswith(canonical(line[start:]))]
            else:
                with suppress(Refused):
                    found = complete(known, line)
                    start, words = found.start, [each.text for each in found.suggestions]
    kept = [word for word in words if word not in _NOT_SUGGESTED and word != '""']
    return tuple(
        (word, line[:start] + word + " " * (not word.endswith("=")))
        for word in kept[:MOST_SUGGESTIONS]
    )
