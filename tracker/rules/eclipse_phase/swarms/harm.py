"""What hurts a swarm, and what follows from its damage."""

from typing import Annotated

from tracker import api
from tracker.api import Actor, Decision, Refused, Table, Thing, pools, quote, replace
from tracker.rules.eclipse_phase.bodies import WOUNDS
from tracker.rules.eclipse_phase.percentile import divided
from tracker.rules.eclipse_phase.swarms.engagement import set_job
from tracker.rules.eclipse_phase.swarms.fixed_damage import dice_for, roll_rule
from tracker.rules.eclipse_phase.swarms.state import (
    DURABILITY,
    JAMMED,
    MitesMoved,
    MitesTangled,
    Swarm,
)

HALVED = ("area", "fire", "plasma", "collision")
JAMMING = ("emp", "adhesive", "freezer")
IMMUNITIES = ("grappled", "grappling", "knockdown", "prone", "shock", "shocked", "wounded")


def wear_down(decision: Decision, swarm: Swarm, amount: int, reason: str | api.Words) -> None:
    """Damage that a swarm takes in full, where an ordinary attack would deal only 1."""
    if decision.fresh(swarm).status == "destroyed":
        decision.reply.say("{who} is already destroyed", who=swarm)
    else:
        pools.post(decision, swarm, DURABILITY, -amount, api.Heading.DAMAGE, reason)


def status(table: Table, swarm: Actor) -> api.Status | None:
    return api.Status(swarm.status) if isinstance(swarm, Swarm) and swarm.down else None


def penalty(table: Table, swarm: Swarm) -> int:
    return -swarm.balance(JAMMED) * table.number("swarms.emp.penalty")


def is_jammed_by(attack: api.Attack) -> bool:
    return isinstance(attack.target, Swarm) and attack.weapon.kind in JAMMING


def adjust_attack(decision: Decision, attack: api.Attack) -> api.Attack:
    """An EMP or adhesive weapon deals a swarm the rule's 3d10, whatever its own damage."""
    if not is_jammed_by(attack):
        return attack
    for _, dice in attack.extra_dice(decision):
        decision.reply.no_effect(dice, "a swarm takes a set amount")
    weapon = replace(attack.weapon, damage=dice_for(decision, "swarms.emp.damage"), plus="")
    return replace(attack, weapon=weapon, extra="")


def take_damage(decision: Decision, target: Thing, damage: api.Damage) -> api.Damage | None:
    """A swarm takes a blow off its Durability. A blow to anything else passes on."""
    if not isinstance(target, Swarm):
        return damage
    amount = 0 if target.status == "destroyed" else _amount_taken(decision, target, damage)
    wear_down(decision, target, amount, damage.reason)
    return None


def _amount_taken(decision: Decision, swarm: Swarm, damage: api.Damage) -> int:
    """All of an EMP or an adhesive, half of area damage and fire, and 1 for all the rest."""
    parts = damage.each_part()
    amount = sum(_jam(decision, swarm, part) for part in parts if part.kind in JAMMING)
    rest = [part for part in parts if part.kind not in JAMMING]
    if damage.unmitigated:
        return amount + sum(part.amount for part in rest)
    if spread := sum(part.amount for part in rest if part.area or part.kind in HALVED):
        amount += _share(decision, swarm, spread)
    if sum(part.amount for part in rest) > spread:
        least = decision.number("swarms.other-damage")
        decision.reply.say("{who}, a swarm, takes only {n}", who=swarm, n=api.public(least))
        amount += least
    return amount


def _jam(decision: Decision, swarm: Swarm, part: api.Damage) -> int:
    """Add the penalty for an EMP or an adhesive, and give its damage."""
    # An attack that has counted soak has rolled health levels, which a swarm does not have.
    given = 0 if part.armour_counted else part.amount
    amount = given or roll_rule(decision, "swarms.emp.damage", "Jamming", swarm)
    pools.gain(decision, swarm, JAMMED, 1, part.reason, api.Heading.DAMAGE)
    total = penalty(decision, decision.fresh(swarm))
    decision.reply.say("{who} is at {total} until repaired", who=swarm, total=total)
    return amount


def _share(decision: Decision, swarm: Swarm, amount: int) -> int:
    """What a swarm takes of area, fire, plasma and collision damage."""
    divisor = decision.number("swarms.area-damage.divisor")
    taken, share = divided(amount, divisor), api.public("half" if divisor == 2 else f"1/{divisor}")
    decision.reply.say(
        "{who}, a swarm, takes {share}: {n}", who=swarm, share=share, n=api.public(taken)
    )
    return taken


def refuse_hp(decision: Decision, swarm: Thing, event: api.PoolOpened) -> None:
    if isinstance(swarm, Swarm) and event.pool == "hp":
        raise Refused("A swarm has no hp. Give its Durability as dur=N, and its harm as damage=N.")


def mend(decision: Decision, healing: api.Healing) -> api.Healing:
    if not isinstance(swarm := healing.target, Swarm):
        return healing
    decision.require(swarm.status != "destroyed", f"{swarm.name} is destroyed, and past repair.")
    pools.gain(decision, swarm, DURABILITY, healing.amount, healing.reason, api.Heading.HEALING)
    return replace(healing, done=True)


@api.command("hurt", "hurt Eyes 9 kind=fire", "hurt Eyes kind=emp", claims=["swarm"], short=["h"])
def hurt_swarm(
    decision: Decision,
    swarm: Annotated[list[Swarm], api.Several(Swarm, only=True)],
    amount: Annotated[
        api.DamageWords | None, "not needed for emp, adhesive, freezer or an ordinary attack"
    ] = None,
    *,
    kind: api.KindOfDamage = "",
    direct: Annotated[bool, "the whole amount, whatever its kind"] = False,
) -> None:
    """Damage a swarm: half from area, fire, plasma and collisions; 3d10 from an EMP; else 1."""
    kind, cause = (
        amount.kind_and_cause(decision, kind) if amount else (decision.ruleset.kind_named(kind), "")
    )
    reason = f"{kind} damage {cause}".strip()
    if amount and (amount.dice[0].dice != "0" or kind not in JAMMING):
        blow = amount.roll(decision, kind, swarm)
    elif kind in HALVED or direct:
        example = f"hurt {quote(swarm[0].name)} 9 kind={kind or 'area'}"
        raise Refused(f"That needs an amount, such as: {example}")
    elif kind in JAMMING:
        blow = api.Damage(
            roll_rule(decision, "swarms.emp.damage", "Jamming", swarm[0]), reason, kind
        )
    else:
        blow = api.Damage(1, reason, kind)
    blow = replace(blow, reason=reason, unmitigated=direct)
    for each in swarm:
        api.hurt(decision, each, blow)
    dealt = api.public(str(blow.parts))
    decision.reply.headline("{who}: hit for {dealt}", who=swarm, dealt=dealt)


def on_posting(decision: Decision, swarm: Thing, event: api.Posting) -> None:
    if not isinstance(swarm, Swarm):
        return
    decision.require(event.pool != WOUNDS or event.amount <= 0, "A swarm is immune to wounds.")
    if event.pool != DURABILITY or isinstance(event, MitesMoved):
        return
    now = swarm.damage
    before = now + event.amount
    if event.amount > 0:
        _replace_mites(decision, swarm)
    if before < swarm.dr <= now:
        set_job(decision, swarm, None)
        decision.reply.interrupt("{who} is destroyed", who=swarm)
    elif before < swarm.dur <= now:
        set_job(decision, swarm, None)
        decision.reply.interrupt("{who} is disabled", who=swarm)
    elif now < swarm.dur <= before and event.heading is not api.Heading.OPENING:
        decision.reply.say("{who} works again", who=swarm)


def _replace_mites(decision: Decision, swarm: Swarm) -> None:
    """Repairs replace tangled mites, which leaves less to release. A whole swarm is not jammed."""
    if (jams := swarm.balance(JAMMED)) and not swarm.damage:
        pools.post(decision, swarm, JAMMED, -jams, api.Heading.HEALING, "repaired")
    replaced = sum(swarm.tangled.values()) - swarm.damage
    for other, amount in swarm.tangled.items():
        if (freed := min(amount, replaced)) > 0:
            decision.emit(swarm, MitesTangled(other, -freed))
            replaced -= freed


def on_effect(decision: Decision, holder: Thing, event: api.EffectBegan) -> None:
    if isinstance(holder, Swarm):
        name = event.effect.name
        decision.require(
            api.canonical(name) not in IMMUNITIES, f"A swarm is immune to being {name}."
        )


def assign_damage(decision: Decision, swarm: Swarm, text: str) -> None:
    left = swarm.dur - api.read_number(text, "damage", 0, 1_000_000)
    pools.assign_pool(DURABILITY, decision, swarm, str(left))
