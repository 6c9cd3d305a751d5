"""The powers, the modifiers, the named effects, and what any effect costs."""

from tracker.api import Record, Table, replace, slug
from tracker.rules.gamma_world.nanotech.state import Designs, Recipe

POWERS = ("minor", "moderate", "major")
MINOR, MODERATE, MAJOR = ("minor",), ("moderate",), ("major",)
STRONG = ("moderate", "major")

MODIFIERS: dict[str, tuple[tuple[str, ...], str]] = {
    "damage": (MAJOR, "+1d6 of harm or healing"),
    "ability-damage": (MAJOR, "+1d4 of ability damage"),
    "drain": (MAJOR, "+1 of ability drain"),
    "range": (POWERS, "more range"),
    "material": (MAJOR, "more material"),
    "speed": (MAJOR, "more speed"),
    "fire": (STRONG, "fire damage"),
    "freezing": (STRONG, "cold damage"),
    "electricity": (STRONG, "electricity damage, or power for a device"),
    "corrosive": (STRONG, "acid damage"),
    "radiation": (STRONG, "radiation damage; each adds intensity"),
    "ability": (MODERATE, "+1 more to an ability"),
    "duration": (MODERATE, "+1 round"),
    "area": (POWERS, "one 5-foot square, and all in it"),
}
"""The powers that each modifier may be added to, and what it does."""


ENERGY_KINDS = {
    "fire": "fire",
    "freezing": "cold",
    "electricity": "electricity",
    "corrosive": "acid",
    "radiation": "radiation",
}
"""The kind of damage that each of these modifiers gives an attack."""

SENSES = {
    "sight": ("spot", "search"),
    "hearing": ("listen",),
    "smell": ("smell",),
    "taste": ("taste",),
    # The stat called `touch` is a Defense.
    "touch": ("feel",),
}
"""The checks that use each sense. A check of `perception` uses any."""


def _named(title: str, scope: str, power: str, type: str, does: str, **modifiers: int) -> Recipe:
    name = slug(title)
    recipe = Recipe(name=name, title=title, scope=scope, power=power, type=type, does=does)
    return replace(recipe, base=name, modifiers=modifiers)


NAMED = {
    recipe.name: recipe
    for recipe in (
        _named("Attribute Increase", "internal", "moderate", "creation", "last"),
        _named("Flight", "external", "moderate", "creation", "last"),
        _named("Force Field", "combat", "moderate", "creation", "last"),
        _named("Induce Mutation", "internal", "major", "creation", "harm", radiation=1),
        _named("Plasma Blast", "combat", "major", "destruction", "harm"),
        _named("Tissue Repair", "external", "moderate", "creation", "heal"),
        _named("Topographical Imaging", "internal", "minor", "perception", "last"),
        _named("Treat Poison", "external", "major", "destruction", "treat"),
        _named("Water Purification", "external", "minor", "destruction", "purify"),
    )
}


def recipes(table: Table) -> dict[str, Recipe]:
    designs = table.house_rules.part(Designs)
    return {**NAMED, **designs.saved} if designs else NAMED


class EffectPrice(Record):
    """The name, the DC and the nanounits of each part of an effect."""

    parts: list[tuple[str, int, int]]

    @property
    def dc(self) -> int:
        return sum(dc for _, dc, _ in self.parts)

    @property
    def cost(self) -> int:
        return sum(cost for _, _, cost in self.parts)

    @property
    def working(self) -> str:
        return " + ".join(f"{name} {dc}/{cost}" for name, dc, cost in self.parts)

    def __str__(self) -> str:
        return f"DC {self.dc}, {self.cost} nanounits"


def price(table: Table, recipe: Recipe) -> EffectPrice:
    def part(group: str, name: str, count: int = 1) -> tuple[str, int, int]:
        dc, cost = (table.number(f"nanotech.{group}.{name}.{side}") for side in ("dc", "cost"))
        return name if count == 1 else f"{name} ×{count}", dc * count, cost * count

    parts = [part(group, getattr(recipe, group)) for group in ("scope", "power", "type")]
    parts += (part("with", name, count) for name, count in recipe.modifiers.items())
    if (recipe.base, recipe.power) == ("plasma-blast", "major"):
        parts.append(("plasma", 0, table.number("nanotech.plasma-blast.surcharge")))
    return EffectPrice(parts)


def scaled(table: Table, recipe: Recipe, quantity: str, modifier: str, unit: str) -> int:
    """What the power gives of range, material or speed, with what its modifier adds."""
    more = recipe.count(modifier) * table.number(f"nanotech.with.{modifier}.{unit}")
    return table.number(f"nanotech.power.{recipe.power}.{quantity}") + more


def d6s(table: Table, recipe: Recipe) -> str:
    """The dice of harm, healing or a field."""
    more = recipe.count("damage") * table.number("nanotech.with.damage.d6")
    return f"{table.number(f'nanotech.power.{recipe.power}.d6') + more}d6"


def creates(table: Table, recipe: Recipe) -> list[str]:
    """The speed and material that a creation gives. If it names neither, what it could give."""
    if recipe.type != "creation" or recipe.does not in ("last", "alter"):
        return []
    is_open = not (recipe.base or recipe.raises or recipe.moves or recipe.makes)
    found = []
    if recipe.moves or (is_open and recipe.does == "last" and recipe.power != "minor"):
        found.append(f"+{scaled(table, recipe, 'speed', 'speed', 'feet')} ft of speed")
    if recipe.makes or is_open:
        found.append(f"{scaled(table, recipe, 'pounds', 'material', 'pounds')} lb of material")
    return [f"up to {' or '.join(found)}"] if is_open else found
