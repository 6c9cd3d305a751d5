"""Passing the turn on. Each turn starts once and ends once, however it is held or moved.

The lines that a turn runs may themselves change the order, so each step reads it afresh.
"""

from collections.abc import Collection, Iterable
from decimal import Decimal

from tracker.engine.checks.initiative import initiative_dice, tie_breaker
from tracker.engine.checks.rolls import arithmetic, roll, unlabelled
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.events.time import (
    FightEnded,
    FightLeft,
    RoundBegan,
    SlotMoved,
    TurnBegan,
    TurnEnded,
    TurnResumed,
)
from tracker.engine.replies.phrases import (
    MOST_NAMES,
    Name,
    Words,
    depends_on,
    figure,
    listed,
    omissible,
    phrase,
    public,
)
from tracker.engine.state.effects import Until
from tracker.engine.state.fight import Slot
from tracker.engine.state.things import Actor
from tracker.engine.time.effects import expire_at, expire_where
from tracker.engine.time.scheduler import advance, settle
from tracker.engine.time.turns import next_to_act, run_turn, takes_turns
from tracker.language.registry import initiative_die


def pass_on(decision: Decision) -> None:
    """If nobody is acting, go on to the next turn that anybody takes."""
    passed: list[Actor] = []
    while (fight := decision.fight).running and not _is_acting(fight.active):
        slot = next((each for each in fight.order if each.waiting), None)
        if fight.interrupted:
            active = decision.emit(fight, TurnResumed(fight.interrupted[-1])).active
            if active and _passed_over(decision, active, passed):
                end_turn(decision, active)
        elif slot is None:
            _begin_round(decision)
        elif slot.holding:
            holders = slot_words(decision, slot)
            decision.reply.say("{who} did not use the held turn", who=holders)
            end_turn(decision, slot)
        else:
            _begin_turn(decision, slot, passed)
    _tell_passed(decision, passed)


def _tell_passed(decision: Decision, passed: list[Actor]) -> None:
    if once := list({each.id: each for each in passed}.values()):
        decision.reply.say("Passed over, as down: {who}", who=listed(once))


def _is_acting(slot: Slot | None) -> bool:
    return bool(slot and slot.began and not slot.holding)


def _passed_over(decision: Decision, slot: Slot, passed: list[Actor]) -> bool:
    """Whether the whole slot is passed over. Those in it who are down are added to `passed`."""
    fighters = decision.existing(slot.taking_part, Actor)
    down = [fighter for fighter in fighters if not takes_turns(decision, fighter)]
    passed += down
    # With everyone down, turns still go round, so that the clock can run.
    return len(down) == len(fighters) and next_to_act(decision) is not None


def begin_turn(decision: Decision, slot: Slot) -> None:
    passed: list[Actor] = []
    _begin_turn(decision, slot, passed)
    _tell_passed(decision, passed)


def _begin_turn(decision: Decision, slot: Slot, passed: list[Actor]) -> None:
    fight = decision.emit(decision.fight, TurnBegan(slot.rank))
    if _passed_over(decision, slot, passed):
        decision.emit(fight, TurnEnded(slot.rank))
        return
    fighters = decision.existing(slot.taking_part, Actor)
    acting = {each.id: None for each in fighters if takes_turns(decision, each)}
    settle(decision)
    expire_where(decision, lambda until: _awaits(until, "start", acting, fight.turns))
    for id in acting:
        run_turn(decision, id, starting=True)


def end_turn(decision: Decision, slot: Slot) -> None:
    """End the slot's turn, if it is still going on."""
    now = decision.fight.slot_at(slot.rank)
    if now is None or not now.began:
        return
    decision.emit(decision.fight, TurnEnded(slot.rank))
    for id in now.taking_part:
        if (fighter := decision.get(id, Actor)) and takes_turns(decision, fighter):
            run_turn(decision, id, starting=False)
    ids, going_on = set(now.taking_part), {each.began for each in decision.fight.order} - {0}
    expire_where(
        decision,
        lambda until: (
            until.after not in going_on
            if until.edge == "turn"
            else _awaits(until, "end", ids, now.began)
        ),
    )


def _awaits(until: Until, edge: str, ids: Collection[str], turn: int) -> bool:
    return until.edge == edge and until.who in ids and turn > until.after


def _begin_round(decision: Decision) -> None:
    expire_at(decision, "round")
    decision.emit(decision.fight, RoundBegan(decision.fight.round + 1))
    advance(decision, decision.seconds("round"))
    if decision.fight.running and decision.rule("initiative") == "each-round":
        moves = []
        for slot in decision.fight.order:
            fighters = decision.existing(slot.members, Actor)
            if up := [fighter for fighter in fighters if takes_turns(decision, fighter)]:
                rolled = roll_initiative(decision, up, slot.label)
                decimals = Decimal(slot.initiative_text) % 1
                initiative = float(rolled + abs(decimals)) if decimals else rolled
                modifier = tie_breaker(decision, up[0], initiative_die(decision))
                moves.append((-modifier, slot.rank, initiative))
        for _, rank, initiative in sorted(moves):
            decision.emit(decision.fight, SlotMoved(rank, decision.fight.rank_at(initiative)))
        tell_order(decision)


def roll_initiative(decision: Decision, fighters: list[Actor], label: str) -> int:
    first = decision.fresh(fighters[0])
    dice = initiative_dice(decision, first, initiative_die(decision))
    rolled = roll(decision, dice, "Initiative", by=first, quiet=True)
    shown = arithmetic(decision, first, f"{unlabelled(dice)}: {rolled.working}")
    who = _side(decision, label, fighters)
    decision.reply.show_roll("{who} initiative {shown}", who=who, shown=shown)
    return rolled.total


def withdraw(decision: Decision, ids: list[str], *, only_extra: bool = False) -> None:
    """Take fighters out of the order. A turn that only they were taking ends first."""
    leaving, fight = set(ids), decision.fight
    ending = [
        slot
        for slot in fight.order
        if slot.began and leaving.issuperset(slot.taking_part) and (slot.extra or not only_extra)
    ]
    passes_on = any(slot.rank == fight.turn for slot in ending)
    for slot in ending:
        end_turn(decision, slot)
    if not decision.fight.running:
        return
    if not decision.emit(decision.fight, FightLeft(tuple(ids), only_extra)).order:
        decision.reply.say("Nobody is left, so the fight is over")
        close_fight(decision)
    elif passes_on:
        pass_on(decision)
        decision.reply.add(whose_turn(decision))


def withdraw_ahead(decision: Decision, going: Iterable[str]) -> None:
    """Take fighters who are about to be removed out of the order, in one event for speed.

    One stays in each turn that is under way, so that removing that one ends the turn.
    """
    fight = decision.fight
    ids = [id for id in going if fight.slots_of(id)]
    staying = {id for slot in fight.order if slot.began for id in slot.taking_part[-1:]}
    if len(leaving := [id for id in ids if id not in staying]) > 1:
        withdraw(decision, leaving)


def close_fight(decision: Decision) -> None:
    decision.emit(decision.fight, FightEnded())
    expire_where(decision, lambda until: until.edge in ("turn", "round"))


def _side(table: Table, label: str, fighters: list[Actor]) -> Words:
    """Those who share a turn, by name or by their label. Concealing any of them hides the label."""
    if not (label and fighters):
        return listed(fighters)
    # As a name, the label gives way to what its group or first fighter is known as.
    named = table.named(label) or fighters[0]
    return Name(named.id, label), *depends_on(*(each.id for each in fighters[:MOST_NAMES]))


def slot_words(table: Table, slot: Slot) -> Words:
    return _side(table, slot.label, table.existing(slot.members, Actor))


def with_initiative(table: Table, slot: Slot) -> Words:
    first = table.existing(slot.members, Actor)[:1]
    number = omissible(figure(first[0], f" {slot.initiative_text}")) if first else ()
    return *slot_words(table, slot), *number


def tell_order(decision: Decision) -> None:
    order = listed(with_initiative(decision, slot) for slot in decision.fight.order)
    decision.reply.say("Order: {order}", order=order)


def whose_turn(table: Table) -> Words:
    active = table.fight.active
    if active is None:
        return public("Fight over")
    who = slot_words(table, active)
    return phrase("Round {round}: {who} to act", round=public(table.fight.round), who=who)
