"""Small widgets and pieces of text that several screens share."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, zip_longest

from rich.segment import Segment
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tracker.engine.deciding.table import Table
from tracker.engine.replies.phrases import Name, Words, as_sentence
from tracker.engine.sheets import views
from tracker.tui.styled_text import (
    ACCENT,
    NOTHING,
    QUIET,
    fitted,
    key_hints,
    row,
    stack,
    styled,
    wrapped,
)

WIDE = 120
_WIDER_THAN_ANY = 10_000
_LONGEST_FIGHT = 600
"""In seconds."""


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


def footer(hints: str) -> Lines:
    keys = Lines(id="keys")
    keys.show(key_hints(hints))
    return keys


def side_width(width: int) -> int:
    return 42 if width >= WIDE else max(width // 3, 16)


def banner(table: Table, first: Content, width: int, *, keeps_first: bool = False) -> Content:
    """Where and when play is. On a narrow screen, what matters least in a fight is left out."""
    pieces = [(0 if keeps_first else 2, first)]
    pieces += ((rank, styled(text)) for text, rank in views.banner(table))
    for least in (4, 3, 2, 1, 0):
        line = row(*(text for rank, text in pieces if rank <= least), gap=" · ")
        if line.cell_length < width:
            break
    return line


def coming_up(
    due: Sequence[views.Coming], width: int, height: int, *, in_fight: bool = False
) -> list[Content]:
    """In a fight, what is too far off to matter is only counted."""
    soon = [each for each in due if not in_fight or each.seconds <= _LONGEST_FIGHT]
    found = list(islice(_shared(soon), height))
    # A narrow panel cannot spare a margin as wide as its longest time.
    longest = max((len(when) for when, _ in found), default=0)
    margin = longest if width >= 30 else 2
    lines: list[Content] = []
    for place, (when, label) in enumerate(found):
        text = row(styled(when.rjust(margin), ACCENT), label, gap=" ")
        first, *rest = wrapped(text, width)
        # A label takes a second line only if every later one can still have its first.
        if rest and len(lines) + 1 + len(found) - place <= height:
            lines += (first, fitted(row(" " * (margin + 1), row(*rest, gap=" ")), width))
        else:
            lines.append(fitted(text, width))
    if later := due[len(soon) :]:
        lines.append(fitted(styled(f"{len(later):,} later, from {later[0].when}", QUIET), width))
    return lines[:height] or [styled("Nothing is due", QUIET)]


def _shared(due: Iterable[views.Coming]) -> Iterator[tuple[str, str]]:
    """Each time and label. What happens to three or more things at once takes one row."""
    for when, at_once in groupby(due, lambda each: each.when):
        alike: dict[Words, list[views.Coming]] = {}
        for each in at_once:
            has_subject = len(each.words) > 1 and isinstance(each.words[0], Name)
            alike.setdefault(
                (as_sentence(each.words[1:]),) if has_subject else each.words, []
            ).append(each)
        for first, *others in alike.values():
            if len(others) < 2:
                yield from ((when, each.label) for each in (first, *others))
            else:
                more = f" & {len(others):,} more"
                yield when, as_sentence((*first.words[:1], more, *first.words[1:]))
