"""Writing characters to a spreadsheet, in cells that load back as they are."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from tracker import files
from tracker.engine.deciding.decision import Decision
from tracker.engine.sheets.as_lines import written
from tracker.engine.state.prepared import Template
from tracker.engine.state.things import Character
from tracker.engine.state.values import as_number
from tracker.errors import Refused
from tracker.importing.block_entries import entries_of
from tracker.importing.spreadsheets import cells
from tracker.importing.spreadsheets.cell_phrases import holds_weapons
from tracker.importing.spreadsheets.headings import PUBLIC_DESCRIPTION, Headings, Kind
from tracker.importing.spreadsheets.layout import is_sum
from tracker.text import counted, listing, never_a_formula, quote

_SIMPLE_WEAPON = re.compile(r"attack=([-+]\d+) damage=(\d*d\d+(?:[-+]\d+)?)( .*)?")


def save(decision: Decision, file: str, *, templates: bool, overwrite: bool) -> None:
    workbook = _is_workbook(file)
    noun = "template" if templates else "character"
    everyone = decision.things(Template if templates else Character)
    if not everyone:
        other = "" if templates or not decision.things(Template) else " For those, add: templates"
        raise Refused(f"There are no {noun}s to save.{other}")
    sheets = [dict(_cells(decision, who)) for who in everyone]
    headings = Headings(decision.ruleset, entries_of(decision))
    keys = dict.fromkeys(key for sheet in sheets for key in sheet)
    table = [["name", *(_name(who.name) for who in everyone)]]
    for key in keys:
        table.append(_column(headings, *key, [sheet.get(key, "") for sheet in sheets]))
    rows = [[_as_text(cell, workbook) for cell in row] for row in zip(*table, strict=True)]
    if workbook:
        from tracker.importing.spreadsheets import workbooks

        data = workbooks.as_workbook(rows)
    else:
        data = _as_csv(rows, "\t" if file.lower().endswith(".tsv") else ",")
    files.write_bytes(Path(file), data, overwrite=overwrite)
    decision.reply.answer(f"Saved {counted(len(everyone), noun)} to {file}")


def _is_workbook(name: str) -> bool:
    """Refuses a name that says no format."""
    suffix = Path(name).suffix.lower()
    if suffix not in (".csv", ".tsv", ".xlsx"):
        stem = Path(name).stem or "party"
        forms = listing(quote(f"{stem}.{each}") for each in ("csv", "tsv", "xlsx"))
        raise Refused(f"The file's name says its format. Use one of {forms}.")
    return suffix == ".xlsx"


def _as_csv(rows: list[list[str]], delimiter: str) -> bytes:
    text = io.StringIO(newline="")
    # Quoted, a cell stays whole in a program that splits at another mark, such as the semicolon.
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(rows)
    # Excel reads UTF-8 only if it has a byte order mark.
    return text.getvalue().encode("utf-8-sig")


def _cells(decision: Decision, who: Character) -> Iterator[tuple[tuple[Kind, str], str]]:
    sheet = written(decision, who)
    # Every row has a cell besides its name, so that none is taken for a remark.
    first = {"hidden" if isinstance(who, Template) else "player": "no"}
    settings = first | {key: sheet.settings[key] for key in ("hp",) if key in sheet.settings}
    settings |= sheet.settings
    if owner := decision.get(who.owner, Character):
        settings["owner"] = owner.name
    if who.offstage and not isinstance(who, Template):
        settings["offstage"] = "yes"
    # A trait of that name shares the column, since it loads back as the description.
    about = {
        "description": " • ".join(
            filter(None, (settings.pop("description", ""), who.description.secret))
        ),
        PUBLIC_DESCRIPTION: who.description.text,
    }
    yield from (((Kind.OWN, key), text) for key, text in settings.items())
    yield from (((Kind.SECRET, key), text) for key, text in sheet.secrets.items())
    yield from (((Kind.POOL, name), text) for name, text in sheet.pools.items())
    yield from (((Kind.POWER, name), text) for name, text in sheet.powers.items())
    yield from (((Kind.ITEM, name), str(count)) for name, count in sheet.items.items())
    for name, text in sheet.weapons.items():
        simple = _SIMPLE_WEAPON.fullmatch(text)
        yield (Kind.WEAPON, name), f"{simple[1]} {simple[2]}{simple[3] or ''}" if simple else text
    yield from (((Kind.TEXT, key), text) for key, text in about.items() if text)


def _name(name: str) -> str:
    return f"'{name}" if name[0] == "'" or is_sum(name) else name


def _column(headings: Headings, kind: Kind, key: str, column: list[str]) -> list[str]:
    """A heading and its cells. A column that would be read otherwise is marked as text."""
    if kind is Kind.OWN and _reads_back(headings, key, column):
        fixed = key == "initiative"
        return [key, *(f"'{cell}" if fixed and cell.isdecimal() else cell for cell in column)]
    marked = [
        f"'{cell}" if cell[:1] == "'" or (cell and cells.is_blank(cell)) else cell
        for cell in column
    ]
    return [f"{key} ({Kind.TEXT if kind is Kind.OWN else kind})", *marked]


def _reads_back(headings: Headings, key: str, column: list[str]) -> bool:
    heading = headings.read(key)
    filled = [cell for cell in column if cell]
    if heading.key != key or key == "name":
        return False
    if heading.kind is Kind.OWN:
        pooled = [bool(re.fullmatch(r"\d+/\d+", cell)) for cell in filled]
        if (
            any(pooled) != all(pooled)
            or heading.entry
            or holds_weapons(headings.entries, heading, filled)
        ):
            return False
    doubts = headings.entries.layout.doubts
    if doubts and any(doubts({key: filled})):
        return False
    if heading.entry and not heading.entry.key:
        return False
    return all(map(_is_plain, filled))


def _is_plain(cell: str) -> bool:
    try:
        same = cells.plain(cell, commas=False) == cell
    except Refused:
        return False
    return same and not (cells.is_blank(cell) or cells.is_date(cell) or cell[0] == "'")


def _as_text(cell: str, workbook: bool) -> str:
    """An xlsx cell is marked as text already, and a negative number is no formula."""
    is_number = cell[:1] == "-" and as_number(cell) is not None
    return cell if workbook or is_number else never_a_formula(cell)
