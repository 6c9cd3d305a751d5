"""Massive damage, and being disabled, dying, stable or dead."""

from collections.abc import Iterator
from itertools import count
from typing import Annotated

from tracker import api
from tracker.api import (
    Actor,
    Character,
    Decision,
    Refused,
    Table,
    Thing,
    phrase,
    pools,
    quote,
    replace,
)
from tracker.rules.gamma_world.checks import check
from tracker.rules.gamma_world.defences import ignores_criticals
from tracker.rules.gamma_world.resting import nights
from tracker.rules.gamma_world.sheet import scores_at_zero
from tracker.rules.gamma_world.state import StabilityChanged, Woke, hero

DISABLED, STABLE, HELPLESS = api.Status("disabled"), api.Status("stable"), api.Status("helpless")
DYING, DEAD = api.Status("dying", rolls=True), api.Status.DEAD
MASSIVE_DAMAGE = "massive-damage"


def status(table: Table, who: Thing) -> api.Status | None:
    at_zero = scores_at_zero(who)
    if "con" in at_zero:
        return DEAD
    if not (isinstance(who, Actor) and who.down):
        return HELPLESS if at_zero else None
    if not isinstance(who, Character):
        return api.Status("down")
    hp = who.balance("hp")
    if hp <= table.number("gamma-world.dead.hp"):
        return DEAD
    return DISABLED if hp == 0 or hero(who).awake else STABLE if hero(who).stable else DYING


def modifiers(table: Table, who: Thing) -> Iterator[api.Modifier]:
    """Below 0 hp one is as if Unconscious until woken, and with a score of 0 as if Helpless."""
    is_out = who.balance("hp") < 0 and not hero(who).awake
    name = "Unconscious" if is_out else "Helpless" if scores_at_zero(who) else ""
    if name and isinstance(who, Character):
        yield from (replace(each, source=name) for each in api.condition(table, name).modifiers)


def ignores_massive_damage(table: Table, who: Thing) -> bool:
    lacks = any(api.is_blank(who.traits.get(name)) for name in ("con", "massive-threshold"))
    is_immune = table.ruleset.immunity_among(who, "massive", MASSIVE_DAMAGE)
    return lacks or bool(is_immune) or ignores_criticals(table, who)


def wounded(decision: Decision, who: Thing, damage: api.Damage) -> None:
    """Each hit for more than the threshold calls for a save of its own.

    Temporary hit points are hit points, so what they took counts.
    """
    has_threshold = who.traits.get("con") or who.traits.get("massive-threshold")
    if who.balance("hp") <= 0 or not has_threshold or ignores_massive_damage(decision, who):
        return
    if damage.amount + damage.absorbed > api.score(decision, who, "massive-threshold"):
        dc = decision.number("gamma-world.massive-damage.dc")
        terms = api.Terms(save=("fortitude", dc), on_failure="collapse $who")
        begin_save(decision, who, "Massive damage", terms)
        line = f"resist {quote(who.name)} {MASSIVE_DAMAGE}"
        decision.reply.advise(f"Massive damage calls for Fortitude DC {dc}: {line}")


def begin_save(decision: Decision, who: Thing, name: str, terms: api.Terms) -> None:
    """Call for a save, beside any of the same name that are still due."""
    keys = (f"{api.slug(name)}:{number}" for number in count(1))
    key = next(key for key in keys if key not in who.effects)
    api.begin_effect(decision, who, name, key=key, terms=terms)


def owns_effect(effect: api.Effect) -> bool:
    return effect.key.startswith((f"{MASSIVE_DAMAGE}:", "knockout:"))


@api.command("collapse", "collapse Vex")
def collapse(decision: Decision, who: Character) -> None:
    """Drop someone to -1 hp, as a failed save against massive damage does."""
    if "hp" not in who.pools:
        raise Refused(f"{who.name} has no hp. First write: set {quote(who.name)} hp=10")
    loss = who.balance("hp") - decision.number("gamma-world.massive-damage.hp")
    if loss <= 0:
        raise Refused(f"{who.name} is at {who.balance('hp')} hp already.")
    pools.post(decision, who, "hp", -loss, api.Heading.DAMAGE, "massive damage", api.DamageTaken)
    decision.reply.headline("{who} collapses", who=who)
    # The posting has raised an alert if a player's character fell.
    now = status(decision, decision.fresh(who))
    if now and (who.down or not who.is_player):
        decision.reply.say("{who} is {status}", who=who, status=api.public(now.name))


def on_posting(decision: Decision, who: Thing, posting: api.Posting) -> None:
    """Healing makes the dying stable, and any loss ends that."""
    if not (posting.pool == "hp" and posting.amount and isinstance(who, Character)):
        return
    hp, was_stable = who.balance("hp"), hero(who).stable
    stable = hp < 0 < posting.amount and (was_stable or isinstance(posting, api.Healed))
    if stable and not was_stable:
        _stabilise(decision, who)
    elif was_stable and not stable:
        decision.emit(who, StabilityChanged(stable=False))
    if hp <= 0:
        for effect in filter(owns_effect, who.effects.values()):
            api.end_effect(decision, who, effect.key, "down")


def _stabilise(decision: Decision, who: Character) -> None:
    if status(decision, decision.emit(who, StabilityChanged(stable=True))) == STABLE:
        decision.reply.say("{who} is stable", who=who)


def schedule(table: Table, who: Thing) -> Iterator[api.EachTurn | api.Routine]:
    now = status(table, who) if who.balance("hp") < 0 else None
    if now == DYING:
        yield api.EachTurn("dying", phrase("{who} saves against dying", who=who), ends=_save)
    elif now == STABLE:
        period = table.seconds("gamma-world.waking.interval")
        yield api.Routine("waking", period, phrase("{who} saves to wake", who=who), _wake)
    yield from nights(table, who)


def _is_mook(table: Table, who: Thing) -> bool:
    return isinstance(who, Character) and bool(who.mob) and not table.is_players(who)


def _save(decision: Decision, who: Character) -> None:
    asked = api.AskedCheck(who, "fortitude", "Dying", decision.number("gamma-world.dying.dc"))
    request = replace(check(decision, asked), label=phrase("{who}, dying,", who=who))
    # A wait would list each mook's save for each round, so it tells only how they end.
    quiet = _is_mook(decision, who) and not decision.fight.slot_of(who.id)
    if request.roll(decision, quiet=quiet).passed:
        _stabilise(decision, who)
        return
    loss = decision.number("gamma-world.dying.loss")
    pools.post(decision, who, "hp", -loss, api.Heading.DAMAGE, "dying", api.DamageTaken)
    if status(decision, decision.fresh(who)) == DEAD:
        tell = decision.reply.interrupt if decision.is_players(who) else decision.reply.say
        tell("{who} is dead", who=who)


def _wake(decision: Decision, who: Character, times: int) -> None:
    asked = api.AskedCheck(who, "fortitude", "Waking", decision.number("gamma-world.waking.dc"))
    request = replace(check(decision, asked), label=phrase("{who}, to wake,", who=who))
    if request.roll(decision, quiet=_is_mook(decision, who)).passed:
        decision.emit(who, Woke())
        decision.reply.say("{who} wakes, and is disabled", who=who)


@api.command("aid", "aid Vex", "aid Vex by=Ora bonus=2")
def aid(
    decision: Decision,
    who: Annotated[Character, api.One(Character, likely=lambda who: who.down)],
    *,
    by: Annotated[Character | None, "who helps, if not whoever is to act"] = None,
    bonus: Annotated[api.Total, "any modifier"] = 0,
    already: Annotated[bool, "no roll: they are stable"] = False,
) -> None:
    """A Treat Injury check to make a dying character stable."""
    if status(decision, who) != DYING:
        raise Refused(f"{who.name} is not dying. To restore hit points, use heal.")
    outcome = api.Outcome.SUCCESS
    if not already:
        medic = by or decision.default_doer(
            Character, "Who gives first aid? Add by=WHO, or already for no roll."
        )
        decision.require_able(medic)
        decision.require_same_place(medic, [who])
        dc = decision.number("gamma-world.aid.dc")
        asked = api.AskedCheck(medic, "treat-injury", "Treat Injury", dc, bonus=bonus)
        request = replace(check(decision, asked), label=phrase("{who}", who=medic))
        outcome = request.roll(decision).verdict
    decision.reply.conclude(outcome, "First aid for {who}", who=who)
    if outcome.passed:
        _stabilise(decision, who)


def needs(table: Table, who: Thing) -> Iterator[api.Need]:
    if status(table, who) == DYING and not _is_mook(table, who):
        text = f"{who.name} is dying, at {who.balance('hp')} hp"
        yield api.Need(text, f"aid {quote(who.name)}", urgency=3 if table.is_players(who) else 0)
