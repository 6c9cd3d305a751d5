"""Hives: growing swarms and repairing them."""

from collections.abc import Iterator
from typing import Annotated

from tracker.core import pools
from tracker.core.decision import Decision
from tracker.core.durations import span
from tracker.core.events.pools import Heading
from tracker.core.events.things import Removed
from tracker.core.hooks import Due, Routine
from tracker.core.state import Deadline, Thing
from tracker.core.table import Table
from tracker.language.argument_types import Choice, Name
from tracker.language.commands import command
from tracker.language.names import One, apply_settings, traits_for
from tracker.systems.swarms.deployment import TYPES, fill, require_room, size_of
from tracker.systems.swarms.harm import unblind
from tracker.systems.swarms.state import (
    DURABILITY,
    FEEDSTOCK,
    Culture,
    GrowthBegan,
    Hive,
    HiveBuilt,
    Swarm,
    SwarmGrown,
)

COMPLEXITIES = ("minor", "moderate", "major")


@command("hive", "hive Comb type=guardian owner=Vex feedstock=200")
def hive(
    decision: Decision, name: Name, *traits: Annotated[tuple[str, str], traits_for(Hive)]
) -> None:
    """Add a hive. It repairs its swarms wherever they are, grows new ones, and stores one."""
    apply_settings(decision, [decision.create(Hive, HiveBuilt(name))], traits)
    decision.reply.headline(f"{name}, a hive, is ready")


def assign_feedstock(decision: Decision, hive: Hive, text: str) -> None:
    pools.open_pool(decision, hive, FEEDSTOCK, *pools.read_balance(decision, FEEDSTOCK, text))


def making_time(table: Table, kind: str, complexity: object) -> int:
    return table.seconds(f"swarms.time.{complexity or table.rule(f'swarms.{kind}.complexity')}")


@command("grow", "grow Nest spy Gnats")
def grow(
    decision: Decision,
    hive: Annotated[Hive, One(Hive)],
    type: Annotated[str, Choice("swarm type", TYPES)],
    name: Name,
    *traits: Annotated[tuple[str, str], traits_for(Culture), "payload=, blueprint=, complexity="],
) -> None:
    """Start a hive on a new swarm. It is stowed there once it is grown."""
    only = hive.traits.get("type")
    decision.require(only in (None, type), f"{hive.name} grows only {only} swarms.")
    decision.require(
        not hive.down, f"{hive.name} is wrecked, and grows nothing until it is healed."
    )
    require_room(decision, hive, "Deploy that first.")
    if FEEDSTOCK in hive.pools:
        cost = size_of(decision, type)[0] * decision.number("swarms.hive.feedstock")
        pools.spend(decision, hive, FEEDSTOCK, cost, f"growing {name}", Heading.RESULT)
    given = next((text for key, text in traits if key.lower() == "complexity"), "").lower()
    seconds = making_time(decision, type, given if given in COMPLEXITIES else "")
    culture = decision.create(
        Culture, GrowthBegan(name, type, hive.id, decision.now + seconds), like=hive
    )
    apply_settings(decision, [culture], traits)
    decision.reply.headline(f"{hive.name} grows {name} ({type}) in {span(seconds)}")


def growth(culture: Culture) -> Iterator[Due]:
    yield Due("grown", Deadline(culture.ready_at), f"{culture.name} is grown", _grown)


def _grown(decision: Decision, culture: Culture) -> None:
    hive = decision.state(culture.hive)
    day = decision.seconds("swarms.wear.interval")
    decision.emit(
        culture, SwarmGrown(size_of(decision, culture.kind)[1], day, hive.place, hive.owner)
    )
    fill(decision, decision.state(culture.id))
    decision.reply.alert(f"{culture.name} is grown, and stowed in {hive.name}")


def on_removed(decision: Decision, thing: Thing, event: Removed) -> None:
    if isinstance(thing, Swarm):
        unblind(decision, thing.id, thing.job)
    for culture in decision.things(Culture) if isinstance(thing, Hive) else ():
        if culture.hive == thing.id:
            decision.emit(culture, Removed())
            decision.reply.say(f"{culture.name} was growing in it, and is lost")
            decision.reply.warn_of_loss(f"{culture.name}, which is growing in {thing.name}")


def next_repair(table: Table, swarm: Swarm) -> int:
    """How much its hive can repair at the next interval."""
    hive = table.get(swarm.hive, Hive)
    if hive is None or hive.down or hive.offstage or swarm.damage <= 0:
        return 0
    amount = min(table.number("swarms.hive.repair"), swarm.damage)
    if FEEDSTOCK in hive.pools and (price := table.number("swarms.hive.feedstock")):
        amount = min(amount, hive.balance(FEEDSTOCK) // price)
    return amount


def repairs(table: Table, swarm: Swarm) -> Iterator[Routine]:
    if amount := next_repair(table, swarm):
        label = f"{table.name_of(swarm.hive)} repairs {swarm.name} by {amount}"
        yield Routine("hive-repair", table.seconds("swarms.hive.interval"), label, _repair)


def _repair(decision: Decision, swarm: Swarm, times: int) -> None:
    amount, hive = next_repair(decision, swarm), decision.state(swarm.hive)
    if FEEDSTOCK in hive.pools:
        cost = amount * decision.number("swarms.hive.feedstock")
        pools.spend(decision, hive, FEEDSTOCK, cost, "repairs", Heading.RESULT)
        if cost and not decision.fresh(hive).balance(FEEDSTOCK):
            decision.reply.alert(f"{hive.name} is out of feedstock")
    decision.reply.say(f"{hive.name} repairs {swarm.name} by {amount}")
    pools.gain(decision, swarm, DURABILITY, amount, "hive repair", Heading.RECOVERED)
