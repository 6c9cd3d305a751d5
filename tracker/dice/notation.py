"""Dice notation, read into a tree."""

import re
from functools import lru_cache

from tracker.dice.totals import node_bounds
from tracker.dice.tree import (
    MAX_DICE,
    MAX_NUMBER,
    Constant,
    Dice,
    DiceTerm,
    Keep,
    Negation,
    Node,
    Operation,
    Rounding,
    Selection,
    dice_terms_in,
    faces_of,
)
from tracker.errors import Refused
from tracker.structs import replace

__all__ = ["MAX_DICE", "MAX_NUMBER", "Dice", "faces_of", "parse", "plain_signs"]

MAX_SIDES = 1_000_000
MAX_NESTING = 20
MAX_TERMS = 100

_TEST = r"(>=|<=|>|<|=)?\s*(-?\d+)"
_DIE = re.compile(r"d\s*(\d+|%|f)", re.I | re.A)
_ROUNDING = re.compile(r"(floor|ceil|round)\s*\(", re.I | re.A)
_NUMBER = re.compile(r"\d+", re.A)
_LABEL = re.compile(r"\[([^\[\]]*)\]")
_KEEP = re.compile(r"(kh|kl|dh|dl|ph|pl)\s*(\d+)?", re.I | re.A)
_LIMIT = re.compile(r"(mi|ma)\s*(\d+)", re.I | re.A)
_TESTED = re.compile(rf"(ro|rr|cs|xo(?!\s*-)|e)\s*{_TEST}", re.I | re.A)
_TESTED_FIELDS = {
    "ro": "reroll_once",
    "rr": "reroll",
    "cs": "successes",
    "e": "explode",
    "xo": "explode_once",
}
_WORTH = re.compile(r"\{(\s*\d+\s*(?:,\s*\d+\s*)*)\}", re.A)
_EXPLODE = re.compile(r"[!x](?!\s*[\d<>=])", re.I)
_EXPLODE_ONCE = re.compile(r"[!x]o", re.I)
_AMBIGUOUS = {
    re.compile(r"k\s*(\d+)", re.I): "kh{0} (keep highest) or kl{0} (keep lowest)",
    re.compile(r"d\s*(\d+)", re.I): "dl{0} (drop lowest) or dh{0} (drop highest)",
    re.compile(r"r\s*([<>=]*\d+)", re.I): "ro{0} (reroll once) or rr{0} (reroll until it is not)",
    re.compile(r">=?\s*(\d+)"): "dc={0} for a check, or cs>={0} to count successes in a pool",
    re.compile(r"<=?\s*(\d+)"): "cs<={0} to count successes, or roll (DICE)<={0} to roll under",
    re.compile(r"[!x]\s*([<>=]*\d+)", re.I): "e{0} (explode on that) or *N (multiply)",
}
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<="})


class UnreadableDice(Refused):
    """`rest` is the end of `text`, from where the reading stopped."""

    def __init__(self, text: str, rest: str) -> None:
        where = f' at "{rest[:20]}"' if rest else " because it ends too soon"
        where = "" if rest and rest == text else where
        super().__init__(f'Cannot read the dice "{text[:60]}"{where}. Write them like 2d6+3.')
        self.text, self.rest = text, rest


def plain_signs(text: str) -> str:
    """The text with typographic signs as their keyboard forms, and single spaces."""
    return " ".join(text.translate(_SIGNS).split())


@lru_cache(maxsize=1024)
def parse(text: str) -> Dice:
    text = plain_signs(text)
    if "/" not in text:  # Division rounds down, so +-7/2 and -7/2 differ.
        text = re.sub(r"\+ ?-", "-", text)
    if re.search(r"\d{14}", text):
        raise Refused(f"Numbers in a roll go up to {MAX_NUMBER:,}.")
    reader = _Reader(text)
    root = reader.sum(0)
    if reader.rest:
        raise reader.stuck()
    dice_terms = tuple(dice_terms_in(root))
    if sum(dice_term.count for dice_term in dice_terms) > MAX_DICE:
        raise Refused(f"{text} is over the limit of {MAX_DICE:,} dice.")
    return Dice(text, root, dice_terms)


def _passing(comparison: str | None, number: int) -> range:
    low = {">=": number, ">": number + 1, "<": -MAX_NUMBER, "<=": -MAX_NUMBER}
    high = {"<=": number, "<": number - 1, ">": MAX_NUMBER, ">=": MAX_NUMBER}
    return range(low.get(comparison or "=", number), high.get(comparison or "=", number) + 1)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = self.rest = text
        self.terms = 0
        self.exact = False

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
        return UnreadableDice(self.text, self.rest)

    def sum(self, depth: int) -> Node:
        node = self.product(depth)
        while sign := self.sign("+-"):
            node = Operation(sign, node, self.product(depth))
        return node

    def product(self, depth: int) -> Node:
        node = self.term(depth)
        while sign := self.sign("*/"):
            node = Operation(sign, node, self.term(depth), self.exact)
        return node

    def term(self, depth: int) -> Node:
        self.terms += 1
        if depth > MAX_NESTING or self.terms > MAX_TERMS:
            raise Refused(f"A roll may have {MAX_TERMS} terms, nested {MAX_NESTING} deep.")
        if sign := self.sign("+-"):
            inner = self.term(depth + 1)
            return inner if sign == "+" else Negation("-", Constant(0), inner)
        if self.sign("{"):
            return self.selection(depth + 1)
        node = self.quantity(depth + 1)
        if found := self.take(_DIE):
            return self.dice_term(1 if node is None else self.count(node), found[1].upper())
        if node is None:
            raise self.stuck()
        return node

    def quantity(self, depth: int) -> Node | None:
        """A number or a bracket, which may go on to be a count of dice."""
        if found := self.take(_NUMBER):
            return Constant(int(found[0]), self.label())
        if found := self.take(_ROUNDING):
            outer, self.exact = self.exact, True
            inner = self.sum(depth)
            self.exact = outer
            self.close(")")
            return Rounding(found[1].lower(), inner)
        if self.sign("("):
            inner = self.sum(depth)
            self.close(")")
            return inner
        return None

    def close(self, bracket: str) -> None:
        if not self.sign(bracket):
            raise self.stuck()
        self.label()

    def count(self, node: Node) -> int:
        if any(dice_terms_in(node)):
            raise Refused("The number of dice cannot be a roll. Roll it first, then write 3d6.")
        count = node_bounds(node)[0] // 1
        if count < 0:
            raise Refused(f"{self.text[:60]} asks for {count} dice. Give 0 or more.")
        return count

    def selection(self, depth: int) -> Selection:
        members = [self.sum(depth)]
        while self.sign(","):
            members.append(self.sum(depth))
        self.close("}")
        keep = self.keep()
        if keep and len(members) == 1:
            raise Refused("Braces choose among totals, as in {1d8,1d6}kh1. For dice, write 4d6kh3.")
        self.label()
        return Selection(tuple(members), keep)

    def keep(self) -> Keep | None:
        found = self.take(_KEEP)
        return (found[1].lower().replace("p", "d"), int(found[2] or 1)) if found else None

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
            kind = change[0].replace("explode_once", "explode")
            if kind in seen:
                raise Refused(f"{self.text} gives the same kind of modifier twice. Give it once.")
            seen.add(kind)
            dice_term = replace(dice_term, **{change[0]: change[1]})
        for pattern, spellings in _AMBIGUOUS.items():
            if found := pattern.match(self.rest):
                meant = spellings.format(found[1])
                raise Refused(f"Dice rollers disagree on what {found[0]} means. Write {meant}.")
        self.check(dice_term, explodes="explode" in seen)
        return replace(dice_term, label=self.label())

    def check(self, dice_term: DiceTerm, *, explodes: bool) -> None:
        if not _can_stop(dice_term):
            raise Refused(f"{self.text} could never end: every face is rolled again.")
        if explodes and not _can_explode(dice_term):
            raise Refused(
                f"{self.text} could never explode: no d{dice_term.die} ends on such a face."
                f" To explode on the highest, write {dice_term.count}d{dice_term.die}!"
            )
        kept = range(dice_term.count)[dice_term.kept(dice_term.count)]
        if dice_term.successes is not None and dice_term.die == "20" and len(kept) == 1:
            raise Refused(
                "cs counts successes here, and is no critical range, so a lone d20 cannot take it."
                " Leave it out, as in 1d20+5, and add dc=N for a check."
            )

    def modifier(self, dice_term: DiceTerm) -> tuple[str, object] | None:
        if keep := self.keep():
            return "keep", keep
        if found := self.take(_LIMIT):
            return "least" if found[1].lower() == "mi" else "most", int(found[2])
        if found := self.take(_TESTED):
            return _TESTED_FIELDS[found[1].lower()], _passing(found[2], int(found[3]))
        if found := self.take(_WORTH):
            worth = tuple(map(int, found[1].split(",")))
            if len(worth) != len(dice_term.faces):
                raise Refused(f"{found[0]} needs a score for each face of a d{dice_term.die}.")
            return "worth", worth
        if self.take(_EXPLODE_ONCE):
            return "explode_once", dice_term.faces[-1:]
        if self.take(_EXPLODE):
            return "explode", dice_term.faces[-1:]
        return None


def _can_explode(dice_term: DiceTerm) -> bool:
    wanted, faces = dice_term.explode or dice_term.explode_once, dice_term.faces
    shown = range(max(wanted.start, faces.start), min(wanted.stop, faces.stop))
    return bool(shown) and not (shown[0] in dice_term.reroll and shown[-1] in dice_term.reroll)


def _can_stop(dice_term: DiceTerm) -> bool:
    # If any face is in neither range, then so is the lowest face or one just past a range.
    candidates = (dice_term.faces[0], dice_term.reroll.stop, dice_term.explode.stop)
    return any(
        face in dice_term.faces and face not in dice_term.reroll and face not in dice_term.explode
        for face in candidates
    )
