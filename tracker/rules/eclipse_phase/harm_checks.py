"""The checks that harm calls for. Each is an effect with a save, so it waits in Needs you."""

from tracker import api
from tracker.api import Character, Decision, Thing, quote


def call_for(decision: Decision, who: Thing, condition: str, danger: str) -> None:
    """`resist` rolls the check, and `clear` waives it."""
    if api.begin_effect(decision, who, condition).save_due:
        decision.reply.advise(f"{who.name} {danger}: resist {quote(who.name)} {condition.lower()}")


def drop_effects(decision: Decision, who: Thing, *names: str) -> None:
    for name in names:
        for effect in who.effects_named(name):
            api.end_effect(decision, who, effect.key, "no longer applies")


def on_fight_ended(decision: Decision, fight: object, event: api.FightEnded) -> None:
    for who in decision.things(Character):
        drop_effects(decision, who, "Knockdown", "Knockout")
