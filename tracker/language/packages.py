"""Finding games and rule systems by entry point, and importing their modules."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from types import ModuleType
from typing import TypeVar

from tracker.engine.state.base import Event, Part, State
from tracker.errors import MissingRules
from tracker.language.declarations.systems import Game, System
from tracker.structs import Frozen
from tracker.text import slug

T = TypeVar("T")

GROUP = "tracker.rules"
GAME, SYSTEM = "game", "system"


class Package(Frozen):
    """What an entry point names. It stands in the `__init__.py` of a game's or system's folder.

    about: a few words for the list of choices. requires: the systems that come with it.
    offered: whether the GM can choose it by name, or it only comes with another.
    """

    about: str
    requires: tuple[str, ...] = ()
    offered: bool = True


class Stored(Frozen):
    """The events, and the kinds of state and part, that some modules declare."""

    events: Sequence[type[Event]] = ()
    states: Sequence[type[State] | type[Part]] = ()

    @staticmethod
    def in_modules(*modules: ModuleType) -> "Stored":
        states: list[type[State] | type[Part]] = [
            *_declared(modules, State, "TAG"),
            *_declared(modules, Part, "TAG"),
        ]
        return Stored(list(_declared(modules, Event, "TOPIC")), states)

    @property
    def names(self) -> set[tuple[str, str]]:
        """The names that they are stored under, which no other package may use."""
        topics = {("topic", event.TOPIC) for event in self.events}
        return topics | {("tag", state.TAG) for state in self.states}


class Installed(Frozen):
    """A game or system that was found. `stored` is from its `state.py`, if it has one."""

    kind: str
    name: str
    module: str
    package: Package
    stored: Stored

    def load(self) -> System:
        """Import its `system.py`, which is put off until a campaign needs it."""
        try:
            system = import_module(f"{self.module}.system").SYSTEM
            if not isinstance(system, System) or isinstance(system, Game) != (self.kind == GAME):
                raise TypeError(f"SYSTEM must be a {self.kind.title()}")
        except Exception as error:
            raise broken(self.kind, self.name, error) from error
        return system


class Found(Frozen):
    """The packages that can be used, and by kind and name the fault of each that cannot."""

    installed: list[Installed]
    faults: dict[tuple[str, str], MissingRules]


def broken(kind: str, name: str, error: Exception) -> MissingRules:
    cause = " ".join(f"{type(error).__name__}: {error}".split())
    return MissingRules(f"The {kind} {name} is installed, but cannot be loaded ({cause}).")


def find_packages(engine: Stored) -> Found:
    """Every entry point named `game.NAME` or `system.NAME`. A broken one is only noted."""
    found, taken = Found([], {}), engine.names
    # The tracker's own come first, so that another package cannot displace them.
    for entry in sorted(entry_points(group=GROUP), key=lambda e: (not _is_own(e), e.name)):
        kind, _, name = entry.name.rpartition(".")
        if any((kind, name) == (each.kind, each.name) for each in found.installed):
            continue
        try:
            installed = _open(entry, kind, name)
            for what, word in sorted(installed.stored.names & taken):
                raise ValueError(f"the {what} {word} is in use already")
        except Exception as error:
            found.faults[kind or GAME, name] = broken(kind or GAME, name, error)
        else:
            found.installed.append(installed)
            taken |= installed.stored.names
    return found


def _is_own(entry: EntryPoint) -> bool:
    return entry.module.startswith("tracker.")


def _open(entry: EntryPoint, kind: str, name: str) -> Installed:
    if kind not in (GAME, SYSTEM) or name != slug(name):
        raise ValueError("its entry point must be named game.NAME or system.NAME, in lower case")
    package = entry.load()
    if not isinstance(package, Package):
        raise TypeError(f"{entry.value} is not a Package")
    state = f"{entry.module}.state"
    stored = Stored.in_modules(import_module(state)) if find_spec(state) else Stored()
    return Installed(kind, name, entry.module, package, stored)


def _declared(modules: Iterable[ModuleType], base: type[T], name: str) -> Iterator[type[T]]:
    for module in modules:
        for value in vars(module).values():
            is_own = isinstance(value, type) and value.__module__ == module.__name__
            if is_own and issubclass(value, base) and name in vars(value):
                yield value
