"""The fields of a thing: each name that `get` and formulas can read, with its value."""

from functools import partial

from tracker.engine.deciding.table import Table
from tracker.engine.state.base import Value
from tracker.engine.state.things import Actor, Thing
from tracker.engine.stats.resolver import numeric_among, stat
from tracker.errors import Refused


def fields(table: Table, thing: Thing) -> dict[str, object]:
    return {name: field_value(field) for name, field in lazy_fields(table, thing).items()}


def field_value(field: object) -> object:
    return field() if callable(field) else field


def lazy_fields(table: Table, thing: Thing) -> dict[str, object]:
    """All that `get` can read. A system's field outranks a pool, and a pool a trait.

    A field that reads rules is a function, so that only the one asked for marks what it assumed.
    """
    known = table.ruleset.traits_of(type(thing))
    found: dict[str, object] = {n: t.default for n, t in known.items() if not t.assign}
    if isinstance(thing, Actor):
        found |= {name: 0 for name, kind in table.ruleset.pool_types.items() if kind.on_demand}
    found |= thing.traits
    for name in stat_names(table, thing):
        found[name] = partial(_stat_value, table, thing, name)
    return found | own_fields(table, thing)


def own_fields(table: Table, thing: Thing) -> dict[str, object]:
    """Its pools and effects, and what its systems add."""
    found: dict[str, object] = {}
    for name, pool in thing.pools.items():
        found |= {f"{name}.max": pool.max} | ({} if pool.trait else {name: pool.value})
    found["effects"] = sorted({effect.name for effect in thing.effects.values()}, key=str.casefold)
    return found | {str(label): value for label, value in table.ruleset.fields(table, thing)}


def own_traits(thing: Thing) -> dict[str, Value]:
    """Its traits, less any that an older campaign holds beside a pool of the same name."""
    return {name: value for name, value in thing.traits.items() if not thing.is_counter(name)}


def stat_names(table: Table, thing: Thing) -> list[str]:
    """The stats on its sheet, and then those that its game works out."""
    worked = (name for name in table.ruleset.stats_of(type(thing)) if "*" not in name)
    hooks = (system.granted_stats for system in table.ruleset.systems if system.granted_stats)
    granted = (name for hook in hooks for name in hook(table, thing))
    names = dict.fromkeys((*thing.traits, *worked, *granted))
    return numeric_among(table, thing, (name for name in names if not thing.is_counter(name)))


def _stat_value(table: Table, thing: Thing, name: str) -> object:
    try:
        return stat(table, thing, name).value
    except Refused:
        # What a formula refers to may have changed since it was set. A sheet must still show.
        return thing.traits.get(name)


def reserved_fields(table: Table, thing: Thing) -> set[str]:
    """The names that `get` would not read from a pool."""
    labels = (str(label) for label, _ in table.ruleset.fields(table, thing))
    return {"effects", *labels} - set(table.ruleset.pool_types)
