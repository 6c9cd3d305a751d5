"""The dice of a line that is decided again."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tracker.dice.source import (
    DiceSource,
    Face,
    Roll,
    RollRequest,
    face_value,
    from_faces,
    from_typed,
)
from tracker.dice.totals import can_total
from tracker.structs import replace

MomentKey = tuple[str, str, str, int]
"""A roll's purpose, roller and subject, and the clock reading at which it was made."""


class RollsByMoment(NamedTuple):
    """The old rolls that the clock called for, in a correction.

    behind: rolls that earlier lines have left unused. ahead: this line's, and later lines'.
    same_clock: the line starts when it used to. If not, its own rolls have moved along with it.
    """

    behind: Mapping[MomentKey, Sequence[Roll]] = {}
    ahead: Mapping[MomentKey, Sequence[Roll]] = {}
    same_clock: bool = True


_NO_MOMENTS = RollsByMoment()


class RecordedDice(DiceSource):
    """Gives a line its old dice, matched by purpose, roller, subject and sides.

    A die that it lacks comes from the faces that it had put aside, then from those typed and left
    over, then from `fresh`. Faces typed on the line itself replace the old ones.

    rolls: those that it made, then its spare ones. One with no notation holds faces put aside.
    shared: old rolls that may go to another roller, and off the clock to another subject.
    by_moment: where what falls due on the clock finds the roll that was made for that moment.
    any_subject: a roll that was stored without a subject matches any.
    """

    def __init__(
        self,
        rolls: Iterable[Roll],
        spare_faces: Iterable[str],
        fresh: DiceSource,
        *,
        shared: Iterable[Roll] = (),
        by_moment: RollsByMoment = _NO_MOMENTS,
        any_subject: bool = False,
    ) -> None:
        super().__init__(None)
        self.untyped_purposes = fresh.untyped_purposes
        self.spare_faces = deque(spare_faces)
        self.unclaimed = list(rolls)
        # Each old roll that was used, and the subject that it was used for, by its identity.
        self.claimed: dict[int, tuple[Roll, str]] = {}
        # Each roll that needed `fresh`, with its working.
        self.new_rolls: list[tuple[Roll, str]] = []
        self._shared = list(shared)
        self._by_moment = by_moment
        self._fresh = fresh
        self._any_subject = any_subject

    def roll(self, request: RollRequest) -> tuple[Roll, str]:
        old = self._claim(request)
        faces = list(old.faces) if old else []
        if self.typed:
            rolled = from_typed(request, self.typed)
            for die, _, _ in rolled[0].faces or tuple(faces):
                _take(faces, die)
        elif old and not old.faces:
            rolled = from_typed(request, deque([f"t{old.total}"]))
        elif not old and self._spare_total_fits(request):
            rolled = from_typed(request, self.spare_faces)
        else:
            rolled = self._from_old_faces(request, faces)
        if faces:
            aside = Roll("", request.purpose, 0, tuple(faces), request.by, request.subject)
            self.unclaimed.append(aside)
        return rolled

    def unused(self) -> tuple[tuple[str, ...], tuple[Roll, ...]]:
        return (*self.typed, *self.spare_faces), (*self.unclaimed, *self._shared)

    def _claim(self, request: RollRequest) -> Roll | None:
        """Take the first whole roll that fits."""
        dice = {term.die for term in request.dice.dice_terms}
        for old in self._candidates(request):
            if not old.notation or id(old) in self.claimed:
                continue
            sides = {die for die, _, _ in old.faces}
            if sides & dice if sides else can_total(request.dice, old.total):
                self.claimed[id(old)] = old, request.subject
                if not _remove(self.unclaimed, old):
                    _remove(self._shared, old)
                return old
        return None

    def _candidates(self, request: RollRequest) -> Iterator[Roll]:
        """The old rolls that may serve a request, the best first."""
        behind, ahead, same_clock = self._by_moment
        # Typed faces replace the line's own dice, and never another line's.
        if self.moment is None or self.typed:
            behind = ahead = {}
        key = request.purpose, request.by, request.subject, self.moment or 0
        yield from behind.get(key, ())
        yield from ahead.get(key, ()) if same_clock else ()
        for rolls, matches in self._pools():
            yield from (old for old in rolls if matches(old, request))
        yield from ahead.get(key, ())

    def _pools(self) -> Iterator[tuple[list[Roll], Callable[[Roll, RollRequest], bool]]]:
        yield self.unclaimed, self._is_own
        yield self._shared, self._is_for
        if self.moment is None:
            yield self._shared, self._has_purpose

    def _has_purpose(self, old: Roll, request: RollRequest) -> bool:
        return old.purpose == request.purpose

    def _is_for(self, old: Roll, request: RollRequest) -> bool:
        same_subject = old.subject == request.subject or (self._any_subject and not old.subject)
        return old.purpose == request.purpose and same_subject

    def _is_own(self, old: Roll, request: RollRequest) -> bool:
        return old.by == request.by and self._is_for(old, request)

    def _spare_total_fits(self, request: RollRequest) -> bool:
        first = self.spare_faces[0] if self.spare_faces else ""
        return first.startswith("t") and can_total(request.dice, int(first[1:]))

    def _from_old_faces(self, request: RollRequest, faces: list[Face]) -> tuple[Roll, str]:
        if not faces:
            spares = (self._spare(request, term.die) for term in request.dice.dice_terms)
            if not (first := next(filter(None, spares), None)):
                # A whole roll can be asked for, or typed as a total.
                self.new_rolls.append(self._fresh.roll(request))
                return self.new_rolls[-1]
            faces.append(first)
        lacked = False

        def draw(die: str) -> Face:
            nonlocal lacked
            if face := _take(faces, die) or self._spare(request, die):
                return face
            lacked = True
            return self._fresh.face(request, die)

        rolled = from_faces(request, draw)
        if lacked:
            self.new_rolls.append(rolled)
        return rolled

    def _spare(self, request: RollRequest, die: str) -> Face | None:
        for rolls, matches in self._pools():
            for place, old in enumerate(rolls):
                # A whole roll of its own is left for the request that it was made for.
                if (old.notation and rolls is self.unclaimed) or not matches(old, request):
                    continue
                left = list(old.faces)
                if face := _take(left, die):
                    rest = replace(old, notation="", total=0, faces=tuple(left))
                    rolls[place : place + 1] = [rest] if left else []
                    return face
        if self.spare_faces and (value := face_value(die, self.spare_faces[0])) is not None:
            self.spare_faces.popleft()
            return die, value, True
        return None


def _remove(rolls: list[Roll], roll: Roll) -> bool:
    """Remove that very roll, and not one equal to it. Gives whether it was there."""
    place = next((place for place, each in enumerate(rolls) if each is roll), None)
    if place is not None:
        del rolls[place]
    return place is not None


def _take(faces: list[Face], die: str) -> Face | None:
    """Remove and give the first face of a die with these sides."""
    place = next((place for place, face in enumerate(faces) if face[0] == die), None)
    return None if place is None else faces.pop(place)
