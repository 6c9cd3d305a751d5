"""The clock, timers, routines and turns."""

from tracker.core.state import Clock, Created, Event, Fight, Rank, Slot, Thing, Timer
from tracker.record import replace, without


class TimePassed(Event):
    TOPIC = "time-passed"
    now: int

    def apply(self, clock: Clock) -> Clock:
        resume = clock.resume if clock.resume > self.now else 0
        return replace(clock, now=self.now, resume=resume)


class WaitInterrupted(Event):
    TOPIC = "wait-interrupted"
    resume: int

    def apply(self, clock: Clock) -> Clock:
        return replace(clock, resume=self.resume)


class RoutineBegan(Event):
    """Something periodic, such as recovery or wear, has work to do from this moment on."""

    TOPIC = "routine-began"
    key: str
    at: int
    period: int

    def apply(self, thing: Thing) -> Thing:
        return replace(thing, cycles={**thing.cycles, self.key: (self.at, self.period)})


class RoutineEnded(Event):
    TOPIC = "routine-ended"
    key: str

    def apply(self, thing: Thing) -> Thing:
        return replace(thing, cycles=without(thing.cycles, self.key))


class TimerStarted(Created):
    TOPIC = "timer-started"
    name: str
    at: int
    period: int
    repeats: bool = False

    def create(self, id: str) -> Timer:
        return Timer(
            id=id, name=self.name, started=self.at, period=self.period, repeats=self.repeats
        )


class TimerFired(Event):
    TOPIC = "timer-fired"
    times: int = 1

    def apply(self, timer: Timer) -> Timer:
        return replace(timer, fired=timer.fired + self.times)


class FightBegan(Event):
    TOPIC = "fight-began"

    def apply(self, fight: Fight) -> Fight:
        return replace(fight, number=fight.number + 1, round=1)


class FightJoined(Event):
    TOPIC = "fight-joined"
    members: tuple[str, ...]
    initiative: int
    label: str = ""

    def apply(self, fight: Fight) -> Fight:
        slot = Slot((-self.initiative, fight.joined), self.members, self.label)
        order = sorted((*fight.order, slot), key=lambda slot: slot.rank)
        return replace(fight, order=tuple(order), joined=fight.joined + 1)


class FightLeft(Event):
    TOPIC = "fight-left"
    members: tuple[str, ...]

    def apply(self, fight: Fight) -> Fight:
        slots = (
            replace(slot, members=tuple(id for id in slot.members if id not in self.members))
            for slot in fight.order
        )
        return replace(fight, order=tuple(slot for slot in slots if slot.members))


class RoundBegan(Event):
    TOPIC = "round-began"
    round: int

    def apply(self, fight: Fight) -> Fight:
        return replace(fight, round=self.round, turn=None)


class TurnBegan(Event):
    TOPIC = "turn-began"
    rank: Rank

    def apply(self, fight: Fight) -> Fight:
        return replace(fight, turn=self.rank, turns=fight.turns + 1)


class FightEnded(Event):
    TOPIC = "fight-ended"

    def apply(self, fight: Fight) -> Fight:
        return replace(fight, round=0, order=(), turn=None)
