"""Exact odds. `icepool` is slow to import, so that waits until odds are asked for."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from tracker.dice.notation import OPERATORS, Dice, Handful, Node, Number
from tracker.errors import Refused

# Rough counts of arithmetic steps, set so that no answer takes more than a moment.
_MOST_WORK = 300_000
_MOST_SORTING_WORK = 600_000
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


def bands(dice: Dice, thresholds: Sequence[int]) -> list[tuple[Fraction, int]]:
    """The totals split just below each threshold: each band's chance, and its lowest total."""
    edges = sorted(thresholds)
    found: dict[int, tuple[Fraction, int]] = {}
    for total, chance in distribution(dice).items():
        band = bisect_right(edges, total)
        so_far, lowest = found.get(band, (Fraction(0), total))
        found[band] = so_far + chance, lowest
    return list(found.values())


def _die(node: Node, dice: Dice) -> Any:
    import icepool

    if isinstance(node, Number):
        return icepool.Die([node.value])
    if isinstance(node, Handful):
        return _handful(node, dice)
    left, right = _die(node.left, dice), _die(node.right, dice)
    if len(left) * len(right) > _MOST_WORK // len(dice.handfuls or [0]):
        raise TooLarge(dice)
    if node.sign == "/" and 0 in right:
        raise Refused("That roll can divide by zero.")
    return OPERATORS[node.sign](left, right)


def _handful(handful: Handful, dice: Dice) -> Any:
    import icepool

    allowance = _MOST_WORK // len(dice.handfuls)
    if len(handful.faces) > 1000 or (handful.explode and handful.keep):
        raise TooLarge(dice)
    plain = icepool.Die(handful.faces)
    face = plain.map(lambda f: plain if f in handful.reroll_once else f)
    if handful.reroll:
        final = icepool.Die([f for f in handful.faces if f not in handful.reroll])
        face = face.map(lambda f: final if f in handful.reroll else f)
    if handful.keep:
        if len(face) ** 2 * handful.count**3 > _MOST_SORTING_WORK // len(dice.handfuls):
            raise TooLarge(dice)
        kept = range(handful.count)[handful.kept(handful.count)]
        if not kept:
            return icepool.Die([0])
        chosen = face.pool(handful.count)[kept.start : kept.stop]
        return chosen.sum(map=handful.score)
    one = face.map(handful.score)
    if again := float(sum(face.probability(f) for f in face if f in handful.explode)):
        depth = math.ceil(math.log(_NEGLIGIBLE) / math.log(again))
        if depth**2 * len(face) ** 2 > allowance:
            raise TooLarge(dice)
        for _ in range(depth):
            one = face.map(
                lambda f, *, rest=one: handful.score(f) + (rest if f in handful.explode else 0)
            )
    if handful.count > 300 or (len(one) * handful.count) ** 2 > allowance * 2:
        raise TooLarge(dice)
    return handful.count @ one
