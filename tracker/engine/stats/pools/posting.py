"""Paying from a pool and adding to it."""

from tracker.engine.deciding.decision import Decision
from tracker.engine.declarations.harm import Status
from tracker.engine.events.pools import (
    Heading,
    Posting,
    Reason,
)
from tracker.engine.events.things import TraitSet
from tracker.engine.replies.phrases import public
from tracker.engine.state.things import Character, Thing, is_player_character
from tracker.engine.state.values import read_number
from tracker.engine.stats.numbers import form_of
from tracker.engine.stats.pools.opening import pool_of, receiving


def post(
    decision: Decision,
    holder: Thing,
    name: str,
    amount: int,
    heading: Heading,
    reason: Reason,
    event: type[Posting] | None = None,
) -> None:
    """Post a signed amount with no check of floor or maximum."""
    pool = pool_of(decision, holder, name)
    trait = decision.ruleset.traits_of(type(holder)).get(name) if pool.trait else None
    if pool.trait and not (trait and trait.assign):
        form = form_of(decision, holder, name)
        read_number(str(pool.value + amount), name, form.least, form.most)
    kind = decision.ruleset.pool_type(name)
    event = event or (kind.spend if amount < 0 else kind.gain)
    before = decision.fresh(holder)
    after = decision.emit(
        holder, event(name, amount, Heading.OVERRULED if decision.overruled else heading, reason)
    )
    if trait and trait.assign:
        # Its system does more than store it, as when Quantum sizes a pool, and needs the old value.
        trait.assign(decision, before, str(pool.value + amount))
    elif trait and not isinstance(holder, Character):
        # Systems react when their own things' traits are set, as a swarm does to its temperature.
        decision.emit(holder, TraitSet(name, pool.value + amount, after.is_secret(name)))
    if is_player_character(after) and before.balance("hp") > 0 >= after.balance("hp"):
        status = decision.status_of(decision.fresh(after))
        how = public("down" if status == Status.OK else status.name)
        decision.reply.interrupt("{who} is {how}", who=after, how=how)


def afford(decision: Decision, holder: Thing, name: str, amount: int) -> int:
    """Refuse a cost that the pool cannot meet. If that is overruled, give what it can pay."""
    balance = max(pool_of(decision, holder, name).value, 0)
    decision.require(amount <= balance, f"{holder.name} has {balance} {name}, and needs {amount}.")
    return min(amount, balance)


def spend(
    decision: Decision,
    holder: Thing,
    name: str,
    amount: int,
    reason: Reason,
    heading: Heading = Heading.SPENT,
) -> int:
    paid = afford(decision, holder, name, amount)
    post(decision, holder, name, -paid, heading, reason, decision.ruleset.pool_type(name).spend)
    return paid


def gain(
    decision: Decision,
    holder: Thing,
    name: str,
    amount: int,
    reason: Reason,
    heading: Heading = Heading.GAINED,
    *,
    overflow: bool = False,
    new: bool = False,
) -> int:
    """Add as much as fits under the maximum, and give how much. See `receiving` for `new`."""
    room = receiving(decision, holder, name, new=new).room
    gained = amount if overflow or room is None else min(amount, room)
    post(decision, holder, name, gained, heading, reason)
    return gained
