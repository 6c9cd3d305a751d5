"""Stress, traumas and Lucidity."""

from collections.abc import Iterator

from tracker import api
from tracker.api import Character, Decision, Table, Thing, pools, quote
from tracker.rules.eclipse_phase.harm_checks import call_for

STRESS, TRAUMAS = "stress", "traumas"


def take_stress(decision: Decision, who: Thing, damage: api.Damage) -> api.Damage | None:
    """A blow of the kind `stress` gives stress in place of damage, and armour does not stop it."""
    if damage.kind != STRESS:
        return damage
    if isinstance(who, Character):
        pools.gain(decision, who, STRESS, damage.amount, damage.reason, api.Heading.DAMAGE)
    return None


def on_stress(decision: Decision, who: Character, event: api.Posting) -> None:
    """One gain of stress gives a trauma for each whole Trauma Threshold in it."""
    threshold, name = api.score(decision, who, "trauma-threshold"), quote(who.name)
    if threshold < 1:
        decision.reply.advise(f"{who.name} has no Trauma Threshold. For traumas: set {name} wil=N")
        return
    if traumas := event.amount // threshold:
        decision.reply.say(
            "{who} suffers {traumas} (threshold {threshold})",
            who=who,
            traumas=api.counted(traumas, "trauma"),
            threshold=threshold,
        )
        pools.gain(decision, who, TRAUMAS, traumas, event.reason, api.Heading.DAMAGE)
    now = who.balance(STRESS)
    if now - event.amount < api.score(decision, who, "insanity-rating") <= now:
        sentence = f"{who.name}'s stress has reached the Insanity Rating: the ego is lost for good"
        decision.reply.ask_ruling(sentence, stops_wait=True)
    elif now - event.amount < api.score(decision, who, "lucidity") <= now:
        decision.reply.ask_ruling(
            f"{who.name}'s stress has reached Lucidity: a breakdown, and a disorder of your choice."
            f" For the breakdown: effect {name} Incapacitated 1d6 hours",
            stops_wait=True,
        )


def on_traumas(decision: Decision, who: Character, event: api.Posting) -> None:
    if event.amount > 1:
        call_for(decision, who, "Acute-stress", "is disoriented, and may be overwhelmed")
    else:
        call_for(decision, who, "Disorientation", "may be disoriented")


def badges(table: Table, who: Thing) -> Iterator[api.Badge]:
    if isinstance(who, Character) and (stress := who.balance(STRESS)):
        unnoted = table.unnoted()
        if 0 < api.score(unnoted, who, "insanity-rating") <= stress:
            yield api.Badge("insane", urgent=True)
        elif 0 < api.score(unnoted, who, "lucidity") <= stress:
            yield api.Badge("past lucidity", urgent=True)
