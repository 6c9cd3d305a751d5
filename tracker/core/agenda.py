"""What is due for each thing. It is derived from state, and worked out again only on a change."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from tracker.core.hooks import Due, Routine, UntimedNotice
from tracker.core.state import Deadline, Fight, State, Thing, Value
from tracker.core.table import Table, ThingT


@dataclass(slots=True)
class Plan:
    """`assumed` holds the stand-in numbers behind each due or routine, by its key."""

    thing: Thing
    dues: dict[str, Due] = field(default_factory=dict)
    routines: dict[str, Routine] = field(default_factory=dict)
    notices: list[UntimedNotice] = field(default_factory=list)
    assumed: dict[str, dict[str, Value]] = field(default_factory=dict)


def falls_at(deadline: Deadline, fight: Fight) -> int:
    """The clock reading by which a deadline has passed, given whose turn it is."""
    if deadline.rank is None or deadline.fight != fight.number or not fight.running:
        return deadline.at
    turn_has_come = fight.turn is not None and fight.turn >= deadline.rank
    return deadline.at if turn_has_come else deadline.at + 1


def next_tick(cycle: tuple[int, int], now: int) -> int:
    began, period = cycle
    return now + period - (now - began) % period


class _WatchedTable(Table):
    """Notes which ids, and which kinds as a whole, a schedule reads."""

    def __init__(self, table: Table) -> None:
        super().__init__(table.catalog, table.states)
        self.read: set[object] = set()

    def state(self, id: str) -> Any:
        self.read.add(id)
        return self.states.get(id)

    def things(self, kind: type[ThingT]) -> list[ThingT]:
        self.read.add(kind)
        return super().things(kind)


class Agenda:
    """A memo keyed on the identity of immutable states, so it is right for any table."""

    def __init__(self) -> None:
        self.plans: dict[str, Plan] = {}
        self.replanned: set[str] = set()
        self._seen: dict[str, State] = {}
        self._reads: dict[str, set[object]] = {}
        self._readers: defaultdict[object, set[str]] = defaultdict(set)

    def update(self, table: Table) -> None:
        seen, states = self._seen, table.states
        changed = [state for id, state in states.items() if seen.get(id) is not state]
        seen.update((state.id, state) for state in changed)
        if len(seen) > len(states):
            changed += [seen.pop(id) for id in seen.keys() - states.keys()]
        stale = {state.id for state in changed}
        for state in changed:
            stale |= self.readers_of(state)
        for id in stale:
            self._plan(table, id)

    def readers_of(self, state: State) -> set[str]:
        """The other things whose plans depend on this one."""
        readers: set[str] = set()
        for key in self._readers.keys() & (state.id, *type(state).__mro__):
            readers |= self._readers[key]
        readers.discard(state.id)
        return readers

    def _plan(self, table: Table, id: str) -> None:
        self.plans.pop(id, None)
        for key in self._reads.pop(id, ()):
            self._readers[key].discard(id)
        thing = table.states.get(id)
        if not isinstance(thing, Thing):
            return
        self.replanned.add(id)
        if thing.offstage:
            return
        watched, plan = _WatchedTable(table), Plan(thing)
        for schedule in table.ruleset.schedules:
            watched.assumed.clear()
            for item in schedule(watched, thing):
                if isinstance(item, UntimedNotice):
                    plan.notices.append(item)
                    continue
                if isinstance(item, Due):
                    plan.dues[item.key] = item
                else:
                    plan.routines[item.key] = item
                if watched.assumed:
                    plan.assumed[item.key], watched.assumed = watched.assumed, {}
        if plan.dues or plan.routines or plan.notices:
            self.plans[id] = plan
        self._reads[id] = watched.read
        for key in watched.read:
            self._readers[key].add(id)
