"""Durability, wounds, bleeding out and death."""

from tracker import api
from tracker.api import Actor, Character, Decision, Table, Thing, quote
from tracker.rules.eclipse_phase.bodies import WOUNDS, wound, wound_threshold
from tracker.rules.eclipse_phase.harm_checks import call_for, drop_effects
from tracker.rules.eclipse_phase.healing import MEDICHINES
from tracker.rules.eclipse_phase.swarms.state import Swarm

BLEEDING = "bleeding"
DEAD = api.Status.DEAD
_SETTLED_BY = {
    "prone": ("Knockdown",),
    "unconscious": ("Knockdown", "Knockout"),
    "bleeding": ("Bleed-out",),
}


def status(table: Table, who: Actor) -> api.Status | None:
    if isinstance(who, Swarm):
        return None
    if not isinstance(who, Character):
        return api.Status("down") if who.down else api.Status.OK
    if who.down:
        durability = who.pools["hp"].max
        if durability and durability - who.balance("hp") >= api.score(table, who, "death-rating"):
            return DEAD
    elif not who.effects_named("Unconscious"):
        return api.Status.OK
    # One who bleeds keeps a turn in the order, at whose end the damage falls.
    return api.Status("unconscious", rolls=bool(who.effects_named("Bleeding")))


def wounded(decision: Decision, who: Thing, damage: api.Damage) -> None:
    """A blow gives a wound for each whole Wound Threshold in what got through."""
    if not damage.amount:
        return
    if damage.kind != BLEEDING and (threshold := wound_threshold(decision, who)) > 0:
        wound(decision, who, damage.amount // threshold, damage.reason)
    _check_bleeding(decision, decision.fresh(who))


def on_wounds(decision: Decision, who: Character, event: api.Posting) -> None:
    """One wound may knock its bearer down. Two at once do, and may knock them out."""
    if status(decision, who) != api.Status.OK:
        return
    standing = not who.effects_named("Prone")
    if event.amount > 1:
        drop_effects(decision, who, "Knockdown")
        if standing:
            api.begin_effect(decision, who, "Prone")
            decision.reply.say("{who} is knocked down", who=who)
        call_for(decision, who, "Knockout", "may be knocked unconscious")
    elif standing:
        call_for(decision, who, "Knockdown", "may be knocked down")


def on_effect(decision: Decision, who: Thing, event: api.EffectBegan) -> None:
    """Drop a pending check, such as Knockdown, if the condition that it would give has begun."""
    drop_effects(decision, who, *_SETTLED_BY.get(api.slug(event.effect.name), ()))


def on_hp(decision: Decision, who: Character, event: api.Posting) -> None:
    """Drop the checks and conditions that the new balance makes pointless."""
    if who.down:
        drop_effects(decision, who, "Knockdown", "Knockout")
    if not who.down or status(decision, who) == DEAD:
        drop_effects(decision, who, "Bleed-out")
    if status(decision, who) == DEAD:
        drop_effects(decision, who, "Bleeding", "Disorientation", "Acute-stress")
    elif event.amount > 0 and event.heading is api.Heading.HEALING:
        drop_effects(decision, who, "Bleed-out", "Bleeding")
        if not who.down:
            drop_effects(decision, who, "Unconscious")


def _check_bleeding(decision: Decision, who: Thing) -> None:
    if not isinstance(who, Character) or who.traits.get("synth") or not who.balance(WOUNDS):
        return
    known = who.effects_named("Bleeding") or who.effects_named("Bleed-out")
    if who.down and not known and status(decision, who) != DEAD:
        if who.traits.get(MEDICHINES):
            decision.reply.advise(f"{who.name}'s medichines stop the bleeding")
        elif who.mob and not decision.is_players(who):
            # A check for each fallen mook would bury those of the players' characters.
            line = f"effect {quote(who.name)} Bleed-out"
            decision.reply.advise(f"{who.name} may be bleeding out. If it matters: {line}")
        else:
            call_for(decision, who, "Bleed-out", "may be bleeding out")
