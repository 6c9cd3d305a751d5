"""The players' links, requests, pages and lines. The faces get this as `Campaign.players`."""

from random import Random
from typing import TYPE_CHECKING, NamedTuple

from tracker.engine.deciding.agenda import Agenda
from tracker.engine.state.things import Character, is_player_character
from tracker.store.journal import Journal
from tracker.store.sharing import Request, SharingFile

# These are imported when first used: they would add about 4% to the console's launch.
if TYPE_CHECKING:
    from tracker.players.pages import Pages
    from tracker.players.sending import PlayersLines

__all__ = ["THE_TABLE", "PlayersLink", "PlayersSide", "Request"]

THE_TABLE = ""
"""In the place of a character's id: the link that everyone shares."""


class PlayersLink(NamedTuple):
    """`name` is the GM's for the character."""

    id: str
    name: str
    token: str


class PlayersSide:
    def __init__(self, journal: Journal, agenda: Agenda, random: Random) -> None:
        self._journal, self._agenda, self._random = journal, agenda, random
        self.file = SharingFile(journal)

    def links(self) -> list[PlayersLink]:
        """The table's, and then one for each character who is a player's now."""
        characters = self._journal.table.things(Character)
        names = {each.id: each.name for each in characters if is_player_character(each)}
        tokens = self.file.tokens([THE_TABLE, *names])
        return [PlayersLink(id, names.get(id, ""), token) for id, token in tokens.items()]

    def waiting(self) -> list[Request]:
        return self.file.waiting()

    def pages(self, earlier: "Pages | None" = None) -> "Pages":
        """What the pages show as things stand. Ask again after each entry.

        Given the last that it made, it reuses what the entries since have not changed.
        """
        from tracker.players.pages import Pages

        return Pages(self._journal, self.file, earlier)

    def lines(self, player: str) -> "PlayersLines":
        """For sending one player's lines and dice. `player` is their character's id."""
        from tracker.players.sending import PlayersLines

        return PlayersLines(self._journal, self.file, self._agenda, self._random, player)
