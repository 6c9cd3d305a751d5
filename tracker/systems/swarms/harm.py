"""What hurts a swarm, and what follows from its damage."""

from typing import Annotated

from tracker.core import pools
from tracker.core.damage import hurt
from tracker.core.effects import begin_effect, end_effect
from tracker.core.events.pools import Heading, Posting
from tracker.core.events.things import EffectBegan
from tracker.core.mechanics import Damage
from tracker.core.play import Play
from tracker.core.state import Actor, Thing
from tracker.core.table import Table
from tracker.dice.notation import parse
from tracker.dice.rolling import evaluate
from tracker.errors import Refused
from tracker.language.commands import command
from tracker.language.kinds import Amount, KindOfDamage
from tracker.language.names import One, Several, names_of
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
from tracker.text import fold

HALVED = ("area", "fire", "plasma", "collision")
JAMMING = ("emp", "adhesive")
IMMUNITIES = ("grappled", "grappling", "knockdown", "prone", "shock", "shocked", "wounded")

ASwarm = Annotated[Swarm, One(Swarm)]


def rolled(play: Play, dice: str, purpose: str, by: Thing) -> int:
    """A roll for damage or repair, or its fixed average under that house rule."""
    if play.rule("swarms.fixed-damage"):
        return max(
            evaluate(parse(dice), lambda die: int(die) // 2 + 1 if die.isdigit() else 0)[0], 0
        )

    def tell(working: str) -> None:
        play.say(f"{by.name}: {purpose.lower()} {dice}: {working}")

    return max(play.roll(dice, purpose, by=by, tell=tell).total, 0)


def wear_down(play: Play, swarm: Swarm, amount: int, reason: str) -> None:
    pools.post(play, swarm, DURABILITY, -amount, Heading.DAMAGE, reason)


def penalty(table: Table, swarm: Swarm) -> int:
    return -swarm.balance(JAMMED) * table.number("swarms.emp.penalty")


def take_damage(play: Play, target: Thing, damage: Damage) -> Damage | None:
    if not isinstance(target, Swarm):
        return damage
    if target.status == "destroyed":
        play.say(f"{target.name} is already destroyed")
        return None
    amount = damage.amount
    if damage.kind in JAMMING:
        amount = amount or rolled(play, str(play.rule("swarms.emp.damage")), "Jamming", target)
        pools.gain(play, target, JAMMED, 1, damage.reason, Heading.DAMAGE)
        play.say(f"{target.name} is at {penalty(play, play.fresh(target))} until repaired")
    elif damage.unmitigated:
        pass
    elif damage.area or damage.kind in HALVED:
        amount = -(-amount // 2)
        play.say(f"{target.name}, a swarm, takes half: {amount}")
    elif amount:
        amount = play.number("swarms.other-damage")
        play.say(f"{target.name}, a swarm, takes only {amount}")
    wear_down(play, target, amount, damage.reason)
    return None


def mend(play: Play, target: Thing, amount: int, reason: str) -> bool:
    if not isinstance(target, Swarm):
        return False
    play.require(target.status != "destroyed", f"{target.name} is destroyed, and past repair.")
    pools.gain(play, target, DURABILITY, amount, reason, Heading.HEALING)
    return True


@command("hurt", "hurt Eyes 9 kind=fire", "hurt Eyes kind=emp", claims=["swarm"], short=["h"])
def hurt_swarm(
    play: Play,
    swarm: Annotated[list[Swarm], Several(Swarm, only=True)],
    amount: Annotated[Amount | None, "not needed for emp, adhesive or an ordinary attack"] = None,
    *,
    kind: KindOfDamage = "",
    direct: Annotated[bool, "the whole amount, whatever its kind"] = False,
) -> None:
    """Damage a swarm: half from area, fire, plasma and collisions; 3d10 from an EMP; else 1."""
    if amount is not None and (amount.text != "0" or kind not in JAMMING):
        total = play.amount(amount, "Damage")
    elif kind in HALVED or direct:
        raise Refused(
            f"That needs an amount, such as: hurt {swarm[0].name} 9 kind={kind or 'area'}"
        )
    elif kind in JAMMING:
        total = rolled(play, str(play.rule("swarms.emp.damage")), "Jamming", swarm[0])
    else:
        total = 1
    for each in swarm:
        hurt(play, each, Damage(total, f"{kind} damage".strip(), kind, unmitigated=direct))
    play.headline(f"{names_of(swarm)}: hit for {total} {kind}".strip())


def on_posting(play: Play, swarm: Thing, event: Posting) -> None:
    if not isinstance(swarm, Swarm) or event.pool != DURABILITY or isinstance(event, MitesMoved):
        return
    before, now = swarm.damage + event.amount, swarm.damage
    if not now and (jams := swarm.balance(JAMMED)) and event.amount > 0:
        pools.post(play, swarm, JAMMED, -jams, Heading.HEALING, "repaired")
    # Once new mites have replaced the tangled ones, there is that much less to release.
    replaced = sum(swarm.tangled.values()) - now if event.amount > 0 else 0
    for other, amount in swarm.tangled.items():
        if (freed := min(amount, replaced)) > 0:
            play.emit(swarm, MitesTangled(other, -freed))
            replaced -= freed
    if before < swarm.dr <= now:
        set_job(play, swarm, None)
        play.interrupt(f"{swarm.name} is destroyed")
    elif before < swarm.dur <= now:
        set_job(play, swarm, None)
        play.interrupt(f"{swarm.name} is disabled")
    elif now < swarm.dur <= before and event.heading is not Heading.OPENING:
        play.say(f"{swarm.name} works again")


def on_effect(play: Play, holder: Thing, event: EffectBegan) -> None:
    if isinstance(holder, Swarm):
        name = event.effect.name
        play.require(fold(name) not in IMMUNITIES, f"A swarm is immune to being {name}.")


def _blinding(swarm_id: str) -> str:
    return f"swarmed by {swarm_id}"


def set_job(play: Play, swarm: Swarm, job: Job | None) -> None:
    """Change what a swarm is doing. Those that it attacks are blinded for as long as it does."""
    old, key = play.fresh(swarm).job, _blinding(swarm.id)
    if job != old:
        unblind(play, swarm.id, old)
        play.emit(swarm, SwarmEngaged(job) if job else SwarmDisengaged())
        for id in job.targets if job and job.attack else ():
            if target := play.get(id, Actor):
                begin_effect(play, target, "Blinded", key=key, note="swarm", source=swarm)


def unblind(play: Play, swarm_id: str, job: Job | None) -> None:
    for id in job.targets if job else ():
        if target := play.get(id, Actor):
            end_effect(play, target, _blinding(swarm_id), "the swarm stopped")
