"""Which powers, types and modifiers an effect may have. `force` overrules each of these."""

from tracker.api import Decision, Refused, Table
from tracker.rules.gamma_world.nanotech.catalogue import (
    ENERGY_KINDS,
    MAJOR,
    MINOR,
    MODERATE,
    MODIFIERS,
    STRONG,
)
from tracker.rules.gamma_world.nanotech.state import FORCE_FIELD, Recipe


def require_allowed(decision: Decision, recipe: Recipe) -> None:
    _require_modifiers_fit(decision, recipe)
    _require_type_fits(decision, recipe)
    _require_power_fits(decision, recipe)
    named = len(recipe.abilities)
    if named > 1 and not recipe.raises:
        raise Refused("Harm and healing fall on a single ability. Name one.")
    if named > 1 and (short := named - ability_points(decision, recipe)) > 0:
        more = recipe.count("ability") + short
        raise Refused(f"Each ability after the first takes a modifier. Write with=ability:{more}.")


def ability_points(table: Table, recipe: Recipe) -> int:
    more = recipe.count("ability") * table.number("nanotech.with.ability.points")
    return table.number("nanotech.power.moderate.ability") + more


def _require_modifiers_fit(decision: Decision, recipe: Recipe) -> None:
    for name, count in recipe.modifiers.items():
        powers = MODIFIERS[name][0]
        decision.require(
            recipe.power in powers,
            f"The {name} modifier needs {' or '.join(powers)} power, and this is {recipe.power}.",
        )
        once_only = name in ENERGY_KINDS and name != "radiation"
        decision.require(count == 1 or not once_only, f"The {name} modifier is taken only once.")
    decision.require(
        recipe.does == "last" or not recipe.count("duration"),
        f"{recipe.title} is over at once, so with=duration would add nothing. Leave it out.",
    )


def _require_type_fits(decision: Decision, recipe: Recipe) -> None:
    decision.require(
        recipe.type != "perception" or recipe.does == "last",
        "A perception effect only gathers information, so it cannot change anything.",
    )
    has_energy = any(map(recipe.count, ENERGY_KINDS))
    needs = (
        (recipe.does == "heal", "Healing", ("creation",)),
        (recipe.moves, "Movement", ("creation",)),
        (recipe.raises, "Raising an ability", ("creation",)),
        (recipe.makes, "Making material", ("creation",)),
        (recipe.does == "treat", "Treating a poison or disease", ("destruction",)),
        (recipe.does in ("harm", "purify", "alter"), "That", ("destruction", "creation")),
        (has_energy, "Energy", ("destruction", "creation", "preservation")),
        (recipe.base == FORCE_FIELD, "A force field", ("creation", "preservation")),
        (recipe.base == "topographical-imaging" or recipe.sense, "Sensing", ("perception",)),
    )
    for applies, what, types in needs:
        decision.require(
            not applies or recipe.type in types,
            f"{what} takes type={' or type='.join(types)}, and this is {recipe.type}.",
        )


def _require_power_fits(decision: Decision, recipe: Recipe) -> None:
    needs = (
        (recipe.raises, "Raising an ability", MODERATE),
        (recipe.moves, "More speed", STRONG),
        (recipe.affected == "ability", "Ability damage", STRONG),
        (recipe.affected == "drain", "Ability drain", MAJOR),
        (recipe.does == "treat", "Treating a poison or disease", MAJOR),
        (recipe.sense, "A single sense", MINOR),
    )
    for applies, what, powers in needs:
        decision.require(
            not applies or recipe.power in powers,
            f"{what} needs {' or '.join(powers)} power, and this is {recipe.power}.",
        )


def require_every_part_used(decision: Decision, recipe: Recipe) -> None:
    """Refuse a modifier that would be paid for and do nothing."""
    has_dice, lasts = recipe.does in ("harm", "heal"), recipe.does == "last"
    reaches_out = recipe.scope != "internal" or recipe.type == "perception"
    is_used = {
        **dict.fromkeys(ENERGY_KINDS, recipe.does in ("harm", "last", "alter")),
        "damage": has_dice or recipe.base == FORCE_FIELD,
        "ability-damage": has_dice,
        "drain": has_dice,
        "ability": lasts,
        "speed": lasts,
        "material": lasts or recipe.does == "alter",
        "range": reaches_out,
        "area": reaches_out,
        "hp": has_dice,
    }
    for name in recipe.modifiers:
        fix = "Add scope=external" if name in ("range", "area") else "Change does="
        decision.require(
            is_used.get(name, True),
            f"with={name} would add nothing to {recipe.title}. {fix}, or leave it out.",
        )
    if recipe.ability and not (has_dice or lasts):
        decision.reply.no_effect("ability=", f"{recipe.title} neither harms, heals nor raises one")
    decision.require(
        is_used.get(recipe.affects, True) or (recipe.affects == "ability" and has_dice),
        f"affects={recipe.affects} does not go with does={recipe.does}. Change one of them.",
    )
