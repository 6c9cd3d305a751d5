"""A campaign's audits, luck, recaps and export. The faces get this as `Campaign.reports`."""

from collections import Counter
from collections.abc import Generator

from tracker.reports import json_lines
from tracker.reports.audit import Audit, audit, reason_of, sessions_grid
from tracker.reports.grids import Grid
from tracker.reports.luck import luck
from tracker.reports.pool_totals import Question, purposes
from tracker.reports.recap import Recap, recap
from tracker.reports.register import RegisterRow
from tracker.reports.spans import Span
from tracker.store import log_index
from tracker.store.entries import position
from tracker.store.journal import Journal
from tracker.store.replay import Progress
from tracker.visibility.policy import Viewer


class Reports:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def audit(self, question: Question, most_rows: int | None = None) -> Audit:
        return audit(self._journal, question, most_rows)

    def by_session(self, report: Audit, question: Question) -> Grid:
        return sessions_grid(self._journal, report.accounts, question)

    def session_of(self, row: RegisterRow) -> int:
        """The session in which a row of a register was played; 0 between sessions."""
        return log_index.clock_and_session(self._journal, position(row.entry, 0))[1]

    def spending(self, report: Audit) -> Counter[str]:
        """What was spent, by purpose. A summary names each pool, and leaves out health."""
        spent: Counter[str] = Counter()
        if report.rows is not None:
            for row in report.rows:
                if row.change < 0 and not row.standing:
                    spent[reason_of(row)] -= row.change
            spent["earlier rows"] = report.accounts[0].spent.total() - spent.total()
            return +spent
        policy = report.question.policy(self._journal)
        for each in report.accounts:
            if not policy.table.ruleset.pool_type(each.pool).allows_negative:
                found = purposes(policy, each, report.span, report.question.reason)
                spent.update({f"{each.pool}: {reason}": amount for reason, amount in found})
        return spent

    def span(self, session: int | None = None, who: str = "") -> Span:
        return Question(who, session=session).span(self._journal)

    def luck(self, span: Span, who: str = "", *, players: bool = False) -> Grid:
        return luck(self._journal, span, who, players=players)

    def recap(self, title: str, session: int | None, viewer: Viewer) -> Recap:
        return recap(self._journal, title, session, viewer)

    def export(self, progress: Progress | None = None) -> Generator[str, None, None]:
        return json_lines.export(self._journal, progress)
