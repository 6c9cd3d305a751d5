"""What a blow does besides taking levels: it overflows, kills, dazes or knocks out."""

from tracker import api
from tracker.api import Character, Decision, Thing, pools
from tracker.rules.aberrant.health import bashing_levels, give_levels
from tracker.rules.aberrant.nova.soak import LETHAL, track_of
from tracker.rules.aberrant.state import LevelsLost, TurnsLosses

_DAZED, _KNOCKED_OUT = "aberrant:dazed", "aberrant:knocked-out"


def _lethal_levels(decision: Decision, damage: api.Damage) -> int:
    return sum(n for kind, n in damage.parts.by_kind if track_of(decision, kind) == LETHAL)


def overflow(decision: Decision, who: Thing, damage: api.Damage) -> api.Damage:
    """Bashing past the last level turns lost levels lethal. With none left to turn, it is lethal.

    Someone who was made before the game was chosen gets their levels here.
    """
    give_levels(decision, who)
    if not isinstance(who := decision.fresh(who), Character):
        return damage
    lethal = _lethal_levels(decision, damage)
    fits = max(who.balance("hp") - lethal, 0)
    over = damage.amount - lethal - fits
    if over <= 0 or not decision.rule("aberrant.overflow"):
        return damage
    if turned := min(over, bashing_levels(who) + fits):
        pools.post(decision, who, LETHAL, turned, api.Heading.DAMAGE, damage.reason)
        decision.reply.say("{who}: {n} past the last level, turned lethal", who=who, n=turned)
    return damage.with_parts(
        api.Parts.of(fits, "bashing") + api.Parts.of(lethal + over - turned, LETHAL)
    )


def wounded(decision: Decision, who: Thing, damage: api.Damage) -> None:
    if not isinstance(who, Character):
        return
    if lethal := _lethal_levels(decision, damage):
        pools.post(decision, who, LETHAL, lethal, api.Heading.DAMAGE, damage.reason)
    if not who.down:
        _daze(decision, who, damage.amount)
    elif lethal and who.balance("hp") < 0 and not decision.is_dead(who):
        _die(decision, who, was_up=who.balance("hp") + damage.amount > 0)


def _die(decision: Decision, who: Character, *, was_up: bool) -> None:
    if decision.rule("aberrant.overflow"):
        api.begin_effect(decision, who, "Dead", terms=api.Terms(no_actions=True))
        # Anyone else's new status is told with the blow.
        if who.is_player and was_up:
            decision.reply.interrupt("{who} is dead", who=who)


def _daze(decision: Decision, who: Character, levels: int) -> None:
    """One turn's blows add up. Outside a fight each counts alone."""
    if not (levels and "stamina" in who.traits):
        return
    fight = decision.fight
    if fighting := bool(fight.slot_of(who.id)):
        earlier = who.part(TurnsLosses)
        levels += earlier.levels if earlier and earlier.turn == fight.turns else 0
        decision.emit(who, LevelsLost(fight.turns, levels))
    if levels <= (stamina := api.score(decision, who, "stamina")):
        return
    knocks_out, dazes = (decision.rule(f"aberrant.{key}.stamina") for key in ("knockout", "daze"))
    if isinstance(knocks_out, int) and levels > knocks_out * stamina:
        seconds = None if fighting else decision.seconds("aberrant.knockout.time")
        ending = f"for {api.span(seconds)}" if seconds else "until the fight ends"
        name, key, note = "Unconscious", _KNOCKED_OUT, ending * fighting
        api.end_effect(decision, who, _DAZED, "knocked out")
    elif isinstance(dazes, int) and levels > dazes * stamina:
        name, key, seconds, ending, note = "Dazed", _DAZED, decision.round_length, "for a round", ""
    else:
        return
    api.begin_effect(decision, who, name, seconds, key=key, note=note)
    why = api.arithmetic(decision, who, f": {levels} lost, against Stamina {stamina}")
    decision.reply.say(
        "{who} is {how}{why}", who=who, how=api.public(f"{name} {ending}"), why=api.omissible(why)
    )


def on_fight_ended(decision: Decision, fight: object, event: api.FightEnded) -> None:
    for who in decision.things(Character):
        if (effect := who.effects.get(_KNOCKED_OUT)) and not effect.ends:
            api.end_effect(decision, who, _KNOCKED_OUT, "the fight ended")
            if not who.down:
                decision.reply.say("{who} comes round", who=who)
