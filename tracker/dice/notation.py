"""Dice notation, read into a tree."""

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from tracker.errors import Refused

MAX_DICE = 10_000
MAX_SIDES = 1_000_000
MAX_NESTING = 20
MAX_TERMS = 100
MAX_NUMBER = 10**12

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


def faces_of(die: str) -> range:
    """The faces of a die, named as after the d: "6", "F", or "00" for 0 to 99."""
    return range(-1, 2) if die == "F" else range(100) if die == "00" else range(1, int(die) + 1)


@dataclass(frozen=True)
class Number:
    value: int
    label: str = ""


@dataclass(frozen=True)
class DiceTerm:
    """Like dice. Modifiers act in the order of these fields, however they were written."""

    count: int
    die: str
    reroll_once: range = range(0)
    reroll: range = range(0)
    explode: range = range(0)
    least: int | None = None
    most: int | None = None
    keep: tuple[str, int] | None = None
    successes: range | None = None
    worth: tuple[int, ...] = ()
    label: str = ""

    @property
    def faces(self) -> range:
        return faces_of(self.die)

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
        """Which of that many dice count, when sorted from low to high."""
        how, number = self.keep or ("dl", 0)
        number = min(number, rolled)
        if how in ("kh", "dl"):
            return slice(rolled - number if how == "kh" else number, rolled)
        return slice(0, number if how == "kl" else rolled - number)


@dataclass(frozen=True)
class Operation:
    sign: str
    left: "Node"
    right: "Node"


Node = Number | DiceTerm | Operation


@dataclass(frozen=True)
class Dice:
    text: str
    root: Node
    dice_terms: tuple[DiceTerm, ...]

    def __str__(self) -> str:
        return self.text


_TEST = r"(>=|<=|>|<|=)?\s*(-?\d+)"
_DICE_TERM = re.compile(r"(\d+)?\s*d\s*(\d+|%|f)", re.I | re.A)
_NUMBER = re.compile(r"\d+", re.A)
_LABEL = re.compile(r"\[([^\[\]]*)\]")
_KEEP = re.compile(r"(kh|kl|dh|dl|ph|pl)\s*(\d+)?", re.I | re.A)
_LIMIT = re.compile(r"(mi|ma)\s*(\d+)", re.I | re.A)
_TESTED = re.compile(rf"(ro|rr|cs|e)\s*{_TEST}", re.I | re.A)
_WORTH = re.compile(r"\{(\s*\d+\s*(?:,\s*\d+\s*)*)\}", re.A)
_EXPLODE = re.compile(r"[!x](?!\s*[\d<>=])", re.I)
_AMBIGUOUS = {
    re.compile(r"k\s*(\d+)", re.I): "kh{0} (keep highest) or kl{0} (keep lowest)",
    re.compile(r"d\s*(\d+)", re.I): "dl{0} (drop lowest) or dh{0} (drop highest)",
    re.compile(r"r\s*([<>=]*\d+)", re.I): "ro{0} (reroll once) or rr{0} (reroll until it is not)",
    re.compile(r"[<>]=?\s*(\d+)"): "cs>={0} or cs>{0} to count successes, or dc={0} for a check",
    re.compile(r"[!x]\s*([<>=]*\d+)", re.I): "e{0} (explode on that) or *N (multiply)",
}
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<="})


@lru_cache(maxsize=1024)
def parse(text: str) -> Dice:
    text = " ".join(text.translate(_SIGNS).split())
    if re.search(r"\d{14}", text):
        raise Refused(f"Numbers in a roll go up to {MAX_NUMBER:,}.")
    reader = _Reader(text)
    root = reader.sum(0)
    if reader.rest:
        raise reader.stuck()
    dice_terms = tuple(_dice_terms(root))
    if sum(dice_term.count for dice_term in dice_terms) > MAX_DICE:
        raise Refused(f"{text} is over the limit of {MAX_DICE:,} dice.")
    return Dice(text, root, dice_terms)


def _dice_terms(node: Node) -> Iterator[DiceTerm]:
    if isinstance(node, DiceTerm):
        yield node
    elif isinstance(node, Operation):
        yield from _dice_terms(node.left)
        yield from _dice_terms(node.right)


def _passing(comparison: str | None, number: int) -> range:
    low = {">=": number, ">": number + 1, "<": -MAX_NUMBER, "<=": -MAX_NUMBER}
    high = {"<=": number, "<": number - 1, ">": MAX_NUMBER, ">=": MAX_NUMBER}
    return range(low.get(comparison or "=", number), high.get(comparison or "=", number) + 1)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = self.rest = text
        self.terms = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.rest):
            self.rest = self.rest[found.end() :].lstrip()
        return found

    def sign(self, signs: str) -> str:
        first = self.rest[:1]
        if not first or first not in signs:
            return ""
        self.rest = self.rest[1:].lstrip()
        return first

    def stuck(self) -> Refused:
        where = f'at "{self.rest[:20]}"' if self.rest else "because it ends too soon"
        return Refused(f'Cannot read the dice "{self.text[:60]}" {where}. Write them like 2d6+3.')

    def sum(self, depth: int) -> Node:
        node = self.product(depth)
        while sign := self.sign("+-"):
            node = Operation(sign, node, self.product(depth))
        return node

    def product(self, depth: int) -> Node:
        node = self.term(depth)
        while sign := self.sign("*/"):
            node = Operation(sign, node, self.term(depth))
        return node

    def term(self, depth: int) -> Node:
        self.terms += 1
        if depth > MAX_NESTING or self.terms > MAX_TERMS:
            raise Refused(f"A roll may have {MAX_TERMS} terms, nested {MAX_NESTING} deep.")
        if sign := self.sign("+-"):
            inner = self.term(depth + 1)
            return inner if sign == "+" else Operation("-", Number(0), inner)
        if self.sign("("):
            inner = self.sum(depth + 1)
            if not self.sign(")"):
                raise self.stuck()
            self.label()
            return inner
        if found := self.take(_DICE_TERM):
            return self.dice_term(int(found[1] or 1), found[2].upper())
        if found := self.take(_NUMBER):
            return Number(int(found[0]), self.label())
        raise self.stuck()

    def label(self) -> str:
        found = self.take(_LABEL)
        return found[1] if found else ""

    def dice_term(self, count: int, die: str) -> DiceTerm:
        die = "100" if die == "%" else die if die in ("F", "00") else str(int(die))
        if die not in ("F", "00") and not 1 <= int(die) <= MAX_SIDES:
            raise Refused(f"A die has from 1 to {MAX_SIDES:,} sides, not {die}. Try 1d6.")
        dice_term = DiceTerm(count, die)
        seen = set()
        while change := self.modifier(dice_term):
            if change[0] in seen:
                raise Refused(f"{self.text} gives the same kind of modifier twice. Give it once.")
            seen.add(change[0])
            dice_term = replace(dice_term, **{change[0]: change[1]})  # type: ignore[arg-type]
        for pattern, spellings in _AMBIGUOUS.items():
            if found := pattern.match(self.rest):
                meant = spellings.format(found[1])
                raise Refused(f"Dice rollers disagree on what {found[0]} means. Write {meant}.")
        if not _can_stop(dice_term):
            raise Refused(f"{self.text} could never end: every face is rolled again.")
        return replace(dice_term, label=self.label())

    def modifier(self, dice_term: DiceTerm) -> tuple[str, object] | None:
        if found := self.take(_KEEP):
            return "keep", (found[1].lower().replace("p", "d"), int(found[2] or 1))
        if found := self.take(_LIMIT):
            return "least" if found[1].lower() == "mi" else "most", int(found[2])
        if found := self.take(_TESTED):
            names = {"ro": "reroll_once", "rr": "reroll", "cs": "successes", "e": "explode"}
            return names[found[1].lower()], _passing(found[2], int(found[3]))
        if found := self.take(_WORTH):
            worth = tuple(map(int, found[1].split(",")))
            if len(worth) != len(dice_term.faces):
                raise Refused(f"{found[0]} needs a score for each face of a d{dice_term.die}.")
            return "worth", worth
        if self.take(_EXPLODE):
            return "explode", dice_term.faces[-1:]
        return None


def _can_stop(dice_term: DiceTerm) -> bool:
    # If any face is in neither range, then so is the lowest face or one just past a range.
    candidates = (dice_term.faces[0], dice_term.reroll.stop, dice_term.explode.stop)
    return any(
        face in dice_term.faces and face not in dice_term.reroll and face not in dice_term.explode
        for face in candidates
    )
