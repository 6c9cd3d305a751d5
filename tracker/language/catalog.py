"""All that a campaign can choose from, and the registry for each choice."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from types import ModuleType

from tracker.engine import events
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.ruleset import Catalog
from tracker.engine.state import fight, prepared, singletons, things
from tracker.engine.state.singletons import HouseRules
from tracker.errors import MissingRules, Refused
from tracker.language.declarations.systems import System
from tracker.language.packages import GAME, SYSTEM, Installed, Stored, find_packages
from tracker.language.registry import Registry

UNTIL_CHOSEN = ("nanotech", "nanomancy", "swarms", "gadgets", "devices")
"""The systems of a campaign that has chosen none. Installing a package must not change it."""


class SystemCatalog(Catalog):
    """The built-in groups of verbs, and every installed game and system.

    `first` and `last` are in every campaign, before and after the packages that it chooses.
    `stored` are the modules of their events and states.
    """

    def __init__(
        self, first: Sequence[System], last: Sequence[System], stored: Sequence[ModuleType] = ()
    ) -> None:
        self.first, self.last = first, last
        event_modules = (getattr(events, name) for name in events.__all__)
        own = Stored.in_modules(*event_modules, things, singletons, fight, prepared, *stored)
        found = find_packages(own)
        self._faults = found.faults
        self.games = {each.name: each for each in found.installed if each.kind == GAME}
        systems = (each for each in found.installed if each.kind == SYSTEM)
        self.systems = {each.name: each for each in sorted(systems, key=lambda e: _order(e.name))}
        self.game_names = list(self.games)
        all_stored = [own, *(each.stored for each in found.installed)]
        self.events = [event for each in all_stored for event in each.events]
        self.states = [state for each in all_stored for state in each.states]
        self._rulesets: dict[tuple[str, tuple[str, ...] | None], Registry] = {}

    @property
    def offered(self) -> dict[str, str]:
        """The systems that the GM can choose, each with its description."""
        return self._choices(SYSTEM)

    @property
    def offered_games(self) -> dict[str, str]:
        return self._choices(GAME)

    def _choices(self, kind: str) -> dict[str, str]:
        usable = (self.games if kind == GAME else self.systems).values()
        choices = {each.name: each.package.about for each in usable if each.package.offered}
        # A broken one is listed, so that choosing it gives the reason.
        return choices | {name: "cannot be loaded" for of, name in self._faults if of == kind}

    def game(self, name: str) -> Installed:
        """A game that the GM has asked for by name."""
        if name not in self.offered_games:
            raise Refused.unknown("game", name, self.offered_games)
        self.check_installed(name, self._find(GAME, name).package.requires)
        return self.games[name]

    def _find(self, kind: str, name: str) -> Installed:
        if found := (self.games if kind == GAME else self.systems).get(name):
            return found
        raise self._faults.get((kind, name)) or MissingRules(
            f"This campaign needs the {kind} {name}, which is not installed."
            " Install its package beside the tracker."
        )

    def installed(self, game: str, systems: Sequence[str] | None) -> list[Installed]:
        """The chosen systems, each after those that it requires, and then the game."""
        chosen = [self._find(GAME, game)] if game else []
        names = sorted(UNTIL_CHOSEN if systems is None else systems, key=_order)
        return [*self._with_required(names, set()), *chosen]

    def _with_required(self, names: Sequence[str], seen: set[str]) -> Iterator[Installed]:
        for name in names:
            if name not in seen:
                seen.add(name)
                system = self._find(SYSTEM, name)
                yield from self._with_required(system.package.requires, seen)
                yield system

    def check_installed(self, game: str, systems: Sequence[str] | None) -> None:
        for each in self.installed(game, systems):
            each.load()

    def ruleset(self, chosen: HouseRules) -> Registry:
        key = chosen.game, chosen.systems
        if key not in self._rulesets:
            loaded = (each.load() for each in self.installed(*key))
            self._rulesets[key] = Registry([*self.first, *loaded, *self.last])
        return self._rulesets[key]

    def everything(self) -> Registry:
        """Every system and game at once, for the reference. No campaign could play by it."""
        packages = (*self._with_required(list(self.systems), set()), *self.games.values())
        return Registry([*self.first, *(each.load() for each in packages), *self.last])

    def where_to_find(self, verb: str) -> str:
        """Advice on which game or system has a verb, or nothing if none has."""
        for installed in (*self.systems.values(), *self.games.values()):
            with suppress(MissingRules):
                system = installed.load()
                verbs = (*(command.verb for command in system.each_command()), *system.roll_changes)
                if installed.package.offered and verb in verbs:
                    line = "game" if installed.kind == GAME else "systems add"
                    return f"It comes with: {line} {installed.name}"
        return ""


def _order(name: str) -> tuple[int, str]:
    """Systems' hooks run in this order, whatever order they were chosen in."""
    return UNTIL_CHOSEN.index(name) if name in UNTIL_CHOSEN else len(UNTIL_CHOSEN), name


def catalog_of(table: Table) -> SystemCatalog:
    assert isinstance(table.catalog, SystemCatalog)
    return table.catalog
