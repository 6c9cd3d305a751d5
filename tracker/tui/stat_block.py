"""A sheet in the console: whole, or cut down to the few lines that a turn needs."""

from collections.abc import Collection, Iterable, Iterator

from textual.content import Content

from tracker.commands.sheets.sheet import (
    DERIVED,
    EFFECTS,
    TRAITS,
    WEAPONS,
    Sheet,
    SheetRow,
    sheet,
    weapon_rows,
)
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Section
from tracker.engine.sheets.fields import stat_names
from tracker.engine.state.things import Actor, Character, Thing
from tracker.engine.stats.resolver import SAVES
from tracker.language.catalog import catalog_of
from tracker.tui import cells
from tracker.tui.styled_text import (
    ACCENT,
    ALERT,
    EFFECT,
    QUIET,
    STRONG,
    fitted,
    flowed,
    row,
    sections,
    styled,
    wrapped,
)

_GAP = "  "


def as_sections(found: Sheet) -> list[Section]:
    return [Section(title, [(r.label, r.text) for r in rows]) for title, rows in found.items()]


def stat_block(
    table: Table, thing: Thing, width: int, height: int, on_its_row: Collection[str]
) -> list[Content]:
    """A short sheet, without the pools in `on_its_row`, which the table already shows."""
    if isinstance(thing, Character):
        lines = list(_character(table, thing, width, on_its_row))
    else:
        lines = [line for line in sections(as_sections(sheet(table, thing)), width) if line]
    if len(lines) > height:
        lines[max(height - 1, 0) :] = [styled("F2 has the rest", QUIET)]
    return lines or [styled("Its row says it all", QUIET)]


def weapon_line(table: Table, who: Actor, width: int) -> Content:
    """For a narrow screen: as many of a fighter's weapons as fit on one line."""
    weapons = [_cell(each, STRONG, changes=False) for each in weapon_rows(table, who)]
    pieces = [styled(f"  {who.name}:", ACCENT), *(weapons or [styled("no weapon", QUIET)])]
    return fitted(flowed(pieces, width, _GAP)[0], width)


def _character(
    table: Table, who: Character, width: int, on_its_row: Collection[str]
) -> Iterator[Content]:
    """Defences, weapons, saves and effects, then its own numbers and its rule systems' rows."""

    def group(pieces: Iterable[Content]) -> Iterator[Content]:
        for line in filter(None, flowed(pieces, width, _GAP)):
            yield from wrapped(line, width)

    explained: set[str] = set()

    def cell(each: SheetRow) -> Content:
        """What has changed a stat is named only at the first stat that it changed."""
        is_new = each.changes not in explained
        explained.add(each.changes)
        return _cell(each, QUIET, changes=is_new)

    found, numeric = sheet(table, who), stat_names(table, who)
    stats = {each.label: each for title in (TRAITS, DERIVED) for each in found.get(title, ())}
    saves = [n for n, rule in table.ruleset.stats_of(Character).items() if SAVES in rule.groups]
    defences = [name for name in cells.chosen_columns(table) if name not in saves]
    yield from group(cell(stats[name]) for name in defences if name in stats)
    for weapon in found.get(WEAPONS, ()):
        yield from wrapped(_cell(weapon, STRONG, changes=True), width, 2, styled("›", ACCENT))
    yield from group(cell(stats[name]) for name in saves if name in stats)
    for effect in found.get(EFFECTS, ()):
        label = styled(f"{effect.label} {effect.value}", EFFECT)
        yield from wrapped(row(label, styled(effect.detail, QUIET), gap=" "), width)
    shown = {*saves, *(name for name in defences if name in stats)}
    own = (each for each in found.get(TRAITS, ()) if each.label in numeric)
    yield from group(cell(each) for each in own if each.label not in shown)
    shown |= {cells.HP, *on_its_row, *(weapon.uses for weapon in who.weapons.values())}
    pools = (name for name in cells.shown_pools(table, who) if name not in shown)
    yield from group(cells.gauge(table, name, who, None) for name in pools)
    house = table.house_rules
    chosen = {each.name for each in catalog_of(table).installed(house.game, house.systems)}
    titles = {rows.title for s in table.ruleset.systems if s.name in chosen for rows in s.sheet}
    for section in as_sections({title: found[title] for title in found if title in titles}):
        if rows := [each for each in section.rows if each[0] not in shown]:
            yield from sections([Section(section.title, rows)], width)


def _cell(each: SheetRow, label: str, *, changes: bool) -> Content:
    value = styled(each.value, ALERT if each.changes else STRONG * (label == QUIET))
    why = styled(f"({each.changes})" if changes and each.changes else "", EFFECT)
    return row(styled(each.label, label), value, why, gap=" ")
