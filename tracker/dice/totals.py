"""Which totals a roll can give."""

from tracker.dice.notation import MAX_DICE, OPERATORS, Dice, DiceTerm, Node, Number
from tracker.errors import Refused

# Past this many steps only the lowest and highest totals are checked.
_MOST_WORK = 200_000


def bounds(dice: Dice) -> tuple[int, int]:
    return _bounds(dice.root)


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


def _bounds(node: Node) -> tuple[int, int]:
    if isinstance(node, Number):
        return node.value, node.value
    if isinstance(node, DiceTerm):
        faces = _final_faces(node)
        ends = [node.score(faces[0]), node.score(faces[-1])]
        ends += map(node.score, faces if node.worth else ())
        if node.successes is not None and node.successes.start in faces:
            ends.append(node.score(node.successes.start))
        counts = (node.count, MAX_DICE if node.explode and node.count else node.count)
        corners = [score * _kept_count(node, count) for score in ends for count in counts]
        return min(corners), max(corners)
    left, (low, high) = _bounds(node.left), _bounds(node.right)
    right = {low, high}
    if node.sign == "/":
        right = {divisor for divisor in (low, high, -1, 1) if divisor and low <= divisor <= high}
        if not right:
            raise Refused("That roll divides by zero.")
    corners = [OPERATORS[node.sign](a, b) for a in left for b in right]
    return min(corners), max(corners)


def _totals(node: Node, reach: int) -> set[int] | None:
    """Every total, following explosions as far as `reach`; None if that is too much work."""
    if isinstance(node, Number):
        return {node.value}
    if isinstance(node, DiceTerm):
        return _term_totals(node, reach)
    if node.sign in "-/" and not isinstance(node.right, Number):
        reach = _MOST_WORK
    elif node.sign != "+" and isinstance(node.right, Number):
        reach = reach * (node.right.value + 1) if node.sign == "/" else reach + node.right.value
    left, right = _totals(node.left, reach), _totals(node.right, reach)
    if left is None or right is None or len(left) * len(right) > _MOST_WORK:
        return None
    return {OPERATORS[node.sign](a, b) for a in left for b in right if b or node.sign != "/"}


def _term_totals(dice_term: DiceTerm, reach: int) -> set[int] | None:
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
    totals = {0}
    for _ in range(_kept_count(dice_term, dice_term.count)):
        totals = {a + b for a in totals for b in one_die}
    return totals
