"""A list beside a page, which help (F1) uses too, and the pages of sheets (F2)."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from tracker.commands.sheets.sheet import sheet as sheet_of
from tracker.engine.deciding.table import Table
from tracker.engine.state.things import Actor, Thing
from tracker.text import canonical
from tracker.tui.errors import reporting
from tracker.tui.stat_block import as_sections
from tracker.tui.styled_text import (
    NOTHING,
    QUIET,
    STRONG,
    row,
    sections,
    stack,
    styled,
)
from tracker.tui.widgets import KeysRow, title_bar

Page = Callable[[int], Sequence[Content]]
"""Lays a page out for a width."""


class Browser(ModalScreen[None]):
    CSS_PATH = "screens.tcss"
    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("escape,f1,f2", "dismiss", show=False),
        Binding("down", "step(1)", show=False),
        Binding("up", "step(-1)", show=False),
        Binding("pagedown", "page(1)", show=False, priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
    ]

    def __init__(self, title: str, pages: dict[str, Page], first: str) -> None:
        super().__init__()
        self._title, self._pages, self._names = title, pages, list(pages)
        self._first = first
        self.choices, self.page = OptionList(compact=True), Static(id="page")
        self.choices.can_focus = False

    def compose(self) -> ComposeResult:
        yield title_bar(self._title)
        with Horizontal():
            yield Vertical(Input(placeholder="Find", compact=True), self.choices, id="index")
            yield VerticalScroll(self.page, can_focus=False)
        yield KeysRow("↑↓ Choose|a-z Find|PgUp/PgDn Scroll|Esc Back")

    def on_mount(self) -> None:
        self._list(self._first)

    @on(Input.Changed)
    def _find(self, message: Input.Changed) -> None:
        self._names = [name for name in self._pages if canonical(message.value) in canonical(name)]
        self._list("" if message.value else self._first)

    def _list(self, chosen: str) -> None:
        self.choices.set_options(map(styled, self._names))
        self.page.update(styled("Nothing matches", QUIET))
        if self._names:
            self.choices.highlighted = self._names.index(chosen) if chosen in self._names else 0

    @on(OptionList.OptionHighlighted)
    @on(events.Resize)
    def _turn_page(self) -> None:
        place = self.choices.highlighted
        if place is not None and self.size.width:
            with reporting(self):
                self.page.update(stack(self._pages[self._names[place]](self.size.width - 26)))
                self.query_one(VerticalScroll).scroll_home(animate=False)

    def action_step(self, by: int) -> None:
        (self.choices.action_cursor_down if by > 0 else self.choices.action_cursor_up)()

    def action_page(self, direction: int) -> None:
        scroll = self.query_one(VerticalScroll)
        scroll.scroll_relative(y=direction * (scroll.size.height - 1), animate=False)


def sheet_page(table: Table, thing: Thing, width: int) -> list[Content]:
    """A sheet, in two columns where there is room."""
    title = row(styled(thing.name, STRONG), styled(thing.TAG, QUIET), gap="  ")
    sheet = as_sections(sheet_of(table, thing))
    if width < 96 or len(sheet) < 2:
        return [title, NOTHING, *sections(sheet, width)]
    half = width // 2

    def tallest(cut: int) -> int:
        return max(sum(len(each.rows) + 2 for each in side) for side in (sheet[:cut], sheet[cut:]))

    cut = min(range(1, len(sheet)), key=tallest)
    left, right = sections(sheet[:cut], half - 3), sections(sheet[cut:], half)
    pairs = zip_longest(left, right, fillvalue=NOTHING)
    return [title, NOTHING, *(a.truncate(half, pad=True) + b for a, b in pairs)]


def sheets(table: Table, first: Thing | None) -> Browser:
    things = sorted(table.things(Thing), key=lambda thing: not isinstance(thing, Actor))
    found: dict[str, Page] = {thing.name: partial(sheet_page, table, thing) for thing in things}
    return Browser("Sheets", found, first.name if first else "")
