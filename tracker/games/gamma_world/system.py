"""The stats, pools, commands and hooks of Gamma World."""

from tracker.core.events.pools import Posting
from tracker.core.hooks import DamageKind, PoolType, Stage, Trait
from tracker.core.rulebook import read_rules
from tracker.core.state import Actor
from tracker.core.values import TEXT
from tracker.games.gamma_world import checks, combat, dying, resting, sheet
from tracker.language.commands import commands_in
from tracker.language.systems import Game

SYSTEM = Game(
    name="gamma-world",
    title="Gamma World",
    rules=read_rules(__file__, "gamma-world."),
    commands=commands_in(dying),
    traits=(Trait("immune", "kinds of damage, or criticals: fire,cold", TEXT, Actor, None),),
    stats=sheet.STATS,
    pools=(PoolType(checks.ACTION_POINTS, short="ap"),),
    damage_kinds=(DamageKind("ballistic"), DamageKind("concussion", energy=True)),
    check=checks.check,
    attack=combat.attack,
    roll_changes={"boost": checks.boost},
    defences={Stage.IMMUNITY: combat.immunity, Stage.ARMOUR: combat.reduction},
    wounded=dying.wounded,
    status=dying.status,
    reactions={Posting: dying.on_posting},
    turn_ended=dying.turn_ended,
    schedule=dying.schedule,
    owns_effect=dying.owns_effect,
    needs=dying.needs,
    rests=resting.RESTS,
    columns=("defense", "fortitude", "reflex", "will"),
)
