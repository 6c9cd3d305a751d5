"""The log. Only the entries in view are ever read or laid out, so its length costs nothing."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Protocol

from textual import events
from textual.content import Content
from textual.geometry import NULL_SIZE, Region
from textual.message import Message
from textual.strip import Strip

from tracker.engine.replies.reply import Line
from tracker.history.log_reader import LogItem
from tracker.structs import Frozen
from tracker.tui.log_text import LogText
from tracker.tui.styled_text import BAD
from tracker.tui.widgets import ScrollingLines

_KEPT_REMARKS = 50


class LoggedEntries(Protocol):
    """What the log shows: a campaign's `LogReader`, or one run of a rehearsal."""

    @property
    def last(self) -> int: ...

    def item(self, number: int) -> LogItem: ...

    def first_assumed(self, item: LogItem) -> set[str]: ...


class Remark(Frozen):
    """A reply that is not stored, such as help or a refusal, shown after the entry `after`.

    A `passing` one goes when the next line is run. A `footnote` counts as part of the reply
    before it, so the log does not scroll past that reply to show it.
    """

    after: int
    lines: Sequence[Line]
    style: str
    passing: bool
    footnote: bool


class LogView(ScrollingLines):
    class Chosen(Message):
        def __init__(self, number: int) -> None:
            super().__init__()
            self.number = number

    def __init__(self, history: LoggedEntries) -> None:
        super().__init__("Log")
        self.history = history
        self.numbers: Sequence[int] = range(1)
        self.cursor: int | None = None
        self._remarks: list[Remark] = []
        self._top = (0, 0)
        self._follows = True
        self._laid: dict[int, list[Content]] = {}
        # Each entry's rows with what they were made from, kept for as long as it is in view.
        self._entries: dict[int, tuple[object, list[Content]]] = {}
        self._laid_for = NULL_SIZE
        self._visible: list[int] = []

    def remark(
        self, lines: Sequence[Line], style: str, *, passing: bool = False, footnote: bool = False
    ) -> None:
        added = Remark(self.history.last, lines, style, passing, footnote)
        self._remarks = [*self._remarks[-_KEPT_REMARKS:], added]

    @property
    def shows_refusal(self) -> bool:
        return any(remark.passing and remark.style == BAD for remark in self._remarks)

    def forget_passing(self) -> None:
        self._remarks = [remark for remark in self._remarks if not remark.passing]

    def follow(self) -> None:
        """Show the newest reply: from its headline, if it is taller than the view."""
        self.numbers, self._follows = range(self.history.last + 1), True
        self.redraw()

    def point_at(self, number: int) -> None:
        self.cursor, self._follows = number, True
        self.redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        # A resize is announced only after it has been painted.
        if self.size != self._laid_for:
            self.redraw()
        return super().render_lines(crop)

    def redraw(self) -> None:
        self._laid.clear()
        self._entries = {n: kept for n, kept in self._entries.items() if n in self._visible}
        self._laid_for = self.size
        if not self.size:
            return
        height = self.size.height
        if self._follows and self.numbers:
            if self.cursor is None:
                last = len(self.numbers) - 1
                newest = len(self._item(last)) - self.newest_height()
                self._top = self._moved((last, newest), min(self.newest_height() - height, 0))
            else:
                place = min(bisect_left(self.numbers, self.cursor), len(self.numbers) - 1)
                self._top = self._moved((place, 0), -max(height - len(self._item(place)), 0) // 2)
        self._paint()

    def newest_height(self) -> int:
        """How many lines the newest reply takes, with its footnotes."""
        last, height = self.history.last, 0
        for remark in reversed(self._remarks):
            if remark.after != last:
                break
            height += len(self._remark_lines(remark))
            if not remark.footnote:
                return height
        return height + len(self._entry_lines(last))

    def shift(self, by: int) -> None:
        if self.numbers:
            end = len(self.numbers) - 1
            lowest = self._moved((end, len(self._item(end))), -self.size.height)
            self._top, self._follows = min(self._moved(self._top, by), lowest), False
            self._paint()

    def _moved(self, start: tuple[int, int], by: int) -> tuple[int, int]:
        place, line = start[0], start[1] + by
        while line < 0 < place:
            place -= 1
            line += len(self._item(place))
        while place < len(self.numbers) - 1 and line >= len(self._item(place)):
            line -= len(self._item(place))
            place += 1
        return place, max(line, 0)

    def _paint(self) -> None:
        (place, skipped), height = self._top, self.size.height
        lines: list[Content] = []
        self._visible = []
        while len(lines) < height and place < len(self.numbers):
            own = self._item(place)[skipped:]
            lines += own
            self._visible += [self.numbers[place]] * len(own)
            place, skipped = place + 1, 0
        cut = len(lines) > height or place < len(self.numbers)
        if self.cursor is None:
            self.retitle("Log · more below (PgDn)" if cut else "Log")
        else:
            is_cursor_cut = self._visible[height : height + 1] == [self.cursor]
            self.retitle("Log · more below (j)" if is_cursor_cut else "Log")
        self.show(*lines[:height])

    def _item(self, place: int) -> list[Content]:
        if place not in self._laid:
            number = self.numbers[place]
            lines = self._entry_lines(number)
            for remark in self._remarks:
                lines += self._remark_lines(remark) if remark.after == number else []
            self._laid[place] = lines
        return self._laid[place]

    @property
    def margin(self) -> int:
        return len(str(self.history.last)) + 2

    def _entry_lines(self, number: int) -> list[Content]:
        if not number:
            return []
        entry = self.history.item(number)
        asked = self._text, entry, self.history.first_assumed(entry), self.cursor
        if self._entries.get(number, (None,))[0] != asked:
            self._entries[number] = asked, LogText.entry(*asked)
        return [*self._entries[number][1]]

    def _remark_lines(self, remark: Remark) -> list[Content]:
        return self._text.remark(remark.lines, remark.style)

    @property
    def _text(self) -> LogText:
        return LogText(*self.size, self.margin)

    def on_click(self, event: events.Click) -> None:
        # Dragging to select text ends in a click too.
        offset = None if self.text_selection else event.get_content_offset(self)
        for number in self._visible[offset.y :][:1] if offset else ():
            self.post_message(self.Chosen(number))
