"""Making characters, and renaming or removing anything."""

from typing import Annotated

from tracker.commands.time.passing_turns import withdraw_ahead
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.events.things import (
    CharacterCreated,
    Concealed,
    OwnerChanged,
    Removed,
    Renamed,
    Revealed,
)
from tracker.engine.replies.phrases import MOST_NAMES, Words, depends_on, listed, phrase, public
from tracker.engine.sheets.copies import MAX_COUNT, numbered_names
from tracker.engine.state.prepared import Encounter, Template
from tracker.engine.state.things import Actor, Character, Place, Thing
from tracker.engine.state.values import YES_NO
from tracker.engine.stats.numbers import EARNED
from tracker.engine.stats.pools import pool_words
from tracker.errors import Refused
from tracker.language.arguments.basic import Name, Number
from tracker.language.arguments.settings import apply_settings, traits_for
from tracker.language.arguments.things import (
    MOST_NAMED_IN_A_ROW,
    ASheet,
    Like,
    Several,
    find,
    names_of,
)
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.loose import takes
from tracker.text import canonical, quote

Offstage = Annotated[bool, "hidden and frozen until it joins a fight or is moved"]


@command(
    "character",
    "character Kestrel hp=24 initiative=1d20+2",
    "character Rat hp=4 count=3",
    wordings=[
        Wording(
            "character, add, create, new, spawn, npc, monster",
            needs="name, traits",
            spare="new, character, npc, foe, enemy, monster, "
            "creature, called, named, with, and, appear, =",
            takes={"traits": takes.keys_and_values},
            new="name",
        ),
        Wording("npc, foe", spare="new, add, create, called, named", new="name"),
    ],
    tasks="npc, monster, enemy, foe, player",
)
def character(
    decision: Decision,
    name: Name,
    *traits: Annotated[tuple[str, str], traits_for(Character), "see help traits"],
    like: Like = None,
    count: Annotated[int | None, Number(1, MAX_COUNT), "make NAME-1, NAME-2 and so on"] = None,
    offstage: Offstage = False,
) -> None:
    """Add a character, a creature, a bot or an object.

    hp=30 makes a full pool, hp=23/30 a part-used one, and hp=2d8+2 is rolled. A key that is no
    known trait becomes your own. count= numbers on from the highest that is there.
    """
    names = [name] if count is None else numbered_names(decision, name, count)
    mob = "" if count is None else name
    made = [decision.create(Character, CharacterCreated(each, mob, offstage)) for each in names]
    apply_settings(decision, made, traits, "like", "count", "offstage", like=like)
    announce(decision, [made])


def balances(table: Table, holder: Thing) -> dict[str, Words]:
    """Each pool with its balance. As on a sheet, items and quiet pools are left out at 0."""
    return {
        name: pool_words(holder, name, f"{name} {pool}")
        for name, pool in holder.pools.items()
        if name in EARNED or not pool.trait
        if pool.value or not (pool.item or table.ruleset.pool_type(name).quiet)
    }


def _numbered(mob: list[Character]) -> Words:
    """Characters who were made together: `Rat-1 to Rat-8`, if there are many."""
    if len(mob) <= MOST_NAMED_IN_A_ROW:
        return phrase("{who}", who=mob)
    ends = phrase("{first} to {last}", first=mob[0], last=mob[-1])
    return *ends, *depends_on(*(each.id for each in mob[:MOST_NAMES]))


def announce(decision: Decision, mobs: list[list[Character]]) -> None:
    """Say who has just been made, and with what pools."""
    for mob in mobs:
        first, *rest = map(decision.fresh, mob)
        alike = all(each.balance("hp") == first.balance("hp") for each in rest)
        held = [words for name, words in balances(decision, first).items() if alike or name != "hp"]
        if held and len(mobs) > 1:
            decision.reply.say("{who}: {held}", who=_numbered(mob), held=listed(held))
        elif held:
            decision.reply.add(listed(held))
    made = [decision.fresh(each) for mob in mobs for each in mob]
    first = made[0]
    names = [piece for mob in mobs if mob for piece in (", ", *_numbered(mob))]
    where = phrase("at {place}", place=decision.place_of(first))
    are = public("is" if len(made) == 1 else "are")
    decision.reply.headline(
        "{who} {are} {where}",
        who=tuple(names[1:]),
        are=are,
        where=public("offstage") if first.offstage else where,
    )


@command(
    "rename",
    "rename Vex Vexa",
    wordings=[Wording("rename, name", marks={"new": "to, as, ="}, new="new", passive=True)],
)
def rename(decision: Decision, old: ASheet, new: Name) -> None:
    """Rename anything. Its history follows it."""
    decision.check_name(new, own=old)
    if decision.secret and not old.concealed:
        raise Refused(
            f"The players would see the new name. First: set {quote(old.name)} hidden=yes"
        )
    decision.reply.headline("{old} is now {new}", old=old, new=decision.emit(old, Renamed(new)))


@command(
    "remove",
    "remove Raider-2",
    wordings=[
        Wording(
            "remove, delete, del, rm, despawn, get rid",
            spare="from table, from game, from tracker, npc, character",
            passive=True,
        )
    ],
)
def remove(
    decision: Decision,
    who: Annotated[list[Thing], Several(Thing, opens_groups=False, prepared=True)],
) -> None:
    """Take anything off the table. Removing a group leaves its members."""
    withdraw_ahead(decision, (thing.id for thing in who))
    for thing in who:
        if isinstance(thing, Place):
            _check_empty(decision, thing)
        if isinstance(thing, Template):
            _check_unused(decision, thing, who)
        if decision.get(thing.id, Thing):
            decision.emit(thing, Removed())
    decision.reply.headline("Removed {who}", who=who)


def _check_unused(decision: Decision, template: Template, going: list[Thing]) -> None:
    users = [e for e in decision.things(Encounter) if template.id in e.members and e not in going]
    if users:
        raise Refused(f"{template.name} is part of {names_of(users)}. Change or remove that first.")


def _check_empty(decision: Decision, place: Place) -> None:
    if place.id == decision.story.place:
        raise Refused(f"Play is at {place.name}. Go somewhere else before removing it.")
    if there := [actor for actor in decision.things(Actor) if actor.place == place.id]:
        raise Refused(f"{place.name} still holds {names_of(there)}. Move or remove them first.")


def assign_hidden(decision: Decision, thing: Thing, text: str) -> None:
    decision.emit(thing, Concealed() if YES_NO.read(text, "hidden") else Revealed())


def assign_owner(decision: Decision, actor: Actor, text: str) -> None:
    owner = "" if canonical(text) == "none" else find(decision, text, Character).id
    if owner == actor.id:
        raise Refused(f"{actor.name} cannot be its own owner. Name another, or none.")
    decision.emit(actor, OwnerChanged(owner))
    if actor.id not in decision.before.states and owner and decision.state(owner).concealed:
        decision.emit(actor, Concealed())
