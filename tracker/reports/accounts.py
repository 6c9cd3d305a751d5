"""The totals of a pool over a span, from the running totals in its state."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tracker.core.state import Pool, Thing
from tracker.errors import Refused, unknown
from tracker.history.log import ever_named
from tracker.reports.spans import Point, Span, latest_session, span_of
from tracker.store.journal import Journal
from tracker.store.lineage import END
from tracker.text import fold, listing

_IN_SPAN = "(position, ordinal) BETWEEN (?,?) AND (?,?)"
SECRET = "secret"
HEADINGS = {
    "opening": "first balance",
    "gained": "gained",
    "recovered": "recovered",
    "healing": "healing",
    "transfer": "transferred",
    "result": "bought a result",
    "wasted": "wasted on failures",
    "spent": "spent",
    "damage": "damage",
    "lost": "lost for good",
    "bled": "bled off",
    SECRET: "secret",
    "correction": "GM corrections",
    "overruled": "overruled",
}


@dataclass(frozen=True)
class Question:
    """`everything` adds rows that are no longer in force. `players` masks secrets."""

    who: str = ""
    pool: str = ""
    session: int | None = None
    scene: int | None = None
    reason: str = ""
    everything: bool = False
    players: bool = False

    def span(self, journal: Journal) -> Span:
        """With nothing to narrow it, the whole table is audited for its latest session."""
        unbounded = not self.who and self.session is None and self.scene is None
        return span_of(journal, latest_session(journal) if unbounded else self.session, self.scene)


@dataclass(frozen=True)
class Account:
    """Amounts by heading. `other` is the net of what a filter leaves out, so it all adds up."""

    holder: Thing
    pool: str
    opening: int
    gained: Counter[str]
    spent: Counter[str]
    closing: int

    @property
    def other(self) -> int:
        return self.closing - self.opening - self.gained.total() + self.spent.total()

    @property
    def totals(self) -> dict[str, int]:
        moved = {"gained": self.gained.total(), "spent": self.spent.total()}
        other = {"other": self.other} if self.other else {}
        return {"opening": self.opening, **moved, **other, "closing": self.closing}

    @property
    def sum_up(self) -> str:
        other = f" {self.other:+} for other reasons" if self.other else ""
        moved = f"{self.gained.total()} gained − {self.spent.total()} spent{other}"
        return f"{self.holder.name} {self.pool}: {self.opening} + {moved} = {self.closing}"

    @property
    def breakdown(self) -> list[tuple[str, int]]:
        return [
            (label, sign * side[heading])
            for heading, label in HEADINGS.items()
            for sign, side in ((1, self.gained), (-1, self.spent))
            if side[heading]
        ]


def matches(wanted: str, heading: str, reason: str) -> bool:
    """A heading's name picks that heading; any other text is looked for in the reason."""
    wanted = fold(wanted)
    return heading == wanted if wanted in HEADINGS else wanted in fold(reason)


def accounts(journal: Journal, question: Question, span: Span) -> list[Account]:
    found = (
        account(journal, id, pool, span, question) for id, pool in _pools(journal, question, span)
    )
    shown = [
        each for each in found if each and not (question.players and _is_secret(journal, each))
    ]
    if question.who and question.pool and not shown:
        raise Refused(f"The players know of no {question.pool} for {question.who}.")
    if not question.who:
        # Players come first, and pools that were only opened come last.
        shown.sort(
            key=lambda a: (not a.holder.traits.get("player"), [*a.gained, *a.spent] == ["opening"])
        )
    return shown


def _is_secret(journal: Journal, account: Account) -> bool:
    holder = journal.table.get(account.holder.id, Thing) or account.holder
    return holder.concealed or holder.pools.get(account.pool, Pool()).secret


def _pools(journal: Journal, question: Question, span: Span) -> list[tuple[str, str]]:
    pool = fold(question.pool)
    if question.who:
        holder = _holder(journal, question.who)
        if pool and pool not in holder.pools and not journal.game.pool_type(pool).on_demand:
            known = listing(holder.pools, 30) or "none"
            raise Refused(f"{holder.name} has no pool {question.pool}. Known: {known}.")
        return [(holder.id, name) for name in ([pool] if pool else holder.pools)]
    sql = f"SELECT position, holder, pool FROM postings WHERE {_IN_SPAN}"
    lineage = journal.lineage
    rows = journal.database.rows(sql, [*span.start, *span.end])
    moved = dict.fromkeys((id, name) for at, id, name in rows if at in lineage)
    if pool and pool not in (names := [name for _, name in moved]):
        raise unknown(f"pool that moved in {span.title} called", pool, names)
    first_seen = {id: place for place, id in reversed(list(enumerate(id for id, _ in moved)))}
    return sorted((pair for pair in moved if pool in ("", pair[1])), key=lambda p: first_seen[p[0]])


def _holder(journal: Journal, name: str) -> Thing:
    """The thing with this name, or as it last stood if it has been removed."""
    table = journal.table
    try:
        ids = ever_named(journal, name)
    except Refused:
        ids = []
    for id in ids:
        select = "SELECT position, ordinal, version FROM postings WHERE holder=?"
        last = (
            next(journal.lineage.walk_back(select, [id], (END, 0)), None)
            if id not in table.states
            else None
        )
        holder = table.get(id, Thing) or (last and journal.state_at(id, last[2]))
        if isinstance(holder, Thing):
            return holder
    known = listing((thing.name for thing in table.things(Thing) if thing.pools), 30)
    raise Refused(f"Nobody called {name} holds a pool. Known: {known or 'none yet'}.")


def _before(journal: Journal, id: str, pool: str, point: Point) -> Thing | None:
    """The holder just after the last change to this pool before a point."""
    if point[0] == END and (live := journal.table.get(id, Thing)):
        return live
    select = "SELECT position, ordinal, version FROM postings WHERE holder=? AND pool=?"
    last = next(journal.lineage.walk_back(select, [id, pool], point), None)
    state = journal.state_at(id, last[2]) if last else None
    return state if isinstance(state, Thing) else None


def account(journal: Journal, id: str, pool: str, span: Span, question: Question) -> Account | None:
    first, last = (_before(journal, id, pool, point) for point in (span.start, span.end))
    holder = journal.table.get(id, Thing) or last or _before(journal, id, pool, (END, 0))
    if holder is None:
        return None
    opening, closing = (each.pools.get(pool, Pool()) if each else Pool() for each in (first, last))
    gained = Counter(closing.gained) - Counter(opening.gained)
    spent = Counter(closing.spent) - Counter(opening.spent)
    found = Account(holder, pool, opening.value, gained, spent, closing.value)
    if question.players:
        for amount, heading, _ in _postings(journal, found, span, "AND secret"):
            side = gained if amount > 0 else spent
            side.update({heading: -abs(amount), SECRET: abs(amount)})
    return _only(journal, found, span, question) if question.reason else found


def _only(journal: Journal, whole: Account, span: Span, question: Question) -> Account:
    wanted = fold(question.reason)
    if wanted in HEADINGS:
        gained, spent = (+Counter({wanted: side[wanted]}) for side in (whole.gained, whole.spent))
        return replace(whole, gained=gained, spent=spent)
    gained, spent = Counter(), Counter()
    for amount, heading, reason in _postings(
        journal, whole, span, "AND NOT secret" * question.players
    ):
        if wanted in fold(reason):
            (gained if amount > 0 else spent)[heading] += abs(amount)
    return replace(whole, gained=+gained, spent=+spent)


def _postings(
    journal: Journal, of: Account, span: Span, more: str
) -> Iterator[tuple[int, str, str]]:
    sql = (
        "SELECT position, amount, heading, reason FROM postings WHERE holder=? AND pool=?"
        f" AND {_IN_SPAN} {more}"
    )
    lineage = journal.lineage
    rows = journal.database.rows(sql, [of.holder.id, of.pool, *span.start, *span.end])
    return (row[1:] for row in rows if row[1] and row[0] in lineage)


def by_session(journal: Journal, of: Account, question: Question) -> Iterator[tuple[int, Account]]:
    for number in range(1, journal.table.story.sessions + 1):
        found = account(journal, of.holder.id, of.pool, span_of(journal, number), question)
        if found and (found.gained or found.spent):
            yield number, found
