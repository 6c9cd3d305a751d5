"""Fights and the turn order."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from tracker.core.effects import bring_onstage, expire_at, takes_turns
from tracker.core.events.things import Removed
from tracker.core.events.time import (
    FightBegan,
    FightEnded,
    FightJoined,
    FightLeft,
    RoundBegan,
    TurnBegan,
)
from tracker.core.play import Play
from tracker.core.scheduler import advance, settle
from tracker.core.state import Actor, Group, Slot, Thing
from tracker.core.table import Table
from tracker.core.values import read_number
from tracker.errors import Refused
from tracker.language.commands import command
from tracker.language.names import Actors, Several, names_of
from tracker.language.words import Word


@dataclass(frozen=True)
class Side:
    """Those who share one turn."""

    fighters: list[Actor]
    initiative: int | None = None
    label: str = ""


class Entrants(Several):
    label = "WHO[=N]"
    about = "with its initiative, or without to roll it; Raider-* shares one turn"

    def read(self, word: Word, play: Play) -> list[Side]:
        if len(items := word.items) > 1 and all(item.pair() for item in items):
            return [side for item in items for side in self.read(item, play)]
        who, number = word.pair() or (word, None)
        fighters = super().read(who, play)
        is_pattern = "*" in who.text and len(who.items) == 1
        if number is None and not is_pattern:
            return [Side([fighter]) for fighter in fighters]
        shared = len(fighters) > 1 and (is_pattern or isinstance(play.find(who.text), Group))
        initiative = read_number(number.text, "initiative") if number else None
        return [Side(fighters, initiative, who.text if shared else "")]

    def takes_pair(self, key: Word) -> bool:
        return True


Sides = Annotated[list[Side], Entrants(Actor)]


def _in_fight(table: Table) -> bool:
    return table.fight.running


@command("fight", "fight Vex=17 Ora Raider-*=11", applies=lambda table: not _in_fight(table))
def fight(play: Play, *who: Sides) -> None:
    """Start a fight. The highest initiative goes first; ties keep the order typed."""
    if play.fight.running:
        raise Refused("A fight is already on. Add to it with join, or write end fight.")
    play.emit(play.fight, FightBegan())
    _enter(play, who, "fight")
    play.say(f"Order: {', '.join(_placed(play, slot) for slot in play.fight.order)}")
    _begin_next_turn(play)
    play.headline(f"A fight begins. {_whose_turn(play)}")


@command("join", "join Sniper=14", applies=_in_fight)
def join(play: Play, *who: Sides) -> None:
    """Add fighters. One whose place in the order has passed acts next round."""
    _require_fight(play)
    before = play.fight.joined
    _enter(play, who, "join")
    joined = (_placed(play, slot) for slot in play.fight.order if slot.rank[1] >= before)
    play.headline(f"Joining the fight: {', '.join(joined)}")


def _enter(play: Play, entrants: Iterable[list[Side]], verb: str) -> None:
    sides = [side for sides in entrants for side in sides]
    if not sides:
        raise Refused(f"Who? Write: {verb} Vex=17 Raider-*")
    for side in sides:
        for fighter in side.fighters:
            if play.fight.slot_of(fighter.id):
                raise Refused(f"{fighter.name} is already in the fight. To move them, leave first.")
            bring_onstage(play, fighter)
        initiative = _roll_initiative(play, side) if side.initiative is None else side.initiative
        members = tuple(fighter.id for fighter in side.fighters)
        play.emit(play.fight, FightJoined(members, initiative, side.label))


def _roll_initiative(play: Play, side: Side) -> int:
    first = side.fighters[0]
    dice = str(play.trait(first, "initiative"))
    # A sheet that gives only +2 means the usual die with that modifier.
    dice = f"1d20{dice}" if dice[0] in "+-" else dice

    def tell(working: str) -> None:
        play.say(f"{side.label or first.name} initiative {dice}: {working}")

    return play.roll(dice, "Initiative", by=first, tell=tell).total


@command("next", "next", short=["n"], applies=_in_fight)
def next_turn(play: Play) -> None:
    """End this turn and start the next. The clock gains a round each time the order wraps."""
    _require_fight(play)
    _end_turn(play, play.fight.active)
    _begin_next_turn(play)
    play.headline(_whose_turn(play))


@command("leave", "leave Ora", applies=_in_fight)
def leave(play: Play, who: Actors) -> None:
    """Take fighters out of the order. If it was their turn, it passes on."""
    _require_fight(play)
    if not any(play.fight.slot_of(fighter.id) for fighter in who):
        raise Refused(f"{names_of(who)} is not in the fight.")
    _withdraw(play, [fighter.id for fighter in who])
    play.headline(f"Leaving the fight: {names_of(who)}")


def on_removed(play: Play, thing: Thing, event: Removed) -> None:
    if play.fight.slot_of(thing.id):
        _withdraw(play, [thing.id])


def _withdraw(play: Play, ids: list[str]) -> None:
    active = play.fight.active
    passes_on = active and set(active.members) <= set(ids)
    if passes_on:
        _end_turn(play, active)
    play.emit(play.fight, FightLeft(tuple(ids)))
    if not play.fight.order:
        play.emit(play.fight, FightEnded())
        play.say("Nobody is left, so the fight is over")
    elif passes_on:
        _begin_next_turn(play)
        play.say(_whose_turn(play))


@command("end fight", "end fight", applies=_in_fight)
def end_fight(play: Play) -> None:
    """End the fight. It costs no time, and effects carry on by the clock."""
    _require_fight(play)
    play.headline(f"The fight ends in round {play.fight.round}")
    play.emit(play.fight, FightEnded())


def _require_fight(play: Play) -> None:
    if not play.fight.running:
        raise Refused("No fight is on. Start one like this: fight Vex=17 Raider-*")


def _present(play: Play, slot: Slot) -> list[Actor]:
    return [actor for id in slot.members if (actor := play.get(id, Actor))]


def _end_turn(play: Play, slot: Slot | None) -> None:
    for fighter in _present(play, slot) if slot else ():
        for system in play.game.systems:
            if system.turn_ended and takes_turns(fighter):
                system.turn_ended(play, play.fresh(fighter))
        expire_at(play, "end", fighter.id)


def _begin_next_turn(play: Play) -> None:
    # With everyone down, turns still go round, so that the clock can run.
    anyone_up = any(takes_turns(f) for slot in play.fight.order for f in _present(play, slot))
    while True:
        fight = play.fight
        slot = next((s for s in fight.order if fight.turn is None or s.rank > fight.turn), None)
        if slot is None:
            play.emit(fight, RoundBegan(fight.round + 1))
            advance(play, play.round_length)
            anyone_up = any(takes_turns(f) for s in play.fight.order for f in _present(play, s))
            if not play.fight.running:
                return
            continue
        play.emit(fight, TurnBegan(slot.rank))
        fighters = _present(play, slot)
        if down := [fighter for fighter in fighters if not takes_turns(fighter)]:
            play.say(f"Passed over, at 0 hp: {names_of(down)}")
        if len(down) < len(fighters) or not anyone_up:
            break
    settle(play)
    for fighter in filter(takes_turns, fighters):
        expire_at(play, "start", fighter.id)
        for system in play.game.systems:
            if system.turn_began:
                system.turn_began(play, play.fresh(fighter))


def _placed(table: Table, slot: Slot) -> str:
    return f"{table.slot_name(slot)} {-slot.rank[0]}"


def _whose_turn(table: Table) -> str:
    active = table.fight.active
    return (
        f"Round {table.fight.round}: {table.slot_name(active)} to act" if active else "Fight over"
    )
