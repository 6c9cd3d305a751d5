"""What this game declares."""

from tracker import api
from tracker.api import Character, Decision, Thing, replace
from tracker.rules.eclipse_phase import (
    advancement,
    bodies,
    book_names,
    combat,
    favors,
    first_aid,
    harm_checks,
    healing,
    hit_damage,
    mental_health,
    penalties,
    percentile,
    physical_health,
    pool_uses,
    pools,
    recharges,
    resleeving,
    skill_tests,
    stat_block,
    stats,
)
from tracker.rules.eclipse_phase.bodies import WOUNDS
from tracker.rules.eclipse_phase.mental_health import STRESS, TRAUMAS

_TEST = replace(
    api.check,
    verb="test",
    examples=("test Vex guns bonus=-10", "test Vex infiltrate vs=Ora:perceive"),
    short=(),
)

_ON_HARM = {
    WOUNDS: physical_health.on_wounds,
    STRESS: mental_health.on_stress,
    TRAUMAS: mental_health.on_traumas,
}
# A balance that the GM only writes down calls for no checks.
_BOOKKEEPING = (api.Heading.OPENING, api.Heading.CORRECTION)


def _on_posting(decision: Decision, who: Thing, event: api.Posting) -> None:
    if not isinstance(who, Character):
        return
    if event.pool == "hp":
        if event.amount < 0:
            healing.on_injury(decision, who)
        physical_health.on_hp(decision, who, event)
    elif event.amount > 0:
        if event.pool == WOUNDS:
            healing.on_injury(decision, who)
        if event.pool in _ON_HARM and event.heading not in _BOOKKEEPING:
            _ON_HARM[event.pool](decision, who, event)


SYSTEM = api.Game(
    name="eclipse-phase",
    title="Eclipse Phase",
    rules=percentile.GAME_RULES,
    commands=(_TEST, first_aid.aid, favors.favor, pool_uses.exert, resleeving.resleeve),
    traits=(
        *bodies.TRAITS,
        *book_names.TRAITS,
        *healing.TRAITS,
        api.Trait(
            "size",
            "as a target, and in melee",
            api.Form("choice", tuple(bodies.SIZES)),
            default="medium",
        ),
        api.Trait(resleeving.EGO_FLEX, "the Flex that stays through resleeving", bodies.UNSIGNED),
        api.Trait("ignore-wounds", "wounds that bring no penalty", bodies.UNSIGNED),
        api.Trait("ignore-traumas", "traumas that bring no penalty", bodies.UNSIGNED),
    ),
    stats=(*stats.STATS, *book_names.STATS),
    pools=(
        *bodies.POOLS,
        *pools.POOLS,
        api.PoolType(STRESS, on_demand=True, quiet=True),
        api.PoolType(TRAUMAS, on_demand=True, quiet=True),
    ),
    damage_kinds=(
        api.DamageKind("kinetic"),
        api.DamageKind("plasma", energy=True),
        api.DamageKind(STRESS),
        api.DamageKind(physical_health.BLEEDING),
    ),
    check=skill_tests.check,
    attack=combat.resolve,
    attack_rating=combat.attack_rating,
    attack_format="{}",
    options=("pool", "into", "ap", "aid"),
    task_time=skill_tests.task_time,
    initiative_die="1d6",
    # A plain `roll` would add modifiers to the dice, where this game adds them to the target.
    check_dice=(),
    rests=recharges.RESTS,
    distance_unit="m",
    advancement=advancement.ADVANCEMENT,
    stat_block=stat_block.LAYOUT,
    columns=("fray", "wound-threshold"),
    modifiers=penalties.modifiers,
    status=physical_health.status,
    roll_changes={"flip": pools.flip, "upgrade": pools.upgrade},
    reactions={
        api.Posting: _on_posting,
        api.Armed: combat.on_armed,
        api.EffectBegan: physical_health.on_effect,
        api.FightEnded: harm_checks.on_fight_ended,
    },
    defences={
        # Stress is taken before armour, and again for a direct blow, which skips that stage.
        api.Stage.IMMUNITY: mental_health.take_stress,
        api.Stage.ARMOUR: hit_damage.armour,
        api.Stage.DIVERSION: mental_health.take_stress,
    },
    wounded=physical_health.wounded,
    schedule=healing.schedule,
    needs=pool_uses.needs,
    badges=mental_health.badges,
)
