"""What each type of swarm does as the clock runs."""

from collections.abc import Callable, Iterator
from functools import partial

from tracker.core import pools, rolls
from tracker.core.damage import heal, hurt
from tracker.core.decision import Decision
from tracker.core.effects import begin_effect, end_effect
from tracker.core.events.pools import Heading, Healed, Posting
from tracker.core.hooks import Damage, Due, Routine
from tracker.core.phrases import Words, as_sentence, figure, omissible, phrase, private, public
from tracker.core.reply import LineKind
from tracker.core.state import Actor, Character, Deadline, Terms, Thing
from tracker.core.status import status_of
from tracker.core.table import Table
from tracker.record import replace
from tracker.systems.swarms.bodies import sealed, wound, wound_threshold
from tracker.systems.swarms.guarding import struggles
from tracker.systems.swarms.harm import SABOTAGED, drop_target, rolled, set_job, wear_down
from tracker.systems.swarms.secrecy import is_secret, secretly
from tracker.systems.swarms.state import (
    ARMOR,
    DOSES,
    WOUNDS,
    Corroded,
    Corrosion,
    Job,
    Swarm,
)
from tracker.text import quote

_DEEDS = {
    "cleaner": "cleaning",
    "engineer": "building",
    "gardener": "gardening",
    "disassembler": "eating",
    "fixer": "fixing",
    "guardian": "fighting",
    "pusher": "dosing",
    "saboteur": "sabotaging",
    "scout": "scouting",
    "spy": "watching",
}


def doing(table: Table, swarm: Swarm) -> Words:
    job = swarm.job or Job()
    if job.task:
        return figure(swarm, job.task) if job.task_public else private(job.task)
    deed = "attacking" if job.attack else _DEEDS.get(swarm.kind, "")
    deed = "scanning for" if _is_scanning(swarm) else deed
    targets = [target for id in job.targets if (target := table.get(id, Thing))]
    words = phrase("{deed} {whom}", deed=public(deed), whom=targets) if targets else public(deed)
    return private(as_sentence(words)) if job.secret else words


def _is_scanning(swarm: Swarm) -> bool:
    return swarm.kind == "fixer" and swarm.job is not None and swarm.job.until is not None


def sabotaged(table: Table, target: Thing) -> bool:
    return target.balance(WOUNDS) >= table.number("swarms.saboteur.most-wounds")


def beyond_repair(table: Table, target: Thing) -> bool:
    return target.balance(WOUNDS) > table.number("swarms.fixer.most-wounds")


def _targets(table: Table, swarm: Swarm) -> list[Actor]:
    found = (table.get(id, Actor) for id in (swarm.job.targets if swarm.job else ()))
    return [target for target in found if target and not target.offstage]


def aided_repairs(table: Table, fixer: Swarm) -> list[Actor]:
    """The targets that a fixer cannot mend itself, and so helps others with."""
    at_work = fixer.kind == "fixer" and fixer.status == "active" and not _is_scanning(fixer)
    return [each for each in _targets(table, fixer) if at_work and beyond_repair(table, each)]


def work(table: Table, swarm: Swarm) -> Iterator[Due | Routine]:
    job = swarm.job
    if job is None or swarm.status != "active":
        return
    for item in _work(table, swarm, job):
        if job.secret:
            item.label = private(as_sentence(item.label))
            item.fire = partial(_fire_secretly, item.fire)
        yield item


def _fire_secretly(fire: Callable[..., None], decision: Decision, *arguments: object) -> None:
    with secretly(decision, True):
        fire(decision, *arguments)


def _work(table: Table, swarm: Swarm, job: Job) -> Iterator[Due | Routine]:
    for id in job.targets:
        if why := _out_of_reach(table, swarm, job, id):
            label = phrase("{who} stops: {why}", who=swarm, why=why)
            yield Due(f"lose:{id}", Deadline(0), label, partial(_lose, id, label))
            return
    if job.until is not None:
        task = public("scanning") if _is_scanning(swarm) else doing(table, swarm)
        label = phrase("{who} finishes {task}", who=swarm, task=task)
        yield Due("task", Deadline(job.until), label, _finish)
    elif job.attack:
        yield from _each_round(table, swarm, _attack, _targets(table, swarm))
    elif swarm.kind in _ROUTINES:
        yield from _ROUTINES[swarm.kind](table, swarm, _targets(table, swarm))


def _out_of_reach(table: Table, swarm: Swarm, job: Job, id: str) -> Words:
    """Why a swarm can no longer work on a target, if it cannot."""
    target = table.get(id, Thing)
    if target is None:
        return private("its target is gone")
    if isinstance(target, Actor) and target.place != swarm.place and not job.remote:
        return phrase("{who} is elsewhere", who=target)
    if swarm.kind == "guardian" and isinstance(target, Swarm) and target.status != "active":
        return phrase("{who} is {status}", who=target, status=public(target.status))
    if swarm.kind == "pusher" and not job.attack and _dosed(swarm, target):
        return phrase("{who} has had its dose", who=target)
    return ()


def _dosed(pusher: Swarm, target: Thing) -> bool:
    return any(effect.source == pusher.id for effect in target.effects.values())


def _lose(id: str, label: Words, decision: Decision, swarm: Swarm) -> None:
    decision.reply.add(label)
    runner = decision.get(id, Character)
    clings = swarm.kind in ("disassembler", "pusher", "saboteur") or (swarm.job or Job()).attack
    if runner and clings and runner.place != swarm.place:
        decision.reply.advise(
            f"Some of it may cling. To roll REF: outrun {quote(runner.name)} {quote(swarm.name)}"
        )
    drop_target(decision, swarm, id)


def _each_round(
    table: Table, swarm: Swarm, fire: Callable[[Decision, Swarm, int], None], targets: list[Actor]
) -> Iterator[Routine]:
    if targets:
        label = phrase("{who}: {doing}", who=swarm, doing=doing(table, swarm))
        yield Routine("job", table.round_length, label, fire)


def _finish(decision: Decision, swarm: Swarm) -> None:
    job = swarm.job or Job()
    if _is_scanning(swarm):
        set_job(decision, swarm, replace(job, until=None))
        return
    set_job(decision, swarm, None)
    tell = decision.reply.interrupt if swarm.kind == "protean" else decision.reply.alert
    tell("{who} has finished{task}", who=swarm, task=omissible((": ", *doing(decision, swarm))))


def _pay_toll(decision: Decision, swarm: Swarm, targets: int) -> None:
    wear_down(decision, swarm, targets * decision.number("swarms.toll"), "combat")


def _strike(decision: Decision, target: Actor, blow: Damage) -> tuple[int, int]:
    """Deal a swarm's damage. Gives what got through, and the wounds that the game gave for it."""
    before = decision.fresh(target)
    counted = any(pool in before.pools for pool in ARMOR)
    hurt(decision, target, replace(blow, armour_counted=counted))
    after = decision.fresh(target)
    taken = before.balance("hp") - after.balance("hp") if "hp" in after.pools else blow.amount
    return taken, after.balance(WOUNDS) - before.balance(WOUNDS)


def _attack(decision: Decision, swarm: Swarm, times: int) -> None:
    targets = _targets(decision, swarm)
    if swarm.job and swarm.job.damage:
        amount = rolled(decision, swarm.job.damage, "Swarm attack", swarm)
        for target in targets:
            armor = min(target.balance(ARMOR[1]), amount) if sealed(target) else 0
            if armor:
                decision.reply.say("{who}'s sealed armour stops {armor}", who=target, armor=armor)
            blow = Damage(amount - armor, "swarm attack", "kinetic")
            taken, given = _strike(decision, target, blow)
            if (threshold := wound_threshold(decision, target)) > 0:
                wound(decision, target, taken // threshold - given, blow.reason)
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
            taken, given = _strike(decision, target, Damage(through, "disassemblers", "acid"))
            _corrode(decision, decision.fresh(target), taken, given)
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
        decision.reply.say("{who}'s armour soaks {soaked}, and is eaten", who=target, soaked=soaked)
    return soaked


def _corrode(decision: Decision, target: Actor, amount: int, wounds_given: int) -> None:
    """Disassembler damage adds up to wounds, where any other counts blow by blow."""
    if (threshold := wound_threshold(decision, target)) < 1:
        return
    wounds, carried = divmod((target.part(Corrosion) or Corrosion()).carried + amount, threshold)
    decision.emit(target, Corroded(carried))
    wound(decision, target, wounds - wounds_given, "disassemblers")


def on_healed(decision: Decision, target: Thing, event: Healed) -> None:
    corrosion = target.part(Corrosion)
    if corrosion and corrosion.carried and not target.pools[event.pool].room:
        decision.emit(target, Corroded(0))


# Fixer


def _repairs(table: Table, fixer: Swarm, targets: list[Actor]) -> Iterator[Routine]:
    for target in targets:
        if beyond_repair(table, target) or status_of(table, target).dead:
            continue
        if "hp" in target.pools and target.pools["hp"].room:
            label = phrase("{who} repairs {target}", who=fixer, target=target)
            period = table.seconds("swarms.fixer.interval")
            yield Routine(f"fix:{target.id}", period, label, partial(_fix, target.id))
        elif target.balance(WOUNDS):
            label = phrase("{who} mends a wound of {target}", who=fixer, target=target)
            period = table.seconds("swarms.fixer.wound-time")
            yield Routine(f"mend:{target.id}", period, label, partial(_mend, target.id))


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
        decision.reply.alert("{who} is as good as new", who=target)


# Pusher


def _open_to_dosing(table: Table, pusher: Swarm) -> list[Actor]:
    return [t for t in _targets(table, pusher) if not sealed(t)][: pusher.balance(DOSES)]


def _dose(decision: Decision, pusher: Swarm, times: int) -> None:
    payload = str(pusher.traits.get("payload") or "")
    reached = _open_to_dosing(decision, pusher)
    for target in reached:
        with decision.caused_by("" if decision.secret else target.id):
            pools.spend(decision, pusher, DOSES, 1, "a dose", Heading.RESULT)
        with secretly(decision, is_secret(pusher, "payload")):
            begin_effect(decision, target, payload or "Dosed", source=pusher)
            decision.reply.alert(
                "{who} is exposed to {what}", who=target, what=public(payload or "the payload")
            )
        drop_target(decision, pusher, target.id)
    if not decision.fresh(pusher).balance(DOSES):
        decision.reply.say("{who} is out of {pool}", who=pusher, pool=DOSES)
        set_job(decision, pusher, None)
    _pay_toll(decision, pusher, len(reached))


# Saboteur


def _cycles(table: Table, saboteur: Swarm, targets: list[Actor]) -> Iterator[Routine]:
    for target in targets:
        rounds = wound_threshold(table, target)
        if rounds > 0 and not sabotaged(table, target):
            label = phrase("{who} tries {target}", who=saboteur, target=target)
            fire = partial(_sabotage, target.id)
            yield Routine(f"sabotage:{target.id}", rounds * table.round_length, label, fire)


def _sabotage(id: str, decision: Decision, saboteur: Swarm, times: int) -> None:
    target, chance = decision.state(id), decision.number("swarms.saboteur.chance")
    made, working = rolls.roll_quietly(decision, "1d00", "Sabotage", by=saboteur)
    shown = rolls.arithmetic(decision, saboteur, f"{working}, needing under {chance}")
    words = phrase("{who} on {target}: {shown}", who=saboteur, target=target, shown=shown)
    decision.reply.add(words, LineKind.ROLL)
    if made.total >= chance:
        return
    blow = Damage(wound_threshold(decision, target), "sabotage", unmitigated=True)
    wound(decision, target, 1 - _strike(decision, target, blow)[1], blow.reason)
    if sabotaged(decision, decision.fresh(target)):
        begin_effect(decision, target, "Incapacitated", key=SABOTAGED, terms=Terms(no_actions=True))
        decision.reply.alert("{who} is incapacitated by sabotage", who=target)
        drop_target(decision, saboteur, target.id)


def on_wounds_mended(decision: Decision, target: Thing, event: Posting) -> None:
    if event.pool == WOUNDS and SABOTAGED in target.effects and not sabotaged(decision, target):
        end_effect(decision, target, SABOTAGED, "repaired")


_ROUTINES: dict[str, Callable[[Table, Swarm, list[Actor]], Iterator[Routine]]] = {
    "disassembler": lambda table, swarm, targets: _each_round(table, swarm, _disassemble, targets),
    "pusher": lambda table, swarm, _: _each_round(
        table, swarm, _dose, _open_to_dosing(table, swarm)
    ),
    "guardian": struggles,
    "fixer": _repairs,
    "saboteur": _cycles,
}
