"""Replacing part of a sheet with another's entries, as when someone changes bodies."""

from collections.abc import Iterable, Iterator

from tracker.engine.deciding.decision import Decision
from tracker.engine.events.pools import Heading, PoolOpened
from tracker.engine.events.things import Armed, Disarmed, TraitSet, TraitUnset
from tracker.engine.sheets.copies import copy_refill
from tracker.engine.sheets.weapons_and_powers import changed_weapons_and_powers
from tracker.engine.state.things import Actor
from tracker.engine.state.values import spelled
from tracker.engine.stats.formula_checks import check_formulas
from tracker.engine.stats.pools import close, make_pool, post, set_maximum


def swap_entries(
    decision: Decision,
    who: Actor,
    new: Actor,
    traits: Iterable[str],
    pools: Iterable[str],
    weapons: Iterable[str],
    *,
    reason: str,
) -> list[str]:
    """Take off the named entries, and put on all those of `new`. Gives each change in words."""
    for key in dict.fromkeys(traits):
        if key in who.traits and key not in new.traits:
            decision.emit(who, TraitUnset(key))
    for key, value in new.traits.items():
        decision.emit(who, TraitSet(key, value))
    for name in pools:
        if name in decision.fresh(who).pools and name not in new.pools:
            close(decision, who, name)
    for name, pool in new.pools.items():
        make_pool(decision, who, name)
        if name not in decision.fresh(who).pools:
            decision.emit(who, PoolOpened(name, pool.max, pool.secret))
        set_maximum(decision, who, name, pool.max, reason, Heading.CORRECTION)
        if change := pool.value - decision.fresh(who).balance(name):
            post(decision, who, name, change, Heading.CORRECTION, reason)
        copy_refill(decision, who, name, pool)
    for key in weapons:
        if key in who.weapons:
            decision.emit(who, Disarmed(key))
    for key, weapon in new.weapons.items():
        decision.emit(who, Armed(key, weapon))
    check_formulas(decision, decision.fresh(who), decision.before)
    return list(_changes(who, decision.fresh(who)))


def _changes(was: Actor, now: Actor) -> Iterator[str]:
    """All but the balances of pools, which every reply lists."""
    for name, pool in was.pools.items():
        if name not in now.pools and not pool.trait:
            yield f"{name} {pool} → none"
    for key in was.traits | now.traits:
        if (old := was.traits.get(key)) != (new := now.traits.get(key)):
            yield f"{key} {spelled(old)} → {spelled(new)}"
    yield from changed_weapons_and_powers(was, now)
