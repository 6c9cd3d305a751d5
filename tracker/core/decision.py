"""Deciding one line: a scratch copy of the table that gathers events, rolls and words."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from tracker.core.agenda import Agenda
from tracker.core.events.story import DiceRolled
from tracker.core.events.things import Concealed, Moved
from tracker.core.reply import Line, Tone
from tracker.core.state import DICE, Actor, Created, Event, State, Thing, apply_event
from tracker.core.table import StateT, Table
from tracker.dice import odds
from tracker.dice.notation import Dice, parse
from tracker.dice.rolling import evaluate
from tracker.dice.source import Cases, DiceSource, Roll, RollRequest
from tracker.errors import Refused
from tracker.files import read_text, user_path
from tracker.text import canonical, quote

if TYPE_CHECKING:
    from fractions import Fraction

ThingT = TypeVar("ThingT", bound=Thing)
MAX_NAME_LENGTH = 60
MAX_EVENTS = 300_000
MAX_MOMENTS = 25_000


class Change(NamedTuple):
    """An event, the aggregate that it happened to, and that aggregate's state afterwards."""

    id: str
    event: Event
    state: State | None


class Grade(Enum):
    """How an outcome counts towards the odds."""

    SUCCESS = "success"
    FAILURE = "failure"
    DISASTER = "disaster"


class Decision(Table):
    """Nothing here is kept unless the whole line succeeds, so a rule may refuse at any point."""

    def __init__(self, table: Table, agenda: Agenda, dice_source: DiceSource, entry: int) -> None:
        super().__init__(table.ruleset, dict(table.states))
        self.before = table
        self.agenda = agenda
        self.dice_source = dice_source
        self.entry = entry
        self.changes: list[Change] = []
        self.most_moments = MAX_MOMENTS
        self._created = 0

        # The thing that the present rolls are for, so that a correction keeps them with it.
        self.subject = ""
        self.forced = False
        self.secret = False
        self.overruled: list[str] = []
        # What the line's names and files stood for, so that it can be decided again.
        self.names: dict[str, tuple[str, ...]] = {}
        self.recalled_names: Mapping[str, tuple[str, ...]] = {}
        self.files: dict[str, str] = {}
        self.reads_disk = True

        self.title = ""
        self.lines: list[Line] = []
        self.value: object = None
        self.grade: Grade | None = None
        self.hints: list[str] = []
        self.losses: list[str] = []
        self.interruptions: list[str] = []
        self.missing_traits: dict[str, None] = {}

    @staticmethod
    def for_reading(table: Table) -> Decision:
        """One to read a line's words against. It cannot roll."""
        return Decision(table, Agenda(), DiceSource(None), entry=0)

    # Events

    def emit(self, target: StateT, event: Event) -> StateT:
        """Record an event and let every system react. Gives the new state, or the last one."""
        last: StateT = self.states[target.id]  # type: ignore[assignment]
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
        if self.secret or (like and like.concealed):
            self.emit(thing, Concealed())
        return self.fresh(thing)

    def _record(self, id: str, last: State | None, event: Event) -> None:
        if len(self.changes) >= MAX_EVENTS:
            raise Refused(f"That line is over the limit of {MAX_EVENTS:,} events. Split it up.")
        state = apply_event(id, last, event)
        if state is None:
            del self.states[id]
        else:
            self.states[id] = state
        self.changes.append(Change(id, event, state))
        for react in self.ruleset.reactions[type(event)]:
            react(self, self.states.get(id, last), event)

    def check_name(self, name: str, *, own: Thing | None = None) -> None:
        if not name.strip() or len(name) > MAX_NAME_LENGTH:
            raise Refused(f"A name has from 1 to {MAX_NAME_LENGTH} characters.")
        if "*" in name:
            raise Refused(f"A name cannot hold a *, which stands for several: {quote(name)}.")
        holder = self.named(name)
        if holder and not (own and own.id == holder.id):
            raise Refused(f"The name {quote(holder.name)} is taken by a {holder.TAG}. Use another.")

    def find(self, name: str) -> Thing | None:
        """The thing that a word names. A line decided again still means the same one."""
        key = canonical(name)
        recalled = self.recalled_names.get(key)
        thing = (self.get(recalled[0], Thing) if recalled else None) or self.named(name)
        if thing:
            self.names[key] = (thing.id,)
        return thing

    def read_file(self, name: str) -> str:
        if name not in self.files:
            if not (self.reads_disk and os.path.isfile(user_path(name))):  # noqa: PTH113
                raise Refused(f"There is no file {quote(name)}.")
            self.files[name] = read_text(Path(name))
        return self.files[name]

    # Rules

    def require(self, allowed: object, refusal: str) -> None:
        """Enforce a game rule, which `force` overrules. Raise Refused for what nothing allows."""
        if allowed:
            return
        if not self.forced:
            raise Refused(f"{refusal} (force overrules)")
        self.overruled.append(refusal)

    def score(self, thing: Thing, name: str) -> int:
        value = super().score(thing, name)
        if name not in thing.traits and value == 0:
            self.missing_traits[f"{thing.name}'s {name}"] = None
        return value

    # Dice

    def roll(
        self,
        dice: Dice | str,
        purpose: str,
        *,
        by: Thing | None = None,
        bonuses: Mapping[str, int] | None = None,
        dc: int | None = None,
        thresholds: Sequence[int] = (),
        cases: Cases | None = None,
        tell: Callable[[str], None] | None = None,
    ) -> Roll:
        """Roll, record and show the arithmetic.

        `purpose` is a fixed phrase with no names in it: corrections match old dice by it. Odds
        follow from `dc` and `thresholds`, the totals at which the outcome changes, or, where the
        faces matter too, from `cases`.
        """
        added = "".join(f"{n:+}[{why}]" for why, n in (bonuses or {}).items() if n)
        dice = parse(f"{dice}{added}")
        edges = [*thresholds] if dc is None else [dc, *thresholds]
        if edges and not cases:
            cases = partial(_banded, dice, edges)
        request = RollRequest(dice, purpose, by.id if by else "", cases, self.subject)
        if dice.dice_terms:
            roll, working = self.dice_source.roll(request)
            self.emit(self.states[DICE], DiceRolled(roll, dc))
        else:
            total, working = evaluate(dice, int)
            roll = Roll(dice.text, purpose, total)
        if working == "called":
            shown = f"{roll.total} (called)"
        else:
            shown = working if working == str(roll.total) else f"{working} = {roll.total}"
        shown += "" if dc is None else f" vs {dc}"
        if tell:
            tell(shown)
        elif dice.dice_terms or working != str(roll.total):
            self.say(f"{purpose} {dice.text.removesuffix(added)}: {shown}")
        return roll

    def amount(self, dice: Dice | str, purpose: str, *, by: Thing | None = None) -> int:
        """A roll for a quantity. One that comes out below 0 counts as 0."""
        return max(self.roll(dice, purpose, by=by).total, 0)

    # Words

    def headline(self, text: str) -> None:
        """What happened, in a line. Balances are added by the core, so leave them out."""
        self.title = text

    def conclude(self, headline: str, outcome: str, grade: Grade) -> None:
        self.title, self.value, self.grade = f"{headline}: {outcome}", outcome, grade

    def pass_or_fail(self, headline: str, passed: bool) -> bool:
        grade = Grade.SUCCESS if passed else Grade.FAILURE
        self.conclude(headline, grade.value, grade)
        return passed

    def say(self, text: str, *, private: bool = False) -> None:
        self.lines.append(Line(text, private=private))

    def alert(self, text: str, *, private: bool = False) -> None:
        """Something that has run out or needs a ruling. The console keeps it in view."""
        self.lines.append(Line(text, Tone.ALERT, private))

    def interrupt(self, text: str) -> None:
        """An alert that also stops a wait."""
        self.alert(text)
        self.interruptions.append(text)

    def hint(self, text: str) -> None:
        """A few words for the preview. They must not depend on a die."""
        self.hints.append(text)

    def warn_of_loss(self, text: str) -> None:
        """Something is destroyed as a side effect, so the console asks for a second Enter."""
        self.losses.append(text)


def _banded(dice: Dice, edges: Sequence[int]) -> list[tuple[Fraction, Sequence[str]]]:
    return [(chance, [f"t{total}"]) for chance, total in odds.bands(dice, edges)]
