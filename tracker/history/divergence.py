"""The table as it was and as corrected, advanced side by side."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.decision import Change
from tracker.engine.deciding.table import Table
from tracker.engine.state.base import CLOCK, FIGHT, Event, State, apply_event
from tracker.history.new_routines import AgendaWithout, Routines, new_routines
from tracker.history.step_reads import ALWAYS_READ, reads_that_see
from tracker.store.entries import Step


def applied(table: Table, events: Iterable[tuple[str, Event]]) -> list[Change]:
    """What recorded events make of a table, which is left as it is."""
    changes: list[Change] = []
    latest: dict[str, State | None] = {}
    for id, event in events:
        latest[id] = apply_event(id, latest[id] if id in latest else table.states.get(id), event)
        changes.append(Change(id, event, latest[id]))
    return changes


def after(table: Table, changes: Iterable[Change]) -> Table:
    result = Table(table.catalog, dict(table.states))
    _update(result, changes)
    return result


def _update(table: Table, changes: Iterable[Change]) -> None:
    for id, _, state in changes:
        if state is None:
            table.states.pop(id, None)
        else:
            table.states[id] = state


class Divergence:
    """`differing` holds the ids whose states are not equal on the two tables."""

    def __init__(self, old: Table, new: Table) -> None:
        self.old = Table(old.catalog, dict(old.states))
        self.new = Table(new.catalog, dict(new.states))
        self.old_agenda, self.new_agenda = Agenda(), Agenda()
        self._recorded_agenda = Agenda()
        # Plans for the corrected table one step ahead, and the ids changed since they were made.
        self._ahead, self._moved = Agenda(), set(new.states)
        self._left_out: Routines = frozenset()
        self.differing: set[str] = set()
        # The reads that can tell the tables apart: for each differing id, and counted over all.
        self._telling: dict[str, set[str]] = {}
        self._telling_counts: Counter[str] = Counter()
        self._compare(old.states.keys() | new.states.keys())

    def advance(self, old: Sequence[Change], new: Sequence[Change]) -> None:
        """Take one step on each table. Give the same list twice if nothing in it differs."""
        _update(self.old, old)
        _update(self.new, new)
        self._moved.update(change.id for change in new)
        if old is not new:
            self._compare({change.id for change in (*old, *new)})

    def agendas_for(self, recorded: Sequence[Change]) -> tuple[Agenda, Agenda]:
        """An agenda for each table, without the routines that were added since the step ran."""
        left_out = new_routines(after(self.old, recorded), self._recorded_agenda)
        if left_out != self._left_out:
            self._left_out = left_out
            self.old_agenda, self.new_agenda = AgendaWithout(left_out), AgendaWithout(left_out)
        return self.old_agenda, self.new_agenda

    def _compare(self, ids: Iterable[str]) -> None:
        old, new = self.old.states, self.new.states
        for id in ids:
            self._telling_counts.subtract(self._telling.pop(id, ()))
            if old.get(id) == new.get(id):
                self.differing.discard(id)
            else:
                self.differing.add(id)
                self._telling[id] = set(reads_that_see(old.get(id), new.get(id)))
                self._telling_counts.update(self._telling[id])

    def reaches(self, step: Step, reads: Iterable[str], recorded: Sequence[Change]) -> bool:
        """Whether a step with these reads could go otherwise on the corrected table."""
        seen = (*ALWAYS_READ, *step.versions, *step.named_ids, *reads)
        return any(map(self._telling_counts.get, seen)) or self._reaches_schedule(recorded)

    def _reaches_schedule(self, recorded: Sequence[Change]) -> bool:
        """Whether the scheduler could act otherwise after this step on the corrected table.

        It could if the step moves time or the turn while a plan depends on something that
        differs, or if it changes a thing whose new plan would. A step's stored reads leave out
        those of schedules, so the plans are made here.
        """
        states = {id: state or self.old.states.get(id) for id, _, state in recorded}
        if CLOCK in states or FIGHT in states:
            for agenda, table in (self.old_agenda, self.old), (self.new_agenda, self.new):
                agenda.update(table)
                plans = (agenda.plans.get(id) for id in self._planned_from_differing(agenda))
                if any(plan and (plan.dues or plan.routines) for plan in plans):
                    return True
        agenda = self._ahead
        agenda.update_only(after(self.new, recorded), self._moved.union(states))
        self._moved = set(states)
        replanned = set(states).union(*map(agenda.readers_of, filter(None, states.values())))
        return not replanned.isdisjoint(self._planned_from_differing(agenda))

    def _planned_from_differing(self, agenda: Agenda) -> set[str]:
        """The things that differ, and those whose plans read one that does."""
        states = (self.new.states.get(id) or self.old.states[id] for id in self.differing)
        return self.differing.union(*map(agenda.readers_of, states))
