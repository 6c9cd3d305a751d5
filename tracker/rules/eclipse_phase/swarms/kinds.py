"""The types of swarm, and what a new one starts with."""

from tracker.api import Decision, Table, pools
from tracker.rules.eclipse_phase.swarms.state import DOSES, DURABILITY, Swarm

TYPES = {
    "cleaner": "cleans and decontaminates",
    "disassembler": "eats armour and matter",
    "engineer": "builds and digs",
    "fixer": "repairs objects",
    "gardener": "tends plants",
    "guardian": "disables other swarms",
    "protean": "builds one object",
    "pusher": "delivers a drug or toxin",
    "saboteur": "wrecks machines",
    "scout": "maps and gathers evidence",
    "spy": "watches and listens",
    "swarmanoid": "a double-sized swarm that can attack",
    "taggant": "marks all that it touches",
}
COMPLEXITIES = ("minor", "moderate", "major")


def size_of(table: Table, kind: str) -> tuple[int, int]:
    """The Durability and the Death Rating of a new swarm."""
    units = table.number("swarms.swarmanoid.units") if kind == "swarmanoid" else 1
    return units * table.number("swarms.unit.dur"), units * table.number("swarms.unit.dr")


def fill(decision: Decision, swarm: Swarm) -> None:
    """Give a new swarm its mites, and a pusher its doses."""
    dur = size_of(decision, swarm.kind)[0]
    pools.open_pool(decision, swarm, DURABILITY, dur, dur, "new swarm")
    if swarm.kind == "pusher":
        doses = decision.number("swarms.pusher.doses")
        pools.open_pool(decision, swarm, DOSES, doses, doses, "new swarm")


def making_time(table: Table, kind: str, complexity: object) -> int:
    return table.seconds(f"swarms.time.{complexity or table.rule(f'swarms.{kind}.complexity')}")
