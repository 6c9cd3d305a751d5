"""Dice as typed, with or without a target."""

from collections.abc import Sequence
from typing import Annotated

from tracker.dice.phrases import Phrase, with_second_d20
from tracker.dice.totals import bounds
from tracker.dice.tree import Constant, Node, Operation
from tracker.engine.checks.mechanics import CheckRequest, Result, finish_check, roll_check
from tracker.engine.checks.rolls import arithmetic, with_terms
from tracker.engine.checks.totals import TotalMechanic
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.replies.phrases import Words, omissible, phrase, public
from tracker.engine.replies.reply import Check, LineKind, Outcome
from tracker.engine.state.effects import Term
from tracker.engine.state.things import Thing
from tracker.engine.stats.resolver import ROLLS, Stat, modifiers_to, rating
from tracker.errors import Refused
from tracker.language.arguments.dice import DicePhrase
from tracker.language.arguments.stats import CheckedStat, Total
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.registry import registry_of
from tracker.structs import replace
from tracker.text import canonical

_ADVANTAGE_WORDS = {"advantage": "kh", "disadvantage": "kl", "disadv": "kl"}


class AsTyped(TotalMechanic):
    """Dice as typed, with a label. To roll `under` a number, a stat raises that, not the total."""

    label: str
    under: int | None

    def dice(self, table: Table, request: CheckRequest) -> str:
        return super().dice(table, request) if self.under is None else self.notation

    def judge(
        self, table: Table, request: CheckRequest, total: int, faces: Sequence[int]
    ) -> Result:
        if self.under is None:
            return super().judge(table, request, total, faces)
        return Result(
            Outcome.SUCCESS if total <= self.under + request.stat.value else Outcome.FAILURE
        )

    def shown(self, table: Table, request: CheckRequest, total: int, working: str) -> str:
        shown = f"{self.notation}{self.label and f' ({self.label})'}: {working}"
        if self.under is None:
            return shown
        added = with_terms("", request.stat.terms)
        target = f"{self.under}{added} = {self.under + request.stat.value}" if added else self.under
        return f"{shown} vs {target} or under"


@command(
    "roll",
    "roll 2d6+3",
    "roll 1d20+5 by=Vex dc=15 dice=12",
    "roll 1d20+2 adv to climb the wall",
    short=["r", "/r", "/roll", "!r", "!roll"],
    wordings=[
        Wording(
            "roll, dice", "by, dice", marks={"dc": "vs, against", "by": "for, as"}, spare="dice"
        ),
        Wording(order="by, dice", needs="by"),
    ],
    tasks="dice",
    players=True,
    doer="by",
)
def roll(
    decision: Decision,
    dice: DicePhrase,
    *,
    by: Annotated[Thing | None, "who rolls"] = None,
    dc: Annotated[Total | None, "the total to reach"] = None,
    check: Annotated[CheckedStat, "the stat to add, unless the dice have their own number"] = "",
    adv: Annotated[bool, "roll the d20 twice and keep the higher"] = False,
    dis: Annotated[bool, "roll the d20 twice and keep the lower"] = False,
) -> None:
    """Roll dice, or do arithmetic. See help dice."""
    if check and not by:
        raise Refused("check= needs to know whose it is. Add by=WHO.")
    if dc is not None and dice.under is not None:
        raise Refused("Give a number to roll under or dc=, not both.")
    asked, reply = _with_advantage(dice, adv=adv, dis=dis), decision.reply
    has_target = dc is not None or asked.under is not None
    mechanic = AsTyped(asked.dice.text, asked.label * (asked.times == 1), asked.under)
    request = CheckRequest(mechanic, by, "Roll", _added(decision, asked, by, check, has_target), dc)
    is_check = has_target or bool(check) or (bool(by) and _has_check_dice(decision, asked))
    made = [_once(decision, request, has_target, is_check) for _ in range(asked.times)]
    # Inside another line, the faces that are left belong to its later rolls.
    if decision.dice_source.typed and not decision.inner.depth:
        left = ",".join(decision.dice_source.typed)
        raise Refused(f"Too many faces for {asked.dice}: {left} left over.")
    title = phrase("{who} rolls", who=by) if by else public("Roll")
    title += omissible(arithmetic(decision, by, f" {check}")) if check else ()
    title += public(f" ({asked.label})") if asked.label and asked.times > 1 else ()
    first, shown = made[0]
    if asked.times > 1:
        _tell_repeats(decision, title, by, made)
    elif first.outcome:
        reply.conclude(first.outcome, "{title}{shown}", title=title, shown=omissible((" ", *shown)))
    else:
        reply.headline("{title}{shown}", title=title, shown=omissible((" ", *shown)))
    if not has_target and asked.dice.dice_terms:
        low, high = (end + request.stat.value for end in bounds(asked.dice))
        reply.hint("Open-ended" if asked.dice.open_ended else f"{low} to {high}")
    reply.value = first.total if asked.times == 1 else [each.total for each, _ in made]


def _added(
    decision: Decision, asked: Phrase, by: Thing | None, check: str, has_target: bool
) -> Stat:
    """What the roller's sheet and conditions add. What `@` has brought in does not count again."""
    found, game = Stat(Term("", 0)), registry_of(decision).game
    if by and check:
        gives_number = asked.under is not None or _has_number(asked.dice.root)
        lacking = dict(decision.defaults)
        found = rating(decision, by, check)
        if gives_number:
            found, decision.defaults = replace(found, base=Term("", 0)), lacking
    elif by and has_target and (game is None or _has_check_dice(decision, asked)):
        found = replace(found, modifiers=modifiers_to(decision, by, ROLLS))
    counted = decision.referenced.get(by.id if by else "", ())
    return replace(found, modifiers=tuple(t for t in found.modifiers if t not in counted))


def _has_check_dice(table: Table, asked: Phrase) -> bool:
    game = registry_of(table).game
    return bool(game and any(term.die in game.check_dice for term in asked.dice.dice_terms))


def _has_number(node: Node) -> bool:
    if isinstance(node, Operation) and node.sign in "+-":
        return _has_number(node.left) or _has_number(node.right)
    return isinstance(node, Constant) or (isinstance(node, Operation) and _has_number(node.left))


def _once(
    decision: Decision, request: CheckRequest, has_target: bool, is_check: bool
) -> tuple[Check, Words]:
    rolled, shown = roll_check(decision, request, explored=has_target)
    check = finish_check(decision, request, rolled) if is_check else rolled
    if check.total != rolled.total:
        shown += arithmetic(decision, request.who, f", now {check.total}")
    return check, shown


def _with_advantage(asked: Phrase, *, adv: bool, dis: bool) -> Phrase:
    """Add a second d20 for adv or dis, as a flag or a word of the label. Together they cancel."""
    words = canonical(asked.label).split()
    ends = words[:2] if words[:1] == ["with"] else words[:1]
    keeps = {_ADVANTAGE_WORDS.get(word.strip(",.()")) for word in ends + words[-1:]}
    adv, dis = adv or "kh" in keeps, dis or "kl" in keeps
    if adv == dis:
        return asked
    lower_is_better = asked.under is not None
    return replace(
        asked, dice=with_second_d20(asked.dice, "kl" if adv == lower_is_better else "kh")
    )


def _tell_repeats(
    decision: Decision, title: Words, by: Thing | None, made: list[tuple[Check, Words]]
) -> None:
    for check, shown in made:
        decision.reply.add((*shown, f": {check.outcome}" if check.outcome else ""), LineKind.ROLL)
    totals = arithmetic(decision, by, f": {', '.join(str(check.total) for check, _ in made)}")
    passed = f" ({sum(check.passed for check, _ in made)} of {len(made)} succeed)"
    decision.reply.headline(
        "{title} {times}x{totals}{passed}",
        title=title,
        times=public(len(made)),
        totals=omissible(totals),
        passed=public(passed if made[0][0].outcome else ""),
    )
