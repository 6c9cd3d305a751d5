"""Cells that hold a weapon, or the phrases of a stat block."""

import re
from collections import defaultdict

from tracker.engine.state.values import as_number
from tracker.engine.state.weapons import Weapon
from tracker.errors import Refused
from tracker.importing.block_entries import EntryReader, plain_text
from tracker.importing.rows import Row
from tracker.importing.spreadsheets import cells
from tracker.importing.spreadsheets.cells import bare
from tracker.importing.spreadsheets.headings import ColumnHeading, Kind
from tracker.importing.spreadsheets.layout import Layout
from tracker.language.declarations.block_layouts import SheetDraft
from tracker.structs import replace
from tracker.text import canonical

_WEAPON_HEADINGS = re.compile(r"(?:weapons?|attacks?)(?:-?\d)?(?:-damage|-dmg)?")
_NAMED_WEAPON = re.compile(r"([^\W\d][^+:,(]{0,60}?)[:,]? \(?([-+]\d.*|\d*d\d.*)")


def _weapon_in(
    entries: EntryReader, heading: ColumnHeading, cell: str, *, bare_dice: bool
) -> tuple[Weapon, str] | None:
    """A cell's weapon and its options, written as `+7 2d10 ranged` or as the game prints one."""
    name = re.sub(r"(?i)(?<=\w)[ _](?:damage|dmg)$", "", heading.text.rstrip(":* "))
    is_general = _WEAPON_HEADINGS.fullmatch(heading.key)
    if is_general and (named := _NAMED_WEAPON.fullmatch(cell)):
        name, cell = named[1], named[2]
    name = name if heading.kind is Kind.WEAPON else canonical(name)
    if found := cells.weapon_options(cell, name, bare_dice=bare_dice or bool(is_general)):
        return found
    if is_general and cell.isdecimal() and heading.key.endswith(("damage", "dmg")):
        return Weapon(name, cell), ""
    attack, draft = entries.labelled("attack"), SheetDraft()
    if attack and attack.read and re.match(r"[-+−–]?\d.*d\d", cell[: cells.LONGEST_READ]):
        rest = attack.read(draft, f"weapon {plain_text(cell[: cells.LONGEST_READ])}")
        if (weapon := draft.weapons.get("weapon")) and weapon.damage:
            return replace(weapon, name=name), rest.removeprefix("weapon: ")
    return None


def holds_weapons(entries: EntryReader, heading: ColumnHeading, column: list[str]) -> bool:
    """Whether each cell is one weapon. A stat block's attacks may be several, and are phrases."""
    if heading.kind is not Kind.OWN:
        return False
    given = [bare(cell) for cell in column if not cell.isdigit()]
    if heading.entry:
        is_bracketed = any("(" in cell for cell in given)
        if is_bracketed or not _WEAPON_HEADINGS.fullmatch(heading.key):
            return False
    found = sum(bool(_weapon_in(entries, heading, cell, bare_dice=False)) for cell in given[:50])
    return found > 0 and found * 2 >= len(given[:50])


class PhraseCells:
    """Gathers each row's phrases, to read them together: Damage completes Attack.

    became: what each column of phrases gave, where that is not simply its own setting.
    """

    def __init__(self, layout: Layout, entries: EntryReader) -> None:
        self._layout, self._entries = layout, entries
        self._cells: dict[int, list[tuple[int, str]]] = defaultdict(list)
        self._has_damage = any(
            each.entry and each.entry is entries.labelled("damage")
            for each in layout.headings.values()
        )
        self.became: dict[int, str] = {}

    def takes(self, heading: ColumnHeading, column: list[str]) -> bool:
        """Whether a whole column is phrases. A number under Attack is, if there is a Damage."""
        entry = heading.entry
        if not entry or not (entry.read or entry.key):
            return False
        is_numbers = all(as_number(cell.lstrip("'")) is not None for cell in column)
        if heading.kind is Kind.KNOWN:
            return not entry.key and (self._has_damage or not is_numbers)
        if is_numbers and entry.key != "hp":
            return entry.key != heading.key and (bool(entry.key) or self._has_damage)
        return not is_numbers

    def add(self, row: Row, place: int, cell: str) -> None:
        self._cells[row.number].append((place, cell))

    def read(self, row: Row) -> None:
        """Read the row's phrases. Settings that other columns gave stand."""
        layout, entries = self._layout, self._entries
        given = [(place, layout.headings[place], cell) for place, cell in self._cells[row.number]]
        given.sort(key=lambda each: entries.layout.entries.index(each[1].entry))
        draft, armed_at = SheetDraft(dict(row.settings)), 0
        places: dict[str, int] = {}
        for place, heading, cell in given:
            assert heading.entry
            settings, weapons = dict(draft.settings), dict(draft.weapons)
            left = entries.read(entries.parts_of_cell(heading.entry, heading.text, cell), draft)
            new = [key for key, text in draft.settings.items() if settings.get(key) != text]
            places |= dict.fromkeys(new, place)
            is_armed = draft.weapons != weapons
            armed_at = place if is_armed else armed_at
            if is_armed or (new and heading.kind is Kind.OWN):
                self.became.setdefault(
                    place, "weapons" if is_armed else heading.entry.key or "stats"
                )
            if left[0].why and (heading.kind is Kind.KNOWN or heading.entry.key == "hp"):
                layout.note(row.number, place, left[0].why)
            elif heading.kind is Kind.OWN and not (
                new or is_armed or heading.key in draft.settings
            ):
                draft.settings[heading.key], places[heading.key] = cell, place
                row.optional.add(heading.key)
            else:
                row.unread += [(part.label, part.text) for part in left if part.text]
        row.take(draft, places, armed_at)

    def arm(self, row: Row, place: int, cell: str) -> None:
        heading = self._layout.headings[place]
        found = _weapon_in(self._entries, heading, cell, bare_dice=True)
        if found is None:
            raise Refused(f'A weapon is written as +7 2d10, and this is "{cell[:40]}"')
        if row.weapons.setdefault(found[0].name, (place, *found))[1:] != found:
            raise Refused(f"{row.name} has another {found[0].name}. Keep one of them")
