"""Finding steps by their words. Each has a row of folded text, and a search scans those."""

from collections.abc import Sequence
from functools import lru_cache

from tracker.engine.events.story import Noted
from tracker.engine.state.base import CLOCK
from tracker.engine.state.things import Thing
from tracker.store.entries import Step, Versioned
from tracker.text import folded

_ENDINGS = ("scene", "end scene", "session", "end session")

# Names, and lines such as `next`, come up again and again.
_folded = lru_cache(maxsize=4096)(folded)


def searchable(step: Step, events: Sequence[Versioned]) -> str:
    """A step's line, then the notes that it made and the names of those whom it changed.

    Those who change as time passes, or as a scene or session ends, took no part in it.
    """
    line = _folded(step.full_line)
    more: dict[str, None] = {}
    took_part = CLOCK not in step.versions and step.verb not in _ENDINGS
    for _, _, event, state in events:
        if type(event) is Noted:
            more[folded(event.text)] = None
        elif took_part and isinstance(state, Thing):
            more[_folded(state.name)] = None
    return line + "".join([each for each in more if each not in line]) if more else line
