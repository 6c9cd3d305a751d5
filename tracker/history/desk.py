"""A decision that can also see the journal, and naming entries in it."""

from collections.abc import Iterable
from typing import Annotated

from tracker.core.agenda import Agenda
from tracker.core.events.story import DiceRolled
from tracker.core.play import Change, Play
from tracker.core.table import Table
from tracker.core.values import as_number
from tracker.dice.cup import Cup, Retelling
from tracker.errors import Refused, unknown
from tracker.language.binding import Binding
from tracker.language.interpreter import reply_lines
from tracker.language.kinds import Earlier, Kind, Suggestion
from tracker.language.registry import Registry
from tracker.store.entries import Step
from tracker.store.journal import Draft, Journal
from tracker.text import fold


class Desk(Play):
    """A command that wants an entry other than a plain line of play leaves it in `draft`.

    With `rehearse`, the console shows the whole reply and asks before anything is written.
    """

    def __init__(self, journal: Journal, registry: Registry, agenda: Agenda, cup: Cup) -> None:
        super().__init__(journal.table, agenda, cup, journal.last.number + 1)
        self.journal = journal
        self.registry = registry
        self.draft: Draft | None = None
        self.rehearse = False


def step_of(binding: Binding, play: Play, line: str, expanded: str) -> tuple[Step, list[Change]]:
    cup = play.cup
    step = Step(
        play.entry,
        binding.command.verb,
        line,
        tuple(reply_lines(binding, play)),
        names=play.names,
        rolls=sum(isinstance(change.event, DiceRolled) for change in play.changes),
        secret=play.secret,
        overruled=bool(play.overruled),
        spare_faces=tuple(cup.spare_faces if isinstance(cup, Retelling) else cup.typed),
        spare_rolls=tuple(cup.kept),
        expanded="" if expanded == line else expanded,
        files=play.files,
    )
    return step, play.changes


class EntryKind(Kind):
    about = "an entry's number, a mark, or last"

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return [Suggestion("last", "the latest entry")]


EntryName = Annotated[str, EntryKind()]


def marks(journal: Journal) -> dict[str, tuple[str, int]]:
    """Each mark as it was typed, and its entry, by folded name."""
    sql = "SELECT name, entry FROM marks WHERE entry <= ? ORDER BY entry"
    rows = journal.database.rows(sql, [journal.last.number])
    return {fold(name): (name, entry) for name, entry in rows}


def entry_number(journal: Journal, name: str) -> int:
    last = journal.last.number
    number = last if fold(name) == "last" else as_number(name.removeprefix("#"))
    if number is None:
        known = marks(journal)
        if fold(name) not in known:
            raise unknown("entry or mark", name, ["last", *(typed for typed, _ in known.values())])
        return known[fold(name)][1]
    if not 1 <= number <= last:
        there = f"Entries run from 1 to {last}." if last else "Nothing has happened yet."
        raise Refused(f"There is no entry #{number}. {there}")
    return number
