"""The lines of the Coming up panel."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice

from textual.content import Content

from tracker.engine.replies.phrases import Name, Words, as_sentence
from tracker.engine.sheets.overview import Coming
from tracker.tui.styled_text import ACCENT, QUIET, fitted, row, styled, wrapped

_LONGEST_FIGHT_SECONDS = 600


def coming_up(
    due: Sequence[Coming], width: int, height: int, *, in_fight: bool = False
) -> list[Content]:
    """In a fight, what is too far off to matter is only counted."""
    soon = [each for each in due if not in_fight or each.seconds <= _LONGEST_FIGHT_SECONDS]
    found = list(islice(_shared(soon), height))
    # A narrow panel cannot spare a margin as wide as its longest time.
    longest = max((len(when) for when, _ in found), default=0)
    margin = longest if width >= 30 else 2
    lines: list[Content] = []
    for place, (when, label) in enumerate(found):
        text = row(styled(when.rjust(margin), ACCENT), label, gap=" ")
        first, *rest = wrapped(text, width)
        # A label takes a second line only if every later one can still have its first.
        if rest and len(lines) + 1 + len(found) - place <= height:
            lines += (first, fitted(row(" " * (margin + 1), row(*rest, gap=" ")), width))
        else:
            lines.append(fitted(text, width))
    if later := due[len(soon) :]:
        lines.append(fitted(styled(f"{len(later):,} later, from {later[0].when}", QUIET), width))
    return lines[:height] or [styled("Nothing is due", QUIET)]


def _shared(due: Iterable[Coming]) -> Iterator[tuple[str, str]]:
    """Each time and label. What happens to three or more things at once takes one row."""
    for when, at_once in groupby(due, lambda each: each.when):
        alike: dict[Words, list[Coming]] = {}
        for each in at_once:
            has_subject = len(each.words) > 1 and isinstance(each.words[0], Name)
            alike.setdefault(
                (as_sentence(each.words[1:]),) if has_subject else each.words, []
            ).append(each)
        for first, *others in alike.values():
            if len(others) < 2:
                yield from ((when, each.label) for each in (first, *others))
            else:
                more = f" & {len(others):,} more"
                yield when, as_sentence((*first.words[:1], more, *first.words[1:]))
