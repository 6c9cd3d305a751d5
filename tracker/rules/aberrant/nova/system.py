"""What this system declares: its traits, pools, commands and hooks."""

from functools import partial

from tracker import api
from tracker.api import pools
from tracker.rules.aberrant.nova import (
    damage_dice,
    designing,
    makers,
    quantum,
    soak,
    state,
    wrecking,
)
from tracker.rules.aberrant.nova.dice_pool import BOTCH
from tracker.rules.aberrant.nova.state import DOTS, QUANTUM_POOL, WILLPOWER

SYSTEM = api.System(
    name="nova",
    title="Novas",
    rules=api.read_rules(__file__, "nova."),
    commands=(wrecking, damage_dice),
    outcomes=(BOTCH,),
    traits=(
        api.Trait("quantum", "makes a nova, with a full pool", DOTS, assign=quantum.assign_quantum),
        api.Trait("intelligence", "dots of Intelligence", DOTS),
        api.Trait("mega-intelligence", "dots of Mega-Intelligence", DOTS),
        api.Trait("engineering", "dots of Engineering", DOTS),
        api.Trait("science", "dots of Science", DOTS),
        api.Trait(WILLPOWER, "a pool: 6, or 4/6", assign=partial(pools.assign_pool, WILLPOWER)),
        api.Trait(
            QUANTUM_POOL, "from a sheet, as 20/28", assign=partial(pools.assign_pool, QUANTUM_POOL)
        ),
    ),
    damage_kinds=(
        api.DamageKind("bashing"),
        api.DamageKind("lethal"),
        *(api.DamageKind(letter, same_as=kind) for letter, kind in soak.LETTERS.items()),
        api.DamageKind(soak.AGGRAVATED),
    ),
    pools=(
        api.PoolType(
            QUANTUM_POOL, state.QuantumRegained, state.QuantumSpent, short="QP", permanent=True
        ),
        api.PoolType(
            state.BATTERY, state.QuantumRegained, state.QuantumSpent, short="batt", permanent=True
        ),
        api.PoolType(WILLPOWER, spend=state.WillpowerSpent, short="WP", permanent=True),
    ),
    schedule=quantum.recovery,
    reactions={
        api.DamageTaken: wrecking.on_damage,
        api.Healed: wrecking.on_healed,
        api.Removed: makers.on_removed,
        api.TraitSet: designing.refuse_design_by_set,
    },
    defences={api.Stage.ARMOUR: soak.item_soaks},
    sheet=quantum.SHEET,
)
