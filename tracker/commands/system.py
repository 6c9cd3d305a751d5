"""The verbs, traits and pools that every campaign has, apart from the folders with a system."""

from collections.abc import Iterator
from functools import partial

from tracker.commands.combat import (
    attacks,
    checks,
    hit_points,
    killing,
    odds,
    reloading,
    rolls,
    weapons,
)
from tracker.commands.effects import applying, conditions, each_turn, saves
from tracker.commands.setup import aliases, game_choice, help, rule_numbers, rules_files
from tracker.commands.sheets import display, formulas, making_pools, numbers, setting, things, why
from tracker.commands.story import places, sessions
from tracker.commands.time import delay_and_ready, fights, time_types, waiting
from tracker.engine.checks.mechanics import reroll
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.harm import DamageKind, Stage
from tracker.engine.declarations.rulebook import read_rules
from tracker.engine.declarations.scheduled import Scheduled
from tracker.engine.declarations.sheet_entries import PoolType, Trait
from tracker.engine.events.pools import Healed, Posting
from tracker.engine.events.story import HouseRuleSet
from tracker.engine.events.things import Removed, Renamed
from tracker.engine.replies.reply import Outcome
from tracker.engine.state.things import KNOWN_AS, Actor, Thing, Timer
from tracker.engine.state.values import TEXT, YES_NO, Form
from tracker.engine.stats.pools import assign_pool
from tracker.engine.time.effects import expiries
from tracker.engine.time.refills import refills
from tracker.language.declarations.systems import System

_ENERGY = ("energy", "fire", "cold", "electricity", "acid", "sonic", "radiation")
_ELECTRIC = ("electric", "electrical", "lightning")
_OTHER = ("area", "slashing", "piercing", "bludgeoning", "poison")


def _schedule(table: Table, thing: Thing) -> Iterator[Scheduled]:
    yield from refills(table, thing)
    if thing.effects:
        yield from each_turn.schedule(table, thing)
        yield from expiries(table, thing)
    if isinstance(thing, Timer):
        yield from waiting.firings(thing)


SYSTEM = System(
    name="table",
    title="Table",
    rules=read_rules(__file__, prefix=""),
    commands=(
        things,
        setting,
        places,
        weapons,
        why,
        making_pools,
        numbers,
        hit_points,
        killing,
        reloading,
        rolls,
        checks,
        attacks,
        applying,
        conditions,
        saves,
        waiting,
        fights,
        delay_and_ready,
        sessions,
        game_choice,
        rule_numbers,
        rules_files,
        aliases,
        help,
        odds,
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
    damage_kinds=(
        *(DamageKind(name, energy=True) for name in _ENERGY),
        *map(DamageKind, _OTHER),
        *(DamageKind(name, True, same_as="electricity") for name in _ELECTRIC),
    ),
    outcomes=(Outcome.SUCCESS, Outcome.FAILURE, Outcome.HIT, Outcome.MISS, Outcome.CRITICAL),
    roll_changes={"reroll": reroll},
    schedule=_schedule,
    reactions={
        Removed: fights.on_removed,
        Renamed: formulas.on_renamed,
        Posting: waiting.stop_when_used_up,
        HouseRuleSet: time_types.check_daylight,
    },
    effect_ended=hit_points.effect_ended,
    defences={Stage.TEMPORARY: hit_points.absorb},
    badges=display.badges,
    sheet=display.SHEET,
    needs=saves.saves_due,
)
