"""A report's grid in a table widget."""

from collections.abc import Sequence

from rich.text import Text
from textual.widgets import DataTable

from tracker.reports.grids import Grid


class GridView(DataTable[Text]):
    """Cells are `Text`, because the widget would read a plain string as markup."""

    def __init__(self) -> None:
        super().__init__(cursor_type="row", zebra_stripes=True)

    def fill(self, grid: Grid, styles: Sequence[str] = (), *, row: int = 0) -> None:
        self.clear(columns=True)
        sides = ["right" if numeric else "left" for numeric in grid.numeric]
        self.add_columns(
            *(Text(name, justify=side) for name, side in zip(grid.columns, sides, strict=True))
        )  # type: ignore[arg-type]
        for place, cells in enumerate(grid.cells()):
            style = styles[place] if styles else ""
            self.add_row(
                *(Text(cell, style, justify=side) for cell, side in zip(cells, sides, strict=True))
            )  # type: ignore[arg-type]
        self.move_cursor(row=row)
