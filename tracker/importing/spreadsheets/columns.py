"""Reading a table's columns into what each row says of one character."""

import re
from collections.abc import Callable

from tracker.engine.deciding.decision import Decision
from tracker.engine.sheets.fields import reserved_fields
from tracker.engine.sheets.traits import NOT_FOR_TEMPLATES, OWN_KEY, RATINGS
from tracker.engine.state.things import KNOWN_AS, Character
from tracker.engine.state.values import as_number, read_number, spelled
from tracker.errors import Refused
from tracker.importing.rows import Row
from tracker.importing.spreadsheets import cells
from tracker.importing.spreadsheets.cell_phrases import PhraseCells, holds_weapons
from tracker.importing.spreadsheets.cells import bare
from tracker.importing.spreadsheets.grids import DATE
from tracker.importing.spreadsheets.headings import (
    PUBLIC_DESCRIPTION,
    ColumnHeading,
    Headings,
    Kind,
)
from tracker.importing.spreadsheets.layout import Layout
from tracker.importing.troubles import Trouble, reason

PLAYED_BY = "played-by"
_POOL = re.compile(r"(\d{1,9})/(\d{1,9})")
# Cells that `set` reads: a word, a formula, dice, a pool, or hit points as in 47 (5d8+25).
_IS_SETTING = re.compile(r"[\w+/-]+|.*@.*|\d*d\d[-+\d ]*|\d+(?:/\d+)? ?\([-+\dd ]+\)")

CellReader = Callable[[Row, str], None]


def _refuse_date(cell: str) -> None:
    if cells.is_date(cell):
        raise Refused(DATE)


def _holds_pools(column: list[str]) -> bool:
    """Whether it has cells such as 4/5, and none that no pool could be: 30/20, or words."""
    texts = [bare(cell).replace(" ", "") for cell in column]
    pools = [found for cell in texts if "/" in cell and (found := _POOL.fullmatch(cell))]
    others = sum(cell.isdecimal() or cells.is_date(cell) for cell in texts)
    fit = all(int(found[1]) <= int(found[2]) for found in pools)
    return bool(pools) and fit and len(pools) + others == len(texts)


class ColumnReader:
    """Reads each column into `rows`, and notes each trouble in the layout.

    became: by its place, what each column was taken for.
    kept_as_text: where a cell of the GM's own is no number after all, and why.
    """

    def __init__(
        self, decision: Decision, layout: Layout, headings: Headings, commas: bool, templates: bool
    ) -> None:
        self._ruleset, self._layout, self._headings = decision.ruleset, layout, headings
        self._commas = commas
        self._traits = self._ruleset.traits_of(Character)
        reserved = reserved_fields(decision, Character(id="", name=""))
        self._unused = {key for key in reserved if not headings.is_known(key)}
        self._unused |= {*NOT_FOR_TEMPLATES, "offstage"} if templates else set()
        self._phrases = PhraseCells(layout, headings.entries)
        self.rows = [
            Row(number, bare(record[layout.names_at])) for number, record in layout.records.items()
        ]
        self.became: dict[int, str] = {}
        self.kept_as_text: list[Trouble] = []
        self._settle_doubts()
        for place, heading in layout.headings.items():
            self.became[place] = "names" if place == layout.names_at else self._read(place, heading)
            if place == layout.names_at and heading.key == "player" and not templates:
                for row in self.rows:
                    self._set(row, place, "player", spelled(cells.names_a_person(row.name)))
        for row in self.rows:
            self._phrases.read(row)
        self.became |= self._phrases.became

    def _settle_doubts(self) -> None:
        """Let the game look at each whole column that the GM has not spoken for."""
        layout, doubts = self._layout, self._headings.entries.layout.doubts
        places = {h.key: place for place, h in layout.headings.items() if h.kind is Kind.KNOWN}
        columns = {
            key: [cell.translate(cells.SIGNS).lstrip("'(") for cell in layout.cells_at(place)]
            for key, place in places.items()
        }
        for key, other, why in doubts(columns) if doubts else ():
            heading = layout.headings[places[key]]
            if why and not heading.is_chosen:
                layout.troubles.append(Trouble(None, places[key], why, (other, key)))
            elif not heading.is_chosen:
                layout.headings[places[key]] = self._headings.read_as(heading.text, other)

    def _read(self, place: int, heading: ColumnHeading) -> str:
        key, kind = heading.key, heading.kind
        is_reserved = key in self._unused and key != "description"
        if kind is Kind.LEFT_OUT or (is_reserved and kind in (Kind.KNOWN, Kind.OWN)):
            return "left out"
        filled: list[tuple[Row, str]] = []
        for row, record in zip(self.rows, self._layout.records.values(), strict=True):
            if place < len(record) and self._is_given(key, record[place]):
                filled.append((row, record[place]))
        if not filled:
            return "empty"
        became, take = self._reader(place, heading, [cell for _, cell in filled])
        is_own = became.startswith("your own")
        noted = self.kept_as_text if is_own else self._layout.troubles
        noted += self._layout.unsure.get(place, ())
        for row, cell in filled:
            try:
                take(row, cell)
            except Refused as refusal:
                noted.append(Trouble(row.number, place, reason(refusal)))
                if is_own:
                    row.texts[key] = cell
        return became

    def _is_given(self, key: str, cell: str) -> bool:
        """`none` is an empty cell, unless the game reads it: a robot has no Constitution."""
        if not cells.is_blank(cell):
            return True
        rule = self._ruleset.stat_rule(Character, key)
        return cell.lower() in ("none", "—") and bool(rule and rule.printed and rule.printed(cell))

    def _reader(
        self, place: int, heading: ColumnHeading, column: list[str]
    ) -> tuple[str, CellReader]:
        """What a column becomes, and the function that takes in each of its cells."""
        key, kind = heading.key, heading.kind

        if kind is Kind.POOL:
            return "pool", lambda row, c: row.pools.update({key: (place, self._plain(c))})
        if kind is Kind.POWER:
            return "power", lambda row, c: row.powers.update({heading.text: (place, bare(c))})
        if kind is Kind.ITEM:
            return "item", lambda row, c: row.items.update({key: (place, self._plain(c))})
        if key == PUBLIC_DESCRIPTION and kind is not Kind.SECRET:
            return "public description", lambda row, c: setattr(row, "public_text", bare(c))
        is_described = kind is Kind.TEXT and heading.is_chosen and self._headings.is_known(key)
        if is_described or (key == "description" and kind is not Kind.SECRET):
            label = "" if key == "description" else heading.text
            return "description", lambda row, cell: row.unread.append((label, bare(cell)))
        if kind is Kind.WEAPON or holds_weapons(self._headings.entries, heading, column):
            return "weapon", lambda row, cell: self._phrases.arm(row, place, bare(cell))
        if kind in (Kind.TEXT, Kind.SECRET) and (not OWN_KEY.fullmatch(key) or key in self._unused):
            raise Refused(f'{self._layout.file}: "{key[:40]}" cannot be a trait. Rename it.')
        if kind is Kind.SECRET:
            return f"{key}, kept secret", lambda row, c: self._set_secret(row, place, key, bare(c))
        if kind is Kind.TEXT:
            return f"{key}, as written", lambda row, c: self._set_own(row, place, key, bare(c))
        if key == "player":
            return key, lambda row, cell: self._set_player(row, place, bare(cell))
        if self._phrases.takes(heading, column):
            return key, lambda row, cell: self._phrases.add(row, place, bare(cell))
        if kind is Kind.KNOWN:
            return key, lambda row, cell: self._set_known(row, place, heading, cell)
        if key not in RATINGS and not heading.entry and _holds_pools(column):
            return f"pool {key}", lambda row, cell: self._set_pool(row, place, key, cell)
        meant = self._headings.meant_by(key)
        doubt = f" (not {meant})" if meant else ""
        return f"your own {key}{doubt}", lambda row, cell: self._set_own(
            row, place, key, self._own_value(heading, cell)
        )

    def _plain(self, cell: str) -> str:
        return cells.plain(cell, commas=self._commas)

    def _set(self, row: Row, place: int, key: str, text: str) -> None:
        if row.settings.setdefault(key, text) != text:
            other = self._layout.field_name(row.places[key])
            raise Refused(
                f"{other} gives another {key}, {row.settings[key][:30]}. Keep one of them"
            )
        row.places[key] = place

    def _set_player(self, row: Row, place: int, cell: str) -> None:
        marked = cells.yes_or_no(cell)
        if marked is None and not cells.names_a_person(cell):
            marked = False
        self._set(row, place, "player", spelled(marked is not False))
        if marked is None:
            self._set(row, place, PLAYED_BY, cell.replace("@", "").strip())

    def _set_secret(self, row: Row, place: int, key: str, cell: str) -> None:
        trait = self._traits.get(key)
        if key in (*self._ruleset.pool_types, "player", "hidden", "owner", "place", KNOWN_AS):
            raise Refused(f"{key} cannot be secret in a column. Take (secret) off its heading")
        if _POOL.fullmatch(cell) and not trait and key not in RATINGS:
            row.pools[key] = (place, f"{cell} secret")
        else:
            row.secrets[key] = (place, cell)

    def _set_own(self, row: Row, place: int, key: str, text: str) -> None:
        heading = self._layout.headings[place]
        # A saved file marks as text a column in which some have a pool, and others a number.
        is_saved = heading.kind is Kind.TEXT and not (
            heading.is_chosen or self._headings.entries.labelled(key)
        )
        is_pool = (is_saved and _holds_pools([text])) or self._headings.is_known(key)
        if _POOL.fullmatch(text) and not is_pool:
            # As a setting it would open a pool.
            row.texts[key] = text
        else:
            self._set(row, place, key, text)
            row.optional |= set() if self._headings.is_known(key) else {key}

    def _set_known(self, row: Row, place: int, heading: ColumnHeading, cell: str) -> None:
        key, text = heading.key, self._known_value(heading.key, cell)
        if heading.entry and text is cell and not _IS_SETTING.fullmatch(cell):
            self._phrases.add(row, place, cell)
            return
        self._set(row, place, key, text)
        if key in self._ruleset.pool_types and not heading.is_balance:
            # As a stat block prints hit points: 47 (5d8+25).
            number = as_number(text.partition("(")[0])
            if number is not None and number >= 0:
                row.sizes[key] = number

    def _known_value(self, key: str, cell: str) -> str:
        trait, text = self._traits.get(key), self._plain(cell)
        if key == "offstage" or (trait and trait.form.kind == "yes-no"):
            if (marked := cells.yes_or_no(text)) is None:
                raise Refused(f'{key} is yes or no, not "{text[:40]}"')
            return spelled(marked)
        if key == "initiative" and cell[0] != "'" and (number := as_number(text)) is not None:
            return f"{number:+}"
        if key == "initiative" and (found := re.fullmatch(r"([-+]?\d{1,9})[.,]\d+", text)):
            whole = int(found[1])
            raise Refused(f"{text} is no whole bonus. If its decimals break ties, write {whole:+}")
        if text is cell:
            _refuse_date(cell)
            # As a stat block prints them: 16 (+3), or 15 (natural armour).
            is_number = key not in self._ruleset.pool_types and not (trait and trait.assign)
            if is_number and (found := re.fullmatch(r"([-+]?\d+) ?\([^()]*\)", cell)):
                return found[1]
        return text

    def _set_pool(self, row: Row, place: int, key: str, cell: str) -> None:
        text = self._plain(cell)
        if text.isdecimal():
            row.sizes[key] = read_number(text, key)
            text = f"{text}/{text}"
        else:
            _refuse_date(cell)
        if not _POOL.fullmatch(text):
            raise Refused(
                f'Others in this column are pools, such as 4/5, and this is "{text[:40]}"'
            )
        self._set(row, place, key, text)

    def _own_value(self, heading: ColumnHeading, cell: str) -> str:
        if not (cell.isdigit() or heading.may_hold_dates):
            _refuse_date(cell)
        return self._plain(cell)
