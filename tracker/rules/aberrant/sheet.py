"""Attributes, abilities, and the stats that follow from them."""

from collections.abc import Iterator
from functools import partial

from tracker import api
from tracker.api import Actor, Decision, Table, Thing, replace
from tracker.rules.aberrant.nova.soak import BASHING, LETHAL, read_soak, worn_soak
from tracker.rules.aberrant.nova.state import DOTS
from tracker.rules.aberrant.nova.system import SYSTEM as NOVA

ABILITIES_BY_ATTRIBUTE = {
    "strength": ("brawl", "melee", "might"),
    "dexterity": (
        *("athletics", "drive", "firearms", "heavy-weapons", "legerdemain", "martial-arts"),
        *("pilot", "stealth"),
    ),
    "stamina": ("endurance", "resistance"),
    "perception": ("awareness", "gunnery", "investigation"),
    "intelligence": (
        *("academics", "bureaucracy", "computer", "engineering", "intrusion", "linguistics"),
        *("medicine", "science", "survival"),
    ),
    "wits": ("arts", "biz", "rapport"),
    "appearance": ("intimidation", "style"),
    "manipulation": ("interrogation", "streetwise", "subterfuge"),
    "charisma": ("command", "etiquette", "perform"),
}
ATTRIBUTES = tuple(ABILITIES_BY_ATTRIBUTE)
ATTRIBUTE_OF = {
    ability: attribute
    for attribute, abilities in ABILITIES_BY_ATTRIBUTE.items()
    for ability in abilities
}


def _assign_soak(decision: Decision, who: Thing, text: str) -> None:
    if api.is_formula(text):
        api.check_readable(text)
        decision.emit(who, api.TraitSet("soak", text))
    else:
        bashing, lethal = read_soak(text)
        decision.emit(
            who, api.TraitSet("soak", f"{bashing}/{lethal}" if lethal != bashing else bashing)
        )


def _dots() -> Iterator[api.Trait]:
    for attribute, abilities in ABILITIES_BY_ATTRIBUTE.items():
        yield api.Trait(attribute, "an attribute", DOTS)
        yield api.Trait(f"mega-{attribute}", f"Mega dice on rolls of {attribute}", DOTS)
        yield from (api.Trait(name, f"an ability of {attribute}", DOTS) for name in abilities)


def _soak(track: str, table: Table, who: Thing) -> str:
    divisor, worn = table.number(f"aberrant.soak.{track}-divisor"), worn_soak(who, track)
    natural = "@stamina" if divisor == 1 else f"@stamina/{divisor}"
    return natural if worn == "0" else f"{natural}+{worn}[soak]"


_DECLARED = {trait.name for trait in NOVA.traits}

TRAITS = (
    *(trait for trait in _dots() if trait.name not in _DECLARED),
    api.Trait(
        "soak", "armour and powers, as bashing/lethal: 3/2", api.Form("text"), assign=_assign_soak
    ),
    api.Trait("defense", "extra successes needed to hit them", replace(DOTS, signed=True)),
)


def modified_traits(table: Table, who: Thing) -> Iterator[str]:
    """The traits that effects modify, such as `defense`. A sheet shows them even if unset."""
    modified = (each.stat for effect in who.effects.values() for each in effect.terms.modifiers)
    return (name for name in modified if name in table.ruleset.traits_of(type(who)))


# Each is half of a pool, so what changes whole rolls, such as wounds, is not part of it.
STATS = (
    *(api.StatRule(name) for name in ATTRIBUTE_OF),
    *(api.StatRule(name, short=() if name == "wits" else (name[:3],)) for name in ATTRIBUTES),
    *(
        api.StatRule(
            f"{track}-soak", partial(_soak, track), derived=True, form=api.Form(signed=False)
        )
        for track in (BASHING, LETHAL)
    ),
    api.StatRule(
        "initiative",
        lambda table, who: str(table.rule("aberrant.initiative")),
        short=("init",),
        on=Actor,
        derived=True,
    ),
)
