"""A sheet written back in the words that would define it."""

from tracker.engine.deciding.table import Table
from tracker.engine.sheets.fields import own_traits
from tracker.engine.sheets.traits import OWN_KEY, RATINGS
from tracker.engine.sheets.weapons_and_powers import power_options, weapon_options
from tracker.engine.state.durations import span
from tracker.engine.state.pools import Pool
from tracker.engine.state.prepared import HIT_DICE, Encounter, Template
from tracker.engine.state.secrets import as_known
from tracker.engine.state.things import Character
from tracker.engine.state.values import spelled
from tracker.structs import Struct, field
from tracker.text import quote


class WrittenSheet(Struct):
    """settings: each KEY=VALUE. items: how many of each.
    pools, weapons, powers: by name, the rest of the line that defines each. A pool that a setting
    can give is among the settings.
    secrets: the secret traits. What players see in the place of one is among the settings.
    """

    settings: dict[str, str] = field(default_factory=dict)
    pools: dict[str, str] = field(default_factory=dict)
    weapons: dict[str, str] = field(default_factory=dict)
    powers: dict[str, str] = field(default_factory=dict)
    items: dict[str, int] = field(default_factory=dict)
    secrets: dict[str, str] = field(default_factory=dict)


def written(table: Table, who: Character) -> WrittenSheet:
    """Its traits, pools, weapons, powers and items. Not its effects, notes, owner or place."""
    traits, secret = own_traits(who), who.secret_traits
    seen = as_known(traits, {key: last for key, last in secret.items() if key in traits})
    sheet = WrittenSheet({key: spelled(value) for key, value in seen.items()})
    sheet.secrets = {key: spelled(value) for key, value in traits.items() if key in secret}
    for name, pool in who.pools.items():
        is_setting, options = _can_be_set(table, who, name, pool), _pool_options(pool)
        if pool.trait:
            if pool.max is not None or _refill_options(pool):
                sheet.pools[name] = " ".join(options)
        elif pool.item and not options:
            sheet.items[name] = pool.value
        elif is_setting and not (pool.secret or _refill_options(pool)):
            sheet.settings[name] = str(pool)
        elif is_setting and name in table.ruleset.traits_of(type(who)):
            # Its setting may do more than open it, as when nanounits make a bond.
            sheet.settings[name], sheet.pools[name] = str(pool), " ".join(options)
        else:
            sheet.pools[name] = " ".join([str(max(pool.value, 0)), *options])
    if HIT_DICE in sheet.settings:
        sheet.settings["hp"] = sheet.settings.pop(HIT_DICE)
    if who.hidden:
        sheet.settings["hidden"] = "yes"
    for key, weapon in who.weapons.items():
        sheet.weapons[weapon.name] = weapon_options(weapon) + " secret" * (
            key in who.secret_weapons
        )
    sheet.powers = {each.name: power_options(each) for each in who.powers.values()}
    return sheet


def defining_lines(table: Table, thing: Character | Encounter) -> list[str]:
    """The lines that would make it in another campaign with the same rules."""
    name = quote(thing.name)
    if isinstance(thing, Encounter):
        members = (f"{quote(table.name_of(id))}={quote(n)}" for id, n in thing.members.items())
        return [" ".join(["encounter", name, *members])]
    sheet = written(table, thing)
    settings = (f"{quote(key)}={quote(text)}" for key, text in sheet.settings.items())
    return [
        " ".join(["template" if isinstance(thing, Template) else "character", name, *settings]),
        *(f"set {name} {quote(key)}={quote(text)} secret" for key, text in sheet.secrets.items()),
        *(f"pool {name} {quote(pool)} {rest}" for pool, rest in sheet.pools.items()),
        *(f"weapon {name} {quote(weapon)} {rest}" for weapon, rest in sheet.weapons.items()),
        *(f"power {name} {quote(power)} {rest}" for power, rest in sheet.powers.items()),
        *(f"give {name} {quote(item)} {count}" for item, count in sheet.items.items() if count),
    ]


def _can_be_set(table: Table, who: Character, name: str, pool: Pool) -> bool:
    """Whether `name=3/5` would make this pool, and not a trait or a pool with another maximum."""
    ruleset, kind = table.ruleset, type(who)
    trait, pool_type = ruleset.traits_of(kind).get(name), ruleset.pool_types.get(name)
    if pool.max is None:
        return bool(pool_type and pool_type.on_demand)
    if trait or pool_type:
        return bool(trait.assign) if trait else not (pool_type and pool_type.permanent)
    is_stat = ruleset.stat_rule(kind, name) or ruleset.full_name(name) != name or name in RATINGS
    return bool(OWN_KEY.fullmatch(name)) and not is_stat


def _pool_options(pool: Pool) -> list[str]:
    most = [] if pool.max is None else [f"max={pool.max}"]
    return [*most, *_refill_options(pool), *(["secret"] if pool.secret else [])]


def _refill_options(pool: Pool) -> list[str]:
    options = [f"reset={pool.reset}"] if pool.reset else []
    if pool.regen:
        options.append(f"regen={quote(f'{pool.regen[0]}/{span(pool.regen[1])}')}")
    return options
