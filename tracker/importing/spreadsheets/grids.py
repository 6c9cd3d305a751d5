"""Reading a CSV, TSV or xlsx file into rows of cells, within limits."""

import base64
import csv
import io
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

import msgspec

from tracker import files
from tracker.errors import OverLimit, Refused
from tracker.structs import Record
from tracker.text import printable

MAX_ROWS = 20_000
MAX_COLUMNS = 1_000
MAX_CELLS = 500_000
MAX_CELL_LENGTH = 32_767
ROWS_SEARCHED = 30
"""How far down the headings may be."""

DATE = (
    "That is a date, as a spreadsheet makes of 4/5."
    " Type it again in a cell that is formatted as text, or add (text) to the heading"
)
FRACTION = (
    "That is a number shown as a fraction, so 2/4 and 1/2 are the same."
    " Type it again in a cell that is formatted as text"
)

# A spreadsheet that is formatted to its end writes out every row.
_MOST_EMPTY_ROWS = 2**20
_DELIMITERS = ",;\t|"
_END = "\ud800"  # Half of a surrogate pair, which no decoded text holds.
_INVISIBLE = dict.fromkeys([0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF, 0xAD])

Rows = list[list[str]]
Scorer = Callable[[Rows], int]
"""Says how much some rows look like a table of characters."""


class CellGrid(Record, array_like=True):
    """The cells of one table, each as one line of text, without empty ones at a row's end.

    commas: whether commas separate them, in which case none is a decimal mark.
    unreadable: why a cell has no usable value, by its row and column from 0.
    widths: for a text file, how many cells its first rows have, empty ones included.
    remark: what the GM should know of how the file was read.
    merged: the first row and column of each merged cell, and then its last, from 0.
    text: for a file of stat blocks, its text in the place of any rows.
    """

    rows: Rows
    commas: bool = False
    unreadable: list[tuple[int, int, str]] = []
    remark: str = ""
    widths: list[int] = []
    merged: list[tuple[int, int, int, int]] = []
    text: str = ""

    def packed(self) -> str:
        """The form that an entry keeps."""
        return base64.b64encode(zlib.compress(msgspec.json.encode(self))).decode()

    @staticmethod
    def unpacked(text: str) -> "CellGrid":
        try:
            data = zlib.decompressobj().decompress(base64.b64decode(text), 6 * files.MAX_FILE_BYTES)
            return msgspec.json.decode(data, type=CellGrid)
        except (ValueError, zlib.error, msgspec.MsgspecError):
            raise Refused("The cells that this entry kept cannot be read.") from None


def column_letters(index: int) -> str:
    more, last = divmod(index, 26)
    return (column_letters(more - 1) if more else "") + chr(ord("A") + last)


def read_grid(name: str, tab: str, score: Scorer, has_blocks: Callable[[str], bool]) -> CellGrid:
    data = files.read_named_bytes(name)
    if data.startswith(b"PK\x03\x04"):
        from tracker.importing.spreadsheets import workbooks

        return workbooks.read_workbook(data, name, tab, score)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refused(f"{name} is an old .xls file, or has a password. Save it as .xlsx or .csv.")
    if tab:
        raise Refused(f"{name} is no xlsx file, so it has no tabs. Leave tab= out.")
    text = files.decode(data, name).removesuffix("\x1a")
    if not name.lower().endswith((".csv", ".tsv")) and has_blocks(text):
        return CellGrid([], text=text)
    return _read_text(text, name, score)


def _read_text(text: str, name: str, score: Scorer) -> CellGrid:
    def fitness(delimiter: str) -> tuple[int, int]:
        try:
            first = list(islice(_reader(text[:100_000], delimiter), ROWS_SEARCHED))
        except csv.Error:
            return -1, 0
        first = [[one_line(cell) for cell in row[:MAX_COLUMNS]] for row in first]
        return score(first), sum(len(row) > 1 for row in first)

    delimiter = max(_DELIMITERS, key=fitness)
    rows = tidied(_records(text, delimiter, name), name)
    widths = [len(row) for row in islice(_reader(text, delimiter), ROWS_SEARCHED)]
    return CellGrid(rows, commas=delimiter == ",", widths=widths)


def _records(text: str, delimiter: str, name: str) -> Iterator[list[str]]:
    # The csv module's strict mode refuses a space after a closing quote, so an open quote is
    # found another way: it takes in a last line that is added here.
    number = 1
    with suppress(csv.Error):
        for row in _reader(f"{text}\n{_END}", delimiter):
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                break
            yield row
            number += 1
    raise Refused(f"{name}, row {number}: a quote is never closed, or a cell is too long.")


def _reader(text: str, delimiter: str) -> Iterable[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def one_line(cell: str) -> str:
    if cell.isalnum():
        return cell
    return printable(" ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split()))


def tidied(source: Iterable[Sequence[str]], name: str) -> Rows:
    """The rows, within the limits. Empty ones at the end are dropped."""
    rows: Rows = []
    cells, empty = 0, 0
    for row in source:
        if not any(row):
            empty += 1
            if empty > _MOST_EMPTY_ROWS:
                raise _over(name, f"{MAX_ROWS:,} rows")
            continue
        last = max(at for at, cell in enumerate(row) if cell)
        cells += last + 1
        if len(rows) + empty > MAX_ROWS + ROWS_SEARCHED:
            raise _over(name, f"{MAX_ROWS:,} rows")
        if last >= MAX_COLUMNS or cells > MAX_CELLS:
            raise _over(name, f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells")
        rows += ([] for _ in range(empty))
        empty = 0
        if max(map(len, row)) > MAX_CELL_LENGTH:
            raise _over(
                f"{name}, row {len(rows) + 1},", f"{MAX_CELL_LENGTH:,} characters in a cell"
            )
        rows.append([one_line(cell) for cell in row[: last + 1]])
    return rows


def _over(name: str, limit: str) -> OverLimit:
    return OverLimit(f"{name} is over the limit of {limit}.")
