"""Fights and the turn order."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from tracker.core.decision import Decision
from tracker.core.effects import expire_at, takes_turns
from tracker.core.events.things import Removed
from tracker.core.events.time import (
    FightBegan,
    FightEnded,
    FightJoined,
    FightLeft,
    RoundBegan,
    TurnBegan,
)
from tracker.core.scheduler import advance, settle
from tracker.core.state import Actor, Group, Slot, Thing
from tracker.core.table import Table
from tracker.core.values import as_number, read_number
from tracker.errors import Refused
from tracker.language.commands import command
from tracker.language.names import Actors, Several, names_of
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
        shared = len(fighters) > 1 and (is_pattern or isinstance(decision.find(who.text), Group))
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
    decision.say(f"Order: {', '.join(_placed(decision, slot) for slot in decision.fight.order)}")
    _begin_next_turn(decision)
    decision.headline(f"A fight begins. {_whose_turn(decision)}")


@command("join", "join Sniper=14", applies=_in_fight)
def join(decision: Decision, *who: Sides) -> None:
    """Add fighters. One whose place in the order has passed acts next round."""
    _require_fight(decision)
    before = decision.fight.joined
    _enter(decision, who, "join")
    joined = (_placed(decision, slot) for slot in decision.fight.order if slot.rank[1] >= before)
    decision.headline(f"Joining the fight: {', '.join(joined)}")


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
    dice = str(decision.trait(first, "initiative"))
    # A sheet that gives only +2 means the usual die with that modifier.
    dice = f"1d20{dice}" if dice[0] in "+-" else dice

    def tell(working: str) -> None:
        decision.say(f"{side.label or first.name} initiative {dice}: {working}")

    return decision.roll(dice, "Initiative", by=first, tell=tell).total


@command("next", "next", short=["n"], applies=_in_fight)
def next_turn(decision: Decision) -> None:
    """End this turn and start the next. The clock gains a round each time the order wraps."""
    _require_fight(decision)
    _end_turn(decision, decision.fight.active)
    _begin_next_turn(decision)
    decision.headline(_whose_turn(decision))


@command("leave", "leave Ora", applies=_in_fight)
def leave(decision: Decision, who: Actors) -> None:
    """Take fighters out of the order. If it was their turn, it passes on."""
    _require_fight(decision)
    if not any(decision.fight.slot_of(fighter.id) for fighter in who):
        raise Refused(f"{names_of(who)} is not in the fight.")
    _withdraw(decision, [fighter.id for fighter in who])
    decision.headline(f"Leaving the fight: {names_of(who)}")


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
        decision.say("Nobody is left, so the fight is over")
    elif passes_on:
        _begin_next_turn(decision)
        decision.say(_whose_turn(decision))


@command("end fight", "end fight", applies=_in_fight)
def end_fight(decision: Decision) -> None:
    """End the fight. It costs no time, and effects carry on by the clock."""
    _require_fight(decision)
    decision.headline(f"The fight ends in round {decision.fight.round}")
    decision.emit(decision.fight, FightEnded())


def _require_fight(decision: Decision) -> None:
    if not decision.fight.running:
        raise Refused("No fight is on. Start one like this: fight Vex=17 Raider-*")


def _present(decision: Decision, slot: Slot) -> list[Actor]:
    return [actor for id in slot.members if (actor := decision.get(id, Actor))]


def _end_turn(decision: Decision, slot: Slot | None) -> None:
    for fighter in _present(decision, slot) if slot else ():
        for system in decision.ruleset.systems:
            if system.turn_ended and takes_turns(fighter):
                system.turn_ended(decision, decision.fresh(fighter))
        expire_at(decision, "end", fighter.id)


def _begin_next_turn(decision: Decision) -> None:
    # With everyone down, turns still go round, so that the clock can run.
    anyone_up = any(
        takes_turns(f) for slot in decision.fight.order for f in _present(decision, slot)
    )
    while True:
        fight = decision.fight
        slot = next((s for s in fight.order if fight.turn is None or s.rank > fight.turn), None)
        if slot is None:
            decision.emit(fight, RoundBegan(fight.round + 1))
            advance(decision, decision.round_length)
            anyone_up = any(
                takes_turns(f) for s in decision.fight.order for f in _present(decision, s)
            )
            if not decision.fight.running:
                return
            continue
        decision.emit(fight, TurnBegan(slot.rank))
        fighters = _present(decision, slot)
        if down := [fighter for fighter in fighters if not takes_turns(fighter)]:
            decision.say(f"Passed over, at 0 hp: {names_of(down)}")
        if len(down) < len(fighters) or not anyone_up:
            break
    settle(decision)
    for fighter in filter(takes_turns, fighters):
        expire_at(decision, "start", fighter.id)
        for system in decision.ruleset.systems:
            if system.turn_began:
                system.turn_began(decision, decision.fresh(fighter))


def _placed(table: Table, slot: Slot) -> str:
    return f"{table.slot_name(slot)} {-slot.rank[0]}"


def _whose_turn(table: Table) -> str:
    active = table.fight.active
    return (
        f"Round {table.fight.round}: {table.slot_name(active)} to act" if active else "Fight over"
    )
