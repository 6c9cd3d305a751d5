"""The stats, pools, commands and hooks of Gamma World."""

from collections.abc import Iterator

from tracker import api
from tracker.api import Actor, Character, Decision, Table, Thing
from tracker.rules.gamma_world import (
    checks,
    combat,
    defences,
    dying,
    implied_conditions,
    massive_damage,
    resting,
    sheet,
    stat_block,
)
from tracker.rules.gamma_world.massive_damage import NONLETHAL

_TEXT = api.Form("text")


def _level_needs(table: Table, level: int) -> int:
    return table.number("gamma-world.level.xp") * level * (level - 1)


def _on_posting(decision: Decision, who: Thing, posting: api.Posting) -> None:
    if posting.pool == "hp" and posting.amount and isinstance(who, Character):
        dying.on_hp_changed(decision, who, posting)
        massive_damage.on_hp_changed(decision, who)


def _schedule(table: Table, who: Thing) -> Iterator[api.EachTurn | api.Routine]:
    yield from dying.schedule(table, who)
    yield from resting.nights(table, who)


SYSTEM = api.Game(
    name="gamma-world",
    title="Gamma World",
    rules=api.read_rules(__file__, "gamma-world."),
    commands=(massive_damage, dying),
    traits=(
        api.Trait("level", "character level", api.Form(least=-1, signed=False)),
        api.Trait("immune", "kinds of damage, or criticals: fire,cold", _TEXT, Actor, None),
        api.Trait("vulnerable", "kinds of damage that deal half as much again", _TEXT, Actor, None),
    ),
    stats=sheet.STATS,
    pools=(api.PoolType(checks.ACTION_POINTS, short="ap"),),
    damage_kinds=(
        api.DamageKind("ballistic"),
        api.DamageKind("concussion", energy=True),
        api.DamageKind("disease"),
        api.DamageKind(NONLETHAL),
        api.DamageKind("non-lethal", same_as=NONLETHAL),
        api.DamageKind("subdual", same_as=NONLETHAL),
    ),
    check=checks.check,
    attack=combat.attack,
    options=("aid",),
    roll_changes={"boost": checks.boost},
    defences={
        api.Stage.IMMUNITY: defences.immunity,
        api.Stage.ARMOUR: defences.reduction,
        api.Stage.DIVERSION: massive_damage.take_nonlethal,
    },
    traits_set=defences.traits_set,
    modifiers=implied_conditions.modifiers,
    effect_ended=massive_damage.effect_ended,
    wounded=massive_damage.wounded,
    status=dying.status,
    reactions={api.Posting: _on_posting, api.EffectBegan: defences.on_effect},
    schedule=_schedule,
    owns_effect=massive_damage.owns_effect,
    needs=dying.needs,
    rests=resting.RESTS,
    distance_unit="ft",
    advancement=api.Advancement(level_needs=_level_needs),
    stat_block=stat_block.LAYOUT,
    columns=("defense", "fortitude", "reflex", "will"),
)
