"""What a line says back: typed lines and outcomes, and the text that the faces make of them."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum
from itertools import groupby
from typing import ClassVar

from tracker.engine.replies.phrases import Verdict, Words, as_sentence, depends_on, phrase, private
from tracker.engine.state.durations import span
from tracker.engine.state.effects import Term
from tracker.engine.state.things import Thing
from tracker.structs import Record


class LineKind(IntEnum):
    """The numbers are stored."""

    DETAIL = 0
    CHANGE = 1  # a balance that moved
    ALERT = 2  # something ran out or went off
    ASIDE = 3  # bookkeeping
    HEADLINE = 4
    ROLL = 5
    ADVICE = 6  # for the GM
    RULING = 7  # the GM has something to decide


class Line(Record, array_like=True):
    """One line of a reply; the first is its headline.

    words: a plain string is a finished sentence, which says nothing of who may read it.
    private: it is the GM's, whatever its words.
    cause: the id of the thing whose turn, timer or effect brought it about.
    after: how many seconds into a wait it happened.
    assumed: the keys of the assumed rule numbers that it reports.
    expiry: it only says that an effect has run out.
    """

    words: str | Words
    kind: LineKind = LineKind.DETAIL
    private: bool = False
    cause: str = ""
    after: int | None = None
    assumed: tuple[str, ...] = ()
    expiry: bool = False

    @property
    def text(self) -> str:
        sentence = self.words if isinstance(self.words, str) else as_sentence(self.words)
        return sentence if self.after is None else f"+{span(self.after)}: {sentence}"

    @property
    def needs_attention(self) -> bool:
        return self.kind in (LineKind.ALERT, LineKind.RULING)


def joined(lines: Iterable[Line]) -> list[Line]:
    """The lines as they are shown, with neighbouring changes of balance run together."""
    shown: list[Line] = []
    for kind, run in groupby(lines, key=lambda line: line.kind):
        if kind is LineKind.CHANGE:
            shown.append(Line(" · ".join(line.text for line in run), kind))
        else:
            shown += run
    return shown


def as_text(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in joined(lines))


class Grade(StrEnum):
    """How an outcome counts towards the odds."""

    SUCCESS = "success"
    FAILURE = "failure"
    DISASTER = "disaster"


class Outcome(Record, array_like=True):
    """How a line or a check came out. `name` is its value; `quality` is a word such as superior."""

    SUCCESS: ClassVar["Outcome"]
    FAILURE: ClassVar["Outcome"]
    HIT: ClassVar["Outcome"]
    MISS: ClassVar["Outcome"]
    CRITICAL: ClassVar["Outcome"]

    name: str
    grade: Grade
    quality: str = ""

    @property
    def passed(self) -> bool:
        return self.grade is Grade.SUCCESS

    @property
    def words(self) -> Words:
        return (Verdict(str(self), self.passed),)

    def __str__(self) -> str:
        return f"{self.quality} {self.name}".strip()


Outcome.SUCCESS = Outcome("success", Grade.SUCCESS)
Outcome.FAILURE = Outcome("failure", Grade.FAILURE)
Outcome.HIT = Outcome("hit", Grade.SUCCESS)
Outcome.MISS = Outcome("miss", Grade.FAILURE)
Outcome.CRITICAL = Outcome("critical", Grade.SUCCESS)


class Check(Record, array_like=True):
    """One check, as it came out. Its id is its step, its roller, and its place among theirs.

    terms: the stat and what was added to it. target: the DC or difficulty, if it had one.
    total: what the dice came to. degree, critical: the game's measure of how well it went.
    """

    who: str
    purpose: str
    terms: tuple[Term, ...]
    target: int | None
    total: int
    faces: tuple[int, ...]
    outcome: Outcome | None
    degree: int = 0
    critical: bool = False

    @property
    def passed(self) -> bool:
        return self.outcome is not None and self.outcome.passed

    @property
    def verdict(self) -> Outcome:
        """The outcome of a check that had a target."""
        assert self.outcome is not None
        return self.outcome


class ReplyDraft:
    """The reply to one line, while it is being decided.

    Methods that take a template make lines that players may get to see: see `phrase`. Those that
    take a sentence make lines for the GM alone.
    """

    def __init__(self) -> None:
        self.title = Line((), LineKind.HEADLINE)
        self.lines: list[Line] = []
        self.value: object = None
        self.outcome: Outcome | None = None
        self.checks: list[Check] = []
        self.cause = ""
        self.hints: list[str] = []
        self.losses: list[str] = []
        self.without_effect: list[str] = []
        self.said_once: list[str] = []
        self.interruptions = 0

    def headline(self, template: str, /, **values: object) -> None:
        """What happened, in a line. The interpreter adds the balances, so leave them out."""
        self.title = Line(phrase(template, **values), LineKind.HEADLINE)

    def conclude(self, outcome: Outcome, template: str, /, **values: object) -> None:
        """A headline that ends in an outcome, which is also the line's value."""
        words = (*phrase(template, **values), ": ", *outcome.words)
        self.title = Line(words, LineKind.HEADLINE)
        self.value, self.outcome = outcome.name, outcome

    def say(self, template: str, /, **values: object) -> None:
        self.add(phrase(template, **values))

    def show_roll(self, template: str, /, **values: object) -> None:
        """A roll's arithmetic, which the faces set apart from other lines."""
        self.add(phrase(template, **values), LineKind.ROLL)

    def alert(self, template: str, /, **values: object) -> None:
        """Something that has run out or gone off. The console keeps it in view."""
        self.add(phrase(template, **values), LineKind.ALERT)

    def interrupt(self, template: str, /, **values: object) -> None:
        """An alert that also stops a wait."""
        self.alert(template, **values)
        self.interruptions += 1

    def add(self, words: str | Words, kind: LineKind = LineKind.DETAIL) -> None:
        self.lines.append(Line(words, kind, cause=self.cause))

    def answer(self, sentence: str) -> None:
        """The headline of a question, or of bookkeeping."""
        self.title = Line(sentence, LineKind.ADVICE)

    def no_effect(self, word: str, why: str) -> None:
        """Tell the GM, once, that a word of the line was understood and made no difference."""
        text = f"{word} changes nothing: {why}"
        if text not in self.said_once:
            self.without_effect.append(text)
        self.advise_once(text)

    def advise(self, *sentences: str) -> None:
        """A line for each."""
        for sentence in sentences:
            self.add(sentence, LineKind.ADVICE)

    def advise_once(self, sentence: str) -> None:
        """Advice that would otherwise be repeated for each of many things."""
        if sentence not in self.said_once:
            self.said_once.append(sentence)
            self.advise(sentence)

    def ask_ruling(
        self, sentence: str, *, about: Iterable[Thing] = (), stops_wait: bool = False
    ) -> None:
        """Something for the GM to decide. It stays in view until a line names one of `about`."""
        named = depends_on(*(thing.id for thing in about))
        self.add((*private(sentence), *named) if named else sentence, LineKind.RULING)
        self.interruptions += stops_wait

    def hint(self, sentence: str) -> None:
        """A few words for the preview. They must not depend on a die."""
        self.hints.append(sentence)

    def warn_of_loss(self, what: str) -> None:
        """Something is destroyed as a side effect, so the console asks for a second Enter."""
        self.losses.append(what)
