"""Which totals a roll can give."""

from tracker.dice.notation import MAX_DICE, OPERATORS, Dice, Handful, Node, Number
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


def _final_faces(handful: Handful) -> range | list[int]:
    if not handful.reroll:
        return handful.faces
    return [face for face in handful.faces if face not in handful.reroll]


def _kept_count(handful: Handful, rolled: int) -> int:
    return len(range(rolled)[handful.kept(rolled)])


def _bounds(node: Node) -> tuple[int, int]:
    if isinstance(node, Number):
        return node.value, node.value
    if isinstance(node, Handful):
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
    if isinstance(node, Handful):
        return _handful_totals(node, reach)
    if node.sign in "-/" and not isinstance(node.right, Number):
        reach = _MOST_WORK
    elif node.sign != "+" and isinstance(node.right, Number):
        reach = reach * (node.right.value + 1) if node.sign == "/" else reach + node.right.value
    left, right = _totals(node.left, reach), _totals(node.right, reach)
    if left is None or right is None or len(left) * len(right) > _MOST_WORK:
        return None
    return {OPERATORS[node.sign](a, b) for a in left for b in right if b or node.sign != "/"}


def _handful_totals(handful: Handful, reach: int) -> set[int] | None:
    size = len(handful.faces)
    if (size * handful.count) ** 2 > _MOST_WORK:
        return None
    faces = _final_faces(handful)
    one_die = {handful.score(face) for face in faces if face not in handful.explode}
    if handful.explode:
        if handful.keep or reach**2 * handful.count > _MOST_WORK * 10:
            return None
        again = {handful.score(face) for face in faces if face in handful.explode}
        newest = one_die
        while newest := {t for a in newest for b in again if abs(t := a + b) <= reach} - one_die:
            one_die = one_die | newest
    totals = {0}
    for _ in range(_kept_count(handful, handful.count)):
        totals = {a + b for a in totals for b in one_die}
    return totals
