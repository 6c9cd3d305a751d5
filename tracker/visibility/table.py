"""The present table, as one viewer gets it."""

from collections.abc import Iterable, Iterator

from tracker.engine.events.story import SceneBegan, SessionBegan
from tracker.engine.state.things import Actor, Group, Timer
from tracker.structs import Record
from tracker.visibility.campaign_record import CampaignRecord, OpenItem
from tracker.visibility.entries import title_of
from tracker.visibility.policy import Policy
from tracker.visibility.things import ThingView, thing_view
from tracker.visibility.turns import marked_turns, seen_in


class TurnView(Record):
    """Those who share one turn. `label` is their mob's name and count, if they are of one."""

    label: str
    fighters: tuple[ThingView, ...]
    acting: bool
    next: bool


class Mob(Record):
    """Several who are here and not in the turn order. `label` is such as "Raider ×4"."""

    label: str
    ids: tuple[str, ...]


class Countdown(Record):
    name: str
    seconds: int
    left: str
    repeats: bool


class TableView(Record):
    """round: 0 if no fight shows.

    party: what is the players' and is not in the turn order. others: whoever else is here.
    mobs: those of `others` that a page may show in one row.
    quests, clocks: those that are open, while no fight shows.
    """

    clock: int
    time: str
    session: int
    session_title: str
    scene_title: str
    place: str
    round: int
    order: tuple[TurnView, ...]
    party: tuple[ThingView, ...]
    others: tuple[ThingView, ...]
    mobs: tuple[Mob, ...]
    countdowns: tuple[Countdown, ...]
    quests: tuple[OpenItem, ...]
    clocks: tuple[OpenItem, ...]


def table_view(policy: Policy) -> TableView:
    table, story = policy.table, policy.table.story
    seen = {actor.id: actor for actor in table.things(Actor) if policy.sees(actor.id)}
    order, record = tuple(_order(policy)), CampaignRecord(policy)
    fighting = {fighter.id for turn in order for fighter in turn.fighters}
    rest = [actor for actor in seen.values() if actor.id not in fighting]
    purses = [g for g in table.things(Group) if policy.sees(g.id) and policy.pools(g)]
    others = [
        actor
        for actor in rest
        if actor.place == story.place and not (actor.carried or policy.is_players(actor.id))
    ]
    return TableView(
        clock=table.now,
        time=table.clock_face(),
        session=story.session,
        session_title=title_of(policy, SessionBegan, story.session) if story.session_title else "",
        scene_title=title_of(policy, SceneBegan, story.scene) if story.scene_title else "",
        place=policy.name(table.here) if policy.sees(story.place) else "",
        round=table.fight.round if order else 0,
        order=order,
        party=tuple(thing_view(policy, t) for t in (*rest, *purses) if policy.is_players(t.id)),
        others=tuple(thing_view(policy, actor) for actor in others),
        mobs=_mobs(policy, others),
        countdowns=tuple(_countdowns(policy)),
        quests=() if order else record.open_quests(),
        clocks=() if order else record.running_clocks(),
    )


def _mobs(policy: Policy, actors: Iterable[Actor]) -> tuple[Mob, ...]:
    ids: dict[str, list[str]] = {}
    for actor in actors:
        ids.setdefault(policy.mob(actor), []).append(actor.id)
    return tuple(Mob(f"{mob} ×{len(of)}", tuple(of)) for mob, of in ids.items() if len(of) > 1)


def _order(policy: Policy) -> Iterator[TurnView]:
    marked, coming = marked_turns(policy)
    for slot in policy.table.fight.order:
        if not (seen := seen_in(policy, slot)):
            continue
        label = next((mob.label for mob in _mobs(policy, seen) if len(mob.ids) == len(seen)), "")
        views = tuple(thing_view(policy, actor) for actor in seen)
        yield TurnView(label, views, slot.rank == marked, slot.rank == coming)


def _countdowns(policy: Policy) -> Iterator[Countdown]:
    table = policy.table
    running = (t for t in table.things(Timer) if (t.repeats or not t.fired) and policy.sees(t.id))
    for timer in sorted(running, key=lambda timer: timer.left(table.now)):
        left = timer.left(table.now)
        yield Countdown(policy.name(timer), left, table.time_left(left), timer.repeats)
