"""Rolling dice in a decision: the roll is recorded, and its arithmetic is shown."""

import re
from bisect import bisect_right
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from tracker.dice.notation import parse
from tracker.dice.odds import distribution
from tracker.dice.rolling import evaluate
from tracker.dice.source import Cases, Roll, RollRequest
from tracker.dice.tree import Dice
from tracker.engine.deciding.decision import Decision
from tracker.engine.events.story import DiceRolled
from tracker.engine.replies.phrases import Figure, Words, depends_on, private, public
from tracker.engine.state.base import DICE
from tracker.engine.state.effects import Term
from tracker.engine.state.things import Thing
from tracker.engine.stats.secret_figures import has_secret_figures


class Rolled(NamedTuple):
    """A roll, and its arithmetic such as `12+3[will] = 15`."""

    roll: Roll
    working: str

    @property
    def total(self) -> int:
        return self.roll.total


def with_terms(dice: Dice | str, terms: Iterable[Term]) -> str:
    """Notation with labelled numbers added, such as `1d20+3[will]`."""
    return f"{dice}{''.join(str(term) for term in terms if term.amount)}"


def unlabelled(notation: str) -> str:
    return re.sub(r"\[[^\]]*\]", "", notation)


def draw(
    decision: Decision,
    dice: Dice,
    purpose: str,
    by: Thing | None,
    cases: Cases | None,
    out_of: int = 0,
) -> Rolled:
    """Get the faces and work the total out. The caller records and shows it."""
    if dice.dice_terms:
        request = RollRequest(
            dice, purpose, by.id if by else "", cases, decision.reply.cause, out_of=out_of
        )
        made, working = decision.dice_source.roll(request)
    else:
        total, working = evaluate(dice, int)
        made = Roll(dice.text, purpose, total)
    if not made.faces and dice.dice_terms:
        return Rolled(made, f"{made.total} (called)")
    return Rolled(made, working if working == str(made.total) else f"{working} = {made.total}")


def roll(
    decision: Decision,
    dice: Dice | str,
    purpose: str,
    *,
    by: Thing | None = None,
    thresholds: Sequence[int] = (),
    out_of: int = 0,
    terms: Iterable[Term] = (),
    label: Words = (),
    quiet: bool = False,
) -> Rolled:
    """Roll, record and show. A roll that can succeed or fail is a check: see `mechanics`.

    purpose: a fixed phrase with no names in it, by which a correction matches old dice.
    thresholds: the totals at which the line's outcome changes, for its odds.
    out_of: how many dice there were before a foe's hidden figure took some away.
    label: what is shown before the arithmetic, in place of the purpose.
    quiet: the caller shows the arithmetic in its own words.
    """
    parsed = parse(with_terms(dice, terms))
    cases = partial(_banded, parsed, thresholds) if thresholds else None
    rolled = draw(decision, parsed, purpose, by, cases, out_of)
    if parsed.dice_terms:
        decision.emit(decision.state(DICE), DiceRolled(rolled.roll))
    if not quiet and (rolled.roll.faces or rolled.working != str(rolled.total)):
        shown = arithmetic(decision, by, f"{dice}: {rolled.working}")
        decision.reply.show_roll("{label} {shown}", label=label or public(purpose), shown=shown)
    return rolled


def amount(
    decision: Decision,
    dice: Dice | str,
    purpose: str,
    *,
    by: Thing | None = None,
    label: Words = (),
) -> int:
    """A roll for a quantity. One that comes out below 0 counts as 0."""
    rounded = as_game_rounds(decision, str(dice))
    return max(roll(decision, rounded, purpose, by=by, label=label).total, 0)


def as_game_rounds(decision: Decision, dice: str) -> str:
    """Dice whose divisions round as the game's amounts do, unless they say how themselves."""
    divides = "/" in unlabelled(dice) and not re.search(r"(floor|ceil|round) ?\(", dice, re.I)
    return f"round({dice})" if divides and decision.rule("rounding") == "nearest" else dice


def arithmetic(decision: Decision, by: Thing | None, text: str) -> Words:
    """A roll's working, as a figure of everyone whose numbers may be in it.

    That is the roller, or else all that the line names, and anyone whose stats `@` has read.
    """
    owners = sorted({*((by.id,) if by else decision.inputs.named_ids), *decision.referenced})
    if not owners:
        return public(text)
    words: Words = (Figure(text, tuple(owners)),)
    for id in owners:
        holder = decision.get(id, Thing)
        if holder and has_secret_figures(decision, holder):
            return private(text)
        for effect in holder.effects.values() if holder else ():
            if effect.terms.modifiers:
                if effect.secret:
                    return private(text)
                words += depends_on(effect.source)
    return words


def _banded(dice: Dice, thresholds: Sequence[int]) -> list[tuple[Fraction, Sequence[str]]]:
    edges, totals = sorted(thresholds), distribution(dice).items()
    return merged_cases((bisect_right(edges, n), chance, [f"t{n}"]) for n, chance in totals)


def merged_cases(
    ways: Iterable[tuple[Hashable, Fraction, list[str]]],
) -> list[tuple[Fraction, Sequence[str]]]:
    """One case for all the ways that have the same key, with the first as its example."""
    cases: dict[Hashable, tuple[Fraction, Sequence[str]]] = {}
    for key, chance, typed in ways:
        so_far, example = cases.get(key, (0, typed))
        cases[key] = so_far + chance, example
    return list(cases.values())
