"""What each field gives its nanomancers."""

from collections.abc import Mapping
from typing import Annotated

from tracker.core.damage import is_energy
from tracker.core.decision import Decision
from tracker.core.effects import begin_effect
from tracker.core.hooks import Damage
from tracker.core.state import Actor, Character, Thing
from tracker.core.table import Table
from tracker.errors import Refused
from tracker.language.commands import command
from tracker.language.names import One
from tracker.systems.nanomancy import actions
from tracker.systems.nanomancy.density import local_nd
from tracker.text import counted

CHECKS = {
    "kinetic": ("athletics", "powerlift", "finesse", "balance"),
    "physic": ("dying", "condition"),
}


def field_of(who: Thing) -> str:
    return str(who.traits.get("field") or "") if isinstance(who, Character) else ""


def nd_around(table: Table, who: Actor) -> int:
    return local_nd(table, table.place_of(who))


def check_bonuses(decision: Decision, who: Thing, check: str) -> Mapping[str, int]:
    gifted = check in CHECKS.get(field_of(who), ())
    return {"ND": nd_around(decision, who)} if gifted and isinstance(who, Actor) else {}


def soften(decision: Decision, target: Thing, damage: Damage) -> Damage:
    if damage.unmitigated or damage.amount <= 0:
        return damage
    for effect in target.effects.values():
        if stopped := min(int(effect.data.get("blocks", 0)), damage.amount):
            decision.reply.say(f"{target.name}'s {effect.name} stops {stopped}")
            damage = damage.less(stopped)
    if field_of(target) == "burner" and is_energy(decision, damage.kind) and damage.amount > 1:
        resisted = min(decision.number("nanomancy.burner.resistance"), damage.amount - 1)
        decision.reply.say(f"{target.name}, a Burner, takes {resisted} less from {damage.kind}")
        damage = damage.less(resisted)
    return damage


@command("disrupt", "disrupt Ora")
def disrupt(
    decision: Decision,
    who: Annotated[Character, One(Character, lambda who: field_of(who) == "burner")],
) -> None:
    """A Burner scrambles nearby electronics for ND rounds. It costs actions, and no stress."""
    decision.require(field_of(who) == "burner", f"Field gifts: {who.name} is not a Burner.")
    nd = nd_around(decision, who)
    if not nd:
        raise Refused("Nanite density of 0: there is nothing here to disrupt electronics with.")
    actions.spend(decision, who, "disrupting", decision.number("nanomancy.burner.disrupt-actions"))
    begin_effect(
        decision, decision.place_of(who), "Disruption", nd * decision.round_length, source=who
    )
    decision.reply.headline(
        f"{who.name} disrupts electronics within Near range for {counted(nd, 'round')}"
    )
