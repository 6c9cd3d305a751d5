"""All that stops a file from loading, gathered for one reply."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.errors import Refused


class Trouble(NamedTuple):
    """A cell that cannot be read: the index of its character's row, and of its column.

    With no record, the whole column is in doubt, and `meanings` are what it may be.
    """

    record: int | None
    place: int
    why: str
    meanings: tuple[str, ...] = ()


class Column(NamedTuple):
    """A column, as it is offered to be given a meaning.

    became: what it was taken for. likely: what it may be instead.
    """

    heading: str
    became: str
    samples: Sequence[str]
    troubles: Sequence[str] = ()
    likely: str = ""


class FileTroubles(Refused):
    """A file was not loaded. Saying what its `columns` are, with `as=`, may mend that."""

    def __init__(self, message: str, columns: Sequence[Column]) -> None:
        super().__init__(message)
        self.columns = columns


def reason(refusal: Refused) -> str:
    """A refusal's message without its full stop, to go inside a longer sentence."""
    return str(refusal).rstrip(".")
