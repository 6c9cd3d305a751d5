"""The argument type of an effect's terms."""

import re
from collections.abc import Iterator

from tracker.engine.checks.initiative import INITIATIVE
from tracker.engine.deciding.table import Table
from tracker.engine.sheets.fields import stat_names
from tracker.engine.state.things import Character, Thing
from tracker.engine.stats.effect_terms import LINE_KEYS, condition
from tracker.engine.stats.formulas import STAT
from tracker.engine.stats.resolver import (
    ATTACK,
    DAMAGE,
    MISS_CHANCE,
    ROLLS,
    SAVES,
    SKILLS,
    WEAPON_DICE,
)
from tracker.language.arguments.basic import (
    Earlier,
    Key,
    SettingType,
)
from tracker.language.arguments.things import subjects

_GROUPS = {
    ATTACK: "attack rolls",
    DAMAGE: "weapon damage",
    SAVES: "every save",
    SKILLS: "every skill",
    ROLLS: "every check and attack",
    MISS_CHANCE: "the percentage of their hits that miss after all",
    WEAPON_DICE: "more of the weapon's own damage dice",
}


def _term_keys(table: Table, earlier: Earlier) -> Iterator[Key]:
    yield from (Key(name, about, ("-2", "+1")) for name, about in _GROUPS.items())
    yield Key("save", "STAT:DC, due at each turn's end", ("will:15",))
    yield from (Key(key, "a line to run", ('"hurt $who 1"',)) for key in LINE_KEYS)
    holders = subjects(earlier)[:1] or table.things(Character)
    names = [name for holder in holders for name in stat_names(table, holder)]
    names += (name for name in table.ruleset.stats_of(Character) if re.fullmatch(STAT, name))
    yield from (Key(name, "", ("-2", "+1")) for name in dict.fromkeys(names))


def stats_in_use(table: Table) -> set[str]:
    """The names by which a modifier reaches a sheet, a rule or an attack."""
    ruleset, plain = table.ruleset, (ATTACK, DAMAGE, "defense")
    names = {*_GROUPS, *plain, INITIATIVE, *ruleset.traits_of(Character)}
    names.update(f"{reach}-{name}" for reach in ("melee", "ranged") for name in plain)
    names.update(group for rule in ruleset.stats_of(Character).values() for group in rule.groups)
    for thing in table.things(Thing):
        names.update(thing.traits, (f"{pool}.max" for pool in thing.pools))
    built_in = (key for key in table.condition_names() if key not in table.house_rules.conditions)
    names.update(each.stat for key in built_in for each in condition(table, key).modifiers)
    return names


def term_types() -> SettingType:
    return SettingType(_term_keys)
