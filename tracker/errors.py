"""The errors that a user is meant to read."""

from collections.abc import Iterable
from enum import StrEnum

from tracker.text import listing, nearest, quote, shortened


class Code(StrEnum):
    """Why a request was refused."""

    INVALID = "invalid"
    MISSING = "missing"  # the line is not finished
    UNKNOWN = "unknown"  # a word names nothing
    RULE = "rule"  # a game rule, which force overrules
    DICE = "dice"  # the faces that were typed do not fit
    LIMIT = "limit"
    FILE = "file"


class Refused(Exception):
    """The request cannot be met, and nothing has changed. The message is one line.

    `position` is where the word at fault starts in the line, if one word is at fault.
    """

    code = Code.INVALID
    position: int | None = None

    def __init__(self, message: str, code: Code | None = None) -> None:
        super().__init__(message)
        self.code = code or self.code

    def within(self, where: str) -> "Refused":
        """The refusal of a stored line, with its place. More typing cannot finish such a line."""
        return Refused(f"{where}: {self}", Code.INVALID if self.code is Code.MISSING else self.code)

    @staticmethod
    def unknown(what: str, word: str, known: Iterable[str]) -> "Refused":
        """A word names nothing. The message offers the nearest known one, or lists them."""
        known = list(dict.fromkeys(known))
        shown = quote(shortened(word, 60))
        if close := nearest(word, known):
            return Refused(f"No {what} {shown}. Did you mean {quote(close)}?", Code.UNKNOWN)
        choices = f"Known: {listing(map(quote, known))}." if known else "There are none yet."
        return Refused(f"No {what} {shown}. {choices}", Code.UNKNOWN)

    @staticmethod
    def missing(message: str) -> "Refused":
        """The line is not finished, so a preview asks for the rest and shows no fault."""
        return Refused(message, Code.MISSING)


class OverLimit(Refused):
    """A stated limit is passed. It refuses the whole entry, even from a line that a clock runs."""

    code = Code.LIMIT


class FileTrouble(Refused):
    """A campaign file cannot be read or written."""

    code = Code.FILE


class Damaged(FileTrouble):
    """A campaign file does not hold what was written to it."""


class MissingRules(FileTrouble):
    """A game or rule system is not installed, or cannot be loaded. The campaign is sound."""
