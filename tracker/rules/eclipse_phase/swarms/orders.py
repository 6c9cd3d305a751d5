"""The commands that give a swarm its job or its orders, and that stop it."""

from typing import Annotated

from tracker import api
from tracker.api import Actor, Character, Decision, Refused, Thing, quote
from tracker.rules.eclipse_phase.bodies import is_machine, sealed, wound_threshold
from tracker.rules.eclipse_phase.swarms.engagement import doing, require_active, set_job
from tracker.rules.eclipse_phase.swarms.fixers import beyond_repair
from tracker.rules.eclipse_phase.swarms.kinds import making_time
from tracker.rules.eclipse_phase.swarms.saboteurs import sabotaged
from tracker.rules.eclipse_phase.swarms.state import DOSES, TAGGED_BY, Job, Swarm, Tag, Tagged

_TASK_TYPES = ("cleaner", "engineer", "gardener")
_NEEDS_TARGET = ("disassembler", "fixer", "guardian", "pusher", "saboteur", "swarmanoid", "taggant")
_ON_MACHINES = {"fixer": True, "saboteur": True, "pusher": False}


@api.command(
    "engage",
    "engage Pickets Eaters",
    'engage Masons task="Seal the breach" time=3h',
    players=True,
    doer="name",
    consent=["time", "damage"],
)
def engage(
    decision: Decision,
    name: Swarm,
    target: Annotated[list[Thing] | None, "what it works on; this replaces any earlier job"] = None,
    *,
    task: Annotated[api.Text, "what a cleaner, engineer or gardener is to do"] = "",
    time: Annotated[api.Duration | None, "how long that task, or a protean's, takes"] = None,
    damage: Annotated[api.Amount | None, "what an attack deals each round"] = None,
    attack: Annotated[bool, "a microswarm blinds and harries its targets"] = False,
    scan: Annotated[bool, "a fixer lacks the blueprints, and scans first"] = False,
    ignore_armor: Annotated[bool, "a disassembler slips past unsealed armour"] = False,
) -> None:
    """Set a swarm to do what its type does, as time passes."""
    swarm, targets = name, target or []
    require_active(swarm)
    decision.require_able(swarm)
    if time == 0:
        raise Refused("time= is at least 1s, such as time=3h.")
    attack = attack or swarm.kind == "swarmanoid" or damage is not None
    if ignore_armor and swarm.kind != "disassembler":
        raise Refused(f"ignore-armor is for a disassembler, not a {swarm.kind}.")
    if scan and swarm.kind != "fixer":
        raise Refused(f"scan is for a fixer, not a {swarm.kind}.")
    if not targets and (attack or swarm.kind in _NEEDS_TARGET):
        raise Refused(f"{swarm.name} needs a target: engage {quote(swarm.name)} TARGET")
    for each in targets:
        _check_target(decision, swarm, each, attack)

    seconds, task_public = None, not decision.secret
    if attack:
        micro = decision.rule(f"swarms.{swarm.kind}.scale") == "micro"
        decision.require(micro, f"A nanoswarm such as {swarm.name} cannot make a swarm attack.")
    elif swarm.kind == "protean":
        blueprint = swarm.traits.get("blueprint")
        decision.require(blueprint, f"A protean needs one: set {quote(swarm.name)} blueprint=NAME")
        task_public &= bool(task) or not swarm.is_secret("blueprint")
        decision.reply.advise("It needs raw materials of the right kind within reach")
        task = task or f"assembling {blueprint or 'something'}"
        seconds = time or making_time(decision, "protean", swarm.traits.get("complexity"))
    elif swarm.kind in _TASK_TYPES or (task and swarm.kind in ("scout", "spy")):
        seconds = time or decision.seconds("swarms.task.time")
    elif scan:
        seconds = decision.seconds("swarms.fixer.scan")
    if (task or time) and (seconds is None or scan):
        raise Refused(f"{swarm.name} has work of its own, so it takes no task= or time=.")

    if swarm.kind == "taggant" and not attack:
        _tag(decision, swarm, targets)
        return
    job = Job(
        targets=tuple(each.id for each in targets),
        task=task,
        until=None if seconds is None else decision.now + seconds,
        attack=attack,
        damage=str(damage or ""),
        ignores_armor=ignore_armor,
        secret=decision.secret,
        task_public=bool(task) and task_public,
        remote=any(isinstance(each, Actor) and each.place != swarm.place for each in targets),
    )
    set_job(decision, swarm, job)
    if swarm.kind == "scout" and not attack:
        oldest = api.span(decision.seconds("swarms.scout.evidence"))
        decision.reply.advise(f"It finds traces up to {oldest} old, in all that is not airtight")
    decision.reply.headline(
        "{who}: {doing}{length}",
        who=swarm,
        doing=doing(decision, decision.fresh(swarm)),
        length=api.omissible(api.figure(swarm, f", for {api.span(seconds)}")) if seconds else (),
    )


def _check_target(decision: Decision, swarm: Swarm, target: Thing, attack: bool) -> None:
    kind = "attack" if attack else swarm.kind
    if target.id == swarm.id:
        raise Refused(f"{swarm.name} cannot engage itself. Name another target.")
    if kind in (*_NEEDS_TARGET, "attack") and not isinstance(target, Actor):
        raise Refused(f"{target.name} is a {target.TAG}, which a {swarm.kind} cannot engage.")
    if isinstance(target, Actor) and target.place != swarm.place:
        there = decision.place_of(target).name
        decision.require(
            False, f"{target.name} is at {there}. First: go {quote(there)} {quote(swarm.name)}"
        )
    if kind in _ON_MACHINES:
        if isinstance(target, Swarm):
            raise Refused(f"A {kind} has no effect on another swarm, such as {target.name}.")
        _check_nature(decision, kind, target)
    if kind == "guardian":
        if not isinstance(target, Swarm):
            raise Refused(f"A guardian attacks only swarms, and {target.name} is a {target.TAG}.")
        if target.status != "active":
            raise Refused(f"{target.name} is {target.status}, so there is nothing to fight.")
    elif kind == "saboteur":
        if wound_threshold(decision, target) < 1:
            raise Refused(f"Sabotage needs: set {quote(target.name)} wound-threshold=N")
        if sabotaged(decision, target):
            raise Refused(f"{target.name} is incapacitated already.")
    elif kind == "fixer" and beyond_repair(decision, target):
        aid = decision.number("swarms.fixer.aid")
        decision.reply.advise(
            f"{target.name} has too many wounds for fixers alone. They add +{aid} to:"
            f" repair WHO {quote(target.name)}"
        )
    elif kind == "pusher":
        if not swarm.balance(DOSES):
            raise Refused(f"{swarm.name} has no doses left. Refill it with gain.")
        if sealed(target):
            decision.reply.advise(f"{target.name} is sealed, so it waits on the outside")


def _check_nature(decision: Decision, kind: str, target: Thing) -> None:
    """Fixers and saboteurs work on machines, and pushers on the living."""
    machine, wanted = is_machine(decision, target), _ON_MACHINES[kind]
    mend = f"set {quote(target.name)} synth={'yes' if wanted else 'no'}"
    if machine is None:
        nature = "a machine" if wanted else "biological"
        decision.reply.advise(f"{target.name} is taken to be {nature}. To say so: {mend}")
    else:
        nature = "a machine" if machine else "biological"
        advice = f" If it is not: {mend}" if isinstance(target, Character) else ""
        decision.require(
            machine == wanted, f"{target.name} is {nature}, so a {kind} does nothing to it.{advice}"
        )


def _tag(decision: Decision, taggant: Swarm, targets: list[Thing]) -> None:
    place = decision.place_of(taggant)
    for target in targets:
        decision.emit(taggant, Tagged(Tag(target.id, target.name, place.name, decision.now)))
        api.begin_effect(decision, target, "Tagged", key=TAGGED_BY + taggant.id, source=taggant)
    decision.reply.headline(
        "{who} tags {targets} at {place}, {time}",
        who=taggant,
        targets=targets,
        place=place,
        time=api.public(decision.clock_face()),
    )


@api.command("disengage", "disengage Wardens", players=True, doer="name")
def disengage(decision: Decision, name: Swarm) -> None:
    """Stop a swarm's job. A guardian keeps hold of what it has caught."""
    if name.job is None:
        raise Refused(f"{name.name} is not engaged.")
    job = api.omissible((" ", *doing(decision, name)))
    decision.reply.headline("{who} stops{job}", who=name, job=job)
    set_job(decision, name, None)


@api.command(
    "order", "order Eyes Follow the chief, and report each hour", players=True, doer="name"
)
def order(decision: Decision, name: Swarm, text: api.Text) -> None:
    """Write a swarm's orders on its sheet."""
    decision.emit(name, api.TraitSet("orders", text))
    decision.reply.headline("Orders for {who}: {orders}", who=name, orders=text)


def on_fight_ended(decision: Decision, fight: object, event: api.FightEnded) -> None:
    for swarm in decision.things(Swarm):
        if swarm.job and swarm.job.targets:
            names = api.listing(map(decision.name_of, swarm.job.targets))
            decision.reply.ask_ruling(f"{swarm.name} is still engaged with {names}", about=[swarm])
