"""The six ability scores, their modifiers, and what raises them."""

from collections.abc import Iterator
from functools import partial

from tracker.core.hooks import StatRule
from tracker.core.state import Modifier, Thing
from tracker.core.table import Table

ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
MAPPED_SKILLS = ("survival", "navigate")


def _modifier_formula(ability: str, table: Table, who: Thing) -> str:
    # A score that the sheet lacks is taken to be even, so only changes to it count.
    return f"(@{ability}-10)/2" if ability in who.traits else f"@{ability}/2"


STATS = tuple(
    StatRule(f"{ability}-mod", partial(_modifier_formula, ability), derived=True)
    for ability in ABILITIES
)


def modifiers(table: Table, who: Thing) -> Iterator[Modifier]:
    # Effects stored in format 1 have these numbers in their data, and no terms.
    for effect in who.effects.values():
        if raised := effect.data.get("raises"):
            yield Modifier(str(raised), effect.data["by"], effect.name)
        if bonus := effect.data.get("maps"):
            yield from (Modifier(skill, bonus, effect.name, "map") for skill in MAPPED_SKILLS)
