"""A report's grid in a table widget."""

from collections.abc import Iterator, Sequence

from rich.text import Text
from textual.widgets import DataTable

from tracker.reports.grids import Grid


class GridView(DataTable[Text]):
    """Cells are `Text`, because the widget would read a plain string as markup."""

    def __init__(self) -> None:
        super().__init__(cursor_type="row", zebra_stripes=True)

    def fill(self, grid: Grid, styles: Sequence[str] = (), *, row: int = 0) -> None:
        self.clear(columns=True)
        numeric = grid.numeric

        def texts(cells: Sequence[str], style: str = "") -> Iterator[Text]:
            for cell, right in zip(cells, numeric, strict=True):
                yield Text(cell, style, justify="right" if right else "left")

        self.add_columns(*texts(grid.columns))
        for place, cells in enumerate(grid.cells()):
            self.add_row(*texts(cells, styles[place] if styles else ""))
        self.move_cursor(row=row)
