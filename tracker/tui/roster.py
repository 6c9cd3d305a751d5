"""The lines of the table. Only those in view are laid out."""

from collections.abc import Sequence

from textual.content import Content

from tracker.engine.deciding.table import Table
from tracker.engine.sheets.overview import Coming
from tracker.structs import Frozen
from tracker.text import listing
from tracker.tui import mobs
from tracker.tui.roster_columns import RosterColumns
from tracker.tui.roster_order import Attendance, TableRow, names_by_mob
from tracker.tui.styled_text import (
    QUIET,
    fitted,
    row,
    styled,
)

_MOB_INDENT = 6


class RosterLayout(Frozen):
    """The lines in view, each with its row. `RosterColumns` says what the other fields are."""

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

    def _mob_status(self, mob: TableRow) -> mobs.MobStatus:
        key = mob.members[0].id
        if key not in self._statuses:
            self._statuses[key] = mobs.MobStatus(self.table, mob.members)
        return self._statuses[key]

    def view(self, top: int, height: int) -> RosterLayout:
        in_view = self._lines[top : top + height]
        rows = [each for each, place in in_view if not place]
        columns = RosterColumns(self.table, self.before, rows, self.width, self._mob_status)
        lines: list[tuple[Content, TableRow | None]] = []
        for each, place in in_view:
            if place:
                grid = self._grids[each.members[0].id].lines(
                    self._mob_status(each).out, self.before
                )
                line = row(" " * _MOB_INDENT, grid[place - 1])
            else:
                line = columns.line(each)
            lines.append((fitted(line, self.width), each))
        if self._absent and len(lines) < height:
            lines.append((fitted(self._absentees(), self.width), None))
        return RosterLayout(columns.headings if in_view else [], lines, columns.pools)

    def _absentees(self) -> Content:
        groups = {
            "Elsewhere": [actor for actor in self._absent if not actor.offstage],
            "Offstage": [actor for actor in self._absent if actor.offstage],
        }
        parts = (f"{why}: {listing(names_by_mob(who), 4)}" for why, who in groups.items() if who)
        return styled("  " + " · ".join(parts), QUIET)
