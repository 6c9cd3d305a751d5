"""Where one line's faces come from: typed in, kept from before, asked for, or random."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from tracker.dice.notation import Dice, faces_of
from tracker.dice.rolling import evaluate
from tracker.dice.totals import bounds, can_total
from tracker.errors import Refused
from tracker.record import Record
from tracker.text import counted

Face = tuple[str, int, bool]
"""The die, the face that it showed, and whether a person rolled it."""

Cases = Callable[[], Iterable[tuple[Fraction, Sequence[str]]]]
"""The results that matter to a rule: each one's chance, and an example as `dice=` takes it."""


class Roll(Record):
    """One roll. Without faces, a player called out the total."""

    notation: str
    purpose: str
    total: int
    faces: tuple[Face, ...] = ()
    by: str = ""


@dataclass(frozen=True)
class Throw:
    """A rule's request for a roll."""

    dice: Dice
    purpose: str
    by: str = ""
    cases: Cases | None = None


class NeedsDice(Exception):
    """The line stopped at a roll that the table is to make, or that it never made."""

    def __init__(self, throw: Throw) -> None:
        self.throw = throw


def read_faces(items: Iterable[str]) -> tuple[str, ...]:
    faces = tuple(item.strip().lower() for item in items)
    for face in faces:
        if not re.fullmatch(r"t?[-+]?\d{1,13}", face, re.A):
            raise Refused(
                f'"{face}" is not a face. Write dice=12,7 for faces, dice=t19 for a total.'
            )
    return faces


class Cup:
    """Typed faces come first, then rolls kept from an earlier telling, then `random`.

    With `answers`, each roll that is left takes the next answer (empty: roll it), and raises
    NeedsDice when they run out. Without `random`, any roll that is left raises it.
    """

    def __init__(
        self,
        random: Random | None,
        *,
        kept: Iterable[Roll] = (),
        answers: Iterable[Sequence[str]] | None = None,
    ) -> None:
        self.typed: deque[str] = deque()
        self.kept = list(kept)
        self.untyped_purposes: list[str] = []
        self._random = random
        self._answers = None if answers is None else deque(answers)

    def roll(self, throw: Throw) -> tuple[Roll, str]:
        """The roll, and its working."""
        return from_typed(throw, self.typed) if self.typed else self.roll_untyped(throw)

    def roll_untyped(self, throw: Throw) -> tuple[Roll, str]:
        old = self._take_kept(throw)
        if old and not old.faces:
            return from_typed(throw, deque([f"t{old.total}"]))
        if not old and self._answers is not None:
            if not self._answers:
                raise NeedsDice(throw)
            if answer := deque(self._answers.popleft()):
                rolled = from_typed(throw, answer)
                if answer:
                    raise Refused(f"Too many faces for {throw.dice}: {','.join(answer)} left over.")
                return rolled
        unused = list(old.faces) if old else []

        def draw(die: str) -> Face:
            for face in unused:
                if face[0] == die:
                    unused.remove(face)
                    return face
            if self._random is None:
                raise NeedsDice(throw)
            self.untyped_purposes.append(throw.purpose)
            return die, self._random.choice(faces_of(die)), False

        return from_faces(throw, draw)

    def _take_kept(self, throw: Throw) -> Roll | None:
        dice = {handful.die for handful in throw.dice.handfuls}
        fitting = [
            old
            for old in self.kept
            if old.purpose == throw.purpose
            and (old.faces[0][0] in dice if old.faces else can_total(throw.dice, old.total))
        ]
        own = [old for old in fitting if old.by == throw.by]
        # Only a line that is being reworded may hand its dice to another character.
        choices = own or (fitting if self._random else [])
        if not choices:
            return None
        self.kept.remove(choices[0])
        return choices[0]


class Retelling(Cup):
    """The dice of a line that is decided again: what it rolled, then any faces it had left over."""

    def __init__(self, kept: Iterable[Roll], spare_faces: Iterable[str]) -> None:
        super().__init__(None, kept=kept)
        self.spare_faces = deque(spare_faces)

    def roll(self, throw: Throw) -> tuple[Roll, str]:
        try:
            return self.roll_untyped(throw)
        except NeedsDice:
            if not self.spare_faces:
                raise
            return from_typed(throw, self.spare_faces)


def from_faces(throw: Throw, draw: Callable[[str], Face]) -> tuple[Roll, str]:
    faces: list[Face] = []

    def noted(die: str) -> int:
        faces.append(draw(die))
        return faces[-1][1]

    total, working = evaluate(throw.dice, noted)
    return Roll(throw.dice.text, throw.purpose, total, tuple(faces), throw.by), working


def from_typed(throw: Throw, typed: deque[str]) -> tuple[Roll, str]:
    dice, given = throw.dice, len(typed)
    if typed[0].startswith("t"):
        total = int(typed.popleft()[1:])
        if not can_total(dice, total):
            low, high = bounds(dice)
            span = f" It gives {low} to {high}." if not low <= total <= high else ""
            raise Refused(f"{throw.purpose}: {dice} cannot total {total}.{span}")
        return Roll(dice.text, throw.purpose, total, (), throw.by), "called"

    def draw(die: str) -> Face:
        if not typed or typed[0].startswith("t"):
            used = counted(given - len(typed), "face")
            raise Refused(
                f"{throw.purpose}: {dice} needs more than {used}."
                " Give every face, or the total as dice=t12."
            )
        face = int(typed.popleft())
        if face not in faces_of(die):
            raise Refused(f"{throw.purpose}: a d{die} cannot show {face}. A total is t{face}.")
        return die, face, True

    return from_faces(throw, draw)
