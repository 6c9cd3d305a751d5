"""A blow, the defences that it meets, and the status that it leaves."""

from collections import Counter
from enum import IntEnum
from itertools import accumulate, chain, pairwise, repeat
from typing import ClassVar, NamedTuple

from tracker.engine.events.pools import Reason
from tracker.engine.state.things import Thing
from tracker.structs import Frozen, field, replace


class Status(Frozen):
    """How a fighter is, in the game's word.

    acts: it may act. rolls: it cannot, but has something to roll on its turn. dead: for good.
    """

    OK: ClassVar["Status"]
    DEAD: ClassVar["Status"]
    name: str
    acts: bool = False
    rolls: bool = False
    dead: bool = False


Status.OK = Status("ok", acts=True)
Status.DEAD = Status("dead", dead=True)


class DamageKind(NamedTuple):
    """same_as: the kind for which this is another name. meets_armour: false for ability damage."""

    name: str
    energy: bool = False
    same_as: str = ""
    meets_armour: bool = True


class Parts(Frozen):
    """An amount of damage, by kind. A part with no kind has that of the whole blow."""

    by_kind: tuple[tuple[str, int], ...] = ()

    @staticmethod
    def of(amount: int, kind: str = "") -> "Parts":
        return Parts(((kind, amount),))

    @property
    def total(self) -> int:
        return sum(amount for _, amount in self.by_kind)

    def __add__(self, other: "Parts | int") -> "Parts":
        """A plain number, such as a critical's bonus, goes to the first part."""
        if isinstance(other, int):
            other = Parts.of(other, self.by_kind[0][0] if self.by_kind else "")
        summed: dict[str, int] = {}
        for kind, amount in (*self.by_kind, *other.by_kind):
            summed[kind] = summed.get(kind, 0) + amount
        return Parts(tuple(summed.items()))

    def __mul__(self, times: int) -> "Parts":
        return Parts(tuple((kind, amount * times) for kind, amount in self.by_kind))

    def __str__(self) -> str:
        """Such as `4 + 6 fire`."""
        return " + ".join(f"{amount} {kind}".strip() for kind, amount in self.by_kind)

    def at_least(self, least: int) -> "Parts":
        """With the first part raised to `least`, and no other below 0."""
        floors = chain([least], repeat(0))
        pairs = zip(self.by_kind, floors, strict=False)
        return Parts(tuple((kind, max(amount, floor)) for (kind, amount), floor in pairs))

    def of_kind(self, kind: str) -> "Parts":
        """With that kind for the part that has none."""
        return sum((Parts.of(amount, own or kind) for own, amount in self.by_kind), Parts())

    def divided(self, divisor: int, *, nearest: bool) -> "Parts":
        """A share of each part, rounded so that they add up to that share of the whole."""
        totals = accumulate(amount for _, amount in self.by_kind)
        so_far = [0, *((total + nearest * (divisor // 2)) // divisor for total in totals)]
        pairs = zip(self.by_kind, pairwise(so_far), strict=True)
        return Parts(tuple((kind, end - start) for (kind, _), (start, end) in pairs))


class Damage(Frozen):
    """One blow. `area` damage fills a space. No defence applies to `unmitigated` damage.

    piercing: it is armour-piercing. armour_counted: the attack has allowed for armour already.
    absorbed: what temporary hit points have taken of it.
    mixed: its parts, if it has several kinds. `amount` is then their sum, and `kind` the first's.
    stopped_by: how much each piece of armour has stopped of it. Its parts share this tally.
    """

    amount: int
    reason: Reason
    kind: str = ""
    area: bool = False
    unmitigated: bool = False
    piercing: bool = False
    armour_counted: bool = False
    absorbed: int = 0
    mixed: Parts | None = None
    stopped_by: Counter[str] = field(default_factory=Counter)

    @property
    def parts(self) -> Parts:
        return self.mixed or Parts.of(self.amount, self.kind)

    def with_parts(self, parts: Parts) -> "Damage":
        mixed = parts if len(parts.by_kind) > 1 else None
        return replace(self, amount=parts.total, kind=parts.by_kind[0][0], mixed=mixed)

    def each_part(self) -> list["Damage"]:
        """A blow for each of its kinds."""
        if not self.mixed:
            return [self]
        return [self.with_parts(Parts.of(amount, kind)) for kind, amount in self.mixed.by_kind]

    def less(self, stopped: int) -> "Damage":
        """What is left of it. Its parts are used up in order."""
        left = Parts()
        for part in self.each_part():
            left += Parts.of(max(part.amount - stopped, 0), part.kind)
            stopped = max(stopped - part.amount, 0)
        return self.with_parts(left)

    def stop(self, armour: str, rating: int) -> int:
        """How much of this part the named armour stops. It counts once against a whole blow."""
        stopped = max(min(rating - self.stopped_by[armour], self.amount), 0)
        self.stopped_by[armour] += stopped
        return stopped


class Healing(Frozen):
    """Healing on its way to `hp`. A system that mends the target itself marks it `done`."""

    target: Thing
    amount: int
    reason: str
    done: bool = False


class Stage(IntEnum):
    """The order in which defences meet a blow.

    The first three are given each part alone, and the others all that is left of the blow.
    `DIVERSION` takes the kinds that do not come off `hp`, such as ability damage.
    `BODY` is for things that have no `hp`.
    """

    IMMUNITY = 1
    ARMOUR = 2
    DIVERSION = 3
    SHIELD = 4
    TEMPORARY = 5
    BODY = 6
