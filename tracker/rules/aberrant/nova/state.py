"""What gadgets and devices have in common, and the events that change it."""

from typing import ClassVar, Self

from tracker.api import DAY, Actor, Event, Form, Modifier, Posting, Record, Value, replace, slug

QUANTUM_POOL, WILLPOWER, BATTERY = "quantum-pool", "willpower", "battery"
MONTH = 30 * DAY
RATED = ("power", "attribute", "ability", "mega", "enhancement")
MOST_DOTS = 30
DOTS = Form(least=0, most=MOST_DOTS, signed=False)
GRADES = ("minor", "moderate", "major")


class Fitting(Record):
    """A trait built into an item. `known` is the maker's rating, or the studied subject's.

    least_quantum: the power's minimum Quantum. split: the effect levels that stand for Quantum.
    pool, users: the traits that a device's power rolls, and who can use it, if it has its own.
    """

    kind: str
    name: str
    dots: int
    known: int
    level: int = 1
    source: str = "own"
    augments: bool = False
    uses: int = 0
    effect: int = 0
    secret: bool = False
    least_quantum: int = 0
    split: int = 0
    pool: tuple[str, ...] = ()
    users: str = ""

    @property
    def key(self) -> str:
        return slug(self.name)

    def __str__(self) -> str:
        return f"{self.name} {'+' if self.augments else ''}{self.dots}"


class Drawback(Record):
    """What a flaw does to a user. `cost` and `gain` are a pool and an amount, for each use."""

    modifiers: tuple[Modifier, ...] = ()
    cost: tuple[str, int] | None = None
    gain: tuple[str, int] | None = None
    secret: bool = False


class Item(Actor, kw_only=True):
    """A gadget or a device.

    UNIT: what its price is counted in. HAS_DIFFICULTY: its design makes the work harder.
    LEARNED: the kinds of trait that its maker must have, or study.
    OPTIONS: the keys that are chosen as a design starts, each with how that line writes it.
    EXTRAS: what `fit` adds by a bare number.
    extras: how much battery, health, soak, damage or amplifier it has.
    studied: the seconds of study done, counting any that is under way until `studies_until`.
    period: while work goes on, the time for each roll. cost: fixed once work starts.
    maker_was: the maker's traits, if they have been removed.
    secret_design: part of it was fitted in secret, so its bill is the GM's.
    unworn: its fittings before they began to decay, if they have.
    """

    TAG: ClassVar[str] = "gadget or device"
    UNIT: ClassVar[str]
    HAS_DIFFICULTY: ClassVar[bool] = False
    LEARNED: ClassVar[tuple[str, ...]]
    OPTIONS: ClassVar[dict[str, str]] = {}
    EXTRAS: ClassVar[tuple[str, ...]] = ()
    maker: str
    quantum: int
    status: str = "design"
    fittings: dict[str, Fitting] = {}
    extras: dict[str, int] = {}
    flaws: tuple[tuple[str, str], ...] = ()
    progress: int = 0
    failures: int = 0
    studied: int = 0
    studies_until: int | None = None
    period: int | None = None
    cost: int | None = None
    expires: int | None = None
    soak: int = 0
    broke_from: str = ""
    maker_was: dict[str, Value] = {}
    secret_design: bool = False
    lethal_soak: int | None = None
    drawbacks: tuple[Drawback, ...] = ()
    unworn: dict[str, Fitting] = {}

    @property
    def soaks(self) -> tuple[int, int]:
        """Its bashing and its lethal soak."""
        return self.soak, self.soak if self.lethal_soak is None else self.lethal_soak

    @property
    def autonomous(self) -> bool:
        """Whether it acts alone, and so rolls only its own dice."""
        return False

    @property
    def made_by(self) -> str:
        return self.maker

    @property
    def carried(self) -> bool:
        return True

    @property
    def down(self) -> bool:
        return self.status in ("broken", "exploded")

    @property
    def usable(self) -> bool:
        return self.status in ("ready", "degrading")

    @property
    def unfinished(self) -> bool:
        return self.status in ("design", "building", "botched")

    def without_secrets(self) -> Self:
        """The item as players know it. Extras do not say which were secret, so all are left out."""
        if not self.secret_design:
            return self
        return replace(
            self,
            fittings={key: each for key, each in self.fittings.items() if not each.secret},
            drawbacks=tuple(each for each in self.drawbacks if not each.secret),
            extras={},
        )

    def extra(self, what: str) -> int:
        return self.extras.get(what, 0)

    def dots(self, key: str) -> int:
        return self.fittings[key].dots if key in self.fittings else 0


class QuantumSpent(Posting):
    TOPIC = "quantum-spent"


class QuantumRegained(Posting):
    TOPIC = "quantum-regained"


class WillpowerSpent(Posting):
    TOPIC = "willpower-spent"


class TraitFitted(Event):
    """With 0 dots, the trait is taken out."""

    TOPIC = "trait-fitted"
    fitting: Fitting

    def apply(self, item: Item) -> Item:
        fittings = {**item.fittings, self.fitting.key: self.fitting}
        if not self.fitting.dots:
            del fittings[self.fitting.key]
        secret = item.secret_design or self.fitting.secret
        return replace(item, fittings=fittings, secret_design=secret)


class ExtraFitted(Event):
    TOPIC = "extra-fitted"
    what: str
    amount: int
    secret: bool = False

    def apply(self, item: Item) -> Item:
        extras = {**item.extras, self.what: self.amount}
        return replace(item, extras=extras, secret_design=item.secret_design or self.secret)


class FlawAdded(Event):
    TOPIC = "flaw-added"
    grade: str
    text: str
    secret: bool = False
    drawback: Drawback | None = None

    def apply(self, item: Item) -> Item:
        if self.drawback:
            item = replace(item, drawbacks=(*item.drawbacks, self.drawback))
        flaws = (*item.flaws, (self.grade, self.text))
        return replace(item, flaws=flaws, secret_design=item.secret_design or self.secret)


class WorkBegan(Event):
    TOPIC = "work-began"
    period: int
    studied: int
    studies_until: int | None = None

    def apply(self, item: Item) -> Item:
        begun = replace(item, status="building", period=self.period, studied=self.studied)
        return replace(begun, studies_until=self.studies_until)


class StudyFinished(Event):
    TOPIC = "study-finished"

    def apply(self, item: Item) -> Item:
        return replace(item, studies_until=None)


class WorkStopped(Event):
    TOPIC = "work-stopped"
    studied: int

    def apply(self, item: Item) -> Item:
        return replace(item, period=None, studies_until=None, studied=self.studied)


class WorkRolled(Event):
    """`failures` counts those in a row."""

    TOPIC = "work-rolled"
    progress: int
    failures: int = 0

    def apply(self, item: Item) -> Item:
        return replace(item, progress=self.progress, failures=self.failures)


class ItemFinished(Event):
    TOPIC = "item-finished"
    cost: int
    expires: int
    soak: int = 0
    lethal_soak: int | None = None

    def apply(self, item: Item) -> Item:
        idle = replace(
            item, period=None, studies_until=None, progress=max(item.progress, self.cost)
        )
        tough = replace(idle, soak=self.soak, lethal_soak=self.lethal_soak)
        return replace(tough, status="ready", cost=self.cost, expires=self.expires)


class ItemUsed(Event):
    TOPIC = "item-used"
    user: str
    trait: str


class ItemBroke(Event):
    TOPIC = "item-broke"
    reason: str
    exploded: bool = False

    def apply(self, item: Item) -> Item:
        status = "exploded" if self.exploded else "broken"
        return replace(item, status=status, period=None, studies_until=None, broke_from=self.reason)


class ItemMended(Event):
    TOPIC = "item-mended"

    def apply(self, item: Item) -> Item:
        finished = item.cost is not None and item.progress >= item.cost
        return replace(item, status="ready" if finished else "building" if item.cost else "design")


class ItemPriced(Event):
    TOPIC = "item-priced"
    cost: int

    def apply(self, item: Item) -> Item:
        progress = max(item.progress, self.cost) if item.usable else item.progress
        return replace(item, cost=self.cost, progress=progress)


class MakerDeparted(Event):
    TOPIC = "maker-departed"
    traits: dict[str, Value]

    def apply(self, item: Item) -> Item:
        return replace(item, maker_was=self.traits)
