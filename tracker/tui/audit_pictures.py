"""The pictures above an audit: the balance over time, and what it was spent on."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from tracker.reports.audit import Audit
from tracker.reports.reader import Reports
from tracker.tui.chart import Point, balance_chart
from tracker.tui.styled_text import QUIET, WARNING, bar, fitted, row, styled
from tracker.tui.widgets import Lines


class AuditPictures(Horizontal):
    def __init__(self) -> None:
        super().__init__(id="pictures")
        self.balances, self.reasons = Lines(id="balances"), Lines("Spent on", id="reasons")

    def compose(self) -> ComposeResult:
        yield from (self.balances, self.reasons)

    def draw(self, report: Audit, reader: Reports) -> None:
        """Only the register of one pool has a balance to draw."""
        screen = self.app.size
        rows = [each for each in report.rows or () if not each.standing]
        height = 7 if screen.height < 30 else 11
        room = screen.width * 2 // 5 if rows else screen.width
        self.balances.display = bool(rows)
        if rows:
            points = [Point(r.balance, r.entry, reader.session_of(r)) for r in rows]
            opening = points[0]._replace(balance=rows[0].balance - rows[0].change)
            self.balances.retitle(f"Balance {opening.balance} → {rows[-1].balance}")
            self.balances.show(*balance_chart([opening, *points], screen.width - room - 2, height))
        self._draw_reasons(reader.spending(report).most_common(height), room)
        self.styles.height = (height if rows else len(self.reasons.lines) + 1) + 1

    def _draw_reasons(self, top: list[tuple[str, int]], room: int) -> None:
        figures = max((len(str(amount)) for _, amount in top), default=0)
        longest = max((styled(label).cell_length for label, _ in top), default=0)
        width = min(longest, room - figures - 9)
        cells = max(min(room - width - figures - 4, 40), 1)
        lines = [
            row(fitted(styled(why), width), bar(n, top[0][1], cells, WARNING), str(n), gap=" ")
            for why, n in top
        ]
        self.reasons.show(*lines or [styled("Nothing", QUIET)])
        self.reasons.styles.width = room
