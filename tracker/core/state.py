"""The state of each kind of aggregate. All of it is immutable, and made by applying events."""

from typing import Any, ClassVar, Self, TypeVar

from tracker.record import Record, replace

Value = int | str | bool | None

Rank = tuple[int | float, ...]
"""A position in the turn order: minus the initiative, then numbers that break ties."""

# The aggregates that every campaign has one of.
CLOCK, DICE, FIGHT, RULES, STORY, START = "clock", "dice", "fight", "rules", "story", "start"


GM_ONLY = "secret"
"""As a cause, in the place of a thing's id: something that only the GM knows of."""

KNOWN_AS = "known-as"
"""The trait that holds the only name that players get for a thing."""


class Part(Record):
    """One rule system's own facts about an aggregate."""

    TAG: ClassVar[str]


PartT = TypeVar("PartT", bound=Part)


class State(Record, kw_only=True):
    TAG: ClassVar[str]
    id: str
    parts: dict[str, Any] = {}

    def part(self, kind: type[PartT]) -> PartT | None:
        return self.parts.get(kind.TAG)

    def with_part(self, part: Part) -> Self:
        return replace(self, parts={**self.parts, part.TAG: part})


class Event(Record):
    """A fact. Applying it never rolls, checks, or reads a rule.

    To change an event's shape, raise `class_version` and add a static method
    `upcast_v1_v2(fields)` that edits the stored fields in place.
    """

    TOPIC: ClassVar[str]
    class_version: ClassVar[int] = 1

    def apply(self, state: Any) -> State | None:
        unchanged: State = state
        return unchanged


class Created(Event):
    """The first event of an aggregate."""

    def create(self, id: str) -> State:
        raise NotImplementedError


def apply_event(id: str, state: State | None, event: Event) -> State | None:
    return event.create(id) if isinstance(event, Created) else event.apply(state)


Regen = tuple[int | str, int]
"""An amount, which is a number or dice and has a minus sign for decay, and a period in seconds."""


class Pool(Record):
    """A balance, with all that it has gained and spent under each heading.

    item: it counts something carried, and is left off the table's rows and gauges.
    """

    value: int = 0
    max: int | None = None
    reset: str = ""
    regen: Regen | None = None
    gained: dict[str, int] = {}
    spent: dict[str, int] = {}
    secret: bool = False
    item: bool = False

    @property
    def room(self) -> int | None:
        return None if self.max is None else max(self.max - self.value, 0)

    def __str__(self) -> str:
        return str(self.value) if self.max is None else f"{self.value}/{self.max}"


class Deadline(Record):
    """A moment on the clock. While the same fight lasts, it also waits for a turn to come up."""

    at: int
    fight: int = 0
    rank: Rank | None = None


class Until(Record):
    """When an effect ends, by `edge`. Turns are numbered by `Fight.turns`.

    scene, round: at the end of the present one. turn: at the end of turn `after`.
    start, end: at that edge of the first turn that `who` begins after turn `after`.
    """

    edge: str
    who: str = ""
    after: int = 0


class Term(Record, array_like=True):
    """One labelled number in a sum."""

    label: str
    amount: int

    def __str__(self) -> str:
        label = self.label.replace("[", "(").replace("]", ")")
        return f"{self.amount:+}{label and f'[{label}]'}"


class Modifier(Record, array_like=True):
    """A change to the stats that `stat` selects: one by name, or a group such as `saves`.

    `amount` may be a formula. `source` is its label. Modifiers of one `type` do not add up.
    """

    stat: str
    amount: int | str
    source: str = ""
    type: str = ""


class Terms(Record):
    """What an effect does while it lasts, and what a condition gives an effect of its name.

    turn_start, turn_end: lines to run, in which `$who` is the bearer.
    save: the stat and the DC of a check that ends it, due at the end of each of the bearer's turns.
    on_failure: with this line, the save is due at once and is made only once.
    """

    modifiers: tuple[Modifier, ...] = ()
    no_actions: bool = False
    turn_start: str = ""
    turn_end: str = ""
    save: tuple[str, int | None] | None = None
    on_failure: str = ""


NO_TERMS = Terms()


class Weapon(Record):
    """`damage` and `attack` may hold `@` references. An attack spends `cost` of `uses`."""

    name: str
    damage: str
    attack: str | None = None
    skill: str = ""
    kind: str = ""
    crit: int | None = None
    ranged: bool = False
    ap: bool = False
    uses: str = ""
    cost: int = 1


class Effect(Record):
    """Something that lasts. One with the same `key` replaces it; `data` is its system's own."""

    name: str
    key: str
    ends: Deadline | None = None
    until: Until | None = None
    note: str = ""
    source: str = ""
    data: dict[str, int | str] = {}
    secret: bool = False
    terms: Terms = NO_TERMS
    save_due: bool = False


class Thing(State, kw_only=True):
    """Anything with a name.

    cycles: when each running routine began, and its period.
    closed_pools: pools that were removed, kept for their running totals.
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

    @property
    def concealed(self) -> bool:
        return self.hidden or self.offstage

    @property
    def made_by(self) -> str:
        """The id of its maker or hive. It is concealed with that, unless it is a player's."""
        return ""

    def without_secrets(self) -> Self:
        """Itself, less whatever its own system keeps from the players."""
        return self

    def balance(self, pool: str) -> int:
        return self.pools[pool].value if pool in self.pools else 0


class Actor(Thing, kw_only=True):
    """A thing that is somewhere, and can be hurt or take a turn. It is listed under its owner."""

    TAG: ClassVar[str] = "character or object"
    place: str = START
    owner: str = ""
    weapons: dict[str, Weapon] = {}
    last_weapon: str = ""

    @property
    def down(self) -> bool:
        return "hp" in self.pools and self.pools["hp"].value <= 0

    @property
    def carried(self) -> bool:
        """Whether it goes wherever its owner goes."""
        return False


class Character(Actor, kw_only=True):
    """`mob` is the name that it shares with those made by the same `count`."""

    TAG = "character"
    mob: str = ""


class Place(Thing):
    TAG = "place"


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


class Rest(Record):
    """A short or long rest, and the pools that its recovery goes into first."""

    kind: str
    who: tuple[str, ...]
    into: tuple[str, ...] = ()


class Clock(State, kw_only=True):
    """`resume` is where an interrupted wait was going, and `rest` is the rest that it was."""

    TAG = "clock"
    now: int = 0
    resume: int = 0
    rest: Rest | None = None


class Story(State, kw_only=True):
    """Where play is. `session` is 0 between sessions; scenes count from 1, titled or not."""

    TAG = "story"
    place: str = START
    sessions: int = 0
    session: int = 0
    session_title: str = ""
    scene: int = 1
    scene_title: str = ""
    session_secret: bool = False
    scene_secret: bool = False


class HouseRules(State, kw_only=True):
    """`systems` is None while nothing has been chosen, which means all of them."""

    TAG = "rules"
    game: str = ""
    systems: tuple[str, ...] | None = None
    conditions: dict[str, Terms] = {}
    values: dict[str, Value] = {}
    aliases: dict[str, str] = {}


class DiceTray(State):
    """The stream of every roll. Rolls change nothing by themselves."""

    TAG = "dice"
