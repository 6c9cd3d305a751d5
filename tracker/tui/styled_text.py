"""Styled text. Everything shown is built here, so the user's words are never read as markup."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from textual.content import Content

from tracker.engine.declarations.display import Section
from tracker.text import printable

# Each meaning has a weight or a line as well as a colour, so that it reads under NO_COLOR.
QUIET = "dim"
RULE = "$foreground 30%"
STRONG = "bold"
PRIMARY = "$text-primary"
ACCENT = "bold $text-primary"
GOOD = "$text-success"
WARNING = "$text-warning"
ALERT = "bold $text-warning"
BAD = "bold $text-error"
EFFECT = "italic $text-accent"
CHANGED = "bold underline on $warning-muted"
CHOSEN = "bold reverse"

NOTHING = Content("")


def styled(text: str, style: str = "") -> Content:
    return Content.styled(printable(text), style) if style else Content(printable(text))


def row(*pieces: Content | str, gap: str = "") -> Content:
    """Pieces side by side. Empty ones take no gap."""
    kept = [styled(piece) if isinstance(piece, str) else piece for piece in pieces if piece]
    return Content(gap).join(kept) if len(kept) > 1 else kept[0] if kept else NOTHING


def stack(lines: Iterable[Content]) -> Content:
    return Content("\n").join(lines)


def fitted(content: Content, width: int) -> Content:
    return content.truncate(max(width, 1), ellipsis=True, pad=True)


def right_aligned(content: Content, width: int) -> Content:
    return content.pad_left(max(width - content.cell_length, 0))


def wrapped(
    content: Content, width: int, indent: int = 0, lead: Content = NOTHING
) -> list[Content]:
    """Lines of at most `width` cells. The first starts with `lead`, in the others' margin."""
    room = max(width - indent, 8)
    lines = [content] if content.cell_length <= room else content.wrap(room)
    margins = [fitted(lead, indent) if indent else NOTHING, *[Content(" " * indent)] * len(lines)]
    return [margin + line for margin, line in zip(margins, lines, strict=False)]


def flowed(pieces: Iterable[Content], room: int, gap: str) -> list[Content]:
    """Pieces run together into lines, none of them broken."""
    lines: list[list[Content]] = [[]]
    used = 0
    for piece in pieces:
        if used and used + piece.cell_length > room:
            lines.append([])
            used = 0
        lines[-1].append(piece)
        used += piece.cell_length + len(gap)
    return [row(*line, gap=gap) for line in lines]


@lru_cache(32)
def key_hints(hints: str, width: int = 80) -> Content:
    """Keys with their meanings, from text such as "F1 Help|Esc Back". They close up to fit."""
    pairs = [hint.partition(" ") for hint in hints.split("|")]
    return row(
        *(row(styled(key, ACCENT), styled(what, QUIET), gap=" ") for key, _, what in pairs),
        gap="  " if len(hints) + len(pairs) <= width else " ",
    )


def bar(value: int, most: int, cells: int, style: str) -> Content:
    filled = 0 if most <= 0 or value <= 0 else min(max(round(cells * value / most), 1), cells)
    # Only a full pool looks full.
    filled -= filled == cells > 1 and value < most
    return styled("■" * filled, style) + styled("·" * (cells - filled), QUIET)


def sections(sheet: Sequence[Section], width: int) -> list[Content]:
    labels = [styled(label).cell_length for section in sheet for label, _ in section.rows]
    lines: list[Content] = []
    for section in sheet:
        lines += [NOTHING] * bool(lines) + [styled(section.title, ACCENT)]
        own = max(styled(label).cell_length for label, _ in section.rows)
        margin = min(max(own, min(max(labels), 16, width // 3)) + 2, max(width - 10, 8))
        for label, value in section.rows:
            lines += wrapped(styled(value), width, margin, styled(label, QUIET))
    return lines
