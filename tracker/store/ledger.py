"""Questions about pools that the cached postings answer."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.replies.phrases import Words
from tracker.engine.state.things import Thing
from tracker.store.entries import Position
from tracker.store.journal import Journal
from tracker.store.reasons import as_words
from tracker.structs import Record

Point = tuple[Position, int]
"""A step's position, and the ordinal of one of its events."""

_BETWEEN = "(position, ordinal) BETWEEN (?,?) AND (?,?)"


class LedgerRow(NamedTuple):
    """A posting, or a change of maximum.

    secret: its line, its pool or its cause was secret, or its holder was itself concealed.
    roll: the version of the last roll behind it. rolls: how many there were.
    words: its reason with ids, packed, if that is cached. Read it with `reason_words`.
    """

    position: Position
    ordinal: int
    holder: str
    clock: int
    amount: int
    balance: int
    max: int | None
    heading: str
    reason: str
    secret: int
    roll: int
    rolls: int
    cause: str
    words: bytes | None


class BriefRow(Record, gc=False):
    """The fields of a `LedgerRow` that totals need, which are much quicker to read."""

    position: Position
    ordinal: int
    holder: str
    amount: int
    heading: str
    reason: str
    secret: int
    cause: str
    words: bytes | None


_SELECT = f"SELECT {', '.join(LedgerRow._fields)} FROM postings WHERE holder=? AND pool=?"


def reason_words(journal: Journal, row: LedgerRow | BriefRow) -> Words:
    if row.words is not None:
        return journal.streams.codec.record(row.words, Words)
    return as_words(row.reason, journal.step(row.position), row.holder, row.cause, row.heading)


def was_ever_posted_to(journal: Journal, holder: str, pool: str) -> bool:
    """Postings that were undone count too."""
    return bool(journal.database.rows(f"{_SELECT} LIMIT 1", [holder, pool]))


def pools_moved(journal: Journal, start: Point, end: Point) -> dict[str, set[str]]:
    """The names of the pools that were posted to, by holder."""
    database, lineage = journal.database, journal.lineage
    steps = database.rows("SELECT who FROM log WHERE position BETWEEN ? AND ?", [start[0], end[0]])
    next_pool = "SELECT min(pool) FROM postings WHERE holder=? AND pool > ?"
    positions = f"SELECT position FROM postings WHERE holder=? AND pool=? AND {_BETWEEN}"
    moved: dict[str, set[str]] = {}
    for id in dict.fromkeys(id for (who,) in steps for id in who.split()):
        pool = ""
        while pool := database.value(next_pool, [id, pool]):
            if any(at in lineage for (at,) in database.rows(positions, [id, pool, *start, *end])):
                moved.setdefault(id, set()).add(pool)
    return moved


def holder_before(journal: Journal, holder: str, pool: str, point: Point) -> Thing | None:
    """The holder just after the last change to this pool before a point."""
    select = "SELECT position, ordinal, version FROM postings WHERE holder=? AND pool=?"
    last = next(journal.lineage.walk_back(select, [holder, pool], point), None)
    state = journal.state_at(holder, last[2]) if last else None
    return state if isinstance(state, Thing) else None


def rows_between(
    journal: Journal, holder: str, pool: str, start: Point, end: Point, *, only_secret: bool = False
) -> list[BriefRow]:
    """A pool's postings in force between two points, oldest first."""
    sql = (
        f"SELECT {', '.join(BriefRow.__struct_fields__)} FROM postings"
        f" WHERE holder=? AND pool=? AND {_BETWEEN}"
    )
    # The first term lets SQLite use the index of secret postings, and the second makes it.
    sql += " AND secret AND secret=1" * only_secret
    found = journal.database.rows(f"{sql} ORDER BY position, ordinal", [holder, pool, *start, *end])
    lineage = journal.lineage
    return [BriefRow(*row) for row in found if row[0] in lineage]


def rows_back(
    journal: Journal, holder: str, pool: str, before: Point, *, everything: bool = False
) -> Iterator[LedgerRow]:
    """Newest first, as far as they are read. `everything` adds those that are not in force."""
    found = journal.lineage.walk_back(_SELECT, [holder, pool], before, everything=everything)
    return map(LedgerRow._make, found)


def rows_of_step(journal: Journal, holder: str, pool: str, at: Position) -> list[LedgerRow]:
    found = journal.database.rows(f"{_SELECT} AND position=?", [holder, pool, at])
    return list(map(LedgerRow._make, found))
