"""One thing on the table, as a viewer gets it."""

from tracker.engine.deciding.table import Table
from tracker.engine.declarations.harm import Status
from tracker.engine.events.pools import PoolSpent
from tracker.engine.state.effects import Effect
from tracker.engine.state.pools import Pool
from tracker.engine.state.things import Actor, Thing
from tracker.engine.time.effects import lasts
from tracker.structs import Record, replace
from tracker.visibility.policy import Policy

_HEALTH = ((1.0, "unhurt"), (0.5, "hurt"), (0.25, "badly hurt"), (0, "near death"))


class PoolView(Record):
    """`limit` is where trouble starts, for a track such as stress."""

    name: str
    value: int
    max: int | None
    is_health: bool
    limit: int | None

    @property
    def figures(self) -> str:
        return str(self.value) if self.max is None else f"{self.value}/{self.max}"


class EffectView(Record):
    """`left` is short, such as `3r` or `scene`. It is empty if that is unknown, or has no end."""

    name: str
    left: str


class ThingView(Record):
    """health: in words; empty if it has no pool for that. owner: an id, if the owner is seen.

    items: all that have a register, used up or not.
    """

    id: str
    name: str
    kind: str
    is_players: bool
    owner: str
    health: str
    down: bool
    pools: tuple[PoolView, ...]
    effects: tuple[EffectView, ...]
    items: tuple[PoolView, ...]


def thing_view(policy: Policy, thing: Thing) -> ThingView:
    """For a thing that the viewer sees now."""
    table, actor = policy.table, thing if isinstance(thing, Actor) else None
    effects, held = policy.effects(thing), policy.pools(thing)
    return ThingView(
        id=thing.id,
        name=policy.name(thing),
        kind=thing.TAG,
        is_players=policy.is_players(thing.id),
        owner=actor.owner if actor else "",
        health=_health(table, replace(actor, effects=effects)) if actor else "",
        down=bool(actor and actor.down),
        pools=_pools(table, {name: pool for name, pool in held.items() if not pool.item}),
        items=_pools(table, {name: pool for name, pool in held.items() if pool.item}),
        effects=tuple(
            EffectView(each.name, time_left(policy, thing, each)) for each in effects.values()
        ),
    )


def _health(table: Table, actor: Actor) -> str:
    if (status := table.status_of(actor)) != Status.OK:
        return status.name
    if actor.down:
        return "down"
    for name, pool in actor.pools.items():
        if table.ruleset.pool_type(name).allows_negative and pool.max and not pool.secret:
            return next(word for least, word in _HEALTH if max(pool.value, 0) / pool.max >= least)
    return ""


def _pools(table: Table, pools: dict[str, Pool]) -> tuple[PoolView, ...]:
    """Health first, then those that a rule system runs on, then the rest, and armour last."""

    def rank(name: str) -> tuple[bool, ...]:
        kind = table.ruleset.pool_type(name)
        return not kind.allows_negative, name.startswith("armor."), kind.spend is PoolSpent

    views = []
    for name in sorted(pools, key=rank):
        pool, kind = pools[name], table.ruleset.pool_type(name)
        if pool.value or not kind.quiet:
            limit = kind.line(table) if kind.line else None
            views.append(PoolView(name, pool.value, pool.max, kind.allows_negative, limit))
    return tuple(views)


def time_left(policy: Policy, bearer: Thing, effect: Effect) -> str:
    if not policy.sees_figures(bearer.id):
        return ""
    until = effect.until
    if until and until.who and not policy.sees(until.who):
        return ""
    table = policy.table
    if until and (alias := policy.alias(until.who)) and (who := table.get(until.who, Thing)):
        table = table.with_state(replace(who, name=alias))
    return lasts(table, bearer, effect)
