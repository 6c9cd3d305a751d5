"""The rule systems of one campaign, indexed for the core, and the catalog that they come from."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import Any, TypeVar

from tracker.engine.declarations.display import Row
from tracker.engine.declarations.harm import DamageKind
from tracker.engine.declarations.hooks import SystemHooks
from tracker.engine.declarations.rulebook import Rulebook
from tracker.engine.declarations.sheet_entries import PoolType, StatRule, Trait
from tracker.engine.state.base import Event, Part, State
from tracker.engine.state.singletons import HouseRules
from tracker.engine.state.things import Thing
from tracker.text import canonical

T = TypeVar("T")


class Ruleset:
    """Where two systems give a rule number or a stat's formula, the later one holds."""

    def __init__(self, systems: Sequence[SystemHooks[Any, Any]]) -> None:
        self.systems = systems
        self.rulebook = Rulebook(rule for system in systems for rule in system.rules)
        self.schedules = [s.schedule for s in systems if s.schedule]
        self.modifiers = [system.modifiers for system in systems if system.modifiers]
        self.statuses = [system.status for system in reversed(systems) if system.status]
        self.pool_types = {pool.name: pool for system in systems for pool in system.pools}
        self.damage_kinds = {kind.name: kind for system in systems for kind in system.damage_kinds}
        self.outcomes = {each.name: each for system in systems for each in system.outcomes}
        self.roll_changes = {v: c for system in systems for v, c in system.roll_changes.items()}
        staged = (pair for system in systems for pair in system.defences.items())
        self.defences = sorted(staged, key=lambda pair: pair[0])
        self._short = {s: r.name for system in systems for r in system.stats for s in r.short}
        self._fields = [rows for system in systems for rows in system.sheet if not rows.title]
        self._traits: dict[type[Thing], dict[str, Trait]] = {}
        self._stats: dict[type[Thing], dict[str, StatRule]] = {}
        self._reactions: dict[type[Event], list[Callable[[Any, Any, Any], None]]] = {}

    def pool_type(self, name: str) -> PoolType:
        return self.pool_types.get(name) or PoolType(name)

    def traits_of(self, kind: type[Thing]) -> dict[str, Trait]:
        if kind not in self._traits:
            traits = (trait for system in self.systems for trait in system.traits)
            self._traits[kind] = {t.name: t for t in traits if issubclass(kind, t.on)}
        return self._traits[kind]

    def stats_of(self, kind: type[Thing]) -> dict[str, StatRule]:
        if kind not in self._stats:
            rules = (rule for system in self.systems for rule in system.stats)
            self._stats[kind] = {r.name: r for r in rules if issubclass(kind, r.on)}
        return self._stats[kind]

    def fields(self, table: object, thing: Thing) -> Iterator[Row]:
        """The label and value of each field that the systems give a thing."""
        for rows in self._fields:
            if isinstance(thing, rows.on):
                yield from rows.read(table, thing)

    def stat_rule(self, kind: type[Thing], name: str) -> StatRule | None:
        rules = self.stats_of(kind)
        words = name.split("-")
        ending = rules.get(f"*-{words[-1]}") if words[1:] else None
        return rules.get(name) or rules.get(f"{words[0]}-*") or ending

    def full_name(self, stat: str) -> str:
        """The stat that a short name, such as `fort`, stands for."""
        return self._short.get(stat, stat)

    def reactions_to(self, event: type[Event]) -> list[Callable[[Any, Any, Any], None]]:
        if event not in self._reactions:
            pairs = (pair for system in self.systems for pair in system.reactions.items())
            self._reactions[event] = [react for kind, react in pairs if issubclass(event, kind)]
        return self._reactions[event]

    def adjusted(self, decision: object, value: T) -> T:
        """An attack, a save or healing, after each system has had its chance to change it."""
        for system in self.systems:
            if adjust := system.adjusts.get(type(value)):
                value = adjust(decision, value)
        return value

    def clashes(self) -> Iterator[str]:
        """Each word to which two of the systems give different meanings."""
        for one, other in combinations(self.systems, 2):
            words = [
                a.name
                for a, b in product(one.traits, other.traits)
                if a.name == b.name
                and a != b
                and (issubclass(a.on, b.on) or issubclass(b.on, a.on))
            ]
            words += (
                a.name for a, b in product(one.pools, other.pools) if a.name == b.name and a != b
            )
            for first, second in ((one, other), (other, one)):
                # A trait that makes a pool is how a sheet gives that pool; any other is a number.
                numbers = {t.name for t in first.traits if not t.assign and t.on.TAG == "character"}
                words += (pool.name for pool in second.pools if pool.name in numbers)
            for word in dict.fromkeys(words):
                yield f"{word} means one thing in {one.name} and another in {other.name}"

    def damage_kind(self, name: str) -> DamageKind:
        return self.damage_kinds.get(name) or DamageKind(name)

    def kind_named(self, words: str) -> str:
        """A kind of damage by its usual name: `electrical damage` is `electricity`."""
        name = canonical(words).removesuffix(" damage")
        known = self.damage_kinds.get(name.replace(" ", "-"))
        return (known.same_as or known.name) if known else name

    def listed_kinds(self, text: str) -> list[str]:
        """The items of `fire,cold`, `fire cold` or `fire, cold and critical hits`."""
        found = []
        for item in re.split(r"[,;/&]|\band\b", canonical(text)):
            item = self.kind_named(item)
            is_several = all(word in self.damage_kinds for word in item.split())
            found += [self.kind_named(word) for word in item.split()] if is_several else [item]
        return found

    def immunity_among(self, who: Thing, *names: str) -> str:
        """The first of these names that the sheet's `immune` lists; empty if it lists none."""
        listed = self.listed_kinds(str(who.traits.get("immune") or ""))
        return next(
            (name for name in (self.kind_named(each) for each in names) if name in listed), ""
        )

    def is_known_kind(self, kind: str, targets: Iterable[Thing]) -> bool:
        """Whether the rules have this kind, or a target names it, as in `immune=necrotic`."""
        return kind in self.damage_kinds or any(
            key == f"resist-{kind}" or (isinstance(value, str) and kind in self.listed_kinds(value))
            for target in targets
            for key, value in target.traits.items()
        )


class Catalog(ABC):
    """Everything that is installed: all that a file may hold, and the ruleset for any choice."""

    events: Sequence[type[Event]]
    states: Sequence[type[State] | type[Part]]

    game_names: Sequence[str]

    @abstractmethod
    def ruleset(self, chosen: HouseRules) -> Ruleset: ...

    @abstractmethod
    def check_installed(self, game: str, systems: Sequence[str] | None) -> None:
        """Raise MissingRules, naming the package, if this choice cannot be played here."""

    @abstractmethod
    def where_to_find(self, verb: str) -> str:
        """Advice on how to get a verb that a campaign lacks; empty if nothing has it."""
