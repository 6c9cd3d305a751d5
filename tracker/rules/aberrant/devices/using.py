"""Using a device: who may, which dice it rolls, and what it costs."""

import re
from collections.abc import Mapping
from typing import Annotated, Unpack

from tracker import api
from tracker.api import Actor, Character, Decision, Refused, Table, pools
from tracker.rules.aberrant.devices.state import ROLLED, Device, DeviceActivated, UsesRestored
from tracker.rules.aberrant.nova import using
from tracker.rules.aberrant.nova.arguments import FittedTrait
from tracker.rules.aberrant.nova.dice_pool import DicePool, mega_dice
from tracker.rules.aberrant.nova.quantum import is_nova, pay
from tracker.rules.aberrant.nova.secrecy import reason_for_use, trait_figure
from tracker.rules.aberrant.nova.state import BATTERY, QUANTUM_POOL, Fitting


def trait_keys(text: str) -> tuple[str, ...]:
    """The traits in `dexterity+firearms`, or in `dexterity,firearms`."""
    return tuple(dict.fromkeys(filter(None, map(api.slug, re.split("[+,]", text)))))


@api.command(
    "use",
    "use Mira Ray Beam",
    "use Mira Ray Beam own with=dexterity,engineering",
    claims=["item"],
    players=True,
    consent=["cost"],
    rolls=["attack"],
)
def use(
    decision: Decision,
    who: Character,
    item: Device,
    trait: Annotated[str, FittedTrait()],
    *,
    cost: Annotated[int | None, "the base cost, if not the power's level"] = None,
    with_: Annotated[str, FittedTrait("wits"), "the traits to roll, if not its pool"] = "",
    own: Annotated[bool, "a nova rolls their own dice: 1 quantum if they are better"] = False,
    options: Mapping[str, str] = {},
    **aim: Unpack[using.Targeting],
) -> None:
    """Use a device's trait. The battery pays first. Successes are capped by effect level."""
    using.require_usable(item)
    fitting = using.fitted(item, trait)
    usage = using.TraitUse(who, item, fitting, aim, options)
    usage.check_aim(decision)
    if cost is not None and fitting.kind in ROLLED:
        raise Refused(f"An {fitting.kind} has no base cost. Leave out cost=.")
    _require_versatility(decision, who, item, fitting)
    decision.require(
        is_nova(who) or not own, "A baseline is limited to the device's own dice pool."
    )

    named, known = trait_keys(with_), [*item.fittings, *(who.traits if own else ())]
    for key in named:
        if key not in known:
            whose = who.name if own else item.name
            raise Refused.unknown(f"trait of {whose} to roll called", key, known)
    keys, guessed = _pool_traits(item, fitting, named)
    if guessed:
        decision.reply.advise(
            f"{fitting.name} has no pool=, so it rolls {'+'.join(keys)}. with= picks others"
        )
    if own and not keys:
        raise Refused(f"{item.name} has no dice pool to replace. Add with=ATTRIBUTE,ABILITY.")
    roll = built_in = _built_in_dice(who, item, fitting, keys)
    charges = _charges(decision, who, item, fitting, cost)
    if own:
        parts = {key: api.score(decision, who, key) for key in keys}
        roll = _dice(who, item, fitting, parts, mega_dice(decision, who, keys))
        if roll.dice > built_in.dice:
            charges["own pool"] = decision.number("devices.use.own-pool")
    if aim and roll.dice <= 0:
        raise Refused(f"{fitting.name} has no dice to roll. A nova can add: own with=STAT,STAT")

    with decision.caused_by(item.id):
        _pay(decision, who, item, fitting, charges)
    item = decision.emit(item, DeviceActivated(who.id, fitting.key))
    if fitting.kind not in ROLLED:
        _tell_of_effect(decision, item, fitting)
    if roll.dice > 0:
        usage.roll(decision, roll)
    else:
        decision.reply.headline("{use}", use=usage.words)


def _dice(
    who: Actor, item: Device, used: Fitting, parts: Mapping[str, int], mega: int
) -> using.TraitRoll:
    """Effect levels cap the successes: those of the traits rolled, or else of the one used."""
    rolled = [item.fittings[key] for key in parts if key in item.fittings]
    cap = sum(each.effect for each in rolled) or used.effect
    ability = max((parts[each.key] for each in rolled if each.kind == "ability"), default=None)
    pool = DicePool(mega, ability, cap)
    return using.TraitRoll(who, parts, pool, quantum=used.split, power=used.effect - used.split)


def _built_in_dice(who: Actor, item: Device, used: Fitting, keys: list[str]) -> using.TraitRoll:
    mega = sum(item.dots(f"mega-{key}") for key in keys)
    return _dice(who, item, used, {key: item.dots(key) for key in keys}, mega)


def usual_roll(table: Table, item: Device, used: Fitting) -> using.TraitRoll:
    """A trait's dice as the device's owner would roll them, without `own`."""
    keys, _ = _pool_traits(item, used)
    return _built_in_dice(table.get(item.owner, Actor) or item, item, used, keys)


def wielded(decision: Decision, item: Actor, weapon: api.Weapon) -> tuple[Actor, api.Weapon]:
    """A device's weapon on a sheet, as its owner would use it."""
    if isinstance(item, Device) and (used := item.fittings.get(api.slug(weapon.name))):
        return usual_roll(decision, item, used).wielded(decision, item, weapon.name)
    return item, weapon


def _require_versatility(decision: Decision, who: Character, item: Device, used: Fitting) -> None:
    users = used.users or item.basis.users
    allowed = {"maker": False, "novas": is_nova(who), "baselines": True}[users]
    whom = "its maker" if users == "maker" else "novas"
    what = f"{item.name}'s {used.name}" if used.users else item.name
    decision.require(allowed or who.id == item.maker, f"Versatility: only {whom} can use {what}.")


def _pool_traits(
    item: Device, used: Fitting, named: tuple[str, ...] = ()
) -> tuple[list[str], bool]:
    """The traits to roll: those in `with=`, else the power's `pool=`, else the device's best.

    Also gives whether that was a guess, as when a power could roll either of two attributes.
    """
    keys = [used.key.removeprefix("mega-")] if used.kind in (*ROLLED, "mega") else []
    if named or used.pool:
        return list(dict.fromkeys([*keys, *(named or used.pool)])), False
    if used.kind in ("enhancement", "mega"):
        return keys, False
    others = [each for each in item.fittings.values() if each.kind == "power" and each != used]
    taken = {key for each in others for key in each.pool}
    guessed = False
    for kind in (kind for kind in ROLLED if kind != used.kind):
        # An ability that is another power's pool is not this one's.
        choices = [
            each
            for each in item.fittings.values()
            if each.kind == kind and not (kind == "ability" and each.key in taken)
        ]
        keys += [max(choices, key=lambda each: each.dots).key] if choices else []
        guessed |= len(choices) > 1 or bool(choices and others and kind == "ability")
    return keys, guessed and used.kind == "power"


def _tell_of_effect(decision: Decision, item: Device, used: Fitting) -> None:
    split = f" (Quantum {used.split}, power {used.effect - used.split})" if used.split else ""
    text = f"{used.effect}{split}; {item.uses_left(used)} of {used.uses}"
    decision.reply.say("Effect level {text} uses left", text=trait_figure(item, used, text))


def _charges(
    decision: Decision, who: Character, item: Device, used: Fitting, base: int | None
) -> dict[str, int]:
    """What a use costs, by reason. A baseline always pays, and anyone does past the free uses."""
    user = "nova" if is_nova(who) else "baseline"
    charges = {} if is_nova(who) else {"baseline": decision.number("devices.use.baseline")}
    if used.kind not in ROLLED and not item.uses_left(used):
        base = using.base_cost(decision, used) if base is None else base
        surcharge = decision.number(f"devices.use.{user}-surcharge")
        charges |= {"power": base, "past its uses": surcharge}
    elif base is not None:
        decision.reply.no_effect("cost=", f"{used.name} has a free use left")
    return charges


def _pay(
    decision: Decision, who: Character, item: Device, used: Fitting, charges: dict[str, int]
) -> None:
    """The battery pays what it can, and the user the rest."""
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
        pay(decision, who, QUANTUM_POOL, total - from_battery, reason, api.Heading.RESULT)
    if from_battery:
        pools.spend(decision, item, BATTERY, from_battery, reason, api.Heading.RESULT)


def on_scene_ended(decision: Decision, story: api.Story, event: api.SceneEnded) -> None:
    for item in decision.things(Device):
        if item.used:
            decision.emit(item, UsesRestored())
