"""What a name on a sheet is: a number of the game's, or goods, and where it would start."""

from tracker.dice.notation import MAX_NUMBER
from tracker.engine.deciding.table import Table
from tracker.engine.state.things import Thing
from tracker.engine.state.values import NUMBER, Form, spelled
from tracker.engine.stats.formulas import is_formula
from tracker.engine.stats.resolver import USUAL_GROUPS, default_formula, stat
from tracker.errors import Refused
from tracker.text import canonical, quote

EARNED = ("xp", "rez")
"""Experience. Every game knows these names, and they can be given, but they are not goods."""


_DESCRIPTIVE = (
    *("speed", "cr", "reach", "space", "grapple", "touch", "flat-footed"),
    *("reputation", "wealth", "age", "level", "armor", "defense", "bab", "dr"),
)
"""Numbers that stat blocks commonly give. They are not goods, even where no rule reads them."""


def numbers_on(thing: Thing) -> dict[str, int]:
    """Every whole number on the sheet, whether it began as a trait, a pool or an item."""
    found = {name: thing.number(name) for name in (*thing.pools, *thing.traits)}
    return {name: value for name, value in found.items() if value is not None}


def is_games_stat(table: Table, thing: Thing, name: str) -> bool:
    """Whether the rules give this name a meaning as a stat or a trait, and not as a pool."""
    ruleset, kind = table.ruleset, type(thing)
    if name in ruleset.pool_types or thing.is_counter(name):
        return False
    if name in ruleset.traits_of(kind) or name in ruleset.stats_of(kind):
        return True
    rule = ruleset.stat_rule(kind, name)
    # A c-rep can only be a stat. A craft-knife is an item, unless the sheet lists it as a skill.
    is_sure = name in thing.traits or bool(rule and rule.name.startswith("*"))
    return is_sure and bool(rule or name in USUAL_GROUPS)


def is_own_harm(table: Table, name: str) -> bool:
    """Whether it is one of the GM's own numbers for harm, such as taint."""
    return name in canonical(str(table.rule("players.harm"))).replace(",", " ").split()


def is_goods(table: Table, thing: Thing, name: str) -> bool:
    """Whether it is a number on the sheet that the game does not define, such as scrip."""
    is_games = name in EARNED or name in table.ruleset.pool_types
    is_games |= is_own_harm(table, name) or (name in _DESCRIPTIVE and not thing.is_counter(name))
    return thing.number(name) is not None and not (is_games or is_games_stat(table, thing, name))


def form_of(table: Table, thing: Thing, name: str) -> Form:
    """The values that the rules allow under this name."""
    trait = table.ruleset.traits_of(type(thing)).get(name)
    for declared in (trait, table.ruleset.stat_rule(type(thing), name)):
        if declared and declared.form != NUMBER:
            return declared.form
    return NUMBER if trait else Form(least=-MAX_NUMBER, most=MAX_NUMBER, signed=name not in EARNED)


def holders_of(table: Table, name: str) -> list[Thing]:
    """Everything in the campaign that has a whole number of this name, templates included."""
    return [each for each in table.things_and_templates(Thing) if each.number(name) is not None]


def starting_value(table: Table, thing: Thing, name: str) -> int | None:
    """The trait's number, or else the game's default for it. None if neither has the name.

    Refuses a formula, and anything else that is not a whole number.
    """
    ruleset, kind = table.ruleset, type(thing)
    if (number := thing.number(name)) is not None:
        return number
    trait = ruleset.traits_of(kind).get(name)
    if name in thing.traits:
        written = thing.traits[name]
    elif name in ruleset.pool_types or not (trait or ruleset.stat_rule(kind, name)):
        return None
    elif trait and (trait.form.kind != "number" or trait.default is None):
        raise Refused(
            f"{thing.name} has no whole number as {name}."
            f" Write: set {quote(thing.name)} {name}=VALUE"
        )
    elif not is_formula(written := default_formula(table, thing, name)):
        return stat(table, thing, name).base.amount
    fault = "worked out from other stats" if is_formula(written) else "not a whole number"
    raise Refused(
        f"{thing.name}'s {name} is {spelled(written)[:40]}, which is {fault}."
        f" To change it: set {quote(thing.name)} {quote(name)}=VALUE"
    )
