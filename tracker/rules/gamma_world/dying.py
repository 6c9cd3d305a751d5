"""Being disabled, dying, stable or dead."""

from collections.abc import Iterator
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
from tracker.rules.gamma_world.sheet import scores_at_zero
from tracker.rules.gamma_world.state import StabilityChanged, Woke, hero

DISABLED, STABLE, HELPLESS = api.Status("disabled"), api.Status("stable"), api.Status("helpless")
DYING, DEAD = api.Status("dying", rolls=True), api.Status.DEAD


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
    if hp == 0 or hero(who).awake:
        return DISABLED
    return STABLE if hero(who).stable else DYING


def on_hp_changed(decision: Decision, who: Character, posting: api.Posting) -> None:
    """Healing makes the dying stable, and any loss ends that."""
    hp, was_stable = who.balance("hp"), hero(who).stable
    stable = hp < 0 < posting.amount and (was_stable or isinstance(posting, api.Healed))
    if stable and not was_stable:
        _stabilise(decision, who)
    elif was_stable and not stable:
        decision.emit(who, StabilityChanged(stable=False))


def _stabilise(decision: Decision, who: Character) -> None:
    if status(decision, decision.emit(who, StabilityChanged(stable=True))) == STABLE:
        decision.reply.say("{who} is stable", who=who)


def schedule(table: Table, who: Thing) -> Iterator[api.EachTurn | api.Routine]:
    now = status(table, who) if who.balance("hp") < 0 else None
    if now == DYING:
        label = phrase("{who} saves against dying", who=who)
        yield api.EachTurn("dying", label, ends=_save_against_dying)
    elif now == STABLE:
        period = table.seconds("gamma-world.waking.interval")
        yield api.Routine("waking", period, phrase("{who} saves to wake", who=who), _save_to_wake)


def _is_mook(table: Table, who: Thing) -> bool:
    return isinstance(who, Character) and bool(who.mob) and not table.is_players(who)


def _save_against_dying(decision: Decision, who: Character) -> None:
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


def _save_to_wake(decision: Decision, who: Character, times: int) -> None:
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
