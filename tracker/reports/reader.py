"""A campaign's audits, luck, recaps and export. The faces get this as `Campaign.reports`."""

from collections import Counter
from collections.abc import Generator
from typing import TYPE_CHECKING

from tracker.reports.accounts import HEADINGS, Question
from tracker.reports.audit import Audit, audit, luck_grid, reason_of, sessions_grid
from tracker.reports.grids import Grid
from tracker.reports.luck import luck
from tracker.reports.register import Row
from tracker.reports.spans import Span, latest_session, span_of
from tracker.store import log_index
from tracker.store.entries import position
from tracker.store.journal import Journal
from tracker.store.replay import Progress
from tracker.visibility.policy import Viewer

if TYPE_CHECKING:
    from tracker.reports.recap import Recap


class Reports:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def audit(self, question: Question, most_rows: int | None = None) -> Audit:
        return audit(self._journal, question, most_rows)

    def by_session(self, report: Audit, question: Question) -> Grid:
        return sessions_grid(self._journal, report.accounts, question)

    def session_of(self, row: Row) -> int:
        """The session in which a row of a register was played; 0 between sessions."""
        return log_index.clock_and_session(self._journal, position(row.entry, 0))[1]

    def spending(self, report: Audit) -> Counter[str]:
        """What was spent: by purpose in the rows of a register, else by pool and heading."""
        spent: Counter[str] = Counter()
        for account in report.accounts if report.rows is None else ():
            spent.update({f"{account.pool}: {HEADINGS[h]}": n for h, n in account.spent.items()})
        for row in report.rows or ():
            if row.change < 0 and not row.standing:
                spent[reason_of(row)] -= row.change
        if report.rows is not None:
            spent["earlier rows"] = report.accounts[0].spent.total() - spent.total()
        return +spent

    def span(self, session: int | None = None, who: str = "") -> Span:
        """A session. With none given: the whole campaign for one holder, else the latest."""
        latest = session is None and not who
        return span_of(self._journal, latest_session(self._journal) if latest else session)

    def luck(self, span: Span, who: str = "", *, players: bool = False) -> Grid:
        return luck_grid(luck(self._journal, span, who, players=players))

    def recap(self, title: str, session: int | None, viewer: Viewer) -> "Recap":
        from tracker.reports.recap import recap

        return recap(self._journal, title, session, viewer)

    def export(self, progress: Progress | None = None) -> Generator[str, None, None]:
        from tracker.reports import exchange

        return exchange.export(self._journal, progress)
