"""What this system declares: its traits, pools, commands and hooks."""

from collections.abc import Iterator
from functools import partial

from tracker.core.checks import reroll
from tracker.core.effects import expiries
from tracker.core.events.pools import Healed
from tracker.core.events.things import Removed, Renamed
from tracker.core.hooks import DamageKind, Due, PoolType, Routine, Stage, Trait, UntimedNotice
from tracker.core.pools import assign_pool
from tracker.core.refills import refills
from tracker.core.rulebook import read_rules
from tracker.core.state import KNOWN_AS, Actor, Thing, Timer
from tracker.core.table import Table
from tracker.core.values import TEXT, YES_NO, Form
from tracker.language.commands import commands_in
from tracker.language.systems import System
from tracker.systems.common import (
    aliases,
    attacks,
    checks,
    choosing,
    conditions,
    counters,
    display,
    effect_turns,
    effects,
    help,
    hit_points,
    holding,
    house,
    odds,
    places,
    rolls,
    rules_files,
    saves,
    sheets,
    story,
    things,
    time,
    turns,
)

_ENERGY = ("energy", "fire", "cold", "electricity", "acid", "sonic", "radiation")
_OTHER = ("area", "slashing", "piercing", "bludgeoning", "poison")


def _schedule(table: Table, thing: Thing) -> Iterator[Due | Routine | UntimedNotice]:
    yield from refills(table, thing)
    if thing.effects:
        yield from effect_turns.rounds(table, thing)
        yield from expiries(table, thing)
    if isinstance(thing, Timer):
        yield from time.firings(thing)


SYSTEM = System(
    name="table",
    title="Table",
    rules=read_rules(__file__, prefix=""),
    commands=commands_in(
        *(things, places, sheets, counters, hit_points, rolls, checks, attacks),
        *(effects, conditions, saves, time, turns, holding, story),
        *(choosing, house, rules_files, aliases, help, odds),
    ),
    traits=(
        Trait("hp", "hit points: 30, or 23/30", on=Actor, assign=partial(assign_pool, "hp")),
        Trait("player", "a player's: watch shows their numbers", YES_NO, default=False),
        Trait("initiative", "dice, or a modifier such as +2", Form("dice"), Actor, "1d20"),
        Trait("place", "where it is", TEXT, Actor, assign=places.assign_place),
        Trait("owner", "whom it is listed under", TEXT, Actor, assign=things.assign_owner),
        Trait("hidden", "kept from the players", YES_NO, Thing, assign=things.assign_hidden),
        Trait(KNOWN_AS, "the only name that players get for it", TEXT, Thing, default=None),
    ),
    pools=(
        PoolType("hp", gain=Healed, allows_negative=True),
        PoolType(hit_points.TEMP_HP, on_demand=True, quiet=True, short="temp"),
    ),
    damage_kinds=(*(DamageKind(name, energy=True) for name in _ENERGY), *map(DamageKind, _OTHER)),
    roll_changes={"reroll": reroll},
    schedule=_schedule,
    reactions={Removed: turns.on_removed, Renamed: sheets.on_renamed},
    turn_began=effect_turns.turn_began,
    turn_ended=effect_turns.turn_ended,
    effect_ended=hit_points.effect_ended,
    defences={Stage.TEMPORARY: hit_points.absorb},
    fields=display.fields,
    badges=display.badges,
    sheet=display.sheet,
    needs=saves.saves_due,
)
