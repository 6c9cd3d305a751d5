"""Telling what happened while time passed: in order, with repeats summed up."""

from collections import Counter
from dataclasses import dataclass, field

from tracker.core.decision import Decision
from tracker.core.durations import span
from tracker.core.events.pools import Posting
from tracker.core.phrases import Words, figure, listed, omissible, phrase, private, public
from tracker.core.reply import Line, LineKind
from tracker.core.state import Thing
from tracker.record import replace

MOST_TOLD_IN_FULL = 5


@dataclass
class _Series:
    """Each firing of one moment or routine of one thing."""

    label: Words
    cause: str
    first: int
    last: int = 0
    times: int = 0
    told: list[tuple[int, Line]] = field(default_factory=list)
    posted: Counter[tuple[str, str]] = field(default_factory=Counter)


class WaitSummary:
    def __init__(self, decision: Decision) -> None:
        self._decision = decision
        self._began = decision.now
        self._lines = len(decision.reply.lines)
        self._changes = len(decision.changes)
        self._series: dict[tuple[str, str], _Series] = {}
        self._holders: dict[str, Thing] = {}

    def note(self, thing: Thing, key: str, label: Words, first: int, last: int, times: int) -> None:
        """Take over whatever was said and posted since the last note."""
        lines, changes = self._decision.reply.lines, self._decision.changes
        series = self._series.get((thing.id, key))
        if series is None:
            series = self._series[thing.id, key] = _Series(label, thing.id, first)
        series.last = last
        series.times += times
        series.told += [(first, line) for line in lines[self._lines :]]
        del lines[self._lines :]
        for id, event, holder in changes[self._changes :]:
            if isinstance(event, Posting) and event.amount and isinstance(holder, Thing):
                series.posted[id, event.pool] += event.amount
                self._holders[id] = holder
        self._changes = len(changes)

    def tell(self, *, dated: bool) -> None:
        told = [line for series in self._series.values() for line in self._summary(series)]
        for at, line in sorted(told, key=lambda pair: pair[0]):
            self._decision.reply.lines.append(
                replace(line, after=at - self._began) if dated else line
            )

    def _summary(self, series: _Series) -> list[tuple[int, Line]]:
        told = series.told
        only_alerts = all(line.needs_attention for _, line in told)
        if told and series.times <= (1 if only_alerts else MOST_TOLD_IN_FULL):
            return told
        alerts = {line: at for at, line in reversed(told) if line.needs_attention}
        # An alert that is the label itself gives way to the line that counts it.
        own = Line(series.label, LineKind.ALERT, cause=series.cause)
        kind = LineKind.DETAIL if alerts.pop(own, None) is None else LineKind.ALERT
        summary = Line(self._summed(series), kind, cause=series.cause)
        return [(series.first, summary), *((at, line) for line, at in reversed(alerts.items()))]

    def _summed(self, series: _Series) -> Words:
        if series.times == 1:
            return series.label
        net = [self._net(id, pool, amount) for (id, pool), amount in series.posted.items()]
        return (
            *series.label,
            *public(f", ×{series.times:,} until +{span(series.last - self._began)}"),
            *omissible(phrase(" ({net})", net=listed(net)) if net else ()),
        )

    def _net(self, id: str, pool: str, amount: int) -> Words:
        holder, text = self._holders[id], f"{pool} {amount:+}"
        secret = pool not in holder.pools or holder.pools[pool].secret
        return phrase(
            "{holder} {net}", holder=holder, net=private(text) if secret else figure(holder, text)
        )
