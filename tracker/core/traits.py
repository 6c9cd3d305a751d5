"""Setting `key=value` on a thing."""

import re
from collections.abc import Iterable

from tracker.core.decision import Decision
from tracker.core.events.pools import Heading
from tracker.core.events.things import TraitSet
from tracker.core.pools import assign_pool, set_maximum
from tracker.core.state import Thing
from tracker.core.values import as_number, read_number
from tracker.core.views import lazy_fields
from tracker.errors import Refused
from tracker.text import canonical, quote, slip_for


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
        if canonical(key) in pending:
            raise Refused(f"{key}= is given twice. Give it once.")
        pending[canonical(key)] = text
    # A maximum goes first if its pool exists, to make room for a new balance; else it goes last.
    maxima = {key: key.removesuffix(".max") for key in pending if key.endswith(".max")}
    order = {key: -1 if pool in thing.pools else 1 for key, pool in maxima.items()}
    return [
        key
        for key in sorted(pending, key=lambda key: order.get(key, 0))
        if _assign(decision, decision.fresh(thing), key, pending[key], options)
    ]


def _assign(decision: Decision, thing: Thing, key: str, text: str, options: Iterable[str]) -> bool:
    known = decision.ruleset.traits_of(type(thing))
    trait = known.get(key)
    if trait and trait.assign:
        trait.assign(decision, thing, text)
    elif trait and key not in thing.pools:
        decision.emit(thing, TraitSet(key, trait.form.read(text, key)))
    elif key.endswith(".max"):
        most = None if canonical(text) == "none" else read_number(text, key, least=0)
        pool = key.removesuffix(".max")
        set_maximum(decision, thing, pool, most, "set by the GM", Heading.CORRECTION)
    elif key in thing.pools or decision.ruleset.pool_type(key).on_demand:
        assign_pool(key, decision, thing, text)
    else:
        is_new = key not in thing.traits
        if is_new:
            _check_own_key(
                decision, thing, key, [*known, *thing.pools, *decision.ruleset.pool_types, *options]
            )
        value = text if as_number(text) is None else read_number(text, key)
        decision.emit(thing, TraitSet(key, value))
        return is_new
    return False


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
