"""A pool's balance over time, as a stepped line with its axes and sessions."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from textual.content import Content

from tracker.tui.styled_text import ACCENT, QUIET, fitted, row, styled


class Point(NamedTuple):
    """A balance after an entry. `session` is 0 between sessions."""

    balance: int
    entry: int
    session: int


def balance_chart(points: Sequence[Point], width: int, height: int) -> list[Content]:
    """The last two of the lines are the axis, with the sessions on it, and the entries' numbers."""
    balances = [point.balance for point in points]
    low, high = min(0, *balances), max(1, *balances)
    levels = max(height - 2, 2)
    margin = max(len(str(low)), len(str(high)))
    room = max(width - margin - 2, 2)
    points = points[-room:]
    drawn = [points[place * len(points) // room] for place in range(room)]
    heights = [round((levels - 1) * (point.balance - low) / (high - low)) for point in drawn]
    lines = []
    for level in reversed(range(levels)):
        value = round(low + (high - low) * level / (levels - 1))
        marked = level in (0, levels - 1) or (level == levels // 2 and low < value < high)
        axis = f"{value:>{margin}} ┤" if marked else f"{'':>{margin}} │"
        steps = zip([heights[0], *heights], heights, strict=False)
        curve = "".join(_stroke(level, before, now) for before, now in steps)
        lines.append(row(styled(axis, QUIET), styled(curve, ACCENT)))
    first, last = f"#{points[0].entry}", f"#{points[-1].entry}"
    return [
        *lines,
        row(styled(f"{'':>{margin}} └", QUIET), *_sessions(drawn)),
        fitted(
            styled(f"{'':>{margin + 2}}{first}{last:>{max(room - len(first), 0)}}", QUIET), width
        ),
    ]


def _stroke(level: int, before: int, now: int) -> str:
    if level == now:
        return "─" if before == now else "╭" if before < now else "╰"
    if level == before:
        return "╯" if before < now else "╮"
    return "│" if min(before, now) < level < max(before, now) else " "


def _sessions(drawn: Sequence[Point]) -> list[Content]:
    pieces = []
    for session, run in groupby(drawn, key=lambda point: point.session):
        room = len(list(run)) - 1
        names = (f"Session {session}", f"S{session}", str(session)) if session else ()
        name = next((each for each in names if len(each) <= room), "")
        pieces.append(row(styled("┬", QUIET), name, styled("─" * (room - len(name)), QUIET)))
    return pieces
