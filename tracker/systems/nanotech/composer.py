"""Composing an effect from scope, power, type and modifiers, and pricing it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, TypedDict, Unpack

from tracker.core.decision import Decision
from tracker.core.state import Thing
from tracker.core.table import Table
from tracker.core.values import read_number
from tracker.errors import Refused, unknown
from tracker.language.argument_types import ArgumentType, Choice, Earlier, Label, Suggestion
from tracker.language.commands import Mode, command
from tracker.language.registry import registry_of
from tracker.language.words import Word
from tracker.record import replace
from tracker.systems.nanotech.abilities import ABILITIES
from tracker.systems.nanotech.state import Designs, NanoEffectDesigned, Recipe, host
from tracker.text import canonical, slug

POWERS = ("minor", "moderate", "major")
_STRONG, _MODERATE, _MAJOR = POWERS[1:], POWERS[1:2], POWERS[2:]

MODIFIERS: dict[str, tuple[tuple[str, ...], str]] = {
    "damage": (_MAJOR, "+1d6 of harm or healing"),
    "ability-damage": (_MAJOR, "+1d4 of ability damage"),
    "drain": (_MAJOR, "+1 of ability drain"),
    "range": (POWERS, "more range"),
    "material": (_MAJOR, "more material"),
    "speed": (_MAJOR, "more speed"),
    "fire": (_STRONG, "fire damage"),
    "freezing": (_STRONG, "cold damage"),
    "electricity": (_STRONG, "electricity damage, or power for a device"),
    "corrosive": (_STRONG, "acid damage"),
    "radiation": (_STRONG, "radiation damage; each adds intensity"),
    "ability": (_MODERATE, "+1 more to an ability"),
    "duration": (_MODERATE, "+1 round"),
    "area": (POWERS, "one 5-foot square, and all in it"),
}
"""The powers that each modifier may be added to, and what it does."""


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


class EffectChoice(Choice):
    about = "a named effect or one of your designs; leave it out to compose one"

    def __init__(self) -> None:
        super().__init__("effect", lambda table: dict.fromkeys(recipes(table), ""))

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        who = earlier.get("who")
        if isinstance(who, Thing) and not host(who).bonded:
            return []
        prepared = [recipe.name for recipe in host(who).prepared] if isinstance(who, Thing) else []
        found = [
            Suggestion(name, f"{price(table, recipe)}{', prepared' if name in prepared else ''}")
            for name, recipe in recipes(table).items()
        ]
        return sorted(found, key=lambda suggestion: suggestion.text not in prepared)


class Modifiers(ArgumentType):
    about = "modifiers, with a count after a colon: fire,area:2"

    def read(self, word: Word, decision: Decision) -> dict[str, int]:
        counts: dict[str, int] = {}
        for item in word.items:
            name, colon, count = canonical(item.text).partition(":")
            if name not in MODIFIERS:
                raise unknown("modifier", name, MODIFIERS)
            counts[name] = counts.get(name, 0) + (read_number(count, name, 1, 100) if colon else 1)
        return counts

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        base = recipes(table).get(earlier.get("effect", ""))
        power = earlier.get("power") or (base.power if base else None)
        for name, (powers, about) in MODIFIERS.items():
            if power in (None, *powers):
                yield Suggestion(name, about)


class Ability(Choice):
    def __init__(self) -> None:
        super().__init__("ability", ABILITIES)

    def read(self, word: Word, decision: Decision) -> str:
        return (
            canonical(word.text)[:3]
            if canonical(word.text) in ABILITIES.values()
            else super().read(word, decision)
        )


class Title(Label):
    """What players will hear an effect called."""

    free_text = True


EffectName = Annotated[str, EffectChoice()]
_SCOPES = {"internal": "only the user", "external": "nearby, out of combat", "combat": "under fire"}
_TYPES = ("perception", "preservation", "creation", "destruction")


class Composition(TypedDict, total=False):
    scope: Annotated[str, Choice("scope", _SCOPES), "who it can reach"]
    power: Annotated[str, Choice("power", POWERS), "how strong it is"]
    type: Annotated[str, Choice("type", _TYPES), "its nature"]
    with_: Annotated[dict[str, int], Modifiers()]
    does: Annotated[
        str, Choice("result", ("harm", "heal", "last")), "by default, destruction harms"
    ]
    affects: Annotated[str, Choice("target", ("hp", "ability", "drain")), "what it harms or heals"]
    ability: Annotated[str, Ability(), "the ability that it raises, harms or heals"]
    title: Annotated[str, Title("Frostbite"), "what the table and the audit call it"]


def compose(decision: Decision, effect: str, given: Composition) -> Recipe:
    """A named effect with any changes, or one made from nothing, checked against the rules."""
    base = recipes(decision)[effect] if effect else _from_nothing(given)
    added = given.get("with_", {})
    modifiers = {name: base.count(name) + added.get(name, 0) for name in base.modifiers | added}
    changes = {key: value for key, value in given.items() if key != "with_"}
    decision.secret |= base.secret
    recipe = replace(base, modifiers=modifiers, secret=decision.secret, **changes)
    if recipe.program != base.program and (effect or "title" not in given):
        varied = ("scope", "power", "type", "does")
        parts = (
            getattr(recipe, part) for part in varied if getattr(recipe, part) != getattr(base, part)
        )
        counts = (name if count == 1 else f"{name}:{count}" for name, count in added.items())
        recipe = replace(recipe, name="+".join([base.name, *parts, *counts]))
    for name, count in modifiers.items():
        powers = MODIFIERS[name][0]
        decision.require(
            recipe.power in powers,
            f"The {name} modifier needs {' or '.join(powers)} power, and this is {recipe.power}.",
        )
        once_only = name in ("fire", "freezing", "electricity", "corrosive")
        decision.require(count == 1 or not once_only, f"The {name} modifier is taken only once.")
    decision.require(
        recipe.type != "perception" or recipe.does == "last",
        "A perception effect only gathers information, so it cannot harm or heal.",
    )
    needs = {"ability": _STRONG, "drain": _MAJOR}.get(affected(recipe), POWERS)
    needs = {"attribute-increase": _MODERATE, "flight": _STRONG}.get(recipe.base, needs)
    decision.require(recipe.power in needs, f"That needs {' or '.join(needs)} power.")
    return recipe


def _from_nothing(given: Composition) -> Recipe:
    if missing := [f"{part}=" for part in ("scope", "power", "type") if part not in given]:
        raise Refused(f"Name an effect, or compose one by adding {' '.join(missing)}")
    scope, power, type = given["scope"], given["power"], given["type"]
    title = given.get("title", f"{power} {type}".title())
    does = "harm" if type == "destruction" else "last"
    name = slug(given.get("title", f"{scope} {power} {type}"))
    return Recipe(name=name, title=title, scope=scope, power=power, type=type, does=does)


def affected(recipe: Recipe) -> str:
    """What an effect's harm or healing falls on."""
    if recipe.affects or recipe.does == "last":
        return recipe.affects
    if recipe.count("drain"):
        return "drain"
    return "ability" if recipe.count("ability-damage") or recipe.ability else "hp"


@dataclass(frozen=True)
class Price:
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


def price(table: Table, recipe: Recipe) -> Price:
    def part(group: str, name: str, count: int = 1) -> tuple[str, int, int]:
        dc, cost = (table.number(f"nanotech.{group}.{name}.{side}") for side in ("dc", "cost"))
        return name if count == 1 else f"{name} ×{count}", dc * count, cost * count

    parts = [part(group, getattr(recipe, group)) for group in ("scope", "power", "type")]
    parts += (part("with", name, count) for name, count in recipe.modifiers.items())
    if (recipe.base, recipe.power) == ("plasma-blast", "major"):
        parts.append(("plasma", 0, table.number("nanotech.plasma-blast.surcharge")))
    return Price(parts)


def scaled(table: Table, recipe: Recipe, quantity: str, modifier: str, unit: str) -> int:
    """What the power gives of range, material or speed, with what its modifier adds."""
    more = recipe.count(modifier) * table.number(f"nanotech.with.{modifier}.{unit}")
    return table.number(f"nanotech.power.{recipe.power}.{quantity}") + more


def _quote(decision: Decision, recipe: Recipe, headline: str) -> None:
    cost = price(decision, recipe)
    decision.reply.value = {"dc": cost.dc, "cost": cost.cost}
    decision.reply.answer(f"{headline}: {cost}")
    decision.reply.advise(cost.working)
    if recipe.scope != "internal":
        decision.reply.advise(f"Range {scaled(decision, recipe, 'feet', 'range', 'feet'):,} ft")


@command(
    "price",
    "price force-field with=area",
    "price scope=combat power=moderate type=destruction with=fire",
    mode=Mode.LOOK,
)
def price_of(decision: Decision, effect: EffectName = "", **given: Unpack[Composition]) -> None:
    """The DC and cost of a nanotech effect."""
    recipe = compose(decision, effect, given)
    _quote(decision, recipe, recipe.title)


@command("design", "design Frostbite scope=combat power=moderate type=destruction with=freezing")
def design(
    decision: Decision,
    name: Annotated[str, Title("Frostbite", single=True)],
    effect: EffectName = "",
    **given: Unpack[Composition],
) -> None:
    """Save a nanotech effect under a name, for anyone to cast."""
    key, yours = slug(name), recipes(decision).keys() - NAMED.keys()
    if key in registry_of(decision).claimed_words("cast", decision) - yours:
        raise Refused(f"There is already an effect called {key}. Choose another name.")
    if not re.fullmatch(r"[\w'-]+", key):
        raise Refused("A design's name is letters, digits and hyphens. title= may be anything.")
    recipe = replace(compose(decision, effect, given), name=key, title=given.get("title", name))
    decision.emit(decision.house_rules, NanoEffectDesigned(recipe))
    _quote(decision, recipe, f"{'Redesigned' if key in yours else 'Designed'} {key}")
