"""The ways in which a line says that it is secret, other than by the plain flag."""

import re

from tracker.core.values import TRUTH
from tracker.language.words import Word
from tracker.text import canonical

_AFTER_COMMA = re.compile(r"(.+?),\s*(secret)", re.I)
_IN_PROSE = re.compile(
    r"(?<![^\W_])secret[\W_]*$"  # last, whatever quotes or punctuation close it
    r"|\bsecret\W*\s#\d"
    r"|[(\[]secret[)\]]"
    r"|^\W*(?:secret\s*[:,]|secret [-–—]|(?-i:SECRET)\b)"
    r"|\bsecret=(?:yes|true|on)\b",
    re.I,
)


def detach(words: list[Word]) -> list[Word]:
    """The words, with a final `Zork, secret` as two. A comma otherwise joins them."""
    found = _AFTER_COMMA.fullmatch(words[-1].raw) if words else None
    if found is None:
        return words
    start = words[-1].start
    return [*words[:-1], Word(found[1], start), Word(found[2], start + found.start(2))]


def stated(word: Word) -> bool | None:
    """What `secret=yes` or `secret=no` says. None for any other word."""
    pair = word.pair()
    return TRUTH.get(canonical(pair[1].text)) if pair and is_key(pair[0]) else None


def is_key(word: Word) -> bool:
    return canonical(word.raw) == "secret"


def implied(text: str) -> bool:
    """Whether a note or title may be meant as secret. In doubt, it is."""
    return bool(_IN_PROSE.search(text))
