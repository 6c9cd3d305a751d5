"""Exact odds. `icepool` is slow to import, so that waits until odds are asked for."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import Any

from tracker.dice.tree import Constant, Dice, DiceTerm, Node, Rounding, Selection
from tracker.errors import Refused

# Rough counts of arithmetic steps, set so that no answer takes more than a moment.
_MOST_WORK = 300_000
_MOST_SORTING_WORK = 600_000
_FRACTION_COST = 10
# A chain of explosions is followed until what is left of it is less likely than this.
_NEGLIGIBLE = 1e-12


class TooLarge(Refused):
    def __init__(self, what: object) -> None:
        super().__init__(f"{what} is too large a question to work out exactly.")


@lru_cache(maxsize=256)
def distribution(dice: Dice) -> dict[int, Fraction]:
    """The chance of each total, from low to high."""
    die = _die(dice.root, dice)
    ways = die.denominator()
    return {int(total): Fraction(count, ways) for total, count in die.items() if count}


def _die(node: Node, dice: Dice) -> Any:
    import icepool

    if isinstance(node, Constant):
        return icepool.Die([node.value])
    if isinstance(node, DiceTerm):
        return _dice_term(node, dice)
    if isinstance(node, Rounding):
        return _die(node.inner, dice).map(lambda value: node.apply(value))
    if isinstance(node, Selection):
        return _selection(node, dice)
    left, right = _die(node.left, dice), _die(node.right, dice)
    work = len(left) * len(right) * (_FRACTION_COST if node.exact else 1)
    if work > _MOST_WORK // len(dice.dice_terms or [0]):
        raise TooLarge(dice)
    if node.sign == "/" and 0 in right:
        raise Refused("That roll can divide by zero.")
    return left.binary_operator(right, node.apply)


def _selection(node: Selection, dice: Dice) -> Any:
    import icepool

    members = [_die(member, dice) for member in node.members]
    kept = range(len(members))[node.kept]
    if not kept:
        return icepool.Die([0])
    widest = max(map(len, members))
    if widest**2 * len(kept) ** 2 * 3 ** len(members) > _MOST_SORTING_WORK:
        raise TooLarge(dice)
    return icepool.Pool(members)[kept.start : kept.stop].sum()


def _dice_term(dice_term: DiceTerm, dice: Dice) -> Any:
    import icepool

    allowance = _MOST_WORK // len(dice.dice_terms)
    explodes = dice_term.explode or dice_term.explode_once
    if len(dice_term.faces) > 1000 or (explodes and dice_term.keep):
        raise TooLarge(dice)
    plain = icepool.Die(dice_term.faces)
    face = plain.map(lambda f: plain if f in dice_term.reroll_once else f)
    if dice_term.reroll:
        final = icepool.Die([f for f in dice_term.faces if f not in dice_term.reroll])
        face = face.map(lambda f: final if f in dice_term.reroll else f)
    if dice_term.keep:
        if len(face) ** 2 * dice_term.count**3 > _MOST_SORTING_WORK // len(dice.dice_terms):
            raise TooLarge(dice)
        kept = range(dice_term.count)[dice_term.kept(dice_term.count)]
        if not kept:
            return icepool.Die([0])
        chosen = face.pool(dice_term.count)[kept.start : kept.stop]
        return chosen.sum(map=dice_term.score)
    one = face.map(dice_term.score)
    if dice_term.explode_once:
        if len(face) ** 2 > allowance:
            raise TooLarge(dice)
        one = face.map(lambda f, *, extra=one: dice_term.score(f) + (extra if f in explodes else 0))
    if again := float(sum(face.probability(f) for f in face if f in dice_term.explode)):
        depth = math.ceil(math.log(_NEGLIGIBLE) / math.log(again))
        if depth**2 * len(face) ** 2 > allowance:
            raise TooLarge(dice)
        for _ in range(depth):
            one = face.map(
                lambda f, *, rest=one: dice_term.score(f) + (rest if f in dice_term.explode else 0)
            )
    if dice_term.count > 300 or (len(one) * dice_term.count) ** 2 > allowance * 2:
        raise TooLarge(dice)
    return dice_term.count @ one
