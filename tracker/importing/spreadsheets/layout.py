"""Finding the table among a file's cells: its headings, its names, and which way it runs."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from tracker.errors import OverLimit, Refused
from tracker.importing.spreadsheets.cells import bare, is_blank, yes_or_no
from tracker.importing.spreadsheets.grids import (
    DATE,
    FRACTION,
    MAX_CELLS,
    MAX_ROWS,
    ROWS_SEARCHED,
    CellGrid,
    Rows,
    column_letters,
)
from tracker.importing.spreadsheets.headings import NAME_HEADINGS, ColumnHeading, Headings, Kind
from tracker.importing.troubles import Column, FileTroubles, Trouble
from tracker.structs import Struct, field
from tracker.text import canonical, listing, quote

_COLUMNS_SEARCHED = 5
_SUMS = ("total", "totals", "grand total", "subtotal", "sum", "average", "avg", "mean")
_RULE = re.compile(r"[-=_:+*`~ ]*|```\w+")
_SENTENCE = re.compile(r"^[#*(]|: |:$|\w{4}[.!]$|(?: \S+){4}")


class Layout(Struct):
    """A table with a record for each character, whichever way the file has it.

    headings: by their place in a record. records: by their place in the file, from 0.
    left_out: what in the file is not loaded, for the reply.
    troubles: what has been found, here or later, that cannot be loaded.
    unsure: by column, the cells that are troubles only if their column is more than text.
    """

    file: str
    sideways: bool
    names_at: int = 0
    headings: dict[int, ColumnHeading] = field(default_factory=dict)
    records: dict[int, list[str]] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    troubles: list[Trouble] = field(default_factory=list)
    unsure: dict[int, list[Trouble]] = field(default_factory=dict)

    def record_name(self, record: int) -> str:
        return f"column {column_letters(record)}" if self.sideways else f"row {record + 1}"

    def field_name(self, place: int) -> str:
        return f"row {place + 1}" if self.sideways else f"column {column_letters(place)}"

    def note(self, record: int, place: int, why: str) -> None:
        self.troubles.append(Trouble(record, place, why))

    def column_name(self, place: int) -> str:
        heading = self.headings.get(place)
        return self.field_name(place) + (f" ({heading.text[:40]})" if heading else "")

    def cell_name(self, record: int, place: int) -> str:
        parts = [self.record_name(record), self.field_name(place)][:: -1 if self.sideways else 1]
        return ", ".join(parts) + self.column_name(place).removeprefix(self.field_name(place))

    def cells_at(self, place: int) -> Iterator[str]:
        return (row[place] for row in self.records.values() if place < len(row) and row[place])


def score(headings: Headings, rows: Rows) -> int:
    """How many known headings the likeliest row or column of headings has."""
    return max((points for points, _, _ in _candidates(headings, rows)), default=0)


def _candidates(headings: Headings, rows: Rows) -> Iterator[tuple[int, bool, int]]:
    """Each row and column that may hold the headings: its score, if it is a column, its index."""
    for at, row in enumerate(rows[:ROWS_SEARCHED]):
        yield headings.count_known(row), False, at
    for at in range(_COLUMNS_SEARCHED):
        column = [row[at] for row in rows[: ROWS_SEARCHED * 4] if at < len(row)]
        yield headings.count_known(column), True, at


def find_layout(grid: CellGrid, file: str, headings: Headings) -> Layout:
    points, sideways, at = max(
        _candidates(headings, grid.rows), key=lambda each: each[0], default=(0, False, 0)
    )
    if not points:
        raise _without_headings(grid, file)
    rows = grid.rows
    if sideways:
        rows = [list(column) for column in zip_longest(*rows, fillvalue="")]
    layout, top = Layout(file, sideways), rows[at]
    read = {place: headings.read(text) for place, text in enumerate(top)}
    for heading in headings.chosen.keys() - {canonical(bare(each)) for each in top}:
        raise Refused.unknown(f"heading in {file} called", heading, filter(None, top))
    body = {number: row for number, row in enumerate(rows) if number > at}
    layout.names_at = _names_at(layout, read, body)
    layout.headings = {place: heading for place, heading in read.items() if heading.key}
    if sideways:
        # What is above the names is a title.
        layout.headings = {
            place: heading
            for place, heading in layout.headings.items()
            if place >= layout.names_at or any(row[place] for row in body.values())
        }
    width = grid.widths[at] if grid.widths and not sideways else None
    _take_records(layout, body, top, width)
    _check_unreadable(layout, grid)
    _spread_merged(layout, grid)
    _note_unnamed(layout)
    if not (layout.records or layout.troubles):
        raise Refused(f"{file} has headings, but nobody under them.")
    return layout


def _without_headings(grid: CellGrid, file: str) -> Refused:
    message = f"{file} has no row of headings. Start it with one such as: Name, HP, Init"
    rows = [row for row in grid.rows[:ROWS_SEARCHED] if len(row) > 1]
    if len(rows) < 2:
        return Refused(message)
    columns = [
        Column(top, "", [cell for cell in below if cell])
        for top, *below in zip_longest(*rows, fillvalue="")
        if top
    ]
    chosen = quote(f"{rows[0][0][:30]}=name,{rows[0][1][:30]}=hp")
    found = listing(each.heading[:30] for each in columns)
    return FileTroubles(
        f"{message}. If these are its headings, as={chosen} says what they are: {found}",
        columns,
    )


def _names_at(layout: Layout, read: dict[int, ColumnHeading], body: dict[int, list[str]]) -> int:
    own = {h.key: place for place, h in reversed(read.items()) if h.kind is Kind.OWN}
    for place, heading in read.items():
        if heading.is_for_names and heading.is_chosen:
            return place
    for key in (*NAME_HEADINGS, *(h.key for h in read.values() if h.is_for_names)):
        if key in own:
            return own[key]
    for place, heading in read.items():
        cells = [row[place] for row in body.values() if place < len(row) and row[place]]
        if not cells or all(cell.isdecimal() for cell in cells):
            continue
        is_players = heading.key == "player" and all(yes_or_no(cell) is None for cell in cells)
        if heading.kind is Kind.OWN or is_players:
            return place
        break
    raise Refused(
        f"{layout.file} has no column of names. Give one the heading Name, or add as=HEADING=name"
    )


def _take_records(
    layout: Layout, body: dict[int, list[str]], top: list[str], most: int | None
) -> None:
    """Sort the rows under the headings into records, troubles, and what is left out.

    A spreadsheet pads its rows to `most` cells, so a longer one has a separator too many.
    """
    at, width = layout.names_at, len(layout.headings)
    seen: dict[str, int] = {}
    after_gap = False
    for number, row in body.items():
        name = bare(row[at]) if at < len(row) else ""
        filled = [p for p in layout.headings if p != at and p < len(row) and not is_blank(row[p])]
        if (not name and not filled) or all(map(_RULE.fullmatch, row)):
            after_gap = bool(layout.records)
            continue
        if canonical("".join(row)) == canonical("".join(top)):
            continue
        is_remark = not filled and (bool(_SENTENCE.search(name)) or (after_gap and width > 1))
        if is_remark or (name and is_sum(row[at])) or (not name and _is_aside(row, filled, at)):
            text = name or row[filled[0]]
            layout.left_out.append(f'{layout.record_name(number)}, "{text[:30]}"')
            continue
        after_gap = False
        if most and len(row) > most:
            why = "That cell is past the last heading. If a cell before it holds a comma, quote it"
            layout.note(number, len(row) - 1, why)
        elif not name:
            layout.note(number, at, "The name is missing")
        elif (first := seen.setdefault(canonical(name), number)) != number:
            is_whole = len(row) * 2 > len(layout.records[first])
            advice = "Remove one, or number them" if is_whole else "It may be part of a broken row"
            layout.note(number, at, f"{name[:60]} is also in {layout.record_name(first)}. {advice}")
        else:
            layout.records[number] = row


def _spread_merged(layout: Layout, grid: CellGrid) -> None:
    """A cell that is merged across several characters gives each of them its value."""
    records, budget = layout.records, MAX_CELLS
    for top, left, bottom, right in grid.merged:
        first, place, last = (left, top, right) if layout.sideways else (top, left, bottom)
        source = records.get(first, ())
        if place >= len(source) or place == layout.names_at:
            continue
        covered = range(first + 1, min(last, first + MAX_ROWS) + 1)
        if (budget := budget - len(covered)) < 0:
            raise OverLimit(f"{layout.file} is over the limit of {MAX_CELLS:,} cells.")
        for record in filter(None, map(records.get, covered)):
            record += [""] * (place + 1 - len(record))
            record[place] = source[place]


def is_sum(name: str) -> bool:
    return canonical(name).rstrip(":") in _SUMS


def _is_aside(row: list[str], filled: list[int], names_at: int) -> bool:
    """Whether a row with no name is a remark or a sum, or only has its number."""
    return filled[-1] < names_at or is_sum(row[filled[0]])


def _check_unreadable(layout: Layout, grid: CellGrid) -> None:
    for row, column, why in grid.unreadable:
        record, place = (column, row) if layout.sideways else (row, column)
        heading = layout.headings.get(place)
        if record in layout.records and heading and not _is_expected(why, heading):
            if heading.kind is Kind.OWN and not heading.entry:
                layout.unsure.setdefault(place, []).append(Trouble(record, place, why))
            else:
                layout.note(record, place, why)
                layout.records[record][place : place + 1] = [""]


def _is_expected(why: str, heading: ColumnHeading) -> bool:
    if heading.kind in (Kind.TEXT, Kind.LEFT_OUT):
        return True
    if why == FRACTION:
        return heading.key == "cr"
    return why == DATE and heading.may_hold_dates


def _note_unnamed(layout: Layout) -> None:
    places = {place for row in layout.records.values() for place, cell in enumerate(row) if cell}
    for place in sorted(places - {*layout.headings, layout.names_at}):
        layout.left_out.append(f"{layout.field_name(place)}, which has no heading")
