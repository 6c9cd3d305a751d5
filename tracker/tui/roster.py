"""The table's rows, laid out in aligned columns. Only the lines in view are laid out."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from textual.content import Content

from tracker.engine.deciding.table import Table
from tracker.engine.sheets.overview import Coming
from tracker.engine.state.things import Character, Thing
from tracker.engine.time.turns import takes_turns
from tracker.structs import Frozen
from tracker.text import listing
from tracker.tui import cells, mobs
from tracker.tui.attendance import Attendance, TableRow, names_by_mob
from tracker.tui.cells import HP
from tracker.tui.styled_text import (
    ACCENT,
    CHANGED,
    NOTHING,
    QUIET,
    STRONG,
    fitted,
    right_aligned,
    row,
    styled,
)

_GAP = "  "
_MOB_INDENT = 6
_LEAST_STATUS_WIDTH = 16
_STATUS_WIDTH_BESIDE_POOLS = 18
_WIDEST_ROW = 112
"""On a wider screen the eye would lose the row between a name and its stats."""


class Layout(Frozen):
    """What is in view.

    headings: where each column's title starts, and the title.
    pools: for each thing's id, the pools that its row shows.
    """

    headings: list[tuple[int, str]]
    lines: list[tuple[Content, TableRow | None]]
    pools: dict[str, list[str]]


class Roster:
    """Who is here, for a space `width` wide and up to `most` lines high.

    No row's height depends on whose turn it is, or on what anyone has suffered.
    before: the table that changes are highlighted against. due: what is coming, soonest first.
    """

    def __init__(
        self, table: Table, before: Table | None, width: int, most: int, due: Sequence[Coming] = ()
    ) -> None:
        self.table, self.before, self.width = table, before, width
        present = Attendance(table)
        self._absent = [] if table.fight.running else present.absent
        together = len(present) + bool(self._absent) > most
        self._statuses: dict[str, mobs.MobStatus] = {}
        self._grids: dict[str, mobs.HealthGrid] = {}
        self._lines = self._numbered(present.rows(mobs_together=together))
        if len(self._lines) > most and table.fight.running:
            soonest = {each.thing.id: each.seconds for each in reversed(due)}
            self._lines = self._numbered(present.rows_by_urgency(soonest))

    def _numbered(self, rows: Sequence[TableRow]) -> list[tuple[TableRow, int]]:
        """Each line of the table, as its row and its place in that row."""
        lines = []
        for each in rows:
            lines.append((each, 0))
            if each.is_mob:
                grid = mobs.HealthGrid(each.members, self.width - _MOB_INDENT)
                self._grids[each.members[0].id] = grid
                lines += ((each, place + 1) for place in range(grid.height))
        return lines

    @property
    def height(self) -> int:
        return len(self._lines) + bool(self._absent)

    @property
    def active_lines(self) -> list[int]:
        return [place for place, (each, _) in enumerate(self._lines) if each.active]

    def mob_status(self, mob: TableRow) -> mobs.MobStatus:
        key = mob.members[0].id
        if key not in self._statuses:
            self._statuses[key] = mobs.MobStatus(self.table, mob.members)
        return self._statuses[key]

    def view(self, top: int, height: int) -> Layout:
        in_view = self._lines[top : top + height]
        columns = _Columns(self, [each for each, place in in_view if not place])
        lines: list[tuple[Content, TableRow | None]] = []
        for each, place in in_view:
            if place:
                grid = self._grids[each.members[0].id].lines(self.mob_status(each).out, self.before)
                line = row(" " * _MOB_INDENT, grid[place - 1])
            else:
                line = columns.line(each)
            lines.append((fitted(line, self.width), each))
        if self._absent and len(lines) < height:
            lines.append((fitted(self._absentees(), self.width), None))
        return Layout(columns.headings if in_view else [], lines, columns.pools)

    def _absentees(self) -> Content:
        groups = {
            "Elsewhere": [actor for actor in self._absent if not actor.offstage],
            "Offstage": [actor for actor in self._absent if actor.offstage],
        }
        parts = (f"{why}: {listing(names_by_mob(who), 4)}" for why, who in groups.items() if who)
        return styled("  " + " · ".join(parts), QUIET)


def _shared_pools(table: Table, rows: Sequence[TableRow]) -> list[str]:
    """The pools that several of these characters have, the most useful first."""
    characters = [each.members[0] for each in rows if isinstance(each.members[0], Character)]
    pools = (each for who in characters for each in who.pools.items())
    held = Counter(name for name, pool in pools if name != HP and not pool.item)
    kinds = {name: table.ruleset.pool_type(name) for name, count in held.items() if count > 1}
    # A quiet pool, such as wounds, is shown among the conditions when it is not 0.
    names = (name for name, kind in kinds.items() if not kind.quiet or kind.line)
    return sorted(names, key=lambda name: cells.pool_rank(table, name, characters))


class _Columns:
    """Turn, name, health, status and then the game's stats, each as wide as these rows need."""

    def __init__(self, roster: Roster, rows: Sequence[TableRow]) -> None:
        self._table, self._mob_status = roster.table, roster.mob_status
        self.pools: dict[str, list[str]] = {}
        self._before, width = roster.before, min(roster.width, _WIDEST_ROW)
        ranks = [len(each.initiative) for each in rows if each.initiative]
        self._turn = max(2, *ranks) + 1 if ranks else 0
        longest = max((styled(r.label).cell_length + 2 * r.owned for r in rows), default=0)
        self._name = min(max(longest, 6), max(width // 4 + 1, 8))
        self._bar = 8 if width >= 90 else 5 if width >= 60 else 0
        self._figures = max((self._figures_width(each) for each in rows), default=0)
        self._health = self._bar + 1 + self._figures if self._figures else 0
        start = 2 + self._turn + self._name + 1
        self.headings = [(start, HP)] if self._health else []
        start += self._health + 2 * bool(self._health)
        self.headings.append((start, "status"))
        self._rest = width - start
        self._choose_stats(rows, width)

    def _choose_stats(self, rows: Sequence[TableRow], width: int) -> None:
        """Keep the stats and pools that fit. Pools lose their maximums if that lets more in."""
        table, chosen = self._table, cells.chosen_columns(self._table)
        pools = [name for name in _shared_pools(table, rows) if name not in chosen]
        stats = {id(each): self._row_cells(each, chosen, cells.stat_cell) for each in rows}
        stat_widths = self._widths(stats, chosen, self._rest - _LEAST_STATUS_WIDTH)
        room = self._rest - sum(stat_widths.values()) - _STATUS_WIDTH_BESIDE_POOLS
        options = []
        for with_max in (True, False):
            cell = partial(cells.pool_cell, with_max=with_max)
            found = {id(each): self._row_cells(each, pools, cell) for each in rows}
            options.append((found, self._widths(found, pools, room, gap=1 + with_max)))
        balances, pool_widths = max(options, key=lambda option: len(option[1]))
        # Conditions cover the columns from the left, so a system's currency goes last.
        widths = pool_widths | stat_widths
        for name in filter(partial(cells.is_currency, table), pool_widths):
            widths[name] = widths.pop(name)
        self._cells: dict[int, dict[str, Content]] = {}
        for key in stats:
            own = balances[key] | stats[key]
            self._cells[key] = {n: right_aligned(own[n], w) for n, w in widths.items() if own}
        end = width - sum(widths.values())
        for name, its_width in widths.items():
            end += its_width
            heading = cells.column_heading(table, name)
            self.headings.append((end - styled(heading).cell_length, heading))

    def _widths(
        self, values: dict[int, dict[str, Content]], names: Sequence[str], room: int, gap: int = 1
    ) -> dict[str, int]:
        """The width of each of these columns that fits in the room."""
        filled = [each for each in values.values() if each]
        widths: dict[str, int] = {}
        for name in names if filled else ():
            title = styled(cells.column_heading(self._table, name))
            # Three cells hold two digits and an arrow, so a condition does not move the column.
            needed = gap + max(3, title.cell_length, *(each[name].cell_length for each in filled))
            if sum(widths.values()) + needed <= room:
                widths[name] = needed
        return widths

    def _figures_width(self, each: TableRow) -> int:
        pool = each.members[0].pools.get(HP)
        if each.is_mob:
            size = len(each.members)
            return max(mobs.headcount(size, size).cell_length - self._bar - 1, 1)
        return max(len(str(pool)), 2 * len(str(pool.max or 0)) + 1, 5) if pool else 0

    def _old(self, thing: Thing) -> Thing | None:
        return self._before.get(thing.id, Thing) if self._before else None

    def _row_cells(
        self, each: TableRow, names: Sequence[str], cell: Callable[..., Content]
    ) -> dict[str, Content]:
        table, who = self._table, each.members[0]
        if not isinstance(who, Character):
            return {}
        if each.is_mob:
            typical = self._mob_status(each).typical
            return {name: mobs.spread(table, typical, name) for name in names}
        return {name: cell(table, who, self._old(who), name) for name in names}

    def line(self, each: TableRow) -> Content:
        initiative = f"{each.initiative} " if each.initiative else ""
        return row(
            styled("▶ ", ACCENT) if each.active and self._takes_turns(each) else "  ",
            right_aligned(styled(initiative, QUIET), self._turn),
            fitted(row(styled("└ " * each.owned, QUIET), self._label(each)), self._name),
            " ",
            fitted(self._hit_points(each), self._health + 2) if self._health else NOTHING,
            self._status_and_stats(each),
        )

    def _takes_turns(self, each: TableRow) -> bool:
        """False for a fallen mook, although its mob has the turn."""
        first = each.members[0]
        in_mob = isinstance(first, Character) and first.mob and not each.is_mob
        return not in_mob or takes_turns(self._table, first)

    def _label(self, each: TableRow) -> Content:
        first = each.members[0]
        if self._before and first.id not in self._before.states:
            return styled(each.label, CHANGED)
        if all(cells.is_out(self._table, member) for member in each.members):
            return styled(each.label, "dim strike")
        plain = QUIET if first.concealed else "" if each.owned else STRONG
        return styled(each.label, ACCENT if each.active else plain)

    def _hit_points(self, each: TableRow) -> Content:
        first = each.members[0]
        if each.is_mob:
            return mobs.headcount(self._mob_status(each).up, len(each.members))
        if HP not in first.pools:
            return NOTHING
        figures = right_aligned(cells.balance(HP, first, self._old(first)), self._figures + 1)
        return row(cells.health_bar(first.pools[HP], self._bar) if self._bar else "", figures)

    def _status_and_stats(self, each: TableRow) -> Content:
        """Conditions that outgrow their column lose their times, and then cover the stats."""
        table, first = self._table, each.members[0]
        stats = dict(self._cells[id(each)])
        shown = self.pools[first.id] = []

        def room() -> int:
            return self._rest - sum(cell.cell_length for cell in stats.values())

        if each.is_mob:
            status, extras = row(*self._mob_status(each).conditions(), gap=_GAP), []
        else:
            old = self._old(first)
            extras = cells.extras(table, first, old, [HP, *stats])
            # A track such as wounds, or what a caster spends, matters as much as a condition does.
            leading = [extra for extra in extras if cells.leads(table, extra[0])][:2]
            extras = [extra for extra in extras if extra not in leading]
            shown += (pool for pool, _ in leading)
            gauges = row(*(gauge for _, gauge in leading), gap=_GAP)
            taken = gauges.cell_length + len(_GAP) if gauges else 0
            status = row(*cells.conditions(table, first, old, brief=False), gap=_GAP)
            if status.cell_length + taken > room():
                status = row(*cells.conditions(table, first, old, brief=True), gap=", ")
            status = status.truncate(max(self._rest - taken, _LEAST_STATUS_WIDTH), ellipsis=True)
            status = row(status, gauges, gap=_GAP)
        while stats and status.cell_length > room():
            del stats[next(iter(stats))]
        shown += stats
        for pool, extra in extras:
            if (longer := row(status, extra, gap=_GAP)).cell_length <= room():
                status = longer
                shown.append(pool)
        return row(fitted(status, room()), *stats.values())
