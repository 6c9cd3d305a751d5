"""The Register tab of a player's page: where one of their pools went."""

import msgspec

from tracker.errors import Refused
from tracker.players.sender import Sender
from tracker.reports.pool_totals import Question, account, purposes
from tracker.reports.register import latest_rows
from tracker.reports.spans import Span

MOST_ROWS, MOST_PURPOSES = 100, 6


class ShownRow(msgspec.Struct, frozen=True):
    entry: int
    time: str
    reason: str
    change: int
    balance: int


class Register(msgspec.Struct, frozen=True):
    """rows: the latest, oldest first. The rest is for the whole campaign.

    spent_on: by purpose, most first, with the least of them together as "other".
    """

    sum_up: str
    headings: list[tuple[str, int]]
    rows: list[ShownRow]
    spent_on: list[tuple[str, int]]


def register(sender: Sender, holder_id: str, pool: str) -> Register:
    policy, holder = sender.policy, sender.own.get(holder_id)
    if holder is None or pool not in holder.pools:
        raise Refused.unknown("pool of yours called", pool, holder.pools if holder else ())
    question, span = Question(players=True), Span()
    found = account(policy, sender.real.state(holder_id), pool, span, question)
    rows = [
        ShownRow(row.entry, sender.real.clock_face(row.clock), row.reason, row.change, row.balance)
        for row in latest_rows(policy, found, span, question, MOST_ROWS)
    ]
    spent_on = purposes(policy, found, span)
    if rest := spent_on[MOST_PURPOSES:]:
        spent_on[MOST_PURPOSES:] = [("other", sum(n for _, n in rest))] if rest[1:] else rest
    return Register(found.sum_up, found.breakdown, rows, spent_on)
