"""A screen that steps through a run of entries, and shows the table as it stood after each."""

from bisect import bisect_left, bisect_right
from typing import Protocol

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.message import Message
from textual.screen import Screen
from textual.timer import Timer

from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.table import Table
from tracker.engine.sheets import overview
from tracker.engine.sheets.differences import differences
from tracker.tui.coming_up import coming_up
from tracker.tui.errors import reporting
from tracker.tui.log_view import LoggedEntries, LogView
from tracker.tui.styled_text import (
    ALERT,
    CHOSEN,
    QUIET,
    STRONG,
    flowed,
    row,
    styled,
    wrapped,
)
from tracker.tui.table_panel import TablePanel
from tracker.tui.widgets import KeysRow, Lines, banner, side_width

SPEEDS = (0.5, 1, 2, 4, 8, 16)
"""Entries a second."""


class Timeline(LoggedEntries, Protocol):
    """Entries with their tables. `LogReader` says what each method gives."""

    def table_after(self, number: int) -> Table: ...

    def step_by(self, number: int, unit: str, forward: bool) -> int: ...


class Scrubber(Lines):
    class Moved(Message):
        def __init__(self, share: float) -> None:
            super().__init__()
            self.share = share

    ALLOW_SELECT = False

    def draw(self, number: int, last: int, width: int) -> None:
        at = round((width - 1) * number / max(last, 1))
        self.show(row(styled("━" * at + "●", ALERT), styled("─" * (width - at - 1), QUIET)))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.post_message(self.Moved(event.x / max(self.size.width - 1, 1)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self.post_message(self.Moved(event.x / max(self.size.width - 1, 1)))


class SteppingScreen(Screen[tuple[str, int] | None]):
    """`heading` heads the banner. `hints` are for the footer."""

    CSS_PATH = "screens.tcss"
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("left,up", "step(-1)", "The entry before"),
        Binding("right,down", "step(1)", "The next entry"),
        Binding("t", "leap('turn', True)", "The next turn; with Shift, back"),
        Binding("T", "leap('turn', False)"),
        Binding("pageup", "scrub(-1)", "Scrub back a twentieth"),
        Binding("pagedown", "scrub(1)", "Scrub on a twentieth"),
        Binding("home", "scrub(-20)", "The first entry"),
        Binding("end", "scrub(20)", "The latest entry"),
        Binding("space", "play", "Play or pause"),
        Binding("plus,equals_sign", "speed(1)", "Play faster"),
        Binding("minus", "speed(-1)", "Play slower"),
        Binding("p", "pin", "Pin this moment, to compare others with it"),
        Binding("shift+up", "shift_table(-3)", "Scroll the table up"),
        Binding("shift+down", "shift_table(3)", "Scroll the table down"),
        Binding("k", "shift_log(-2)", "Scroll the log back"),
        Binding("j", "shift_log(2)", "Scroll the log on"),
        Binding("f2", "app.sheet", "Sheets, as they stood"),
        Binding("escape,f3", "back", "Back"),
    ]

    def __init__(self, history: Timeline, number: int, heading: str, hints: str) -> None:
        super().__init__()
        self.history, self.number, self.heading = history, number, heading
        self.table = history.table_after(history.last)
        self.pinned: int | None = None
        self._table_rows = 0
        self.speed = 2.0
        self.player: Timer | None = None
        self._agenda = Agenda()
        self.banner, self.coming = Lines(id="past"), Lines("Coming up", id="coming")
        self.table_panel, self.other = TablePanel(), TablePanel("Pinned", id="pinned")
        self.scrubber, self.changes = Scrubber(id="scrubber"), Lines(id="detail")
        self.log_view, self.keys = LogView(history), KeysRow(hints)
        self.log_view.numbers = range(1, history.last + 1)

    def compose(self) -> ComposeResult:
        yield self.banner
        yield Horizontal(self.other, self.table_panel, id="board")
        yield Horizontal(self.log_view, self.coming, id="record")
        yield from (self.scrubber, self.changes, self.keys)

    def on_resize(self) -> None:
        self.go(self.number)

    def go(self, number: int) -> None:
        last = self.history.last
        self.number = number = max(min(number, last), min(1, last))
        with reporting(self):
            self.table = self.history.table_after(number)
            against = self.history.table_after(
                max(number - 1, 0) if self.pinned is None else self.pinned
            )
            self._draw_board(against)
            playing = f"playing {self.speed:g}/s" if self.player else ""
            title = row(styled(f" {self.heading} #{number} of {last} ", CHOSEN), playing, gap=" ")
            self.banner.show(banner(self.table, title, self.size.width, keeps_first=True))
            self.scrubber.draw(number, last, self.size.width)
            self._draw_changes(against)
            self.log_view.point_at(number)

    def _draw_board(self, against: Table) -> None:
        width, height = self.size
        most = max((height - 7) * 2 // 3, 1)
        self.other.display = self.pinned is not None
        self.other.styles.width = half = width // 2 * self.other.display
        used = self.table_panel.lay_out(self.table, against, width - half - 1, most)
        if self.other.display:
            self.other.title = f"Pinned #{self.pinned}"
            used = max(used, self.other.lay_out(against, None, half - 1, most))
        # The table's room never shrinks, so that the log does not jump from entry to entry.
        self._table_rows = min(max(self._table_rows, used), most)
        self.query_one("#board").styles.height = self._table_rows + 1
        self.coming.styles.width = side = side_width(width)
        due, in_fight = overview.coming_up(self.table, self._agenda), self.table.fight.running
        self.coming.show(
            *coming_up(due, side - 1, max(height - self._table_rows - 7, 1), in_fight=in_fight)
        )

    def _draw_changes(self, against: Table) -> None:
        width, height = self.size
        since = styled("Changed:" if self.pinned is None else f"Since #{self.pinned}:", STRONG)
        first, *rest = differences(against, self.table) or ["nothing"]
        pieces = [row(since, first, gap=" "), *map(styled, rest)]
        runs = flowed(pieces, width - 3, " · ")
        lines = [line for run in runs for line in wrapped(run, width - 3)]
        # A comparison's differences matter more than the log, so they take its room.
        room = 2 if self.pinned is None else max(height // 3 - 1, 2)
        if len(lines) > room:
            lines[room - 1 :] = [lines[room - 1] + " …"]
        self.changes.show(*lines)
        self.changes.styles.height = max(len(lines), 2)

    def action_step(self, by: int) -> None:
        numbers = self.log_view.numbers
        place = (
            bisect_right(numbers, self.number) if by > 0 else bisect_left(numbers, self.number) - 1
        )
        if 0 <= place < len(numbers):
            self.go(numbers[place])
        elif self.player:
            self.action_play()

    def action_leap(self, unit: str, forward: bool) -> None:
        with reporting(self):
            self.go(self.history.step_by(self.number, unit, forward))

    def action_scrub(self, twentieths: int) -> None:
        self.go(self.number + twentieths * -(-self.history.last // 20))

    @on(Scrubber.Moved)
    def _scrubbed(self, message: Scrubber.Moved) -> None:
        self.go(round(message.share * self.history.last))

    @on(LogView.Chosen)
    def _clicked(self, message: LogView.Chosen) -> None:
        self.go(message.number)

    def action_play(self) -> None:
        if self.player:
            self.player.stop()
            self.player = None
        else:
            self.player = self.set_interval(1 / self.speed, lambda: self.action_step(1))
        self.go(self.number)

    def action_speed(self, by: int) -> None:
        self.speed = SPEEDS[max(min(SPEEDS.index(self.speed) + by, len(SPEEDS) - 1), 0)]
        if self.player:
            self.action_play()
        self.action_play()

    def action_shift_table(self, by: int) -> None:
        self.table_panel.shift(by)
        self.other.shift(by)

    def action_shift_log(self, by: int) -> None:
        self.log_view.shift(by)

    def action_pin(self) -> None:
        self.pinned = self.number if self.pinned is None else None
        self.go(self.number)

    def action_back(self) -> None:
        self.dismiss(None)
