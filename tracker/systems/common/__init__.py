"""The commands that suit any game."""

from collections.abc import Iterator
from functools import partial

from tracker.core import events
from tracker.core.effects import expiries
from tracker.core.events.pools import Healed
from tracker.core.events.things import Removed
from tracker.core.hooks import Due, PoolType, Routine, Trait, UntimedNotice, events_in
from tracker.core.pools import assign_pool, refills
from tracker.core.rulebook import read_rules
from tracker.core.state import STATES, Actor, Thing, Timer
from tracker.core.table import Table
from tracker.core.values import TEXT, YES_NO, Form
from tracker.language.commands import commands_in
from tracker.language.registry import System
from tracker.systems.common import (
    counters,
    display,
    help_odds,
    house,
    rolls,
    story,
    things,
    time,
    turns,
)


def _schedule(table: Table, thing: Thing) -> Iterator[Due | Routine | UntimedNotice]:
    yield from refills(table, thing)
    yield from expiries(table, thing)
    if isinstance(thing, Timer):
        yield from time.firings(thing)


SYSTEM = System(
    name="table",
    title="Table",
    rules=read_rules(__file__, prefix=""),
    events=events_in(events.pools, events.story, events.things, events.time),
    states=STATES,
    commands=commands_in(things, counters, rolls, time, turns, story, house, help_odds),
    traits=(
        Trait("hp", "hit points: 30, or 23/30", on=Actor, assign=partial(assign_pool, "hp")),
        Trait("player", "a player's: watch shows their numbers", YES_NO, default=False),
        Trait("initiative", "dice, or a modifier such as +2", Form("dice"), Actor, "1d20"),
        Trait("place", "where it is", TEXT, Actor, assign=things.assign_place),
        Trait("owner", "whom it is listed under", TEXT, Actor, assign=things.assign_owner),
        Trait("hidden", "kept from the players", YES_NO, Thing, assign=things.assign_hidden),
    ),
    pools=(PoolType("hp", gain=Healed, allows_negative=True),),
    schedule=_schedule,
    reactions={Removed: turns.on_removed},
    fields=display.fields,
    badges=display.badges,
    sheet=display.sheet,
)
