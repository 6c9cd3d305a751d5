"""Countering a cast: noting what it did, and reversing that with new events."""

from collections.abc import Callable

from tracker.core import pools
from tracker.core.decision import Decision
from tracker.core.durations import span
from tracker.core.effects import begin_effect, end_effect
from tracker.core.events.pools import Heading, Posting
from tracker.core.events.things import EffectBegan, EffectEnded
from tracker.core.state import Actor, Place, Thing
from tracker.core.table import Table
from tracker.errors import Refused
from tracker.record import replace
from tracker.systems.nanomancy.density import local_nd
from tracker.systems.nanomancy.effects import Cast, title_of
from tracker.systems.nanomancy.state import LatestCast, Trace


def traced(cast: Cast, work: Callable[[Cast], None]) -> Trace:
    decision = cast.decision
    before, start = Table(decision.catalog, dict(decision.states)), len(decision.changes)
    work(cast)
    postings, effects = [], {}
    for id, event, _ in decision.changes[start:]:
        if isinstance(event, Posting) and event.amount:
            postings.append((id, event.pool, event.amount))
        elif isinstance(event, EffectBegan | EffectEnded) and (holder := before.get(id, Thing)):
            key = event.effect.key if isinstance(event, EffectBegan) else event.key
            effects[id, key] = holder.effects.get(key)
    return Trace(tuple(postings), tuple((id, key, was) for (id, key), was in effects.items()))


def countered(table: Table) -> LatestCast:
    latest = table.story.part(LatestCast)
    if latest is None:
        raise Refused("Nullify counters the latest nanomantic cast, and there has been none.")
    if latest.trace is None:
        raise Refused(f"Nullify has nothing to counter: the {title_of(latest.effect)} failed.")
    return latest


def require_recent(decision: Decision) -> None:
    latest = countered(decision)
    ago = decision.now - latest.at
    decision.require(
        ago <= decision.seconds("nanomancy.effect.nullify.window"),
        f"Nullify is a reaction, and the {title_of(latest.effect)} was {span(ago)} ago.",
    )


def nd_before(table: Table, place: Place) -> int:
    """The local ND, without any lowering by the cast that is being countered."""
    trace = countered(table).trace or Trace()
    its_own = {key for id, key, was in trace.effects if id == place.id and was is None}
    rest = {key: effect for key, effect in place.effects.items() if key not in its_own}
    return local_nd(table, replace(place, effects=rest))


def lockout_key(effect: str) -> str:
    return f"lockout {effect}"


def nullify(cast: Cast) -> None:
    decision = cast.decision
    latest = countered(decision)
    trace, title = latest.trace or Trace(), title_of(latest.effect)
    for id, key, was in trace.effects:
        if holder := decision.get(id, Thing):
            if was is None:
                end_effect(decision, holder, key, "nullified")
            else:
                decision.emit(holder, EffectBegan(was))
    for id, name, amount in reversed(trace.postings):
        if holder := decision.get(id, Thing):
            reason = f"{title} nullified"
            if amount < 0:
                pools.gain(decision, holder, name, -amount, reason, Heading.HEALING)
            else:
                there = (
                    amount
                    if decision.ruleset.pool_type(name).allows_negative
                    else holder.balance(name)
                )
                pools.post(decision, holder, name, -min(amount, there), Heading.HEALING, reason)
    decision.reply.say(
        f"{decision.name_of(latest.caster)}'s {title} is undone; its costs stay paid"
    )
    seconds = decision.seconds(cast.key("lockout")) * cast.nd if cast.extreme else 0
    if seconds and (caster := decision.get(latest.caster, Actor)):
        begin_effect(decision, caster, f"No {title}", seconds, key=lockout_key(latest.effect))
        decision.reply.say(
            f"{caster.name} cannot try {title} again for {decision.time_left(seconds)}"
        )
