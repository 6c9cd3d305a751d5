"""Using a gadget, and filling its battery."""

from collections.abc import Iterator
from typing import Annotated

from tracker.core import pools
from tracker.core.decision import Decision
from tracker.core.durations import HOUR
from tracker.core.events.pools import Heading
from tracker.core.hooks import Routine
from tracker.core.state import Character
from tracker.core.stats import score
from tracker.core.table import Table
from tracker.language.argument_types import Count, Positive
from tracker.language.commands import command
from tracker.language.names import ACharacter
from tracker.systems.gadgets.state import AGadget, Gadget
from tracker.systems.nova import batteries
from tracker.systems.nova.dice_pool import DicePool, conclude, roll_pool
from tracker.systems.nova.quantum import pay
from tracker.systems.nova.state import BATTERY, QUANTUM_POOL, Fitting, ItemUsed
from tracker.systems.nova.workshop import FittedTrait, fitted, require_usable
from tracker.text import quote, slug


@command("use", "use Mira Lance Bolt", "use Mira Lance Bolt cost=1 with=wits", claims=["item"])
def use(
    decision: Decision,
    who: ACharacter,
    item: AGadget,
    trait: Annotated[str, FittedTrait()],
    *,
    cost: Annotated[Count | None, "the base cost, if not the power's level"] = None,
    with_: Annotated[str, FittedTrait("wits"), "the other half of the dice pool"] = "",
) -> None:
    """Use a gadget's trait: pay from its battery, or double without one, and roll its pool."""
    require_usable(item)
    fitting = fitted(item, trait)
    if not item.shape.autonomous:
        imprint = item.imprints.get(who.id)
        advice = f"imprint {quote(who.name)} {quote(item.name)}"
        decision.require(imprint, f"{who.name} is not imprinted on {item.name}. First: {advice}")
        left = (
            decision.time_left(imprint.ready_at - decision.now)
            if imprint and imprint.ready_at
            else ""
        )
        decision.require(
            not left, f"{who.name} is still imprinting on {item.name}, for {left} more."
        )
    _pay(decision, who, item, fitting, cost)
    decision.emit(item, ItemUsed(who.id, fitting.key))
    headline = f"{who.name} uses {item.name}'s {fitting.name}"
    if fitting.kind == "enhancement":
        decision.reply.headline(headline)
    else:
        pool = _pool(decision, who, item, fitting, slug(with_))
        conclude(decision, headline, roll_pool(decision, pool, "Use", who, fitting.name))


def _pay(
    decision: Decision, who: Character, item: Gadget, fitting: Fitting, base: int | None
) -> None:
    is_power, reason = fitting.kind == "power", f"{item.name}: {fitting.name}"
    if base is None:
        base = fitting.level * decision.number("nova.cost-per-level") if is_power else 0
    if item.extra(BATTERY):
        if base:
            pools.spend(decision, item, BATTERY, base, reason, Heading.RESULT)
        return
    if is_power:
        factor = decision.number("gadgets.use.no-battery-factor")
        total, working = base * factor, f"{base} × {factor}"
    else:
        surcharge = decision.number("gadgets.use.surcharge")
        total, working = base + surcharge, f"{base} + {surcharge}"
    decision.reply.say(f"With no battery it costs {working} = {total}")
    pay(decision, who, QUANTUM_POOL, total, reason)


def _pool(
    decision: Decision, who: Character, item: Gadget, fitting: Fitting, partner: str
) -> DicePool:
    def rating(key: str, *, needed: bool = False) -> int:
        built_in = item.fittings.get(key)
        on_sheet = key in who.traits or (needed and not built_in)
        own = score(decision, who, key) if on_sheet and not item.shape.autonomous else 0
        return own + built_in.dots if built_in and built_in.augments else max(own, item.dots(key))

    main = fitting.key.removeprefix("mega-") if fitting.kind == "mega" else fitting.key
    parts = {main: rating(main) if fitting.augments or fitting.kind == "mega" else fitting.dots}
    if fitting.kind in ("power", "ability"):
        partner = partner or slug(str(decision.rule("gadgets.use.attribute")))
    if partner and partner != main:
        parts[partner] = rating(partner, needed=True)
    return DicePool(parts, sum(rating(f"mega-{key}") for key in parts))


@command("recharge", "recharge Mira Lance 2", claims=["item"])
def recharge(decision: Decision, who: ACharacter, item: AGadget, points: Positive) -> None:
    """A nova fills a gadget's battery, at 2 quantum a point."""
    points = batteries.check_charge(decision, who, item, points)
    cost = points * decision.number("gadgets.recharge")
    paid = pay(decision, who, QUANTUM_POOL, cost, f"charging {item.name}")
    batteries.charge(decision, who, item, points, paid)


def regeneration(table: Table, item: Gadget) -> Iterator[Routine]:
    if item.usable and BATTERY in item.pools and (dots := item.dots("quantum-regeneration")):
        amount = dots * table.number("gadgets.regeneration")
        yield from pools.recovery(item, BATTERY, amount, HOUR, "battery")
