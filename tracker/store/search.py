"""Finding steps by their words. Each has a row of folded text, and a search scans those."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from tracker.core.events.story import Noted
from tracker.core.state import CLOCK, Event, State, Thing
from tracker.store.entries import Step
from tracker.text import regex

_ENDINGS = ("scene", "end scene", "session", "end session")
_WORD = regex(r"[^\W_]+")
_ACCENT = regex("[\u0300-\u036f]")


def folded(text: str) -> str:
    """Its words, without case, accents or punctuation, with a space on each side of each."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return f" {' '.join(_WORD.findall(text.casefold()))} "


_folded_name = lru_cache(maxsize=4096)(folded)


def searchable(step: Step, events: Sequence[tuple[str, int, Event, State | None]]) -> str:
    """A step's line, then the notes that it made and the names of those whom it changed.

    Those who change as time passes, or as a scene or session ends, took no part in it.
    """
    line = folded(step.expanded or step.line)
    more: dict[str, None] = {}
    is_ambient = CLOCK in step.versions or step.verb in _ENDINGS
    for _, _, event, state in events:
        if isinstance(state, Thing):
            if not is_ambient:
                more[_folded_name(state.name)] = None
        elif isinstance(event, Noted):
            more[folded(event.text)] = None
    return line + "".join([each for each in more if each not in line])
