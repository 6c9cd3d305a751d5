"""The reply to an attack. Several attackers get a tally, and then one line each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import dropwhile
from typing import NamedTuple

from tracker.engine.checks.attacks import Attack
from tracker.engine.deciding.decision import Decision
from tracker.engine.replies.phrases import (
    MOST_NAMES,
    Figure,
    Name,
    Summary,
    Verdict,
    Words,
    depends_on,
    figure,
    listed,
    omissible,
    phrase,
    public,
)
from tracker.engine.replies.reply import Line, LineKind, Outcome
from tracker.engine.state.things import Actor, Character, mob_of
from tracker.text import counted

_USUAL = (Outcome.CRITICAL.name, Outcome.HIT.name, Outcome.MISS.name)


class Made(NamedTuple):
    """An attack that was made, and the lines that it added to the reply.

    in_sight: neither side was concealed, so that it may be counted in front of the players.
    """

    attack: Attack
    outcome: Outcome
    lines: list[Line]
    in_sight: bool


def tell(decision: Decision, made: Sequence[Made]) -> None:
    """Write the reply. Attacks in sight are tallied apart, so as not to betray concealed ones."""
    reply, told = decision.reply, set[tuple[str | Words, str]]()
    for each in made:
        reply.lines += _in_brief(each, told) if each.attack.brief else each.lines
    reply.title = Line(_in_full(made[0]) if len(made) == 1 else _summary(made), LineKind.HEADLINE)


def _summary(made: Sequence[Made]) -> Words:
    in_sight = [each for each in made if each.in_sight]
    concealed = [_result(each) for each in made if not each.in_sight]
    if not in_sight:
        return listed(concealed)
    shown = _in_full(in_sight[0]) if len(in_sight) == 1 else _tally(in_sight)
    return shown + omissible(("; ", *listed(concealed)) if concealed else ())


def _in_full(made: Made) -> Words:
    attack = made.attack
    return phrase(
        "{who} attacks {target}{weapon}: {outcome}",
        who=attack.attacker,
        target=attack.target,
        weapon=omissible(figure(attack.attacker, f" with {attack.weapon.name}")),
        outcome=made.outcome.words,
    )


def _result(made: Made) -> Words:
    who, target = made.attack.attacker, made.attack.target
    return phrase("{who} → {target} {outcome}", who=who, target=target, outcome=made.outcome.words)


def _tally(made: Sequence[Made]) -> Words:
    attackers = {each.attack.attacker.id: each.attack.attacker for each in made}
    targets = {each.attack.target.id: each.attack.target for each in made}
    counts = Counter(each.outcome.name for each in made)
    passed = {each.outcome.name: each.outcome.passed for each in made}
    order = sorted(dict.fromkeys((*_USUAL, *counts)), key=lambda name: not passed.get(name))
    results = (
        (Verdict(counted(counts[name], name, _plural(name)), passed[name]),)
        for name in order
        if counts[name]
    )
    weapons = {each.attack.weapon.name for each in made}
    with_weapon = (Figure(f" with {min(weapons)}", tuple(attackers)),)
    sides = _by_mob(attackers.values()), _by_mob(targets.values())
    words = phrase(
        "{who} {attack} {targets}{weapon}: {results}",
        attack=public("attack" if len(attackers) > 1 else "attacks"),
        who=_names(sides[0]),
        targets=_names(sides[1]),
        weapon=omissible(with_weapon if len(weapons) == 1 else ()),
        results=listed(results),
    )
    lumped = {each.id: None for side in sides for mob in side if len(mob) > 1 for each in mob}
    words += depends_on(*(id for id in (*attackers, *targets) if id not in lumped))
    return (Summary(words, tuple(lumped), listed(map(_result, made))),)


def _plural(outcome: str) -> str:
    return outcome + ("es" if outcome.endswith(("s", "sh", "ch", "x")) else "s")


def _by_mob(actors: Iterable[Actor]) -> list[list[Actor]]:
    """Group them by mob. One known by another name stays apart, as the mob would unmask them."""
    mobs: dict[str, list[Actor]] = {}
    for actor in actors:
        mob = "" if actor.known_as else mob_of(actor)
        mobs.setdefault(f"{mob}-*" if mob else actor.name, []).append(actor)
    return list(mobs.values())


def _names(mobs: list[list[Actor]]) -> Words:
    """List the names, with `Hoop-*` for several of one mob."""
    names = (
        public(f"{first.mob}-*")
        if others and isinstance(first, Character)
        else (Name(first.id, first.name),)
        for first, *others in mobs[:MOST_NAMES]
    )
    more = len(mobs) - MOST_NAMES
    return *listed(names), *(public(f" and {more} more") if more > 0 else ())


def _in_brief(made: Made, told: set[tuple[str | Words, str]]) -> list[Line]:
    """One line with all of an attack's working. What needs the GM keeps a line of its own.

    Each part is omissible, so that the players get just the parts that are open to them.
    `told` holds the defences that have been shown, so that each is shown once.
    """
    attacker, target = made.attack.attacker, made.attack.target
    working = [line for line in made.lines if _is_working(line, attacker)]
    defence = []
    if working and working[0].words[0] == Name(target.id, target.name):
        line = working.pop(0)
        if (key := (line.words, "" if made.in_sight else attacker.id)) not in told:
            told.add(key)
            defence.append(line)
    # The attack roll and a lone damage roll are plain without their labels. Any more need them.
    rolls = [line for line in working if line.kind is LineKind.ROLL]
    plain = rolls if made.outcome.passed and len(rolls) == 2 else rolls[:1]
    words = _result(made)
    for line in working:
        part = _without_label(line, attacker) if line in plain else line.words
        words += omissible((" · ", *part), minor=line.kind is LineKind.ROLL)
    others = (line for line in made.lines if not _is_working(line, attacker))
    return [*defence, Line(words, LineKind.ROLL, cause=attacker.id), *others]


def _without_label(roll: Line, roller: Actor) -> Words:
    """A roll's line from its arithmetic on: its label is fixed words, or the roller's name."""
    name = Name(roller.id, roller.name)
    return tuple(dropwhile(lambda piece: isinstance(piece, str) or piece == name, roll.words))


def _is_working(line: Line, attacker: Actor) -> bool:
    is_plain = line.kind in (LineKind.ROLL, LineKind.DETAIL) and not isinstance(line.words, str)
    return is_plain and line.cause == attacker.id and not line.private
