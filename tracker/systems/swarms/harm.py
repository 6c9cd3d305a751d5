"""What hurts a swarm, and what follows from its damage."""

from typing import Annotated

from tracker.core import pools, rolls
from tracker.core.damage import hurt
from tracker.core.decision import Decision
from tracker.core.effects import begin_effect, end_effect
from tracker.core.events.pools import Heading, Posting
from tracker.core.events.things import EffectBegan
from tracker.core.hooks import Damage
from tracker.core.state import Actor, Thing
from tracker.core.table import Table
from tracker.dice.notation import parse
from tracker.dice.rolling import evaluate
from tracker.errors import Refused
from tracker.language.argument_types import Amount, KindOfDamage
from tracker.language.commands import command
from tracker.language.names import One, Several, names_of
from tracker.systems import legacy
from tracker.systems.swarms.state import (
    DURABILITY,
    JAMMED,
    Job,
    MitesMoved,
    MitesTangled,
    Swarm,
    SwarmDisengaged,
    SwarmEngaged,
)
from tracker.text import canonical

HALVED = ("area", "fire", "plasma", "collision")
JAMMING = ("emp", "adhesive")
IMMUNITIES = ("grappled", "grappling", "knockdown", "prone", "shock", "shocked", "wounded")

ASwarm = Annotated[Swarm, One(Swarm)]


def rolled(decision: Decision, dice: str, purpose: str, by: Thing) -> int:
    """A roll for damage or repair, or its fixed average under that house rule."""
    if decision.rule("swarms.fixed-damage"):
        return max(
            evaluate(parse(dice), lambda die: int(die) // 2 + 1 if die.isdigit() else 0)[0], 0
        )

    def tell(working: str) -> None:
        decision.reply.say(f"{by.name}: {purpose.lower()} {dice}: {working}")

    return max(legacy.roll(decision, dice, purpose, by=by, tell=tell).total, 0)


def wear_down(decision: Decision, swarm: Swarm, amount: int, reason: str) -> None:
    pools.post(decision, swarm, DURABILITY, -amount, Heading.DAMAGE, reason)


def penalty(table: Table, swarm: Swarm) -> int:
    return -swarm.balance(JAMMED) * table.number("swarms.emp.penalty")


def take_damage(decision: Decision, target: Thing, damage: Damage) -> Damage | None:
    if not isinstance(target, Swarm):
        return damage
    if target.status == "destroyed":
        decision.reply.say(f"{target.name} is already destroyed")
        return None
    amount = damage.amount
    if damage.kind in JAMMING:
        amount = amount or rolled(
            decision, str(decision.rule("swarms.emp.damage")), "Jamming", target
        )
        pools.gain(decision, target, JAMMED, 1, damage.reason, Heading.DAMAGE)
        decision.reply.say(
            f"{target.name} is at {penalty(decision, decision.fresh(target))} until repaired"
        )
    elif damage.unmitigated:
        pass
    elif damage.area or damage.kind in HALVED:
        amount = -(-amount // 2)
        decision.reply.say(f"{target.name}, a swarm, takes half: {amount}")
    elif amount:
        amount = decision.number("swarms.other-damage")
        decision.reply.say(f"{target.name}, a swarm, takes only {amount}")
    wear_down(decision, target, amount, damage.reason)
    return None


def mend(decision: Decision, target: Thing, amount: int, reason: str) -> bool:
    if not isinstance(target, Swarm):
        return False
    decision.require(target.status != "destroyed", f"{target.name} is destroyed, and past repair.")
    pools.gain(decision, target, DURABILITY, amount, reason, Heading.HEALING)
    return True


@command("hurt", "hurt Eyes 9 kind=fire", "hurt Eyes kind=emp", claims=["swarm"], short=["h"])
def hurt_swarm(
    decision: Decision,
    swarm: Annotated[list[Swarm], Several(Swarm, only=True)],
    amount: Annotated[Amount | None, "not needed for emp, adhesive or an ordinary attack"] = None,
    *,
    kind: KindOfDamage = "",
    direct: Annotated[bool, "the whole amount, whatever its kind"] = False,
) -> None:
    """Damage a swarm: half from area, fire, plasma and collisions; 3d10 from an EMP; else 1."""
    if amount is not None and (amount.text != "0" or kind not in JAMMING):
        total = rolls.amount(decision, amount, "Damage")
    elif kind in HALVED or direct:
        raise Refused(
            f"That needs an amount, such as: hurt {swarm[0].name} 9 kind={kind or 'area'}"
        )
    elif kind in JAMMING:
        total = rolled(decision, str(decision.rule("swarms.emp.damage")), "Jamming", swarm[0])
    else:
        total = 1
    for each in swarm:
        hurt(decision, each, Damage(total, f"{kind} damage".strip(), kind, unmitigated=direct))
    decision.reply.headline(f"{names_of(swarm)}: hit for {total} {kind}".strip())


def on_posting(decision: Decision, swarm: Thing, event: Posting) -> None:
    if not isinstance(swarm, Swarm) or event.pool != DURABILITY or isinstance(event, MitesMoved):
        return
    before, now = swarm.damage + event.amount, swarm.damage
    if not now and (jams := swarm.balance(JAMMED)) and event.amount > 0:
        pools.post(decision, swarm, JAMMED, -jams, Heading.HEALING, "repaired")
    # Once new mites have replaced the tangled ones, there is that much less to release.
    replaced = sum(swarm.tangled.values()) - now if event.amount > 0 else 0
    for other, amount in swarm.tangled.items():
        if (freed := min(amount, replaced)) > 0:
            decision.emit(swarm, MitesTangled(other, -freed))
            replaced -= freed
    if before < swarm.dr <= now:
        set_job(decision, swarm, None)
        decision.reply.interrupt(f"{swarm.name} is destroyed")
    elif before < swarm.dur <= now:
        set_job(decision, swarm, None)
        decision.reply.interrupt(f"{swarm.name} is disabled")
    elif now < swarm.dur <= before and event.heading is not Heading.OPENING:
        decision.reply.say(f"{swarm.name} works again")


def on_effect(decision: Decision, holder: Thing, event: EffectBegan) -> None:
    if isinstance(holder, Swarm):
        name = event.effect.name
        decision.require(canonical(name) not in IMMUNITIES, f"A swarm is immune to being {name}.")


def _blinding(swarm_id: str) -> str:
    return f"swarmed by {swarm_id}"


def set_job(decision: Decision, swarm: Swarm, job: Job | None) -> None:
    """Change what a swarm is doing. Those that it attacks are blinded for as long as it does."""
    old, key = decision.fresh(swarm).job, _blinding(swarm.id)
    if job != old:
        unblind(decision, swarm.id, old)
        decision.emit(swarm, SwarmEngaged(job) if job else SwarmDisengaged())
        for id in job.targets if job and job.attack else ():
            if target := decision.get(id, Actor):
                begin_effect(decision, target, "Blinded", key=key, note="swarm", source=swarm)


def unblind(decision: Decision, swarm_id: str, job: Job | None) -> None:
    for id in job.targets if job else ():
        if target := decision.get(id, Actor):
            end_effect(decision, target, _blinding(swarm_id), "the swarm stopped")
