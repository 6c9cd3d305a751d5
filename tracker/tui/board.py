"""Everything above the prompt, and how those panels share the screen."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from tracker.campaign import Campaign
from tracker.campaign_files import name_of
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.table import Table
from tracker.engine.replies.reply import Line
from tracker.engine.sheets import overview
from tracker.engine.sheets.overview import Coming
from tracker.engine.state.things import Actor, Thing
from tracker.engine.time.turns import is_out
from tracker.language.registry import has_game
from tracker.tui.coming_up import coming_up
from tracker.tui.log_view import LogView
from tracker.tui.needs_panel import Notices
from tracker.tui.saved_settings import Memory
from tracker.tui.stat_block import stat_block, weapon_line
from tracker.tui.styled_text import QUIET, STRONG, styled
from tracker.tui.table_panel import TablePanel
from tracker.tui.widgets import WIDE, Lines, banner, side_width

_FIXED_ROWS = 6
"""The banner, the titles of the table and the log, the prompt, and the two rows under it."""
_LEAST_LOG_ROWS = 5
_STAT_BLOCK_ROWS = 12


class Board:
    """The banner, table, stat block, log, Needs you and Coming up.

    selected: the id of the thing that was clicked on.
    before: the table that changes are highlighted against.
    long_reply: a reply such as help, for which the log borrows the room of other panels.
    """

    def __init__(self, campaign: Campaign, memory: Memory) -> None:
        self._campaign, self._agenda = campaign, Agenda()
        self._due: Sequence[Coming] = ()
        self.selected = ""
        self.before: Table | None = None
        self.long_reply: Sequence[Line] = ()
        self.banner, self.table_panel = Lines(id="banner"), TablePanel()
        self.sheet, self.weapons = Lines(id="sheet"), Lines(id="weapons")
        self.log_view, self.notices = LogView(campaign.log), Notices(campaign, memory)
        self.coming = Lines("Coming up", id="coming")
        self._top = Horizontal(self.table_panel, self.sheet, id="board")
        self._side = Vertical(self.notices, self.coming, id="side")

    def compose(self) -> ComposeResult:
        yield from (self.banner, self._top, self.weapons)
        yield Horizontal(self.log_view, self._side, id="record")

    def subject(self, table: Table) -> Thing | None:
        """Whose sheet to show: the one clicked on, or else whoever is to act."""
        acting = sorted(table.acting, key=lambda who: is_out(table, who))
        return table.get(self.selected, Thing) or next(iter(acting), None)

    def draw(self, table: Table, screen: Size) -> None:
        width, rows = screen.width, max(screen.height - _FIXED_ROWS, 2)
        self._due = overview.coming_up(table, self._agenda)
        draw_top = self._draw_with_stat_block if width >= WIDE else self._draw_with_weapons
        self.sheet.display = width >= WIDE
        used = draw_top(table, width, rows)
        self._top.styles.height = used + 1
        self._side.styles.width = self.sheet.styles.width = side_width(width)
        self._draw_side(table, side_width(width) - 1, rows - used - self.weapons.display)
        self._side.display = not self._log_needs_width(width)
        self.banner.show(banner(table, styled(name_of(self._campaign.path), STRONG), width))
        self.log_view.follow()

    def _log_needs_width(self, width: int) -> bool:
        """Whether a wide reply hides the side panels. It never hides a player's request."""
        room = width - side_width(width) - self.log_view.margin - 1
        too_wide = (len(line.text) > room for line in self.long_reply)
        return width < WIDE and not self.notices.requests and any(too_wide)

    def _most_table_rows(self, rows: int) -> int:
        most = rows - max(_LEAST_LOG_ROWS, rows // 3) - self.weapons.display
        if self.long_reply:
            most = min(most, rows - self.weapons.display - self.log_view.newest_height())
        return max(most, 1)

    def _draw_with_weapons(self, table: Table, width: int, rows: int) -> int:
        """A narrow screen has no room for a stat block, so it gets a line of weapons."""
        who = self.subject(table)
        self.weapons.display = isinstance(who, Actor) and has_game(table)
        if isinstance(who, Actor) and self.weapons.display:
            self.weapons.show(weapon_line(table, who, width - 1))
        return self.table_panel.lay_out(
            table, self.before, width - 1, self._most_table_rows(rows), self._due
        )

    def _draw_with_stat_block(self, table: Table, width: int, rows: int) -> int:
        self.weapons.display = False
        thing, side, most = self.subject(table), side_width(width), self._most_table_rows(rows)
        used = self.table_panel.lay_out(table, self.before, width - side - 1, most, self._due)
        self.sheet.retitle(thing.name if thing else "Sheet")
        if thing is None:
            self.sheet.show(styled("Click a row, or press F2", QUIET))
            return used
        used = max(used, min(_STAT_BLOCK_ROWS, most))
        on_its_row = self.table_panel.pools_in_view.get(thing.id, ())
        self.sheet.show(*stat_block(table, thing, side - 1, used, on_its_row))
        return used

    def _draw_side(self, table: Table, width: int, height: int) -> None:
        """Needs you takes the room that it needs, short of hiding the next thing that is due."""
        left = height - self.notices.draw(table, width, max(height - 2 * bool(self._due), 1))
        self.coming.display = left > 0
        self.coming.show(*coming_up(self._due, width, max(left, 0), in_fight=table.fight.running))
