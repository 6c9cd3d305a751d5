"""Each character's dice against expectation."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable

from msgspec.structs import astuple, fields

from tracker.dice.notation import faces_of
from tracker.engine.state.things import Thing
from tracker.errors import Refused
from tracker.reports.grids import Grid
from tracker.reports.pool_totals import Question
from tracker.reports.spans import Span
from tracker.store.journal import Journal
from tracker.structs import Frozen
from tracker.visibility.policy import Policy
from tracker.visibility.rolls import rolls_between

FEWEST_TO_JUDGE = 20
"""Below this many dice the normal approximation says little, so no verdict is given."""


class Luck(Frozen):
    who: str
    die: str
    source: str
    count: int
    average: float | None
    expected: float | None
    verdict: str


def _judge(die: str, faces: Counter[int]) -> tuple[float, float, str]:
    sides, count = faces_of(die), faces.total()
    average = sum(face * times for face, times in faces.items()) / count
    expected = (sides[0] + sides[-1]) / 2
    if count < FEWEST_TO_JUDGE or len(sides) == 1:
        return average, expected, "too few to say"
    error = math.sqrt((len(sides) ** 2 - 1) / 12 / count)
    chance = math.erfc(abs(average - expected) / error / math.sqrt(2))
    if chance > 0.05:
        return average, expected, "ordinary"
    odds = f"1 time in {round(1 / chance):,}" if chance > 1e-6 else "under 1 time in a million"
    side = "high" if average > expected else "low"
    return average, expected, f"{side}: fair dice stray so {odds}"


def luck(journal: Journal, span: Span, who: str = "", *, players: bool = False) -> Grid:
    policy = Question(who, players=players).policy(journal)
    if not who:
        return luck_grid(luck_of(policy, span))
    things = list(policy.called(who))
    if not things:
        known = (policy.name(t) for t in policy.table.things(Thing) if policy.sees(t.id))
        raise Refused.unknown("one called", who, known)
    present = [thing for thing in things[:1] if thing.id in policy.table.states]
    return luck_grid(luck_of(policy, span, {thing.id for thing in present or things}))


def luck_of(policy: Policy, span: Span, ids: Container[str] | None = None) -> list[Luck]:
    faces: defaultdict[tuple[str, str, str], Counter[int]] = defaultdict(Counter)
    for roll in rolls_between(policy, *span.edges):
        if ids is None or roll.by in ids:
            for die, face, typed in roll.faces:
                faces[roll.by, die, "typed" if typed else "rolled"][face] += 1
            if not roll.faces:
                faces[roll.by, "", "called"][0] += 1
    found = []
    for (id, die, source), counted in faces.items():
        judged = _judge(die, counted) if die else (None, None, "totals only, so not judged")
        name = policy.name(thing) if (thing := policy.thing(id)) else "nobody named"
        found.append(Luck(name, die and f"d{die}", source, counted.total(), *judged))
    return sorted(found, key=lambda row: (row.who, row.source, len(row.die), row.die))


def luck_grid(rows: Iterable[Luck]) -> Grid:
    return Grid([field.name for field in fields(Luck)], [astuple(row) for row in rows])
