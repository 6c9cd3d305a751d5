"""What swarms change in anyone's d100 test: who may make one, fixers' help, and blind fire."""

from tracker.api import Actor, AskedCheck, Decision, Table, Term, quote, stats_in
from tracker.rules.eclipse_phase.swarms.engagement import require_active
from tracker.rules.eclipse_phase.swarms.fixers import aided_repairs
from tracker.rules.eclipse_phase.swarms.state import Swarm

REPAIR = "Repair test"


def require_testable(decision: Decision, who: Actor, expression: str) -> None:
    """A swarm must be out and working, and makes no test of strength."""
    if isinstance(who, Swarm):
        require_active(who)
        is_som = {"som", "som-check"} & {*stats_in(expression)}
        decision.require(not is_som, "A swarm makes no strength-based SOM checks.")


def is_hardware(expression: str) -> bool:
    return any(name.partition("-")[0] == "hardware" for name in stats_in(expression))


def remind_of_fixers(decision: Decision, asked: AskedCheck) -> None:
    """Fixers help only a repair, so any other Hardware test near them names the line that is."""
    if asked.purpose == REPAIR or not is_hardware(asked.stat):
        return
    for fixer in decision.things(Swarm):
        for target in aided_repairs(decision, fixer) if fixer.place == asked.who.place else ():
            line = f"repair {quote(asked.who.name)} {quote(target.name)} {asked.stat}"
            decision.reply.advise(f"{fixer.name} adds nothing unless this is a repair: {line}")


def blind_fire(table: Table, attacker: Actor, target: Actor) -> tuple[Term, ...]:
    """The penalty to attack a nanoswarm, for one who cannot see nanobots."""
    if not isinstance(target, Swarm) or attacker.traits.get("nanovision"):
        return ()
    unseen = table.rule(f"swarms.{target.kind}.scale") == "nano"
    return (Term("blind fire", -table.number("swarms.blind-fire")),) if unseen else ()
