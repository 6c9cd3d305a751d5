"""Rows and columns, as aligned text or as CSV."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO

from tracker.structs import Frozen
from tracker.text import never_a_formula, printable

Cell = str | int | float | None


class Grid(Frozen):
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def without(self, *columns: str) -> "Grid":
        kept = [place for place, name in enumerate(self.columns) if name not in columns]
        return Grid([self.columns[n] for n in kept], [[row[n] for n in kept] for row in self.rows])

    @property
    def trimmed(self) -> "Grid":
        """Without the columns that are empty all the way down."""
        empty = (
            n for n, _ in enumerate(self.columns) if all(r[n] in ("", None) for r in self.rows)
        )
        return self.without(*(self.columns[n] for n in empty)) if self.rows else self

    @property
    def numeric(self) -> list[bool]:
        return [
            any(isinstance(r[n], int | float) for r in self.rows) for n in range(len(self.columns))
        ]

    @property
    def records(self) -> list[dict[str, Cell]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def cells(self) -> list[list[str]]:
        return [
            [shown(cell, name) for cell, name in zip(r, self.columns, strict=True)]
            for r in self.rows
        ]

    def lines(self) -> list[str]:
        from rich.cells import cell_len

        texts = [list(self.columns), *self.cells()]
        widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]

        def padded(text: str, width: int, right: bool) -> str:
            gap = " " * (width - cell_len(text))
            return gap + text if right else text + gap

        numeric = self.numeric
        return ["  ".join(map(padded, row, widths, numeric)).rstrip() for row in texts]

    def csv(self) -> str:
        return csv_lines([self.columns, *self.rows])


def shown(cell: Cell, column: str = "") -> str:
    if isinstance(cell, float):
        return f"{cell:.2f}"
    if isinstance(cell, int) and column == "change":
        return f"{cell:+}" if cell else ""
    return "" if cell is None else printable(str(cell))


def csv_lines(rows: Iterable[Sequence[Cell]]) -> str:
    def inert(cell: Cell) -> Cell:
        return never_a_formula(printable(cell)) if isinstance(cell, str) else cell

    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows([map(inert, row) for row in rows])
    return text.getvalue()
