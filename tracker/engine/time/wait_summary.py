"""Telling what happened while time passed.

A wait's reply starts with any death and what needs the GM. Then comes whatever else happened, with
the players' own rolls and any harm in full, and last the wear and recovery. Repeats are summed up.
"""

from collections import Counter
from collections.abc import Iterator

from tracker.engine.deciding.decision import Decision
from tracker.engine.declarations.scheduled import Due, Routine
from tracker.engine.events.pools import Heading, Posting
from tracker.engine.events.story import DiceRolled
from tracker.engine.replies.phrases import (
    MOST_NAMES,
    Words,
    depends_on,
    figure,
    listed,
    omissible,
    phrase,
    private,
    public,
)
from tracker.engine.replies.reply import Line, LineKind
from tracker.engine.state.durations import span
from tracker.engine.state.things import Actor, Thing, Timer, is_player_character
from tracker.structs import Struct, field, replace

MOST_TOLD_IN_FULL = 5
MOST_HARM_IN_FULL = 10
MOST_PLAYERS_ROLLS = 60
MOST_UPKEEP_LINES = 2

_MENDING = (Heading.RECOVERED, Heading.HEALING, Heading.GAINED)

Dated = tuple[int, Line]


class _Series(Struct):
    """Each firing of one moment or routine of one thing.

    posted: the net change by holder and pool. wears: some of that was not recovery.
    harms: it damaged another thing, or anyone's hp. latest: where its last firing starts in `told`.
    """

    label: Words
    thing: Thing
    first: int
    periodic: bool
    last: int = 0
    times: int = 0
    told: list[Dated] = field(default_factory=list)
    posted: Counter[tuple[str, str]] = field(default_factory=Counter)
    wears: bool = False
    players_roll: bool = False
    interrupts: bool = False
    damages: bool = False
    harms: bool = False
    latest: int = 0

    @property
    def is_upkeep(self) -> bool:
        """Whether it may be summed with others. What a timer's own lines do is news."""
        recurs = self.periodic or self.times > 1 or self.damages
        return (
            bool(self.posted)
            and recurs
            and not (self.players_roll or isinstance(self.thing, Timer))
        )


class WaitSummary:
    def __init__(self, decision: Decision) -> None:
        self._decision = decision
        self._began = decision.now
        self._lines = len(decision.reply.lines)
        self._changes = len(decision.changes)
        self._interruptions = decision.reply.interruptions
        self._series: dict[tuple[str, str], _Series] = {}
        self._holders: dict[str, Thing] = {}
        # Each state that a moment left an actor in, with when, and whose moment it was.
        self._actors: dict[str, list[tuple[int, Actor, str]]] = {}

    def note(self, thing: Thing, work: Due | Routine, first: int, last: int, times: int) -> None:
        """Take over whatever was said and posted since the last note."""
        reply, changes = self._decision.reply, self._decision.changes
        series = self._series.get((thing.id, work.key))
        if series is None:
            series = _Series(work.label, thing, first, periodic=isinstance(work, Routine))
            self._series[thing.id, work.key] = series
        # Work that posts nothing of what it declares, such as an unpaid upkeep, was not done.
        posted = (isinstance(change.event, Posting) for change in changes[self._changes :])
        if not (isinstance(work, Routine) and work.posts) or any(posted):
            series.last = last
            series.times += times
        series.latest = len(series.told)
        if len(reply.lines) > self._lines:
            series.told += [(last, line) for line in reply.lines[self._lines :]]
            del reply.lines[self._lines :]
        series.interrupts |= reply.interruptions > self._interruptions
        for id, event, holder in changes[self._changes :]:
            if isinstance(holder, Actor):
                self._actors.setdefault(id, []).append((last, holder, thing.id))
            if isinstance(event, Posting) and event.amount and isinstance(holder, Thing):
                series.posted[id, event.pool] += event.amount
                series.wears |= event.heading not in _MENDING
                if event.heading is Heading.DAMAGE:
                    series.damages = True
                    series.harms |= id != thing.id or event.pool == "hp"
                self._holders[id] = holder
            elif isinstance(event, DiceRolled) and event.roll.by:
                roller = self._decision.get(event.roll.by, Thing)
                series.players_roll |= bool(roller and is_player_character(roller))
        self._changes, self._interruptions = len(changes), reply.interruptions

    def tell(self, *, dated: bool) -> None:
        lines = self._decision.reply.lines
        if not dated:
            told = (each for series in self._series.values() for each in self._summary(series))
            lines += (line for _, line in sorted(told, key=lambda each: each[0]))
            return
        deaths = list(self._deaths())
        announced = {line.text for _, line in deaths}
        stops: list[Dated] = []
        alerts: list[Dated] = []
        others: list[Dated] = []
        # What the players cannot see is summed apart, so that it does not shape what they can.
        upkeep: dict[tuple[bool, bool], list[tuple[_Series, list[Dated]]]] = {}
        for series in self._series.values():
            rest = []
            for at, line in self._summary(series):
                if announced and line.text in announced:
                    continue
                if line.needs_attention and not line.expiry:
                    (stops if series.interrupts else alerts).append((at, line))
                else:
                    rest.append((at, line))
            if series.is_upkeep:
                key = self._decision.is_concealed(series.thing), series.harms
                upkeep.setdefault(key, []).append((series, rest))
            else:
                others += rest
        sums: list[Line] = []
        for (_, harms), group in sorted(upkeep.items()):
            length = sum(len(rest) for _, rest in group)
            if len(group) > MOST_NAMES if harms else length > MOST_UPKEEP_LINES:
                sums += self._totals([series for series, _ in group], "Harm" if harms else "Wear")
            else:
                others += (each for _, rest in group for each in rest)
        for part in (deaths, stops, alerts, others):
            part.sort(key=lambda each: each[0])
            lines += (replace(line, after=at - self._began) for at, line in part)
        lines += sums

    def _deaths(self) -> Iterator[Dated]:
        table, before = self._decision.unnoted(), self._decision.before.unnoted()
        for id, states in self._actors.items():
            was, now = before.get(id, Actor), table.get(id, Actor)
            if not (was and now and (status := table.status_of(now)).dead):
                continue
            if not before.status_of(was).dead:
                dead = (each for each in states if table.status_of(each[1]).dead)
                at, _, cause = next(dead, states[-1])
                words = phrase("{who} is {status}", who=now, status=public(status.name))
                yield at, Line(words, LineKind.ALERT, cause=cause)

    def _summary(self, series: _Series) -> list[Dated]:
        told, cause = series.told, series.thing.id
        most = MOST_HARM_IN_FULL if series.harms else MOST_TOLD_IN_FULL
        most = MOST_PLAYERS_ROLLS if series.players_roll else most
        if told and series.times <= (1 if all(line.needs_attention for _, line in told) else most):
            return told
        alerts = {line: at for at, line in reversed(told) if line.needs_attention}
        # An alert that is the label itself gives way to the line that counts it.
        own = Line(series.label, LineKind.ALERT, cause=cause)
        kind = LineKind.DETAIL if alerts.pop(own, None) is None else LineKind.ALERT
        summary = Line(self._summed(series), kind, cause=cause)
        # The last firing says how the harm ended, as when someone is dead or stable.
        last = told[series.latest :] if series.harms else []
        ending = [(at, line) for at, line in last if line.kind is not LineKind.ROLL]
        return [
            (series.first, summary),
            *((at, line) for line, at in reversed(alerts.items())),
            *((at, line) for at, line in ending if not line.needs_attention),
        ]

    def _summed(self, series: _Series) -> Words:
        if series.times == 1:
            return series.label
        net = [self._net(id, pool, amount) for (id, pool), amount in series.posted.items()]
        return (
            *series.label,
            *public(f", ×{series.times:,} until +{span(series.last - self._began)}"),
            *omissible(phrase(" ({net})", net=listed(net)) if net else ()),
        )

    def _totals(self, group: list[_Series], losses: str) -> Iterator[Line]:
        for title, wears in ((losses, True), ("Recovery", False)):
            net: Counter[tuple[str, str]] = Counter()
            causes: dict[tuple[str, str], list[str]] = {}
            for series in (each for each in group if each.wears == wears):
                net.update(series.posted)
                for key in series.posted:
                    causes.setdefault(key, []).append(series.thing.id)
            # The players' own come first, so that theirs are never among the "more".
            keys = sorted(net, key=lambda key: not self._decision.is_players(self._holders[key[0]]))
            items = [
                (*self._net(*key, net[key]), *depends_on(*dict.fromkeys(causes[key])))
                for key in keys[:MOST_NAMES]
            ]
            more = len(keys) - len(items)
            if items:
                rest = omissible(private(f" and {more:,} more")) if more else ()
                yield Line((*public(f"{title}: "), *listed(items), *rest))

    def _net(self, id: str, pool: str, amount: int) -> Words:
        holder, text = self._holders[id], f"{pool} {amount:+}"
        secret = pool not in holder.pools or holder.pools[pool].secret
        return phrase(
            "{holder} {net}", holder=holder, net=private(text) if secret else figure(holder, text)
        )
