"""Reading the table, now or as it stood after an entry."""

from collections.abc import Iterable
from itertools import starmap
from typing import Annotated

from tracker.core import views
from tracker.core.play import Play
from tracker.core.state import Thing
from tracker.core.table import Table
from tracker.core.values import spelled
from tracker.errors import Refused, unknown
from tracker.history.desk import Desk, EntryName, entry_number
from tracker.language.commands import Mode, command
from tracker.language.kinds import Earlier, Kind, Suggestion
from tracker.language.names import One, find
from tracker.text import fold, listing, quote, slug

_TABLE_FIELDS = {"clock": "seconds since the start", "round": "from 1", "turn": "who is to act"}


class NameThen(Kind):
    """A name that is looked up only once the moment is known."""

    def __init__(self, *others: Suggestion) -> None:
        self.others = others

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return [*One(Thing).suggest(table, earlier), *self.others]


class FieldName(Kind):
    about = "a trait, a pool, POOL.max, effects, or a system's field"

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        thing = table.named(earlier.get("name", ""))
        found = views.fields(table, thing) if thing else {}
        return (Suggestion(quote(name), spelled(value)) for name, value in found.items())


At = Annotated[EntryName, "as it stood after this entry or mark"]


def _as_of(desk: Desk, at: str) -> Play:
    if not at:
        return desk
    then = desk.journal.table_after(entry_number(desk.journal, at))
    past = Play(then, desk.agenda, desk.cup, desk.entry)
    past.recalled_names = desk.ids_by_name()
    return past


@command("get", "get Vex hp", "get Vex hp at=ambush", "get turn", mode=Mode.DESK)
def get(
    desk: Desk,
    name: Annotated[str, NameThen(*starmap(Suggestion, _TABLE_FIELDS.items()))],
    field: Annotated[str, FieldName()] = "",
    *,
    at: At = "",
) -> None:
    """Read one value: a thing's field, or clock, round or turn."""
    table = _as_of(desk, at)
    if not field and fold(name) in _TABLE_FIELDS:
        fight = table.fight
        turn = table.slot_name(fight.active) if fight.active else None
        desk.value = {"clock": table.now, "round": fight.round or None, "turn": turn}[fold(name)]
        desk.headline(f"{fold(name)}: {spelled(desk.value)}")
        return
    thing = find(table, name, Thing)
    found = views.lazy_fields(table, thing)
    by_folded_name = {slug(key): key for key in found}
    if not field:
        raise Refused(f"Which field of {thing.name}? Known: {listing(found, 30)}.")
    if slug(field) not in by_folded_name:
        raise unknown(f"field of {thing.name} called", field, found)
    key = by_folded_name[slug(field)]
    desk.value = views.worked_out(found[key])
    desk.headline(f"{thing.name} {key}: {spelled(desk.value)}")


@command("show", "show Vex", mode=Mode.DESK)
def show(desk: Desk, name: Annotated[str, NameThen()], *, at: At = "") -> None:
    """Print anything's sheet."""
    then = _as_of(desk, at)
    thing = find(then, name, Thing)
    desk.value = views.fields(then.before, thing)
    desk.headline(f"{thing.name}, a {thing.TAG}")
    for section in views.sheet(then, thing):
        desk.say(f"{section.title}: {' · '.join(f'{key} {text}' for key, text in section.rows)}")
