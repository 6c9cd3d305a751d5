"""What this system declares: its traits, pools, commands and hooks."""

from collections.abc import Iterator

from tracker.core.decision import Decision
from tracker.core.events.pools import Healed, Posting
from tracker.core.events.things import EffectBegan, Moved, Removed, TraitSet
from tracker.core.events.time import FightEnded
from tracker.core.hooks import DamageKind, Due, PoolType, Routine, Stage, Trait
from tracker.core.pools import open_pool
from tracker.core.rulebook import read_rules
from tracker.core.state import Actor, Character, Place, Thing
from tracker.core.table import Table
from tracker.core.values import COUNT, NUMBER, TEXT, YES_NO, one_of, read_number
from tracker.errors import Refused
from tracker.language.commands import commands_in
from tracker.language.systems import System
from tracker.systems.swarms import (
    deployment,
    display,
    harm,
    hives,
    jobs,
    orders,
    skills,
    splitting,
    state,
)
from tracker.systems.swarms.state import Culture, Hive, Swarm


def _assign_armor(decision: Decision, wearer: Character, text: str) -> None:
    values = text.split("/")
    if len(values) != len(state.ARMOR):
        raise Refused("armor takes energy and kinetic values, such as armor=4/2.")
    for pool, value in zip(state.ARMOR, values, strict=True):
        points = read_number(value, "armor", 0, 1000)
        open_pool(decision, wearer, pool, points, points)


def _schedule(table: Table, thing: Thing) -> Iterator[Due | Routine]:
    if isinstance(thing, Culture):
        yield from hives.growth(thing)
    elif isinstance(thing, Swarm) and thing.status != "destroyed":
        yield from jobs.work(table, thing)
        yield from hives.repairs(table, thing)
        yield from deployment.exposure(table, thing)


_SWARM_TRAITS = (
    Trait("hive", "the hive that repairs it", TEXT, Swarm, assign=deployment.assign_hive),
    Trait(
        "environment", "sets its daily wear", one_of("normal", "harsh", "extreme"), Swarm, "normal"
    ),
    Trait("dur", "its size; DR keeps in proportion", COUNT, Swarm, assign=splitting.assign_dur),
    Trait("durability.max", "the same as dur", COUNT, Swarm, assign=splitting.assign_dur),
    Trait("damage", "damage so far", COUNT, Swarm, assign=deployment.assign_damage),
    Trait("orders", "its standing orders", TEXT, Swarm, ""),
    Trait("ware", "what it is equipped with", TEXT, Swarm, ""),
    *(
        trait
        for kind in (Swarm, Culture)
        for trait in (
            Trait("payload", "a pusher's drug or toxin", TEXT, kind, ""),
            Trait("blueprint", "what a protean builds", TEXT, kind, ""),
            Trait(
                "complexity", "of what a protean builds", one_of(*hives.COMPLEXITIES), kind, None
            ),
        )
    ),
    *(
        trait
        for kind in (Swarm, Place)
        for trait in (
            Trait("wind", "in km/h", COUNT, kind),
            Trait("temperature", "in °C", NUMBER, kind, None),
            Trait(
                "medium", "what swarms move through", one_of("air", "vacuum", "liquid"), kind, "air"
            ),
        )
    ),
)

SYSTEM = System(
    name="swarms",
    title="Swarms",
    rules=read_rules(__file__, "swarms."),
    commands=commands_in(deployment, hives, orders, splitting, harm, skills),
    traits=(
        Trait("wound-threshold", "damage that makes a wound", COUNT, Actor),
        Trait("armor", "energy/kinetic, such as 4/2", TEXT, assign=_assign_armor),
        Trait("sealed", "wears environmentally sealed armour", YES_NO, default=False),
        Trait("type", "the only type that it grows", one_of(*deployment.TYPES), Hive, None),
        Trait(
            "feedstock",
            "a pool that growth and repair use up",
            on=Hive,
            assign=hives.assign_feedstock,
        ),
        *_SWARM_TRAITS,
    ),
    damage_kinds=(
        DamageKind("plasma", energy=True),
        DamageKind("collision"),
        DamageKind("emp"),
        DamageKind("adhesive"),
        DamageKind("kinetic"),
    ),
    pools=(
        PoolType(
            state.DURABILITY,
            state.SwarmRepaired,
            state.SwarmDamaged,
            allows_negative=True,
            short="DUR",
        ),
        *(PoolType(armor, short=f"AV{armor[6]}") for armor in state.ARMOR),
        PoolType(state.JAMMED, on_demand=True, quiet=True),
        PoolType(state.WOUNDS, on_demand=True, quiet=True),
    ),
    schedule=_schedule,
    reactions={
        Posting: harm.on_posting,
        Healed: jobs.on_healed,
        EffectBegan: harm.on_effect,
        TraitSet: deployment.on_trait,
        Moved: deployment.on_moved,
        Removed: hives.on_removed,
        FightEnded: orders.on_fight_ended,
    },
    defences={Stage.BODY: harm.take_damage},
    healing=harm.mend,
    fields=display.fields,
    badges=display.badges,
    sheet=display.sheet,
)
