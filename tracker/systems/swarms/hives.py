"""Hives: growing swarms and repairing them."""

from collections.abc import Iterator
from typing import Annotated

from tracker.core import pools
from tracker.core.decision import Decision
from tracker.core.durations import span
from tracker.core.events.pools import Heading
from tracker.core.events.things import Removed
from tracker.core.hooks import Due, Routine
from tracker.core.phrases import figure, omissible, phrase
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
    built = decision.create(Hive, HiveBuilt(name))
    apply_settings(decision, [built], traits)
    decision.reply.headline("{hive}, a hive, is ready", hive=built)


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
    given = next((text for key, text in traits if key.lower() == "complexity"), "").lower()
    seconds = making_time(decision, type, given if given in COMPLEXITIES else "")
    culture = decision.create(
        Culture, GrowthBegan(name, type, hive.id, decision.now + seconds), like=hive
    )
    apply_settings(decision, [culture], traits)
    if FEEDSTOCK in hive.pools:
        cost = size_of(decision, type)[0] * decision.number("swarms.hive.feedstock")
        with decision.caused_by(culture.id):
            pools.spend(decision, hive, FEEDSTOCK, cost, f"growing {name}", Heading.RESULT)
    details = omissible(figure(hive, f" ({type}) in {span(seconds)}"))
    decision.reply.headline("{hive} grows {new}{details}", hive=hive, new=culture, details=details)


def growth(culture: Culture) -> Iterator[Due]:
    yield Due("grown", Deadline(culture.ready_at), phrase("{who} is grown", who=culture), _grown)


def _grown(decision: Decision, culture: Culture) -> None:
    hive = decision.state(culture.hive)
    day = decision.seconds("swarms.wear.interval")
    dr = size_of(decision, culture.kind)[1]
    decision.emit(culture, SwarmGrown(dr, day, hive.place, hive.owner, bool(culture.pools)))
    fill(decision, decision.state(culture.id))
    decision.reply.alert("{who} is grown, and stowed in {hive}", who=culture, hive=hive)


def on_removed(decision: Decision, thing: Thing, event: Removed) -> None:
    if isinstance(thing, Swarm):
        unblind(decision, thing.id, thing.job)
    for culture in decision.things(Culture) if isinstance(thing, Hive) else ():
        if culture.hive == thing.id:
            decision.emit(culture, Removed())
            decision.reply.say("{who} was growing in {hive}, and is lost", who=culture, hive=thing)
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
        hive = table.state(swarm.hive)
        label = phrase("{hive} repairs {swarm} by {amount}", hive=hive, swarm=swarm, amount=amount)
        yield Routine("hive-repair", table.seconds("swarms.hive.interval"), label, _repair)


def _repair(decision: Decision, swarm: Swarm, times: int) -> None:
    amount, hive = next_repair(decision, swarm), decision.state(swarm.hive)
    if FEEDSTOCK in hive.pools:
        cost = amount * decision.number("swarms.hive.feedstock")
        pools.spend(decision, hive, FEEDSTOCK, cost, "repairs", Heading.RESULT)
        if cost and not decision.fresh(hive).balance(FEEDSTOCK):
            decision.reply.alert("{hive} is out of {pool}", hive=hive, pool=FEEDSTOCK)
    with decision.caused_by(hive.id):
        pools.gain(decision, swarm, DURABILITY, amount, "hive repair", Heading.RECOVERED)
