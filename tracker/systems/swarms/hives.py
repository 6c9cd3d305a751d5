"""Hives: growing swarms and repairing them."""

from collections.abc import Iterator
from typing import Annotated

from tracker.core import pools
from tracker.core.durations import span
from tracker.core.events.pools import Heading
from tracker.core.events.things import Removed
from tracker.core.mechanics import Due, Routine
from tracker.core.play import Play
from tracker.core.state import Deadline, Thing
from tracker.core.table import Table
from tracker.language.commands import command
from tracker.language.kinds import Choice, Name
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
def hive(play: Play, name: Name, *traits: Annotated[tuple[str, str], traits_for(Hive)]) -> None:
    """Add a hive. It repairs its swarms wherever they are, grows new ones, and stores one."""
    apply_settings(play, [play.create(Hive, HiveBuilt(name))], traits)
    play.headline(f"{name}, a hive, is ready")


def assign_feedstock(play: Play, hive: Hive, text: str) -> None:
    pools.open_pool(play, hive, FEEDSTOCK, *pools.read_balance(play, FEEDSTOCK, text))


def making_time(table: Table, kind: str, complexity: object) -> int:
    return table.seconds(f"swarms.time.{complexity or table.rule(f'swarms.{kind}.complexity')}")


@command("grow", "grow Nest spy Gnats")
def grow(
    play: Play,
    hive: Annotated[Hive, One(Hive)],
    type: Annotated[str, Choice("swarm type", TYPES)],
    name: Name,
    *traits: Annotated[tuple[str, str], traits_for(Culture), "payload=, blueprint=, complexity="],
) -> None:
    """Start a hive on a new swarm. It is stowed there once it is grown."""
    only = hive.traits.get("type")
    play.require(only in (None, type), f"{hive.name} grows only {only} swarms.")
    play.require(not hive.down, f"{hive.name} is wrecked, and grows nothing until it is healed.")
    require_room(play, hive, "Deploy that first.")
    if FEEDSTOCK in hive.pools:
        cost = size_of(play, type)[0] * play.number("swarms.hive.feedstock")
        pools.spend(play, hive, FEEDSTOCK, cost, f"growing {name}", Heading.RESULT)
    given = next((text for key, text in traits if key.lower() == "complexity"), "").lower()
    seconds = making_time(play, type, given if given in COMPLEXITIES else "")
    culture = play.create(Culture, GrowthBegan(name, type, hive.id, play.now + seconds), like=hive)
    apply_settings(play, [culture], traits)
    play.headline(f"{hive.name} grows {name} ({type}) in {span(seconds)}")


def growth(culture: Culture) -> Iterator[Due]:
    yield Due("grown", Deadline(culture.ready_at), f"{culture.name} is grown", _grown)


def _grown(play: Play, culture: Culture) -> None:
    hive = play.state(culture.hive)
    day = play.seconds("swarms.wear.interval")
    play.emit(culture, SwarmGrown(size_of(play, culture.kind)[1], day, hive.place, hive.owner))
    fill(play, play.state(culture.id))
    play.alert(f"{culture.name} is grown, and stowed in {hive.name}")


def on_removed(play: Play, thing: Thing, event: Removed) -> None:
    if isinstance(thing, Swarm):
        unblind(play, thing.id, thing.job)
    for culture in play.things(Culture) if isinstance(thing, Hive) else ():
        if culture.hive == thing.id:
            play.emit(culture, Removed())
            play.say(f"{culture.name} was growing in it, and is lost")
            play.warn_of_loss(f"{culture.name}, which is growing in {thing.name}")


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


def _repair(play: Play, swarm: Swarm, times: int) -> None:
    amount, hive = next_repair(play, swarm), play.state(swarm.hive)
    if FEEDSTOCK in hive.pools:
        cost = amount * play.number("swarms.hive.feedstock")
        pools.spend(play, hive, FEEDSTOCK, cost, "repairs", Heading.RESULT)
        if cost and not play.fresh(hive).balance(FEEDSTOCK):
            play.alert(f"{hive.name} is out of feedstock")
    play.say(f"{hive.name} repairs {swarm.name} by {amount}")
    pools.gain(play, swarm, DURABILITY, amount, "hive repair", Heading.RECOVERED)
