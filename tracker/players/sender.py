"""The player who sends a line: what they know, what is theirs, and which dice they roll."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

from tracker.dice.source import DiceSource, Face, Roll, RollRequest
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.inputs import Masked, masking
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Need
from tracker.engine.sheets.overview import needs
from tracker.engine.state.things import Actor, Group, Thing
from tracker.language.binding import Binding
from tracker.language.declarations.commands import Param
from tracker.players.macros import with_own_words_marked
from tracker.store.journal import Journal
from tracker.store.sharing import SharingFile
from tracker.structs import Struct
from tracker.text import quote
from tracker.visibility.known import known_table
from tracker.visibility.policy import Policy, Viewer


class Knowledge:
    """One state of the campaign as a viewer knows it. Players who know the same share one.

    Trials on each table share an agenda, so that its plans are worked out only once.
    """

    def __init__(self, policy: Policy) -> None:
        self.policy, self.table = policy, known_table(policy)
        self.agenda, self.real_agenda = Agenda(), Agenda()

    @cached_property
    def needs(self) -> list[Need]:
        return needs(self.table)


class Sender:
    """`real` is the whole table, and `known` is the table as the player knows it."""

    def __init__(self, knowledge: Knowledge, id: str) -> None:
        self.knowledge, self.id = knowledge, id
        self.policy, self.known = knowledge.policy, knowledge.table
        self.journal, self.real = self.policy.journal, self.policy.table

    @classmethod
    def of(cls, journal: Journal, id: str) -> Self:
        return cls(Knowledge(Policy(journal, Viewer(player=id))), id)

    @cached_property
    def own(self) -> dict[str, Actor]:
        """Their character, and then what it owns, as they know them."""
        things = sorted(self.known.things(Actor), key=lambda actor: actor.id != self.id)
        return {each.id: each for each in things if self.policy.belongs_to(each.id, self.id)}

    @property
    def in_play(self) -> bool:
        return self.id in self.own and self.policy.is_players(self.id)

    @property
    def may_act(self) -> bool:
        return self.in_play and self.real.rule("players") != "off"

    @property
    def word(self) -> str:
        """Their character's name, as a line takes it."""
        return quote(self.own[self.id].name)

    @cached_property
    def usual_doer(self) -> Actor:
        """Whichever of their things is to act, or else their character."""
        acting = [each.id for each in self.known.acting if each.id in self.own]
        return self.own[self.id if self.id in acting or not acting else acting[0]]

    @property
    def has_line_to_come(self) -> bool:
        """Whether a request of theirs, other than a change to a roll, is unsettled."""
        verbs = {each.pinned.split()[0] for each in SharingFile(self.journal).unsettled(self.id)}
        return bool(verbs - self.real.ruleset.roll_changes.keys())

    def shares(self, thing: Thing) -> bool:
        """Whether it is a group of theirs, such as the party with its purse."""
        return isinstance(thing, Group) and self.id in thing.members

    def dice(self, others: DiceSource) -> DiceSource:
        return _TypedForOwnRolls(others, {"", *self.own})


class _TypedForOwnRolls(DiceSource):
    """Typed faces go only to the player's own rolls. `others` gives every other die."""

    def __init__(self, others: DiceSource, rollers: set[str]) -> None:
        super().__init__(None)
        self.untyped_purposes = others.untyped_purposes
        self._others, self._rollers = others, rollers

    def _takes_typed(self, request: RollRequest) -> bool:
        return bool(self.typed) and request.by in self._rollers

    def roll(self, request: RollRequest) -> tuple[Roll, str]:
        return super().roll(request) if self._takes_typed(request) else self._others.roll(request)

    def face(self, request: RollRequest, die: str) -> Face:
        if self._takes_typed(request):
            return super().face(request, die)
        return self._others.face(request, die)


class Intent(Struct):
    """A player's line that has passed every check, and has rolled nothing yet.

    pinned: in the player's names, with its doer and entry spelled out. line: in the GM's names.
    named: the ids of the things in it. masked: the secrets that it has guessed at.
    binding: the line as bound on the known table, if it is one of play.
    own_words: the arguments of a macro that are the player's own words.
    reaches_out: it names, or could change, what is not the player's own.
    needs_consent: it waits for the GM even when players are free.
    """

    sender: Sender
    pinned: str
    line: str
    named: tuple[str, ...]
    masked: tuple[Masked, ...] = ()
    binding: Binding | None = None
    own_words: Sequence[Param] = ()
    reaches_out: bool = False
    needs_consent: bool = False

    @property
    def table(self) -> Table:
        """The one to decide it on."""
        return masking(self.sender.real, self.masked)

    @property
    def marked_line(self) -> str:
        """`line` as it is decided, now and in any correction."""
        return with_own_words_marked(self.line, self.own_words, self.sender.real)

    @property
    def waits(self) -> bool:
        is_free = self.sender.real.rule("players") == "free"
        return self.needs_consent or (self.reaches_out and not is_free)
