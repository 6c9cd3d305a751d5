"""Read-only questions about a campaign's log. The faces get this as `Campaign.log`."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgpack

from tracker.engine.deciding.table import Table
from tracker.engine.events.pools import MaximumChanged, Posting
from tracker.engine.replies.phrases import as_sentence
from tracker.engine.replies.reply import Line
from tracker.history import log
from tracker.history.context import entry_number, marks
from tracker.history.log import Filter
from tracker.store import log_index
from tracker.store.entries import Entry, Position, Row, Step, locate, position
from tracker.store.journal import Journal
from tracker.structs import Frozen
from tracker.text import canonical

RECENT = 300
"""How many entries back the questions about recent play look."""

_SESSION_VERBS = ("session", "end session")


class LogItem(Frozen):
    """An entry, or a step in force, as people read it.

    kind: the verb of a line of play, or else the kind of entry.
    standing: empty if it counts as written; else undone, amended or decided again.
    author: the id of the player's character that typed it; empty for the GM.
    stored_at: where it is in the file, for `LogReader.when` and `LogReader.events`.
    """

    number: int
    kind: str
    time: int
    standing: str
    secret: bool
    overruled: bool
    line: str
    reply: Sequence[Line]
    author: str
    stored_at: Position

    @property
    def is_struck_out(self) -> bool:
        return self.standing in ("undone", "amended")


class RecentStep(Frozen):
    """A line of play in force. `named` holds the ids of the things that the GM's line named."""

    number: int
    reply: Sequence[Line]
    named: frozenset[str]
    changes_session: bool
    stored_at: Position


class LogReader:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    @property
    def last(self) -> int:
        """The number of the latest entry; 0 if there is none."""
        return self._journal.last.number

    @property
    def digest(self) -> str:
        return self._journal.digest

    def item(self, number: int) -> LogItem:
        entry = self._journal.entry(number)
        own = entry.steps[0] if entry.is_plain else None
        return LogItem(
            number,
            own.verb if own else entry.kind,
            entry.time,
            log.standing(self._journal, entry),
            bool(own and own.secret),
            bool(own and own.overruled),
            entry.typed,
            entry.answer,
            entry.author,
            position(number, 0),
        )

    def matching(self, wanted: Filter) -> Sequence[int]:
        """The numbers of the entries that pass a filter, in order."""
        return log.matching(self._journal, wanted)

    def in_force(self, wanted: Filter, last: int = 0) -> Iterator[LogItem]:
        """The steps in force that pass a filter, in the order of play; or only the last few."""
        return map(self._step_item, log.matching_in_force(self._journal, wanted)[-last:])

    def _step_item(self, at: Position) -> LogItem:
        step = self._journal.step(at)
        time = self._journal.entry(step.number).time
        return LogItem(
            step.number,
            step.verb,
            time,
            "",
            step.secret,
            step.overruled,
            step.line,
            step.reply,
            step.author,
            at,
        )

    def when(self, item: LogItem | RecentStep) -> tuple[int, int]:
        """The game clock and the session after it. The session is 0 between sessions."""
        return log_index.clock_and_session(self._journal, item.stored_at)

    def author_name(self, item: LogItem) -> str:
        player = log.last_known(self._journal, item.author) if item.author else None
        return player.name if player else "a player" if item.author else "GM"

    def clock_before(self, step: RecentStep) -> int:
        before = self._journal.step_before(step.stored_at)
        return log_index.clock_and_session(self._journal, before)[0]

    def events(self, item: LogItem) -> list[dict[str, Any]]:
        """The events of an entry or a step, as plain data."""
        number, place = locate(item.stored_at)
        rows = self._journal.events_of(self._journal.entry(number), place)
        return list(map(self._plain_event, rows))

    def _plain_event(self, row: Row) -> dict[str, Any]:
        id, version, topic, data = row
        event, fields = self._journal.streams.codec.decode_event(topic, data), msgpack.unpackb(data)
        if isinstance(event, Posting | MaximumChanged) and not isinstance(event.reason, str):
            fields["reason"] = as_sentence(event.reason)
        name = type(event).__name__
        return {"event": name, "stream": id, "version": version, "topic": topic, "data": fields}

    def recent_steps(self, after: int) -> Iterator[RecentStep]:
        """The steps in force that were played since an entry, newest first."""
        journal, first = self._journal, max(after, self.last - RECENT) + 1
        for at in reversed(journal.lineage.steps_from(position(first, 0))[-RECENT:]):
            if (step := journal.step(at)).number >= first:
                named = frozenset(step.named_ids)
                yield RecentStep(step.number, step.reply, named, step.verb in _SESSION_VERBS, at)

    def first_assumed(self, item: LogItem) -> set[str]:
        """The keys of the assumed numbers that this item is the first of its session to report.

        Only the last `RECENT` entries before it are looked at.
        """
        keys = {key for line in item.reply for key in line.assumed}
        for number in range(item.number - 1, max(item.number - RECENT, 0), -1):
            if not keys:
                break
            entry = self._journal.entry(number)
            if step := self._plain_step_in_force(entry):
                keys.difference_update(*(line.assumed for line in step.reply))
                if step.verb in _SESSION_VERBS:
                    break
        return keys

    def _plain_step_in_force(self, entry: Entry) -> Step | None:
        journal = self._journal
        stands = entry.is_plain and (
            entry.head in journal.lineage or journal.in_force(entry.number)
        )
        return entry.steps[0] if stands else None

    def table_after(self, number: int) -> Table:
        return self._journal.table_after(number)

    def number_of(self, name: str) -> int:
        """The entry that a number, a mark or `last` names."""
        return entry_number(self._journal, name)

    def line_in_force(self, name: str) -> str:
        """The line of an entry (a number, or `last`) as it now stands; empty if it has none."""
        journal = self._journal
        at: Position | None = journal.last.head
        if canonical(name) != "last":
            at = journal.in_force(int(name)) if 0 < int(name) <= self.last else None
        return journal.step(at).line if at else ""

    def marks(self) -> list[tuple[str, int]]:
        """Each mark's name and entry."""
        return list(marks(self._journal).values())

    def abandoned(self) -> list[tuple[int, int]]:
        """The first and last entry of each stretch that is no longer in force, newest first."""
        stretches: list[tuple[int, int]] = []
        for number in log_index.plays_not_in_force(self._journal):
            follows = stretches and stretches[-1][1] == number - 1
            stretches.append((stretches.pop()[0] if follows else number, number))
        return stretches[::-1]

    def step_by(self, number: int, unit: str, forward: bool) -> int:
        """The first entry of the next turn, scene or session, or of the one before."""
        start = number if forward else max(number - 1, 0)
        found = log_index.next_different(self._journal, start, unit, forward=forward)
        return min(found or self.last, self.last) if forward else (found or 0) + 1
