"""Characters, groups and places, and what can be done to any thing."""

from typing import Annotated

from tracker.core.effects import bring_onstage
from tracker.core.events.story import Travelled
from tracker.core.events.things import (
    CharacterCreated,
    Concealed,
    GroupFormed,
    GroupReformed,
    Moved,
    OwnerChanged,
    PlaceCreated,
    Removed,
    Renamed,
    Revealed,
)
from tracker.core.play import Play
from tracker.core.state import Actor, Character, Group, Place, Thing
from tracker.core.values import YES_NO
from tracker.errors import Refused
from tracker.language.commands import command
from tracker.language.kinds import Name, Number
from tracker.language.names import (
    Actors,
    Anything,
    APlace,
    Several,
    Things,
    apply_settings,
    find,
    names_of,
    traits_for,
)
from tracker.text import fold, quote

MAX_COUNT = 1000


@command("character", "character Kestrel hp=24 initiative=1d20+2", "character Rat hp=4 count=3")
def character(
    play: Play,
    name: Name,
    *traits: Annotated[tuple[str, str], traits_for(Character), "see help traits"],
    count: Annotated[int | None, Number(1, MAX_COUNT), "make NAME-1, NAME-2 and so on"] = None,
    offstage: Annotated[bool, "hidden and frozen until it joins a fight or is moved"] = False,
) -> None:
    """Add a character, a creature, a bot or an object.

    hp=30 makes a full pool, and hp=23/30 a part-used one. A key that is no known trait becomes
    your own.
    """
    names = [name] if count is None else [f"{name}-{n}" for n in range(1, count + 1)]
    mob = "" if count is None else name
    made = [play.create(Character, CharacterCreated(each, mob, offstage)) for each in names]
    apply_settings(play, made, traits, "count", "offstage")
    first = play.fresh(made[0])
    if first.pools:
        held = ", ".join(f"{pool} {figures}" for pool, figures in first.pools.items())
        play.say(held, private=not play.is_players(first))
    where = "offstage" if offstage else f"at {play.place_of(first).name}"
    play.headline(f"{names_of(made)} {'is' if len(made) == 1 else 'are'} {where}")


@command("group", "group Scouts Vex Ora")
def group(play: Play, name: Name, *who: Actors) -> None:
    """Give several a shared name. Naming a group again replaces its members."""
    members = {actor.id: actor for actors in who for actor in actors}
    if not members:
        raise Refused(f"A group needs members: group {quote(name)} Vex Ora")
    existing = play.find(name)
    if isinstance(existing, Group):
        play.emit(existing, GroupReformed(tuple(members)))
    else:
        play.create(Group, GroupFormed(name, tuple(members)))
    play.headline(f"{name} is {names_of(members.values())}")


@command("set", "set Vex level=6", "set Vex hp.max=36", "set Raider-* hidden=yes")
def set_traits(
    play: Play, who: Things, *traits: Annotated[tuple[str, str], traits_for(None)]
) -> None:
    """Change traits of anything. A pool's name corrects its balance; POOL.max sets its maximum."""
    if not traits:
        raise Refused(f"Set what? Write: set {quote(who[0].name)} key=value")
    apply_settings(play, who, traits)
    play.headline(f"{names_of(who)}: {' '.join(f'{fold(key)}={text}' for key, text in traits)}")


@command("rename", "rename Vex Vexa")
def rename(play: Play, old: Anything, new: Name) -> None:
    """Rename anything. Its history follows it."""
    play.check_name(new, own=old)
    if play.secret and not old.concealed:
        raise Refused(
            f"The players would see the new name. First: set {quote(old.name)} hidden=yes"
        )
    play.emit(old, Renamed(new))
    play.headline(f"{old.name} is now {new}")


@command("remove", "remove Raider-2")
def remove(play: Play, who: Annotated[list[Thing], Several(Thing, opens_groups=False)]) -> None:
    """Take anything off the table. Removing a group leaves its members."""
    for thing in who:
        if isinstance(thing, Place):
            _check_empty(play, thing)
        if play.get(thing.id, Thing):
            play.emit(thing, Removed())
    play.headline(f"Removed {names_of(who)}")


def _check_empty(play: Play, place: Place) -> None:
    if place.id == play.story.place:
        raise Refused(f"Play is at {place.name}. Go somewhere else before removing it.")
    if there := [actor for actor in play.things(Actor) if actor.place == place.id]:
        raise Refused(f"{place.name} still holds {names_of(there)}. Move or remove them first.")


@command("place", "place Vault nano=devoid nd=0")
def place(play: Play, name: Name, *traits: Annotated[tuple[str, str], traits_for(Place)]) -> None:
    """Add a place. A campaign starts in one called Start."""
    apply_settings(play, [play.create(Place, PlaceCreated(name))], traits)
    play.headline(f"{name} is on the map")


@command("go", "go Start", "go Start Vex,Ora")
def go(play: Play, place: APlace, *who: Actors) -> None:
    """Move those named. With no names, play moves there, with everyone here who is not down."""
    moving = list({actor.id: actor for actors in who for actor in actors}.values())
    if not who:
        here = [a for a in play.things(Actor) if a.place == play.story.place and not a.offstage]
        moving = [actor for actor in here if not actor.down]
        if left := [actor for actor in here if actor.down and place.id != actor.place]:
            play.say(f"Left behind: {names_of(left)}")
        play.emit(play.story, Travelled(place.id))
    travellers = {actor.id for actor in moving}
    luggage = [a for a in play.things(Actor) if a.carried and a.owner in travellers]
    for actor in (*moving, *(each for each in luggage if each.id not in travellers)):
        play.emit(actor, Moved(place.id))
        bring_onstage(play, actor)
    seen = [actor for actor in moving if who or not actor.hidden]
    if unseen := [actor for actor in moving if actor not in seen]:
        play.say(f"Unseen: {names_of(unseen)}")
    verb = "goes" if len(seen) <= 1 else "go"
    play.headline(f"{names_of(seen) or 'Play'} {verb} to {place.name}")


def assign_hidden(play: Play, thing: Thing, text: str) -> None:
    play.emit(thing, Concealed() if YES_NO.read(text, "hidden") else Revealed())


def assign_place(play: Play, actor: Actor, text: str) -> None:
    play.emit(actor, Moved(find(play, text, Place).id))


def assign_owner(play: Play, actor: Actor, text: str) -> None:
    owner = "" if fold(text) == "none" else find(play, text, Character).id
    if owner == actor.id:
        raise Refused(f"{actor.name} cannot be its own owner. Name another, or none.")
    play.emit(actor, OwnerChanged(owner))
    if actor.id not in play.before.states and owner and play.state(owner).concealed:
        play.emit(actor, Concealed())
