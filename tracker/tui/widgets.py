"""Small widgets that several screens share, and the banner."""

from itertools import zip_longest

from rich.segment import Segment
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input, Static

from tracker.engine.deciding.table import Table
from tracker.engine.sheets import overview
from tracker.tui.styled_text import (
    NOTHING,
    STRONG,
    fitted,
    key_hints,
    row,
    stack,
    styled,
)

WIDE = 120
"""From this many columns on, there is room for a stat block beside the table."""
_WIDER_THAN_ANY = 10_000


class Lines(Widget):
    """Lines that are already laid out. Only those that change are painted again."""

    def __init__(self, title: str = "", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._title, self.border_title = title, title or None
        self.lines: list[Content] = []
        self.auto_links = False

    def show(self, *lines: Content) -> None:
        pairs = enumerate(zip_longest(self.lines, lines, fillvalue=NOTHING))
        changed = [y for y, (old, new) in pairs if not (old is new or old.is_same(new))]
        self.lines = list(lines)
        if changed:
            self.refresh(*(Region(0, y, _WIDER_THAN_ANY, 1) for y in changed))

    def retitle(self, title: str) -> None:
        """Setting a title always repaints, so one that is unchanged is not set."""
        if title != self._title:
            self._title, self.border_title = title, styled(title)

    def render(self) -> Content:
        return stack(self.lines)

    def render_line(self, y: int) -> Strip:
        if self.text_selection:
            return super().render_line(y)
        line = fitted(self.lines[y] if y < len(self.lines) else NOTHING, self.size.width)
        segments, x = [], 0
        for text, style in line.render(self.visual_style, "", self.app.stylesheet.parse_style):
            # The offsets let the mouse select text.
            segments.append(Segment(text, style.rich_style_with_offset(x, y)))
            x += len(text)
        return Strip(segments, line.cell_length)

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


class InputRow(Horizontal):
    """A text field after a label. One without a label is hidden until it asks something."""

    def __init__(self, field: Input, label: str = "") -> None:
        self.field, self._label = field, Static(styled(label), id="chevron")
        super().__init__(self._label, field, id="entry")
        self.display = bool(label)

    def ask(self, label: str, value: str) -> None:
        self._label.update(styled(label))
        self.display, self.field.value = True, value
        self.field.focus()


def title_bar(title: str, about: str = "") -> Lines:
    bar = Lines(id="banner")
    bar.show(row(styled(title, STRONG), about, gap=" · "))
    return bar


class KeysRow(Lines):
    """The keys of a screen, from text such as "F1 Help|Esc Back"."""

    def __init__(self, hints: str) -> None:
        super().__init__(id="keys")
        self._hints = hints

    def on_resize(self) -> None:
        self.show(key_hints(self._hints, self.size.width))


def side_width(width: int) -> int:
    return 42 if width >= WIDE else max(width // 3, 16)


def banner(table: Table, first: Content, width: int, *, keeps_first: bool = False) -> Content:
    """`first`, then the time and place. A narrow screen leaves out what matters least."""
    pieces = [(0 if keeps_first else 2, first)]
    pieces += ((rank, styled(text)) for text, rank in overview.banner(table))
    for least in (4, 3, 2, 1, 0):
        line = row(*(text for rank, text in pieces if rank <= least), gap=" · ")
        if line.cell_length < width:
            break
    return line
