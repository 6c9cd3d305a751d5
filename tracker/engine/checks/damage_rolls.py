"""Rolling damage that has parts of several kinds, such as `1d8+1d6[fire]`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from tracker.dice.notation import plain_signs
from tracker.dice.phrases import DIE
from tracker.engine.checks.rolls import as_game_rounds, roll
from tracker.engine.deciding.decision import Decision
from tracker.engine.declarations.harm import Parts
from tracker.engine.state.effects import Term
from tracker.engine.state.things import Thing
from tracker.engine.stats.formulas import references
from tracker.errors import Code, Refused

_LABEL = re.compile(r"\[([^\[\]]*)\]")
_SCALED_SUM = re.compile(r"([-+]?) ?\((.*)\)((?: ?[*/] ?\d+)*)")


class DiceOfKind(NamedTuple):
    """The dice of one part of a blow. With no kind, it has that of the whole blow."""

    dice: str
    kind: str = ""


def split_by_kind(decision: Decision, text: str, targets: Sequence[Thing]) -> list[DiceOfKind]:
    """Dice, before their `@` references are read, as one roll for each kind that they label."""
    if "[" not in text:
        return [DiceOfKind(text)]
    text, by_kind = plain_signs(text), dict[str, str]()
    for term, kind in _kinds_of_terms(decision, text, targets):
        joined = "+" if kind in by_kind and term[0] not in "+-" else ""
        by_kind[kind] = by_kind.get(kind, "") + joined + term
    if len(by_kind) == 1:
        return [DiceOfKind(text, *by_kind)]
    return [DiceOfKind(dice.removeprefix("+").strip(), kind) for kind, dice in by_kind.items()]


def _kinds_of_terms(
    decision: Decision, text: str, targets: Sequence[Thing]
) -> list[tuple[str, str]]:
    terms, found = list(_terms(text)), list[tuple[str, str]]()
    for term in terms:
        scaled = _SCALED_SUM.fullmatch(term)
        if scaled and "[" in scaled[2] and _is_balanced(scaled[2]):
            inner = split_by_kind(decision, scaled[2], targets)
            found += ((f"{scaled[1]}({dice}){scaled[3]}", kind) for dice, kind in inner)
            continue
        is_bonus = len(terms) > 1 and not DIE.search(_masked(term))
        kinds = {_kind_of(decision, each, targets, is_bonus) for each in _LABEL.findall(term)}
        if len(kinds - {""}) > 1:
            raise Refused(f"{term} mixes kinds of damage. Add them up, as in 1d8[cold]+1d6[fire].")
        found.append((term, max(kinds, default="")))
    # In `2d6[fire]+3` the 3 is fire too, as there is nothing else for it to be a bonus to.
    rolled = {kind for term, kind in found if DIE.search(_masked(term))}
    if len(rolled) == 1 and found[0][1] in rolled:
        return [(term, kind or found[0][1]) for term, kind in found]
    return found


def _kind_of(decision: Decision, label: str, targets: Sequence[Thing], is_bonus: bool) -> str:
    """The kind that a label names, if any. In `1d8+3[str]` it only says where the 3 is from."""
    kind = decision.ruleset.kind_named(label)
    known = decision.ruleset.damage_kinds
    # Some books print the average after the dice: `2d10+2 [13]`.
    if kind.isdecimal() or (is_bonus and kind in known and not known[kind].meets_armour):
        return ""
    if decision.ruleset.is_known_kind(kind, targets):
        return kind
    if len(kind) > 3:
        decision.check_spelling("damage kind", kind, known)
    decision.reply.advise(f"[{label}] is no kind of damage here, so it counts with the rest")
    return ""


def _masked(text: str) -> str:
    """The text with letters in place of its labels and references, which may hold signs."""
    text = _LABEL.sub(lambda label: "_" * len(label[0]), text)
    for each in list(references(text)):
        text = text[: each.start] + "_" * (each.end - each.start) + text[each.end :]
    return text


def _is_balanced(text: str) -> bool:
    depth = 0
    return all((depth := depth + (char == "(") - (char == ")")) >= 0 for char in _masked(text))


def _terms(text: str) -> Iterator[str]:
    """The terms of a sum, each with its sign."""
    masked, start, depth = _masked(text), 0, 0
    for place, char in enumerate(masked):
        depth += (char in "({") - (char in ")}")
        if char in "+-" and not depth and masked[start:place].rstrip()[-1:] not in "+-*/<>=":
            yield text[start:place].strip()
            start = place
    yield text[start:].strip()


def roll_parts(
    decision: Decision,
    dice: Sequence[DiceOfKind],
    purpose: str,
    *,
    by: Thing | None = None,
    terms: Iterable[Term] = (),
) -> Parts:
    """Roll each kind's dice in turn. `terms` are added to the first."""
    parts, typed = Parts(), decision.dice_source.typed
    rolled = [each.dice for each in dice if DIE.search(_masked(each.dice))]
    totals = list(takewhile(lambda face: face.startswith("t"), typed))
    if 0 < len(totals) == len(typed) < len(rolled):
        raise Refused(
            "One total cannot be shared among kinds of damage. Give the faces, or a total for"
            f" each of {' and '.join(rolled)}.",
            Code.DICE,
        )
    for place, (notation, kind) in enumerate(dice):
        notation = as_game_rounds(decision, notation)
        made = roll(decision, notation, purpose, by=by, terms=() if place else terms)
        parts += Parts.of(made.total, kind)
    return parts
