"""What a line looks at, so that a correction can tell which later steps it cannot affect.

A stored read is an aggregate's id, `*` and a kind's tag for every thing of that kind, `@` and a
canonical name that nothing had, or `?` where a step's reads were never recorded.
"""

from collections.abc import Iterator

from tracker.dice.source import DiceSource
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.deciding.watched_table import Read, WatchedTable, name_read, watching
from tracker.engine.events.story import FIXTURES
from tracker.engine.state.base import State
from tracker.engine.state.things import Thing
from tracker.store.entries import UNRECORDED

ALWAYS_READ = frozenset(FIXTURES)
"""Nearly every line reads these, so they are not stored."""

EVERY_THING = "*"
_MOST_STORED = 24


def _stored(read: Read) -> str:
    if isinstance(read, str):
        return read
    return EVERY_THING + ("" if read is Thing else read.TAG)


def reads_that_see(was: State | None, now: State | None) -> Iterator[str]:
    """The stored reads that can tell two unequal states of one aggregate apart."""
    yield UNRECORDED
    for state in filter(None, (was, now)):
        yield state.id
        if isinstance(state, Thing):
            yield from (_stored(kind) for kind in type(state).__mro__ if issubclass(kind, Thing))
    names = [name_read(state.name) if isinstance(state, Thing) else "" for state in (was, now)]
    if names[0] != names[1]:
        yield from filter(None, names)


class WatchedDecision(WatchedTable, Decision):
    """A decision that notes its reads, including those of `before`."""

    def __init__(self, table: Table, agenda: Agenda, dice_source: DiceSource, entry: int) -> None:
        before = watching(table)
        self.reads = before.reads
        super().__init__(before, agenda, dice_source, entry)

    def reads_to_store(self) -> tuple[str, ...]:
        """The reads that a step's events and names do not already imply.

        Too many to store are widened to every thing, since leaving one out would lose a change.
        """
        implied = {*(change.id for change in self.changes), *self.inputs.named_ids}
        reads = set(map(_stored, self.reads)) - ALWAYS_READ - implied - {""}
        return (EVERY_THING,) if len(reads) > _MOST_STORED else tuple(sorted(reads))
