"""Plain rolls and checks."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, NamedTuple

from tracker.core.decision import Decision
from tracker.core.state import Thing
from tracker.dice.phrases import Phrase, with_second_d20
from tracker.dice.totals import bounds
from tracker.errors import Refused
from tracker.language.argument_types import DicePhrase, Label, Modifier
from tracker.language.commands import command
from tracker.language.names import Anything
from tracker.text import canonical

_ADVANTAGE_WORDS = {"advantage": "kh", "disadvantage": "kl", "disadv": "kl"}


@command(
    "roll",
    "roll 2d6+3",
    "roll 1d20+5 by=Vex dc=15 dice=12",
    "roll 1d20+2 adv to climb the wall",
    short=["r", "/r", "/roll", "!r", "!roll"],
)
def roll(
    decision: Decision,
    dice: DicePhrase,
    *,
    by: Annotated[Anything | None, "who rolls"] = None,
    dc: Annotated[Modifier | None, "the total to reach"] = None,
    check: Annotated[
        str, Label("athletics"), "the skill, so that gifts and effects add to it"
    ] = "",
    adv: Annotated[bool, "roll the d20 twice and keep the higher"] = False,
    dis: Annotated[bool, "roll the d20 twice and keep the lower"] = False,
) -> None:
    """Roll dice, or do arithmetic. See help dice."""
    if check and not by:
        raise Refused("check= needs to know whose it is. Add by=WHO.")
    if dc is not None and dice.under is not None:
        raise Refused("Give a number to roll under or dc=, not both.")
    phrase = _with_advantage(dice, adv=adv, dis=dis)
    bonuses = _bonuses(decision, by, canonical(check)) if by and check else {}
    title = " ".join(
        filter(
            None,
            [
                f"{by.name} rolls" if by else "Roll",
                check,
                f"{phrase.times}x" if phrase.times > 1 else "",
                phrase.dice.text,
                phrase.label and f"({phrase.label})",
            ],
        )
    )
    results = [_roll_once(decision, phrase, by, bonuses, dc) for _ in range(phrase.times)]
    if decision.dice_source.typed:
        raise Refused(
            f"Too many faces for {phrase.dice}: {','.join(decision.dice_source.typed)} left over."
        )
    first = results[0]
    if phrase.times > 1:
        _report_repeats(decision, title, results)
    elif first.passed is None:
        decision.headline(f"{title}: {first.working}")
    else:
        decision.pass_or_fail(f"{title}: {first.working}", first.passed)
    if first.passed is None and phrase.dice.dice_terms:
        low, high = (end + sum(bonuses.values()) for end in bounds(phrase.dice))
        decision.hint("Open-ended" if phrase.dice.open_ended else f"{low} to {high}")
    decision.value = first.total if phrase.times == 1 else [result.total for result in results]


class _Result(NamedTuple):
    """`passed` is None for a roll with no target."""

    total: int
    working: str
    passed: bool | None


def _with_advantage(phrase: Phrase, *, adv: bool, dis: bool) -> Phrase:
    """The flags, or the long words at either end of the label. One of each cancels out."""
    words = canonical(phrase.label).split()
    ends = words[:2] if words[:1] == ["with"] else words[:1]
    keeps = {_ADVANTAGE_WORDS.get(word.strip(",.()")) for word in ends + words[-1:]}
    adv, dis = adv or "kh" in keeps, dis or "kl" in keeps
    if adv == dis:
        return phrase
    lower_is_better = phrase.under is not None
    return replace(
        phrase, dice=with_second_d20(phrase.dice, "kl" if adv == lower_is_better else "kh")
    )


def _roll_once(
    decision: Decision, phrase: Phrase, by: Thing | None, bonuses: Mapping[str, int], dc: int | None
) -> _Result:
    told: list[str] = []
    if phrase.under is None:
        rolled = decision.roll(phrase.dice, "Roll", by=by, bonuses=bonuses, dc=dc, tell=told.append)
        return _Result(rolled.total, told[0], None if dc is None else rolled.total >= dc)
    # Rolling under, a bonus raises the target.
    target = phrase.under + sum(bonuses.values())
    added = "".join(f"{n:+}[{why}]" for why, n in bonuses.items() if n)
    rolled = decision.roll(phrase.dice, "Roll", by=by, thresholds=[target + 1], tell=told.append)
    shown = f"{phrase.under}{added} = {target}" if added else target
    return _Result(rolled.total, f"{told[0]} vs {shown} or under", rolled.total <= target)


def _report_repeats(decision: Decision, title: str, results: list[_Result]) -> None:
    outcomes = {None: "", True: ": success", False: ": failure"}
    for result in results:
        decision.say(result.working + outcomes[result.passed])
    totals = ", ".join(str(result.total) for result in results)
    if results[0].passed is not None:
        totals += f" ({sum(bool(result.passed) for result in results)} of {len(results)} succeed)"
    decision.headline(f"{title}: {totals}")


def _bonuses(decision: Decision, who: Thing, check: str) -> Mapping[str, int]:
    hooks = (system.check_bonuses for system in decision.ruleset.systems if system.check_bonuses)
    return {why: bonus for hook in hooks for why, bonus in hook(decision, who, check).items()}
