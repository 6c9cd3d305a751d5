"""The afflictions that someone has, and the event that changes them."""

from tracker.engine.deciding.table import Table
from tracker.engine.state.base import Event, Part
from tracker.engine.state.effects import Effect
from tracker.engine.state.things import Thing
from tracker.engine.stats.book_notation import is_blank
from tracker.structs import Record, without


class Affliction(Record):
    """A poison or disease. `made` of the `needed` saves in a row have been passed.

    every: seconds between saves. damage: the dice that a failure takes from `ability`, or from
    hit points if that is empty. stat: what its saves are rolled with, plus `bonus`.
    """

    dc: int | None
    needed: int
    every: int
    damage: str = ""
    ability: str = ""
    made: int = 0
    stat: str = "fortitude"
    bonus: int = 0

    @staticmethod
    def of(who: Thing, effect: Effect) -> "Affliction | None":
        """The affliction that one of their effects shows, if it shows one."""
        return afflictions(who).get(effect.key)

    @staticmethod
    def immunity(table: Table, who: Thing, name: str, kind: str = "") -> str:
        """Why an affliction of this name and kind cannot take hold; empty if it can."""
        if is_blank(who.traits.get("con")):
            return f"{who.name} has no Constitution"
        # Radiation poisoning is radiation, and no poison.
        immunity = table.ruleset.immunity_among(who, kind, name, *name.split())
        return immunity and f"{who.name} is immune to {immunity}"


class Afflictions(Part):
    """By the key of the effect that shows each one."""

    TAG = "nanotech-afflictions"
    held: dict[str, Affliction] = {}


def afflictions(thing: Thing) -> dict[str, Affliction]:
    part = thing.part(Afflictions)
    return part.held if part else {}


class AfflictionChanged(Event):
    """With no `affliction`, it is over."""

    TOPIC = "nano-affliction-changed"
    key: str
    affliction: Affliction | None = None

    def apply(self, who: Thing) -> Thing:
        held = without(afflictions(who), self.key)
        held |= {self.key: self.affliction} if self.affliction else {}
        return who.with_part(Afflictions(held))
