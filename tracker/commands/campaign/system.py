"""The commands, hooks and sheet rows of the campaign's record."""

from collections.abc import Iterator

from tracker.commands.campaign import clocks, describing, elements, links, revealing
from tracker.commands.campaign.state import DONE, FAILED, OPEN, STATUS, Clue, ProgressClock, Quest
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Row, Rows
from tracker.engine.declarations.sheet_entries import Trait
from tracker.engine.events.pools import MaximumChanged, PoolClosed, Posting
from tracker.engine.events.things import Renamed
from tracker.engine.state.durations import span
from tracker.engine.state.things import Thing
from tracker.engine.state.values import TEXT, one_of
from tracker.language.declarations.systems import System


def _fields(table: Table, thing: Thing) -> Iterator[Row]:
    about = thing.description
    if (about.text or about.secret) and "description" not in thing.traits:
        yield "description", about.text or about.secret


def _description(table: Table, thing: Thing) -> Iterator[Row]:
    if thing.description.text:
        yield "", links.public_text(thing)
    if thing.description.secret:
        yield "secret:", thing.description.secret


def _state(table: Table, thing: Thing) -> Iterator[Row]:
    if thing.hidden and thing.confidants:
        yield "known to", revealing.audience(table, thing)
    if isinstance(thing, Quest) and STATUS not in thing.traits:
        yield STATUS, thing.status
    if isinstance(thing, ProgressClock) and thing.period:
        yield "advances every", span(thing.period)
    if isinstance(thing, ProgressClock) and thing.lines:
        yield "when full", thing.lines


def _links_from(table: Table, thing: Thing) -> Iterator[Row]:
    return ((link.label, link.target.name) for link in links.links_from(table, thing))


def _links_to(table: Table, thing: Thing) -> Iterator[Row]:
    return ((link.source.name, f"({link.label})") for link in links.links_to(table, thing))


SYSTEM = System(
    name="campaign",
    title="Campaign",
    commands=(elements, clocks, revealing, describing),
    traits=(
        Trait(STATUS, "how it stands", one_of(OPEN, DONE, FAILED), Quest, OPEN),
        Trait("about", "what it points to", TEXT, Clue, None),
    ),
    schedule=clocks.ticks,
    reactions={
        Posting: clocks.on_posting,
        PoolClosed: clocks.keep_steps,
        MaximumChanged: clocks.keep_steps,
        Renamed: links.on_renamed,
    },
    sheet=(
        Rows("", _fields),
        Rows("Description", _description),
        Rows("State", _state),
        Rows("Links", _links_from),
        Rows("Linked from", _links_to),
    ),
)
