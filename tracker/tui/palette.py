"""The command palette: every command that applies now, and the other screens."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.command import DiscoveryHit, Hit, Hits, Provider

from tracker.language.binding import Binding
from tracker.language.declarations.commands import Command
from tracker.language.registry import registry_of
from tracker.tui.forms import open_form
from tracker.tui.play import PlayScreen
from tracker.tui.styled_text import styled

_SCREENS = {
    "sheet": ("Sheets", "F2: the sheet of anything"),
    "replay": ("Replay", "F3: the table at any entry; compare, amend, continue from there"),
    "audit": ("Audit screen", "F4: where each pool went"),
    "rules": ("Rule numbers", "F5: every number, the assumed ones first"),
    "campaign": ("Campaign screen", "F8: people, factions, places, quests, clues and sessions"),
    "change_theme": ("Theme", "Light, dark and others"),
    "quit": ("Quit", "Everything is saved already"),
}


def _start(play: PlayScreen, command: Command) -> None:
    if command.arguments or command.options:
        open_form(play, Binding(command))
    else:
        play.runner.run(command.verb)


class Commands(Provider):
    def _entries(self) -> Iterator[tuple[str, str, Callable[[], object]]]:
        play = self.screen
        assert isinstance(play, PlayScreen)
        table = play.campaign.table
        registry = registry_of(table)
        found = [(c, system) for system in registry.chapters for c in registry.commands_of(system)]
        # What is typed all evening has a short form, and comes first.
        for command, system in sorted(found, key=lambda pair: not pair[0].short):
            if command.available(table):
                shared = len(registry.verbs[command.verb]) > 1
                name = f"{command.verb} ({system.title.lower()})" if shared else command.verb
                yield name, command.summary, partial(_start, play, command)
        for action, (name, about) in _SCREENS.items():
            yield name, about, partial(self.app.run_action, action)

    async def discover(self) -> Hits:
        for name, about, run in self._entries():
            yield DiscoveryHit(styled(name), run, name, about)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for name, about, run in self._entries():
            score = matcher.match(name) or 0.01 * (query.casefold() in about.casefold())
            if score:
                yield Hit(
                    score + 100 * name.startswith(query), matcher.highlight(name), run, name, about
                )
