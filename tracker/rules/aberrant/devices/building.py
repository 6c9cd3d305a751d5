"""Building a quantum device, and the results of a botch."""

from typing import Annotated

from tracker import api
from tracker.api import Character, Decision, Refused, Table, pools, quote
from tracker.rules.aberrant.devices.bill import best_science, bill_of
from tracker.rules.aberrant.devices.state import BotchSettled, Device, WorkBotched
from tracker.rules.aberrant.nova import workshop
from tracker.rules.aberrant.nova.dice_pool import BOTCH
from tracker.rules.aberrant.nova.makers import maker_of
from tracker.rules.aberrant.nova.state import FlawAdded, ItemBroke, WorkRolled
from tracker.rules.aberrant.nova.wrecking import Bystanders, blast

_BOTCHES = {
    "flaw": "one success, and a flaw",
    "different": "it will do something else",
    "explode": "1B for each success so far",
}


@api.command("work", "work Probe", claims=["item"], players=True, doer="item", consent=["every"])
def work(
    decision: Decision,
    item: Device,
    *,
    every: Annotated[
        api.Duration | None, "the time for a roll, if an enhancement speeds it"
    ] = None,
    stop: Annotated[bool, "pause, keeping the progress"] = False,
) -> None:
    """Start building a device. The maker rolls as each day passes."""
    if item.status == "botched":
        raise Refused(
            f"{item.name} is botched. First: botch {quote(item.name)} {'|'.join(_BOTCHES)}"
        )
    if stop and every is not None:
        raise Refused("stop pauses the work, so it takes no every=.")
    if stop:
        workshop.stop_work(decision, item)
        return
    workshop.require_unfinished(item)
    if every == 0:
        raise Refused("every= is at least 1s, such as every=12h.")
    _require_prodigy(decision, item)
    period = every or decision.seconds("devices.work.period")
    workshop.begin_work(decision, item, bill_of(decision, item), period)


def _require_prodigy(decision: Decision, item: Device) -> None:
    if item.basis.prodigy:
        maker, key = maker_of(decision, item), f"{item.basis.prodigy}-prodigy"
        written = maker.traits.get(key, 0)
        decision.require(
            written and api.canonical(str(written)) not in ("no", "false", "off"),
            f"{item.name} needs a Prodigy. If {maker.name} is one:"
            f" set {quote(maker.name)} {key}=yes",
        )


def work_roll(table: Table, item: Device) -> api.CheckRequest:
    """Intelligence + the better of Engineering and Science."""
    name, dots = best_science(table, maker_of(table, item))
    return workshop.work_roll(table, item, "Device work", {name.capitalize(): dots}, ability=dots)


def roll_day(decision: Decision, item: Device, times: int) -> None:
    """Successes add up. A botch halts the work, and two failures in a row start it over."""
    check = work_roll(decision, item).roll(decision)
    if check.outcome == BOTCH:
        decision.emit(item, WorkBotched())
        pick = api.omissible(api.private(f". Pick: botch {quote(item.name)} {'|'.join(_BOTCHES)}"))
        decision.reply.interrupt("{item} is botched{pick}", item=item, pick=pick)
    elif check.passed:
        _advance(decision, item, check.total)
    elif item.failures + 1 < decision.number("devices.work.failures"):
        decision.emit(item, WorkRolled(item.progress, item.failures + 1))
        decision.reply.say("{item}: a failure", item=item)
    else:
        decision.emit(item, WorkRolled(0))
        decision.reply.alert("{item} fails again, and is started over", item=item)


def _advance(decision: Decision, item: Device, successes: int) -> None:
    if workshop.advance(decision, item, bill_of(decision, item), successes):
        _complete(decision, item)
        decision.reply.interrupt("{item} is ready", item=item)


def _complete(decision: Decision, item: Device) -> None:
    """It lasts 12 − Quantum months, and is a little frailer than the item that it is based on."""

    def toughness(what: str, given: int | None) -> int:
        plain = decision.number(f"devices.base.{what}") if given is None else given
        return max(plain - decision.number(f"devices.loss.{what}") + item.extra(what), 0)

    basis, bill = item.basis, bill_of(decision, item)
    months = max(decision.number("devices.lifespan") - item.quantum, 0) + basis.extra_months
    bashing = toughness("soak", basis.soak)
    lethal = bashing if basis.lethal_soak is None else toughness("soak", basis.lethal_soak)
    health = max(toughness("health", basis.health), 1)
    workshop.complete(decision, item, bill, months, bashing, lethal)
    if "hp" not in item.pools:
        pools.open_pool(decision, item, "hp", health, health, "built")


@api.command("finish", "finish Probe", claims=["item"])
def finish(decision: Decision, item: Device) -> None:
    """Make a device ready now, at no cost: it was found, or built before tracking began."""
    workshop.require_unfinished(item)
    _complete(decision, item)
    decision.reply.headline("{item} is ready", item=item)


def _any_botched(table: Table) -> bool:
    return any(item.status == "botched" for item in table.things(Device))


@api.command("botch", "botch Coil flaw Runs hot", "botch Coil explode", applies=_any_botched)
def botch(
    decision: Decision,
    item: Device,
    result: Annotated[str, api.Choice("botch result", _BOTCHES)],
    text: Annotated[api.Text, "the flaw, or what it does instead"] = "",
    *,
    near: Bystanders = None,
) -> None:
    """Pick the result of a botched day's work. Work then goes on, unless it exploded."""
    if item.status != "botched":
        raise Refused(f"{item.name} is not botched: its status is {item.status}.")
    if near and result != "explode":
        raise Refused("near= is for explode.")
    if text and result == "explode":
        raise Refused("explode takes no text. To name who else is caught, add near=WHO.")
    decision.reply.headline("{item}'s botch: {result}", item=item, result=_BOTCHES[result])
    if result == "explode":
        decision.emit(item, ItemBroke("a botch", exploded=True))
        amount = item.progress * decision.number("nova.explosion")
        decision.reply.alert(
            "{item} explodes: {amount}, soakable, to anyone nearby",
            item=item,
            amount=api.public(f"{amount}B"),
        )
        blast(decision, item, amount, decision.get(item.maker, Character), near)
        return
    decision.emit(item, BotchSettled(result))
    default = "of the GM's choosing" if result == "flaw" else "does something other than intended"
    item = decision.emit(item, FlawAdded("botch", text or default, decision.secret))
    if result == "flaw":
        _advance(decision, item, 1)
