"""Things: the aggregates that have a name."""

from typing import ClassVar, Self, TypeGuard

from tracker.engine.state.base import START, Part, State, Value
from tracker.engine.state.effects import Effect
from tracker.engine.state.pools import Pool
from tracker.engine.state.powers import Power, Powers
from tracker.engine.state.secrets import Secrets
from tracker.engine.state.weapons import Weapon
from tracker.structs import replace
from tracker.text import slug

PLAYER = "player"
KNOWN_AS = "known-as"
"""The trait that holds the only name that players get for a thing."""


class Confidants(Part):
    """The ids of the players' characters to whom a hidden thing was revealed."""

    TAG = "confidants"
    ids: tuple[str, ...] = ()


class Description(Part):
    """text: for whoever knows of the thing. secret: for the GM.

    names: the ids of the things that `text` named when it was written.
    """

    TAG = "description"
    text: str = ""
    names: tuple[str, ...] = ()
    secret: str = ""


class Thing(State, kw_only=True):
    """Anything with a name.

    cycles: when each running routine began, and its period.
    closed_pools: pools that were removed, kept for their running totals.
    secret_traits: the traits that are kept from players, with what they see instead.
    """

    TAG: ClassVar[str] = "thing"
    name: str
    hidden: bool = False
    offstage: bool = False
    traits: dict[str, Value] = {}
    pools: dict[str, Pool] = {}
    effects: dict[str, Effect] = {}
    cycles: dict[str, tuple[int, int]] = {}
    closed_pools: dict[str, Pool] = {}
    secret_traits: Secrets[Value] = {}

    @property
    def is_player(self) -> bool:
        """Whether it is itself marked `player=yes`. `Table.is_players` counts belongings too."""
        return self.traits.get(PLAYER) is True

    @property
    def known_as(self) -> str:
        return str(self.traits.get(KNOWN_AS) or "")

    @property
    def concealed(self) -> bool:
        return self.hidden or self.offstage

    @property
    def description(self) -> Description:
        return self.part(Description) or Description()

    @property
    def confidants(self) -> tuple[str, ...]:
        return (self.part(Confidants) or Confidants()).ids

    def is_hidden_from(self, player: str) -> bool:
        """`player` is a character's id, or is empty for the whole table."""
        return self.hidden and player not in self.confidants

    @property
    def owned_by(self) -> str:
        """Its owner's id, if it has one."""
        return ""

    @property
    def made_by(self) -> str:
        """The id of its maker or hive. It is concealed with that, unless it is a player's."""
        return ""

    @property
    def carried(self) -> bool:
        """Whether it goes wherever its owner goes."""
        return False

    def without_secrets(self) -> Self:
        """Itself, less whatever its own system keeps from the players."""
        return self

    def with_pool(self, name: str, pool: Pool) -> Self:
        return replace(self, pools={**self.pools, name: pool})

    def with_effect(self, effect: Effect) -> Self:
        return replace(self, effects={**self.effects, effect.key: effect})

    def balance(self, pool: str) -> int:
        return self.pools[pool].value if pool in self.pools else 0

    def number(self, name: str) -> int | None:
        """The whole number that the sheet has under this name, before any modifier."""
        if name in self.pools:
            return self.pools[name].value
        value = self.traits.get(name)
        return value if type(value) is int else None

    def is_secret(self, name: str) -> bool:
        """Whether the value under this name is kept from the players."""
        return name in self.secret_traits or (name in self.pools and self.pools[name].secret)

    def is_counter(self, name: str) -> bool:
        """Whether a pool or an item, and not a trait, has the value. No modifier changes those."""
        return name in self.pools and not self.pools[name].trait

    def effects_named(self, name: str) -> list[Effect]:
        wanted = slug(name)
        return [effect for effect in self.effects.values() if slug(effect.name) == wanted]


class Actor(Thing, kw_only=True):
    """A thing that is somewhere, and can be hurt or take a turn. It is listed under its owner."""

    TAG: ClassVar[str] = "character or object"
    place: str = START
    owner: str = ""
    weapons: dict[str, Weapon] = {}
    last_weapon: str = ""
    secret_weapons: Secrets[Weapon] = {}

    @property
    def owned_by(self) -> str:
        return self.owner

    @property
    def down(self) -> bool:
        return "hp" in self.pools and self.pools["hp"].value <= 0


class Character(Actor, kw_only=True):
    """`mob` is the name that it shares with those made by the same `count`."""

    TAG = "character"
    mob: str = ""

    @property
    def powers(self) -> dict[str, Power]:
        return held.held if (held := self.part(Powers)) else {}

    def without_secrets(self) -> Self:
        known = {key: power for key, power in self.powers.items() if not power.secret}
        return self.with_part(Powers(known)) if self.part(Powers) else self


class Place(Thing):
    TAG = "place"


class StoryElement(Thing):
    """A thing that never fights and is nowhere: a faction, a quest, a clue or a progress clock."""

    TAG = "faction, quest, clue or clock"


class Group(Thing, kw_only=True):
    TAG = "group"
    members: tuple[str, ...] = ()


class Timer(Thing, kw_only=True):
    TAG = "timer"
    started: int
    period: int
    repeats: bool = False
    fired: int = 0
    stops: bool = False
    lines: str = ""

    def left(self, now: int) -> int:
        if self.repeats:
            return self.period - (now - self.started) % self.period
        return max(self.started + self.period - now, 0)


def is_player_character(thing: Thing) -> TypeGuard[Character]:
    return isinstance(thing, Character) and thing.is_player


def weapons_of(thing: Thing) -> dict[str, Weapon]:
    return thing.weapons if isinstance(thing, Actor) else {}


def powers_of(thing: Thing) -> dict[str, Power]:
    return thing.powers if isinstance(thing, Character) else {}


def mob_of(thing: Thing) -> str:
    return thing.mob if isinstance(thing, Character) else ""


def number_in_mob(thing: Thing) -> str:
    """The 2 of Raider-2. Empty for one who is in no mob, or has been given another name."""
    mob, _, number = thing.name.rpartition("-")
    return number if mob and mob == mob_of(thing) and number.isdecimal() else ""
