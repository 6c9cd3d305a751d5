"""Telling what happened while time passed: in order, with repeats summed up."""

from collections import Counter
from dataclasses import dataclass, field

from tracker.core.durations import span
from tracker.core.events.pools import Posting
from tracker.core.play import Play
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


class Chronicle:
    def __init__(self, play: Play) -> None:
        self._play = play
        self._began = play.now
        self._lines = len(play.lines)
        self._changes = len(play.changes)
        self._series: dict[tuple[str, str], _Series] = {}

    def note(self, thing: Thing, key: str, label: str, first: int, last: int, times: int) -> None:
        """Take over whatever was said and posted since the last note."""
        play = self._play
        series = self._series.get((thing.id, key))
        if series is None:
            series = self._series[thing.id, key] = _Series(label, thing.concealed, first)
        series.last = last
        series.times += times
        series.told += [(first, line) for line in play.lines[self._lines :]]
        del play.lines[self._lines :]
        for id, event, holder in play.changes[self._changes :]:
            if isinstance(event, Posting) and event.amount and isinstance(holder, Thing):
                series.posted[id, event.pool] += event.amount
                series.private |= holder.pools[event.pool].secret
        self._changes = len(play.changes)

    def tell(self, *, dated: bool) -> None:
        told = [line for series in self._series.values() for line in self._summary(series)]
        for at, line in sorted(told, key=lambda pair: pair[0]):
            when = f"+{span(at - self._began)}: " if dated else ""
            self._play.lines.append(replace(line, text=when + line.text))

    def _summary(self, series: _Series) -> list[tuple[int, Line]]:
        told = series.told
        only_alerts = all(line.tone is Tone.ALERT for _, line in told)
        if series.times > MOST_TOLD_IN_FULL or not told or (only_alerts and series.times > 1):
            alerts = {line: at for at, line in reversed(told) if line.tone is Tone.ALERT}
            # An alert that is the label itself gives way to the line that counts it.
            alarming = alerts.pop(Line(series.label, Tone.ALERT), None) is not None
            holders = (self._play.get(id, Thing) for id, _ in series.posted)
            foes = any(holder and self._play.keeps_figures(holder) for holder in holders)
            summary = Line(self._summed(series), Tone.ALERT if alarming else Tone.PLAIN, foes)
            told = [(series.first, summary), *((at, line) for line, at in reversed(alerts.items()))]
        return [(at, replace(line, private=line.private or series.private)) for at, line in told]

    def _summed(self, series: _Series) -> str:
        if series.times == 1:
            return series.label
        text = f"{series.label}, ×{series.times:,} until +{span(series.last - self._began)}"
        net = [
            f"{self._play.name_of(id)} {pool} {amount:+}"
            for (id, pool), amount in series.posted.items()
        ]
        return f"{text} ({', '.join(net)})" if net else text
