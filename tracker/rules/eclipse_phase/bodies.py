"""A body in Eclipse Phase: its armour, its wounds, and whether it is a machine.

Swarms declare the same traits and pools, so that they can harm a target in any game.
"""

from tracker import api
from tracker.api import Actor, Character, Decision, Refused, Table, Thing, pools
from tracker.rules.eclipse_phase.swarms.state import Swarm

WOUNDS = "wounds"
ARMOR = ("armor.energy", "armor.kinetic")
SCORE = api.Form(signed=False)
UNSIGNED = api.Form(least=0, signed=False)
SIZES = ("very-small", "small", "medium", "large", "very-large")


def assign_armor(decision: Decision, wearer: Character, text: str) -> None:
    values = text.split("/")
    if len(values) != len(ARMOR):
        raise Refused("armor takes energy and kinetic values, such as armor=4/2.")
    for pool, value in zip(ARMOR, values, strict=True):
        points = api.read_number(value, "armor", 0, 1000)
        pools.open_pool(decision, wearer, pool, points, points)


def _takes_no_wounds(table: Table, who: Actor) -> str:
    return "a swarm takes no wounds" if isinstance(who, Swarm) else ""


TRAITS = (
    api.Trait(
        "wound-threshold", "damage that makes a wound", UNSIGNED, Actor, no_effect=_takes_no_wounds
    ),
    api.Trait("armor", "energy/kinetic, such as 4/2", api.Form("text"), assign=assign_armor),
    api.Trait("synth", "a synthmorph, bot or other machine", api.Form("yes-no"), default=False),
)
POOLS = (
    *(api.PoolType(armor, short=f"AV{armor[6]}") for armor in ARMOR),
    api.PoolType(WOUNDS, on_demand=True, quiet=True),
)


def plays_eclipse_phase(table: Table) -> bool:
    return table.house_rules.game == "eclipse-phase"


def is_machine(table: Table, target: Thing) -> bool | None:
    """Whether a target is a machine. None if its sheet does not say, outside Eclipse Phase."""
    if not isinstance(target, Character):
        return True
    if "synth" in target.traits or plays_eclipse_phase(table):
        return bool(target.traits.get("synth"))
    return None


def sealed(target: Thing) -> bool:
    return bool(target.traits.get("sealed"))


def damage_of(who: Thing) -> int:
    return (who.pools["hp"].room or 0) if "hp" in who.pools else 0


def wound_threshold(table: Table, target: Thing) -> int:
    """The damage that gives a target one wound, or 0 if it takes no wounds."""
    name = "wound-threshold"
    derived = "hp" in target.pools and table.ruleset.stat_rule(type(target), name)
    has_one = (derived or name in target.traits) and not isinstance(target, Swarm)
    return api.score(table, target, name) if has_one else 0


def wound(decision: Decision, target: Thing, wounds: int, reason: str | api.Words) -> None:
    if wounds > 0:
        decision.reply.say(
            "{who} takes {wounds}{threshold}",
            who=target,
            wounds=api.public(api.counted(wounds, "wound")),
            threshold=api.omissible(
                api.figure(target, f" (threshold {wound_threshold(decision, target)})")
            ),
        )
        pools.gain(decision, target, WOUNDS, wounds, reason, api.Heading.DAMAGE)
