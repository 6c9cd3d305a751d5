"""Which totals a roll can give."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import product

from tracker.dice.tree import (
    MAX_DICE,
    Constant,
    Dice,
    DiceTerm,
    Exact,
    Node,
    Operation,
    Rounding,
    Selection,
)
from tracker.errors import Refused

# Past this many steps only the lowest and highest totals are checked.
_MOST_WORK = 200_000


def bounds(dice: Dice) -> tuple[int, int]:
    """The lowest and the highest total."""
    low, high = node_bounds(dice.root)
    return int(low), int(high)


def can_total(dice: Dice, total: int) -> bool:
    low, high = bounds(dice)
    if not low <= total <= high:
        return False
    totals = _totals(dice.root, reach=abs(total) + abs(low) + 100)
    return totals is None or total in totals


def _final_faces(dice_term: DiceTerm) -> range | list[int]:
    if not dice_term.reroll:
        return dice_term.faces
    return [face for face in dice_term.faces if face not in dice_term.reroll]


def _kept_count(dice_term: DiceTerm, rolled: int) -> int:
    return len(range(rolled)[dice_term.kept(rolled)])


def node_bounds(node: Node) -> tuple[Exact, Exact]:
    if isinstance(node, Constant):
        return node.value, node.value
    if isinstance(node, DiceTerm):
        return _term_bounds(node)
    if isinstance(node, Rounding):
        low, high = node_bounds(node.inner)
        return node.apply(low), node.apply(high)
    if isinstance(node, Selection):
        lows, highs = zip(*map(node_bounds, node.members), strict=True)
        return sum(sorted(lows)[node.kept]), sum(sorted(highs)[node.kept])
    left, (low, high) = node_bounds(node.left), node_bounds(node.right)
    right = {low, high}
    if node.sign == "/":
        right = {divisor for divisor in (low, high, -1, 1) if divisor and low <= divisor <= high}
        if not right or (low <= 0 <= high and _may_be_fraction(node.right)):
            raise Refused("That roll divides by zero." if not right else "That can divide by zero.")
    corners = [node.apply(a, b) for a in left for b in right]
    return min(corners), max(corners)


def _may_be_fraction(node: Node) -> bool:
    if isinstance(node, Selection):
        return any(map(_may_be_fraction, node.members))
    return isinstance(node, Operation) and (
        (node.exact and node.sign == "/") or any(map(_may_be_fraction, (node.left, node.right)))
    )


def _extreme_scores(dice_term: DiceTerm, faces: Sequence[int]) -> list[int]:
    """Some scores of those faces, among them the lowest and the highest."""
    candidates = [*faces] if dice_term.worth else [*faces[:1], *faces[-1:]]
    if dice_term.successes is not None and dice_term.successes.start in faces:
        candidates.append(dice_term.successes.start)
    return list(map(dice_term.score, candidates))


def _term_bounds(dice_term: DiceTerm) -> tuple[int, int]:
    faces, count, once = _final_faces(dice_term), dice_term.count, dice_term.explode_once
    scores = _extreme_scores(dice_term, faces)
    most_rolled = MAX_DICE if dice_term.explode and count else count
    if once and dice_term.keep:
        most_rolled = 2 * count
    elif once:
        start, stop = bisect_left(faces, once.start), bisect_left(faces, once.stop)
        extras = min(scores), max(scores)
        scores = [
            *_extreme_scores(dice_term, faces[:start]),
            *(a + b for a in _extreme_scores(dice_term, faces[start:stop]) for b in extras),
            *_extreme_scores(dice_term, faces[stop:]),
        ]
    corners = [score * _kept_count(dice_term, n) for score in scores for n in (count, most_rolled)]
    return min(corners), max(corners)


def _totals(node: Node, reach: int) -> set[Exact] | None:
    """Every total, following explosions as far as `reach`; None if that is too much work."""
    if isinstance(node, Constant):
        return {node.value}
    if isinstance(node, DiceTerm):
        return _term_totals(node, reach)
    if isinstance(node, Rounding):
        inner = _totals(node.inner, reach + 1)
        return None if inner is None else set(map(node.apply, inner))
    if isinstance(node, Selection):
        members = [_totals(member, reach) or set() for member in node.members]
        if not 0 < math.prod(map(len, members)) <= _MOST_WORK:
            return None
        return {sum(sorted(totals)[node.kept]) for totals in product(*members)}
    if node.sign in "-/" and not isinstance(node.right, Constant):
        reach = _MOST_WORK
    elif node.sign != "+" and isinstance(node.right, Constant):
        reach = reach * (node.right.value + 1) if node.sign == "/" else reach + node.right.value
    left, right = _totals(node.left, reach), _totals(node.right, reach)
    if left is None or right is None or len(left) * len(right) > _MOST_WORK:
        return None
    return {node.apply(a, b) for a in left for b in right if b or node.sign != "/"}


def _term_totals(dice_term: DiceTerm, reach: int) -> set[Exact] | None:
    size = len(dice_term.faces)
    if (size * dice_term.count) ** 2 > _MOST_WORK:
        return None
    faces = _final_faces(dice_term)
    one_die = {dice_term.score(face) for face in faces if face not in dice_term.explode}
    if dice_term.explode:
        if dice_term.keep or reach**2 * dice_term.count > _MOST_WORK * 10:
            return None
        again = {dice_term.score(face) for face in faces if face in dice_term.explode}
        newest = one_die
        while newest := {t for a in newest for b in again if abs(t := a + b) <= reach} - one_die:
            one_die = one_die | newest
    if once := dice_term.explode_once:
        if dice_term.keep:
            return None
        one_die = {
            dice_term.score(face) + extra
            for face in faces
            for extra in (one_die if face in once else [0])
        }
    totals: set[Exact] = {0}
    for _ in range(_kept_count(dice_term, dice_term.count)):
        totals = {a + b for a in totals for b in one_die}
    return totals
