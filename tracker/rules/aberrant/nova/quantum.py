"""A nova's Quantum and pools."""

from collections.abc import Iterator
from functools import partial

from tracker import api
from tracker.api import Character, Decision, Refused, Table, Thing, pools, quote
from tracker.rules.aberrant.nova.state import QUANTUM_POOL


def pool_for(table: Table, rating: int) -> int:
    """The size of the quantum pool at this rating of Quantum."""
    step = table.number("nova.pool.per-quantum")
    return table.number("nova.pool.base") + step * rating if rating else 0


def own_quantum(who: Thing) -> int:
    """The rating on the sheet, which sets the size of the pool."""
    rating = who.traits.get("quantum")
    return rating if isinstance(rating, int) else 0


def is_nova(who: Thing) -> bool:
    return own_quantum(who) > 0


def quantum_of(table: Table, who: Thing) -> int:
    """The rating with any amplifier or effect."""
    return max(api.score(table, who, "quantum"), 0) if is_nova(who) else 0


SHEET = [api.Rows("", lambda table, who: [("quantum", partial(quantum_of, table, who))], Character)]


def assign_quantum(decision: Decision, who: Character, text: str) -> None:
    old, new = own_quantum(who), api.read_number(text, "quantum", 0, 20)
    # `spend` and `gain` have posted the new rating already. `set` has not.
    in_play = own_quantum(decision.fresh(who)) != old
    decision.emit(who, api.TraitSet("quantum", new))
    pool = who.pools.get(QUANTUM_POOL)
    if pool is None and new:
        full = pool_for(decision, new)
        pools.open_pool(decision, who, QUANTUM_POOL, full, full)
    elif pool and pool.max is not None and (old or not pool.max):
        # A change of rating moves the maximum, so what items hold of it stays held.
        most = max(pool.max + pool_for(decision, new) - pool_for(decision, old), 0)
        heading = api.Heading.LOST if in_play else api.Heading.CORRECTION
        pools.set_maximum(decision, who, QUANTUM_POOL, most, f"Quantum {new}", heading)


def pay(
    decision: Decision,
    who: Thing,
    pool: str,
    amount: int,
    reason: api.Words,
    heading: api.Heading = api.Heading.SPENT,
) -> int:
    """Spend quantum or Willpower, and give what was paid. A missing pool is refused with advice."""
    if amount and who.number(pool) is None:
        trait = "quantum" if pool == QUANTUM_POOL else pool
        advice = f"Give one: set {quote(who.name)} {trait}=N"
        decision.require(
            False, f"That costs {amount} {pool}, and {who.name} has no such pool. {advice}"
        )
    elif amount:
        return pools.spend(decision, who, pool, amount, reason, heading)
    return 0


def hold(
    decision: Decision,
    who: Character,
    pool: str,
    amount: int,
    reason: api.Words,
    heading: api.Heading = api.Heading.SPENT,
) -> int:
    """Take points from a pool and from its maximum alike. Gives how much the maximum fell."""
    paid = pay(decision, who, pool, amount, reason, heading)
    most = decision.fresh(who).pools[pool].max if paid else None
    if most is None:
        return 0
    pools.set_maximum(decision, who, pool, most - paid, api.as_sentence(reason))
    return paid


def release(decision: Decision, holder_id: str, pool: str, amount: int) -> None:
    """Give back a held maximum, but not the points."""
    who = decision.get(holder_id, Character)
    if who and amount and (most := who.pools[pool].max) is not None:
        # This may happen in any entry, even one that players see, so its reason names nothing.
        pools.set_maximum(decision, who, pool, most + amount, "released by an item")


def require_nova(who: Character, deed: str) -> None:
    if not is_nova(who):
        name = quote(who.name)
        raise Refused(f"Only a nova can {deed}. If {who.name} is one: set {name} quantum=N")


def recovery(table: Table, who: Thing) -> Iterator[api.Routine]:
    if QUANTUM_POOL in who.pools and who.pools[QUANTUM_POOL].room:
        amount, period = table.number("nova.pool.recovery"), table.seconds("nova.pool.interval")
        yield from pools.recovery(who, QUANTUM_POOL, amount, period, "quantum-recovery")
