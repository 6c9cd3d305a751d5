"""Each character's dice against expectation."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

from tracker.core.events.story import DiceRolled
from tracker.core.state import DICE
from tracker.dice.notation import faces_of
from tracker.history.log import ever_named, last_known
from tracker.reports.secrecy import Secrecy
from tracker.reports.spans import Span
from tracker.store.journal import Journal

FEWEST_TO_JUDGE = 20
"""Below this many dice the normal approximation says little, so no verdict is given."""


@dataclass(frozen=True)
class Luck:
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
    return (
        average,
        expected,
        f"{'high' if average > expected else 'low'}: fair dice stray so {odds}",
    )


def luck(journal: Journal, span: Span, who: str = "", *, players: bool = False) -> list[Luck]:
    ids = ever_named(journal, who) if who else None
    sql = (
        "SELECT position, last_roll, rolls, secret FROM log"
        " WHERE rolls AND position BETWEEN ? AND ?"
    )
    lineage = journal.lineage
    faces: defaultdict[tuple[str, str, str], Counter[int]] = defaultdict(Counter)
    for at, last, count, secret in journal.database.rows(sql, [span.start[0], span.end[0]]):
        if at not in lineage or (players and secret):
            continue
        for event in journal.streams.between(DICE, last - count, last):
            if isinstance(event, DiceRolled) and (ids is None or event.roll.by in ids):
                roll = event.roll
                for die, face, typed in roll.faces:
                    faces[roll.by, die, "typed" if typed else "rolled"][face] += 1
                if not roll.faces:
                    faces[roll.by, "", "called"][roll.total] += 1

    secrecy = Secrecy(journal, span)
    found = []
    for (id, die, source), counted in faces.items():
        thing = last_known(journal, id)
        if not (players and secrecy.hides(id)):
            judged = _judge(die, counted) if die else (None, None, "totals only, so not judged")
            name = thing.name if thing else "nobody named"
            found.append(Luck(name, die and f"d{die}", source, counted.total(), *judged))
    return sorted(found, key=lambda row: (row.who, row.source, len(row.die), row.die))
