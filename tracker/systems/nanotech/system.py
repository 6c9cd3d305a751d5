"""The traits, pools, commands and hooks of nanotech."""

from tracker.core.hooks import DamageKind, PoolType, Stage, Trait
from tracker.core.rulebook import read_rules
from tracker.core.state import Place
from tracker.core.values import COUNT, YES_NO, Form, one_of
from tracker.language.commands import commands_in
from tracker.language.systems import System
from tracker.systems.nanotech import (
    abilities,
    bonding,
    casting,
    composer,
    display,
    opposition,
    results,
    state,
)

SYSTEM = System(
    name="nanotech",
    title="Nanotech",
    rules=read_rules(__file__, "nanotech."),
    commands=commands_in(bonding, composer, casting, opposition),
    traits=(
        Trait("level", "character level", Form(least=-1)),
        Trait("con-mod", "Constitution modifier"),
        Trait("wis-mod", "Wisdom modifier"),
        Trait("int-mod", "Intelligence modifier"),
        Trait("bab", "base attack bonus"),
        Trait("concentration", "the whole Concentration bonus"),
        Trait("craft-nanotech", "ranks in Craft (nanotech)", COUNT),
        Trait("survival", "the whole Survival bonus"),
        Trait("treat-injury", "the whole Treat Injury bonus"),
        Trait("will", "Will save bonus"),
        Trait("fortitude", "Fortitude save bonus"),
        Trait("attunement", "has the Nanotech Attunement feat", YES_NO, default=False),
        Trait("psionic", "is psionic", YES_NO, default=False),
        Trait("brain-mutation", "has a major mutation of the brain", YES_NO, default=False),
        Trait("nanounits", "bonds, with a pool such as 41/64", assign=bonding.assign_nanounits),
        Trait("nanoblocks", "carried blocks, in nanounits", assign=bonding.assign_nanoblocks),
        Trait("nano", "how rich in nano it is", one_of(*bonding.LEVELS), Place, "normal"),
    ),
    stats=abilities.STATS,
    damage_kinds=(
        DamageKind("plasma", energy=True),
        DamageKind("freezing", energy=True),
    ),
    pools=(
        PoolType(
            state.NANOUNITS,
            state.NanounitsGained,
            state.NanounitsSpent,
            overflows=True,
            short="nano",
            permanent=True,
        ),
        PoolType(
            state.NANOBLOCKS,
            state.NanounitsGained,
            state.NanounitsSpent,
            on_demand=True,
            quiet=True,
            short="blocks",
        ),
        PoolType(state.FORCE_FIELD, quiet=True, short="field", permanent=True),
        PoolType(results.CURE_SAVES, on_demand=True, quiet=True),
    ),
    modifiers=abilities.modifiers,
    owns_effect=results.owns_effect,
    schedule=bonding.schedule,
    effect_ended=results.effect_ended,
    defences={Stage.SHIELD: results.absorb},
    fields=display.fields,
    badges=display.badges,
    sheet=display.sheet,
    banner=display.banner,
)
