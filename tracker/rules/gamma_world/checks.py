"""Checks, saves, and the action points that improve them."""

import re
from collections.abc import Sequence

from tracker import api
from tracker.api import Actor, Character, Decision, Refused, Table, pools, replace
from tracker.rules.gamma_world.state import RollBoosted, hero

ACTION_POINTS = "action-points"
_SENSES = {"spot": "Blinded", "listen": "Deafened"}


class WithNaturals(api.TotalMechanic):
    """An attack or a save: a natural 1 fails and a natural 20 succeeds.

    threat: for an attack, the lowest face on which a hit may be critical.
    """

    notation: str = "1d20"
    threat: int | None = None

    def judge(
        self, table: Table, request: api.CheckRequest, total: int, faces: Sequence[int]
    ) -> api.Result:
        if request.dc is None:
            return api.Result(None)
        face = total - request.stat.value
        if face == 1 or (face != 20 and total < request.dc):
            return api.Result(api.Outcome.FAILURE)
        return api.Result(
            api.Outcome.SUCCESS, critical=self.threat is not None and face >= self.threat
        )

    def shown(self, table: Table, request: api.CheckRequest, total: int, working: str) -> str:
        face = total - request.stat.value
        natural = f" (natural {face})" if face in (1, 20) else ""
        return super().shown(table, request, total, working) + natural


def check(decision: Decision, asked: api.AskedCheck) -> api.CheckRequest:
    for skill, lost in _SENSES.items():
        if skill in api.stats_in(asked.stat) and asked.who.effects_named(lost):
            decision.require(False, f"{asked.who.name} is {lost}, and cannot make a {skill} check.")
    request = api.D20.check(decision, asked)
    if "saves" in request.stat.selectors:
        decision.require(not asked.helpers, "Nobody can aid a saving throw.")
        request = replace(request, mechanic=WithNaturals())
    helped = [api.Term("aid", _aid(decision, asked, helper)) for helper in asked.helpers]
    modifiers = (*request.stat.modifiers, *(term for term in helped if term.amount))
    return replace(request, stat=replace(request.stat, modifiers=modifiers))


def _aid(decision: Decision, asked: api.AskedCheck, helper: Actor) -> int:
    """A helper rolls the same skill first. It is no check, as it does not decide the line."""
    dc = decision.number("gamma-world.help.dc")
    request = check(decision, api.AskedCheck(helper, asked.stat))
    dice = request.mechanic.dice(decision, request)
    made, working = api.roll(decision, dice, "Aid", by=helper, thresholds=[dc], quiet=True)
    shown = api.arithmetic(decision, helper, f"1d20: {working} vs {dc}")
    decision.reply.show_roll("{who} aids {shown}", who=helper, shown=shown)
    return decision.number("gamma-world.help.bonus") if made.total >= dc else 0


def _has_spent_this_round(table: Table, who: Character) -> bool:
    at, fight = hero(who).boosted or (0, None)
    return fight == table.fight.number and table.now < at + table.round_length


def boost(decision: Decision, request: api.CheckRequest, made: api.Check, pool: str) -> api.Check:
    """Spend an action point to add a d6 to a d20 roll, or the best of several at high levels."""
    who = decision.get(made.who, Character)
    if who is None:
        raise Refused("Only a character's roll can be boosted. Roll with by=WHO.")
    dice = api.check_readable(request.mechanic.dice(decision, request))
    if {term.die for term in dice.dice_terms} != {"20"}:
        plain = re.sub(r"\[[^\]]*\]", "", dice.text)
        raise Refused(f"An action point improves a d20 roll, not {plain}.")
    if ACTION_POINTS not in who.pools:
        raise Refused(f"{who.name} has no {ACTION_POINTS} on the sheet.")
    decision.require(
        not _has_spent_this_round(decision, who),
        f"{who.name} has spent an action point this round.",
    )
    pools.spend(decision, who, ACTION_POINTS, 1, "boost")
    decision.emit(who, RollBoosted(decision.now, decision.fight.number))

    level = api.score(decision, who, "level")
    steps = ("gamma-world.boost.two-dice", "gamma-world.boost.three-dice")
    count = 1 + sum(level >= decision.number(step) for step in steps)
    notation = f"{count}d6kh1" if count > 1 else "1d6"
    added, working = api.roll(decision, notation, "Action point", by=who, quiet=True)
    total = made.total + added.total
    shown = api.arithmetic(
        decision, who, f"{notation}: {working}; {made.total}+{added.total} = {total}"
    )
    decision.reply.show_roll("Action point {shown}", shown=shown)
    # As a part of the bonus, it leaves the natural face as it fell.
    bonus = (*made.terms, api.Term("action point", added.total))
    boosted = replace(request, stat=api.Stat(api.Term("", 0), bonus))
    return boosted.graded(decision, total, made.faces)
