"""Using a gadget, and filling its battery."""

from collections.abc import Iterator
from typing import Annotated

from tracker.core import pools
from tracker.core.checks import CheckRequest
from tracker.core.decision import Decision
from tracker.core.durations import HOUR
from tracker.core.events.pools import Heading
from tracker.core.hooks import Routine
from tracker.core.phrases import figure
from tracker.core.state import Character
from tracker.core.stats import SKILLS, score
from tracker.core.status import require_able
from tracker.core.table import Table
from tracker.language.argument_types import Count, Positive
from tracker.language.commands import command
from tracker.language.names import ACharacter
from tracker.systems.gadgets.state import AGadget, Gadget
from tracker.systems.nova import batteries
from tracker.systems.nova.designing import FittedTrait
from tracker.systems.nova.dice_pool import DicePool, pool_check
from tracker.systems.nova.quantum import pay
from tracker.systems.nova.secrecy import reason_for_use, trait_figure
from tracker.systems.nova.state import BATTERY, QUANTUM_POOL, Fitting, ItemUsed
from tracker.systems.nova.using import described, fitted, require_usable, roll_use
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
    require_able(decision, who)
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
    with decision.caused_by(item.id):
        _pay(decision, who, item, fitting, cost)
    decision.emit(item, ItemUsed(who.id, fitting.key))
    headline = described(who, item, fitting)
    if fitting.kind == "enhancement":
        decision.reply.headline("{use}", use=headline)
    else:
        request = _pool(decision, who, item, fitting, slug(with_))
        check = roll_use(decision, item, item.fittings.values(), request)
        decision.reply.conclude(check.verdict, "{use}", use=headline)


def _pay(
    decision: Decision, who: Character, item: Gadget, fitting: Fitting, base: int | None
) -> None:
    is_power, reason = fitting.kind == "power", reason_for_use(item, fitting)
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
    decision.reply.say(
        "With no battery it costs {cost}", cost=trait_figure(item, fitting, f"{working} = {total}")
    )
    pay(decision, who, QUANTUM_POOL, total, reason, Heading.RESULT)


def _pool(
    decision: Decision, who: Character, item: Gadget, fitting: Fitting, partner: str
) -> CheckRequest:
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
    skilled = fitting.kind in ("power", "ability")
    pool = DicePool(sum(rating(f"mega-{key}") for key in parts), parts[main] if skilled else None)
    label, also = figure(item, f"{fitting.name},"), [SKILLS] if skilled else []
    return pool_check(decision, who, "Use", parts, pool, label=label, also=also)


@command("recharge", "recharge Mira Lance 2", claims=["item"])
def recharge(decision: Decision, who: ACharacter, item: AGadget, points: Positive) -> None:
    """A nova fills a gadget's battery, at 2 quantum a point."""
    points = batteries.check_charge(decision, who, item, points)
    cost = points * decision.number("gadgets.recharge")
    with decision.caused_by(item.id):
        paid = pay(decision, who, QUANTUM_POOL, cost, f"charging {item.name}", Heading.TRANSFER)
    batteries.charge(decision, who, item, points, paid)


def regeneration(table: Table, item: Gadget) -> Iterator[Routine]:
    if item.usable and BATTERY in item.pools and (dots := item.dots("quantum-regeneration")):
        amount = dots * table.number("gadgets.regeneration")
        yield from pools.recovery(item, BATTERY, amount, HOUR, "battery")
