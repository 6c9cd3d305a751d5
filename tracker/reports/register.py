"""The register of one pool: a row for each change, with its running balance."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby, islice
from typing import NamedTuple

from tracker.core.events.story import DiceRolled
from tracker.core.state import DICE
from tracker.language.words import note_of
from tracker.reports.accounts import SECRET, Account, Question, matches
from tracker.reports.spans import Point, Span
from tracker.store.caches import MAXIMUM
from tracker.store.entries import locate, position
from tracker.store.journal import Journal

_SELECT = (
    "SELECT position, ordinal, clock, amount, balance, max, heading, reason, secret, roll, rolls"
    " FROM postings WHERE holder=? AND pool=?"
)


class _Posting(NamedTuple):
    position: int
    ordinal: int
    clock: int
    amount: int
    balance: int
    max: int | None
    heading: str
    reason: str
    secret: int
    roll: int
    rolls: int
    standing: str = ""


@dataclass(frozen=True)
class Row:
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


def real_date(time: int) -> str:
    return datetime.fromtimestamp(time).strftime("%Y-%m-%d %H:%M")


def register(journal: Journal, of: Account, span: Span, question: Question) -> Iterator[Row]:
    """Newest first, and only as far back as it is read."""

    def run_key(posting: _Posting) -> object:
        folds = posting.heading == "recovered" and not posting.standing
        return (posting.reason, posting.secret) if folds else posting[:2]

    for _, run in groupby(_postings(journal, of, span, question), key=run_key):
        newest, *older = run
        if question.reason and not matches(question.reason, newest.heading, newest.reason):
            continue
        row = _row(journal, newest, with_note=not question.players)
        if older:
            row = replace(row, change=row.change + sum(posting.amount for posting in older))
        yield row


def latest_rows(
    journal: Journal, of: Account, span: Span, question: Question, most: int | None
) -> list[Row]:
    return list(islice(register(journal, of, span, question), most))[::-1]


def balances_of(rows: list[Row]) -> list[int]:
    """The balance before the first row, and after each."""
    return [rows[0].balance - rows[0].change, *(row.balance for row in rows)] if rows else []


def _postings(journal: Journal, of: Account, span: Span, question: Question) -> Iterator[_Posting]:
    lineage, account = journal.lineage, [of.holder.id, of.pool]
    shown: dict[tuple[int, int, str], int] = {}
    start, end = _reach(journal, span) if question.everything else (span.start, span.end)
    for values in lineage.walk_back(_SELECT, account, end, everything=question.everything):
        posting = _Posting(*values)
        if posting[:2] < start:
            return
        if posting.position not in lineage:
            standing = _standing(journal, posting, account, span)
            # A line that corrections have written several times is shown once.
            same = (_number(journal, posting), posting.amount, posting.heading)
            if not standing or shown.setdefault(same, posting.position) != posting.position:
                continue
            posting = posting._replace(standing=standing)
        elif not span.start <= posting[:2] < span.end:
            continue
        if not posting.amount and posting.heading != MAXIMUM:
            continue
        if question.players and (posting.secret or posting.standing):
            heading = MAXIMUM if posting.heading == MAXIMUM else SECRET
            posting = posting._replace(heading=heading, reason=posting.standing or SECRET, rolls=0)
        yield posting


def _reach(journal: Journal, span: Span) -> tuple[Point, Point]:
    """A span widened to wherever its undone and amended rows may lie."""
    first, last = 0, position(journal.last.number + 1, 0)
    if span.session:
        sql = "SELECT min(position), max(position) FROM log WHERE session=?"
        first, latest = journal.database.rows(sql, [span.session])[0]
        last = min(max(latest, span.end[0]) + 1, last)
    return (first, 0), (last, 0)


def _standing(journal: Journal, old: _Posting, account: list[str], span: Span) -> str:
    """Why a posting no longer counts; empty if it is outside the span, or was only retold."""
    sql = "SELECT number, session, scene FROM log WHERE position=?"
    number, session, scene = journal.database.rows(sql, [old.position])[0]
    if span.session not in (None, session) or span.scene not in (None, scene):
        return ""
    now = journal.in_force(number)
    if now is None:
        return "undone"
    twins = (
        _Posting(*row)
        for row in journal.database.rows(f"{_SELECT} AND position=?", [*account, now])
    )
    same = any((twin.amount, twin.heading) == (old.amount, old.heading) for twin in twins)
    return "" if same else "amended"


def _number(journal: Journal, posting: _Posting) -> int:
    return int(
        journal.database.value("SELECT number FROM log WHERE position=?", [posting.position])
    )


def _row(journal: Journal, posting: _Posting, *, with_note: bool) -> Row:
    database, number = journal.database, _number(journal, posting)
    time = database.value("SELECT time FROM log WHERE position >= ? LIMIT 1", [position(number, 0)])
    rolled = []
    if posting.rolls:
        rolled = journal.streams.between(DICE, posting.roll - min(posting.rolls, 6), posting.roll)
    rolls = ", ".join(
        f"{event.roll.purpose} {event.roll.total}" + ("" if event.dc is None else f" vs {event.dc}")
        for event in rolled
        if isinstance(event, DiceRolled)
    )
    return Row(
        entry=number,
        written=locate(posting.position)[0],
        clock=posting.clock,
        date=real_date(time),
        heading=posting.heading,
        reason=posting.reason,
        roll=rolls,
        change=posting.amount,
        balance=posting.balance,
        max=posting.max,
        standing=posting.standing,
        note=note_of(journal.step(posting.position).line) if with_note else "",
    )
