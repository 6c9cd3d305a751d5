"""What this system declares: its traits, pools, commands and hooks."""

from tracker.core.decision import Decision
from tracker.core.events.story import HouseRuleSet
from tracker.core.events.things import TraitSet
from tracker.core.hooks import DamageKind, PoolType, Stage, Trait
from tracker.core.pools import pool_of
from tracker.core.rulebook import read_rules
from tracker.core.state import Character, Place, Thing
from tracker.core.values import COUNT, Form, one_of
from tracker.language.commands import commands_in
from tracker.language.systems import System
from tracker.systems.nanomancy import (
    actions,
    casting,
    catalogue,
    conditions,
    density,
    display,
    gifts,
    state,
)
from tracker.systems.nanomancy.state import STRESS, StressGained, StressRelieved

_FIELD = Form("choice", ("burner", "physic", "kinetic"), optional=True)
_DENSITY = one_of("0", "1", "2", "3", "4", "roll")


def _assign_field(decision: Decision, who: Character, text: str) -> None:
    decision.emit(who, TraitSet("field", _FIELD.read(text, "field")))
    pool_of(decision, who, STRESS)


def _on_stress(decision: Decision, who: Thing, event: StressGained) -> None:
    stress = who.balance(STRESS)
    if stress - event.amount < display.ptsd_line(decision) <= stress:
        decision.reply.alert(f"{who.name} is in PTSD range, at stress {stress}")


SYSTEM = System(
    name="nanomancy",
    title="Nanomancy",
    rules=read_rules(__file__, "nanomancy."),
    commands=commands_in(casting, conditions, gifts, density, actions),
    traits=(
        Trait("field", "burner, physic or kinetic: a nanomancer", _FIELD, assign=_assign_field),
        Trait("ment", "MENT"),
        Trait("bulk", "how heavy it is, for Push/Pull", COUNT),
        Trait("nd", "nanite density: 0 to 4, or roll", _DENSITY, Place, 2, density.assign_nd),
    ),
    damage_kinds=(
        DamageKind("plasma", energy=True),
        DamageKind("laser", energy=True),
        DamageKind("heat", energy=True),
        DamageKind("freezing", energy=True),
        DamageKind("electric", energy=True),
        DamageKind("kinetic"),
    ),
    pools=(
        PoolType(STRESS, StressGained, StressRelieved, on_demand=True, line=display.ptsd_line),
        *(PoolType(grade, on_demand=True, quiet=True) for grade in state.WOUNDS),
    ),
    schedule=conditions.schedule,
    reactions={StressGained: _on_stress, HouseRuleSet: catalogue.on_house_rule},
    turn_began=conditions.turn_began,
    turn_ended=conditions.turn_ended,
    effect_ended=conditions.effect_ended,
    defences={Stage.ARMOUR: gifts.soften},
    fields=display.fields,
    badges=display.badges,
    sheet=display.sheet,
    banner=display.banner,
)
