"""Which things the players do not know of."""

from collections.abc import Iterable
from functools import cached_property

from tracker.core.state import Thing
from tracker.core.table import Table
from tracker.history.log import last_known
from tracker.reports.spans import Span
from tracker.store.journal import Journal
from tracker.store.lineage import END


class Secrecy:
    """A thing is unknown if it was concealed as the span ended, is now, or was when removed."""

    def __init__(self, journal: Journal, span: Span) -> None:
        self._journal, self._span = journal, span

    @cached_property
    def _closing(self) -> Table:
        end = self._span.end[0]
        return self._journal.table if end == END else self._journal.table_at(end)

    def hides(self, id: str) -> bool:
        states = (last_known(self._journal, id), self._closing.get(id, Thing))
        return any(state and state.concealed for state in states)

    def hidden_names(self, met: Iterable[str]) -> list[str]:
        """Every name, folded, that any unknown thing has had: among those met, or still here."""
        ids = set(filter(self.hides, {*met, *self._closing.states, *self._journal.table.states}))
        named = self._journal.database.rows("SELECT name, id FROM names") if ids else []
        own = (name for name, id in named if id in ids)
        return list(own)
