"""The party's commands and hooks."""

from collections.abc import Iterator

from tracker.commands.party import dividing, giving, groups, journeys, looting, raising, trade
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Badge
from tracker.engine.events.pools import Posting
from tracker.engine.events.story import Travelled
from tracker.engine.state.things import Thing
from tracker.language.declarations.systems import System


def _badges(table: Table, thing: Thing) -> Iterator[Badge]:
    yield from groups.badges(table, thing)
    yield from journeys.badges(table, thing)


SYSTEM = System(
    name="party",
    title="The party",
    commands=(groups, giving, looting, dividing, trade, raising, journeys),
    reactions={Posting: raising.tell_of_level, Travelled: journeys.on_travelled},
    schedule=journeys.schedule,
    badges=_badges,
    needs=raising.needs,
)
