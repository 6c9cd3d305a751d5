"""What a session's recap says, built from what one viewer may see."""

from collections import Counter
from collections.abc import Sequence

from tracker.engine.events.pools import Heading
from tracker.engine.events.story import SessionBegan
from tracker.engine.state.things import is_player_character
from tracker.reports.audit import spending
from tracker.reports.grids import Cell, Grid
from tracker.reports.happenings import counted_names
from tracker.reports.luck import FEWEST_TO_JUDGE, luck_grid, luck_of
from tracker.reports.pool_totals import Account, Question, accounts, purposes
from tracker.reports.register import balances_of, latest_rows
from tracker.reports.spans import Span, span_of
from tracker.reports.story import Scene, SessionStory, story_of
from tracker.store.entries import position
from tracker.store.journal import Journal
from tracker.structs import Frozen, replace
from tracker.text import listing
from tracker.visibility.entries import title_of
from tracker.visibility.policy import NOBODY_IS_A_PLAYER, Policy, Viewer

MOST_CHARTS = 12

_NO_GRID = Grid((), ())
_SPENDING = (Heading.SPENT, Heading.RESULT, Heading.WASTED, Heading.LOST)


class Chart(Frozen):
    """A pool's balance after each change, and what it went on."""

    title: str
    balances: list[int]
    spent_on: list[tuple[str, int]]


class Recap(Frozen):
    """summary: who was met, what was won and so on, each under its label.

    in_full: every entry is told, with its arithmetic. advice: for the GM, and not for the page.
    """

    title: str
    session: int | None
    summary: list[tuple[str, str]]
    scenes: list[Scene]
    digest: str
    advice: str
    balances: Grid = _NO_GRID
    charts: Sequence[Chart] = ()
    dice: Grid = _NO_GRID
    in_full: bool = False


def recap(journal: Journal, name: str, session: int | None, viewer: Viewer) -> Recap:
    """The whole write-up of a session, or with None of the last that had play."""
    policy = Policy(journal, viewer)
    span, story = _session(policy, session)
    if policy.is_gm:
        story = _story(policy, span, in_full=True)
    found = _accounts(policy, span)
    own = {id for id in policy.table.states if _is_viewers(policy, id)} if viewer.player else None
    dice = luck_of(policy, span, own)
    return replace(
        _told(policy, name, span, story, found),
        balances=_balances(policy, span, found),
        charts=_charts(policy, span, found),
        dice=luck_grid(each for each in dice if each.die and each.count >= FEWEST_TO_JUDGE),
        in_full=policy.is_gm,
    )


def brief_recap(policy: Policy, session: int | None = None, most_steps: int = 0) -> Recap:
    """The story and its summary alone. With `most_steps`, the story is of only the latest."""
    span, story = _session(policy, session, most_steps)
    return _told(policy, "", span, story, _accounts(policy, span))


def _session(policy: Policy, session: int | None, most_steps: int = 0) -> tuple[Span, SessionStory]:
    latest, sessions = None, range(policy.table.story.sessions, 0, -1)
    for number in sessions if session is None and sessions else (session,):
        span = span_of(policy.journal, number)
        story = _story(policy, span, most_steps)
        if story.has_play:
            return span, story
        latest = latest or (span, story)
    assert latest
    return latest


def _story(
    policy: Policy, span: Span, most_steps: int = 0, *, in_full: bool = False
) -> SessionStory:
    start, end = span.edges
    steps = policy.journal.lineage.steps_from(max(start, position(1, 0)), end)
    if 0 < most_steps < len(steps):
        start, steps = steps[-most_steps - 1], steps[-most_steps:]
    return story_of(policy, start, steps, in_full=in_full)


def _accounts(policy: Policy, span: Span) -> list[Account]:
    found = filter(_has_moved, accounts(policy, Question(), span))
    return [each for each in found if _is_viewers(policy, each.holder.id)]


def _told(
    policy: Policy, name: str, span: Span, story: SessionStory, found: list[Account]
) -> Recap:
    won, spent = _won_and_spent(policy, found)
    summary = {
        "Met": counted_names(story.met.values()),
        "Learnt": listing(story.learnt.values()),
        "Won": listing(f"{amount:,} {pool}" for pool, amount in won.items()),
        "Spent": listing(f"{amount:,} {pool}" for pool, amount in spent.items()),
        "Finished": listing(story.finished.values()),
        "Died": counted_names(story.died.values()),
    }
    return Recap(
        _title(policy, name, span),
        span.session,
        [(label, text) for label, text in summary.items() if text],
        story.scenes,
        policy.journal.digest,
        "" if policy.is_gm or policy.has_players else NOBODY_IS_A_PLAYER,
    )


def _won_and_spent(policy: Policy, found: list[Account]) -> tuple[Counter[str], Counter[str]]:
    """The players' totals by pool. What they hand to each other cancels out."""
    won, spent, handed = Counter[str](), Counter[str](), Counter[str]()
    for each in (each for each in found if policy.is_players(each.holder.id)):
        kind = policy.table.ruleset.pool_type(each.pool)
        # Health and tracks such as stress are harm.
        if not (kind.allows_negative or kind.line or kind.quiet):
            won[each.pool] += each.gained[Heading.GAINED] if _is_wealth(policy, each) else 0
            spent[each.pool] += sum(each.spent[heading] for heading in _SPENDING)
            handed[each.pool] += each.gained[Heading.TRANSFER] - each.spent[Heading.TRANSFER]
    return won + +handed, spent + -handed


def _is_wealth(policy: Policy, of: Account) -> bool:
    """Not a pool that only refills, a gadget's charge, or a stat or level that was raised."""
    pool, ruleset = of.holder.pools.get(of.pool), policy.table.ruleset
    is_stat = of.pool == "level" or ruleset.stat_rule(type(of.holder), of.pool)
    return bool(pool and pool.max is None and not of.holder.owned_by and not is_stat)


def _has_moved(account: Account) -> bool:
    return bool({*account.gained, *account.spent} - {"opening"})


def _is_viewers(policy: Policy, id: str) -> bool:
    player = policy.viewer.player
    return not player or policy.belongs_to(id, player)


def _title(policy: Policy, name: str, span: Span) -> str:
    title = f"{name}: {span.title}" if name else span.title.capitalize()
    if span.session:
        own = title_of(policy, SessionBegan, span.session)
        title = f"{name and f'{name}. '}Session {span.session}{own and f': {own}'}"
    player = policy.thing(policy.viewer.player)
    return f"{title} (for {policy.name(player)})" if player and policy.sees(player.id) else title


def _balances(policy: Policy, span: Span, found: list[Account]) -> Grid:
    rows: list[list[Cell]] = []
    for each in found:
        began = each.opening + each.gained["opening"]
        moved = (each.gained.total() - each.gained["opening"] or None, each.spent.total() or None)
        went_on = spending(purposes(policy, each, span))
        rows.append([each.name, each.pool, began, *moved, each.closing, went_on])
    return Grid(("who", "pool", "began", "gained", "spent", "ended", "it went on"), rows).trimmed


def _charts(policy: Policy, span: Span, found: list[Account]) -> list[Chart]:
    # Players' pools come first, then whatever moved most.
    ranked = sorted(found, key=lambda a: (not is_player_character(a.holder), -a.spent.total()))
    charts = []
    for each in ranked[: MOST_CHARTS * 3]:
        rows = latest_rows(policy, each, span, Question(), 200)
        if len(rows) > 2:
            title = f"{each.name} · {each.pool}"
            charts.append(Chart(title, balances_of(rows), purposes(policy, each, span)))
    return charts[:MOST_CHARTS]
