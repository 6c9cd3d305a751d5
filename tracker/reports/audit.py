"""An audit, laid out for reading."""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict

from tracker.engine.state.durations import clock_face
from tracker.reports.grids import Cell, Grid
from tracker.reports.pool_totals import Account, Question, accounts, by_session, purposes
from tracker.reports.register import RegisterRow, latest_rows
from tracker.reports.spans import Span
from tracker.store.caches import MAXIMUM
from tracker.store.journal import Journal
from tracker.structs import Frozen
from tracker.text import listing
from tracker.visibility.policy import NOBODY_IS_A_PLAYER

_FLAGGED = ("correction", "overruled", "wasted", "lost")
_FIGURES = ("opening", "gained", "spent", "other", "closing", "by reason")
_REGISTER_COLUMNS = (
    *("entry", "game time", "date", "reason"),
    *("change", "balance", "standing", "roll", "note"),
)


class Audit(Frozen):
    """For one holder's pool, `rows` is its register; for more, there are only the accounts.

    spent_on: what that pool went on, if the span is a session or a scene.
    advice: why there are no figures, for the GM.
    """

    question: Question
    span: Span
    accounts: list[Account]
    rows: list[RegisterRow] | None
    spent_on: Sequence[tuple[str, int]] = ()
    advice: str = ""
    calendar: str = ""

    @property
    def headline(self) -> str:
        if self.rows is not None:
            return f"{self.accounts[0].sum_up} ({self.span.title})"
        why = f". {self.advice}" if self.advice else "" if self.accounts else ": no pool has moved"
        return f"Audit of {self.span.title}{why}"

    @property
    def totals(self) -> list[str]:
        """The lines that sum a register up."""
        if self.rows is None:
            return []
        spent_on = f"It went on: {spending(self.spent_on)}" if self.spent_on else ""
        return list(filter(None, (breakdown(self.accounts[0]), spent_on)))

    @property
    def grid(self) -> Grid:
        if self.rows is None:
            return summary_grid(self.accounts)
        return register_grid(self.rows, self.calendar)

    @property
    def value(self) -> dict[str, object]:
        if self.rows is not None:
            return dict(self.accounts[0].totals)
        return {"accounts": [_account_record(each) for each in self.accounts]}

    @property
    def as_json(self) -> dict[str, object]:
        scope = {"session": self.span.session, "scene": self.span.scene}
        if self.rows is None:
            return {**scope, **self.value}
        return {**scope, **_account_record(self.accounts[0]), "rows": list(map(asdict, self.rows))}

    @property
    def as_csv(self) -> str:
        """A register starts with its opening balance, so that a spreadsheet can add it up."""
        grid = self.grid
        if self.rows is None:
            return grid.csv()
        account = self.accounts[0]
        leading: list[dict[str, Cell]] = [{"reason": "opening balance", "balance": account.opening}]
        counted = sum(row.change for row in self.rows if not row.standing)
        if left_out := account.closing - account.opening - counted:
            leading.append({"reason": "rows not shown", "change": left_out})
        first = [[cells.get(name) for name in grid.columns] for cells in leading]
        return Grid(grid.columns, [*first, *grid.rows]).csv()


def audit(journal: Journal, question: Question, most_rows: int | None = None) -> Audit:
    policy, span = question.policy(journal), question.span(journal)
    found = accounts(policy, question, span)
    if not (question.who and question.pool):
        has_figures = found or policy.is_gm or policy.has_players
        return Audit(question, span, found, None, advice="" if has_figures else NOBODY_IS_A_PLAYER)
    rows = latest_rows(policy, found[0], span, question, most_rows)
    is_short = (span.session or span.scene) and not question.reason
    spent_on = purposes(policy, found[0], span) if is_short else ()
    return Audit(question, span, found, rows, spent_on, calendar=policy.table.calendar)


def spending(spent_on: Sequence[tuple[str, int]]) -> str:
    """Amounts go in brackets if a reason ends in a number, as "damage from Orc-2" does."""
    form = "{} ({})" if any(reason[-1:].isdigit() for reason, _ in spent_on) else "{} {}"
    return listing((form.format(*each) for each in spent_on), 6)


def _account_record(account: Account) -> dict[str, object]:
    by_reason = {"gained_by": dict(+account.gained), "spent_by": dict(+account.spent)}
    return {"who": account.name, "pool": account.pool, **account.totals, **by_reason}


def breakdown(account: Account) -> str:
    return ", ".join(f"{label} {amount:+}" for label, amount in account.breakdown)


def _figures(account: Account) -> list[Cell]:
    moved = [account.gained.total(), account.spent.total(), account.other or None]
    return [account.opening, *moved, account.closing, breakdown(account)]


def summary_grid(found: Iterable[Account]) -> Grid:
    return Grid(("who", "pool", *_FIGURES), [[a.name, a.pool, *_figures(a)] for a in found])


def sessions_grid(journal: Journal, found: Iterable[Account], question: Question) -> Grid:
    policy = question.policy(journal)
    rows = [
        [each.name, each.pool, number, *_figures(part)]
        for each in found
        for number, part in by_session(policy, each, question)
    ]
    return Grid(("who", "pool", "session", *_FIGURES), rows)


def reason_of(row: RegisterRow) -> str:
    if row.heading == MAXIMUM:
        return f"maximum now {'none' if row.max is None else row.max}: {row.reason}"
    return f"{row.reason} ({row.heading})" if row.heading in _FLAGGED else row.reason


def register_grid(rows: Iterable[RegisterRow], calendar: str = "") -> Grid:
    def cells(row: RegisterRow) -> list[Cell]:
        when = row.entry, clock_face(row.clock, calendar), row.date
        return [*when, reason_of(row), row.change, row.balance, row.standing, row.roll, row.note]

    return Grid(_REGISTER_COLUMNS, list(map(cells, rows)))
