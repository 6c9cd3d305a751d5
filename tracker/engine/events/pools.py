"""Postings: the only events that change a pool."""

from enum import StrEnum
from typing import Any, final

from tracker.engine.replies.phrases import Words
from tracker.engine.state.base import Event
from tracker.engine.state.pools import Pool, Regen
from tracker.engine.state.things import Thing
from tracker.structs import replace, without

Reason = str | Words
"""Why a balance changed. Give words, from `phrase`, if it names a thing."""


class Heading(StrEnum):
    """What an audit files a posting under."""

    OPENING = "opening"
    GAINED = "gained"
    RECOVERED = "recovered"
    SPENT = "spent"
    RESULT = "result"
    WASTED = "wasted"
    LOST = "lost"
    BLED = "bled"
    DAMAGE = "damage"
    HEALING = "healing"
    TRANSFER = "transfer"
    CORRECTION = "correction"
    OVERRULED = "overruled"


class _Caused(Event, kw_only=True):
    cause: str = ""


class Posting(_Caused):
    """A signed change to a balance. A subclass that also changes a part does so in `then`.

    `cause` is the id of another thing whose attack, turn, timer or effect brought it about.
    """

    pool: str
    amount: int
    heading: Heading
    reason: Reason

    @final
    def apply(self, thing: Thing) -> Thing:
        pool, heading = thing.pools[self.pool], str(self.heading)
        value = pool.value + self.amount
        if self.amount > 0:
            gained = {**pool.gained, heading: pool.gained.get(heading, 0) + self.amount}
            pool = replace(pool, value=value, gained=gained)
        elif self.amount < 0:
            spent = {**pool.spent, heading: pool.spent.get(heading, 0) - self.amount}
            pool = replace(pool, value=value, spent=spent)
        if pool.trait and type(thing.traits.get(self.pool)) is int:
            thing = replace(thing, traits={**thing.traits, self.pool: value})
        return self.then(thing.with_pool(self.pool, pool))

    def then(self, thing: Any) -> Thing:
        same: Thing = thing
        return same


class PoolGained(Posting):
    TOPIC = "gained"


class PoolSpent(Posting):
    TOPIC = "spent"


class PoolCorrected(Posting):
    TOPIC = "corrected"


class DamageTaken(Posting):
    TOPIC = "damage-taken"


class Healed(Posting):
    TOPIC = "healed"


class PoolOpened(Event):
    """A new pool, empty. Its first balance is a posting like any other."""

    TOPIC = "pool-opened"
    pool: str
    max: int | None = None
    secret: bool = False

    def apply(self, thing: Thing) -> Thing:
        old = thing.closed_pools.get(self.pool, Pool())
        pool = Pool(max=self.max, gained=old.gained, spent=old.spent, secret=self.secret)
        return thing.with_pool(self.pool, pool)


class RegisterOpened(PoolOpened):
    """A trait gets a register. Both are 0 until the posting of its value, which follows."""

    TOPIC = "register-opened"

    def apply(self, thing: Thing) -> Thing:
        thing = super().apply(thing)
        thing = replace(thing, traits={**thing.traits, self.pool: 0})
        return thing.with_pool(self.pool, replace(thing.pools[self.pool], item=True, trait=True))


class TraitPooled(Event):
    """A trait that has a register becomes a plain pool, with the same balance and history."""

    TOPIC = "trait-pooled"
    pool: str
    secret: bool = False

    def apply(self, thing: Thing) -> Thing:
        pool = replace(thing.pools[self.pool], item=False, trait=False, secret=self.secret)
        thing = replace(thing, secret_traits=without(thing.secret_traits, self.pool))
        return replace(thing, traits=without(thing.traits, self.pool)).with_pool(self.pool, pool)


class PoolClosed(Event):
    """A pool is taken off the sheet. A posting has emptied it first."""

    TOPIC = "pool-closed"
    pool: str

    def apply(self, thing: Thing) -> Thing:
        closed = {**thing.closed_pools, self.pool: thing.pools[self.pool]}
        return replace(thing, pools=without(thing.pools, self.pool), closed_pools=closed)


class MaximumChanged(Event):
    TOPIC = "maximum-changed"
    pool: str
    max: int | None
    reason: Reason

    def apply(self, thing: Thing) -> Thing:
        return thing.with_pool(self.pool, replace(thing.pools[self.pool], max=self.max))


class RefillSet(Event):
    """When a pool resets, and how it regenerates or decays."""

    TOPIC = "refill-set"
    pool: str
    reset: str = ""
    regen: Regen | None = None

    def apply(self, thing: Thing) -> Thing:
        pool = replace(thing.pools[self.pool], reset=self.reset, regen=self.regen)
        return thing.with_pool(self.pool, pool)
