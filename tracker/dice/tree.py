"""The parts of a parsed roll."""

import math
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache

from tracker.structs import Frozen

MAX_DICE = 10_000
MAX_NUMBER = 10**12

Exact = int | Fraction
"""A value is a fraction only inside floor(), ceil() or round()."""

Keep = tuple[str, int]
"""kh, kl, dh or dl, and how many."""

_OPERATORS: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@lru_cache(maxsize=64)
def faces_of(die: str) -> range:
    """The faces of a die, named as after the d: "6", "F", or "00" for 0 to 99."""
    return range(-1, 2) if die == "F" else range(100) if die == "00" else range(1, int(die) + 1)


class Constant(Frozen):
    value: int
    label: str = ""


class DiceTerm(Frozen):
    """Such as `4d6kh3`. Modifiers act in the order of these fields, however they were written."""

    count: int
    die: str
    reroll_once: range = range(0)
    reroll: range = range(0)
    explode: range = range(0)
    explode_once: range = range(0)
    least: int | None = None
    most: int | None = None
    keep: Keep | None = None
    successes: range | None = None
    worth: tuple[int, ...] = ()
    label: str = ""

    @property
    def faces(self) -> range:
        return faces_of(self.die)

    @property
    def is_plain(self) -> bool:
        """Whether its faces are just added up."""
        return self == DiceTerm(self.count, self.die, label=self.label)

    def clamped(self, face: int) -> int:
        face = face if self.least is None else max(face, self.least)
        return face if self.most is None else min(face, self.most)

    def score(self, face: int) -> int:
        """What one kept die adds to the total."""
        if self.worth:
            return self.worth[self.faces.index(face)]
        value = self.clamped(face)
        return value if self.successes is None else int(value in self.successes)

    def kept(self, rolled: int) -> slice:
        return kept_of(self.keep, rolled)


def kept_of(keep: Keep | None, rolled: int) -> slice:
    """Which of that many values count, when sorted from low to high."""
    how, number = keep or ("dl", 0)
    number = min(number, rolled)
    if how in ("kh", "dl"):
        return slice(rolled - number if how == "kh" else number, rolled)
    return slice(0, number if how == "kl" else rolled - number)


class Operation(Frozen):
    """A division rounds down, unless it is `exact`."""

    sign: str
    left: "Node"
    right: "Node"
    exact: bool = False

    def apply(self, left: Exact, right: Exact) -> Exact:
        if self.exact and self.sign == "/":
            return Fraction(left) / right
        return _OPERATORS[self.sign](left, right)


class Negation(Operation):
    """A leading minus: a subtraction from a 0 that is not shown."""


class Rounding(Frozen):
    """floor(…), ceil(…), or round(…), which takes halves up."""

    name: str
    inner: "Node"

    def apply(self, value: Exact) -> int:
        if self.name == "round":
            return math.floor(value + Fraction(1, 2))
        return math.ceil(value) if self.name == "ceil" else math.floor(value)


class Selection(Frozen):
    """Rolls in braces, of whose totals some are kept: {1d8,1d6}kh1."""

    members: tuple["Node", ...]
    keep: Keep | None

    @property
    def kept(self) -> slice:
        return kept_of(self.keep, len(self.members))


Node = Constant | DiceTerm | Operation | Rounding | Selection


class Dice(Frozen):
    text: str
    root: Node
    dice_terms: tuple[DiceTerm, ...]

    def __str__(self) -> str:
        return self.text

    @property
    def open_ended(self) -> bool:
        return any(dice_term.explode for dice_term in self.dice_terms)


def dice_terms_in(node: Node) -> Iterator[DiceTerm]:
    """In the order written."""
    if isinstance(node, DiceTerm):
        yield node
    elif isinstance(node, Operation):
        yield from dice_terms_in(node.left)
        yield from dice_terms_in(node.right)
    elif isinstance(node, Rounding):
        yield from dice_terms_in(node.inner)
    elif isinstance(node, Selection):
        for member in node.members:
            yield from dice_terms_in(member)
