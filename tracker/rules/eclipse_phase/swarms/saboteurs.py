"""Saboteurs: a chance of a wound each cycle, until the target is incapacitated."""

from collections.abc import Iterator
from functools import partial

from tracker import api
from tracker.api import Decision, Table, Thing, phrase
from tracker.rules.eclipse_phase.bodies import WOUNDS, wound, wound_threshold
from tracker.rules.eclipse_phase.swarms.attacks import strike
from tracker.rules.eclipse_phase.swarms.engagement import drop_target, targets_of
from tracker.rules.eclipse_phase.swarms.state import SABOTAGED, Swarm


def sabotaged(table: Table, target: Thing) -> bool:
    return target.balance(WOUNDS) >= table.number("swarms.saboteur.most-wounds")


def work(table: Table, saboteur: Swarm) -> Iterator[api.Routine]:
    for target in targets_of(table, saboteur):
        rounds = wound_threshold(table, target)
        if rounds > 0 and not sabotaged(table, target):
            label = phrase("{who} tries {target}", who=saboteur, target=target)
            fire = partial(_sabotage, target.id)
            yield api.Routine(f"sabotage:{target.id}", rounds * table.round_length, label, fire)


def _sabotage(id: str, decision: Decision, saboteur: Swarm, times: int) -> None:
    target, chance = decision.state(id), decision.number("swarms.saboteur.chance")
    made, working = api.roll(decision, "1d00", "Sabotage", by=saboteur, quiet=True)
    shown = api.arithmetic(decision, saboteur, f"{working}, needing under {chance}")
    decision.reply.show_roll("{who} on {target}: {shown}", who=saboteur, target=target, shown=shown)
    if made.total >= chance:
        return
    blow = api.Damage(wound_threshold(decision, target), "sabotage", unmitigated=True)
    wound(decision, target, 1 - strike(decision, target, blow)[1], blow.reason)
    if sabotaged(decision, decision.fresh(target)):
        api.begin_effect(
            decision, target, "Incapacitated", key=SABOTAGED, terms=api.Terms(no_actions=True)
        )
        decision.reply.alert("{who} is incapacitated by sabotage", who=target)
        drop_target(decision, saboteur, target.id)


def on_wounds_mended(decision: Decision, target: Thing, event: api.Posting) -> None:
    if event.pool == WOUNDS and SABOTAGED in target.effects and not sabotaged(decision, target):
        api.end_effect(decision, target, SABOTAGED, "repaired")
