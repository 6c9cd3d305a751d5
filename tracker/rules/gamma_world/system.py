"""The stats, pools, commands and hooks of Gamma World."""

from tracker import api
from tracker.api import Actor
from tracker.rules.gamma_world import (
    advancement,
    checks,
    combat,
    defences,
    dying,
    flat_footed,
    nonlethal,
    resting,
    sheet,
    stat_block,
)

SYSTEM = api.Game(
    name="gamma-world",
    title="Gamma World",
    rules=api.read_rules(__file__, "gamma-world."),
    commands=(dying,),
    traits=(
        api.Trait("level", "character level", api.Form(least=-1, signed=False)),
        api.Trait(
            "immune", "kinds of damage, or criticals: fire,cold", api.Form("text"), Actor, None
        ),
        api.Trait(
            "vulnerable",
            "kinds of damage that deal half as much again",
            api.Form("text"),
            Actor,
            None,
        ),
    ),
    stats=sheet.STATS,
    pools=(api.PoolType(checks.ACTION_POINTS, short="ap"),),
    damage_kinds=(
        api.DamageKind("ballistic"),
        api.DamageKind("concussion", energy=True),
        api.DamageKind("disease"),
        *nonlethal.KINDS,
    ),
    check=checks.check,
    attack=combat.attack,
    options=("aid",),
    roll_changes={"boost": checks.boost},
    defences={
        api.Stage.IMMUNITY: defences.immunity,
        api.Stage.ARMOUR: defences.reduction,
        api.Stage.DIVERSION: nonlethal.take,
    },
    traits_set=defences.traits_set,
    modifiers=lambda table, who: (*dying.modifiers(table, who), *flat_footed.modifiers(table, who)),
    effect_ended=nonlethal.effect_ended,
    wounded=dying.wounded,
    status=dying.status,
    reactions={api.Posting: dying.on_posting, api.EffectBegan: defences.on_effect},
    schedule=dying.schedule,
    owns_effect=dying.owns_effect,
    needs=dying.needs,
    rests=resting.RESTS,
    distance_unit="ft",
    advancement=advancement.ADVANCEMENT,
    stat_block=stat_block.LAYOUT,
    columns=("defense", "fortitude", "reflex", "will"),
)
