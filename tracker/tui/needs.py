"""What still needs the GM: the table's unsettled states, open rulings, and fresh alerts."""

from collections.abc import Collection, Iterator

from tracker.engine.deciding.table import Table
from tracker.engine.replies.phrases import Name
from tracker.engine.replies.reply import Line, LineKind
from tracker.engine.sheets import overview
from tracker.engine.state.base import GM_ONLY
from tracker.engine.state.things import Thing
from tracker.history.log_reader import LogReader
from tracker.structs import Frozen, replace

LinePlace = tuple[int, int]
"""A step's number, and the place of a line in its reply."""

_RULING, _ALERT, _EXPIRY = range(3)


class Notice(Frozen):
    """One item of Needs you.

    answer: the line that settles it. source: where the log says it, if Esc can clear it.
    is_news: it only says that an effect has run out.
    """

    text: str
    answer: str = ""
    source: LinePlace | None = None
    is_news: bool = False


def notices(
    table: Table, log: LogReader, after: int, cleared: Collection[LinePlace]
) -> list[Notice]:
    """Most urgent first. The log is read from the entry `after`, leaving out `cleared` lines."""
    needs = overview.needs(table)
    lasting = [Notice(need.text, need.answer) for need in needs]
    logged = _from_log(table, log, after, {need.about for need in needs})
    ranked = sorted(logged, key=lambda pair: pair[0])
    return [*lasting, *(notice for _, notice in ranked if notice.source not in cleared)]


def _from_log(
    table: Table, log: LogReader, after: int, in_need: set[str]
) -> Iterator[tuple[int, Notice]]:
    """Rulings rank first, then alerts, then effects that have run out; each newest first."""
    named_since: set[str] = set()
    seen: set[object] = set()
    for step in log.recent_steps(after):
        lines = [(place, line) for place, line in enumerate(step.reply) if line.needs_attention]
        ended, began = (log.when(step)[0], log.clock_before(step)) if lines else (0, 0)
        found = []
        for place, line in sorted(lines, key=lambda pair: pair[1].after or 0)[::-1]:
            named, undated = _subjects(line), replace(line, after=None).text
            subjects = set(named)
            # "Vex is down" adds nothing to "Vex is dying".
            is_repeat = not (line.expiry or in_need.isdisjoint(named[:1]))
            is_open = not is_repeat and subjects.isdisjoint(named_since)
            if line.kind is LineKind.RULING:
                # A plain sentence is about nothing in particular, so no line settles it.
                is_open, rank = is_open or isinstance(line.words, str), _RULING
                is_open &= not subjects or bool(table.existing(subjects, Thing))
            else:
                # What ran out early in a long wait is old already when the wait ends.
                at = began + line.after if line.expiry and line.after is not None else ended
                is_open &= table.now - at <= table.round_length
                rank = _EXPIRY if line.expiry else _ALERT
            # The latest alert about a thing stands for the earlier ones.
            topic = frozenset(subjects) if subjects and rank == _ALERT else undated
            if is_open and topic not in seen:
                seen.add(topic)
                found.append((rank, Notice(undated, "", (step.number, place), line.expiry)))
        yield from sorted(found, key=lambda pair: pair[1].source or ())
        if step.changes_session:
            return
        named_since |= step.named


def _subjects(line: Line) -> list[str]:
    """The ids of the things that a line names, in order, or else of the one that caused it."""
    words = () if isinstance(line.words, str) else line.words
    named = [piece.id for piece in words if isinstance(piece, Name)]
    return named or [*{line.cause} - {"", GM_ONLY}]
