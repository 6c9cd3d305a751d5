"""What each type of swarm does as the clock runs."""

from collections.abc import Callable, Iterator
from functools import partial

from tracker.core import pools
from tracker.core.damage import heal, hurt
from tracker.core.decision import Decision
from tracker.core.effects import begin_effect
from tracker.core.events.pools import Heading, Healed
from tracker.core.hooks import Damage, Due, Routine
from tracker.core.state import Actor, Deadline, Thing
from tracker.core.stats import score
from tracker.core.table import Table, seniority
from tracker.record import replace
from tracker.systems import legacy
from tracker.systems.swarms.harm import rolled, set_job, wear_down
from tracker.systems.swarms.state import (
    ARMOR,
    DOSES,
    WOUNDS,
    Corroded,
    Corrosion,
    Job,
    MitesTangled,
    Swarm,
)
from tracker.text import counted, listing

_DEEDS = {
    "disassembler": "eating",
    "fixer": "fixing",
    "guardian": "fighting",
    "pusher": "dosing",
    "saboteur": "sabotaging",
    "scout": "scouting",
    "spy": "watching",
}


def doing(table: Table, swarm: Swarm) -> str:
    job = swarm.job or Job()
    deed = (
        "attacking" if job.attack else "scanning for" if job.until else _DEEDS.get(swarm.kind, "")
    )
    return job.task or f"{deed} {listing(map(table.name_of, job.targets), 4)}".strip()


def sealed(target: Thing) -> bool:
    return bool(target.traits.get("sealed"))


def sabotaged(table: Table, target: Thing) -> bool:
    return target.balance(WOUNDS) >= table.number("swarms.saboteur.most-wounds")


def beyond_repair(table: Table, target: Thing) -> bool:
    return target.balance(WOUNDS) > table.number("swarms.fixer.most-wounds")


def _targets(table: Table, swarm: Swarm) -> list[Actor]:
    found = (table.get(id, Actor) for id in (swarm.job.targets if swarm.job else ()))
    return [target for target in found if target and not target.offstage]


def work(table: Table, swarm: Swarm) -> Iterator[Due | Routine]:
    job = swarm.job
    if job is None or swarm.status != "active":
        return
    for id in job.targets:
        if why := _out_of_reach(table, swarm, id):
            yield Due(f"lose:{id}", Deadline(0), f"{swarm.name} stops: {why}", partial(_lose, id))
            return
    if job.until is not None:
        label = f"{swarm.name} finishes {job.task or 'scanning'}"
        yield Due("task", Deadline(job.until), label, _finish)
    elif job.attack:
        yield from _each_round(table, swarm, _attack, _targets(table, swarm))
    elif swarm.kind in _ROUTINES:
        yield from _ROUTINES[swarm.kind](table, swarm, _targets(table, swarm))


def _out_of_reach(table: Table, swarm: Swarm, id: str) -> str:
    """Why a swarm can no longer work on a target, if it cannot."""
    target = table.get(id, Thing)
    if target is None:
        return "its target is gone"
    if isinstance(target, Actor) and target.place != swarm.place:
        return f"{target.name} is elsewhere"
    if swarm.kind == "guardian" and isinstance(target, Swarm) and target.status != "active":
        return f"{target.name} is {target.status}"
    if swarm.kind == "pusher" and not (swarm.job and swarm.job.attack) and _dosed(swarm, target):
        return f"{target.name} has had its dose"
    return ""


def _dosed(pusher: Swarm, target: Thing) -> bool:
    return any(effect.source == pusher.id for effect in target.effects.values())


def _lose(id: str, decision: Decision, swarm: Swarm) -> None:
    drop_target(decision, swarm, id)


def _each_round(
    table: Table, swarm: Swarm, fire: Callable[[Decision, Swarm, int], None], targets: list[Actor]
) -> Iterator[Routine]:
    if targets:
        yield Routine("job", table.round_length, f"{swarm.name}: {doing(table, swarm)}", fire)


def _finish(decision: Decision, swarm: Swarm) -> None:
    job = swarm.job or Job()
    if not job.task:
        set_job(decision, swarm, replace(job, until=None))
        return
    set_job(decision, swarm, None)
    tell = decision.reply.interrupt if swarm.kind == "protean" else decision.reply.alert
    tell(f"{swarm.name} has finished: {job.task}")


def drop_target(decision: Decision, swarm: Swarm, gone: str) -> None:
    if job := decision.fresh(swarm).job:
        rest = tuple(id for id in job.targets if id != gone)
        set_job(decision, swarm, replace(job, targets=rest) if rest else None)


def _pay_toll(decision: Decision, swarm: Swarm, targets: int) -> None:
    wear_down(decision, swarm, targets * decision.number("swarms.toll"), "combat")


def _attack(decision: Decision, swarm: Swarm, times: int) -> None:
    targets = _targets(decision, swarm)
    if swarm.job and swarm.job.damage:
        amount = rolled(decision, swarm.job.damage, "Swarm attack", swarm)
        for target in targets:
            armor = min(target.balance(ARMOR[1]), amount) if sealed(target) else 0
            if armor:
                decision.reply.say(f"{target.name}'s sealed armour stops {armor}")
            hurt(decision, target, Damage(amount - armor, "swarm attack", "kinetic"))
    _pay_toll(decision, swarm, len(targets))


# Disassembler


def _disassemble(decision: Decision, swarm: Swarm, times: int) -> None:
    targets = _targets(decision, swarm)
    amount = rolled(
        decision, str(decision.rule("swarms.disassembler.damage")), "Disassembly", swarm
    )
    for target in targets:
        bypassed = swarm.job and swarm.job.ignores_armor and not sealed(target)
        through = amount if bypassed else amount - _eat_armor(decision, target, amount)
        if through:
            before = decision.fresh(target).balance("hp")
            hurt(decision, target, Damage(through, "disassemblers", "acid"))
            taken = (
                before - decision.fresh(target).balance("hp") if "hp" in target.pools else through
            )
            _corrode(decision, decision.fresh(target), taken)
    _pay_toll(decision, swarm, len(targets))


def _eat_armor(decision: Decision, target: Actor, amount: int) -> int:
    """Armour loses what it soaks: evenly, an odd point from the higher, until one runs out."""
    higher, lower = sorted(ARMOR, key=target.balance, reverse=True)
    soaked = min(amount, target.balance(higher) + target.balance(lower))
    from_lower = min(soaked // 2, target.balance(lower))
    for pool, loss in ((higher, soaked - from_lower), (lower, from_lower)):
        if loss:
            pools.post(decision, target, pool, -loss, Heading.DAMAGE, "disassemblers")
    if soaked:
        decision.reply.say(f"{target.name}'s armour soaks {soaked}, and is eaten")
    return soaked


def _corrode(decision: Decision, target: Actor, amount: int) -> None:
    if isinstance(target, Swarm) or (threshold := score(decision, target, "wound-threshold")) < 1:
        return
    wounds, carried = divmod((target.part(Corrosion) or Corrosion()).carried + amount, threshold)
    decision.emit(target, Corroded(carried))
    if wounds:
        pools.gain(decision, target, WOUNDS, wounds, "disassemblers", Heading.DAMAGE)
        decision.reply.say(f"{target.name} takes {counted(wounds, 'wound')}")


def on_healed(decision: Decision, target: Thing, event: Healed) -> None:
    corrosion = target.part(Corrosion)
    if corrosion and corrosion.carried and not target.pools[event.pool].room:
        decision.emit(target, Corroded(0))


# Guardian


def _struggles(table: Table, guardian: Swarm, targets: list[Actor]) -> Iterator[Routine]:
    for foe in targets:
        if isinstance(foe, Swarm) and not _leads(foe, guardian):
            label = f"{guardian.name} fights {foe.name}"
            yield Routine(
                f"struggle:{foe.id}", table.round_length, label, partial(_struggle, foe.id)
            )


def _leads(foe: Swarm, guardian: Swarm) -> bool:
    """Two guardians that attack each other still share one roll, which the elder makes."""
    mutual = foe.kind == "guardian" and foe.job and guardian.id in foe.job.targets
    return bool(mutual) and seniority(foe.id) < seniority(guardian.id)


def _struggle(foe_id: str, decision: Decision, guardian: Swarm, times: int) -> None:
    foe = decision.state(foe_id)
    amount = rolled(decision, str(decision.rule("swarms.guardian.damage")), "Struggle", guardian)
    for side, other in ((guardian, foe), (foe, guardian)):
        decision.emit(side, MitesTangled(other.id, amount))
        wear_down(decision, side, amount, "guardian struggle")


# Fixer


def _repairs(table: Table, fixer: Swarm, targets: list[Actor]) -> Iterator[Routine]:
    for target in targets:
        if beyond_repair(table, target):
            continue
        if "hp" in target.pools and target.pools["hp"].room:
            label, period = f"{fixer.name} repairs {target.name}", "swarms.fixer.interval"
            yield Routine(
                f"fix:{target.id}", table.seconds(period), label, partial(_fix, target.id)
            )
        elif target.balance(WOUNDS):
            label, period = (
                f"{fixer.name} mends a wound of {target.name}",
                "swarms.fixer.wound-time",
            )
            yield Routine(
                f"mend:{target.id}", table.seconds(period), label, partial(_mend, target.id)
            )


def _fix(id: str, decision: Decision, fixer: Swarm, times: int) -> None:
    amount = rolled(decision, str(decision.rule("swarms.fixer.repair")), "Repair", fixer)
    heal(decision, decision.state(id), amount, "fixers")
    _finish_if_whole(decision, fixer, decision.state(id))


def _mend(id: str, decision: Decision, fixer: Swarm, times: int) -> None:
    pools.post(decision, decision.state(id), WOUNDS, -1, Heading.HEALING, "fixers")
    _finish_if_whole(decision, fixer, decision.state(id))


def _finish_if_whole(decision: Decision, fixer: Swarm, target: Actor) -> None:
    damaged = "hp" in target.pools and target.pools["hp"].room
    if not (target.balance(WOUNDS) or damaged or target.down):
        decision.reply.alert(f"{target.name} is as good as new")


# Pusher


def _open_to_dosing(table: Table, pusher: Swarm) -> list[Actor]:
    return [t for t in _targets(table, pusher) if not sealed(t)][: pusher.balance(DOSES)]


def _dose(decision: Decision, pusher: Swarm, times: int) -> None:
    payload = str(pusher.traits.get("payload") or "Dosed")
    reached = _open_to_dosing(decision, pusher)
    for target in reached:
        pools.spend(decision, pusher, DOSES, 1, payload, Heading.RESULT)
        begin_effect(decision, target, payload, source=pusher)
        decision.reply.alert(
            f"{target.name} is exposed to {pusher.traits.get('payload') or 'the payload'}"
        )
        drop_target(decision, pusher, target.id)
    if not decision.fresh(pusher).balance(DOSES):
        decision.reply.say(f"{pusher.name} is out of doses")
        set_job(decision, pusher, None)
    _pay_toll(decision, pusher, len(reached))


# Saboteur


def _cycles(table: Table, saboteur: Swarm, targets: list[Actor]) -> Iterator[Routine]:
    for target in targets:
        rounds = table.trait(target, "wound-threshold")
        if isinstance(rounds, int) and rounds > 0 and not sabotaged(table, target):
            label, fire = f"{saboteur.name} tries {target.name}", partial(_sabotage, target.id)
            yield Routine(f"sabotage:{target.id}", rounds * table.round_length, label, fire)


def _sabotage(id: str, decision: Decision, saboteur: Swarm, times: int) -> None:
    target, chance = decision.state(id), decision.number("swarms.saboteur.chance")

    def tell(working: str) -> None:
        decision.reply.say(f"{saboteur.name} on {target.name}: {working}, needing under {chance}")

    if legacy.roll(decision, "1d00", "Sabotage", by=saboteur, tell=tell).total >= chance:
        return
    hurt(
        decision,
        target,
        Damage(score(decision, target, "wound-threshold"), "sabotage", unmitigated=True),
    )
    pools.gain(decision, target, WOUNDS, 1, "sabotage", Heading.DAMAGE)
    if sabotaged(decision, decision.fresh(target)):
        decision.reply.alert(f"{target.name} is incapacitated by sabotage")
        drop_target(decision, saboteur, target.id)


_ROUTINES: dict[str, Callable[[Table, Swarm, list[Actor]], Iterator[Routine]]] = {
    "disassembler": lambda table, swarm, targets: _each_round(table, swarm, _disassemble, targets),
    "pusher": lambda table, swarm, _: _each_round(
        table, swarm, _dose, _open_to_dosing(table, swarm)
    ),
    "guardian": _struggles,
    "fixer": _repairs,
    "saboteur": _cycles,
}
