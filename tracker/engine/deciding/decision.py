"""Deciding one line: a scratch copy of the table that gathers events, rolls and a reply."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import partial
from typing import NamedTuple, TypeVar

from tracker.dice.source import DiceSource
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.frame import Frame, in_frame
from tracker.engine.deciding.inputs import LineInputs
from tracker.engine.deciding.nesting import InnerLines
from tracker.engine.deciding.secret_events import MARKED, LineSecrecy, marked, unrevealed
from tracker.engine.deciding.table import StateT, Table, ThingT
from tracker.engine.deciding.thing_index import ThingIndex, is_listed_alike
from tracker.engine.deciding.unknown_names import name_facts
from tracker.engine.declarations.scheduled import Due
from tracker.engine.events.pools import Posting
from tracker.engine.events.things import Concealed, Moved, Removed
from tracker.engine.state.base import Created, Event, State, apply_event
from tracker.engine.state.things import Actor, Thing
from tracker.errors import Code, OverLimit, Refused
from tracker.structs import replace
from tracker.text import canonical, quote, slip_for

T = TypeVar("T")

MAX_NAME_LENGTH = 60
MAX_EVENTS = 300_000
MAX_MOMENTS = 25_000
MAX_INNER_LINES = 10_000
SCRATCH_ENTRY = 10**9
"""For a decision that is never kept. Ids come from an entry's number, so it is past them all."""


class Change(NamedTuple):
    """An event, the aggregate that it happened to, and that aggregate's state afterwards."""

    id: str
    event: Event
    state: State | None


class Decision(LineSecrecy):
    """Nothing here is kept unless the whole line succeeds, so a rule may refuse at any point."""

    index: ThingIndex
    inputs: LineInputs = in_frame("inputs")
    forced: bool = in_frame("forced")
    overruled: list[str] = in_frame("overruled")
    referenced = in_frame("referenced")

    def __init__(self, table: Table, agenda: Agenda, dice_source: DiceSource, entry: int) -> None:
        self.frame = Frame(lambda: table)
        self._inherited_index = table.lasting_index
        super().__init__(table.catalog, dict(table.states), self._inherited_index or ThingIndex())
        self.agenda = agenda
        self.dice_source = dice_source
        self.entry = entry
        self.changes: list[Change] = []
        # The id of the player's character that typed the line; empty for the GM.
        self.author = ""
        self.most_moments = MAX_MOMENTS
        self.most_inner_lines = MAX_INNER_LINES
        self.inner = InnerLines()
        # What has been set off, and runs once the present command or moment is over.
        self.follow_ups: list[tuple[Thing, Due]] = []
        self._created = 0
        # The state that each change replaced.
        self._replaced: list[State | None] = []

    @staticmethod
    def for_reading(table: Table) -> "Decision":
        """A context for parsing arguments only. Rolling raises NeedsDice."""
        return Decision(table, Agenda(), DiceSource(None), entry=0)

    @property
    def lasting_index(self) -> None:
        """Its own index changes with its events, so another table cannot keep it."""
        return None

    def named(self, name: str) -> Thing | None:
        return None if canonical(name) in self.guessed_names else super().named(name)

    def emit(self, target: StateT, event: Event) -> StateT:
        """Record an event and let every system react. Gives the new state, or the last one."""
        last: StateT = self.state(target.id)
        self._record(target.id, last, event)
        return self.states.get(target.id, last)  # type: ignore[return-value]

    def create(self, kind: type[ThingT], event: Created, *, like: Thing | None = None) -> ThingT:
        """A new thing, at the current place or with the place and secrecy of `like`."""
        id = f"{self.entry}.{self._created}"
        self._created += 1
        self.check_name(event.create(id).name)  # type: ignore[attr-defined]
        self._record(id, None, event)
        thing: ThingT = self.state(id)
        place = like.place if isinstance(like, Actor) else self.story.place
        if isinstance(thing, Actor) and thing.place != place:
            self.emit(thing, Moved(place))
        cause = self.get(self.reply.cause, Thing)
        if self.secret or any(maker and self.is_concealed(maker) for maker in (like, cause)):
            self.emit(thing, Concealed())
        return self.fresh(thing)

    def _record(self, id: str, last: State | None, event: Event) -> None:
        if len(self.changes) >= MAX_EVENTS:
            raise OverLimit(f"That line is over the limit of {MAX_EVENTS:,} events. Split it up.")
        cause = self.reply.cause
        if cause and cause != id and isinstance(event, Posting):
            event = replace(event, cause=cause)
        elif isinstance(event, MARKED):
            event = marked(self, last, event)
        elif isinstance(event, Removed) and (left := unrevealed(self, last)):
            self.emit(self.story, left)
        state = apply_event(id, last, event)
        # A posting's `apply` is final, so only one with a `then` of its own could stray.
        if state is not None and getattr(type(event), "then", None) is not Posting.then:
            _check_balances(last, event, state)
        self._put(id, state)
        self._replaced.append(last)
        self.changes.append(Change(id, event, state))
        for react in self.ruleset.reactions_to(type(event)):
            react(self, self.states.get(id, last), event)

    def _put(self, id: str, state: State | None) -> None:
        old = self.states.get(id)
        if self._unknown_names and name_facts(old) != name_facts(state):
            self._unknown_names = None
        if not is_listed_alike(old, state):
            if self.index is self._inherited_index:
                self.index = self.index.copy()
            self.index.note(old, state)
        if state is None:
            del self.states[id]
        else:
            self.states[id] = state

    def check_name(self, name: str, *, own: Thing | None = None) -> None:
        if not name.strip() or len(name) > MAX_NAME_LENGTH:
            raise Refused(f"A name has from 1 to {MAX_NAME_LENGTH} characters.")
        if "*" in name:
            raise Refused(f"A name cannot hold a *, which stands for several: {quote(name)}.")
        if '"' in name:
            raise Refused(f"A name cannot hold a double quote: {name}. Use ' instead.")
        if canonical(name) in self.guessed_names:
            raise Refused(f"The name {quote(name)} is taken. Use another.")
        holder = self.named(name)
        if holder and not (own and own.id == holder.id):
            raise Refused(f"The name {quote(holder.name)} is taken by a {holder.TAG}. Use another.")

    def require(self, allowed: object, refusal: str) -> None:
        """Enforce a game rule, which `force` overrules. Raise Refused for what nothing allows."""
        if allowed:
            return
        if not self.forced:
            raise Refused(f"{refusal} (force overrules)", Code.RULE)
        self.overruled.append(refusal)

    def check_spelling(self, what: str, word: str, known: Collection[str]) -> None:
        """Refuse an unknown word that is one slip from a known one. `force` keeps it."""
        if word not in known and (meant := slip_for(word, known)):
            self.require(False, f"No {what} {word}. Did you mean {meant}?")

    @contextmanager
    def caused_by(self, id: str) -> Iterator[None]:
        """Mark the lines, postings and rolls of the block as the doing of this thing.

        They are concealed with it, and a correction keeps the rolls with it.
        """
        reply, outer = self.reply, self.reply.cause
        reply.cause = id or outer
        try:
            yield
        finally:
            reply.cause = outer

    @contextmanager
    def undone_if_refused(self) -> Iterator[None]:
        """A refusal in the block takes back the block's own events and words, and is raised."""
        changes, reply = len(self.changes), self.reply
        said = reply.lines, reply.checks, reply.losses, reply.said_once
        lists = [(each, len(each)) for each in said]
        try:
            yield
        except Refused:
            while len(self.changes) > changes:
                self._put(self.changes.pop().id, self._replaced.pop())
            for each, length in lists:
                del each[length:]
            raise

    @contextmanager
    def own_line(self) -> Iterator[None]:
        """Run the block in a new frame, as a line inside the present one."""
        outer = self.frame
        self.frame = inner = outer.inner(partial(self._table_before, outer, len(self.changes)))
        try:
            yield
            outer.overruled += inner.overruled
        finally:
            self.frame = outer
            outer.inputs.names.update(inner.inputs.names)
            outer.reply.interruptions = inner.reply.interruptions

    def _table_before(self, outer: Frame, change: int) -> Table:
        """Made only when asked for: a copy for each line of a crowd would be quadratic."""
        # A copy, so that it notes its reads if the outer table does.
        table = copy(outer.before())
        table.states, table.index = dict(self.states), None
        for (id, _, _), was in zip(
            self.changes[change:][::-1], reversed(self._replaced), strict=False
        ):
            if was is None:
                del table.states[id]
            else:
                table.states[id] = was
        return table

    def take_follow_ups(self) -> Iterator[tuple[Thing, Due]]:
        while self.follow_ups:
            taken, self.follow_ups = self.follow_ups, []
            yield from taken

    def each(self, items: Sequence[T]) -> Sequence[T]:
        """Items that each make their own checks. A forecast takes them one at a time."""
        return items if self.inner.has_sequel else self.dice_source.chosen_from(items)

    def default_doer(self, kind: type[ThingT], or_else: str) -> ThingT:
        """Whoever is to act alone and is standing, for a line that names no doer."""
        match self.acting:
            case [who] if isinstance(who, kind) and not who.down:
                return who
        raise Refused.missing(or_else)

    def require_able(self, actor: Actor) -> None:
        why = self.hindrance(self.fresh(actor))
        self.require(not why, f"{actor.name} is {why}, and cannot act.")

    def require_same_place(self, who: Actor, targets: Iterable[Actor]) -> None:
        for target in targets:
            there, here = self.place_of(target), self.place_of(who)
            self.require(
                there.id == here.id,
                f"{target.name} is at {there.name}, and {who.name} at {here.name}.",
            )


def _check_balances(last: State | None, event: Event, state: State) -> None:
    """Only a posting may change a balance, and only by its amount."""
    if not isinstance(state, Thing):
        return
    before = last.pools if isinstance(last, Thing) else {}
    if state.pools is before:
        return
    for name in before.keys() | state.pools.keys():
        posted = event.amount if isinstance(event, Posting) and event.pool == name else 0
        if state.balance(name) != (before[name].value if name in before else 0) + posted:
            raise TypeError(f"{type(event).__name__} changed {name} without posting to it")
