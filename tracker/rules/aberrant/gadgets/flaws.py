"""A gadget's flaws: their ratio, and what they do to its user."""

import re
from itertools import pairwise
from typing import Annotated

from tracker import api
from tracker.api import Actor, Decision, Refused, phrase, pools
from tracker.rules.aberrant.gadgets.bill import bill_of
from tracker.rules.aberrant.gadgets.state import Gadget
from tracker.rules.aberrant.nova.bills import report
from tracker.rules.aberrant.nova.designing import require_design
from tracker.rules.aberrant.nova.state import BATTERY, GRADES, QUANTUM_POOL, Drawback, FlawAdded


@api.command(
    "flaw",
    "flaw Cloak minor Hums near magnets",
    "flaw Cloak minor Hisses modifier=stealth:-2",
    "flaw Cloak major Corrupts gain=taint:1",
    claims=["item"],
)
def flaw(
    decision: Decision,
    item: Gadget,
    grade: Annotated[str, api.Choice("flaw", GRADES)],
    text: api.Text,
    *,
    modifier: Annotated[str, api.Label("stealth:-2"), "STAT:±N,… on anyone who is imprinted"] = "",
    cost: Annotated[str, api.Label("willpower:1"), "POOL:N, which each use spends"] = "",
    gain: Annotated[str, api.Label("taint:1"), "POOL:N, which each use gives its user"] = "",
) -> None:
    """Give a gadget a flaw, which lowers its difficulty. Any surplus is automatic successes."""
    require_design(decision, item)
    pairs = [each.partition(":")[::2] for each in modifier.split(",") if each]
    if not all(amount for _, amount in pairs):
        raise Refused("modifier= takes a stat and an amount, such as modifier=stealth:-2.")
    modifiers = api.read_terms(decision.ruleset, pairs).modifiers
    if len(modifiers) < len(pairs) or any(isinstance(each.amount, str) for each in modifiers):
        raise Refused("A flaw's modifier is a number, such as modifier=stealth:-2.")
    drawback = Drawback(
        modifiers, _read_pool("cost", cost), _read_pool("gain", gain), decision.secret
    )
    added = FlawAdded(grade, text, decision.secret, drawback if pairs or cost or gain else None)
    item = decision.emit(item, added)
    headline = phrase("{item} has a {grade} flaw, {text}", item=item, grade=grade, text=text)
    report(decision, item, headline, bill_of(decision, item))


def _read_pool(key: str, text: str) -> tuple[str, int] | None:
    """`POOL:N`, or a bare number of quantum points."""
    if not text:
        return None
    pool, _, amount = text.rpartition(":")
    if pool and not re.fullmatch(r"\w[\w' -]{0,39}", pool):
        raise Refused(f"{key}= takes a pool and a number, such as {key}=willpower:1.")
    points = api.read_number(amount, f"The N of {key}=POOL:N", 1, 1000)
    return api.canonical(pool) or QUANTUM_POOL, points


def require_flaw_ratio(decision: Decision, item: Gadget) -> None:
    ratio, grades = decision.number("gadgets.limit.flaw-ratio"), [grade for grade, _ in item.flaws]
    for lesser, greater in pairwise(GRADES):
        needed, has = grades.count(lesser) // ratio, grades.count(greater)
        decision.require(
            has >= needed,
            f"Flaw ratio: {grades.count(lesser)} {lesser} need {needed} {greater}, not {has}.",
        )


def pay_for_flaws(decision: Decision, who: Actor, item: Gadget) -> None:
    reason = phrase("{item}: a flaw", item=item)
    for drawback in item.drawbacks:
        with decision.caused_by(api.GM_ONLY if drawback.secret else item.id):
            if drawback.cost:
                pool, amount = drawback.cost
                # An autonomous gadget that uses itself has only its battery.
                pool = BATTERY if (who.id, pool) == (item.id, QUANTUM_POOL) else pool
                pools.spend(decision, who, pool, amount, reason)
            if drawback.gain:
                pool, amount = drawback.gain
                pools.gain(decision, who, pool, amount, reason, new=True)
