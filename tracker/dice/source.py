"""Where one line's faces come from: typed in, asked for, or random."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from random import Random
from typing import TypeVar

from tracker.dice.rolling import evaluate
from tracker.dice.totals import bounds, can_total
from tracker.dice.tree import Dice, faces_of
from tracker.errors import Code, Refused
from tracker.structs import Frozen, Record
from tracker.text import counted

T = TypeVar("T")

Face = tuple[str, int, bool]
"""The die, the face that it showed, and whether a person rolled it."""

Cases = Callable[[], Iterable[tuple[Fraction, Sequence[str]]]]
"""The results that matter to a rule: each one's chance, and an example as `dice=` takes it."""

_PRINTED_AS_ZERO = {("10", "0"): 10, ("100", "00"): 100}


class Roll(Record):
    """One roll. Without faces, a player called out the total.

    by, subject: the ids of who rolled it, and of the thing that it was for.
    """

    notation: str
    purpose: str
    total: int
    faces: tuple[Face, ...] = ()
    by: str = ""
    subject: str = ""


class RollRequest(Frozen):
    """A rule's request for a roll. `subject` is the id of what it is for, such as an item.

    out_of: how many dice there were before a hidden figure, such as a foe's soak, took some away.
    """

    dice: Dice
    purpose: str
    by: str = ""
    cases: Cases | None = None
    subject: str = ""
    out_of: int = 0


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
    """Gives typed faces first, then random ones.

    With `answers`, each roll that is not typed takes the next answer (empty: roll it), and raises
    NeedsDice when they run out. Without `random`, any such roll raises it.

    moment: the clock reading, while something that fell due on the clock is rolling.
    """

    def __init__(
        self, random: Random | None, *, answers: Iterable[Sequence[str]] | None = None
    ) -> None:
        self.typed: deque[str] = deque()
        self.untyped_purposes: list[str] = []
        self.moment: int | None = None
        self._random = random
        self._answers = None if answers is None else deque(answers)

    def roll(self, request: RollRequest) -> tuple[Roll, str]:
        """The roll, and its working."""
        return from_typed(request, self.typed) if self.typed else self.roll_untyped(request)

    def roll_untyped(self, request: RollRequest) -> tuple[Roll, str]:
        if self._answers is not None:
            if not self._answers:
                raise NeedsDice(request)
            if answer := deque(self._answers.popleft()):
                rolled = from_typed(request, answer)
                if answer:
                    raise Refused(
                        f"Too many faces for {request.dice}: {','.join(answer)} left over.",
                        Code.DICE,
                    )
                return rolled
        return from_faces(request, partial(self.face, request))

    def face(self, request: RollRequest, die: str) -> Face:
        """One more die for a roll."""
        if self.typed:
            return _typed_face(request, die, self.typed.popleft())
        if self._random is None:
            raise NeedsDice(request)
        self.untyped_purposes.append(request.purpose)
        return die, self._random.choice(faces_of(die)), False

    def chosen_from(self, items: Sequence[T]) -> Sequence[T]:
        """Which of several independent rollers to roll for. Only a forecast takes fewer."""
        return items

    def unused(self) -> tuple[tuple[str, ...], tuple[Roll, ...]]:
        """The typed faces and the earlier rolls that the line had and did not use."""
        return tuple(self.typed), ()


def from_faces(request: RollRequest, draw: Callable[[str], Face]) -> tuple[Roll, str]:
    faces: list[Face] = []

    def noted(die: str) -> int:
        faces.append(draw(die))
        return faces[-1][1]

    total, working = evaluate(request.dice, noted)
    roll = Roll(
        request.dice.text, request.purpose, total, tuple(faces), request.by, request.subject
    )
    return roll, working


def from_total(request: RollRequest, total: int) -> tuple[Roll, str]:
    """A roll whose total was called out, with no faces."""
    roll = Roll(request.dice.text, request.purpose, total, (), request.by, request.subject)
    return roll, "called"


def from_typed(request: RollRequest, typed: deque[str]) -> tuple[Roll, str]:
    """A roll from the front of the typed faces or totals, which it removes."""
    dice, given = request.dice, len(typed)
    if typed[0].startswith("t"):
        total = int(typed.popleft()[1:])
        if not can_total(dice, total):
            low, high = bounds(dice)
            span = f" It gives {low} to {high}." if not low <= total <= high else ""
            raise Refused(f"{request.purpose}: {dice} cannot total {total}.{span}", Code.DICE)
        return from_total(request, total)

    def draw(die: str) -> Face:
        if not typed or typed[0].startswith("t"):
            used = counted(given - len(typed), "face")
            raise Refused(
                f"{request.purpose}: {dice} needs more than {used}."
                " Give every face, or the total as dice=t12.",
                Code.DICE,
            )
        return _typed_face(request, die, typed.popleft())

    return from_faces(request, draw)


def face_value(die: str, typed: str) -> int | None:
    """What a typed face counts as on a die, or None if the die has no such face."""
    if typed.startswith("t"):
        return None
    face = _PRINTED_AS_ZERO.get((die, typed), int(typed))
    return face if face in faces_of(die) else None


def _typed_face(request: RollRequest, die: str, typed: str) -> Face:
    face = face_value(die, typed)
    if face is None:
        advice = "Give a face." if typed.startswith("t") else f"A total is t{int(typed)}."
        raise Refused(f"{request.purpose}: a d{die} cannot show {typed}. {advice}", Code.DICE)
    return die, face, True


def stand_in_dice() -> DiceSource:
    """The same faces every time, for a trial that is never kept."""
    return DiceSource(Random(0))
