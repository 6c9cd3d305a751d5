"""What characters, places, groups and timers show in `get`, on their rows and on sheets."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from tracker.engine.checks.initiative import INITIATIVE, initiative_dice
from tracker.engine.checks.rolls import unlabelled
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Badge, Row, Rows
from tracker.engine.declarations.harm import Status
from tracker.engine.state.durations import span
from tracker.engine.state.prepared import Prepared
from tracker.engine.state.things import Actor, Group, Place, Thing, Timer
from tracker.engine.stats.resolver import modifiers_to
from tracker.errors import Refused
from tracker.language.registry import has_game, initiative_die
from tracker.text import listing


def fields(table: Table, thing: Thing) -> Iterable[Row]:
    found: dict[str, object] = {"hidden": thing.concealed}
    if isinstance(thing, Actor):
        owner = table.get(thing.owner, Thing)
        found |= {"place": table.place_of(thing).name, "offstage": thing.offstage}
        found["owner"] = owner.name if owner else None
        found[INITIATIVE] = partial(_initiative, table, thing)
        if has_game(table):
            found["status"] = lambda: table.status_of(thing).name
    elif isinstance(thing, Timer):
        found |= {"fired": thing.fired, "left": thing.left(table.now)}
    elif isinstance(thing, Group):
        found["members"] = _members(table, thing)
    return found.items()


def _initiative(table: Table, who: Actor) -> str:
    """As the sheet has it, unless a game or an effect has a part in it."""
    if has_game(table) or modifiers_to(table, who, INITIATIVE):
        with suppress(Refused):
            return unlabelled(initiative_dice(table, who, initiative_die(table)))
    return str(table.trait(who, INITIATIVE))


def _members(table: Table, group: Group) -> list[str]:
    return [member.name for member in table.existing(group.members, Thing)]


def badges(table: Table, thing: Thing) -> Iterator[Badge]:
    if isinstance(thing, Actor) and (status := table.status_of(thing)) != Status.OK:
        yield Badge(status.name, urgent=True)
    for slot in table.fight.slots_of(thing.id):
        if slot.holding:
            yield Badge(f"ready: {slot.readied}" if slot.readied else "delaying", urgent=True)
    if thing.concealed:
        yield Badge("offstage" if thing.offstage else "hidden")
    if isinstance(thing, Actor) and thing.place != table.story.place:
        yield Badge(f"at {table.place_of(thing).name}")


def sheet(table: Table, thing: Thing) -> Iterable[Row]:
    rows = [("seen by players", "no")] if thing.concealed else []
    if isinstance(thing, Prepared):
        rows = [("copies start", "hidden")] if thing.hidden else []
    elif isinstance(thing, Actor):
        rows.append(
            ("place", table.place_of(thing).name + (", offstage" if thing.offstage else ""))
        )
        rows += [("owner", table.name_of(thing.owner))] if thing.owner else []
        owned = [actor.name for actor in table.things(Actor) if actor.owner == thing.id]
        rows += [("owns", listing(owned))] if owned else []
    elif isinstance(thing, Place):
        present = [actor.name for actor in table.things(Actor) if actor.place == thing.id]
        rows.append(("here", listing(present, 30) or "nobody"))
    elif isinstance(thing, Group):
        rows.append(("members", listing(_members(table, thing), 30)))
    elif isinstance(thing, Timer):
        rows.append(("every" if thing.repeats else "length", span(thing.period)))
        rows += [("left", span(thing.left(table.now))), ("fired", str(thing.fired))]
        rows += [("stops a wait", "yes")] if thing.stops else []
    return rows


SHEET = (Rows("", fields), Rows("Table", sheet))
