"""What this system declares: its traits, pools, commands and hooks."""

from collections.abc import Iterator

from tracker.core.events.pools import Posting
from tracker.core.events.story import SceneEnded
from tracker.core.events.things import Removed
from tracker.core.hooks import Due, Routine
from tracker.core.rulebook import read_rules
from tracker.core.state import Thing
from tracker.core.table import Table
from tracker.language.commands import commands_in
from tracker.language.systems import System
from tracker.systems.devices import building, charging, decay, designing, display, using
from tracker.systems.devices.state import Device
from tracker.systems.nova import workshop


def _schedule(table: Table, item: Thing) -> Iterator[Due | Routine]:
    if isinstance(item, Device):
        yield from workshop.schedule(table, item, building.roll_day)
        yield from charging.regeneration(table, item)
        yield from decay.schedule(table, item)


SYSTEM = System(
    name="devices",
    title="Devices",
    rules=read_rules(__file__, "devices."),
    commands=commands_in(designing, building, using, charging),
    schedule=_schedule,
    reactions={
        Posting: charging.on_posting,
        Removed: charging.on_removed,
        SceneEnded: using.on_scene_ended,
    },
    fields=display.fields,
    badges=display.badges,
    sheet=display.sheet,
    needs=display.needs,
)
