"""What a rule system declares, and the points at which it plugs into the core.

The table and the decision are built on these, so their types are parameters here.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any, Generic, NamedTuple, TypeVar

from tracker.core.events.pools import PoolGained, PoolSpent, Posting
from tracker.core.phrases import Words
from tracker.core.rulebook import Rule
from tracker.core.state import Actor, Character, Deadline, Effect, Event, Modifier, Thing, Value
from tracker.core.values import NUMBER, Form
from tracker.record import Frozen, Struct, field, replace

TableT = TypeVar("TableT")
DecisionT = TypeVar("DecisionT")


class Trait(Frozen):
    """A key for `set` and for the line that creates a thing.

    `assign(decision, thing, text)`, if given, takes the place of `form` and emits what it means.
    """

    name: str
    about: str
    form: Form = NUMBER
    on: type[Thing] = Character
    default: Value = 0
    assign: Callable[[Any, Any, str], None] | None = None


class StatRule(Frozen):
    """How a stat is worked out. A name that ends in `*` covers every stat that starts so.

    formula: its value if the sheet has none, or a function of the table and the thing that gives
        that formula. Where the sheet has a number, any change that modifiers make to the formula
        carries through to it.
    groups: for a stat that is rolled, the other selectors that reach it, such as `saves`.
    rolled_as: for a score, the formula that a check of it uses, such as `@str-mod`.
    short: other names for it.
    derived: a sheet need not give it, so a reply notes only what its formula lacks.
    """

    name: str
    formula: str | Callable[[Any, Any], str] = ""
    groups: tuple[str, ...] = ()
    rolled_as: str = ""
    short: tuple[str, ...] = ()
    on: type[Thing] = Character
    derived: bool = False


class PoolType(Frozen):
    """How pools of one name behave, whoever holds them.

    overflows: `gain` and `adjust` may pass the maximum.
    permanent: a system's rules read it, so `unset` cannot remove it.
    on_demand: anyone gets the pool, empty, when it is first posted to.
    short: its label where room is tight.
    quiet: the table leaves it out while it is 0.
    line: for a track rather than a bar, a function of the table that gives where trouble starts.
    """

    name: str
    gain: type[Posting] = PoolGained
    spend: type[Posting] = PoolSpent
    overflows: bool = False
    allows_negative: bool = False
    on_demand: bool = False
    short: str = ""
    quiet: bool = False
    permanent: bool = False
    line: Callable[[Any], int] | None = None


class Due(Struct):
    """One moment. `fire(decision, thing)` must emit an event after which it is no longer due."""

    key: str
    when: Deadline
    label: Words
    fire: Callable[[Any, Any], None]


class Routine(Struct):
    """Periodic work, which counts from when it is first scheduled and stops when it no longer is.

    `fire(decision, thing, periods)` pays it out. `periods` is 1 unless it `merges`, which suits
    work without dice that changes only its own thing; `needed` is then how many finish it,
    and `posts` is the pool that it changes, with the amount for each period.
    """

    key: str
    period: int
    label: Words
    fire: Callable[[Any, Any, int], None]
    merges: bool = False
    needed: int | None = None
    posts: tuple[str, int] | None = None


class Watch(NamedTuple):
    """The clock must stop as one of a thing's pools rises to `edge`, or falls below it."""

    pool: str
    edge: int


class UntimedNotice(Struct):
    """Something that is coming but is not on the clock, with `when` in a word."""

    when: str
    label: Words


Scheduled = Due | Routine | UntimedNotice | Watch


class Need(NamedTuple):
    """Something that waits for the GM for as long as the state lasts.

    `answer` is the line that settles it, if there is one. A higher `urgency` is listed first.
    `views.needs` fills in `about`, the id of the thing that it concerns.
    """

    text: str
    answer: str = ""
    urgency: int = 0
    about: str = ""


class Status(NamedTuple):
    """How a fighter is, in the game's word.

    acts: it may act. rolls: it cannot, but has something to roll on its turn. dead: for good.
    """

    name: str
    acts: bool = False
    rolls: bool = False
    dead: bool = False


OK = Status("ok", acts=True)


class DamageKind(NamedTuple):
    name: str
    energy: bool = False


class Damage(Frozen):
    """One blow. `area` damage fills a space. No defence applies to `unmitigated` damage.

    piercing: it is armour-piercing. armour_counted: the attack has allowed for armour already.
    absorbed: what temporary hit points have taken of it.
    """

    amount: int
    reason: str
    kind: str = ""
    area: bool = False
    unmitigated: bool = False
    piercing: bool = False
    armour_counted: bool = False
    absorbed: int = 0

    def less(self, stopped: int) -> "Damage":
        return replace(self, amount=max(self.amount - stopped, 0))


class Stage(IntEnum):
    """The order in which defences meet a blow. `BODY` is for things that have no `hp`."""

    IMMUNITY = 1
    ARMOUR = 2
    SHIELD = 3
    TEMPORARY = 4
    BODY = 5


class Badge(NamedTuple):
    """A few words on a thing's row of the table."""

    text: str
    urgent: bool = False


class Section(NamedTuple):
    """Part of a sheet: rows of a label and its value."""

    title: str
    rows: Sequence[tuple[str, str]]


class SystemHooks(Frozen, Generic[TableT, DecisionT], kw_only=True):
    """All that the core asks of one rule system. docs/adding-a-system.md explains each field."""

    name: str
    rules: Sequence[Rule] = ()
    traits: Sequence[Trait] = ()
    stats: Sequence[StatRule] = ()
    short_names: Mapping[str, str] = field(default_factory=dict)
    pools: Sequence[PoolType] = ()
    damage_kinds: Sequence[DamageKind] = ()

    modifiers: Callable[[TableT, Thing], Iterable[Modifier]] | None = None
    granted_stats: Callable[[TableT, Thing], Iterable[str]] | None = None
    traits_set: Callable[[DecisionT, Thing], None] | None = None
    status: Callable[[TableT, Actor], Status | None] | None = None
    roll_changes: Mapping[str, Callable[[DecisionT, Any, Any, str], Any]] = field(
        default_factory=dict
    )

    schedule: Callable[[TableT, Thing], Iterable[Scheduled]] | None = None
    reactions: Mapping[type[Event], Callable[[DecisionT, Any, Any], None]] = field(
        default_factory=dict
    )
    turn_began: Callable[[DecisionT, Actor], None] | None = None
    turn_ended: Callable[[DecisionT, Actor], None] | None = None
    owns_effect: Callable[[Effect], bool] | None = None
    effect_ended: Callable[[DecisionT, Thing, Effect, str], None] | None = None

    defences: Mapping[Stage, Callable[[DecisionT, Thing, Damage], Damage | None]] = field(
        default_factory=dict
    )
    wounded: Callable[[DecisionT, Thing, Damage], None] | None = None
    healing: Callable[[DecisionT, Thing, int, str], bool] | None = None

    fields: Callable[[TableT, Thing], Mapping[str, object]] | None = None
    badges: Callable[[TableT, Thing], Iterable[Badge]] | None = None
    sheet: Callable[[TableT, Thing], Iterable[Section]] | None = None
    players_sheet: Callable[[TableT, Thing], Iterable[tuple[Words, Words]]] | None = None
    needs: Callable[[TableT, Thing], Iterable[Need]] | None = None
    banner: Callable[[TableT], Iterable[str]] | None = None
