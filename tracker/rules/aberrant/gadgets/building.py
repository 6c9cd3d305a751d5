"""Building a gadget, a week at a time."""

from typing import Annotated

from tracker import api
from tracker.api import Decision, Refused, Table, phrase, pools, quote
from tracker.rules.aberrant.gadgets.bill import bill_of
from tracker.rules.aberrant.gadgets.flaws import require_flaw_ratio
from tracker.rules.aberrant.gadgets.state import Gadget
from tracker.rules.aberrant.nova import workshop
from tracker.rules.aberrant.nova.dice_pool import BOTCH
from tracker.rules.aberrant.nova.makers import maker_of
from tracker.rules.aberrant.nova.quantum import pay, quantum_of
from tracker.rules.aberrant.nova.state import WILLPOWER

_UPKEEP_ADVICE = api.omissible(api.private(". Imprint or stabilize it before the scene ends"))


def _require_intelligence(decision: Decision, item: Gadget) -> None:
    advice = f"fit {quote(item.name)} attribute intelligence 1"
    allowed = not item.autonomous or item.dots("intelligence")
    decision.require(allowed, f"An autonomous gadget needs Intelligence: {advice}")


@api.command(
    "work",
    "work Cloak",
    "work Cloak hours=6",
    claims=["item"],
    players=True,
    doer="item",
    consent=["hours"],
)
def work(
    decision: Decision,
    item: Gadget,
    *,
    hours: Annotated[
        int | None, api.Number(1, 24), "a day; fewer than 12 stretch each week"
    ] = None,
    stop: Annotated[bool, "pause, keeping the progress"] = False,
) -> None:
    """Start building a gadget. The maker pays Willpower, and rolls as each week passes."""
    if stop and hours:
        raise Refused("stop pauses the work, so it takes no hours=.")
    if stop:
        workshop.stop_work(decision, item)
        return
    workshop.require_unfinished(item)
    bill, full_time = bill_of(decision, item), decision.number("gadgets.work.hours")
    daily = min(hours or full_time, full_time)
    period = decision.seconds("gadgets.work.period") * full_time // daily
    if hours and hours >= full_time:
        decision.reply.no_effect("hours=", f"{full_time} a day is full time already")
    workshop.begin_work(decision, item, bill, period)
    if item.status == "design":
        _require_intelligence(decision, item)
        require_flaw_ratio(decision, item)
        cost = item.quantum * decision.number("gadgets.work.willpower")
        maker, reason = maker_of(decision, item), phrase("building {item}", item=item)
        with decision.caused_by(item.id):
            if pay(decision, maker, WILLPOWER, cost, reason):
                decision.reply.advise("That Willpower does not come back in downtime")


def work_roll(table: Table, item: Gadget) -> api.CheckRequest:
    """Intelligence + Quantum."""
    quantum = quantum_of(table, maker_of(table, item))
    return workshop.work_roll(table, item, "Gadgeteering", {"Quantum": quantum})


def roll_week(decision: Decision, item: Gadget, times: int) -> None:
    """Each success past the difficulty is a nova point."""
    bill = bill_of(decision, item)
    check = work_roll(decision, item).roll(decision)
    if check.outcome == BOTCH:
        workshop.advance(decision, item, bill, decision.number("gadgets.work.botch"), " (a botch)")
        decision.reply.interrupt("The week's work on {item} is botched", item=item)
        return
    gained = max(check.total - bill.difficulty, 0)
    working = f"{check.total}{-bill.difficulty:+}[difficulty]" if bill.difficulty else "all"
    if workshop.advance(decision, item, bill, gained, f" ({working})"):
        _complete(decision, item)
        decision.reply.interrupt("{item} is ready{advice}", item=item, advice=_UPKEEP_ADVICE)


def _complete(decision: Decision, item: Gadget) -> None:
    bashing, lethal = (plain + item.extra("soak") for plain in item.shape.soak)
    workshop.complete(decision, item, bill_of(decision, item), item.shape.months, bashing, lethal)
    _give_health(decision, item)


def _give_health(decision: Decision, item: Gadget) -> None:
    """Its levels are the plain item's and its modification's. With neither it has no `hp`."""
    added = item.extra("health")
    if added and item.shape.armor:
        added = decision.number("gadgets.armor.health")
    if "hp" in item.pools:
        if added:
            hp = item.pools["hp"]
            most = None if hp.max is None else hp.max + added
            pools.open_pool(decision, item, "hp", hp.value + added, most, "built")
    elif added or item.shape.health:
        levels = (item.shape.health or decision.number("gadgets.base.health")) + added
        pools.open_pool(decision, item, "hp", levels, levels, "built")


@api.command("finish", "finish Cloak", claims=["item"])
def finish(decision: Decision, item: Gadget) -> None:
    """Make a gadget ready now, at no cost: it was found, or built before tracking began."""
    workshop.require_unfinished(item)
    _require_intelligence(decision, item)
    _complete(decision, item)
    decision.reply.headline("{item} is ready{advice}", item=item, advice=_UPKEEP_ADVICE)
