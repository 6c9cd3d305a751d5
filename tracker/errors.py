"""The errors that a user is meant to read."""

from collections.abc import Iterable

from tracker.text import listing, nearest, quote


class Refused(Exception):
    """The request cannot be met, and nothing has changed. The message is one line."""


class FileTrouble(Refused):
    """A campaign file cannot be read or written."""


class Damaged(FileTrouble):
    """A campaign file does not hold what was written to it."""


def unknown(what: str, word: str, known: Iterable[str]) -> Refused:
    known = list(dict.fromkeys(known))
    shown = quote(word if len(word) <= 60 else word[:59] + "…")
    if close := nearest(word, known):
        return Refused(f"No {what} {shown}. Did you mean {quote(close)}?")
    choices = f"Known: {listing(map(quote, known))}." if known else "There are none yet."
    return Refused(f"No {what} {shown}. {choices}")
