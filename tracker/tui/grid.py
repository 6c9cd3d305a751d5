"""A report's grid in a table widget."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text
from textual.widgets import DataTable

from tracker.reports.grids import Grid

_LEAST_CUT_WIDTH = 12


class GridView(DataTable[Text]):
    """Cells are `Text`, because the widget would read a plain string as markup."""

    def __init__(self) -> None:
        super().__init__(cursor_type="row", zebra_stripes=True)

    def fill(self, grid: Grid, styles: Sequence[str] = (), *, row: int = 0) -> None:
        self.clear(columns=True)
        numeric, rows = grid.numeric, list(grid.cells())
        widths = _widths([grid.columns, *rows], self.app.size.width - 1)

        def texts(cells: Sequence[str], style: str = "") -> Iterator[Text]:
            for cell, right, width in zip(cells, numeric, widths, strict=True):
                text = Text(cell, style, justify="right" if right else "left")
                text.truncate(width, overflow="ellipsis")
                yield text

        for heading, width in zip(texts(grid.columns), widths, strict=True):
            self.add_column(heading, width=width)
        for place, cells in enumerate(rows):
            self.add_row(*texts(cells, styles[place] if styles else ""))
        self.move_cursor(row=row)


def _widths(rows: Sequence[Sequence[str]], room: int) -> list[int]:
    """As wide as each column's text. If that is too wide, the last columns are cut first."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for place in reversed(range(len(widths))):
        excess = sum(widths) + 2 * len(widths) - room
        widths[place] -= max(min(excess, widths[place] - _LEAST_CUT_WIDTH), 0)
    return widths
