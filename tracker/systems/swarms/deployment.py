"""Sending swarms out, collecting them, and what being out costs them."""

from collections.abc import Iterator
from typing import Annotated

from tracker.core import pools
from tracker.core.decision import Decision
from tracker.core.durations import span
from tracker.core.events.things import Concealed, Moved, OwnerChanged, TraitSet
from tracker.core.hooks import Due, Need, Routine
from tracker.core.phrases import figure, omissible, phrase, public
from tracker.core.state import Actor, Deadline, Place, Thing, Value
from tracker.core.table import Table
from tracker.core.values import read_number
from tracker.errors import Refused, unknown
from tracker.language.argument_types import Duration, Earlier, Label, Name, Suggestion, Text
from tracker.language.commands import command
from tracker.language.names import One, apply_settings, find, traits_for
from tracker.systems.swarms.guarding import tell_of_intruders
from tracker.systems.swarms.harm import ASwarm, rolled, set_job, wear_down
from tracker.systems.swarms.secrecy import mark_trait
from tracker.systems.swarms.state import (
    DOSES,
    DURABILITY,
    Culture,
    Hive,
    Swarm,
    SwarmDeployed,
    SwarmFormed,
    SwarmRecalled,
    SwarmRehived,
    SwarmStowed,
    SwarmWeathered,
)
from tracker.text import canonical, listing, quote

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
Settings = Annotated[tuple[str, str], traits_for(Swarm), "owner=, hive=, environment=, damage=…"]


class TypeOrSwarm(Label):
    about = f"{', '.join(TYPES)}; or a stowed swarm"

    def suggest(self, table: Table, earlier: Earlier) -> Iterator[Suggestion]:
        yield from One(Swarm, lambda swarm: swarm.status == "stowed").suggest(table, earlier)
        yield from (Suggestion(kind, about) for kind, about in TYPES.items())


def size_of(table: Table, kind: str) -> tuple[int, int]:
    units = table.number("swarms.swarmanoid.units") if kind == "swarmanoid" else 1
    return units * table.number("swarms.unit.dur"), units * table.number("swarms.unit.dr")


def fill(decision: Decision, swarm: Swarm) -> None:
    """Give a new swarm its mites, and a pusher its doses."""
    dur = size_of(decision, swarm.kind)[0]
    pools.open_pool(decision, swarm, DURABILITY, dur, dur, "new swarm")
    if swarm.kind == "pusher":
        doses = decision.number("swarms.pusher.doses")
        pools.open_pool(decision, swarm, DOSES, doses, doses, "new swarm")


@command("deploy", "deploy scout Hounds owner=Vex environment=harsh", "deploy Mites")
def deploy(
    decision: Decision, type: Annotated[str, TypeOrSwarm()], name: Name = "", *traits: Settings
) -> None:
    """Release a new swarm, or send a stowed one out again."""
    if name:
        if canonical(type) not in TYPES:
            raise unknown("swarm type", type, TYPES)
        day = decision.seconds("swarms.wear.interval")
        swarm = decision.create(
            Swarm,
            SwarmFormed(name, canonical(type), size_of(decision, canonical(type))[1], wear=day),
        )
        fill(decision, swarm)
    else:
        swarm = _stowed(decision, type)
    decision.emit(swarm, SwarmDeployed(swarm.wear if swarm.out else decision.now + swarm.wear))
    apply_settings(decision, [swarm], traits)
    swarm = decision.fresh(swarm)
    # A swarm comes out where its owner or its hive is.
    origin = decision.get(swarm.owner, Actor) or decision.get(swarm.hive, Hive)
    given = {canonical(key) for key, _ in traits}
    if origin and "place" not in given and origin.place != swarm.place:
        swarm = decision.emit(swarm, Moved(origin.place))
    hive = decision.get(swarm.hive, Hive)
    if name and hive and decision.is_concealed(hive) and not (swarm.hidden or "hidden" in given):
        swarm = decision.emit(swarm, Concealed())
        decision.reply.advise(f"{swarm.name} is hidden, as its hive is")
    _arrive(decision, swarm)
    decision.reply.headline(
        "{who}{kind} is out at {place}",
        who=swarm,
        kind=omissible(figure(swarm, f" ({swarm.kind})")),
        place=decision.place_of(swarm),
    )


def _stowed(decision: Decision, name: str) -> Swarm:
    found = decision.inputs.find(decision, name)
    if isinstance(found, Culture):
        raise Refused(
            f"{found.name} is still growing, for {span(found.ready_at - decision.now)} more."
        )
    if found is None and canonical(name) in TYPES:
        raise Refused(f"A new swarm needs a name: deploy {canonical(name)} NAME")
    swarm = find(decision, name, Swarm)
    if swarm.status == "destroyed":
        raise Refused(f"{swarm.name} is destroyed. Deploy a new one, or remove it.")
    if swarm.out and swarm.stows_at is None:
        raise Refused(f"{swarm.name} is already out.")
    decision.require(swarm.damage < swarm.dur, f"{swarm.name} is disabled until it is repaired.")
    return swarm


def stored_in(table: Table, hive: Hive) -> list[Thing]:
    """What takes up a hive's room: swarms in it or on their way in, and those that are growing."""
    swarms = (s for s in table.things(Swarm) if s.hive == hive.id and s.status != "destroyed")
    growing = (culture for culture in table.things(Culture) if culture.hive == hive.id)
    return [*(swarm for swarm in swarms if swarm.carried and not swarm.in_canister), *growing]


def require_room(decision: Decision, hive: Hive, advice: str) -> None:
    inside = stored_in(decision, hive)
    decision.require(
        len(inside) < decision.number("swarms.hive.capacity"),
        f"{hive.name} is full, with {listing(each.name for each in inside)}. {advice}",
    )


@command("recall", "recall Eyes canister")
def recall(
    decision: Decision,
    name: ASwarm,
    *,
    time: Annotated[Duration | None, "how long it takes, if the swarm is widely spread"] = None,
    canister: Annotated[bool, "and not into its hive"] = False,
) -> None:
    """Collect a swarm. It stops work now, and is stowed a minute later."""
    if name.status == "destroyed":
        raise Refused(f"{name.name} is destroyed, so there is nothing to collect.")
    if name.carried:
        raise Refused(f"{name.name} is {'on its way in' if name.out else 'stowed'} already.")
    if not canister and (hive := decision.get(name.hive, Hive)):
        require_room(decision, hive, f"Write: recall {quote(name.name)} canister")
    seconds = time or decision.seconds("swarms.recall")
    if time is None and is_attenuated(decision, name):
        decision.reply.advise(f"{name.name} is spread thin. If that takes longer, give time=")
    set_job(decision, name, None)
    decision.emit(name, SwarmRecalled(decision.now + seconds, canister))
    decision.reply.headline(
        "{who} is recalled, and will be stowed in {time}", who=name, time=public(span(seconds))
    )


@command("order", "order Eyes Follow the chief, and report each hour")
def order(decision: Decision, name: ASwarm, text: Text) -> None:
    """Write a swarm's orders on its sheet."""
    decision.emit(name, TraitSet("orders", text))
    decision.reply.headline("Orders for {who}: {orders}", who=name, orders=text)


def assign_hive(decision: Decision, swarm: Swarm, text: str) -> None:
    hive = None if canonical(text) == "none" else find(decision, text, Hive)
    if hive and hive.id != swarm.hive:
        only = hive.traits.get("type")
        decision.require(only in (None, swarm.kind), f"{hive.name} keeps only {only} swarms.")
        if swarm.carried and not swarm.in_canister:
            require_room(decision, hive, "Deploy one first.")
    decision.emit(swarm, SwarmRehived(hive.id if hive else ""))
    if hive and hive.owner and not swarm.owner:
        decision.emit(swarm, OwnerChanged(hive.owner))


def assign_damage(decision: Decision, swarm: Swarm, text: str) -> None:
    pools.correct(
        decision, swarm, DURABILITY, swarm.dur - read_number(text, "damage", 0, 1_000_000)
    )


def assign_load(decision: Decision, swarm: Swarm, text: str) -> None:
    grams, most = read_number(text, "load", least=0), decision.number("swarms.lift")
    decision.require(grams <= most, f"A swarm lifts at most {most} grams, not {grams}.")
    decision.emit(swarm, TraitSet("load", grams))


def full_volume(table: Table, swarm: Swarm) -> int:
    """The most cubic metres that it fills and still works as one."""
    return table.number("swarms.unit.volume") * swarm.dur // table.number("swarms.unit.dur")


def is_attenuated(table: Table, swarm: Swarm) -> bool:
    volume = swarm.traits.get("volume")
    return swarm.out and isinstance(volume, int) and volume > full_volume(table, swarm)


def spread_thin(table: Table, swarm: Swarm) -> Iterator[Need]:
    """An attenuated swarm waits for the GM to say how much that hinders it."""
    if is_attenuated(table, swarm) and not swarm.down and "attenuation" not in swarm.traits:
        text = f"{swarm.name} is spread past {full_volume(table, swarm)} m³, and needs a penalty"
        yield Need(text, f"set {quote(swarm.name)} attenuation=10")


def weather(table: Table, swarm: Swarm, trait: str) -> Value:
    """The swarm's own wind, temperature or medium, or else that of its place."""
    return swarm.traits[trait] if trait in swarm.traits else table.place_of(swarm).traits.get(trait)


def above_limit(table: Table, swarm: Swarm, trait: str, rule: str) -> bool:
    value = weather(table, swarm, trait) if swarm.out else None
    return isinstance(value, int) and value > table.number(rule)


def in_wind(table: Table, swarm: Swarm) -> bool:
    return above_limit(table, swarm, "wind", "swarms.wind.limit")


def in_heat(table: Table, swarm: Swarm) -> bool:
    return above_limit(table, swarm, "temperature", "swarms.heat.limit")


def remind_of_heat(decision: Decision, swarm: Swarm) -> None:
    if in_heat(decision, swarm) and swarm.status != "destroyed":
        decision.reply.ask_ruling(f"{swarm.name} is in heat that may harm or stop it: you decide")


def _was_out(decision: Decision, swarm: Swarm) -> bool:
    """False while `deploy` is at work on it, which gives its reminders once, at the end."""
    before = decision.before.get(swarm.id, Swarm)
    return before is not None and not before.carried


def _arrive(decision: Decision, swarm: Swarm) -> None:
    remind_of_heat(decision, swarm)
    tell_of_intruders(decision, swarm)


def on_trait(decision: Decision, thing: Thing, event: TraitSet) -> None:
    if isinstance(thing, Swarm | Culture):
        mark_trait(decision, thing, event.trait, secret=decision.secret)
    if event.trait == "temperature" and isinstance(thing, Swarm | Place):
        for swarm in decision.things(Swarm):
            own = swarm.id == thing.id
            shared = swarm.place == thing.id and "temperature" not in swarm.traits
            if (own or shared) and _was_out(decision, swarm):
                remind_of_heat(decision, swarm)
    elif event.trait == "volume" and isinstance(thing, Swarm):
        for need in spread_thin(decision, thing):
            decision.reply.advise(f"{need.text}, such as: {need.answer}")
    elif event.trait == "ware" and isinstance(thing, Swarm) and thing.id in decision.before.states:
        decision.reply.advise("Most meshware and nanoware suits a swarm, and hardware does not")


def on_moved(decision: Decision, actor: Actor, event: Moved) -> None:
    if isinstance(actor, Swarm) and _was_out(decision, actor):
        _arrive(decision, actor)


def daily_wear(table: Table, swarm: Swarm) -> int:
    return table.number(f"swarms.wear.{table.trait(swarm, 'environment')}")


def exposure(table: Table, swarm: Swarm) -> Iterator[Due | Routine]:
    if not swarm.out:
        return
    label = phrase("{who} loses {amount} to wear", who=swarm, amount=daily_wear(table, swarm))
    yield Due("wear", Deadline(swarm.wear), label, _wear)
    if swarm.stows_at is not None:
        yield Due("stow", Deadline(swarm.stows_at), phrase("{who} is stowed", who=swarm), _stow)
    if in_wind(table, swarm):
        label = phrase("{who} is torn by the wind", who=swarm)
        yield Routine("wind", table.round_length, label, _blow)


def _wear(decision: Decision, swarm: Swarm) -> None:
    decision.emit(swarm, SwarmWeathered(decision.now + decision.seconds("swarms.wear.interval")))
    amount = daily_wear(decision, swarm)
    wear_down(decision, swarm, amount, "attrition")
    remind_of_heat(decision, decision.fresh(swarm))


def _stow(decision: Decision, swarm: Swarm) -> None:
    decision.emit(swarm, SwarmStowed(swarm.wear - decision.now, swarm.in_canister))


def _blow(decision: Decision, swarm: Swarm, times: int) -> None:
    amount = rolled(decision, str(decision.rule("swarms.wind.damage")), "Wind", swarm)
    wear_down(decision, swarm, amount, "wind")
