"""What a correction checks and reports about a later step that it carries forward."""

from collections.abc import Iterator, Sequence

from tracker.engine.deciding.decision import Change
from tracker.engine.deciding.table import Table
from tracker.engine.replies.reply import Line, LineKind
from tracker.engine.sheets.differences import shifts
from tracker.engine.state.base import Created, Event
from tracker.engine.state.things import Character, number_in_mob
from tracker.history.attempt import Attempt
from tracker.history.divergence import Divergence, after, applied
from tracker.language.interpreter import balance_lines
from tracker.store.entries import Step
from tracker.structs import replace


def own_words(step: Step) -> list[Line]:
    """A step's reply, without the balances and the bookkeeping."""
    return [line for line in step.reply if line.kind not in (LineKind.CHANGE, LineKind.ASIDE)]


def applied_if_sound(recorded: Sequence[Change], tables: Divergence) -> list[Change] | None:
    """Recorded events on the corrected table. None if they do not fit it, or overrun a pool."""
    old, new = tables.old, tables.new
    events: list[tuple[str, Event]] = [(id, event) for id, event, _ in recorded]
    made = {id for id, event in events if isinstance(event, Created)}
    if any(id not in new.states and id not in made for id, _ in events):
        return None
    try:
        changes = applied(new, events)
    except (KeyError, AttributeError, TypeError):
        return None
    return changes if _overruns(new, changes) <= _overruns(old, recorded) else None


def _overruns(table: Table, changes: Sequence[Change]) -> set[tuple[str, str]]:
    """The pools that the changes leave outside their limits."""
    found = set()
    for shift in shifts(table, after(table, changes), {change.id for change in changes}):
        kind, pool = table.ruleset.pool_type(shift.pool), shift.new
        too_high = pool.max is not None and pool.value > pool.max and not kind.overflows
        if too_high or (pool.value < 0 and not kind.allows_negative):
            found.add((shift.holder.id, shift.pool))
    return found


def kept_step(old: Step, trial: Attempt, changes: Sequence[Change], tables: Divergence) -> Step:
    """The recorded step, with the balances and the reads that it has on the corrected table."""
    old = replace(old, reads=tuple(sorted({*(old.reads or ()), *trial.decision.reads_to_store()})))
    if tables.differing.isdisjoint(old.versions):
        return old
    moved = balance_lines(tables.new, after(tables.new, changes), changes)
    asides = (line for line in old.reply if line.kind is LineKind.ASIDE)
    return replace(old, reply=(*own_words(old), *moved, *asides))


def reply_changes(old: Step, new: Step) -> Iterator[str]:
    """What a step now says differently."""
    if old.reply[0] != new.reply[0]:
        yield f"was: {old.reply[0].text}; now: {new.reply[0].text}"
    was, now = ([line for line in step.reply if line.needs_attention] for step in (old, new))
    yield from (f"no longer: {line.text}" for line in was if line not in now)
    yield from (f"now also: {line.text}" for line in now if line not in was)


def renumbered(step: Step, tables: Divergence) -> Iterator[tuple[str, str]]:
    """The old and the new name of each mook that a step names, and that has another number."""
    for name, ids in step.names.items():
        if "*" not in name and ids and ids[0] in tables.differing:
            was, now = (table.get(ids[0], Character) for table in (tables.old, tables.new))
            if was and now and was.mob == now.mob:
                old, new = number_in_mob(was), number_in_mob(now)
                if old and new and old != new:
                    yield was.name, now.name
