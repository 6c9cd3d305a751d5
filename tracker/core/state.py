"""The state of each kind of aggregate. All of it is immutable, and made by applying events."""

from bisect import bisect_left
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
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


class Slot(Record):
    """One turn in the order, which several may share under a `label`.

    extra: it is a further turn for its members.
    acted: its turn in this round has begun. late: it joined after its place in this round.
    sitting_out: members who had their turn in this round before they joined it.
    began: the number of its turn that has begun and not ended, or 0.
    holding: that turn is delayed or readied. readied: for what.
    """

    rank: Rank
    members: tuple[str, ...]
    label: str = ""
    extra: bool = False
    acted: bool = False
    late: bool = False
    sitting_out: tuple[str, ...] = ()
    began: int = 0
    holding: bool = False
    readied: str = ""

    @property
    def initiative(self) -> int | float:
        return -self.rank[0]

    @property
    def initiative_text(self) -> str:
        return format(Decimal(repr(self.initiative)), "f")

    @property
    def waiting(self) -> bool:
        """Whether its turn in this round is still to come."""
        return not (self.acted or self.late or len(self.sitting_out) == len(self.members))

    @property
    def taking_part(self) -> tuple[str, ...]:
        """The members whose turn it is in this round."""
        out = set(self.sitting_out)
        return tuple(id for id in self.members if id not in out) if out else self.members


class Fight(State, kw_only=True, dict=True):
    """`number`, `joined` and `turns` count across all fights. `order` is sorted by rank.

    turn: the rank of the slot that is acting, or None between rounds.
    reached: the furthest rank that this round has come to. A moved slot may act behind it.
    interrupted: the ranks whose turns go on once the present one is over, the latest last.
    left_after_acting: those who have had their turn in this round and left.
    """

    TAG = "fight"
    number: int = 0
    joined: int = 0
    turns: int = 0
    round: int = 0
    order: tuple[Slot, ...] = ()
    turn: Rank | None = None
    reached: Rank | None = None
    interrupted: tuple[Rank, ...] = ()
    left_after_acting: tuple[str, ...] = ()

    @property
    def running(self) -> bool:
        return self.round > 0

    @property
    def active(self) -> Slot | None:
        """The slot that is acting, with only the members whose turn it is."""
        slot = self.slot_at(self.turn) if self.turn else None
        if slot and slot.sitting_out:
            return replace(slot, members=slot.taking_part, sitting_out=())
        return slot

    @property
    def upcoming(self) -> list[Slot]:
        """The turns after this one, in order: the rest of this round, and then all of the next."""
        resumed = filter(None, map(self.slot_at, reversed(self.interrupted)))
        return [*resumed, *(slot for slot in self.order if slot.waiting), *self.order]

    def slot_at(self, rank: Rank) -> Slot | None:
        place = bisect_left(self.order, rank, key=lambda slot: slot.rank)
        return next((slot for slot in self.order[place : place + 1] if slot.rank == rank), None)

    def slots_of(self, id: str) -> Sequence[Slot]:
        return self._slots_by_member.get(id, ())

    def slot_of(self, id: str) -> Slot | None:
        """The first of a fighter's slots."""
        return next(iter(self.slots_of(id)), None)

    @cached_property
    def _slots_by_member(self) -> dict[str, list[Slot]]:
        slots: dict[str, list[Slot]] = {}
        for slot in self.order:
            for id in slot.members:
                slots.setdefault(id, []).append(slot)
        return slots

    def rank_at(self, initiative: int | float) -> Rank:
        """An unused rank, after all who have that initiative."""
        return -initiative, self.joined

    def rank_before(self, rank: Rank) -> Rank:
        """An unused rank, with none between it and the given one."""
        return *rank[:-1], rank[-1] - 1, self.joined

    def has_reached(self, rank: Rank) -> bool:
        return self.reached is not None and self.reached >= rank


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
