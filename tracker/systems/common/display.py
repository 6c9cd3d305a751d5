"""What the table's own things show in `get`, on their rows and on their sheets."""

from collections.abc import Iterator, Mapping

from tracker.core.durations import span
from tracker.core.hooks import Badge, Section
from tracker.core.state import Actor, Group, Place, Thing, Timer
from tracker.core.table import Table
from tracker.text import listing


def fields(table: Table, thing: Thing) -> Mapping[str, object]:
    found: dict[str, object] = {"hidden": thing.concealed}
    if isinstance(thing, Actor):
        owner = table.get(thing.owner, Thing)
        found |= {"place": table.place_of(thing).name, "offstage": thing.offstage}
        found["owner"] = owner.name if owner else None
    elif isinstance(thing, Timer):
        found |= {"fired": thing.fired, "left": thing.left(table.now)}
    elif isinstance(thing, Group):
        found["members"] = _members(table, thing)
    return found


def _members(table: Table, group: Group) -> list[str]:
    return [member.name for id in group.members if (member := table.get(id, Thing))]


def badges(table: Table, thing: Thing) -> Iterator[Badge]:
    if thing.concealed:
        yield Badge("offstage" if thing.offstage else "hidden")
    if isinstance(thing, Actor) and thing.place != table.story.place:
        yield Badge(f"at {table.place_of(thing).name}")


def sheet(table: Table, thing: Thing) -> Iterator[Section]:
    rows = [("seen by players", "no")] if thing.concealed else []
    if isinstance(thing, Actor):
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
    yield Section("Table", rows)
