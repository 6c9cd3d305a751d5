"""The columns of the table: which ones fit, how wide each is, and one row laid out in them."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from textual.content import Content

from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Badge
from tracker.engine.sheets import overview
from tracker.engine.state.things import Actor, Character, Thing, mob_of
from tracker.engine.time.turns import is_out, takes_turns
from tracker.tui import cells, mobs
from tracker.tui.cells import HP
from tracker.tui.roster_order import TableRow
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
_LEAST_STATUS_WIDTH = 16
_STATUS_WIDTH_BESIDE_POOLS = 18
_WIDEST_ROW = 112
"""On a wider screen the eye would lose the row between a name and its stats."""

_CellsByRow = dict[int, dict[str, Content]]
"""For the `id` of each row, its cells by the name of their column."""


def _shared_pools(table: Table, rows: Sequence[TableRow]) -> list[str]:
    """The pools that several of these characters have, the most useful first."""
    characters = [each.members[0] for each in rows if isinstance(each.members[0], Character)]
    pools = (each for who in characters for each in who.pools.items())
    held = Counter(name for name, pool in pools if name != HP and not pool.item)
    kinds = {name: table.ruleset.pool_type(name) for name, count in held.items() if count > 1}
    # A quiet pool, such as wounds, is shown among the conditions when it is not 0.
    names = (name for name, kind in kinds.items() if not kind.quiet or kind.line)
    return sorted(names, key=lambda name: cells.pool_rank(table, name, characters))


class RosterColumns:
    """Turn, name, health, status and then the game's stats, each as wide as these rows need.

    headings: where each column's title starts, and the title.
    pools: for each thing's id, the pools that its row shows. `line` fills it in.
    """

    def __init__(
        self,
        table: Table,
        before: Table | None,
        rows: Sequence[TableRow],
        width: int,
        mob_status: Callable[[TableRow], mobs.MobStatus],
    ) -> None:
        self._table, self._before, self._mob_status = table, before, mob_status
        self.pools: dict[str, list[str]] = {}
        width = min(width, _WIDEST_ROW)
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

        def pool_columns(with_max: bool) -> tuple[_CellsByRow, dict[str, int]]:
            cell = partial(cells.pool_cell, with_max=with_max)
            found = {id(each): self._row_cells(each, pools, cell) for each in rows}
            return found, self._widths(found, pools, room, gap=1 + with_max)

        balances, pool_widths = pool_columns(True)
        if len(pool_widths) < len(pools) and len((bare := pool_columns(False))[1]) > len(
            pool_widths
        ):
            balances, pool_widths = bare
        # Conditions cover the columns from the left, so a system's currency goes last.
        widths = pool_widths | stat_widths
        for name in filter(partial(cells.is_currency, table), pool_widths):
            widths[name] = widths.pop(name)
        self._cells: _CellsByRow = {}
        for key in stats:
            own = balances[key] | stats[key]
            self._cells[key] = {n: right_aligned(own[n], w) for n, w in widths.items() if own}
        end = width - sum(widths.values())
        for name, its_width in widths.items():
            end += its_width
            heading = cells.column_heading(table, name)
            self.headings.append((end - styled(heading).cell_length, heading))

    def _widths(
        self, values: _CellsByRow, names: Sequence[str], room: int, gap: int = 1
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
        if table.is_dead(who):
            return {}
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
        return each.is_mob or not mob_of(first) or takes_turns(self._table, first)

    def _label(self, each: TableRow) -> Content:
        first = each.members[0]
        if self._before and first.id not in self._before.states:
            return styled(each.label, CHANGED)
        if all(is_out(self._table, member) for member in each.members):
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
        """Conditions that outgrow their column cover the stats. Extras take any room left."""
        first, stats = each.members[0], dict(self._cells[id(each)])
        shown = self.pools[first.id] = []

        def room() -> int:
            return self._rest - sum(cell.cell_length for cell in stats.values())

        if each.is_mob:
            status, extras = row(*self._mob_status(each).conditions(), gap=_GAP), []
        else:
            old, badges = self._old(first), overview.badges(self._table, first)
            extras = cells.extras(self._table, first, old, badges, [HP, *stats])
            # A track such as wounds, or what a caster spends, matters as much as a condition does.
            leading = [extra for extra in extras if cells.leads(self._table, extra[0])][:2]
            extras = [extra for extra in extras if extra not in leading]
            shown += (pool for pool, _ in leading)
            gauges = row(*(gauge for _, gauge in leading), gap=_GAP)
            status = self._status(first, badges, gauges, room())
        while stats and status.cell_length > room():
            del stats[next(iter(stats))]
        shown += stats
        for pool, extra in extras:
            if (longer := row(status, extra, gap=_GAP)).cell_length <= room():
                status = longer
                shown.append(pool)
        return row(fitted(status, room()), *stats.values())

    def _status(self, who: Actor, badges: Sequence[Badge], gauges: Content, room: int) -> Content:
        """Its conditions and then the gauges. If that is too wide, conditions lose their times."""
        conditions = partial(cells.conditions, self._table, who, self._old(who), badges)
        taken = gauges.cell_length + len(_GAP) if gauges else 0
        status = row(*conditions(brief=False), gap=_GAP)
        if status.cell_length + taken > room:
            status = row(*conditions(brief=True), gap=", ")
        status = status.truncate(max(self._rest - taken, _LEAST_STATUS_WIDTH), ellipsis=True)
        return row(status, gauges, gap=_GAP)
