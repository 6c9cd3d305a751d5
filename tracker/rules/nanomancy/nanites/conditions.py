"""What a cast leaves on its targets: healing or stress each turn, shields, and saves."""

from collections.abc import Iterator, Sequence
from functools import partial

from tracker import api
from tracker.api import Actor, Decision, Table, Thing, phrase, pools, quote, replace
from tracker.rules.nanomancy.nanites.actions import left
from tracker.rules.nanomancy.nanites.d12 import D12
from tracker.rules.nanomancy.nanites.effect_data import data_of
from tracker.rules.nanomancy.nanites.gifts import ENDING_A_CONDITION, field_of
from tracker.rules.nanomancy.nanites.state import LIGHT, MODERATE, STRESS

BLOCKS = "blocks"
_OWN = "nanomancy "


def key_for(name: str) -> str:
    """The key of a cast's condition, which keeps it apart from the GM's of the same name."""
    return _OWN + api.canonical(name)


def lockout_key(effect: str) -> str:
    return f"lockout {effect}"


def owns(effect: api.Effect) -> bool:
    by_key = effect.key.startswith((_OWN, lockout_key("")))
    data = data_of(effect)
    return by_key or data.lowers_nd > 0 or data.bleeding is not None


def heal_wounds(
    decision: Decision, target: Actor, count: int, grades: Sequence[str], title: str
) -> None:
    """Heal up to `count` wounds of the given grades, the worst first."""
    if decision.is_dead(decision.fresh(target)):
        decision.reply.say(
            "{title} cannot heal {who}, who is dead", title=api.public(title), who=target
        )
        return
    healed = []
    if points := _restore_hp(decision, target, count, grades[0], title):
        healed.append(f"{points} hp")
    for grade in grades:
        if number := min(count, decision.fresh(target).balance(grade)):
            pools.post(decision, target, grade, -number, api.Heading.HEALING, title)
            healed.append(api.counted(number, grade[:-1].replace("-", " ")))
            count -= number
    decision.reply.say(
        "{title}: {who} heals {wounds}",
        title=api.public(title),
        who=target,
        wounds=api.figure(target, " and ".join(healed) or "nothing"),
    )
    if not healed and "hp" in target.pools and decision.fresh(target).pools["hp"].room:
        decision.reply.advise(f"It heals only wounds. For hp: heal {quote(target.name)} N")


def _restore_hp(decision: Decision, target: Actor, count: int, worst: str, title: str) -> int:
    """Give the hit points that the game says `count` wounds are worth, and return how many."""
    rule = f"nanomancy.game.heal.{worst.removesuffix('-wounds')}"
    hp = decision.fresh(target).pools.get("hp")
    if hp is None or hp.room == 0 or not decision.ruleset.rulebook.find(rule):
        return 0
    return pools.gain(
        decision, target, "hp", count * decision.number(rule), title, api.Heading.HEALING
    )


def _take_one_turn(key: str, decision: Decision, who: Thing) -> None:
    """One turn's healing or stress. An effect gives one for each of its rounds, and no more."""
    effect = who.effects.get(key)
    if effect and (data := data_of(effect)).owed:
        one_less = replace(data, owed=data.owed - 1)
        decision.emit(who, api.EffectBegan(replace(effect, data=one_less.stored)))
        _heal_or_stress(decision, who, effect)


def _heal_or_stress(decision: Decision, who: Thing, effect: api.Effect) -> None:
    assert isinstance(who, Actor)
    data = data_of(effect)
    with decision.caused_by(effect.cause):
        if data.heals:
            grades = (MODERATE, LIGHT) if data.moderate else (LIGHT,)
            heal_wounds(decision, who, data.heals, grades, effect.name)
        elif stress := data.stresses:
            decision.reply.say(
                "{who} gains {stress} stress from hallucinations", who=who, stress=stress
            )
            pools.gain(decision, who, STRESS, stress, "hallucinations", api.Heading.DAMAGE)


def effect_ended(decision: Decision, who: Thing, effect: api.Effect, reason: str) -> None:
    """An effect that runs out gives what is left, for rounds in which its bearer had no turn."""
    if reason == "ran out" and owns(effect):
        for _ in range(data_of(effect).owed):
            _heal_or_stress(decision, who, effect)


def needs(table: Table, who: Thing) -> Iterator[api.Need]:
    """A puppet's turn is its master's to direct, for as long as the master can react."""
    puppeteered, active = who.effects.get(key_for("Puppeteered")), table.fight.active
    master = table.get(puppeteered.source, Actor) if puppeteered else None
    its_turn = master and active and who.id in active.members
    if master and its_turn and not table.hindrance(master) and left(table, master, "reactions"):
        yield api.Need(f"{master.name} may direct {who.name}'s turn", f"react {quote(master.name)}")


def schedule(table: Table, who: Thing) -> Iterator[api.EachTurn]:
    """Healing comes as a turn starts, and stress as it ends."""
    for key, effect in who.effects.items():
        if key.startswith(_OWN) and (data := data_of(effect)).owed:
            deed = api.public("gains stress" if data.stresses else "heals")
            label = phrase("{who} {deed} ({it})", who=who, deed=deed, it=effect)
            if data.stresses:
                yield api.EachTurn(key, label, ends=partial(_take_one_turn, key))
            else:
                yield api.EachTurn(key, label, starts=partial(_take_one_turn, key))
    yield api.EachTurn("puppet", starts=_remind_of_master)


def _remind_of_master(decision: Decision, who: Actor) -> None:
    for need in needs(decision, who):
        decision.reply.advise(f"{need.text}: {need.answer}")


def adjust_save(table: Table, save: api.Save) -> api.Save:
    """Adjust the save against an effect: a cast's is on a d12 in any game, with a Physic's gift."""
    who, effect = save.who, save.effect
    if effect is None:
        return save
    if owns(effect) or (not save.stats and table.house_rules.game in ("", "nanomancy")):
        save = replace(save, mechanic=D12)
    if field_of(who) == "physic" and "dying" not in save.stats:
        physical = map(api.canonical, str(table.rule("nanomancy.physic.conditions")).split(","))
        if api.canonical(effect.name) in physical:
            save = replace(save, also=(*save.also, ENDING_A_CONDITION))
    return save


def block(decision: Decision, target: Thing, damage: api.Damage) -> api.Damage:
    """Each effect with `blocks=+N` stops that much of every blow."""
    if not target.effects:
        return damage
    shields = [
        (effect, term.amount)
        for term in api.modifiers_to(decision, target, BLOCKS)
        for effect in target.effects_named(term.label)[:1]
    ]
    for effect, blocks in shields:
        if (stopped := min(blocks, damage.amount)) > 0:
            decision.reply.say(
                "{who}'s {shield} stops {stopped}", who=target, shield=effect, stopped=stopped
            )
            damage = damage.less(stopped)
    return damage
