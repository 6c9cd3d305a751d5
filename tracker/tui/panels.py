"""The table, and what is coming up. Play and replay share them."""

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from tracker.core import views
from tracker.core.table import Table
from tracker.tui.roster import Roster, Seat
from tracker.tui.styled_text import (
    ACCENT,
    QUIET,
    STRONG,
    fitted,
    ink,
    key_hints,
    row,
    stack,
    wrapped,
)

WIDE = 120
_FIRST_STEPS = (
    ("character Vex hp=30 player=yes", "add someone"),
    ("character Raider hp=9 count=3", "add a mob"),
    ("fight Vex=17 Raider-*", "start a fight"),
    ("hurt Raider-1 2d6", "roll and apply"),
)


class Lines(Widget):
    """Text that is already laid out. It repaints only when it changes, and never moves others."""

    def __init__(self, title: str = "", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.border_title = title or None
        self.lines: list[Content] = []

    def show(self, *lines: Content) -> None:
        same = len(lines) == len(self.lines) and all(map(Content.is_same, lines, self.lines))
        if not same:
            self.lines = list(lines)
            self.refresh()

    def render(self) -> Content:
        return stack(self.lines)

    @property
    def text(self) -> str:
        return "\n".join(line.plain.rstrip() for line in self.lines)


class ScrollingLines(Lines):
    def shift(self, by: int) -> None:
        raise NotImplementedError

    def on_mouse_scroll_down(self) -> None:
        self.shift(2)

    def on_mouse_scroll_up(self) -> None:
        self.shift(-2)


def footer(hints: str) -> Lines:
    keys = Lines(id="keys")
    keys.show(key_hints(hints))
    return keys


def side_width(width: int) -> int:
    return 40 if width >= WIDE else max(width * 3 // 10, 16)


def banner(table: Table, first: Content, width: int, *, keeps_first: bool = False) -> Content:
    """Where and when play is. What matters least in a fight gives way on a narrow screen."""
    story, pieces = table.story, [first, *map(ink, views.banner(table))]
    optional = (story.scene_title, f"Session {story.session}", "" if keeps_first else first.plain)
    for text in (*optional, table.here.name):
        if row(*pieces, gap=" · ").cell_length >= width:
            pieces = [piece for piece in pieces if piece.plain != text]
    return row(*pieces, gap=" · ")


class TablePanel(ScrollingLines):
    class Chosen(Message):
        def __init__(self, id: str, opens: bool) -> None:
            super().__init__()
            self.thing_id, self.opens = id, opens

    def __init__(self, title: str = "Table", *, id: str | None = None) -> None:
        super().__init__(title, id=id)
        self._rows: list[tuple[Content, Seat | None]] = []
        self._top = self._height = 0

    def lay_out(
        self, table: Table, before: Table | None, width: int, wanted: int, most: int
    ) -> int:
        """Show a table, and give how many lines that takes, up to `most`."""
        self._rows = [*Roster(table, before, width).lines(wanted, most)] or _empty(width)
        self._height = min(len(self._rows), most)
        active = [n for n, (_, seat) in enumerate(self._rows) if seat and seat.active]
        if active and not self._top <= active[0] < self._top + self._height:
            self._top = active[0] - self._height // 2
        self.shift(0)
        return self._height

    def shift(self, by: int) -> None:
        self._top = max(min(self._top + by, len(self._rows) - self._height), 0)
        self.show(*(line for line, _ in self._rows[self._top : self._top + self._height]))
        below = len(self._rows) - self._top - self._height
        more = [f"↑{self._top}"] * bool(self._top) + [f"↓{below}"] * bool(below)
        title = str(self.border_title).partition(" · ")[0]
        title += f" · {' '.join(more)} more (Shift+↑↓)" if more else ""
        if title != self.border_title:
            self.border_title = title

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        for _, seat in self._rows[self._top + offset.y :][:1] if offset else ():
            if seat:
                self.post_message(self.Chosen(seat.members[0].id, opens=event.chain > 1))


def _empty(width: int) -> list[tuple[Content, Seat | None]]:
    lines = [ink("Nobody is here yet. Type a line and press Enter:", STRONG)]
    lines += (
        row(" ", fitted(ink(line, ACCENT), 32), ink(why, QUIET)) for line, why in _FIRST_STEPS
    )
    lines.append(ink("Tab completes · Ctrl+Z undoes · Ctrl+P has forms", QUIET))
    return [(fitted(line, width), None) for line in lines]


def coming_up(found: list[views.Coming], width: int, height: int) -> list[Content]:
    whens = [coming.when.split()[0] if width < 30 else coming.when for coming in found[:height]]
    margin = max(map(len, whens), default=0) + 1
    lines: list[Content] = []
    for place, coming in enumerate(found[:height]):
        when = ink(whens[place].rjust(margin - 1), ACCENT)
        whole = wrapped(ink(coming.label), width, margin, when)
        # A label takes a second line only if every later one can still have its first.
        fits = len(lines) + len(whole) + len(found) - place - 1 <= height or width < 30
        lines += whole[:2] if fits else [fitted(row(when, coming.label, gap=" "), width)]
    return lines[:height] or [ink("Nothing is due", QUIET)]
