"""The rolls that a correction may move between entries, each with the moment that it was for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from tracker.dice.recorded import MomentKey, RollsByMoment
from tracker.dice.source import Roll
from tracker.engine.events.story import DiceRolled
from tracker.engine.events.time import TimePassed
from tracker.engine.state.base import Event

Events = Iterable[tuple[str, Event]]


class ScheduledRolls:
    """Rolls by the clock reading at which they were made. Each is known by its identity.

    A correction can make a wait stop sooner or later, so that a weekly roll falls in another entry.
    """

    def __init__(self, steps: Iterable[Events], now: int) -> None:
        """`steps` are the recorded steps from the corrected one on, and start at `now`."""
        self._keys: dict[int, MomentKey] = {}
        self._behind: defaultdict[MomentKey, list[Roll]] = defaultdict(list)
        self._ahead: defaultdict[MomentKey, list[Roll]] = defaultdict(list)
        self._moved: dict[int, Roll] = {}
        for events in steps:
            for _, event in events:
                if isinstance(event, TimePassed):
                    now = event.now
                elif isinstance(event, DiceRolled) and (roll := event.roll).subject:
                    self._keys[id(roll)] = key = roll.purpose, roll.by, roll.subject, now
                    self._ahead[key].append(roll)

    def offered(self, *, same_clock: bool) -> RollsByMoment:
        """The rolls that the next step may take. `same_clock`: it starts when it first did."""
        return RollsByMoment(self._behind, self._ahead, same_clock)

    def unmoved(self, rolls: Iterable[Roll]) -> list[Roll]:
        """Those of the rolls that no other step has taken."""
        return [roll for roll in rolls if id(roll) not in self._moved]

    def makes_up_for(self, own: Sequence[Roll], needed: Iterable[Roll]) -> bool:
        """Whether a step needs only rolls of the kinds that earlier steps have taken from it."""
        given = {(e.purpose, e.by, e.subject) for e in own if id(e) in self._moved}
        return all((each.purpose, each.by, each.subject) in given for each in needed)

    def advance(self, own: Sequence[Roll], used: Iterable[Roll]) -> None:
        """Move past a step, given its `own` recorded rolls. Later steps may take the unused."""
        own_ids, used_ids = set(map(id, own)), set()
        for roll, key in self._scheduled(used):
            used_ids.add(id(roll))
            if id(roll) not in own_ids:
                self._moved[id(roll)] = roll
                _discard(self._behind[key], roll)
                _discard(self._ahead[key], roll)
        for roll, key in self._scheduled(self.unmoved(own)):
            _discard(self._ahead[key], roll)
            if id(roll) not in used_ids:
                self._behind[key].append(roll)

    def _scheduled(self, rolls: Iterable[Roll]) -> Iterator[tuple[Roll, MomentKey]]:
        return ((roll, self._keys[id(roll)]) for roll in rolls if id(roll) in self._keys)


def _discard(rolls: list[Roll], roll: Roll) -> None:
    rolls[:] = [each for each in rolls if each is not roll]
