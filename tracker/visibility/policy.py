"""Which things a viewer knows of, by what name, and whose figures they get."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tracker.engine.deciding import concealment
from tracker.engine.state.base import GM_ONLY, Value
from tracker.engine.state.effects import Effect
from tracker.engine.state.pools import Pool
from tracker.engine.state.prepared import Prepared
from tracker.engine.state.secrets import as_known
from tracker.engine.state.things import PLAYER, Character, Thing, mob_of
from tracker.errors import Refused
from tracker.history.log import last_known
from tracker.language.registry import Registry
from tracker.store import log_index
from tracker.store.entries import Position
from tracker.store.journal import Journal
from tracker.store.lineage import END
from tracker.store.log_index import Exposure
from tracker.structs import replace
from tracker.text import canonical, quote

NOBODY_IS_A_PLAYER = (
    "Nobody is marked as a player, so no figures are shown. In the console: set NAME player=yes"
)


class Viewer(NamedTuple):
    """The GM, one player by their character's id, or with neither the whole table."""

    is_gm: bool = False
    player: str = ""


GM, TABLE = Viewer(is_gm=True), Viewer()


def player_named(journal: Journal, name: str) -> Viewer:
    """For the GM, who may use any name. The refusal is not for players."""
    players = [each for each in journal.table.things(Character) if each.is_player]
    for each in players:
        if canonical(each.name) == canonical(name):
            return Viewer(player=each.id)
    if other := journal.table.named(name):
        raise Refused(
            f"{other.name} is no player's. In the console: set {quote(other.name)} player=yes"
        )
    raise Refused.unknown("player's character called", name, (each.name for each in players))


class Policy:
    """Answers for one viewer and one state of the journal. Make another after each entry.

    An id that it cannot account for, `GM_ONLY` among them, is concealed.
    """

    def __init__(self, journal: Journal, viewer: Viewer) -> None:
        self.journal, self.viewer, self.table = journal, viewer, journal.table
        self.is_gm = viewer.is_gm
        self._things: dict[str, Thing | None] = {}
        self._exposures: dict[str, list[Exposure]] = {}
        self._hidden: dict[str, bool] = {}
        self._players: dict[str, bool] = {}
        self._taken_for_player = ""

    def thing(self, id: str) -> Thing | None:
        """As it is, or as it was when it was removed."""
        if id not in self._things:
            self._things[id] = self.table.get(id, Thing) or last_known(self.journal, id)
        return self._things[id]

    # Whose figures show

    @cached_property
    def has_players(self) -> bool:
        return any(thing.is_player for thing in self.table.things(Thing))

    def take_for_player(self, id: str) -> None:
        """If nobody is marked as a player, treat this one, whom the GM has named, as one."""
        if not self.has_players and (thing := self.thing(id)):
            self._taken_for_player = id
            self._things[id] = replace(thing, traits={**thing.traits, PLAYER: True})
            self._players.clear()
            self._hidden.clear()

    def belongs_to(self, id: str, owner: str) -> bool:
        """Whether it is that owner, or is theirs, perhaps through something else that they own."""
        return any(each.id == owner for each in concealment.owners(self.thing(id), self.thing))

    def is_players(self, id: str) -> bool:
        """Whether it is now a player's character, belongs to one, or is a group of those."""
        if id not in self._players:
            thing = None if self._ended_ordinary(id) else self.thing(id)
            self._players[id] = bool(
                thing and concealment.is_players(thing, self.thing, self.table.thing)
            )
        return self._players[id]

    def sees_figures(self, id: str, at: Position = END) -> bool:
        return self.is_gm or (self.is_players(id) and self.sees(id, at))

    # Which things show

    def sees(self, id: str, at: Position = END) -> bool:
        """Whether it was on stage and not hidden after that step, and is not hidden now."""
        return self.is_gm or not (self._is_hidden_now(id) or self._was_concealed(id, at))

    def has_ever_seen(self, id: str) -> bool:
        if self.sees(id) or any(self.sees(id, each.position) for each in self._history(id)):
            return True
        # Confiding a thing leaves no exposure, as it stays hidden from the table.
        thing = self.thing(id)
        is_confided = thing and self.viewer.player in thing.confidants and not thing.offstage
        return bool(is_confided and not self._is_hidden_now(id))

    def known_names(self, id: str) -> list[str]:
        """The names that the viewer has known a thing by, the present one first."""
        if alias := self.alias(id):
            return [alias]
        history = self._history(id)
        former = (
            each.name for each in history if self.is_gm or not (each.concealed or each.aliased)
        )
        disguise = thing.known_as if (thing := self.thing(id)) else ""
        return list(dict.fromkeys(filter(None, [history[-1].name, *former, disguise])))

    def _is_hidden_now(self, id: str) -> bool:
        if id not in self._hidden:
            ids = (each for each, _ in self._with_keepers(id, END))
            things = (self.thing(each) for each in ids if not self._ended_ordinary(each))
            self._hidden[id] = any(
                t is None or t.is_hidden_from(self.viewer.player) for t in things
            )
        return self._hidden[id]

    def _was_concealed(self, id: str, at: Position) -> bool:
        return any(
            then is None or (then.concealed and not self._was_confided(each, at))
            for each, then in self._with_keepers(id, at)
        )

    def _was_confided(self, id: str, at: Position) -> bool:
        """Whether it was on stage after that step, and had been revealed to this player."""
        player = self.viewer.player
        if not (player and (now := self.thing(id)) and player in now.confidants):
            return False
        then = (self.table if at == END else self.journal.table_at(at)).thing(id)
        return bool(then and player in then.confidants and not then.offstage)

    @cached_property
    def has_confidences(self) -> bool:
        """Whether this player may know more than the whole table does."""
        hidden = {id for id, each in self._unusual if each.concealed}
        return any(t and self.viewer.player in t.confidants for t in map(self.thing, hidden))

    def _with_keepers(self, id: str, at: Position) -> Iterator[tuple[str, Thing | Exposure | None]]:
        def as_it_was(id: str) -> Thing | Exposure | None:
            if at == END and (thing := self.table.thing(id)):
                return thing
            history = self._history(id)
            place = bisect_right(history, at, key=lambda each: each.position)
            return history[place - 1] if place else None

        return concealment.with_keepers(id, as_it_was, self.is_players)

    def _history(self, id: str) -> list[Exposure]:
        if id not in self._exposures:
            self._exposures[id] = log_index.exposures(self.journal, id)
        return self._exposures[id]

    # Answers that need no thing's state, which is slow to read once it has been removed

    def _ended_ordinary(self, id: str) -> bool:
        if id in self.table.states or id == self._taken_for_player:
            return False
        return any(each.ordinary for each in self._history(id)[-1:])

    @cached_property
    def _unusual(self) -> list[tuple[str, Exposure]]:
        return log_index.unusual_exposures(self.journal)

    @cached_property
    def _unusual_ids(self) -> set[str]:
        return {GM_ONLY, *(id for id, _ in self._unusual)}

    def is_ordinary(self, id: str) -> bool:
        """Whether a thing has always been in plain sight, under its own name, and no player's."""
        return id not in self._unusual_ids and id != self._taken_for_player

    @cached_property
    def ever_withheld(self) -> set[str]:
        """All that may ever have been concealed or `known-as`. Any other thing always shows."""
        found = {GM_ONLY, *(id for id, each in self._unusual if each.concealed or each.aliased)}
        while kept := {id for id, e in self._unusual if {e.owned_by, e.made_by} & found} - found:
            found |= kept
        return found

    # Names

    def alias(self, id: str) -> str:
        """What the viewer knows it as, if not by its own name."""
        thing = None if self.is_gm or self._ended_ordinary(id) else self.thing(id)
        return thing.known_as if thing else ""

    def name(self, thing: Thing) -> str:
        return self.alias(thing.id) or thing.name

    def name_of(self, id: str) -> str:
        """Of a thing that the viewer sees, even if it has been removed."""
        return self.alias(id) or self._history(id)[-1].name

    def mob(self, thing: Thing) -> str:
        """The name that it is counted under, as in "Raider ×4". Most things have their own."""
        mob = mob_of(thing)
        return self.alias(thing.id) or mob or thing.name

    def is_macro(self, verb: str) -> bool:
        """A macro's name is the GM's own text, which players do not get."""
        built_in = self.table.ruleset
        assert isinstance(built_in, Registry)
        return verb not in built_in.verbs

    def called(self, name: str) -> Iterator[Thing]:
        """What the viewer has known by this name: those on the table first, then the latest."""
        key = canonical(name)
        present = [t.id for t in self.table.things(Thing) if canonical(self.name(t)) == key]
        yield from (self.table.state(id) for id in present if self.has_ever_seen(id))
        for id in log_index.ids_named(self.journal, key):
            thing = None if id in present else self.thing(id)
            if thing and not self.alias(id) and self.has_ever_seen(id):
                yield thing

    # What a thing holds

    def pools(self, holder: Thing) -> dict[str, Pool]:
        if isinstance(holder, Prepared):
            return {}
        if self.is_gm:
            return holder.pools
        if not (self.is_players(holder.id) and self.has_ever_seen(holder.id)):
            return {}
        return {name: pool for name, pool in holder.pools.items() if not holder.is_secret(name)}

    def traits(self, thing: Thing) -> dict[str, Value]:
        """For players, each as it stood before any secret change."""
        return thing.traits if self.is_gm else as_known(thing.traits, thing.secret_traits)

    def effects(self, bearer: Thing, at: Position = END) -> dict[str, Effect]:
        return {key: each for key, each in bearer.effects.items() if self.sees_effect(each, at)}

    def sees_effect(self, effect: Effect, at: Position = END) -> bool:
        """Whether the viewer may see this effect. The caller has already checked its bearer."""
        return self.is_gm or not (
            effect.secret or (effect.source and not self.sees(effect.source, at))
        )
