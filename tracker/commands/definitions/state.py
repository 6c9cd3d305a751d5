"""A campaign's macros, triggers and random tables, which are a part of its house rules."""

from tracker.engine.state.base import Event, Part
from tracker.engine.state.effects import Terms
from tracker.engine.state.singletons import HouseRules
from tracker.engine.state.things import Thing, Timer
from tracker.structs import Record, replace, without
from tracker.text import canonical


class Macro(Record):
    """`name` is its verb. players: a player may use it. secret: each use of it is secret."""

    name: str
    parameters: tuple[str, ...]
    lines: str
    players: bool = False
    secret: bool = False


class Trigger(Record):
    """Lines that run when a balance reaches `level`: from below if `rising`, or else from above.

    who: names and patterns, not ids, so that it can go in a pack and cover those who come later.
    """

    name: str
    who: tuple[str, ...]
    pool: str
    rising: bool
    level: int
    lines: str
    secret: bool = False

    def holds(self, balance: int) -> bool:
        return balance >= self.level if self.rising else balance <= self.level


class TableRow(Record, array_like=True):
    """`high` is None in a row that takes every total from `low` up."""

    low: int
    high: int | None
    text: str


class RandomTable(Record):
    name: str
    dice: str
    rows: tuple[TableRow, ...]
    secret: bool = False


class Definitions(Part):
    """Each kind by canonical name, in the order in which they were first defined."""

    TAG = "house-systems"
    macros: dict[str, Macro] = {}
    triggers: dict[str, Trigger] = {}
    tables: dict[str, RandomTable] = {}


_NONE = Definitions()


def definitions(rules: HouseRules) -> Definitions:
    return rules.part(Definitions) or _NONE


def _with(rules: HouseRules, kind: str, new: Macro | Trigger | RandomTable) -> HouseRules:
    old = definitions(rules)
    return rules.with_part(replace(old, **{kind: {**getattr(old, kind), canonical(new.name): new}}))


class MacroDefined(Event):
    TOPIC = "macro-defined"
    macro: Macro

    def apply(self, rules: HouseRules) -> HouseRules:
        return _with(rules, "macros", self.macro)


class TriggerDefined(Event):
    TOPIC = "trigger-defined"
    trigger: Trigger

    def apply(self, rules: HouseRules) -> HouseRules:
        return _with(rules, "triggers", self.trigger)


class TableDefined(Event):
    TOPIC = "table-defined"
    table: RandomTable

    def apply(self, rules: HouseRules) -> HouseRules:
        return _with(rules, "tables", self.table)


class Drawn(Event):
    TOPIC = "drawn"
    table: str
    text: str


class Forgotten(Event):
    """`kind` is macro, trigger, table, condition or option."""

    TOPIC = "forgotten"
    kind: str
    key: str

    def apply(self, rules: HouseRules) -> HouseRules:
        if self.kind == "condition":
            return replace(rules, conditions=without(rules.conditions, self.key))
        if self.kind == "option":
            kept = {k: text for k, text in rules.options.items() if k.split(".")[0] != self.key}
            return replace(rules, options=kept)
        old, field = definitions(rules), f"{self.kind}s"
        return rules.with_part(replace(old, **{field: without(getattr(old, field), self.key)}))


class TimerReworded(Event):
    """A timer's lines, after a thing that they name is renamed."""

    TOPIC = "timer-reworded"
    lines: str

    def apply(self, timer: Timer) -> Timer:
        return replace(timer, lines=self.lines)


class EffectReworded(Event):
    """An effect's terms, after a thing that their lines name is renamed."""

    TOPIC = "effect-reworded"
    key: str
    terms: Terms

    def apply(self, thing: Thing) -> Thing:
        return thing.with_effect(replace(thing.effects[self.key], terms=self.terms))
