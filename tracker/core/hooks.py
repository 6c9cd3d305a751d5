"""The points at which a rule system plugs into the core."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import TYPE_CHECKING, Any

from tracker.core.events.pools import PoolGained, PoolSpent, Posting
from tracker.core.rulebook import Rule, Rulebook
from tracker.core.state import Actor, Character, Deadline, Effect, Event, Part, State, Thing, Value
from tracker.core.values import NUMBER, Form

if TYPE_CHECKING:
    from tracker.core.decision import Decision
    from tracker.core.table import Table


@dataclass(frozen=True)
class Trait:
    """A key for `set` and for the line that creates a thing.

    `assign`, if given, takes the text in place of `form` and emits whatever it means.
    """

    name: str
    about: str
    form: Form = NUMBER
    on: type[Thing] = Character
    default: Value = 0
    assign: Callable[[Decision, Any, str], None] | None = None


@dataclass(frozen=True)
class PoolType:
    """How pools of one name behave, whoever holds them.

    overflows: `gain` and `adjust` may pass the maximum.
    sinks: the balance may fall below 0.
    on_demand: anyone gets the pool, empty, when it is first posted to.
    short: its label where room is tight.
    quiet: the table leaves it out while it is 0.
    line: for a track rather than a bar, the balance at which trouble starts.
    """

    name: str
    gain: type[Posting] = PoolGained
    spend: type[Posting] = PoolSpent
    overflows: bool = False
    allows_negative: bool = False
    on_demand: bool = False
    short: str = ""
    quiet: bool = False
    line: Callable[[Table], int] | None = None


@dataclass(slots=True)
class Due:
    """One moment. `fire` must emit an event after which it is no longer due."""

    key: str
    when: Deadline
    label: str
    fire: Callable[[Decision, Any], None]


@dataclass(slots=True)
class Routine:
    """Periodic work, which counts from when it is first scheduled and stops when it no longer is.

    `fire` gets the number of periods to pay out. That is 1 unless `merges`, which suits work
    without dice that changes only its own thing; `needed` is then how many periods finish it.
    """

    key: str
    period: int
    label: str
    fire: Callable[[Decision, Any, int], None]
    merges: bool = False
    needed: int | None = None


@dataclass(slots=True)
class UntimedNotice:
    """Something that is coming but is not on the clock, with `when` in a word."""

    when: str
    label: str


@dataclass(frozen=True)
class Damage:
    """`area` damage fills a space. No defence applies to `unmitigated` damage."""

    amount: int
    reason: str
    kind: str = ""
    area: bool = False
    unmitigated: bool = False

    def less(self, stopped: int) -> Damage:
        return replace(self, amount=max(self.amount - stopped, 0))


@dataclass(frozen=True)
class Badge:
    """A few words on a thing's row of the table."""

    text: str
    urgent: bool = False


@dataclass(frozen=True)
class Section:
    """Part of a sheet: rows of a label and its value."""

    title: str
    rows: Sequence[tuple[str, str]]


@dataclass(frozen=True, kw_only=True)
class SystemHooks:
    """All that the core asks of one rule system. docs/adding-a-system.md explains each field."""

    name: str
    rules: Sequence[Rule] = ()
    events: Sequence[type[Event]] = ()
    states: Sequence[type[State] | type[Part]] = ()
    traits: Sequence[Trait] = ()
    pools: Sequence[PoolType] = ()
    schedule: Callable[[Table, Thing], Iterable[Due | Routine | UntimedNotice]] | None = None
    reactions: Mapping[type[Event], Callable[[Decision, Any, Any], None]] = field(
        default_factory=dict
    )
    turn_began: Callable[[Decision, Actor], None] | None = None
    turn_ended: Callable[[Decision, Actor], None] | None = None
    effect_ended: Callable[[Decision, Thing, Effect, str], None] | None = None
    damage: Callable[[Decision, Thing, Damage], Damage | None] | None = None
    healing: Callable[[Decision, Thing, int, str], bool] | None = None
    check_bonuses: Callable[[Decision, Thing, str], Mapping[str, int]] | None = None
    fields: Callable[[Table, Thing], Mapping[str, object]] | None = None
    badges: Callable[[Table, Thing], Iterable[Badge]] | None = None
    sheet: Callable[[Table, Thing], Iterable[Section]] | None = None
    banner: Callable[[Table], Iterable[str]] | None = None


def events_in(*modules: ModuleType) -> tuple[type[Event], ...]:
    return tuple(
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Event)
        and value.__module__ == module.__name__
        and "TOPIC" in vars(value)
    )


class Ruleset:
    """Every rule system together, indexed for the core."""

    def __init__(self, systems: Sequence[SystemHooks]) -> None:
        self.systems = systems
        self.rulebook = Rulebook(rule for system in systems for rule in system.rules)
        self.schedules = [system.schedule for system in systems if system.schedule]
        self.events = [event for system in systems for event in system.events]
        self.states = [state for system in systems for state in system.states]
        self.pool_types = {pool.name: pool for system in systems for pool in system.pools}
        self.reactions = {
            event: [
                react
                for system in systems
                for kind, react in system.reactions.items()
                if issubclass(event, kind)
            ]
            for event in self.events
        }
        self._traits: dict[type[Thing], dict[str, Trait]] = {}

    def pool_type(self, name: str) -> PoolType:
        return self.pool_types.get(name) or PoolType(name)

    def traits_of(self, kind: type[Thing]) -> dict[str, Trait]:
        if kind not in self._traits:
            traits = (trait for system in self.systems for trait in system.traits)
            self._traits[kind] = {t.name: t for t in traits if issubclass(kind, t.on)}
        return self._traits[kind]
