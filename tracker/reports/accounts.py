"""The totals of a pool over a span, from the running totals in its state."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tracker.core.state import Pool, Thing
from tracker.errors import Refused, unknown
from tracker.history.log import ever_named, last_known
from tracker.reports.secrecy import Secrecy
from tracker.reports.spans import Point, Span, latest_session, span_of
from tracker.store.journal import Journal
from tracker.store.lineage import END
from tracker.text import canonical, listing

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
    wanted = canonical(wanted)
    return heading == wanted if wanted in HEADINGS else wanted in canonical(reason)


def accounts(journal: Journal, question: Question, span: Span) -> list[Account]:
    secrecy, pool = Secrecy(journal, span), canonical(question.pool)

    def known_pools(holder: Thing | None) -> list[str]:
        if holder is None or (question.players and secrecy.hides(holder.id)):
            return []
        return [
            name for name, each in holder.pools.items() if not (question.players and each.secret)
        ]

    if question.who:
        holder = _holder(journal, question.who)
        names = known_pools(holder)
        if holder is None or (question.players and secrecy.hides(holder.id)):
            known = listing((t.name for t in journal.table.things(Thing) if known_pools(t)), 30)
            raise Refused(
                f"Nobody called {question.who} holds a pool. Known: {known or 'none yet'}."
            )
        if pool and pool not in names and not _may_have_had(journal, holder, pool, question):
            raise Refused(
                f"{holder.name} has no pool {question.pool}. Known: {listing(names, 30) or 'none'}."
            )
        return [
            account(journal, holder, name, span, question) for name in ([pool] if pool else names)
        ]

    moved = [
        (holder, name)
        for id, names in _moved(journal, span).items()
        if (holder := last_known(journal, id))
        for name in known_pools(holder)
        if name in names
    ]
    if pool and pool not in (names := [name for _, name in moved]):
        raise unknown(f"pool that moved in {span.title} called", pool, names)
    found = [
        account(journal, holder, name, span, question)
        for holder, name in moved
        if pool in ("", name)
    ]
    # Players come first, and pools that were only opened come last.
    return sorted(
        found,
        key=lambda a: (not a.holder.traits.get("player"), [*a.gained, *a.spent] == ["opening"]),
    )


def _may_have_had(journal: Journal, holder: Thing, pool: str, question: Question) -> bool:
    sql = "SELECT 1 FROM postings WHERE holder=? AND pool=? LIMIT 1"
    undone = (
        question.everything
        and not question.players
        and journal.database.value(sql, [holder.id, pool])
    )
    return bool(undone) or journal.table.ruleset.pool_type(pool).on_demand


def _moved(journal: Journal, span: Span) -> dict[str, set[str]]:
    sql = f"SELECT position, holder, pool FROM postings WHERE {_IN_SPAN}"
    lineage = journal.lineage
    moved: dict[str, set[str]] = {}
    for at, id, pool in journal.database.rows(sql, [*span.start, *span.end]):
        if at in lineage:
            moved.setdefault(id, set()).add(pool)
    return moved


def _holder(journal: Journal, name: str) -> Thing | None:
    """The thing with this name, or the latest to have had it."""
    try:
        return next(
            filter(None, (last_known(journal, id) for id in ever_named(journal, name))), None
        )
    except Refused:
        return None


def _before(journal: Journal, id: str, pool: str, point: Point) -> Thing | None:
    """The holder just after the last change to this pool before a point."""
    if point[0] == END and (live := journal.table.get(id, Thing)):
        return live
    select = "SELECT position, ordinal, version FROM postings WHERE holder=? AND pool=?"
    last = next(journal.lineage.walk_back(select, [id, pool], point), None)
    state = journal.state_at(id, last[2]) if last else None
    return state if isinstance(state, Thing) else None


def account(journal: Journal, holder: Thing, pool: str, span: Span, question: Question) -> Account:
    first, last = (_before(journal, holder.id, pool, point) for point in (span.start, span.end))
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
    wanted = canonical(question.reason)
    if wanted in HEADINGS:
        gained, spent = (+Counter({wanted: side[wanted]}) for side in (whole.gained, whole.spent))
        return replace(whole, gained=gained, spent=spent)
    gained, spent = Counter(), Counter()
    for amount, heading, reason in _postings(
        journal, whole, span, "AND NOT secret" * question.players
    ):
        if wanted in canonical(reason):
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
        found = account(journal, of.holder, of.pool, span_of(journal, number), question)
        if found.gained or found.spent:
            yield number, found
