"""Using a gadget: which dice it rolls, and what it costs."""

from collections.abc import Mapping
from typing import Annotated, Unpack

from tracker import api
from tracker.api import Actor, Character, Decision, Refused, Table, pools, quote, replace
from tracker.rules.aberrant.gadgets.flaws import pay_for_flaws
from tracker.rules.aberrant.gadgets.state import Gadget
from tracker.rules.aberrant.nova import using
from tracker.rules.aberrant.nova.arguments import FittedTrait
from tracker.rules.aberrant.nova.dice_pool import DicePool, dots_of
from tracker.rules.aberrant.nova.quantum import pay
from tracker.rules.aberrant.nova.secrecy import reason_for_use, trait_figure
from tracker.rules.aberrant.nova.state import BATTERY, QUANTUM_POOL, Fitting, ItemUsed


def _may_use(thing: object) -> bool:
    return isinstance(thing, Character) or (isinstance(thing, Gadget) and thing.autonomous)


@api.command(
    "use",
    "use Mira Lance Bolt",
    "use Mira Lance Bolt cost=1 with=wits",
    "use Mira Lance Bolt target=Raider-1",
    claims=["item"],
    players=True,
    consent=["cost"],
    rolls=["attack"],
)
def use(
    decision: Decision,
    who: Annotated[
        Actor, api.One(Actor, likely=_may_use), "its user, or itself if it is autonomous"
    ],
    item: Gadget,
    trait: Annotated[str, FittedTrait()],
    *,
    cost: Annotated[int | None, "the base cost, if not the power's level"] = None,
    with_: Annotated[str, FittedTrait("wits"), "the other half of the dice pool"] = "",
    options: Mapping[str, str] = {},
    **aim: Unpack[using.Targeting],
) -> None:
    """Use a gadget's trait: pay from its battery, or double without one, and roll its pool.

    With target= a power is an attack, and so is a weapon that the plain object has.
    """
    if not (isinstance(who, Character) or (who.id == item.id and item.autonomous)):
        raise Refused(
            f"{who.name} cannot use {item.name}. A character can, or itself if autonomous."
        )
    using.require_usable(item)
    if (weapon := using.weapon_named(item, trait)) and api.slug(trait) not in item.fittings:
        if cost is not None or with_:
            raise Refused(f"{weapon.name} is a plain weapon, so it takes no cost= or with=.")
        _mundane_attack(decision, who, item, weapon, aim, options)
        return
    fitting = using.fitted(item, trait)
    usage = using.TraitUse(who, item, fitting, aim, options)
    usage.check_aim(decision)
    if fitting.kind == "enhancement" and (aim or with_):
        raise Refused("An enhancement is not rolled, so it takes no with=, bonus= or difficulty=.")
    if with_ and item.autonomous:
        using.fitted(item, with_)
    if not item.autonomous:
        _require_imprint(decision, who, item)
    dice, borrowed = _dice(decision, who, item, fitting, api.slug(with_))
    with decision.caused_by(item.id):
        _pay(decision, who, item, fitting, cost, borrowed)
        pay_for_flaws(decision, who, item)
    decision.emit(item, ItemUsed(who.id, fitting.key))
    if fitting.kind == "enhancement":
        decision.reply.headline("{use}", use=usage.words)
    else:
        usage.roll(decision, dice)


def _require_imprint(decision: Decision, who: Actor, item: Gadget) -> None:
    imprint = item.imprints.get(who.id)
    advice = f"imprint {quote(who.name)} {quote(item.name)}"
    decision.require(imprint, f"{who.name} is not imprinted on {item.name}. First: {advice}")
    if imprint and imprint.ready_at:
        left = decision.time_left(imprint.ready_at - decision.now)
        decision.require(False, f"{who.name} is still imprinting on {item.name}, for {left} more.")


def _mundane_attack(
    decision: Decision,
    who: Actor,
    item: Gadget,
    weapon: api.Weapon,
    aim: using.Targeting,
    options: Mapping[str, str],
) -> None:
    """What the plain object could do needs no imprint and no quantum."""
    if "target" not in aim:
        raise Refused(f"{item.name}'s {weapon.name} is a weapon. Add target=WHO.")
    target = aim["target"]
    using.require_in_reach(decision, who, item, target)
    attack, cause = using.attack_by(item if item.autonomous else who, item, target, weapon)
    attack = replace(
        attack,
        bonus=aim.get("bonus", 0),
        defense_bonus=aim.get("difficulty", 0),
        extra="+".join(str(each) for each in (attack.extra, item.extra("damage")) if each),
    )

    def pay_for(shots: int) -> None:
        payer = item if item.number(weapon.uses) is not None else who
        pools.spend(decision, payer, weapon.uses, weapon.cost * shots, weapon.name)

    with decision.caused_by(cause):
        outcome = api.make_attack(decision, attack, options, pay=pay_for if weapon.uses else None)
    decision.reply.conclude(
        outcome,
        "{who} attacks {target} with {item}{weapon}",
        who=who,
        target=target,
        item=item,
        weapon=api.omissible(api.figure(item, f"'s {weapon.name}")),
    )


def usual_roll(table: Table, item: Gadget, fitting: Fitting) -> using.TraitRoll:
    """A trait's dice as the gadget's owner would roll them."""
    return _dice(table, _usual_user(table, item), item, fitting)[0]


def _usual_user(table: Table, item: Gadget) -> Actor:
    return item if item.autonomous else table.get(item.owner, Actor) or item


def wielded(decision: Decision, item: Actor, weapon: api.Weapon) -> tuple[Actor, api.Weapon]:
    """A gadget's weapon on a sheet, as its owner would use it."""
    if not isinstance(item, Gadget):
        return item, weapon
    if fitting := item.fittings.get(api.slug(weapon.name)):
        return usual_roll(decision, item, fitting).wielded(decision, item, weapon.name)
    damage = f"{weapon.damage}+{item.extra('damage')}"
    return _usual_user(decision, item), replace(weapon, damage=damage)


def _dice(
    table: Table, who: Actor, item: Gadget, fitting: Fitting, partner: str = ""
) -> tuple[using.TraitRoll, list[Fitting]]:
    """A trait's dice, and the gadget's other traits that they draw on.

    A power or an ability is rolled with `partner`, or else with the usual attribute.
    """
    borrowed: list[Fitting] = []

    def rating(key: str, *, needed: bool = False) -> int:
        """The better of the gadget's and the user's, or their sum if it augments."""
        built_in = item.fittings.get(key)
        if item.autonomous:
            own = 0
        else:
            own = (api.score if needed and not built_in else dots_of)(table, who, key)
        if built_in is None or not (built_in.augments or built_in.dots > own):
            return own
        if built_in != fitting:
            borrowed.append(built_in)
        if not built_in.augments:
            return built_in.dots
        # The sheet of someone whom it serves counts the augment already.
        return own if item.serves(who.id) else own + built_in.dots

    main = fitting.key.removeprefix("mega-") if fitting.kind == "mega" else fitting.key
    parts = {main: rating(main) if fitting.augments or fitting.kind == "mega" else fitting.dots}
    ability = None
    if fitting.kind in ("power", "ability"):
        ability = parts[main]
        partner = partner or api.slug(str(table.rule("gadgets.use.attribute")))
    if partner and partner != main:
        parts[partner] = rating(partner, needed=True)
    pool = DicePool(sum(rating(f"mega-{key}") for key in parts), ability)
    roller = item if item.autonomous else who
    return using.TraitRoll(roller, parts, pool, item.quantum, ability or 0), borrowed


def _pay(
    decision: Decision,
    who: Actor,
    item: Gadget,
    fitting: Fitting,
    base: int | None,
    borrowed: list[Fitting],
) -> None:
    """The battery pays. With none, a nova pays double for a power, and 1 for any other trait."""
    is_power, reason = fitting.kind == "power", reason_for_use(item, fitting)
    base = using.base_cost(decision, fitting) if base is None else base
    if item.extra(BATTERY):
        if base:
            pools.spend(decision, item, BATTERY, base, reason, api.Heading.RESULT)
        return
    factor = decision.number("gadgets.use.no-battery-factor") if is_power else 1
    total, working = base * factor, f"{base} × {factor}" if is_power else str(base)
    if borrowed or not is_power:
        surcharge = decision.number("gadgets.use.surcharge")
        label = f"[its {borrowed[0].name}]" if is_power else ""
        total, working = total + surcharge, f"{working} + {surcharge}{label}"
    told = next((each for each in borrowed if each.secret), fitting)
    shown = trait_figure(item, told, f"{working} = {total}")
    decision.reply.say("With no battery it costs {cost}", cost=shown)
    if QUANTUM_POOL in who.pools:
        pay(decision, who, QUANTUM_POOL, total, reason, api.Heading.RESULT)
    elif total:
        decision.require(
            False,
            f"That costs {total} quantum-pool, and {who.name} has no such pool."
            f" {item.name} needs a battery: fit {quote(item.name)} battery N force",
        )
