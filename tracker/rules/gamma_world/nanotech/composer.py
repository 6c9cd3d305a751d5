"""Composing an effect from scope, power, type and modifiers."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypedDict, Unpack

from tracker import api
from tracker.api import Decision, Refused, Table, Thing, replace
from tracker.rules.gamma_world.nanotech.abilities import ABILITIES
from tracker.rules.gamma_world.nanotech.catalogue import (
    MODIFIERS,
    NAMED,
    POWERS,
    SENSES,
    creates,
    price,
    recipes,
    scaled,
)
from tracker.rules.gamma_world.nanotech.limits import require_allowed, require_every_part_used
from tracker.rules.gamma_world.nanotech.state import NanoEffectDesigned, Recipe, host


class RecipeChoice(api.Choice):
    about = "a named effect or one of your designs; leave it out to compose one"

    def __init__(self) -> None:
        super().__init__("effect", lambda table: dict.fromkeys(recipes(table), ""))

    def suggest(self, table: Table, earlier: Mapping[str, Any]) -> Iterable[api.Suggestion]:
        who = earlier.get("who")
        if isinstance(who, Thing) and not host(who).bonded:
            return []
        prepared = [recipe.name for recipe in host(who).prepared] if isinstance(who, Thing) else []
        found = []
        for name, recipe in recipes(table).items():
            mark = ", prepared" if name in prepared else ""
            found.append(api.Suggestion(name, f"{price(table, recipe)}{mark}"))
        return sorted(found, key=lambda suggestion: suggestion.text not in prepared)


class Modifiers(api.ArgumentType):
    about = "modifiers, with a count after a colon: fire,area:2"

    def read(self, word: api.Word, decision: Decision) -> dict[str, int]:
        counts: dict[str, int] = {}
        for item in word.items:
            name, colon, count = api.canonical(item.text).partition(":")
            if name not in MODIFIERS:
                raise Refused.unknown("modifier", name, MODIFIERS)
            times = api.read_number(count, name, 1, 100) if colon else 1
            counts[name] = counts.get(name, 0) + times
        return counts

    def suggest(self, table: Table, earlier: Mapping[str, Any]) -> Iterable[api.Suggestion]:
        base = recipes(table).get(earlier.get("effect", ""))
        power = earlier.get("power") or (base.power if base else None)
        for name, (powers, about) in MODIFIERS.items():
            if power in (None, *powers):
                yield api.Suggestion(name, about)


class Ability(api.Choice):
    def __init__(self) -> None:
        super().__init__("ability", ABILITIES)

    def read(self, word: api.Word, decision: Decision) -> str:
        """One ability or several, as short names joined by commas."""
        found = []
        for item in word.items:
            is_long = api.canonical(item.text) in ABILITIES.values()
            found.append(api.canonical(item.text)[:3] if is_long else super().read(item, decision))
        return ",".join(found)


class EffectTitle(api.Label):
    """What players will hear an effect called."""

    free_text = True


EffectName = Annotated[str, RecipeChoice()]
_SCOPES = {"internal": "only the user", "external": "nearby, out of combat", "combat": "under fire"}
_TYPES = ("perception", "preservation", "creation", "destruction")
_RESULTS = {"harm": "", "heal": "", "last": "for a time", "alter": "existing matter, for good"}
_AFFECTED = ("hp", "ability", "drain", "speed", "material")


class Composition(TypedDict, total=False):
    scope: Annotated[str, api.Choice("scope", _SCOPES), "who it can reach"]
    power: Annotated[str, api.Choice("power", POWERS), "how strong it is"]
    type: Annotated[str, api.Choice("type", _TYPES), "its nature"]
    with_: Annotated[dict[str, int], Modifiers()]
    does: Annotated[str, api.Choice("result", _RESULTS), "by default, destruction harms"]
    affects: Annotated[str, api.Choice("target", _AFFECTED), "what it harms, heals or gives"]
    ability: Annotated[str, Ability(), "what it harms or heals, or raises: str or str,dex"]
    sense: Annotated[str, api.Choice("sense", tuple(SENSES)), "what minor perception sharpens"]
    title: Annotated[str, EffectTitle("Frostbite"), "what the table and the audit call it"]


def compose(decision: Decision, effect: str, given: Composition) -> Recipe:
    """A named effect with any changes, or one made from nothing, checked against the rules."""
    base = recipes(decision)[effect] if effect else _from_nothing(given)
    added = given.get("with_", {})
    modifiers = {name: base.count(name) + added.get(name, 0) for name in base.modifiers | added}
    changes = {key: value for key, value in given.items() if key != "with_"}
    decision.secret |= base.secret
    recipe = replace(base, modifiers=modifiers, secret=decision.secret, **changes)
    if recipe.program != base.program and (effect or "title" not in given):
        # A variation is named for what it changes, such as `flight+combat+duration:2`.
        varied = ("scope", "power", "type", "does", "affects", "ability", "sense")
        parts = (getattr(recipe, v) for v in varied if getattr(recipe, v) != getattr(base, v))
        counts = (name if count == 1 else f"{name}:{count}" for name, count in added.items())
        recipe = replace(recipe, name="+".join([base.name, *parts, *counts]))
    require_allowed(decision, recipe)
    return recipe


def compose_for_use(decision: Decision, effect: str, given: Composition) -> Recipe:
    """`compose`, for an effect that will be paid for: every modifier must do something."""
    recipe = compose(decision, effect, given)
    require_every_part_used(decision, recipe)
    return recipe


def _from_nothing(given: Composition) -> Recipe:
    if missing := [f"{part}=" for part in ("scope", "power", "type") if part not in given]:
        raise Refused(f"Name an effect, or compose one by adding {' '.join(missing)}")
    scope, power, type = given["scope"], given["power"], given["type"]
    title = given.get("title", f"{power} {type}".title())
    does = "harm" if type == "destruction" else "last"
    name = api.slug(given.get("title", f"{scope} {power} {type}"))
    return Recipe(name=name, title=title, scope=scope, power=power, type=type, does=does)


def _tell_price(decision: Decision, recipe: Recipe, headline: str) -> None:
    cost = price(decision, recipe)
    decision.reply.value = {"dc": cost.dc, "cost": cost.cost}
    decision.reply.answer(f"{headline}: {cost}")
    decision.reply.advise(cost.working)
    if recipe.scope != "internal":
        decision.reply.advise(f"Range {scaled(decision, recipe, 'feet', 'range', 'feet'):,} ft")
    if made := creates(decision, recipe):
        decision.reply.advise(f"Gives {', '.join(made)}")


@api.command(
    "price",
    "price force-field with=area",
    "price scope=combat power=moderate type=destruction with=fire",
    mode=api.Mode.LOOK,
)
def price_of(decision: Decision, effect: EffectName = "", **given: Unpack[Composition]) -> None:
    """The DC and cost of a nanotech effect."""
    recipe = compose(decision, effect, given)
    _tell_price(decision, recipe, recipe.title)


@api.command(
    "design", "design Frostbite scope=combat power=moderate type=destruction with=freezing"
)
def design(
    decision: Decision,
    name: Annotated[str, EffectTitle("Frostbite", single=True)],
    effect: EffectName = "",
    **given: Unpack[Composition],
) -> None:
    """Save a nanotech effect under a name, for anyone to cast."""
    key, yours = api.slug(name), recipes(decision).keys() - NAMED.keys()
    if key in api.claimed_words(decision, "cast") - yours:
        raise Refused(f"There is already an effect called {key}. Choose another name.")
    if not re.fullmatch(r"[\w'-]+", key):
        raise Refused("A design's name is letters, digits and hyphens. title= may be anything.")
    recipe = compose_for_use(decision, effect, given)
    recipe = replace(recipe, name=key, title=given.get("title", name))
    decision.emit(decision.house_rules, NanoEffectDesigned(recipe))
    _tell_price(decision, recipe, f"{'Redesigned' if key in yours else 'Designed'} {key}")
