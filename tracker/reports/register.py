"""The register of one pool: a row for each change, with its running balance."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from tracker.engine.events.pools import Heading
from tracker.reports.pool_totals import HEADINGS, Account, Question, matches
from tracker.reports.spans import Span
from tracker.store import ledger, log_index
from tracker.store.caches import MAXIMUM
from tracker.store.entries import locate, position
from tracker.store.journal import Journal
from tracker.store.ledger import LedgerRow, Point
from tracker.structs import Frozen
from tracker.text import canonical, real_date
from tracker.visibility.policy import Policy
from tracker.visibility.postings import SECRET, heading_and_reason, posting_view


class _Posting(NamedTuple):
    """`heading` and `reason` are the viewer's. `standing` says why it no longer counts."""

    row: LedgerRow
    heading: str
    reason: str
    standing: str


class RegisterRow(Frozen):
    """`entry` is the line's own number; `written` is the entry that last decided it."""

    entry: int
    written: int
    clock: int
    date: str
    heading: str
    reason: str
    roll: str
    change: int
    balance: int
    max: int | None
    standing: str
    note: str


def register(policy: Policy, of: Account, span: Span, question: Question) -> Iterator[RegisterRow]:
    """Newest first, and only as far back as it is read."""

    def run_key(posting: _Posting) -> object:
        is_run = posting.heading == Heading.RECOVERED and not posting.standing
        return (posting.reason, posting.row.secret) if is_run else posting.row[:2]

    for part in _parts_to_read(of, span, question):
        for _, run in groupby(_postings(policy, of, part, question), key=run_key):
            newest, *older = run
            if not question.reason or matches(question.reason, newest.heading, newest.reason):
                yield _row(policy, newest, sum(each.row.amount for each in (newest, *older)))


def _parts_to_read(of: Account, span: Span, question: Question) -> Iterable[Span]:
    """The totals of a search have found its rows already, except those that are not in force."""
    if of.stretches is None or question.everything:
        return [span]
    return (Span(start, end) for start, end in reversed(of.stretches))


def latest_rows(
    policy: Policy, of: Account, span: Span, question: Question, most: int | None
) -> list[RegisterRow]:
    return list(islice(register(policy, of, span, question), most))[::-1]


def balances_of(rows: list[RegisterRow]) -> list[int]:
    """The balance before the first row, and after each."""
    return [rows[0].balance - rows[0].change, *(row.balance for row in rows)] if rows else []


def _postings(policy: Policy, of: Account, span: Span, question: Question) -> Iterator[_Posting]:
    journal, everything = policy.journal, question.everything
    lineage, wanted = journal.lineage, canonical(question.reason)
    picks_heading = wanted in HEADINGS and wanted != SECRET
    shown: dict[tuple[int, int, str], int] = {}
    start, end = _widened(journal, span) if everything else (span.start, span.end)
    for row in ledger.rows_back(journal, of.holder.id, of.pool, end, everything=everything):
        standing = ""
        if row[:2] < start:
            return
        if row.position not in lineage:
            number, *where = log_index.number_session_and_scene(journal, row.position)
            standing = _standing(journal, row, of.pool, number) if _is_in(span, *where) else ""
            # A line that corrections have written several times is shown once.
            same = (number, row.amount, row.heading)
            if not standing or shown.setdefault(same, row.position) != row.position:
                continue
        elif not span.start <= row[:2] < span.end:
            continue
        if not (row.amount or row.heading == MAXIMUM):
            continue
        if picks_heading and row.heading not in (wanted, Heading.RECOVERED):
            # It will be filtered out whatever its reason, which is slow to judge.
            yield _Posting(row, row.heading, "", standing)
        else:
            yield _Posting(row, *heading_and_reason(policy, row, in_force=not standing), standing)


def _widened(journal: Journal, span: Span) -> tuple[Point, Point]:
    """A span widened to wherever its undone and amended rows may lie."""
    first, last = 0, position(journal.last.number + 1, 0)
    if span.session:
        first, latest = log_index.session_bounds(journal, span.session)
        last = min(max(latest, span.end[0]) + 1, last)
    return (first, 0), (last, 0)


def _is_in(span: Span, session: int, scene: int) -> bool:
    return span.session in (None, session) and span.scene in (None, scene)


def _standing(journal: Journal, old: LedgerRow, pool: str, number: int) -> str:
    """Why a posting no longer counts; empty if a correction only stored it again."""
    now = journal.in_force(number)
    if now is None:
        return "undone"
    copies = ledger.rows_of_step(journal, old.holder, pool, now)
    same = any((copy.amount, copy.heading) == (old.amount, old.heading) for copy in copies)
    return "" if same else "amended"


def _row(policy: Policy, posting: _Posting, change: int) -> RegisterRow:
    row = posting.row
    number = log_index.number_session_and_scene(policy.journal, row.position)[0]
    view = posting_view(policy, row, in_force=not posting.standing)
    return RegisterRow(
        entry=number,
        written=locate(row.position)[0],
        clock=row.clock,
        date=real_date(log_index.time_of(policy.journal, number)),
        heading=view.heading,
        reason=view.reason,
        roll=view.roll,
        change=change,
        balance=row.balance,
        max=row.max,
        standing=posting.standing,
        note=view.note,
    )
