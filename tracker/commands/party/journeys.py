"""Journeys. Arrival is a moment on the clock, so any wait that reaches it ends the journey."""

from collections.abc import Iterator
from typing import Annotated

from tracker.commands.party.state import Journey, JourneyBegan, JourneyEnded
from tracker.commands.story.places import as_seen, move, setting_out
from tracker.commands.time.waiting import Through, pass_time, require_out_of_fight
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Badge
from tracker.engine.declarations.scheduled import Due
from tracker.engine.events.story import Travelled
from tracker.engine.replies.phrases import phrase, public
from tracker.engine.state.durations import span
from tracker.engine.state.singletons import Story
from tracker.engine.state.things import Actor, Group, Place, Thing
from tracker.engine.time.effects import bring_onstage
from tracker.errors import Refused
from tracker.language.arguments.dice import Duration
from tracker.language.arguments.party import PARTY, party
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.text import quote


@command(
    "travel",
    "travel Start 3d",
    "travel Start 2h with=Vex,Ora",
    wordings=[
        Wording(
            "travel, journey, go, walk, ride, march, sail, head",
            "with, place, duration",
            marks={"duration": "in, over, taking"},
        )
    ],
    tasks="journey, place, trip",
    replaceable=True,
)
def travel(
    decision: Decision,
    place: Place,
    duration: Duration,
    *,
    with_: Annotated[list[Actor] | None, "who goes, if not the party"] = None,
    through: Through = False,
) -> None:
    """Let the time of a journey pass, and then move play there.

    If it stops early they are on the way, and wait rest goes on. go calls it off.
    """
    if not duration:
        raise Refused(f"A journey takes at least 1s. To be there at once: go {quote(place.name)}")
    who = setting_out(decision, place, with_ or _party_here(decision))
    for each in who:
        require_out_of_fight(decision, each)
    on_the_way = {each.id: each.place for each in who}
    for each in who:
        bring_onstage(decision, each)
    _call_off(decision)
    decision.emit(
        decision.story, JourneyBegan(Journey(place.id, decision.now + duration, on_the_way))
    )
    pass_time(decision, duration, through)
    if decision.story.part(Journey):
        going = as_seen(decision, _travellers(decision), "are", "is")
        decision.reply.say("{going} on the way to {place}", going=going, place=place)
    else:
        decision.reply.headline(
            "{going} to {place} in {time}: {now}",
            going=as_seen(
                decision, list(filter(None, map(decision.fresh, who))), "travel", "travels"
            ),
            place=place,
            time=public(span(duration)),
            now=public(decision.clock_face()),
        )


def _party_here(decision: Decision) -> list[Actor]:
    """Those of the party who are where play is, with any pets and drones that they own."""
    own = decision.inputs.find(decision, PARTY)
    ids = own.members if isinstance(own, Group) else [each.id for each in party(decision)]
    here = (a for a in decision.things(Actor) if a.place == decision.story.place and not a.offstage)
    return [a for a in here if a.id in ids or (a.owner in ids and not (a.carried or a.down))]


def _is_travelling(journey: Journey, who: Thing) -> bool:
    """Whether they set out, and have not since been moved elsewhere or sent offstage."""
    return isinstance(who, Actor) and journey.who.get(who.id) == who.place and not who.offstage


def _travellers(table: Table) -> list[Actor]:
    journey = table.story.part(Journey)
    return [each for each in table.things(Actor) if journey and _is_travelling(journey, each)]


def schedule(table: Table, place: Thing) -> Iterator[Due]:
    journey = table.story.part(Journey) if isinstance(place, Place) else None
    if journey and journey.place == place.id:
        label = phrase("Arrival at {place}", place=place)
        yield Due.at("arrival", journey.arrives, label, _arrive)


def _arrive(decision: Decision, place: Place) -> None:
    journey, who = decision.story.part(Journey), _travellers(decision)
    decision.emit(decision.story, JourneyEnded())
    decision.emit(decision.story, Travelled(place.id))
    move(decision, who, place)
    # A journey that is made in one line is told by that line.
    if decision.before.story.part(Journey) == journey:
        arriving = as_seen(decision, who, "arrive", "arrives")
        decision.reply.say("{arriving} at {place}", arriving=arriving, place=place)


def on_travelled(decision: Decision, story: Story, event: Travelled) -> None:
    _call_off(decision)


def _call_off(decision: Decision) -> None:
    if journey := decision.story.part(Journey):
        decision.emit(decision.story, JourneyEnded())
        if place := decision.get(journey.place, Place):
            decision.reply.advise(f"The journey to {place.name} is called off")


def badges(table: Table, thing: Thing) -> Iterator[Badge]:
    journey = table.story.part(Journey)
    if journey and _is_travelling(journey, thing) and (place := table.get(journey.place, Place)):
        yield Badge(f"to {place.name}")
