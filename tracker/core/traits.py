"""Setting `key=value` on a thing."""

import re
from collections.abc import Iterable

from tracker.core.decision import Decision
from tracker.core.events.pools import Heading
from tracker.core.events.things import TraitSet, TraitUnset
from tracker.core.formulas import check_readable, is_formula, references
from tracker.core.pools import assign_pool, set_maximum
from tracker.core.state import Thing
from tracker.core.stats import check_formulas
from tracker.core.values import as_number, read_number
from tracker.core.views import lazy_fields
from tracker.errors import Refused, unknown
from tracker.text import canonical, quote, slip_for

RATINGS = ("armor", "armour", "soak", "cr")
"""Keys whose `A/B` is one rating, and not a pool."""

_POOL = re.compile(r"\d+/\d+")


def assign_all(
    decision: Decision,
    thing: Thing,
    settings: Iterable[tuple[str, str]],
    options: Iterable[str] = (),
) -> list[str]:
    """Apply settings, and give the keys that became the GM's own traits.

    `options` are the line's other keys, so that a slip in one of those is caught too.
    """
    pending: dict[str, str] = {}
    for key, text in settings:
        name = canonical(key)
        # A pool that a sheet already has under a short name keeps that name.
        name = name if name in thing.pools else decision.ruleset.full_name(name)
        if name in pending:
            raise Refused(f"{key}= is given twice. Give it once.")
        pending[name] = text
    # A maximum goes first if its pool exists, to make room for a new balance; else it goes last.
    maxima = {key: key.removesuffix(".max") for key in pending if key.endswith(".max")}
    order = {key: -1 if pool in thing.pools else 1 for key, pool in maxima.items()}
    own = [
        key
        for key in sorted(pending, key=lambda key: order.get(key, 0))
        if _assign(decision, decision.fresh(thing), key, pending[key], options)
    ]
    for system in decision.ruleset.systems:
        if system.traits_set:
            system.traits_set(decision, decision.fresh(thing))
    check_formulas(decision, decision.fresh(thing))
    return own


def _assign(decision: Decision, thing: Thing, key: str, text: str, options: Iterable[str]) -> bool:
    known = decision.ruleset.traits_of(type(thing))
    trait = known.get(key)
    pool_type = decision.ruleset.pool_types.get(key)
    if trait and trait.assign:
        trait.assign(decision, thing, text)
    elif key.endswith(".max"):
        most = None if canonical(text) == "none" else read_number(text, key, least=0)
        pool = key.removesuffix(".max")
        set_maximum(decision, thing, pool, most, "set by the GM", Heading.CORRECTION)
    elif key in thing.pools or (pool_type and not trait and not pool_type.permanent):
        assign_pool(key, decision, thing, text)
    elif trait and not (is_formula(text) and trait.form.kind in ("number", "dice")):
        decision.emit(thing, TraitSet(key, trait.form.read(text, key)))
    else:
        return _assign_stat(decision, thing, key, text, options)
    return False


def _assign_stat(
    decision: Decision, thing: Thing, key: str, text: str, options: Iterable[str]
) -> bool:
    """A number, a formula, a pool such as 3/5, or text. Gives whether the key is new."""
    ruleset, kind = decision.ruleset, type(thing)
    is_known = key in ruleset.traits_of(kind) or ruleset.stat_rule(kind, key)
    is_new = not is_known and key not in thing.traits
    if is_new:
        known = (*ruleset.traits_of(kind), *ruleset.stats_of(kind), *ruleset.pool_types)
        _check_own_key(decision, thing, key, [*known, *thing.pools, *options])
    if _POOL.fullmatch(text) and not is_known and key not in RATINGS:
        if key in thing.traits:
            decision.emit(thing, TraitUnset(key))
        assign_pool(key, decision, thing, text)
        return False
    if is_formula(text):
        _check_formula(decision, text)
    is_number = not is_formula(text) and (is_known or as_number(text) is not None)
    decision.emit(thing, TraitSet(key, read_number(text, key) if is_number else text))
    return is_new


def _check_formula(decision: Decision, text: str) -> None:
    check_readable(text)
    for owner in (each.owner for each in references(text)):
        if owner and not decision.inputs.find(decision, owner):
            raise unknown("one called", owner, (thing.name for thing in decision.things(Thing)))


def _check_own_key(decision: Decision, thing: Thing, key: str, known: list[str]) -> None:
    if key == "offstage":
        raise Refused(
            "offstage is a flag of character, with no =. To bring one on, use go or join."
        )
    if key in lazy_fields(decision, thing):
        raise Refused(f"{thing.name}'s {key} follows from play, and cannot be set.")
    if not re.fullmatch(r"\w[\w' -]{0,39}", key):
        raise Refused(f'"{key[:40]}" cannot be a trait. Use up to 40 letters, digits and hyphens.')
    if key in decision.ruleset.pool_types:
        raise Refused(f"{thing.name} has no {key} pool. Write: pool {quote(thing.name)} {key} N")
    meant = slip_for(key, known)
    if meant and not decision.forced:
        raise Refused(f"No trait {key}. Did you mean {meant}? (force keeps it as your own)")
