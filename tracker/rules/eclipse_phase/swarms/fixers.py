"""Fixers: repairing damage and then wounds, or helping someone else to."""

from collections.abc import Iterator
from functools import partial

from tracker import api
from tracker.api import Actor, Decision, Table, Thing, phrase, pools
from tracker.rules.eclipse_phase.bodies import WOUNDS, damage_of
from tracker.rules.eclipse_phase.swarms.engagement import is_scanning, targets_of
from tracker.rules.eclipse_phase.swarms.fixed_damage import roll_rule
from tracker.rules.eclipse_phase.swarms.state import Swarm


def beyond_repair(table: Table, target: Thing) -> bool:
    return target.balance(WOUNDS) > table.number("swarms.fixer.most-wounds")


def _worked_on(table: Table, swarm: Swarm) -> list[Actor]:
    at_work = swarm.kind == "fixer" and swarm.status == "active" and not is_scanning(swarm)
    return targets_of(table, swarm) if at_work else []


def aided_repairs(table: Table, fixer: Swarm) -> list[Actor]:
    """The targets that a fixer cannot mend itself, and so helps others with."""
    return [each for each in _worked_on(table, fixer) if beyond_repair(table, each)]


def is_being_fixed(table: Table, who: Thing) -> bool:
    targets = (each.id for swarm in table.things(Swarm) for each in _worked_on(table, swarm))
    return who.id in targets and not beyond_repair(table, who)


def work(table: Table, fixer: Swarm) -> Iterator[api.Routine]:
    for target in targets_of(table, fixer):
        if beyond_repair(table, target) or table.is_dead(target):
            continue
        if damage_of(target):
            label = phrase("{who} repairs {target}", who=fixer, target=target)
            period = table.seconds("swarms.fixer.interval")
            yield api.Routine(f"fix:{target.id}", period, label, partial(_fix, target.id))
        elif target.balance(WOUNDS):
            label = phrase("{who} mends a wound of {target}", who=fixer, target=target)
            period = table.seconds("swarms.fixer.wound-time")
            yield api.Routine(f"mend:{target.id}", period, label, partial(_mend, target.id))


def _fix(id: str, decision: Decision, fixer: Swarm, times: int) -> None:
    amount = roll_rule(decision, "swarms.fixer.repair", "Repair", fixer)
    api.heal(decision, decision.state(id), amount, "fixers")
    _finish_if_whole(decision, fixer, decision.state(id))


def _mend(id: str, decision: Decision, fixer: Swarm, times: int) -> None:
    pools.post(decision, decision.state(id), WOUNDS, -1, api.Heading.HEALING, "fixers")
    _finish_if_whole(decision, fixer, decision.state(id))


def _finish_if_whole(decision: Decision, fixer: Swarm, target: Actor) -> None:
    if not (target.balance(WOUNDS) or damage_of(target) or target.down):
        decision.reply.alert("{who} is as good as new", who=target)
