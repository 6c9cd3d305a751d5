"""Where one of a player's pools went."""

from collections import Counter

import msgspec

from tracker.errors import unknown
from tracker.players.sender import Sender
from tracker.reports.accounts import Question, account
from tracker.reports.register import latest_rows
from tracker.reports.spans import Span

MOST_ROWS = 100


class RegisterRow(msgspec.Struct, frozen=True):
    entry: int
    time: str
    reason: str
    change: int
    balance: int


class Register(msgspec.Struct, frozen=True):
    """sum_up, headings: for the whole campaign. rows: the latest, oldest first.

    spent_on: what those rows spent, by reason, most first.
    """

    sum_up: str
    headings: list[tuple[str, int]]
    rows: list[RegisterRow]
    spent_on: list[tuple[str, int]]


def register(sender: Sender, holder_id: str, pool: str) -> Register:
    policy, holder = sender.policy, sender.own.get(holder_id)
    if holder is None or pool not in holder.pools:
        raise unknown("pool of yours called", pool, holder.pools if holder else ())
    question, span = Question(players=True), Span()
    found = account(policy, sender.real.state(holder_id), pool, span, question)
    rows = [
        RegisterRow(
            row.entry, sender.real.clock_face(row.clock), row.reason, row.change, row.balance
        )
        for row in latest_rows(policy, found, span, question, MOST_ROWS)
    ]
    spent: Counter[str] = Counter()
    for row in rows:
        spent[row.reason] -= min(row.change, 0)
    return Register(found.sum_up, found.breakdown, rows, (+spent).most_common())
