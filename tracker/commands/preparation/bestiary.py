"""Searching the templates."""

from fractions import Fraction
from typing import Annotated

from tracker.engine.deciding.decision import Decision
from tracker.engine.state.prepared import HIT_DICE, Template
from tracker.errors import Refused
from tracker.language.arguments.basic import ArgumentType, Prose
from tracker.language.declarations.commands import Mode, command
from tracker.language.declarations.wordings import Wording
from tracker.language.words import Word
from tracker.text import counted, folded, listing, quote

_MOST_LISTED = 30
_RATINGS = ("cr", "challenge-rating", "level")


def _as_rating(text: object) -> Fraction | None:
    """Such as `3`, `1/4` or `0.5`."""
    try:
        return Fraction(str(text)) if len(str(text)) < 10 and "e" not in str(text).lower() else None
    except (ValueError, ZeroDivisionError):
        return None


def _rating(template: Template) -> Fraction | None:
    return next((_as_rating(template.traits[k]) for k in _RATINGS if k in template.traits), None)


class Ratings(ArgumentType):
    label, about = "N", "a challenge rating or level, or a range: 1/2-3"
    examples = ("3", "1/2-2")

    def read(self, word: Word, decision: Decision) -> tuple[Fraction, Fraction]:
        first, dash, last = word.text.replace("–", "-").partition("-")
        low, high = _as_rating(first), _as_rating(last if dash else first)
        if low is None or high is None or low > high:
            raise Refused(
                f'cr= takes a rating such as 1/2, or a range such as 2-4, not "{word.text[:40]}".'
            )
        return low, high


@command(
    "bestiary",
    "bestiary",
    "bestiary fire cr=1/2-3",
    mode=Mode.LOOK,
    wordings=[Wording("templates, monsters, list templates, list monsters", answers=True)],
    tasks="search, monster, template, challenge",
)
def bestiary(
    decision: Decision,
    text: Annotated[str, Prose(), "words, or their starts, in a name or anywhere on a sheet"] = "",
    *,
    cr: Annotated[tuple[Fraction, Fraction] | None, Ratings()] = None,
) -> None:
    """List the templates, or those that have all the words. Those that are named so come first."""
    everything, words = decision.things(Template), [f" {word}" for word in folded(text).split()]
    found = []
    for each in everything:
        rating = _rating(each)
        if cr and (rating is None or not cr[0] <= rating <= cr[1]):
            continue
        is_named = all(map(folded(each.name).__contains__, words))
        if is_named or all(map(_words_of(each).__contains__, words)):
            found.append((not is_named, rating or 0, each.name, each))
    listed = [each[-1] for each in sorted(found, key=lambda each: each[:-1])]
    reply = decision.reply
    reply.value = [each.name for each in listed]
    reply.answer(f"{len(listed):,} of {counted(len(everything), 'template')}")
    for each in listed[:_MOST_LISTED]:
        reply.advise(_summary(each))
    if more := listed[_MOST_LISTED:]:
        reply.advise(f"{len(more):,} more. To narrow it, add words or cr=")
    if not everything:
        reply.advise("To make one: template, statblock, or sheets load FILE templates")


def _words_of(template: Template) -> str:
    traits = (f"{key} {value}" for key, value in template.traits.items())
    about = template.description
    return folded(" ".join((template.name, *traits, *template.weapons, about.text, about.secret)))


def _summary(template: Template) -> str:
    traits = template.traits
    pieces = [f"{key} {traits[key]}" for key in _RATINGS if key in traits][:1]
    if "hp" in template.pools:
        pieces.append(f"hp {traits.get(HIT_DICE, template.balance('hp'))}")
    pieces.append(listing(template.weapons, 4) or "no weapon")
    return f"{quote(template.name)}: {', '.join(pieces)}"
