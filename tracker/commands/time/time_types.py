"""The arguments of `wait until` and `rest`."""

import re
from collections.abc import Iterable
from datetime import date
from typing import Annotated

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.events.story import HouseRuleSet
from tracker.engine.state.durations import DAY, HOUR, MINUTE, check_length
from tracker.engine.state.singletons import HouseRules
from tracker.engine.state.things import Timer
from tracker.engine.state.values import read_date
from tracker.engine.stats.numbers import numbers_on
from tracker.errors import Refused
from tracker.language.arguments.basic import ArgumentType, Earlier, Suggestion
from tracker.language.arguments.things import subjects
from tracker.language.words import Word
from tracker.text import canonical, nearest, quote

_DAY = re.compile(r"(?:day ?(\d{1,9})|(\d{4}-\d\d-\d\d))(?: |$)", re.A)
_TIME = re.compile(r"(\d\d?)(?::([0-5]\d)(?::([0-5]\d))?)? ?(am|pm)?", re.A)
_NAMED_TIMES = {"midnight": 0, "noon": 12 * HOUR}


_DAYLIGHT = ("dawn", "dusk")
"""The times of day that are rule numbers."""


def check_daylight(decision: Decision, rules: HouseRules, event: HouseRuleSet) -> None:
    """Refuse a house rule for dawn or dusk that is not a time of day."""
    if event.key in _DAYLIGHT:
        _read_daylight(event.key, event.value)


def _read_daylight(key: str, value: object) -> int:
    if (time := _time_of_day(canonical(str(value)))) is None:
        raise Refused(f"{key} is a time of day, such as 06:00 or 6pm.")
    return time


def _time_of_day(text: str) -> int | None:
    found = _TIME.fullmatch(text)
    if found is None or not (found[2] or found[4]):
        return _NAMED_TIMES.get(text)
    hour, minute, second = (int(part or 0) for part in found.groups()[:3])
    if found[4]:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + 12 * (found[4] == "pm")
    time = hour * HOUR + minute * MINUTE + second
    return time if time <= DAY else None


class ClockTimeType(ArgumentType):
    """Gives a clock reading that is still to come."""

    greedy = True
    about = "a time such as 06:00, 6pm or dawn, after any day or date; or a timer"
    examples = ("06:00", "noon")

    def read(self, word: Word, decision: Decision) -> int:
        now, text = decision.now, canonical(word.text)
        if isinstance(timer := decision.inputs.find(decision, word.text), Timer):
            if timer.fired and not timer.repeats:
                raise Refused(f"{timer.name} has already fired. Give a time, such as 06:00.")
            return now + timer.left(now)
        day = _DAY.match(text)
        text = (text[day.end() :] or "midnight") if day else text
        time = (
            _read_daylight(text, decision.rule(text)) if text in _DAYLIGHT else _time_of_day(text)
        )
        if time is None:
            close = nearest(word.text, [timer.name for timer in decision.things(Timer)])
            advice = f"Did you mean {quote(close)}?" if close else "Write it like 06:00 or 6pm."
            raise Refused(f'"{word.text[:40]}" is neither a time nor a timer. {advice}')
        if day is None:
            return now + ((time - now) % DAY or DAY)
        at = (int(day[1]) - 1 if day[1] else _days_to(decision, day[2])) * DAY + time
        if at <= now:
            raise Refused(f"{word.text} has passed: it is {decision.clock_face()}.")
        check_length(at - now, word.text)
        return at

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        for timer in table.things(Timer):
            if left := timer.left(table.now):
                yield Suggestion(quote(timer.name), f"in {table.time_left(left)}")
        yield from (Suggestion(key, str(table.rule(key))) for key in _DAYLIGHT)
        yield from super().suggest(table, earlier)


def _days_to(table: Table, text: str) -> int:
    if not table.calendar:
        raise Refused("There is no calendar. Write day N, or first: rules set calendar=2008-03-01")
    return (read_date(text, "wait until") - date.fromisoformat(table.calendar)).days


class PoolList(ArgumentType):
    label = "POOL,POOL"

    def read(self, word: Word, decision: Decision) -> tuple[str, ...]:
        return tuple(canonical(item.text) for item in word.items)

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        for holder in subjects(earlier)[:1]:
            yield from (Suggestion(quote(name), str(n)) for name, n in numbers_on(holder).items())


ClockTime = Annotated[int, ClockTimeType()]
PoolNames = Annotated[tuple[str, ...], PoolList()]
