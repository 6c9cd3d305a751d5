"""Effects that last: for a time, until a turn or the scene's end, or until they are cleared."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.scheduled import Due, UntimedNotice
from tracker.engine.events.things import CameOnstage, Concealed, EffectBegan, EffectEnded
from tracker.engine.replies.phrases import Name, Words, omissible, phrase, private
from tracker.engine.replies.reply import Line, LineKind
from tracker.engine.state.effects import NO_TERMS, Deadline, Effect, Terms, Until
from tracker.engine.state.things import Actor, Thing
from tracker.engine.stats.effect_terms import combined, condition
from tracker.engine.stats.formula_checks import check_formulas
from tracker.engine.time.turns import takes_turns
from tracker.structs import replace
from tracker.text import canonical

RAN_OUT = "ran out"


def begin_effect(
    decision: Decision,
    holder: Thing,
    name: str,
    seconds: int | None = None,
    *,
    until: Until | None = None,
    key: str = "",
    note: str = "",
    source: Thing | None = None,
    data: Mapping[str, int | str] | None = None,
    terms: Terms = NO_TERMS,
) -> Effect:
    """Start an effect. It replaces one of the same name, unless given a `key` of its own.

    It carries the terms of the condition of that name, if there is one, along with `terms`.
    """
    terms = combined(condition(decision, name), terms)
    ends = None
    if seconds is not None:
        # Offstage the clock is stopped at 0, and the deadline is moved on coming onstage.
        ends = Deadline(seconds) if decision.fresh(holder).offstage else decision.deadline(seconds)
    elif until and not holder.offstage:
        ends = _next_turn_of(decision, until.who)
    effect = Effect(
        name,
        key or canonical(name),
        ends,
        until,
        note,
        source.id if source else "",
        dict(data or {}),
        decision.secret,
        terms,
        save_due=bool(terms.save and terms.on_failure),
    )
    decision.emit(holder, EffectBegan(effect))
    if terms.modifiers:
        check_formulas(decision, decision.fresh(holder), decision.before)
    return effect


def end_effect(decision: Decision, holder: Thing, key: str, reason: str) -> None:
    if effect := decision.fresh(holder).effects.get(key):
        decision.emit(holder, EffectEnded(key, reason))
        with decision.caused_by(effect.cause):
            for system in decision.ruleset.systems:
                if system.effect_ended:
                    system.effect_ended(decision, decision.fresh(holder), effect, reason)


def bring_onstage(decision: Decision, thing: Thing) -> None:
    thing = decision.fresh(thing)
    if thing.offstage:
        decision.emit(thing, CameOnstage())
        if decision.secret:
            decision.emit(thing, Concealed())
        for effect in thing.effects.values():
            if effect.ends:
                decision.emit(
                    thing, EffectBegan(replace(effect, ends=decision.deadline(effect.ends.at)))
                )


def _next_turn_of(table: Table, who: str) -> Deadline | None:
    """Where a fighter's next turn falls, for an effect to end there if they never take it."""
    fight = table.fight
    slots = fight.slots_of(who)
    if not slots:
        return None
    waiting = [slot for slot in slots if slot.waiting]
    at = table.now + (0 if waiting else table.round_length)
    return Deadline(at, fight.number, (waiting or slots)[0].rank)


def _awaits_turn(table: Table, until: Until) -> bool:
    fighter = table.get(until.who, Actor)
    return bool(fighter and table.fight.slot_of(until.who) and takes_turns(table, fighter))


def expiries(table: Table, holder: Thing) -> Iterator[Due | UntimedNotice]:
    for effect in holder.effects.values():
        if effect.until and (effect.ends is None or _awaits_turn(table, effect.until)):
            label = _ending(Name(holder.id, holder.name), effect)
            if effect.until.who:
                edge = "before" if effect.until.edge == "start" else "after"
                when = private(f" {edge} {table.name_of(effect.until.who)} acts")
                yield UntimedNotice("turn", (*label, *omissible(when)))
            else:
                yield UntimedNotice(effect.until.edge, label)
        elif effect.ends:
            whose = holder.id, holder.name
            yield _expiry(whose, effect.name, effect.key, effect.ends, effect.source, effect.secret)


@lru_cache(maxsize=4096)
def _expiry(
    whose: tuple[str, str], name: str, key: str, ends: Deadline, source: str, secret: bool
) -> Due:
    """Cached, as every change to a thing plans all of its effects again."""
    label = _ending(Name(*whose), Effect(name, key, source=source, secret=secret))
    return Due(f"effect:{key}", ends, label, partial(_expire, key))


def _expire(key: str, decision: Decision, holder: Thing) -> None:
    reply, effect = decision.reply, decision.fresh(holder).effects[key]
    reply.lines.append(
        Line(
            _ending(Name(holder.id, holder.name), effect),
            LineKind.ALERT,
            cause=reply.cause,
            expiry=True,
        )
    )
    end_effect(decision, holder, effect.key, RAN_OUT)


def _ending(holder: Name, effect: Effect) -> Words:
    return phrase("{who}: {effect} ends", who=(holder,), effect=effect)


def expire_at(decision: Decision, edge: str) -> None:
    """End what lasts until the end of the scene, the round or the turn."""
    expire_where(decision, lambda until: until.edge == edge)


def expire_where(decision: Decision, reached: Callable[[Until], bool]) -> None:
    for holder in decision.things(Thing):
        for effect in () if holder.offstage else holder.effects.values():
            # The end of one effect may have ended another.
            if effect.until and reached(effect.until) and _still_has(decision, holder, effect):
                _expire(effect.key, decision, holder)


def _still_has(table: Table, holder: Thing, effect: Effect) -> bool:
    now = table.get(holder.id, Thing)
    return bool(now and effect.key in now.effects)


def lasts(table: Table, holder: Thing, effect: Effect) -> str:
    """How long is left, in a few letters; empty if it lasts until cleared."""
    until = effect.until
    if until and (effect.ends is None or _awaits_turn(table, until)):
        return f"{until.edge}:{table.name_of(until.who)}" if until.who else until.edge
    if effect.ends is None:
        return ""
    return table.time_left(max(effect.ends.at - (0 if holder.offstage else table.now), 0))
