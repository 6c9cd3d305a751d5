"""The traits, pools, commands and hooks of nanotech."""

from collections.abc import Iterator

from tracker import api
from tracker.api import Table, Thing
from tracker.rules.gamma_world.nanotech import (
    abilities,
    bonding,
    casting,
    checks,
    composer,
    constitution,
    display,
    force_field,
    harm,
    opposition,
    preparing,
    state,
    timed_effects,
    treatment,
)

_SKILLS = ("concentration", "treat-injury", *abilities.MAPPED_SKILLS)
_YES_NO, _AREA = api.Form("yes-no"), api.Form("choice", bonding.LEVELS)


def _schedule(table: Table, thing: Thing) -> Iterator[api.Routine]:
    yield from bonding.schedule(table, thing)
    yield from abilities.schedule(table, thing)


def _owns_effect(effect: api.Effect) -> bool:
    was_cast = effect.key == state.FORCE_FIELD or effect.key.startswith("nano ")
    return bool(effect.source and was_cast)


SYSTEM = api.System(
    name="nanotech",
    title="Nanotech",
    rules=api.read_rules(__file__, "nanotech."),
    commands=(bonding, composer, casting, preparing, opposition, harm),
    traits=(
        api.Trait("level", "character level", api.Form(least=-1, signed=False)),
        api.Trait("con-mod", "Constitution modifier"),
        api.Trait("wis-mod", "Wisdom modifier"),
        api.Trait("int-mod", "Intelligence modifier"),
        api.Trait("bab", "base attack bonus"),
        api.Trait("concentration", "the whole Concentration bonus"),
        api.Trait("craft-nanotech", "ranks in Craft (nanotech)", api.Form(least=0)),
        api.Trait("survival", "the whole Survival bonus"),
        api.Trait("treat-injury", "the whole Treat Injury bonus"),
        api.Trait("will", "Will save bonus"),
        api.Trait("fortitude", "Fortitude save bonus"),
        api.Trait("attunement", "has the Nanotech Attunement feat", _YES_NO, default=False),
        api.Trait("psionic", "is psionic", _YES_NO, default=False),
        api.Trait("brain-mutation", "has a major mutation of the brain", _YES_NO, default=False),
        api.Trait("nanounits", "bonds, with a pool such as 41/64", assign=bonding.assign_nanounits),
        api.Trait("nanoblocks", "carried blocks, in nanounits", assign=bonding.assign_nanoblocks),
        api.Trait("nano", "how rich in nano it is", _AREA, on=api.Place, default="normal"),
    ),
    stats=(
        *abilities.STATS,
        api.StatRule("bab", printed=api.read_attacks),
        *(api.StatRule(name, groups=("skills",)) for name in _SKILLS),
    ),
    damage_kinds=(
        api.DamageKind("plasma", energy=True),
        api.DamageKind("freezing", energy=True, same_as="cold"),
        api.DamageKind("corrosive", energy=True, same_as="acid"),
        *abilities.damage_kinds(),
    ),
    pools=(
        api.PoolType(
            state.NANOUNITS,
            state.NanounitsGained,
            state.NanounitsSpent,
            overflows=True,
            short="nano",
            permanent=True,
        ),
        api.PoolType(
            state.NANOBLOCKS,
            state.NanounitsGained,
            state.NanounitsSpent,
            on_demand=True,
            quiet=True,
            short="blocks",
        ),
        api.PoolType(state.FORCE_FIELD, quiet=True, short="field", permanent=True),
        api.PoolType(treatment.CURE_SAVES, on_demand=True, quiet=True),
        *abilities.POOLS,
    ),
    modifiers=abilities.modifiers,
    owns_effect=_owns_effect,
    terms_read=lambda effect: ("contact", "control"),
    schedule=_schedule,
    reactions={
        api.FightJoined: timed_effects.on_joining,
        api.Attacked: timed_effects.on_attack,
        api.Posting: constitution.on_posting,
        api.EffectBegan: constitution.on_effect,
        api.EffectEnded: constitution.on_effect,
    },
    traits_set=constitution.traits_set,
    outcomes=(checks.NO_ACTIVATION, checks.MISHAP, opposition.COUNTERED),
    effect_ended=force_field.effect_ended,
    defences={api.Stage.DIVERSION: abilities.take_damage, api.Stage.SHIELD: force_field.absorb},
    badges=display.badges,
    sheet=display.SHEET,
    banner=display.banner,
)
