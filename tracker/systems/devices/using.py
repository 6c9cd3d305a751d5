"""Using a device, charging it, and its decay."""

from collections.abc import Iterator
from typing import Annotated

from tracker.core import pools
from tracker.core.decision import Decision
from tracker.core.durations import HOUR
from tracker.core.events.pools import Heading, Posting
from tracker.core.events.story import SceneEnded
from tracker.core.events.things import Removed
from tracker.core.hooks import Due, Routine
from tracker.core.phrases import figure, listed, phrase
from tracker.core.state import Character, Deadline, Story, Thing
from tracker.core.stats import score
from tracker.core.status import require_able
from tracker.core.table import Table
from tracker.errors import Refused, unknown
from tracker.language.argument_types import Count, Positive
from tracker.language.commands import command
from tracker.language.names import ACharacter
from tracker.systems.devices.bill import ROLLED
from tracker.systems.devices.state import (
    ADevice,
    DecayBegan,
    Device,
    DeviceActivated,
    DeviceDecayed,
    QuantumHeld,
    UsesRestored,
)
from tracker.systems.nova import batteries
from tracker.systems.nova.designing import FittedTrait
from tracker.systems.nova.dice_pool import DicePool, dots_of, pool_check
from tracker.systems.nova.quantum import hold, pay, quantum_of, release
from tracker.systems.nova.secrecy import design_figure, reason_for_use, trait_figure
from tracker.systems.nova.state import BATTERY, QUANTUM_POOL, Fitting
from tracker.systems.nova.using import described, fitted, require_usable, roll_use
from tracker.systems.nova.wrecking import wreck
from tracker.text import slug


def uses_left(item: Device, fitting: Fitting) -> int:
    return max(fitting.uses - item.used.get(fitting.key, 0), 0)


@command(
    "use", "use Mira Ray Beam", "use Mira Ray Beam own with=dexterity,engineering", claims=["item"]
)
def use(
    decision: Decision,
    who: ACharacter,
    item: ADevice,
    trait: Annotated[str, FittedTrait()],
    *,
    cost: Annotated[Count | None, "the base cost, if not the power's level"] = None,
    with_: Annotated[str, FittedTrait("wits"), "the traits to roll, if not its best"] = "",
    own: Annotated[bool, "a nova rolls their own dice: 1 quantum if they are better"] = False,
) -> None:
    """Use a device's trait. The battery pays first. Successes are capped by effect level."""
    require_usable(item)
    require_able(decision, who)
    fitting, is_nova = fitted(item, trait), quantum_of(who) > 0
    allowed = {"maker": False, "novas": is_nova, "baselines": True}[item.basis.users]
    whom = "its maker" if item.basis.users == "maker" else "novas"
    decision.require(
        allowed or who.id == item.maker, f"Versatility: only {whom} can use {item.name}."
    )
    decision.require(is_nova or not own, "A baseline is limited to the device's own dice pool.")

    keys = _pool_traits(item, fitting, with_)
    known = [*item.fittings, *(who.traits if own else ())]
    for key in map(slug, filter(None, with_.split(","))):
        if key not in known:
            raise unknown(f"trait of {who.name if own else item.name} to roll called", key, known)
    if own and not keys:
        raise Refused(f"{item.name} has no dice pool to replace. Add with=ATTRIBUTE,ABILITY.")
    parts = {key: item.dots(key) for key in keys}
    mega = sum(item.dots(f"mega-{key}") for key in keys)
    charges = _charges(decision, item, fitting, cost, is_nova)
    if own:
        built_in = sum(parts.values()) + mega
        parts = {key: score(decision, who, key) for key in keys}
        mega = sum(dots_of(decision, who, f"mega-{key}") for key in keys)
        if sum(parts.values()) + mega > built_in:
            charges["own pool"] = decision.number("devices.use.own-pool")
    with decision.caused_by(item.id):
        _pay(decision, who, item, fitting, charges)
    item = decision.emit(item, DeviceActivated(who.id, fitting.key))
    if fitting.kind not in ROLLED:
        left = f"{fitting.effect}; {uses_left(item, fitting)} of {fitting.uses}"
        decision.reply.say("Effect level {left} uses left", left=trait_figure(item, fitting, left))

    headline = described(who, item, fitting)
    if not sum(parts.values()) + mega:
        decision.reply.headline("{use}", use=headline)
        return
    cap = sum(item.fittings[key].effect for key in keys if key in item.fittings) or fitting.effect
    label = figure(item, f"{fitting.name},")
    request = pool_check(decision, who, "Use", parts, DicePool(mega, cap=cap), label=label)
    check = roll_use(decision, item, item.fittings.values(), request)
    if check.total > cap:
        decision.reply.say("Capped at effect level {cap}", cap=design_figure(item, cap))
    decision.reply.conclude(check.verdict, "{use}", use=headline)


def _pool_traits(item: Device, used: Fitting, named: str) -> list[str]:
    """Those named, or the device's best attribute and best ability; always the one being used."""
    keys = [used.key.removeprefix("mega-")] if used.kind in (*ROLLED, "mega") else []
    if named:
        return list(dict.fromkeys([*keys, *map(slug, named.split(","))]))
    for kind in ROLLED if used.kind not in ("enhancement", "mega") else ():
        choices = [each for each in item.fittings.values() if each.kind == kind != used.kind]
        keys += [max(choices, key=lambda each: each.dots).key] if choices else []
    return keys


def _charges(
    decision: Decision, item: Device, used: Fitting, base: int | None, is_nova: bool
) -> dict[str, int]:
    charges = {} if is_nova else {"baseline": decision.number("devices.use.baseline")}
    if used.kind not in ROLLED and not uses_left(item, used):
        if base is None:
            base = (
                used.level * decision.number("nova.cost-per-level") if used.kind == "power" else 0
            )
        surcharge = decision.number(f"devices.use.{'nova' if is_nova else 'baseline'}-surcharge")
        charges |= {"power": base, "past its uses": surcharge}
    return charges


def _pay(
    decision: Decision, who: Character, item: Device, used: Fitting, charges: dict[str, int]
) -> None:
    total, reason = sum(charges.values()), reason_for_use(item, used)
    if total:
        working = "+".join(f"{n}[{why}]" for why, n in charges.items() if n)
        decision.reply.say("Costs {cost}", cost=trait_figure(item, used, f"{working} = {total}"))
    from_battery = min(total, item.balance(BATTERY))
    if total > from_battery and QUANTUM_POOL not in who.pools:
        decision.require(
            False, f"That costs {total} quantum, and {item.name}'s battery has {from_battery}."
        )
    elif total > from_battery:
        pay(decision, who, QUANTUM_POOL, total - from_battery, reason, Heading.RESULT)
    if from_battery:
        pools.spend(decision, item, BATTERY, from_battery, reason, Heading.RESULT)


@command("recharge", "recharge Mira Ray 2", claims=["item"])
def recharge(decision: Decision, who: ACharacter, item: ADevice, points: Positive) -> None:
    """A nova fills a device's battery. A plain one holds those points until they are spent."""
    points = batteries.check_charge(decision, who, item, points)
    cost, reason = points * decision.number("devices.recharge"), f"charging {item.name}"
    with decision.caused_by(item.id):
        if item.storage == "plain":
            paid = hold(decision, who, QUANTUM_POOL, cost, reason, Heading.TRANSFER)
            decision.emit(item, QuantumHeld(who.id, paid))
        else:
            paid = pay(decision, who, QUANTUM_POOL, cost, reason, Heading.TRANSFER)
    batteries.charge(decision, who, item, points, paid)


def on_posting(decision: Decision, item: Thing, event: Posting) -> None:
    """As a plain battery drains, what it held goes back to those who charged it, oldest first."""
    if not (isinstance(item, Device) and item.held and event.pool == BATTERY and event.amount < 0):
        return
    held, left = sum(item.held.values()), item.balance(BATTERY)
    freed = held - min(held, left * decision.number("devices.recharge"))
    for nova, amount in item.held.items():
        if share := min(amount, freed):
            decision.emit(item, QuantumHeld(nova, -share))
            release(decision, nova, QUANTUM_POOL, share)
            freed -= share


def on_removed(decision: Decision, item: Thing, event: Removed) -> None:
    for nova, amount in item.held.items() if isinstance(item, Device) else ():
        release(decision, nova, QUANTUM_POOL, amount)


def on_scene_ended(decision: Decision, story: Story, event: SceneEnded) -> None:
    for item in decision.things(Device):
        if item.used:
            decision.emit(item, UsesRestored())


def schedule(table: Table, item: Device) -> Iterator[Due | Routine]:
    if item.usable and item.storage == "regenerating" and BATTERY in item.pools:
        yield from pools.recovery(
            item, BATTERY, table.number("devices.regeneration"), HOUR, "battery"
        )
    if item.status == "ready" and item.expires is not None:
        label = phrase("{item} starts to decay", item=item)
        yield Due("expires", Deadline(item.expires), label, _begin_decay)
    elif item.status == "degrading":
        fate = design_figure(item, "explodes" if last_week(item) else "loses a dot")
        label = phrase("{item} {fate}", item=item, fate=fate)
        yield Routine("decay", table.seconds("devices.decay"), label, _decay)


def last_week(item: Device) -> bool:
    return all(fitting.dots <= 1 for fitting in item.fittings.values())


def _begin_decay(decision: Decision, item: Device) -> None:
    decision.emit(item, DecayBegan())
    decision.reply.interrupt(
        "{item} starts to decay, and will explode unless it is disassembled", item=item
    )


def _decay(decision: Decision, item: Device, times: int) -> None:
    worn = decision.emit(item, DeviceDecayed(1))
    if last_week(item):
        wreck(decision, worn, "it decayed", explodes=True)
    else:
        left = listed(trait_figure(item, each, each) for each in worn.fittings.values())
        decision.reply.say("{item} decays to {left}", item=item, left=left)
