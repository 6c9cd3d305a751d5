"""What a system may show of a thing."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from tracker.engine.replies.phrases import Words
from tracker.engine.state.things import Thing


class Need(NamedTuple):
    """Something that waits for the GM for as long as the state lasts.

    `answer` is the line that settles it, if there is one. A higher `urgency` is listed first.
    `overview.needs` fills in `about`, the id of the thing that it concerns.
    """

    text: str
    answer: str = ""
    urgency: int = 0
    about: str = ""


class Badge(NamedTuple):
    """A few words on a thing's row of the table."""

    text: str
    urgent: bool = False


class Section(NamedTuple):
    """Part of a sheet as text: rows of a label and its value."""

    title: str
    rows: Sequence[tuple[str, str]]


Row = tuple[str | Words, object]
"""A label and its value. A value in `Words` says who may read it, and any other is the GM's."""


class Rows(NamedTuple):
    """One part of the sheet of every thing of the kind `on`. `read(table, thing)` gives its rows.

    With no title they are fields, which are not printed: `get` and formulas read them by label.
    A field's value may be a function, which is called only if that field is asked for.
    With `players`, a player reads its plain values too, for what is hers. She gets them from a
    table that holds no secrets.
    """

    title: str
    read: Callable[[Any, Any], Iterable[Row]]
    on: type[Thing] = Thing
    players: bool = False
