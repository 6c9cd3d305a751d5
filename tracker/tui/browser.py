"""A list beside a page: sheets (F2) and help (F1)."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby

from textual import events, on
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen, Screen
from textual.widgets import Input, OptionList, Static

from tracker.commands.sheets.sheet import sheet as sheet_of
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Section
from tracker.engine.state.things import Actor, Thing
from tracker.language import help as pages
from tracker.language.help import HelpKind, HelpLine
from tracker.language.registry import Registry
from tracker.text import canonical
from tracker.tui.errors import reporting
from tracker.tui.stat_block import as_sections
from tracker.tui.styled_text import (
    ACCENT,
    NOTHING,
    QUIET,
    STRONG,
    row,
    sections,
    stack,
    styled,
    wrapped,
)
from tracker.tui.widgets import Lines, footer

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
        self.text = ""

    def compose(self) -> ComposeResult:
        heading = Lines(id="banner")
        heading.show(styled(self._title, STRONG))
        keys = footer("↑↓ Choose|a-z Find|PgUp/PgDn Scroll|Esc Back")
        yield heading
        with Horizontal():
            yield Vertical(Input(placeholder="Find", compact=True), self.choices, id="index")
            yield VerticalScroll(self.page, can_focus=False)
        yield keys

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
                content = stack(self._pages[self._names[place]](self.size.width - 26))
                self.text = content.plain
                self.page.update(content)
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
    left += [NOTHING] * (len(right) - len(left))
    right += [NOTHING] * (len(left) - len(right))
    return [
        title,
        NOTHING,
        *(a.truncate(half, pad=True) + b for a, b in zip(left, right, strict=True)),
    ]


def sheets(table: Table, first: Thing | None) -> Browser:
    things = sorted(table.things(Thing), key=lambda thing: not isinstance(thing, Actor))
    found: dict[str, Page] = {thing.name: partial(sheet_page, table, thing) for thing in things}
    return Browser("Sheets", found, first.name if first else "")


_HELP_STYLES = {HelpKind.HEADING: STRONG, HelpKind.EXAMPLE: ACCENT}


def _help_page(lines: Iterable[HelpLine], width: int) -> list[Content]:
    laid: list[Content] = []
    for kind, run in groupby(_examples_first(lines), key=lambda line: line.kind):
        laid += [NOTHING] * (bool(laid) and kind is not HelpKind.TEXT)
        for line in run:
            text = styled(line.words, _HELP_STYLES.get(kind, ""))
            lead = styled(">", ACCENT) if kind is HelpKind.EXAMPLE else NOTHING
            is_indented = kind in (HelpKind.PARAMETER, HelpKind.EXAMPLE)
            laid += wrapped(text, width, 2 * is_indented, lead)
    return laid


def _examples_first(lines: Iterable[HelpLine]) -> list[HelpLine]:
    """Under each heading, put the examples ahead of the parameters, which can fill a screen."""
    blocks: list[list[HelpLine]] = [[]]
    for line in lines:
        if line.kind is HelpKind.HEADING:
            blocks.append([])
        blocks[-1].append(line)
    ordered = (sorted(block, key=lambda e: e.kind is HelpKind.PARAMETER) for block in blocks)
    return [line for block in ordered for line in block]


def _topic_page(registry: Registry, topic: str, width: int) -> list[Content]:
    return _help_page(pages.page(registry, topic), width)


def _key_name(app: App[object], binding: Binding, key: str) -> str:
    """As the manual writes it, such as Ctrl+N. A lone letter keeps its case, which matters."""
    name = app.get_key_display(binding.with_key(key)).replace("^", "ctrl+")
    return name if len(name) == 1 else name.title().replace("Pgup", "PgUp").replace("Pgdn", "PgDn")


def _keys_page(screen: Screen[object], registry: Registry | None, width: int) -> list[Content]:
    own = [b for b in screen.BINDINGS if isinstance(b, Binding) and b.description]
    rows = [
        (" ".join(_key_name(screen.app, b, key) for key in b.key.split(",")), b.description)
        for b in own
    ]
    typing = [
        ("Tab", "Take the marked suggestion"),
        ("↓ Shift+Tab", "Mark another suggestion"),
        ("↑", "Lines that you ran before"),
        ("Ctrl+P", "Every command, with a form for it"),
        ("Ctrl+Q", "Leave, as do quit and exit. Everything is saved already"),
    ]
    keys = sections([Section("Keys here", rows), Section("At the prompt", typing)], width)
    verbs = pages.verbs_by_system(registry) if registry else ()
    listed = [line for each in verbs for line in wrapped(styled(each), width)]
    return [*keys, *([NOTHING, styled("Commands", STRONG), *listed] if listed else ())]


def help_for(screen: Screen[object], registry: Registry | None, topic: str) -> Browser:
    """With no campaign open there is no `registry`, and only the keys are listed."""
    found: dict[str, Page] = {"keys": partial(_keys_page, screen, registry)}
    if registry:
        names = (*pages.TOPICS, "traits", *sorted(registry.verbs))
        found |= {name: partial(_topic_page, registry, name) for name in names}
    return Browser("Help", found, topic)
