"""The one way that anything is hurt or healed, whichever system does it."""

from tracker.core.decision import Decision
from tracker.core.events.pools import DamageTaken, Heading
from tracker.core.hooks import Damage
from tracker.core.pools import gain, is_player_character, post
from tracker.core.state import Thing

ENERGY_KINDS = (
    "energy",
    "fire",
    "plasma",
    "cold",
    "electricity",
    "laser",
    "radiation",
    "heat",
    "freezing",
    "electric",
)
OTHER_KINDS = ("area", "collision", "emp", "adhesive", "acid", "kinetic", "bashing", "lethal")
KINDS = ENERGY_KINDS + OTHER_KINDS


def expose(decision: Decision, target: Thing, damage: Damage) -> Damage | None:
    """Let each system lessen the damage or take it over, and give what is left for `hp`.

    On its own this suits what harms only some kinds of thing, such as an EMP.
    """
    left: Damage | None = damage
    for system in decision.ruleset.systems:
        if left and system.damage:
            left = system.damage(decision, decision.fresh(target), left)
    return left


def hurt(decision: Decision, target: Thing, blow: Damage) -> bool:
    """Deal damage. Gives False, and only reports it, if the target has nothing to take it."""
    damage = expose(decision, target, blow)
    if damage is None:
        return True
    target = decision.fresh(target)
    if "hp" not in target.pools:
        decision.say(f"{target.name} takes {damage.amount} damage, and has no hp to record it")
        return False
    post(decision, target, "hp", -damage.amount, Heading.DAMAGE, damage.reason, DamageTaken)
    fell = target.balance("hp") > 0 >= decision.fresh(target).balance("hp")
    if fell and not is_player_character(target):  # `post` raises the alert for a player's.
        decision.say(f"{target.name} is down")
    return True


def heal(decision: Decision, target: Thing, amount: int, reason: str) -> bool:
    """Restore `hp`, unless a system mends this kind of thing its own way."""
    for system in decision.ruleset.systems:
        if system.healing and system.healing(decision, decision.fresh(target), amount, reason):
            return True
    if "hp" not in decision.fresh(target).pools:
        decision.say(f"{target.name} heals {amount}, and has no hp to record it")
        return False
    if (healed := gain(decision, target, "hp", amount, reason, Heading.HEALING)) < amount:
        decision.say(f"{target.name} needs only {healed} of the {amount}")
    return True
