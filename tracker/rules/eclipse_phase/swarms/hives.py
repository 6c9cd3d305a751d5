"""Hives: growing swarms and repairing them."""

from collections.abc import Iterator
from typing import Annotated

from tracker import api
from tracker.api import Decision, Table, Thing, phrase, pools
from tracker.rules.eclipse_phase.swarms.engagement import unblind
from tracker.rules.eclipse_phase.swarms.kinds import COMPLEXITIES, TYPES, fill, making_time, size_of
from tracker.rules.eclipse_phase.swarms.state import (
    DURABILITY,
    FEEDSTOCK,
    GrowingSwarm,
    GrowthBegan,
    Hive,
    HiveBuilt,
    Swarm,
    SwarmGrown,
    SwarmRehived,
)


@api.command("hive", "hive Comb type=guardian owner=Vex feedstock=200")
def hive(
    decision: Decision, name: api.Name, *traits: Annotated[tuple[str, str], api.traits_for(Hive)]
) -> None:
    """Add a hive. It repairs its swarms wherever they are, grows new ones, and stores one."""
    built = decision.create(Hive, HiveBuilt(name))
    api.apply_settings(decision, [built], traits)
    decision.reply.headline("{hive}, a hive, is ready", hive=built)


def assign_feedstock(decision: Decision, hive: Hive, text: str) -> None:
    pools.open_pool(decision, hive, FEEDSTOCK, *pools.read_balance(decision, FEEDSTOCK, text))


def stored_in(table: Table, hive: Hive) -> list[Thing]:
    """What takes up a hive's room: swarms in it or on their way in, and those that are growing."""
    swarms = (s for s in table.things(Swarm) if s.hive == hive.id and s.status != "destroyed")
    growing = (each for each in table.things(GrowingSwarm) if each.hive == hive.id)
    return [*(swarm for swarm in swarms if swarm.carried and not swarm.in_canister), *growing]


def require_room(decision: Decision, hive: Hive, advice: str) -> None:
    inside = stored_in(decision, hive)
    decision.require(
        len(inside) < decision.number("swarms.hive.capacity"),
        f"{hive.name} is full, with {api.listing(each.name for each in inside)}. {advice}",
    )


@api.command("grow", "grow Nest spy Gnats", players=True, doer="hive", consent=["traits"])
def grow(
    decision: Decision,
    hive: Hive,
    type: Annotated[str, api.Choice("swarm type", TYPES)],
    name: api.Name,
    *traits: Annotated[
        tuple[str, str], api.traits_for(GrowingSwarm), "payload=, blueprint=, complexity="
    ],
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
    growing = decision.create(
        GrowingSwarm, GrowthBegan(name, type, hive.id, decision.now + seconds), like=hive
    )
    api.apply_settings(decision, [growing], traits)
    if FEEDSTOCK in hive.pools:
        cost = size_of(decision, type)[0] * decision.number("swarms.hive.feedstock")
        with decision.caused_by(growing.id):
            pools.spend(decision, hive, FEEDSTOCK, cost, f"growing {name}", api.Heading.RESULT)
    details = api.omissible(api.figure(hive, f" ({type}) in {api.span(seconds)}"))
    decision.reply.headline("{hive} grows {new}{details}", hive=hive, new=growing, details=details)


def growth(growing: GrowingSwarm) -> Iterator[api.Due]:
    yield api.Due.at("grown", growing.ready_at, phrase("{who} is grown", who=growing), _grown)


def _grown(decision: Decision, growing: GrowingSwarm) -> None:
    hive = decision.state(growing.hive)
    day = decision.seconds("swarms.wear.interval")
    dr = size_of(decision, growing.kind)[1]
    decision.emit(growing, SwarmGrown(dr, day, hive.place, hive.owner, bool(growing.pools)))
    fill(decision, decision.state(growing.id))
    decision.reply.alert("{who} is grown, and stowed in {hive}", who=growing, hive=hive)


def on_removed(decision: Decision, thing: Thing, event: api.Removed) -> None:
    if isinstance(thing, Swarm):
        unblind(decision, thing.id, thing.job)
    for growing in decision.things(GrowingSwarm) if isinstance(thing, Hive) else ():
        if growing.hive == thing.id:
            decision.emit(growing, api.Removed())
            decision.reply.say("{who} was growing in {hive}, and is lost", who=growing, hive=thing)
            decision.reply.warn_of_loss(f"{growing.name}, which is growing in {thing.name}")


def next_repair(table: Table, swarm: Swarm) -> int:
    """How much its hive can repair at the next interval."""
    damage = swarm.damage
    hive = table.get(swarm.hive, Hive) if damage > 0 else None
    if hive is None or hive.down or hive.offstage:
        return 0
    amount = min(table.number("swarms.hive.repair"), damage)
    if FEEDSTOCK in hive.pools and (price := table.number("swarms.hive.feedstock")):
        amount = min(amount, hive.balance(FEEDSTOCK) // price)
    return amount


def repairs(table: Table, swarm: Swarm) -> Iterator[api.Routine]:
    if amount := next_repair(table, swarm):
        hive = table.state(swarm.hive)
        label = phrase("{hive} repairs {swarm} by {amount}", hive=hive, swarm=swarm, amount=amount)
        yield api.Routine("hive-repair", table.seconds("swarms.hive.interval"), label, _repair)


def _repair(decision: Decision, swarm: Swarm, times: int) -> None:
    amount, hive = next_repair(decision, swarm), decision.state(swarm.hive)
    if FEEDSTOCK in hive.pools:
        cost = amount * decision.number("swarms.hive.feedstock")
        pools.spend(decision, hive, FEEDSTOCK, cost, "repairs", api.Heading.RESULT)
        if cost and not decision.fresh(hive).balance(FEEDSTOCK):
            decision.reply.alert("{hive} is out of {pool}", hive=hive, pool=FEEDSTOCK)
    with decision.caused_by(hive.id):
        pools.gain(decision, swarm, DURABILITY, amount, "hive repair", api.Heading.RECOVERED)


def assign_hive(decision: Decision, swarm: Swarm, text: str) -> None:
    hive = None if api.canonical(text) == "none" else api.find(decision, text, Hive)
    if hive and hive.id != swarm.hive:
        only = hive.traits.get("type")
        decision.require(only in (None, swarm.kind), f"{hive.name} keeps only {only} swarms.")
        if swarm.carried and not swarm.in_canister:
            require_room(decision, hive, "Deploy one first.")
    decision.emit(swarm, SwarmRehived(hive.id if hive else ""))
    if hive and hive.owner and not swarm.owner:
        decision.emit(swarm, api.OwnerChanged(hive.owner))
