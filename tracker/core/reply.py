"""What a line says back."""

from collections.abc import Iterable
from enum import IntEnum
from itertools import groupby

from tracker.record import Record


class Tone(IntEnum):
    PLAIN = 0
    CHANGE = 1
    ALERT = 2
    ASIDE = 3


class Line(Record, array_like=True):
    """One line of a reply; the first is its headline. Players never see a `private` one."""

    text: str
    tone: Tone = Tone.PLAIN
    private: bool = False


def joined(lines: Iterable[Line]) -> list[Line]:
    """The lines as they are shown, with neighbouring changes of balance run together."""
    shown: list[Line] = []
    for tone, run in groupby(lines, key=lambda line: line.tone):
        if tone is Tone.CHANGE:
            shown.append(Line(" · ".join(line.text for line in run), tone))
        else:
            shown += run
    return shown


def as_text(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in joined(lines))
