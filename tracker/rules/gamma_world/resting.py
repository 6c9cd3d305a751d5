"""Natural healing: what a rest mends, and each whole day of a long wait or journey."""

from collections.abc import Iterator

from tracker import api
from tracker.api import Actor, Character, Decision, Table, Thing, phrase, pools, replace
from tracker.rules.gamma_world.nanotech.abilities import DAMAGE_POOLS
from tracker.rules.gamma_world.state import LongWait, LongWaitChanged

# Damage that named no ability is counted in `ability-damage`.
_ABILITY_DAMAGE = (*DAMAGE_POOLS, "ability-damage")
_EXHAUSTED, _FATIGUED = "Exhausted", "Fatigued"


def _recover(decision: Decision, who: Actor, rest: api.Rest) -> None:
    if isinstance(who, Character):
        if rest.kind == "long":
            _heal(decision, who, 1, "long rest")
        _shake_off_fatigue(decision, who, decision.seconds(f"rest.{rest.kind}"))


def _hp_each_night(table: Table, who: Thing) -> int:
    if "hp" not in who.pools or who.pools["hp"].room == 0:
        return 0
    return max(api.score(table, who, "level") * table.number("gamma-world.rest.hp"), 0)


def _heal(decision: Decision, who: Thing, nights: int, reason: str) -> None:
    if amount := nights * _hp_each_night(decision, who):
        api.heal(decision, who, min(amount, who.pools["hp"].room or amount), reason)
    for pool in _ABILITY_DAMAGE:
        if healed := min(who.balance(pool), nights * decision.number("gamma-world.rest.ability")):
            pools.post(decision, who, pool, -healed, api.Heading.HEALING, reason)


def _shake_off_fatigue(decision: Decision, who: Thing, rested: int) -> None:
    """The hours that end Fatigued count from when the Exhausted become so."""
    if exhausted := who.effects_named(_EXHAUSTED):
        rested -= decision.seconds("gamma-world.rest.exhausted")
        if rested < 0:
            return
        _end(decision, who, exhausted)
        if rested < decision.seconds("gamma-world.rest.fatigued"):
            with decision.caused_by(exhausted[0].cause):
                lesser = api.begin_effect(decision, who, _FATIGUED)
                if exhausted[0].secret:
                    decision.emit(who, api.EffectBegan(replace(lesser, secret=True)))
                decision.reply.say("{who} is only Fatigued", who=who)
    fatigued = who.effects_named(_FATIGUED)
    if fatigued and rested >= decision.seconds("gamma-world.rest.fatigued"):
        _end(decision, who, fatigued)


def _end(decision: Decision, who: Thing, effects: list[api.Effect]) -> None:
    for effect in effects:
        api.end_effect(decision, who, effect.key, "rested")
        decision.reply.say("{who}: {effect} ends", who=who, effect=effect)


def _waiting(decision: Decision, end: int, under_way: bool) -> None:
    """Record a wait of a day or more. One that resumes an interrupted wait keeps its start."""
    last = decision.story.part(LongWait)
    began = last.began if last and last.end == end else decision.now
    if end - began >= api.DAY:
        wait = LongWait(began, end, under_way) if decision.now < end else None
        decision.emit(decision.story, LongWaitChanged(wait))


def nights(table: Table, who: Thing) -> Iterator[api.Routine]:
    """During a long wait, the healing of each whole day since it began."""
    if not isinstance(who, Character):
        return
    hp = who.pools.get("hp")
    # Every plan comes through here, and most sheets have no such pool and no effect.
    is_damaged = any(who.balance(pool) for pool in who.pools if pool in _ABILITY_DAMAGE)
    is_weak = is_damaged and table.number("gamma-world.rest.ability")
    is_tired = who.effects and (who.effects_named(_EXHAUSTED) or who.effects_named(_FATIGUED))
    wait = table.story.part(LongWait) if is_weak or is_tired or (hp and hp.room != 0) else None
    if not (wait and wait.under_way) or table.is_dead(who):
        return
    amount = _hp_each_night(table, who)
    if amount or is_weak or is_tired:
        # Nights are taken together only where nothing but a positive balance changes.
        is_plain = hp and hp.value > 0 and not (is_weak or is_tired)
        needed = (hp.room and -(-hp.room // amount)) if hp and is_plain else 1
        label = phrase("{who} heals overnight", who=who)
        posts = ("hp", amount) if amount else None
        yield api.Routine(
            "nights",
            api.DAY,
            label,
            _sleep,
            merges=True,
            needed=needed,
            posts=posts,
            since=wait.began,
        )


def _sleep(decision: Decision, who: Thing, nights: int) -> None:
    _heal(decision, who, nights, "natural healing")
    _shake_off_fatigue(decision, who, nights * api.DAY)


RESTS = api.Rests(recover=_recover, waiting=_waiting)
