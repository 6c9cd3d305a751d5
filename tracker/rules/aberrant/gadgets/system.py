"""What this system declares: its traits, pools, commands and hooks."""

from collections.abc import Iterator

from tracker import api
from tracker.api import Table, Thing
from tracker.rules.aberrant.gadgets import (
    benefits,
    building,
    charging,
    designing,
    display,
    flaws,
    state,
    upkeep,
    using,
)
from tracker.rules.aberrant.nova import workshop
from tracker.rules.aberrant.nova.state import ItemBroke


def _schedule(table: Table, item: Thing) -> Iterator[api.Due | api.Routine | api.UntimedNotice]:
    if isinstance(item, state.Gadget):
        yield from workshop.schedule(table, item, building.roll_week)
        yield from upkeep.schedule(table, item)
        yield from charging.regeneration(table, item)


SYSTEM = api.System(
    name="gadgets",
    title="Gadgets",
    rules=api.read_rules(__file__, "gadgets."),
    commands=(designing, building, flaws, upkeep, using, charging),
    modifiers=benefits.modifiers,
    granted_stats=benefits.augmented,
    status=benefits.status,
    schedule=_schedule,
    reactions={
        api.SceneEnded: upkeep.on_scene_ended,
        ItemBroke: upkeep.on_broke,
        api.Removed: upkeep.on_removed,
    },
    badges=display.badges,
    sheet=display.SHEET,
    wielded=using.wielded,
)
