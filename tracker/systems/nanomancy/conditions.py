"""What a cast leaves on its targets: healing or stress each turn, shields, and saves."""

from collections.abc import Iterator, Sequence
from functools import partial

from tracker.core import pools
from tracker.core.decision import Decision
from tracker.core.effects import RAN_OUT, effect_name, effects_named
from tracker.core.events.pools import Heading
from tracker.core.events.things import EffectBegan
from tracker.core.hooks import Damage, Need, Routine
from tracker.core.phrases import figure, phrase, public
from tracker.core.state import GM_ONLY, Actor, Effect, Thing
from tracker.core.stats import modifiers_to
from tracker.core.status import hindrance, status_of
from tracker.core.table import Table
from tracker.language.systems import Save
from tracker.record import replace
from tracker.systems.nanomancy.actions import left
from tracker.systems.nanomancy.d12 import D12
from tracker.systems.nanomancy.density import LOWERS
from tracker.systems.nanomancy.gifts import ENDING_A_CONDITION, field_of
from tracker.systems.nanomancy.state import STRESS, WOUNDS
from tracker.text import canonical, counted, quote

BLOCKS = "blocks"
_OWN = "nanomancy "


def key_for(name: str) -> str:
    """The key of a cast's condition, which keeps it apart from the GM's of the same name."""
    return _OWN + canonical(name)


def lockout_key(effect: str) -> str:
    return f"lockout {effect}"


def owns(effect: Effect) -> bool:
    by_key = effect.key.startswith((_OWN, lockout_key("")))
    return by_key or LOWERS in effect.data or "bleeding" in effect.data


def cause_of(effect: Effect) -> str:
    return GM_ONLY if effect.secret else effect.source


def heal_wounds(
    decision: Decision, target: Actor, count: int, grades: Sequence[str], title: str
) -> None:
    """Heal up to `count` wounds of the given grades, the worst first."""
    if status_of(decision, decision.fresh(target)).dead:
        decision.reply.say(
            "{title} cannot heal {who}, who is dead", title=public(title), who=target
        )
        return
    healed = []
    for grade in grades:
        if number := min(count, decision.fresh(target).balance(grade)):
            pools.post(decision, target, grade, -number, Heading.HEALING, title)
            healed.append(counted(number, grade[:-1].replace("-", " ")))
            count -= number
    decision.reply.say(
        "{title}: {who} heals {wounds}",
        title=public(title),
        who=target,
        wounds=figure(target, " and ".join(healed) or "nothing"),
    )


def _pay_out(key: str, decision: Decision, who: Thing, times: int = 1) -> None:
    """One turn's healing or stress. An effect owes one for each of its rounds, and no more."""
    effect = decision.fresh(who).effects[key]
    if owed := int(effect.data["owed"]):
        decision.emit(who, EffectBegan(replace(effect, data={**effect.data, "owed": owed - 1})))
        _heal_or_stress(decision, who, effect)


def _heal_or_stress(decision: Decision, who: Thing, effect: Effect) -> None:
    assert isinstance(who, Actor)
    with decision.caused_by(cause_of(effect)):
        if "heals" in effect.data:
            grades = WOUNDS[1:] if effect.data["moderate"] else WOUNDS[2:]
            heal_wounds(decision, who, int(effect.data["heals"]), grades, effect.name)
        else:
            stress = int(effect.data["stresses"])
            decision.reply.say(
                "{who} gains {stress} stress from hallucinations", who=who, stress=stress
            )
            pools.gain(decision, who, STRESS, stress, "hallucinations", Heading.DAMAGE)


def effect_ended(decision: Decision, who: Thing, effect: Effect, reason: str) -> None:
    """Rounds that passed without a turn, such as the caster's own last, are paid at the end."""
    for _ in range(int(effect.data.get("owed", 0)) if reason == RAN_OUT and owns(effect) else 0):
        _heal_or_stress(decision, who, effect)


def _own_effects(who: Thing) -> Iterator[Effect]:
    return (effect for effect in who.effects.values() if effect.key.startswith(_OWN))


def turn_began(decision: Decision, who: Actor) -> None:
    for effect in _own_effects(who):
        if "heals" in effect.data:
            _pay_out(effect.key, decision, who)
    for need in needs(decision, who):
        decision.reply.advise(f"{need.text}: {need.answer}")


def needs(table: Table, who: Thing) -> Iterator[Need]:
    """A puppet's turn is its master's to direct, for as long as the master can react."""
    puppeteered, active = who.effects.get(key_for("Puppeteered")), table.fight.active
    master = table.get(puppeteered.source, Actor) if puppeteered else None
    its_turn = master and active and who.id in active.members
    if master and its_turn and not hindrance(table, master) and left(table, master, "reactions"):
        yield Need(f"{master.name} may direct {who.name}'s turn", f"react {quote(master.name)}")


def turn_ended(decision: Decision, who: Actor) -> None:
    for effect in _own_effects(who):
        if "stresses" in effect.data:
            _pay_out(effect.key, decision, who)
        # An effect stored in format 1 has its save in `data`, where the core does not look.
        if "resist-dc" in effect.data:
            decision.reply.ask_ruling(
                f"{who.name} may try {effect.data['checks']}, DC {effect.data['resist-dc']}:"
                f" resist {quote(who.name)} {quote(effect.name)}"
            )


def schedule(table: Table, who: Thing) -> Iterator[Routine]:
    """Outside a fight, each round on the clock stands in for a turn."""
    for effect in _own_effects(who):
        if effect.data.get("owed") and not table.fight.slot_of(who.id):
            deed = public("heals" if "heals" in effect.data else "gains stress")
            label = phrase(
                "{who} {deed} ({effect})", who=who, deed=deed, effect=effect_name(effect)
            )
            yield Routine(effect.key, table.round_length, label, partial(_pay_out, effect.key))


def save_against(table: Table, who: Actor, effect: Effect, save: Save) -> Save:
    """A cast's condition is resisted on a d12 in any game. So is one with no save and no game."""
    if owns(effect) and "resist-dc" in effect.data:
        stats = canonical(str(effect.data["checks"])).replace("a check", "0").split(" or ")
        save = replace(save, stats=tuple(stats), dc=int(effect.data["resist-dc"]))
    if owns(effect) or (not save.stats and table.house_rules.game in ("", "nanomancy")):
        save = replace(save, mechanic=D12)
    if field_of(who) == "physic" and "dying" not in save.stats:
        physical = map(canonical, str(table.rule("nanomancy.physic.conditions")).split(","))
        if canonical(effect.name) in physical:
            save = replace(save, also=(*save.also, ENDING_A_CONDITION))
    return save


def block(decision: Decision, target: Thing, damage: Damage) -> Damage:
    """Each effect with `blocks=+N` stops that much of every blow."""
    shields = [
        (effect, term.amount)
        for term in modifiers_to(decision, target, BLOCKS)
        for effect in effects_named(target, term.label)[:1]
    ]
    shields += ((effect, int(effect.data.get(BLOCKS, 0))) for effect in _own_effects(target))
    for effect, blocks in shields:
        if (stopped := min(blocks, damage.amount)) > 0:
            decision.reply.say(
                "{who}'s {shield} stops {stopped}",
                who=target,
                shield=effect_name(effect),
                stopped=stopped,
            )
            damage = damage.less(stopped)
    return damage
