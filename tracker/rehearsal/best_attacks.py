"""Ranking each fighter's attacks once, by the damage that the engine gives them in a trial."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from random import Random
from typing import NamedTuple

from tracker.commands.combat.full_attack import strikes
from tracker.dice.notation import faces_of
from tracker.dice.source import DiceSource, Face, RollRequest, stand_in_dice
from tracker.engine.deciding.table import Table
from tracker.engine.events.pools import Heading, Posting
from tracker.engine.state.things import Actor, Character, mob_of
from tracker.errors import Refused
from tracker.rehearsal.fighters import is_beaten
from tracker.rehearsal.plan import RehearsalPlan
from tracker.rehearsal.scratch_table import ScratchTable
from tracker.text import quote

TRIALS = 40


class Move(NamedTuple):
    """An attack with a weapon, or the reloading of it."""

    weapon: str
    full: bool = False
    reloads: bool = False

    def line(self, who: Actor, target: Actor) -> str:
        weapon = quote(self.weapon)
        if self.reloads:
            return f"reload {quote(who.name)} {weapon}"
        return (
            f"attack {quote(target.name)} by={quote(who.name)} with={weapon}{' full' * self.full}"
        )


Rankings = dict[str, list[Move]]
"""Moves, best first: by id for those on the table, and by name for the copies of a template."""


def moves_of(who: Actor, rankings: Rankings) -> list[Move]:
    """A fighter's moves, best first. One who arrives in mid-run has them in the sheet's order."""
    ranked = rankings.get(who.id) or rankings.get(mob_of(who))
    return ranked or [*_attacks(who), *_reloads(who)]


def rank(plan: RehearsalPlan) -> Rankings:
    scratch = ScratchTable(plan.table, stand_in_dice(), plan.entry)
    foes: dict[str, Actor] = {id: plan.table.state(id) for id in plan.foes}
    for name in plan.templates:
        scratch.play(f"spawn {quote(name)}")
        foes[name] = scratch.table.things(Character)[-1]
    ours = {id: plan.table.state(id) for id in plan.ours}
    rankings: Rankings = {}
    for side, others in ((ours, foes), (foes, ours)):
        targets = [each for each in others.values() if not is_beaten(scratch.table, each)]
        for key, who in side.items():
            like = (k for k, other in side.items() if k in rankings and _is_alike(who, other))
            known = rankings.get(next(like, ""))
            rankings[key] = known or _ranked(scratch, who, targets)
    return rankings


def _is_alike(one: Actor, other: Actor) -> bool:
    return (one.weapons, one.traits, one.effects) == (other.weapons, other.traits, other.effects)


def _attacks(who: Actor) -> Iterator[Move]:
    for key in who.weapons:
        # A sheet's full attack may list a weapon that has gone.
        with suppress(Refused):
            if len(strikes(who, key, full=True)) > 1:
                yield Move(key, full=True)
        yield Move(key)


def _reloads(who: Actor) -> Iterator[Move]:
    return (Move(key, reloads=True) for key, weapon in who.weapons.items() if weapon.uses)


def _ranked(scratch: ScratchTable, who: Actor, targets: Sequence[Actor]) -> list[Move]:
    attacks = list(_attacks(who))
    if len(attacks) < 2 or not targets:
        return [*attacks, *_reloads(who)]
    worth = {move: _damage(scratch.table, scratch.entry, who, move, targets) for move in attacks}
    # Reloading and then attacking takes two turns.
    for move in _reloads(who):
        worth[move] = max(worth[each] for each in attacks if each.weapon == move.weapon) / 2
    return sorted(worth, key=lambda move: -worth[move])


def _damage(table: Table, entry: int, who: Actor, move: Move, targets: Sequence[Actor]) -> float:
    """The mean over the trials. They are forced, so that an empty gun shows what it can do."""
    total = 0
    for trial in range(TRIALS):
        target = targets[trial % len(targets)]
        scratch = ScratchTable(table, _EvenDice(trial), entry)
        with suppress(Refused):
            for id, event, _ in scratch.play(f"{move.line(who, target)} force").changes:
                if id == target.id and isinstance(event, Posting):
                    total += abs(event.amount) * (event.heading is Heading.DAMAGE)
    return total / TRIALS


class _EvenDice(DiceSource):
    """Over the trials, the nth die covers its faces evenly, and falls alike for every weapon.

    That tells two weapons apart in far fewer trials than random dice would.
    """

    def __init__(self, trial: int) -> None:
        super().__init__(None)
        self._trial, self._rolled = trial, 0

    def face(self, request: RollRequest, die: str) -> Face:
        self._rolled += 1
        faces, place = faces_of(die), _shuffled(self._rolled)[self._trial]
        return die, faces[int((place + 0.5) / TRIALS * len(faces))], False


@cache
def _shuffled(seed: int) -> list[int]:
    return Random(seed).sample(range(TRIALS), TRIALS)
