"""What this system declares: its traits, pools, commands and hooks."""

from collections.abc import Iterable, Iterator

from tracker import api
from tracker.api import Actor, Character, Decision, Table, Thing, pools
from tracker.rules.nanomancy.nanites import (
    actions,
    bleeding,
    casting,
    catalogue,
    cloud,
    conditions,
    d12,
    density,
    display,
    gifts,
    state,
)
from tracker.rules.nanomancy.nanites.state import STRESS, StressGained, StressRelieved

_ENERGY = ("plasma", "laser", "heat", "freezing", "electric")
_CARRIED = api.Form(least=0, most=density.HIGHEST, signed=False)
_FIELD = api.Form("choice", ("burner", "physic", "kinetic"), optional=True)
_DENSITY = api.Form("choice", ("0", "1", "2", "3", "4", "roll"))


def _assign_field(decision: Decision, who: Character, text: str) -> None:
    decision.emit(who, api.TraitSet("field", _FIELD.read(text, "field")))
    if STRESS not in who.pools:
        pools.open_pool(decision, who, STRESS, 0, None)


def _on_stress(decision: Decision, who: Thing, event: StressGained) -> None:
    stress = who.balance(STRESS)
    if stress - event.amount < display.ptsd_line(decision) <= stress:
        decision.reply.alert("{who} is in PTSD range, at stress {stress}", who=who, stress=stress)


def _on_house_rule(decision: Decision, rules: api.HouseRules, event: api.HouseRuleSet) -> None:
    catalogue.on_house_rule(decision, rules, event)
    d12.check_row(decision, rules, event)


def _usual_density(table: Table, place: api.Place) -> str:
    return str(density.base_nd(table, place))


def _modifiers(table: Table, thing: Thing) -> Iterable[api.Modifier]:
    if isinstance(thing, api.Place):
        return density.modifiers(thing)
    return gifts.modifiers(table, thing) if isinstance(thing, Actor) else ()


def _schedule(table: Table, thing: Thing) -> Iterator[api.EachTurn]:
    if thing.part(state.ActionsUsed):
        yield api.EachTurn("actions", starts=actions.refresh)
    if thing.effects:
        yield from conditions.schedule(table, thing)
        yield from bleeding.schedule(table, thing)


def _terms_read(effect: api.Effect) -> Iterator[str]:
    yield from ("nanomancy", conditions.BLOCKS)
    if api.canonical(effect.name) == "bleeding":
        yield "rating"


def _effect_ended(decision: Decision, holder: Thing, effect: api.Effect, reason: str) -> None:
    conditions.effect_ended(decision, holder, effect, reason)
    cloud.effect_ended(decision, holder, effect, reason)


SYSTEM = api.System(
    name="nanomancy",
    title="Nanomancy",
    rules=api.read_rules(__file__, "nanomancy."),
    commands=(casting, cloud, gifts, density, actions),
    outcomes=[
        api.Outcome(name, each.grade) for name, each in casting.RESULTS.items() if each.quality
    ],
    traits=(
        api.Trait("field", "burner, physic or kinetic: a nanomancer", _FIELD, assign=_assign_field),
        api.Trait("ment", "MENT"),
        api.Trait("bulk", "how heavy it is, for Push/Pull", api.Form(least=0, signed=False)),
        api.Trait("carried-nd", "the density of nanites that a nanomancer brings along", _CARRIED),
        api.Trait(
            "nd", "nanite density: 0 to 4, or roll", _DENSITY, api.Place, 2, density.assign_nd
        ),
    ),
    stats=(
        api.StatRule("nd", _usual_density, on=api.Place, derived=True),
        *(api.StatRule(name, groups=("skills",)) for name in gifts.CHECKS["kinetic"]),
    ),
    damage_kinds=(
        *(api.DamageKind(name, energy=True) for name in _ENERGY),
        *map(api.DamageKind, ("kinetic", "collision", "emp")),
    ),
    pools=(
        api.PoolType(
            STRESS,
            StressGained,
            StressRelieved,
            on_demand=True,
            permanent=True,
            line=display.ptsd_line,
        ),
        *(api.PoolType(grade, on_demand=True, quiet=True) for grade in state.WOUNDS),
    ),
    modifiers=_modifiers,
    schedule=_schedule,
    reactions={
        StressGained: _on_stress,
        api.HouseRuleSet: _on_house_rule,
        api.EffectBegan: density.on_effect,
        api.Moved: cloud.on_moved,
    },
    owns_effect=conditions.owns,
    terms_read=_terms_read,
    effect_ended=_effect_ended,
    adjusts={api.Save: conditions.adjust_save},
    defences={api.Stage.ARMOUR: gifts.resist_energy, api.Stage.SHIELD: conditions.block},
    badges=display.badges,
    sheet=display.SHEET,
    needs=conditions.needs,
    banner=display.banner,
)
