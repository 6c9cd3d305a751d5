"""Bleeding: its rating, and what it costs each turn."""

from collections.abc import Iterator

from tracker import api
from tracker.api import Actor, Character, Decision, Table, Thing, phrase
from tracker.rules.nanomancy.nanites.effect_data import EffectData, data_of

_DAMAGE = "nanomancy.bleeding.damage"


def _rating_of(effect: api.Effect) -> int:
    """A cast's own rating, else the GM's `rating=+N`, else 1."""
    typed = (each.amount for each in effect.terms.modifiers if each.stat == "rating")
    given = (data_of(effect).bleeding, *typed)
    return max(next((each for each in given if isinstance(each, int)), 1), 0)


def _worst(thing: Thing) -> api.Effect | None:
    return max(thing.effects_named("Bleeding"), key=_rating_of, default=None)


def rating(thing: Thing) -> int:
    worst = _worst(thing)
    return _rating_of(worst) if worst else 0


def make_bleed(decision: Decision, target: Actor, given: int, source: Character) -> None:
    if given > rating(decision.fresh(target)):
        data = EffectData(bleeding=given).stored
        api.begin_effect(decision, target, "Bleeding", note=str(given), source=source, data=data)
    if worst := _worst(decision.fresh(target)):
        _tell(decision, target, worst)


def _tell(decision: Decision, who: Thing, effect: api.Effect, damage: int = 0) -> None:
    decision.reply.say(
        "{who} is {bleeding}{rating}{damage}",
        who=who,
        bleeding=effect,
        rating=api.omissible(api.figure(who, f" ({_rating_of(effect)})")),
        damage=api.public(f": {damage} damage" if damage else ""),
    )


def _bleed(decision: Decision, who: Thing) -> None:
    if effect := _worst(who):
        damage = _rating_of(effect) * decision.number(_DAMAGE)
        with decision.caused_by(effect.cause):
            _tell(decision, who, effect, damage)
            if damage:
                api.hurt(decision, who, api.Damage(damage, "Bleeding", unmitigated=True))
            # A wait stops for a player's character who could save, so none bleeds out unasked.
            may_save = effect.terms.save and who.is_player and not decision.fight.slot_of(who.id)
            if may_save and decision.fresh(who).balance("hp") > 0:
                decision.reply.interrupt("{who} is still {name}", who=who, name=effect)


def schedule(table: Table, who: Thing) -> Iterator[api.EachTurn]:
    """Outside a fight it stops once the bearer is down."""
    if effect := _worst(who):
        label = phrase("{who} is {bleeding}", who=who, bleeding=effect)
        harms = who.balance("hp") > 0 and _rating_of(effect) * table.number(_DAMAGE)
        yield api.EachTurn("nanomancy bleeding", label if harms else (), starts=_bleed)
