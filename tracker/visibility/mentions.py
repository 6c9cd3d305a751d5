"""What the log says of one thing, as a viewer gets it: the notes, and the last meeting."""

from collections.abc import Iterator
from functools import cached_property

from tracker.engine.state.things import Actor, Place, Thing
from tracker.store import log_index, search_results
from tracker.store.entries import Position
from tracker.store.lineage import END
from tracker.structs import Record
from tracker.text import folded, mentions
from tracker.visibility.entries import WRITTEN, EntryView, entries_at, written_steps
from tracker.visibility.policy import Policy


class Mention(Record):
    """An entry. `session` is 0 between sessions, and `time` is the game's.

    text: a note, a title or a headline. place: where play was, for a meeting only.
    """

    number: int
    session: int
    time: str
    text: str
    place: str = ""
    secret: bool = False


class Mentions:
    """Searches the steps in force, up to and including `last`."""

    def __init__(self, policy: Policy, last: Position = END) -> None:
        self._policy, self._journal = policy, policy.journal
        self._before = min(last, self._journal.last.head) + 1

    def notes(self, thing: Thing) -> Iterator[Mention]:
        """The notes and titles that name it, newest first, even from before it was made."""
        names = self._policy.known_names(thing.id)
        for view in self._views(at for at in self._holding(names) if at in self._written):
            for fact in view.facts:
                if fact.kind in WRITTEN and mentions(folded(fact.text), _folded(names)):
                    yield self._mention(view, fact.text)

    def last_met(self, thing: Thing) -> Mention | None:
        """The latest entry that names it openly while it was in sight where play was."""
        can_be_met = isinstance(thing, Actor | Place) and not self._policy.is_players(thing.id)
        for view in self.naming(thing) if can_be_met else ():
            table = self._journal.table_at(view.position)
            then, here = table.thing(thing.id), table.story.place
            if not then or view.secret or (self._policy.is_gm and table.is_concealed(then)):
                continue
            if here == (then.place if isinstance(then, Actor) else then.id):
                place = self._policy.name_of(here) if self._policy.sees(here, view.position) else ""
                return self._mention(view, view.headline.text if view.headline else "", place)
        return None

    def naming(self, thing: Thing) -> Iterator[EntryView]:
        """The entries that the viewer knows to be about it, newest first."""
        starts = tuple(f"{name}:" for name in self._policy.known_names(thing.id))
        for view in self._views(self._holding(log_index.names_of(self._journal, thing.id))):
            named = (*view.about, *(each for fact in view.facts for each in fact.who))
            if view.note.startswith(starts) or any(each.id == thing.id for each in named):
                yield view

    @cached_property
    def _written(self) -> set[Position]:
        return set(written_steps(self._journal))

    def _holding(self, names: list[str]) -> Iterator[Position]:
        starts = [f" {name}" for name in _folded(names)]
        return (
            search_results.steps_holding(self._journal, starts, self._before)
            if starts
            else iter(())
        )

    def _views(self, positions: Iterator[Position]) -> Iterator[EntryView]:
        return (view for at in positions for view in entries_at(self._policy, [at]))

    def _mention(self, view: EntryView, text: str, place: str = "") -> Mention:
        session = log_index.clock_and_session(self._journal, view.position)[1]
        time = self._policy.table.clock_face(view.clock)
        return Mention(view.number, session, time, text, place, view.secret)


def _folded(names: list[str]) -> list[str]:
    return [words for name in names if (words := folded(name).strip())]
