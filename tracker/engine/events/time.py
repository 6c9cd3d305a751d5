"""The clock, timers, routines and turns."""

from tracker.engine.state.base import Created, Event, Rank
from tracker.engine.state.fight import Fight, Slot
from tracker.engine.state.singletons import Clock, Rest
from tracker.engine.state.things import Thing, Timer
from tracker.structs import replace, without


class TimePassed(Event):
    TOPIC = "time-passed"
    now: int

    def apply(self, clock: Clock) -> Clock:
        if clock.resume > self.now:
            return replace(clock, now=self.now)
        return replace(clock, now=self.now, resume=0, rest=None)


class WaitInterrupted(Event):
    TOPIC = "wait-interrupted"
    resume: int
    rest: Rest | None = None

    def apply(self, clock: Clock) -> Clock:
        return replace(clock, resume=self.resume, rest=self.rest)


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
    stops: bool = False
    lines: str = ""

    def create(self, id: str) -> Timer:
        return Timer(
            id=id,
            name=self.name,
            started=self.at,
            period=self.period,
            repeats=self.repeats,
            stops=self.stops,
            lines=self.lines,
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
    """`ahead_of` is the slot of equal initiative that it goes before, if not after them all."""

    TOPIC = "fight-joined"
    members: tuple[str, ...]
    initiative: int | float
    label: str = ""
    extra: bool = False
    sitting_out: tuple[str, ...] = ()
    ahead_of: Rank | None = None

    def apply(self, fight: Fight) -> Fight:
        rank = fight.rank_before(self.ahead_of) if self.ahead_of else fight.rank_at(self.initiative)
        slot = Slot(rank, self.members, self.label, self.extra, sitting_out=self.sitting_out)
        fight = _with_slot(fight, replace(slot, late=fight.has_reached(rank)))
        return replace(fight, joined=fight.joined + 1)


class FightLeft(Event):
    """They leave all their slots, or with `only_extra` their extra ones."""

    TOPIC = "fight-left"
    members: tuple[str, ...]
    only_extra: bool = False

    def apply(self, fight: Fight) -> Fight:
        leaving, order, acted = set(self.members), [], dict.fromkeys(fight.left_after_acting)
        for slot in fight.order:
            if (slot.extra or not self.only_extra) and not leaving.isdisjoint(slot.members):
                if slot.acted and not self.only_extra:
                    acted |= {id: None for id in slot.members if id in leaving}
                slot = _only(slot, set(slot.members) - leaving)
            if slot.members:
                order.append(slot)
        fight = replace(fight, order=tuple(order), left_after_acting=tuple(acted))
        return replace(fight, interrupted=tuple(filter(fight.slot_at, fight.interrupted)))


class SlotSplit(Event):
    """Some of those who share a turn get a slot of their own, just before the others."""

    TOPIC = "slot-split"
    rank: Rank
    members: tuple[str, ...]

    def apply(self, fight: Fight) -> Fight:
        slot, apart = _slot(fight, self.rank), set(self.members)
        new = replace(_only(slot, apart), rank=fight.rank_before(self.rank), label="")
        fight = _with_slot(_with_slot(fight, _only(slot, set(slot.members) - apart)), new)
        return replace(fight, joined=fight.joined + 1)


class SlotMoved(Event):
    TOPIC = "slot-moved"
    rank: Rank
    to: Rank

    def apply(self, fight: Fight) -> Fight:
        slot = _slot(fight, self.rank)
        moved = replace(slot, rank=self.to, late=slot.late and fight.has_reached(self.to))
        fight = replace(
            fight,
            joined=fight.joined + 1,
            order=tuple(each for each in fight.order if each is not slot),
            turn=self.to if fight.turn == self.rank else fight.turn,
            interrupted=tuple(self.to if each == self.rank else each for each in fight.interrupted),
        )
        return _with_slot(fight, moved)


class RoundBegan(Event):
    TOPIC = "round-began"
    round: int

    def apply(self, fight: Fight) -> Fight:
        slots = _passed_on(fight).order
        order = tuple(replace(slot, acted=False, late=False, sitting_out=()) for slot in slots)
        return replace(
            fight, round=self.round, order=order, turn=None, reached=None, left_after_acting=()
        )


class TurnBegan(Event):
    TOPIC = "turn-began"
    rank: Rank

    def apply(self, fight: Fight) -> Fight:
        fight = _passed_on(fight)
        slot = replace(_ended(_slot(fight, self.rank)), acted=True, began=fight.turns + 1)
        reached = fight.reached if fight.interrupted or fight.has_reached(self.rank) else self.rank
        return replace(_with_slot(fight, slot), turn=self.rank, turns=slot.began, reached=reached)


class TurnEnded(Event):
    TOPIC = "turn-ended"
    rank: Rank

    def apply(self, fight: Fight) -> Fight:
        return _with_slot(fight, _ended(_slot(fight, self.rank)))


class TurnHeld(Event):
    TOPIC = "turn-held"
    rank: Rank
    readied: str = ""

    def apply(self, fight: Fight) -> Fight:
        slot = _slot(fight, self.rank)
        return _with_slot(fight, replace(slot, holding=True, readied=self.readied))


class TurnInterrupted(Event):
    TOPIC = "turn-interrupted"
    rank: Rank

    def apply(self, fight: Fight) -> Fight:
        return replace(fight, interrupted=(*fight.interrupted, self.rank))


class TurnResumed(Event):
    """A turn that was held or interrupted goes on."""

    TOPIC = "turn-resumed"
    rank: Rank

    def apply(self, fight: Fight) -> Fight:
        fight = _with_slot(fight, replace(_slot(fight, self.rank), holding=False, readied=""))
        interrupted = tuple(each for each in fight.interrupted if each != self.rank)
        return replace(fight, turn=self.rank, interrupted=interrupted)


class FightEnded(Event):
    TOPIC = "fight-ended"

    def apply(self, fight: Fight) -> Fight:
        return Fight(
            id=fight.id,
            parts=fight.parts,
            number=fight.number,
            joined=fight.joined,
            turns=fight.turns,
        )


def _slot(fight: Fight, rank: Rank) -> Slot:
    slot = fight.slot_at(rank)
    if slot is None:
        raise KeyError(rank)
    return slot


def _with_slot(fight: Fight, slot: Slot) -> Fight:
    """The slot is added, or replaces the one of its rank."""
    place = fight.place_for(slot.rank)
    after = place + bool(fight.slot_at(slot.rank))
    return replace(fight, order=fight.order[:place] + (slot,) + fight.order[after:])  # noqa: RUF005


def _only(slot: Slot, ids: set[str]) -> Slot:
    members, out = (
        tuple(id for id in each if id in ids) for each in (slot.members, slot.sitting_out)
    )
    return replace(slot, members=members, sitting_out=out)


def _ended(slot: Slot) -> Slot:
    return replace(slot, began=0, holding=False, readied="")


def _passed_on(fight: Fight) -> Fight:
    """A turn that is neither held nor interrupted is over when another begins, event or no."""
    slot = fight.slot_at(fight.turn) if fight.turn else None
    if slot and slot.began and not slot.holding and slot.rank not in fight.interrupted:
        return _with_slot(fight, _ended(slot))
    return fight
