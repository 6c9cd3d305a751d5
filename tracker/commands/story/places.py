"""Places, and moving between them."""

from typing import Annotated

from tracker.engine.deciding.decision import Decision
from tracker.engine.events.story import Travelled
from tracker.engine.events.things import Moved, PlaceCreated
from tracker.engine.replies.phrases import Words, listed, phrase, public
from tracker.engine.state.things import Actor, Place
from tracker.engine.time.effects import bring_onstage
from tracker.errors import Refused
from tracker.language.arguments.basic import Name
from tracker.language.arguments.settings import apply_settings, traits_for
from tracker.language.arguments.things import find, names_of
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.text import quote


@command(
    "place",
    "place Vault nano=devoid nd=0",
    wordings=[
        Wording("add, create, new", also="place, location", spare="new, called, named", new="name")
    ],
)
def place(
    decision: Decision, name: Name, *traits: Annotated[tuple[str, str], traits_for(Place)]
) -> None:
    """Add a place. A campaign starts in one called Start."""
    apply_settings(decision, [decision.create(Place, PlaceCreated(name))], traits)
    decision.reply.answer(f"{name} is on the map")


@command(
    "go",
    "go Start",
    "go Start with=Vex,Ora",
    "go Start Vex,Ora",
    wordings=[Wording("go, travel, move, walk, head, goto, cd, enter, arrive, >", "who, place")],
    tasks="place, location",
)
def go(
    decision: Decision,
    place: Place,
    *who: list[Actor],
    with_: Annotated[list[Actor] | None, "play moves there with only these"] = None,
) -> None:
    """Move those named. With no names, play moves there, with everyone here who is not down."""
    if who and with_:
        raise Refused(f"Name them once. To move play too: go {quote(place.name)} with=Vex,Ora")
    moving = list({actor.id: actor for actors in who for actor in actors}.values())
    if not who:
        moving = setting_out(decision, place, with_)
        decision.emit(decision.story, Travelled(place.id))
    move(decision, moving, place)
    going = phrase("{who} {goes}", who=moving, goes=public("goes" if len(moving) == 1 else "go"))
    going = going if who else as_seen(decision, moving, "go", "goes")
    decision.reply.headline("{going} to {place}", going=going, place=place)


def setting_out(decision: Decision, place: Place, only: list[Actor] | None) -> list[Actor]:
    """Who goes when play moves: those named, or everyone here who is not down."""
    here = [a for a in decision.things(Actor) if a.place == decision.story.place and not a.offstage]
    moving = only or [actor for actor in here if not actor.down]
    going = {actor.id for actor in moving}
    left = [a for a in here if a.id not in going and not (a.carried and a.owner in going)]
    if left and place.id != decision.story.place:
        decision.reply.say("Left behind: {who}", who=listed(left))
    return moving


def as_seen(decision: Decision, actors: list[Actor], plural: str, singular: str) -> Words:
    """Those that the players see, with a verb. Only the GM is told of the others."""
    seen = [actor for actor in actors if not decision.is_concealed(decision.fresh(actor))]
    if unseen := [actor for actor in actors if actor not in seen]:
        decision.reply.advise(f"Unseen: {names_of(unseen)}")
    verb = public(plural if len(seen) > 1 else singular)
    return phrase("{who} {verb}", who=seen or public("Play"), verb=verb)


def move(decision: Decision, actors: list[Actor], place: Place) -> None:
    """Bring them onstage at a place, with what they carry."""
    travellers = {actor.id for actor in actors}
    luggage = [each for each in decision.carried_by(*travellers) if each.id not in travellers]
    for actor in (*actors, *luggage):
        decision.emit(actor, Moved(place.id))
        bring_onstage(decision, actor)


def assign_place(decision: Decision, actor: Actor, text: str) -> None:
    decision.emit(actor, Moved(find(decision, text, Place).id))
