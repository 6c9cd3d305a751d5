"""Making characters: numbered, as copies of a sheet, or from a template or an encounter."""

from collections.abc import Iterable

from tracker.engine.checks import rolls
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.events.pools import Heading, PoolOpened, RefillSet
from tracker.engine.events.things import (
    Armed,
    CharacterCreated,
    Concealed,
    Described,
    ItemListed,
    PowerSet,
    TraitsGiven,
)
from tracker.engine.sheets.fields import own_traits
from tracker.engine.sheets.traits import Settings, assign_all, by_full_key
from tracker.engine.state.pools import Pool
from tracker.engine.state.prepared import HIT_DICE, Encounter, Template
from tracker.engine.state.things import Actor, Character, Thing, powers_of
from tracker.engine.state.values import as_number, spelled
from tracker.engine.stats import pools
from tracker.errors import OverLimit
from tracker.structs import replace
from tracker.text import canonical

MAX_COUNT = 1000
_NEVER_COPIED = ("player", HIT_DICE)


def numbered_names(table: Table, stem: str, count: int) -> list[str]:
    """`Wolf-3`, `Wolf-4` and so on, counting on from the highest that exists."""
    if count > MAX_COUNT:
        raise OverLimit(f"{count:,} of {stem} is over the limit of {MAX_COUNT:,} at once.")
    prefix = f"{canonical(stem)}-"
    names = (canonical(thing.name) for thing in table.things(Thing))
    ends = (name.removeprefix(prefix) for name in names if name.startswith(prefix))
    highest = max((int(end) for end in ends if end.isdecimal()), default=0)
    return [f"{stem}-{highest + n}" for n in range(1, count + 1)]


def spawn(
    decision: Decision, template: Template, count: int, *, offstage: bool = False
) -> list[Character]:
    made, about = [], template.description
    for name in numbered_names(decision, template.name, count):
        one = decision.create(Character, CharacterCreated(name, template.name, offstage))
        copy_sheet(decision, template, one)
        if about.text:
            decision.emit(one, Described(about.text, about.names))
        if about.secret:
            decision.emit(one, Described(about.secret, secret=True))
        made.append(decision.fresh(one))
    return made


def spawn_encounter(
    decision: Decision, encounter: Encounter, *, offstage: bool = False
) -> list[list[Character]]:
    """Those made from each of its templates."""
    mobs = []
    for id, how_many in encounter.members.items():
        template: Template = decision.state(id)
        count = rolls.amount(decision, how_many, "Number appearing", by=template)
        mobs.append(spawn(decision, template, count, offstage=offstage))
    return [mob for mob in mobs if mob]


def copy_sheet(
    decision: Decision,
    source: Actor,
    copy: Actor,
    typed: Settings = (),
    options: Iterable[str] = (),
) -> list[str]:
    """Give a new thing the traits, pools, weapons and powers of another, unless `typed` differs.

    Gives the typed keys that became the GM's own traits.
    """
    known = decision.ruleset.traits_of(type(copy))
    # A system has more to do for these than store them, as when nanounits make a bond.
    assigned = {name for name, trait in known.items() if trait.assign}
    given = by_full_key(decision, source, typed)
    traits = {key: value for key, value in own_traits(source).items() if key not in _NEVER_COPIED}
    secrets = {k: seen for k, seen in source.secret_traits.items() if k not in _NEVER_COPIED}
    if source.hidden:
        decision.emit(copy, Concealed())
    if traits or secrets:
        decision.emit(copy, TraitsGiven(traits, secrets))
    settings: dict[str, str] = {}
    for name, pool in source.pools.items():
        if pool.trait:
            continue
        pool = _at_the_start(decision, source, name, pool)
        if name not in given and as_number(given.get(f"{name}.max", "")) is not None:
            given[name] = given.pop(f"{name}.max")
        if pool.max is not None and as_number(given.get(name, "")) is not None:
            given[name] = f"{given[name]}/{given[name]}"
        if pool.max is not None and name in (*assigned, *given) and not pool.secret:
            settings[name] = str(pool)
            continue
        decision.emit(copy, (ItemListed if pool.item else PoolOpened)(name, pool.max, pool.secret))
        if pool.value:
            pools.post(decision, copy, name, pool.value, Heading.OPENING, "opened")
    if HIT_DICE in source.traits:
        settings["hp"] = str(source.traits[HIT_DICE])
    settings |= {key: spelled(value) for key, value in traits.items() if key in assigned}
    for key, weapon in source.weapons.items():
        for as_seen in source.secret_weapons.get(key, ()):
            decision.emit(copy, Armed(key, as_seen, secret=False))
        decision.emit(copy, Armed(key, weapon, secret=key in source.secret_weapons))
    for key, power in powers_of(source).items():
        decision.emit(copy, PowerSet(key, power))
    own = assign_all(decision, copy, [*(settings | given).items()], options)
    for name, pool in source.pools.items():
        if pool.trait and (pool.max is not None or pool.regen):
            pools.set_maximum(decision, copy, name, pool.max, "opened", Heading.CORRECTION)
        copy_refill(decision, copy, name, pool)
    return own


def _at_the_start(decision: Decision, source: Actor, name: str, pool: Pool) -> Pool:
    """A template's pool is as it was written. A character's is full, and its wounds are gone."""
    if isinstance(source, Template):
        return pool
    if decision.ruleset.pool_type(name).on_demand:
        return replace(pool, value=0)
    if pool.max is None:
        return pool
    most = pool.max - sum(part.change_to_maximum(name) for part in source.parts.values())
    return replace(pool, value=most, max=most)


def copy_refill(decision: Decision, holder: Thing, name: str, pool: Pool) -> None:
    if pool.reset or pool.regen:
        decision.emit(holder, RefillSet(name, pool.reset, pool.regen))
