"""The totals of a pool over a span, from the running totals in its state."""

from collections import Counter
from collections.abc import Iterator

from tracker.engine.state.pools import Pool
from tracker.engine.state.things import Thing, is_player_character
from tracker.errors import Code, Refused
from tracker.reports.spans import Span, span_of
from tracker.store import ledger
from tracker.store.journal import Journal
from tracker.store.ledger import BriefRow, Point
from tracker.store.lineage import END
from tracker.structs import Frozen, replace
from tracker.text import canonical, listing
from tracker.visibility.policy import GM, TABLE, Policy
from tracker.visibility.postings import SECRET, headings_and_reasons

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


class Question(Frozen):
    """`everything` adds rows that are no longer in force. `players` asks as the table."""

    who: str = ""
    pool: str = ""
    session: int | None = None
    scene: int | None = None
    reason: str = ""
    everything: bool = False
    players: bool = False

    def policy(self, journal: Journal) -> Policy:
        policy = Policy(journal, TABLE if self.players else GM)
        if self.players and self.who and (found := next(policy.called(self.who), None)):
            policy.take_for_player(found.id)
        return policy

    def span(self, journal: Journal) -> Span:
        """With nothing to narrow it, the whole table is audited for its latest session."""
        unbounded = not self.who and self.session is None and self.scene is None
        latest = journal.table.story.sessions or None
        return span_of(journal, latest if unbounded else self.session, self.scene)


class Account(Frozen):
    """Amounts by heading. `other` is the net of what a filter leaves out, so it all adds up.

    stretches: after a search for text, where each run of matching postings starts and ends.
    """

    holder: Thing
    name: str
    pool: str
    opening: int
    gained: Counter[str]
    spent: Counter[str]
    closing: int
    stretches: list[tuple[Point, Point]] | None = None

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
        return f"{self.name} {self.pool}: {self.opening} + {moved} = {self.closing}"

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


def accounts(policy: Policy, question: Question, span: Span) -> list[Account]:
    pool = canonical(question.pool)
    if question.who:
        holder = _holder(policy, question.who)
        names = list(policy.pools(holder))
        pool = pool if pool in names else policy.table.ruleset.full_name(pool)
        if pool not in names and (value := _unmoved(policy, holder, pool)) is not None:
            return [Account(holder, policy.name(holder), pool, value, Counter(), Counter(), value)]
        if pool and pool not in names and not _may_have_had(policy, holder, pool, question):
            known = listing(names, 30) or "none"
            raise Refused(
                f"{policy.name(holder)} has no pool {question.pool}. Known: {known}.", Code.UNKNOWN
            )
        return [account(policy, holder, e, span, question) for e in ([pool] if pool else names)]

    moved = [
        (thing, name)
        for id, names in ledger.pools_moved(policy.journal, span.start, span.end).items()
        if (thing := policy.thing(id)) and any(policy.sees(id, at) for at in span.edges)
        for name in policy.pools(thing)
        if name in names
    ]
    if pool and pool not in (names := [name for _, name in moved]):
        raise Refused.unknown(f"pool that moved in {span.title} called", pool, names)
    found = [
        account(policy, holder, name, span, question)
        for holder, name in moved
        if pool in ("", name)
    ]
    # Players come first, and pools that were only opened come last.
    return sorted(
        found,
        key=lambda a: (not is_player_character(a.holder), [*a.gained, *a.spent] == ["opening"]),
    )


def _holder(policy: Policy, name: str) -> Thing:
    """The thing with this name, or the latest to have had it."""
    holder = next(policy.called(name), None)
    if holder and (policy.is_gm or policy.is_players(holder.id)):
        return holder
    holders = (policy.name(t) for t in policy.table.things(Thing) if policy.pools(t))
    known = f"Known: {listing(holders, 30) or 'none yet'}."
    if holder:
        raise Refused(f"{policy.name(holder)} is no player's, so players get no figures. {known}")
    called = f"called {name}" if policy.is_gm else "of that name"
    raise Refused(f"Nobody {called} holds a pool. {known}", Code.UNKNOWN)


def _unmoved(policy: Policy, holder: Thing, name: str) -> int | None:
    """The value, as the viewer knows it, of a number on the sheet that has no register yet."""
    value = policy.traits(holder).get(name)
    return value if type(value) is int else None


def _may_have_had(policy: Policy, holder: Thing, pool: str, question: Question) -> bool:
    undone = question.everything and policy.is_gm
    if undone and ledger.was_ever_posted_to(policy.journal, holder.id, pool):
        return True
    return pool not in holder.pools and policy.table.ruleset.pool_type(pool).on_demand


def _pool_before(journal: Journal, id: str, pool: str, point: Point) -> Pool:
    live = journal.table.get(id, Thing) if point[0] == END else None
    holder = live or ledger.holder_before(journal, id, pool, point)
    return holder.pools.get(pool, Pool()) if holder else Pool()


def account(policy: Policy, holder: Thing, pool: str, span: Span, question: Question) -> Account:
    journal, edges, wanted = policy.journal, (span.start, span.end), canonical(question.reason)
    opening, closing = (_pool_before(journal, holder.id, pool, point) for point in edges)
    gained = Counter(closing.gained) - Counter(opening.gained)
    spent = Counter(closing.spent) - Counter(opening.spent)
    whole = Account(holder, policy.name(holder), pool, opening.value, gained, spent, closing.value)
    if wanted and wanted not in HEADINGS:
        return _searched(policy, whole, span, wanted)
    if not policy.is_gm:
        for row in ledger.rows_between(journal, holder.id, pool, *edges, only_secret=True):
            side = gained if row.amount > 0 else spent
            side[row.heading] -= abs(row.amount)
            side[SECRET] += abs(row.amount)
    if wanted:
        gained, spent = (Counter({wanted: side[wanted]}) for side in (gained, spent))
    return replace(whole, gained=+gained, spent=+spent)


def _searched(policy: Policy, whole: Account, span: Span, wanted: str) -> Account:
    """The part of an account whose reasons, as the viewer gets them, hold some text."""
    gained, spent = Counter[str](), Counter[str]()
    ends: list[list[BriefRow]] = []
    is_going_on = False
    for row, (heading, reason) in _with_reasons(policy, whole, span):
        if is_match := wanted in canonical(reason):
            (gained if row.amount > 0 else spent)[heading] += abs(row.amount)
            if is_going_on:
                ends[-1][1] = row
            else:
                ends.append([row, row])
        is_going_on = is_match
    stretches = [((a.position, a.ordinal), (b.position, b.ordinal + 1)) for a, b in ends]
    return replace(whole, gained=+gained, spent=+spent, stretches=stretches)


def _with_reasons(
    policy: Policy, of: Account, span: Span
) -> Iterator[tuple[BriefRow, tuple[str, str]]]:
    """Each posting in the span, with the heading and the reason that the viewer gets."""
    rows = ledger.rows_between(policy.journal, of.holder.id, of.pool, span.start, span.end)
    return zip(rows, headings_and_reasons(policy, rows), strict=True)


def purposes(policy: Policy, of: Account, span: Span, wanted: str = "") -> list[tuple[str, int]]:
    """What the pool went on, by reason, most first. It reads every posting in the span."""
    spent, purpose_of = Counter[str](), dict[str, str]()
    for row, (heading, reason) in _with_reasons(policy, of, span) if of.spent else ():
        if row.amount < 0 and (not wanted or matches(wanted, heading, reason)):
            if reason not in purpose_of:
                purpose_of[reason] = _without_target(policy, row, reason)
            spent[purpose_of[reason]] -= row.amount
    return (+spent).most_common()


def _without_target(policy: Policy, row: BriefRow, reason: str) -> str:
    """`Rifle at Orc-2` is `Rifle`. Someone's own words, such as `lunch at noon`, stay whole."""
    is_aimed = " at " in reason and " at " in ledger.reason_words(policy.journal, row)
    return reason.partition(" at ")[0] if is_aimed else reason


def by_session(policy: Policy, of: Account, question: Question) -> Iterator[tuple[int, Account]]:
    for number in range(1, policy.table.story.sessions + 1):
        found = account(policy, of.holder, of.pool, span_of(policy.journal, number), question)
        if found.gained or found.spent:
            yield number, found
