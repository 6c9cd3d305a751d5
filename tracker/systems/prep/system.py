"""What this system declares."""

from collections.abc import Iterator

from tracker.core.events.story import Noted
from tracker.core.hooks import Section
from tracker.core.state import Thing
from tracker.core.table import Table
from tracker.language.commands import commands_in
from tracker.language.systems import System
from tracker.systems.prep import columns, items, notes, parking, spreadsheets, templates


def _sheet(table: Table, thing: Thing) -> Iterator[Section]:
    yield from templates.sheet(table, thing)
    yield from items.sheet(thing)
    yield from notes.sheet(thing)


SYSTEM = System(
    name="preparation",
    title="Preparation",
    commands=commands_in(templates, spreadsheets, items, parking, columns),
    reactions={Noted: notes.attach},
    fields=templates.fields,
    sheet=_sheet,
)
