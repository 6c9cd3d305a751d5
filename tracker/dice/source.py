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
class RollRequest:
    """A rule's request for a roll. `subject` is the id of what it is for, such as an item."""

    dice: Dice
    purpose: str
    by: str = ""
    cases: Cases | None = None
    subject: str = ""


class NeedsDice(Exception):
    """The line stopped at a roll that the table is to make, or that it never made."""

    def __init__(self, request: RollRequest) -> None:
        self.request = request


def read_faces(items: Iterable[str]) -> tuple[str, ...]:
    faces = tuple(item.strip().lower() for item in items)
    for face in faces:
        if not re.fullmatch(r"t?[-+]?\d{1,13}", face, re.A):
            raise Refused(
                f'"{face}" is not a face. Write dice=12,7 for faces, dice=t19 for a total.'
            )
    return faces


class DiceSource:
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

    def roll(self, request: RollRequest) -> tuple[Roll, str]:
        """The roll, and its working."""
        return from_typed(request, self.typed) if self.typed else self.roll_untyped(request)

    def roll_untyped(self, request: RollRequest) -> tuple[Roll, str]:
        old = self._take_kept(request)
        if old and not old.faces:
            return from_typed(request, deque([f"t{old.total}"]))
        if not old and self._answers is not None:
            if not self._answers:
                raise NeedsDice(request)
            if answer := deque(self._answers.popleft()):
                rolled = from_typed(request, answer)
                if answer:
                    raise Refused(
                        f"Too many faces for {request.dice}: {','.join(answer)} left over."
                    )
                return rolled
        unused = list(old.faces) if old else []

        def draw(die: str) -> Face:
            for face in unused:
                if face[0] == die:
                    unused.remove(face)
                    return face
            if self._random is None:
                raise NeedsDice(request)
            self.untyped_purposes.append(request.purpose)
            return die, self._random.choice(faces_of(die)), False

        return from_faces(request, draw)

    def _take_kept(self, request: RollRequest) -> Roll | None:
        dice = {dice_term.die for dice_term in request.dice.dice_terms}
        fitting = [
            old
            for old in self.kept
            if old.purpose == request.purpose
            and (old.faces[0][0] in dice if old.faces else can_total(request.dice, old.total))
        ]
        own = [old for old in fitting if old.by == request.by]
        # Only a line that is being reworded may hand its dice to another character.
        choices = own or (fitting if self._random else [])
        if not choices:
            return None
        self.kept.remove(choices[0])
        return choices[0]


class RecordedDice(DiceSource):
    """The dice of a line that is decided again: what it rolled, then any faces it had left over."""

    def __init__(self, kept: Iterable[Roll], spare_faces: Iterable[str]) -> None:
        super().__init__(None, kept=kept)
        self.spare_faces = deque(spare_faces)

    def roll(self, request: RollRequest) -> tuple[Roll, str]:
        try:
            return self.roll_untyped(request)
        except NeedsDice:
            if not self.spare_faces:
                raise
            return from_typed(request, self.spare_faces)


def from_faces(request: RollRequest, draw: Callable[[str], Face]) -> tuple[Roll, str]:
    faces: list[Face] = []

    def noted(die: str) -> int:
        faces.append(draw(die))
        return faces[-1][1]

    total, working = evaluate(request.dice, noted)
    return Roll(request.dice.text, request.purpose, total, tuple(faces), request.by), working


def from_typed(request: RollRequest, typed: deque[str]) -> tuple[Roll, str]:
    dice, given = request.dice, len(typed)
    if typed[0].startswith("t"):
        total = int(typed.popleft()[1:])
        if not can_total(dice, total):
            low, high = bounds(dice)
            span = f" It gives {low} to {high}." if not low <= total <= high else ""
            raise Refused(f"{request.purpose}: {dice} cannot total {total}.{span}")
        return Roll(dice.text, request.purpose, total, (), request.by), "called"

    def draw(die: str) -> Face:
        if not typed or typed[0].startswith("t"):
            used = counted(given - len(typed), "face")
            raise Refused(
                f"{request.purpose}: {dice} needs more than {used}."
                " Give every face, or the total as dice=t12."
            )
        face = int(typed.popleft())
        if face not in faces_of(die):
            raise Refused(f"{request.purpose}: a d{die} cannot show {face}. A total is t{face}.")
        return die, face, True

    return from_faces(request, draw)
