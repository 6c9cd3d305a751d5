"""Reading and writing xlsx files, with openpyxl."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from tracker.engine.state.values import spelled
from tracker.errors import OverLimit, Refused
from tracker.importing.spreadsheets.grids import (
    DATE,
    FRACTION,
    MAX_CELLS,
    MAX_ROWS,
    ROWS_SEARCHED,
    CellGrid,
    Rows,
    Scorer,
    one_line,
    tidied,
)
from tracker.text import canonical, listing, quote

MAX_UNPACKED_BYTES = 30_000_000
MAX_TABS = 100
_MOST_PLACES = 4 * MAX_CELLS

_FORMULA = "That formula has no saved result. Open the file in a spreadsheet, and save it"
_HAS_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_LITERALS = re.compile(r'"[^"]*"|\\.')
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="(\w+:\w+)"')
_CELL = re.compile(rb"<(?:\w+:)?c[ >]")


def read_workbook(data: bytes, name: str, tab: str, score: Scorer) -> CellGrid:
    try:
        with warnings.catch_warnings():
            # It warns of each feature that it does not keep, such as data validation.
            warnings.simplefilter("ignore")
            return _read(data, name, tab, score)
    except Refused:
        raise
    except Exception:
        # A damaged file surfaces as any of a dozen errors of zip, XML and openpyxl itself.
        raise Refused(f"{name} cannot be read as an xlsx file. Save it again as .xlsx.") from None


def _read(data: bytes, name: str, tab: str, score: Scorer) -> CellGrid:
    parts = _xml_parts(data, name)
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    sheet, remark = _chosen_tab(book.worksheets, name, tab, score)
    unreadable: list[tuple[int, int, str]] = []
    rows = tidied(_texts(sheet, name, unreadable), name)
    if any(map(_HAS_FORMULA.search, parts)):
        written = openpyxl.load_workbook(io.BytesIO(data), read_only=True)[sheet.title]
        unreadable += _without_results(written, sheet)
    return CellGrid(rows, unreadable=unreadable, remark=remark, merged=list(_merged(sheet)))


def _xml_parts(data: bytes, name: str) -> list[bytes]:
    """The workbook's XML files. Refuses what would be slow to parse."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # Reading stops at the size that a member declares, so the declared sizes can be trusted.
        if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_BYTES:
            megabytes = MAX_UNPACKED_BYTES // 1_000_000
            raise OverLimit(f"{name} unpacks to over the limit of {megabytes} MB.")
        parts = [archive.read(each) for each in archive.namelist() if each.endswith(".xml")]
    if any(len(_CELL.findall(part)) > MAX_CELLS for part in parts):
        raise OverLimit(f"{name} is over the limit of {MAX_CELLS:,} cells.")
    return parts


def _chosen_tab(sheets: list[Any], name: str, tab: str, score: Scorer) -> tuple[Any, str]:
    if len(sheets) > MAX_TABS:
        raise OverLimit(f"{name} is over the limit of {MAX_TABS} tabs.")
    for sheet in sheets:
        # Some programs declare a wrong size, which would cut rows off or pad them without end.
        sheet.reset_dimensions()
    if tab:
        for sheet in sheets:
            if canonical(sheet.title) == canonical(tab):
                return sheet, ""
        raise Refused.unknown(
            f"tab of {name} called", tab, (one_line(each.title) for each in sheets)
        )
    shown = [each for each in sheets if each.sheet_state == "visible"] or sheets
    if len(shown) == 1:
        return shown[0], ""
    scores = [score(list(islice(_texts(each, name, []), ROWS_SEARCHED))) for each in shown]
    tables = [each for each, points in zip(shown, scores, strict=True) if points > 1]
    if len(tables) > 1:
        choices = listing(f"tab={quote(one_line(each.title))}" for each in tables)
        raise Refused(f"{name} has several tabs of characters. Add one of {choices}.")
    best = shown[scores.index(max(scores))]
    return best, f"Read from the tab {one_line(best.title)}"


def _texts(sheet: Any, name: str, unreadable: list[tuple[int, int, str]]) -> Iterator[list[str]]:
    places = 0
    for number, row in enumerate(sheet.iter_rows()):
        # One formatted cell far to the right pads its whole row.
        places += len(row)
        if places > _MOST_PLACES:
            raise OverLimit(f"{name} is over the limit of {MAX_CELLS:,} cells.")
        texts = ["" if cell.value is None else _text(cell.value) for cell in row]
        for column, cell in enumerate(row):
            value = cell.value
            if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
                unreadable.append((number, column, DATE))
            elif type(value) not in (int, float):
                continue
            elif "%" in _LITERALS.sub("", cell.number_format):
                texts[column] = f"{value * 100:.15g}%"
            elif "?/" in cell.number_format:
                shown = Fraction(value).limit_denominator(1000)
                if shown.denominator > 1 or shown == 1:
                    texts[column] = str(shown)
                    unreadable.append((number, column, FRACTION))
        yield texts


def _text(value: object) -> str:
    if isinstance(value, bool):
        return spelled(value)
    if isinstance(value, float):
        # Fifteen digits are what a spreadsheet shows. The apostrophe says that 1.125 is a fraction.
        text = f"{value:.15g}"
        return f"'{text}" if "." in text else text
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    # Excel stores a control character, such as a line end, as _x000D_.
    return str(unescape(str(value)))


def _merged(sheet: Any) -> Iterator[tuple[int, int, int, int]]:
    # A read-only worksheet does not list its merged cells, so they are taken from its XML.
    with sheet._get_source() as source:
        for cells in _MERGED.findall(source.read())[:MAX_ROWS]:
            left, top, right, bottom = range_boundaries(cells.decode())
            if left and top and right and bottom:
                yield top - 1, left - 1, bottom - 1, right - 1


def _without_results(written: Any, computed: Any) -> Iterator[tuple[int, int, str]]:
    written.reset_dimensions()
    rows = islice(zip(written.iter_rows(), computed.iter_rows(), strict=True), MAX_ROWS)
    for number, (formulas, results) in enumerate(rows):
        for column, (formula, result) in enumerate(zip(formulas, results, strict=True)):
            # A formula whose result is empty text has the type str.
            if formula.data_type == "f" and result.value is None and result.data_type != "str":
                yield number, column, _FORMULA


def as_workbook(rows: Rows) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Sheets")
    sheet.freeze_panes = "B2"
    for row in rows:
        sheet.append([_cell(sheet, text) for text in row])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _cell(sheet: Any, text: str) -> object:
    if re.fullmatch(r"0|-?[1-9]\d{0,14}", text, re.A):
        return int(text)
    if not text:
        return None
    cell = WriteOnlyCell(sheet, re.sub("[\ufffe\uffff]", "\ufffd", text))
    # Neither a formula now, nor a date after it is edited.
    cell.data_type, cell.number_format = "s", "@"
    return cell
