"""The players' screen, laid out as lines of toned text for `watch`."""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from tracker.text import printable
from tracker.visibility.entries import EntryView
from tracker.visibility.table import TableView
from tracker.visibility.things import PoolView, ThingView

_BAR_CELLS, _LONGEST_TRACK, _LONGEST_NAME = 8, 10, 24


class Tone(Enum):
    PLAIN = auto()
    QUIET = auto()
    STRONG = auto()
    ACCENT = auto()
    GOOD = auto()
    WARNING = auto()
    BAD = auto()
    EFFECT = auto()


_Piece = list[tuple[str, Tone]]
"""Text that stays together on one line."""

_HEALTH_TONES = {"unhurt": Tone.GOOD, "hurt": Tone.WARNING, "badly hurt": Tone.WARNING}


class ScreenLine(NamedTuple):
    spans: _Piece
    acting: bool = False

    @property
    def text(self) -> str:
        return printable("".join(text for text, _ in self.spans)).rstrip()


class _Row(NamedTuple):
    label: str
    pieces: list[_Piece]
    acting: bool = False


def banner(view: TableView) -> list[str]:
    pieces = (view.time, f"Round {view.round}" if view.round else "", view.scene_title)
    return list(filter(None, pieces))


def screen_lines(
    view: TableView, roll: EntryView | None, width: int, *, folded: bool = False
) -> list[ScreenLine]:
    """With `folded`, a mob takes one row."""
    timers = [_Row(each.name, [[(each.left, Tone.WARNING)]]) for each in view.countdowns]
    sections = (
        ("Turn order", list(_fighters(view, folded))),
        ("Also" if view.order else "The party", [_row(thing) for thing in view.party]),
        ("Quests", [_Row(each.name, [[(each.text, Tone.PLAIN)]]) for each in view.quests]),
        ("Clocks", [_Row(each.name, [[(each.text, Tone.WARNING)]]) for each in view.clocks]),
        ("Countdowns", timers),
    )
    longest = max((cell_len(row.label) for _, rows in sections for row in rows), default=0)
    margin = min(longest, _LONGEST_NAME) + 4
    lines: list[ScreenLine] = []
    for title, rows in sections:
        lines += _heading(title) if rows else []
        lines += (line for row in rows for line in _laid_out(row, margin, width))
    if not lines:
        lines = _heading("Nobody to show. In the console: set NAME player=yes", Tone.QUIET)
    if roll:
        shown = (roll.headline, *(line for line in roll.lines if line.kind == "roll"))
        texts = [line.text for line in shown if line][:4]
        lines += [*_heading("Last roll"), *(ScreenLine([(f"  {t}", Tone.PLAIN)]) for t in texts)]
    return lines


def _heading(title: str, tone: Tone = Tone.ACCENT) -> list[ScreenLine]:
    return [ScreenLine([]), ScreenLine([(title, tone)])]


def _fighters(view: TableView, folded: bool) -> Iterator[_Row]:
    for turn in view.order:
        if folded and turn.label:
            tally = Counter(fighter.health for fighter in turn.fighters if fighter.health)
            rows = [_Row(turn.label, [[(f"{n} {word}", Tone.PLAIN)] for word, n in tally.items()])]
            first = 0
        else:
            rows = [_row(fighter) for fighter in turn.fighters]
            first = next((n for n, fighter in enumerate(turn.fighters) if not fighter.down), 0)
        if turn.next:
            rows[first].pieces.append([("(next)", Tone.QUIET)])
        yield from (row._replace(acting=turn.acting) for row in rows)


def _row(thing: ThingView) -> _Row:
    pieces = [_gauge(pool) for pool in thing.pools]
    if thing.health and (thing.down or not pieces):
        tone = Tone.QUIET if thing.down else _HEALTH_TONES.get(thing.health, Tone.BAD)
        pieces.append([(thing.health, tone)])
    pieces += ([(f"{each.name} {each.left}".strip(), Tone.EFFECT)] for each in thing.effects)
    return _Row(thing.name, pieces)


def _gauge(pool: PoolView) -> _Piece:
    full, empty, tone = "", "", Tone.ACCENT
    if pool.limit and pool.limit <= _LONGEST_TRACK:
        filled = min(max(pool.value, 0), _LONGEST_TRACK)
        full, empty = "●" * filled, "○" * (pool.limit - filled)
        tone = Tone.BAD if pool.value >= pool.limit else Tone.WARNING
    elif pool.max:
        share = pool.value / pool.max
        # Only a full pool looks full, and only an empty one empty.
        filled = min(max(round(_BAR_CELLS * share), share > 0), _BAR_CELLS - (share < 1))
        full, empty = "■" * filled, "·" * (_BAR_CELLS - filled)
        if pool.is_health:
            tone = Tone.GOOD if share > 0.5 else Tone.WARNING if share > 0.25 else Tone.BAD
    figures = f" {pool.figures}" if full or empty else pool.figures
    return [(f"{pool.name} ", Tone.QUIET), (full, tone), (empty, Tone.QUIET), (figures, Tone.PLAIN)]


def _laid_out(row: _Row, margin: int, width: int) -> Iterator[ScreenLine]:
    name = f"{'▶' if row.acting else ' '} {printable(row.label)}"
    name = name if cell_len(name) < margin else set_cell_size(name, margin - 2) + "…"
    spans = [(set_cell_size(name, margin), Tone.ACCENT if row.acting else Tone.STRONG)]
    used = margin
    for piece in row.pieces:
        length = sum(cell_len(text) for text, _ in piece)
        if used > margin and used + length > width:
            yield ScreenLine(spans, row.acting)
            spans, used = [(" " * margin, Tone.PLAIN)], margin
        spans += [*piece, ("  ", Tone.PLAIN)]
        used += length + 2
    yield ScreenLine(spans, row.acting)
