"""Fights and the turn order."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated

from tracker.core.decision import Decision
from tracker.core.effects import expire_at
from tracker.core.events.things import Removed
from tracker.core.events.time import (
    FightBegan,
    FightEnded,
    FightJoined,
    FightLeft,
    RoundBegan,
    TurnBegan,
)
from tracker.core.initiative import initiative_dice
from tracker.core.phrases import (
    MOST_NAMES,
    Name,
    Words,
    depends_on,
    figure,
    listed,
    omissible,
    phrase,
    public,
    some_of,
)
from tracker.core.reply import LineKind
from tracker.core.rolls import arithmetic, roll_quietly, unlabelled
from tracker.core.scheduler import advance, settle
from tracker.core.state import Actor, Group, Slot, Thing
from tracker.core.status import takes_turns
from tracker.core.table import Table
from tracker.core.values import as_number, read_number
from tracker.errors import Refused
from tracker.language.commands import command
from tracker.language.names import Actors, Several, names_of
from tracker.language.registry import initiative_die
from tracker.language.words import Word
from tracker.systems.common.things import move


@dataclass(frozen=True)
class Side:
    """Those who share one turn."""

    fighters: list[Actor]
    initiative: int | None = None
    label: str = ""


class Entrants(Several):
    label = "WHO[=N]"
    about = "with its initiative, or without to roll it; Raider-* shares one turn"

    def read(self, word: Word, decision: Decision) -> list[Side]:
        if len(items := word.items) > 1 and all(item.pair() for item in items):
            return [side for item in items for side in self.read(item, decision)]
        who, number = word.pair() or (word, None)
        fighters = super().read(who, decision)
        is_pattern = "*" in who.text and len(who.items) == 1
        if number is None and not is_pattern:
            return [Side([fighter]) for fighter in fighters]
        shared = len(fighters) > 1 and (
            is_pattern or isinstance(decision.inputs.find(decision, who.text), Group)
        )
        initiative = read_number(number.text, "initiative") if number else None
        return [Side(fighters, initiative, who.text if shared else "")]

    def continues(self, before: Word, word: Word) -> bool:
        # Completing a name adds a space, so `Vex =9` is common.
        return word.raw[0] == "=" or (before.raw[-1] == "=" and as_number(word.raw) is not None)

    def takes_pair(self, key: Word) -> bool:
        return True


Sides = Annotated[list[Side], Entrants(Actor)]


def _in_fight(table: Table) -> bool:
    return table.fight.running


@command("fight", "fight Vex=17 Ora Raider-*=11", applies=lambda table: not _in_fight(table))
def fight(decision: Decision, *who: Sides) -> None:
    """Start a fight. The highest initiative goes first; ties keep the order typed."""
    if decision.fight.running:
        raise Refused("A fight is already on. Add to it with join, or write end fight.")
    decision.emit(decision.fight, FightBegan())
    _enter(decision, who, "fight")
    order = listed(_placed(decision, slot) for slot in decision.fight.order)
    decision.reply.say("Order: {order}", order=order)
    _begin_next_turn(decision)
    decision.reply.headline("A fight begins{turn}", turn=omissible((". ", *_whose_turn(decision))))


@command("join", "join Sniper=14", applies=_in_fight)
def join(decision: Decision, *who: Sides) -> None:
    """Add fighters. One whose place in the order has passed acts next round."""
    _require_fight(decision)
    before = decision.fight.joined
    _enter(decision, who, "join")
    joined = (_placed(decision, slot) for slot in decision.fight.order if slot.rank[1] >= before)
    decision.reply.headline("Joining the fight: {who}", who=listed(joined))


def _enter(decision: Decision, entrants: Iterable[list[Side]], verb: str) -> None:
    sides = [side for sides in entrants for side in sides]
    if not sides:
        raise Refused(f"Who? Write: {verb} Vex=17 Raider-*")
    for side in sides:
        for fighter in side.fighters:
            if decision.fight.slot_of(fighter.id):
                raise Refused(f"{fighter.name} is already in the fight. To move them, leave first.")
        if offstage := [fighter for fighter in side.fighters if decision.fresh(fighter).offstage]:
            move(decision, offstage, decision.here)
        initiative = (
            _roll_initiative(decision, side) if side.initiative is None else side.initiative
        )
        members = tuple(fighter.id for fighter in side.fighters)
        decision.emit(decision.fight, FightJoined(members, initiative, side.label))


def _roll_initiative(decision: Decision, side: Side) -> int:
    first = side.fighters[0]
    dice = initiative_dice(decision, decision.fresh(first), initiative_die(decision))
    rolled = roll_quietly(decision, dice, "Initiative", by=first)
    shown = arithmetic(decision, first, f"{unlabelled(dice)}: {rolled.working}")
    who = _side(decision, side.label, side.fighters)
    decision.reply.add(phrase("{who} initiative {shown}", who=who, shown=shown), LineKind.ROLL)
    return rolled.roll.total


@command("next", "next", short=["n"], applies=_in_fight)
def next_turn(decision: Decision) -> None:
    """End this turn and start the next. The clock gains a round each time the order wraps."""
    _require_fight(decision)
    _end_turn(decision, decision.fight.active)
    _begin_next_turn(decision)
    decision.reply.headline("{turn}", turn=_whose_turn(decision))


@command("leave", "leave Ora", applies=_in_fight)
def leave(decision: Decision, who: Actors) -> None:
    """Take fighters out of the order. If it was their turn, it passes on."""
    _require_fight(decision)
    if not any(decision.fight.slot_of(fighter.id) for fighter in who):
        raise Refused(f"{names_of(who)} is not in the fight.")
    _withdraw(decision, [fighter.id for fighter in who])
    decision.reply.headline("Leaving the fight: {who}", who=some_of(who))


def on_removed(decision: Decision, thing: Thing, event: Removed) -> None:
    if decision.fight.slot_of(thing.id):
        _withdraw(decision, [thing.id])


def _withdraw(decision: Decision, ids: list[str]) -> None:
    active = decision.fight.active
    passes_on = active and set(active.members) <= set(ids)
    if passes_on:
        _end_turn(decision, active)
    decision.emit(decision.fight, FightLeft(tuple(ids)))
    if not decision.fight.order:
        decision.emit(decision.fight, FightEnded())
        decision.reply.say("Nobody is left, so the fight is over")
    elif passes_on:
        _begin_next_turn(decision)
        decision.reply.add(_whose_turn(decision))


@command("end fight", "end fight", applies=_in_fight)
def end_fight(decision: Decision) -> None:
    """End the fight. It costs no time, and effects carry on by the clock."""
    _require_fight(decision)
    decision.reply.headline("The fight ends in round {round}", round=public(decision.fight.round))
    decision.emit(decision.fight, FightEnded())


def _require_fight(decision: Decision) -> None:
    if not decision.fight.running:
        raise Refused("No fight is on. Start one like this: fight Vex=17 Raider-*")


def _present(decision: Decision, slot: Slot) -> list[Actor]:
    return [actor for id in slot.members if (actor := decision.get(id, Actor))]


def _end_turn(decision: Decision, slot: Slot | None) -> None:
    for fighter in _present(decision, slot) if slot else ():
        if takes_turns(decision, fighter):
            _run_hooks(decision, fighter, [each.turn_ended for each in decision.ruleset.systems])
        expire_at(decision, "end", fighter.id)


def _run_hooks(
    decision: Decision, fighter: Actor, hooks: list[Callable[[Decision, Actor], None] | None]
) -> None:
    with decision.caused_by(fighter.id):
        for hook in filter(None, hooks):
            if now := decision.get(fighter.id, Actor):
                hook(decision, now)


def _anyone_up(decision: Decision) -> bool:
    slots = decision.fight.order
    return any(takes_turns(decision, each) for slot in slots for each in _present(decision, slot))


def _begin_next_turn(decision: Decision) -> None:
    while True:
        fight = decision.fight
        if not fight.running:
            return
        slot = next((s for s in fight.order if fight.turn is None or s.rank > fight.turn), None)
        if slot is None:
            decision.emit(fight, RoundBegan(fight.round + 1))
            advance(decision, decision.round_length)
            continue
        decision.emit(fight, TurnBegan(slot.rank))
        fighters = _present(decision, slot)
        acting = [fighter for fighter in fighters if takes_turns(decision, fighter)]
        if len(acting) < len(fighters):
            ids = {fighter.id for fighter in acting}
            down = some_of([fighter for fighter in fighters if fighter.id not in ids])
            decision.reply.say("Passed over, as down: {who}", who=down)
        # With everyone down, turns still go round, so that the clock can run.
        if acting or not _anyone_up(decision):
            break
    settle(decision)
    for fighter in acting:
        expire_at(decision, "start", fighter.id)
        _run_hooks(decision, fighter, [each.turn_began for each in decision.ruleset.systems])


def _side(table: Table, label: str, fighters: list[Actor]) -> Words:
    """Those who share a turn: by their label, which is concealed with any of them, or by name."""
    if not label:
        return some_of(fighters)
    # As a name, the label gives way to what its group or first fighter is known as.
    named = table.named(label) or fighters[0]
    return Name(named.id, label), *depends_on(*(each.id for each in fighters[:MOST_NAMES]))


def _placed(decision: Decision, slot: Slot) -> Words:
    fighters = _present(decision, slot)
    initiative = omissible(figure(fighters[0], f" {-slot.rank[0]}"))
    return *_side(decision, slot.label, fighters), *initiative


def _whose_turn(decision: Decision) -> Words:
    active = decision.fight.active
    if active is None:
        return public("Fight over")
    who = _side(decision, active.label, _present(decision, active))
    return phrase("Round {round}: {who} to act", round=public(decision.fight.round), who=who)
