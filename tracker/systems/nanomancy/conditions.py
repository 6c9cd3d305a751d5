"""Wounds and conditions from turn to turn, and resisting them."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from tracker.core import pools
from tracker.core.decision import Decision
from tracker.core.effects import RAN_OUT, begin_effect, effects_named, end_effect
from tracker.core.events.pools import Heading
from tracker.core.events.things import EffectBegan
from tracker.core.hooks import Routine
from tracker.core.state import Actor, Character, Effect, Thing
from tracker.core.table import Table
from tracker.errors import Refused, unknown
from tracker.language.argument_types import Label, Signed
from tracker.language.commands import command
from tracker.language.names import AnActor, AnEffect
from tracker.record import replace
from tracker.systems import legacy
from tracker.systems.nanomancy import actions
from tracker.systems.nanomancy.gifts import check_bonuses, field_of
from tracker.systems.nanomancy.state import STRESS, WOUNDS
from tracker.text import canonical, counted, quote


def heal_wounds(
    decision: Decision, target: Thing, count: int, grades: Sequence[str], reason: str
) -> None:
    """Heal up to `count` wounds of the given grades, the worst first."""
    healed = []
    for grade in grades:
        if number := min(count, decision.fresh(target).balance(grade)):
            pools.post(decision, target, grade, -number, Heading.HEALING, reason)
            healed.append(counted(number, grade[:-1].replace("-", " ")))
            count -= number
    decision.reply.say(f"{reason}: {target.name} heals {' and '.join(healed) or 'nothing'}")


def bleeding(thing: Thing) -> int:
    found = effects_named(thing, "Bleeding")
    return max((int(effect.data.get("bleeding", 1)) for effect in found), default=0)


def make_bleed(decision: Decision, target: Actor, rating: int, source: Character) -> None:
    if rating := max(rating, bleeding(decision.fresh(target))):
        data = {"bleeding": rating}
        begin_effect(decision, target, "Bleeding", note=str(rating), source=source, data=data)
        decision.reply.say(f"{target.name} is Bleeding ({rating})")


def _pay_out(key: str, decision: Decision, who: Thing, times: int = 1) -> None:
    """One turn's healing or stress. An effect owes one for each of its rounds, and no more."""
    effect = decision.fresh(who).effects[key]
    if owed := int(effect.data["owed"]):
        decision.emit(who, EffectBegan(replace(effect, data={**effect.data, "owed": owed - 1})))
        _take_turn(decision, who, effect)


def _take_turn(decision: Decision, who: Thing, effect: Effect) -> None:
    if "heals" in effect.data:
        grades = WOUNDS[1:] if effect.data["moderate"] else WOUNDS[2:]
        heal_wounds(decision, who, int(effect.data["heals"]), grades, effect.name)
    else:
        stress = int(effect.data["stresses"])
        decision.reply.say(f"{who.name} gains {stress} stress from hallucinations")
        pools.gain(decision, who, STRESS, stress, "hallucinations", Heading.DAMAGE)


def effect_ended(decision: Decision, who: Thing, effect: Effect, reason: str) -> None:
    """Rounds that passed without a turn, such as the caster's own last, are paid at the end."""
    for _ in range(int(effect.data.get("owed", 0)) if reason == RAN_OUT else 0):
        _take_turn(decision, who, effect)


def turn_began(decision: Decision, who: Actor) -> None:
    actions.refresh(decision, who)
    for effect in who.effects.values():
        if "heals" in effect.data:
            _pay_out(effect.key, decision, who)
    for effect in who.effects.values():
        if "puppet" in effect.data and (master := decision.get(effect.source, Actor)):
            decision.reply.alert(
                f"{master.name} may direct {who.name}'s turn: react {quote(master.name)}"
            )
    if bleeding(who):
        decision.reply.alert(f"{who.name} is Bleeding ({bleeding(who)})")


def turn_ended(decision: Decision, who: Actor) -> None:
    for effect in who.effects.values():
        if "stresses" in effect.data:
            _pay_out(effect.key, decision, who)
        if "resist-dc" in effect.data and not _ends_with_this_turn(decision, effect):
            decision.reply.alert(
                f"{who.name} may try {effect.data['checks']}, DC {effect.data['resist-dc']}:"
                f" resist {quote(who.name)} {quote(effect.name)}"
            )


def _ends_with_this_turn(table: Table, effect: Effect) -> bool:
    fight = table.fight
    later = (slot.rank for slot in fight.order if fight.turn and slot.rank > fight.turn)
    rank = next(later, None)
    coming = (table.now, rank) if rank else (table.now + table.round_length, fight.order[0].rank)
    return bool(effect.ends and (effect.ends.at, effect.ends.rank or fight.order[0].rank) <= coming)


def schedule(table: Table, who: Thing) -> Iterator[Routine]:
    """Outside a fight, each round on the clock stands in for a turn."""
    for effect in who.effects.values():
        if effect.data.get("owed") and not table.fight.slot_of(who.id):
            deed = "heals" if "heals" in effect.data else "gains stress"
            label = f"{who.name} {deed} ({effect.name})"
            yield Routine(effect.key, table.round_length, label, partial(_pay_out, effect.key))


@command("resist", "resist Raider-3 Immobile bonus=2")
def resist(
    decision: Decision,
    who: AnActor,
    condition: AnEffect,
    *,
    bonus: Annotated[Signed, "their skill"] = 0,
    check: Annotated[str, Label("endurance"), "the skill, if not the best one for them"] = "",
    dc: Annotated[Signed | None, "for a condition that has none of its own"] = None,
) -> None:
    """A d12 check to end a condition early."""
    found = effects_named(who, condition)
    if not found:
        known = (effect.name for effect in who.effects.values())
        raise unknown(f"condition on {who.name} called", condition, known)
    effect = next((each for each in found if "resist-dc" in each.data), found[0])
    if dc is None:
        if "resist-dc" not in effect.data:
            raise Refused(f"{effect.name} has no DC of its own. Add dc=N, or use clear.")
        dc = int(effect.data["resist-dc"])
    checks = (
        [canonical(check)] if check else canonical(str(effect.data.get("checks", ""))).split(" or ")
    )
    if field_of(who) == "physic":
        physical = map(canonical, str(decision.rule("nanomancy.physic.conditions")).split(","))
        checks += ["condition"] if canonical(effect.name) in physical else []
    bonuses = {"bonus": bonus}
    for each in checks:
        bonuses |= check_bonuses(decision, who, each)
    total = legacy.roll(decision, "1d12", "Resist", by=who, bonuses=bonuses, dc=dc).total
    if legacy.pass_or_fail(decision, f"{who.name} resists {effect.name}", total >= dc):
        end_effect(decision, who, effect.key, "resisted")
