"""Reading, describing and changing the job that a swarm is engaged in."""

from collections.abc import Callable

from tracker import api
from tracker.api import Actor, Decision, Refused, Table, Thing, phrase, quote, replace
from tracker.rules.eclipse_phase.swarms.secrecy import secretly
from tracker.rules.eclipse_phase.swarms.state import (
    SWARMED_BY,
    Job,
    Swarm,
    SwarmDisengaged,
    SwarmEngaged,
)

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


def require_active(swarm: Swarm) -> None:
    if swarm.status == "destroyed":
        raise Refused(f"{swarm.name} is destroyed, and can do nothing.")
    if swarm.carried:
        raise Refused(f"{swarm.name} is stowed or recalled. First: deploy {quote(swarm.name)}")
    if swarm.status == "disabled":
        raise Refused(f"{swarm.name} is disabled, and can do nothing until it is repaired.")


def doing(table: Table, swarm: Swarm) -> api.Words:
    job = swarm.job or Job()
    if job.task:
        return api.figure(swarm, job.task) if job.task_public else api.private(job.task)
    deed = "attacking" if job.attack else _DEEDS.get(swarm.kind, "")
    deed = "scanning for" if is_scanning(swarm) else deed
    targets = table.existing(job.targets, Thing)
    words = (
        phrase("{deed} {whom}", deed=api.public(deed), whom=targets)
        if targets
        else api.public(deed)
    )
    return api.private(api.as_sentence(words)) if job.secret else words


def is_scanning(swarm: Swarm) -> bool:
    return swarm.kind == "fixer" and swarm.job is not None and swarm.job.until is not None


def targets_of(table: Table, swarm: Swarm) -> list[Actor]:
    found = table.existing(swarm.job.targets if swarm.job else (), Actor)
    return [target for target in found if not target.offstage]


def set_job(decision: Decision, swarm: Swarm, job: Job | None) -> None:
    """Change what a swarm is doing. Those that it attacks are blinded for as long as it does."""
    old = decision.fresh(swarm).job
    if job == old:
        return
    unblind(decision, swarm.id, old)
    decision.emit(swarm, SwarmEngaged(job) if job else SwarmDisengaged())
    if job and job.attack:
        key = SWARMED_BY + swarm.id
        with secretly(decision, job.secret):
            for target in decision.existing(job.targets, Actor):
                api.begin_effect(decision, target, "Blinded", key=key, note="swarm", source=swarm)


def drop_target(decision: Decision, swarm: Swarm, gone: str) -> None:
    job = decision.fresh(swarm).job
    if job and gone in job.targets:
        rest = tuple(id for id in job.targets if id != gone)
        set_job(decision, swarm, replace(job, targets=rest) if rest else None)


def unblind(decision: Decision, swarm_id: str, job: Job | None) -> None:
    for id in job.targets if job else ():
        if target := decision.get(id, Actor):
            api.end_effect(decision, target, SWARMED_BY + swarm_id, "the swarm stopped")


def each_round(
    table: Table, swarm: Swarm, fire: Callable[[Decision, Swarm, int], None]
) -> api.Routine:
    label = phrase("{who}: {doing}", who=swarm, doing=doing(table, swarm))
    return api.Routine("job", table.round_length, label, fire)
