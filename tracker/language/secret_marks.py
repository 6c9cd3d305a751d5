"""The ways in which a line says that it is secret, other than by the plain flag."""

import re

from tracker.engine.state.values import TRUTH
from tracker.language.words import Word
from tracker.text import canonical

_AFTER_COMMA = re.compile(r"(.+?),\s*(secret)", re.I)
_IN_PROSE = re.compile(
    r"(?<![^\W_])secret[\W_]*$"  # last, whatever quotes or punctuation close it
    r"|\bsecret\W*\s#\d"
    r"|[(\[](?:secret|private|[gd]m[ -]only)[)\]]"
    r"|^\W*(?:private|[gd]m[ -]only)\s*(?::|[-–—]\s)"
    r"|^\W*(?:secret\s*[:,]|secret [-–—]|(?-i:SECRET)\b)"
    r"|\b(?:secret|hidden)=(?:yes|true|on)\b",
    re.I,
)


def detach(words: list[Word]) -> list[Word]:
    """The words, with a final `Zork, secret` as two. A comma otherwise joins them."""
    found = _AFTER_COMMA.fullmatch(words[-1].shape) if words else None
    if found is None:
        return words
    return [*words[:-1], words[-1].part(*found.span(1)), words[-1].part(*found.span(2))]


def stated(word: Word) -> bool | None:
    """What `secret=yes` or `secret=no` says. None for any other word."""
    pair = word.pair()
    return TRUTH.get(canonical(pair[1].text)) if pair and pair[0].keyword == "secret" else None


def implied(text: str) -> bool:
    """Whether a note or title may be meant as secret. In doubt, it is."""
    return bool(_IN_PROSE.search(text))
