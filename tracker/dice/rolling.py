"""Rolling parsed dice, with the arithmetic written out."""

from collections.abc import Callable, Iterable, Iterator

from tracker.dice.tree import (
    MAX_DICE,
    MAX_NUMBER,
    Constant,
    Dice,
    DiceTerm,
    Exact,
    Negation,
    Node,
    Operation,
    Rounding,
    Selection,
)
from tracker.errors import Refused
from tracker.structs import replace

MOST_FACES_SHOWN = 30


def evaluate(dice: Dice, draw: Callable[[str], int]) -> tuple[int, str]:
    """The total and its working. `draw` gives the next face of the named die."""
    drawn = 0

    def counted_draw(die: str) -> int:
        nonlocal drawn
        drawn += 1
        if drawn > MAX_DICE:
            raise Refused(f"{dice} went over the limit of {MAX_DICE:,} dice.")
        return draw(die)

    # Players throw all first dice together, and only then reroll or add any.
    firsts = [[counted_draw(t.die) for _ in range(t.count)] for t in dice.dice_terms]
    settled = [_settle(t, f, counted_draw) for t, f in zip(dice.dice_terms, firsts, strict=True)]
    # A label tells one term from another, so the working of a lone term does not repeat it.
    root = replace(dice.root, label="") if isinstance(dice.root, DiceTerm) else dice.root
    total, working = _work_out(root, iter(settled))
    return int(total), working


def total_with(dice: Dice, values: Iterable[int]) -> int:
    """The total, if each of its terms of dice came to these."""
    return int(_work_out(dice.root, ((value, "") for value in values))[0])


def _settle(dice_term: DiceTerm, wave: list[int], draw: Callable[[str], int]) -> tuple[int, str]:
    """A term's total and working, from its first faces, after rerolls, explosions and drops."""
    if dice_term.is_plain:
        return sum(wave), _added(wave)
    faces: list[int] = []
    replaced: list[int] = []

    def rerolled(wave: list[int], unwanted: range) -> list[int]:
        replaced.extend(face for face in wave if face in unwanted)
        return [draw(dice_term.die) if face in unwanted else face for face in wave]

    exploding = dice_term.explode or dice_term.explode_once
    while wave:
        if dice_term.reroll_once:
            wave = rerolled(wave, dice_term.reroll_once)
        while any(face in dice_term.reroll for face in wave):
            wave = rerolled(wave, dice_term.reroll)
        faces += wave
        wave = [draw(dice_term.die) for face in wave if face in exploding]
        exploding = dice_term.explode

    ranked = sorted(range(len(faces)), key=faces.__getitem__)
    keeping = set(ranked[dice_term.kept(len(faces))])
    kept = [face for place, face in enumerate(faces) if place in keeping]
    dropped = [face for place, face in enumerate(faces) if place not in keeping]
    total = sum(map(dice_term.score, kept))

    values = [dice_term.clamped(face) for face in kept]
    if dice_term.successes is not None or dice_term.worth:
        working = f"{total} of ({_listed(values, ' ')})"
    else:
        working = _added(values)
    for what, unused in (("rerolled", replaced), ("dropped", dropped)):
        if unused:
            working += f" ({what} {_listed(unused, ' ')})"
    return total, working


def _added(faces: list[int]) -> str:
    return _listed(faces, "+").replace("+-", "-") or "0"


def _listed(faces: list[int], between: str) -> str:
    more = [f"…{len(faces) - MOST_FACES_SHOWN:,} more"] if len(faces) > MOST_FACES_SHOWN else []
    return between.join([*map(str, faces[:MOST_FACES_SHOWN]), *more])


def _work_out(node: Node, settled: Iterator[tuple[int, str]]) -> tuple[Exact, str]:
    if isinstance(node, Operation):
        total, working = _operation(node, settled)
    elif isinstance(node, Rounding):
        inner, working = _work_out(node.inner, settled)
        total, working = node.apply(inner), f"{node.name}({working})"
    elif isinstance(node, Selection):
        total, working = _selection(node, settled)
    else:
        total, working = (
            (node.value, str(node.value)) if isinstance(node, Constant) else next(settled)
        )
        working += f"[{node.label}]" if node.label else ""
    if not -MAX_NUMBER <= total <= MAX_NUMBER:
        raise Refused(f"Numbers in a roll go up to {MAX_NUMBER:,}.")
    return total, working


def _operation(node: Operation, settled: Iterator[tuple[int, str]]) -> tuple[Exact, str]:
    left, left_working = _work_out(node.left, settled)
    right, right_working = _work_out(node.right, settled)
    if node.sign == "/" and right == 0:
        raise Refused("That roll divides by zero.")
    if isinstance(node, Negation):
        left_working = ""
    elif node.sign in "*/" and _is_sum(node.left):
        left_working = f"({left_working})"
    negative = right_working.startswith("-")
    if node.sign != "+" and (negative or _is_sum(node.right) or isinstance(node.right, Operation)):
        right_working = f"({right_working})"
    sign = "" if node.sign == "+" and negative else node.sign
    return node.apply(left, right), f"{left_working}{sign}{right_working}"


def _selection(node: Selection, settled: Iterator[tuple[int, str]]) -> tuple[Exact, str]:
    members = [_work_out(member, settled) for member in node.members]
    keeping = sorted(range(len(members)), key=lambda place: members[place][0])[node.kept]
    shown = (
        working if place in keeping else f"dropped {working}"
        for place, (_, working) in enumerate(members)
    )
    return sum(members[place][0] for place in keeping), f"{{{', '.join(shown)}}}"


def _is_sum(node: Node) -> bool:
    if isinstance(node, DiceTerm):
        return node.count > 1 or bool(node.explode or node.explode_once)
    return isinstance(node, Operation) and node.sign in "+-"
