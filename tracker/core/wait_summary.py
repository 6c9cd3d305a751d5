"""Telling what happened while time passed: in order, with repeats summed up."""

from collections import Counter
from dataclasses import dataclass, field

from tracker.core.decision import Decision
from tracker.core.durations import span
from tracker.core.events.pools import Posting
from tracker.core.reply import Line, Tone
from tracker.core.state import Thing
from tracker.record import replace

MOST_TOLD_IN_FULL = 5


@dataclass
class _Series:
    label: str
    private: bool
    first: int
    last: int = 0
    times: int = 0
    told: list[tuple[int, Line]] = field(default_factory=list)
    posted: Counter[tuple[str, str]] = field(default_factory=Counter)


class WaitSummary:
    def __init__(self, decision: Decision) -> None:
        self._decision = decision
        self._began = decision.now
        self._lines = len(decision.lines)
        self._changes = len(decision.changes)
        self._series: dict[tuple[str, str], _Series] = {}

    def note(self, thing: Thing, key: str, label: str, first: int, last: int, times: int) -> None:
        """Take over whatever was said and posted since the last note."""
        decision = self._decision
        series = self._series.get((thing.id, key))
        if series is None:
            series = self._series[thing.id, key] = _Series(label, thing.concealed, first)
        series.last = last
        series.times += times
        series.told += [(first, line) for line in decision.lines[self._lines :]]
        del decision.lines[self._lines :]
        for id, event, holder in decision.changes[self._changes :]:
            if isinstance(event, Posting) and event.amount and isinstance(holder, Thing):
                series.posted[id, event.pool] += event.amount
                series.private |= holder.pools[event.pool].secret
        self._changes = len(decision.changes)

    def tell(self, *, dated: bool) -> None:
        told = [line for series in self._series.values() for line in self._summary(series)]
        for at, line in sorted(told, key=lambda pair: pair[0]):
            when = f"+{span(at - self._began)}: " if dated else ""
            self._decision.lines.append(replace(line, text=when + line.text))

    def _summary(self, series: _Series) -> list[tuple[int, Line]]:
        told = series.told
        only_alerts = all(line.tone is Tone.ALERT for _, line in told)
        if series.times > MOST_TOLD_IN_FULL or not told or (only_alerts and series.times > 1):
            alerts = {line: at for at, line in reversed(told) if line.tone is Tone.ALERT}
            # An alert that is the label itself gives way to the line that counts it.
            alarming = alerts.pop(Line(series.label, Tone.ALERT), None) is not None
            holders = (self._decision.get(id, Thing) for id, _ in series.posted)
            foes = any(holder and self._decision.keeps_figures(holder) for holder in holders)
            summary = Line(self._summed(series), Tone.ALERT if alarming else Tone.PLAIN, foes)
            told = [(series.first, summary), *((at, line) for line, at in reversed(alerts.items()))]
        return [(at, replace(line, private=line.private or series.private)) for at, line in told]

    def _summed(self, series: _Series) -> str:
        if series.times == 1:
            return series.label
        text = f"{series.label}, ×{series.times:,} until +{span(series.last - self._began)}"
        net = [
            f"{self._decision.name_of(id)} {pool} {amount:+}"
            for (id, pool), amount in series.posted.items()
        ]
        return f"{text} ({', '.join(net)})" if net else text
