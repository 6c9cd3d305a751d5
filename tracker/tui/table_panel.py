"""The widget that shows the table, and scrolls it."""

from collections.abc import Sequence

from textual import events
from textual.content import Content
from textual.message import Message

from tracker.engine.deciding.table import Table
from tracker.engine.sheets.overview import Coming
from tracker.language.registry import has_game
from tracker.tui.roster import Roster, RosterLayout
from tracker.tui.roster_order import TableRow
from tracker.tui.styled_text import ACCENT, QUIET, RULE, STRONG, fitted, row, styled
from tracker.tui.widgets import ScrollingLines


class TablePanel(ScrollingLines):
    """Its first line is a rule that carries the title and the columns' headings."""

    class Chosen(Message):
        def __init__(self, id: str, opens: bool) -> None:
            super().__init__()
            self.thing_id, self.opens = id, opens

    def __init__(self, title: str = "Table", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.title = title
        self._roster: Roster | None = None
        self._in_view: list[TableRow | None] = []
        self._top = self._height = 0
        self.pools_in_view: dict[str, list[str]] = {}

    def lay_out(
        self, table: Table, before: Table | None, width: int, most: int, due: Sequence[Coming] = ()
    ) -> int:
        """Show a table, and give how many lines that takes under the rule, up to `most`."""
        self._roster = roster = Roster(table, before, width, most, due)
        self._height = min(roster.height or len(_first_steps(table)), most)
        if active := roster.active_lines:
            last = min(active[-1], active[0] + self._height - 1)
            if not (self._top <= active[0] and last < self._top + self._height):
                self._top = (active[0] + last + 1 - self._height) // 2
        self.shift(0)
        return self._height

    def shift(self, by: int) -> None:
        if (roster := self._roster) is None:
            return
        self._top = max(min(self._top + by, roster.height - self._height), 0)
        if roster.height:
            layout = roster.view(self._top, self._height)
        else:
            layout = RosterLayout([], [(line, None) for line in _first_steps(roster.table)], {})
        self.pools_in_view = layout.pools
        self._in_view = [None, *(each for _, each in layout.lines)]
        below = max(roster.height - self._top - self._height, 0)
        more = [f"↑{self._top}"] * bool(self._top) + [f"↓{below}"] * bool(below)
        rule = _rule(self.title, layout.headings, " ".join(more), roster.width)
        self.show(rule, *(line for line, _ in layout.lines))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        for each in self._in_view[offset.y :][:1] if offset else ():
            if each:
                self.post_message(self.Chosen(each.members[0].id, opens=event.chain > 1))


def _rule(title: str, headings: list[tuple[int, str]], more: str, width: int) -> Content:
    line = row(styled("─", RULE), styled(title, ACCENT))
    for start, heading in headings:
        if (gap := start - line.cell_length) > 0:
            line += styled(f" {'─' * (gap - 2)} " if gap > 6 else " " * gap, RULE) + styled(
                heading, QUIET
            )
            if more and heading == "status":
                line += styled(f"  {more} more", STRONG)
    return (line + styled(" " + "─" * width, RULE)).truncate(width)


def _first_steps(table: Table) -> list[Content]:
    steps = {
        "character Vex hp=30 player=yes": "add someone",
        "character Raider hp=9 count=3": "add a mob",
    }
    steps["sheets load party.csv"] = "add everyone from a spreadsheet"
    if has_game(table):
        steps["weapon Vex axe damage=2d10"] = "arm someone"
    steps["fight Vex=17 Raider-*"] = "start a fight"
    steps |= {"a 1": "attack Raider-1"} if has_game(table) else {"game": "choose your game's rules"}
    return [
        styled("Nobody is here yet. Type a line and press Enter:", STRONG),
        *(
            row(" ", fitted(styled(line, ACCENT), 32), styled(why, QUIET))
            for line, why in steps.items()
        ),
        styled("Tab completes · Ctrl+Z undoes · Ctrl+P has forms", QUIET),
    ]
