"""The argument types that the verbs of gadgets and devices share."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypedDict

from tracker import api
from tracker.api import Character, Decision, Table, quote
from tracker.rules.aberrant.nova.quantum import is_nova
from tracker.rules.aberrant.nova.soak import read_soak
from tracker.rules.aberrant.nova.state import MOST_DOTS, Item

Dots = Annotated[int, api.Number(0, MOST_DOTS)]


class _MakerType(api.One):
    """The maker. It is optional only for a copy, so a form selects it from the start."""

    preselected = True


Maker = Annotated[Character | None, _MakerType(Character, likely=is_nova), "the nova who builds it"]


class SoakRating(api.ArgumentType):
    label, about = "B/L", "bashing/lethal, or one number for both"
    examples = ("2", "3/2")

    def read(self, word: api.Word, decision: Decision) -> tuple[int, int]:
        return read_soak(word.text)


class FittedTrait(api.Label):
    """A word that completes to the traits and weapons of the line's item."""

    def suggest(self, table: Table, earlier: Mapping[str, Any]) -> Iterable[api.Suggestion]:
        if isinstance(item := earlier.get("item"), Item):
            for each in item.fittings.values():
                yield api.Suggestion(quote(each.name), f"{each.kind} {each.dots}")
            for weapon in item.weapons.values():
                yield api.Suggestion(quote(weapon.name), "weapon")
        yield from super().suggest(table, earlier)


TraitName = Annotated[
    str, FittedTrait("Bolt", "strength", "2"), "its name; or for a battery, or another extra, N"
]
PlainSoak = Annotated[tuple[int, int] | None, SoakRating(), "soak of the plain item: 2, or 3/2"]
_SOURCES = {"own": "the maker has it", "lab": "studied in a lab", "field": "studied from afar"}


class Origin(TypedDict, total=False):
    """The keys of `fit` that say what a trait is, and where the maker gets it."""

    level: Annotated[int, api.Number(1, 3), "a power's level; 1 unless given"]
    source: Annotated[str, api.Choice("source", _SOURCES), "where the maker learns it"]
    known: Annotated[Dots, "the maker's or the subject's rating, if not on the sheet"]
    min_quantum: Annotated[Dots, "the least Quantum that the power needs"]
