"""Sending swarms out and collecting them, and the reminders that follow a change to one."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from tracker import api
from tracker.api import Actor, Decision, Refused, Table, Thing, phrase, quote
from tracker.rules.eclipse_phase.swarms.engagement import set_job
from tracker.rules.eclipse_phase.swarms.exposure import is_attenuated, remind_of_heat, spread_thin
from tracker.rules.eclipse_phase.swarms.guardians import tell_of_intruders
from tracker.rules.eclipse_phase.swarms.hives import require_room
from tracker.rules.eclipse_phase.swarms.kinds import TYPES, fill, size_of
from tracker.rules.eclipse_phase.swarms.state import (
    GrowingSwarm,
    Hive,
    Swarm,
    SwarmDeployed,
    SwarmFormed,
    SwarmRecalled,
    SwarmStowed,
)

Settings = Annotated[
    tuple[str, str], api.traits_for(Swarm), "owner=, hive=, environment=, damage=…"
]


class TypeOrSwarm(api.Label):
    about = f"{', '.join(TYPES)}; or a stowed swarm"

    def suggest(self, table: Table, earlier: Mapping[str, Any]) -> Iterator[api.Suggestion]:
        yield from api.One(Swarm, lambda swarm: swarm.status == "stowed").suggest(table, earlier)
        yield from (api.Suggestion(kind, about) for kind, about in TYPES.items())


@api.command(
    "deploy",
    "deploy scout Hounds owner=Vex environment=harsh",
    "deploy Mites",
    players=True,
    doer="",
    consent=["name", "traits"],
)
def deploy(
    decision: Decision, type: Annotated[str, TypeOrSwarm()], name: api.Name = "", *traits: Settings
) -> None:
    """Release a new swarm, or send a stowed one out again."""
    swarm = _new(decision, type, name) if name else _stowed(decision, type)
    decision.emit(swarm, SwarmDeployed(swarm.wear if swarm.out else decision.now + swarm.wear))
    api.apply_settings(decision, [swarm], traits)
    given = {api.canonical(key) for key, _ in traits}
    if name and decision.author and given.isdisjoint(("owner", "hive")):
        decision.emit(swarm, api.OwnerChanged(decision.author))
    swarm = decision.fresh(swarm)
    hive = decision.get(swarm.hive, Hive)
    # A swarm comes out where its owner or its hive is.
    origin = decision.get(swarm.owner, Actor) or hive
    if origin and "place" not in given and origin.place != swarm.place:
        swarm = decision.emit(swarm, api.Moved(origin.place))
    if name and hive and decision.is_concealed(hive) and not (swarm.hidden or "hidden" in given):
        swarm = decision.emit(swarm, api.Concealed())
        decision.reply.advise(f"{swarm.name} is hidden, as its hive is")
    _arrive(decision, swarm)
    decision.reply.headline(
        "{who}{kind} is out at {place}",
        who=swarm,
        kind=api.omissible(api.figure(swarm, f" ({swarm.kind})")),
        place=decision.place_of(swarm),
    )


def _new(decision: Decision, typed: str, name: str) -> Swarm:
    kind = api.canonical(typed)
    if kind not in TYPES:
        raise Refused.unknown("swarm type", typed, TYPES)
    day = decision.seconds("swarms.wear.interval")
    swarm = decision.create(Swarm, SwarmFormed(name, kind, size_of(decision, kind)[1], wear=day))
    fill(decision, swarm)
    return swarm


def _stowed(decision: Decision, name: str) -> Swarm:
    found = decision.inputs.find(decision, name)
    if isinstance(found, GrowingSwarm):
        raise Refused(
            f"{found.name} is still growing, for {api.span(found.ready_at - decision.now)} more."
        )
    if found is None and api.canonical(name) in TYPES:
        raise Refused.missing(f"A new swarm needs a name: deploy {api.canonical(name)} NAME")
    swarm = api.find(decision, name, Swarm)
    if swarm.status == "destroyed":
        raise Refused(f"{swarm.name} is destroyed. Deploy a new one, or remove it.")
    if swarm.out and swarm.stows_at is None:
        raise Refused(f"{swarm.name} is already out.")
    decision.require(swarm.damage < swarm.dur, f"{swarm.name} is disabled until it is repaired.")
    return swarm


@api.command("recall", "recall Eyes canister", players=True, doer="name", consent=["time"])
def recall(
    decision: Decision,
    name: Swarm,
    *,
    time: Annotated[api.Duration | None, "how long it takes, if the swarm is widely spread"] = None,
    canister: Annotated[bool, "and not into its hive"] = False,
) -> None:
    """Collect a swarm. It stops work now, and is stowed a minute later."""
    if name.status == "destroyed":
        raise Refused(f"{name.name} is destroyed, so there is nothing to collect.")
    if name.carried:
        raise Refused(f"{name.name} is {'on its way in' if name.out else 'stowed'} already.")
    if not canister and (hive := decision.get(name.hive, Hive)):
        require_room(decision, hive, f"Write: recall {quote(name.name)} canister")
    seconds = decision.seconds("swarms.recall") if time is None else time
    if time is None and is_attenuated(decision, name):
        decision.reply.advise(f"{name.name} is spread thin. If that takes longer, give time=")
    set_job(decision, name, None)
    decision.emit(name, SwarmRecalled(decision.now + seconds, canister))
    decision.reply.headline(
        "{who} is recalled, and will be stowed in {time}",
        who=name,
        time=api.public(api.span(seconds)),
    )


def stowing(swarm: Swarm) -> Iterator[api.Due]:
    if swarm.out and swarm.stows_at is not None:
        yield api.Due.at("stow", swarm.stows_at, phrase("{who} is stowed", who=swarm), _stow)


def _stow(decision: Decision, swarm: Swarm) -> None:
    decision.emit(swarm, SwarmStowed(swarm.wear - decision.now, swarm.in_canister))


def assign_load(decision: Decision, swarm: Swarm, text: str) -> None:
    grams, most = api.read_number(text, "load", least=0), decision.number("swarms.lift")
    decision.require(grams <= most, f"A swarm lifts at most {most} grams, not {grams}.")
    decision.emit(swarm, api.TraitSet("load", grams))


def _was_out(decision: Decision, swarm: Swarm) -> bool:
    """Whether the swarm was out before this line. If not, `deploy` gives the reminders."""
    before = decision.before.get(swarm.id, Swarm)
    return before is not None and not before.carried


def _arrive(decision: Decision, swarm: Swarm) -> None:
    remind_of_heat(decision, swarm)
    tell_of_intruders(decision, swarm)


def on_trait(decision: Decision, thing: Thing, event: api.TraitSet) -> None:
    if event.trait == "temperature" and isinstance(thing, Swarm | api.Place):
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


def on_moved(decision: Decision, actor: Actor, event: api.Moved) -> None:
    if isinstance(actor, Swarm) and _was_out(decision, actor):
        _arrive(decision, actor)
