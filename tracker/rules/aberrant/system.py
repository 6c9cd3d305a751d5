"""What this game declares."""

from tracker.api import Armed, DiceRolled, FightEnded, Game, PoolType, Posting, Stage, read_rules
from tracker.rules.aberrant import advancement, attacks, checks, harm, healing, health, sheet
from tracker.rules.aberrant.nova.soak import LETHAL
from tracker.rules.aberrant.nova.state import QUANTUM_POOL
from tracker.rules.aberrant.nova.system import SYSTEM as NOVA

# The game needs these even in a campaign that has dropped gadgets and devices.
_SHARED = (
    "nova.success",
    "nova.mega.",
    "nova.botch",
    "nova.damage.",
    "nova.dodge",
    "aberrant.soak.",
)

SYSTEM = Game(
    name="aberrant",
    title="Aberrant",
    rules=(
        *read_rules(__file__, "aberrant."),
        *(r for r in NOVA.rules if r.key.startswith(_SHARED)),
    ),
    traits=sheet.TRAITS,
    stats=sheet.STATS,
    pools=(PoolType(LETHAL, on_demand=True, quiet=True, short="L"),),
    check=checks.check,
    attack=attacks.attack,
    attack_rating=attacks.attack_rating,
    attack_format="{}d",
    options=("difficulty", "pool", "cost", "ap"),
    initiative_die="1d10",
    check_dice=(),
    cost_pool=QUANTUM_POOL,
    distance_unit="m",
    adds_stats=True,
    advancement=advancement.ADVANCEMENT,
    columns=("bashing-soak", "lethal-soak"),
    traits_set=health.complete_sheet,
    modifiers=health.modifiers,
    granted_stats=sheet.modified_traits,
    status=health.status,
    reactions={
        Posting: health.on_posting,
        Armed: attacks.on_armed,
        DiceRolled: attacks.on_rolled,
        FightEnded: harm.on_fight_ended,
    },
    schedule=healing.schedule,
    defences={Stage.ARMOUR: health.soak, Stage.BODY: harm.overflow},
    wounded=harm.wounded,
    badges=health.badges,
    sheet=health.SHEET,
    wielded=attacks.wielded,
    needs=health.needs,
)
