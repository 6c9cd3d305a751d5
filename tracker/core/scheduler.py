"""Moving the one game clock, from each due moment to the next."""

from typing import NamedTuple

from tracker.core.agenda import Plan, falls_at, next_tick
from tracker.core.decision import Decision
from tracker.core.events.time import RoutineBegan, RoutineEnded, TimePassed
from tracker.core.state import Thing
from tracker.core.table import seniority
from tracker.core.wait_summary import WaitSummary
from tracker.errors import OverLimit

# Ties fall in this order, then by the age of the thing, then as its systems list them.
_MERGED, _PERIODIC, _ONCE = range(3)


class TooManyMoments(OverLimit):
    def __init__(self, limit: int) -> None:
        super().__init__(
            f"That is over the limit of {limit:,} due moments in one wait."
            " Wait in shorter steps, or stop what repeats."
        )


class _Moment(NamedTuple):
    kind: int
    seniority: tuple[int, int]
    place_in_plan: int
    id: str
    key: str
    first: int


def settle(decision: Decision) -> None:
    """Start and stop routines, and fire whatever is due without any time passing."""
    advance(decision, 0)


def advance(decision: Decision, seconds: int, *, may_stop: bool = False) -> bool:
    """Let time pass. With `may_stop` it stops where the GM is needed. Gives whether it stopped."""
    end = decision.now + seconds
    summary = WaitSummary(decision)
    already = decision.reply.interruptions
    fired = 0
    while True:
        _align_routines(decision)
        now = decision.now
        stopping = may_stop and decision.reply.interruptions > already
        horizon, moments = _next_moments(decision, now, now if stopping else end)
        if horizon > now:
            decision.emit(decision.clock, TimePassed(horizon))
        elif not moments:
            break
        fired += len(moments)
        if fired > decision.most_moments:
            raise TooManyMoments(decision.most_moments)
        for moment in moments:
            with decision.caused_by(moment.id):
                _fire(decision, moment, horizon, summary)
    summary.tell(dated=may_stop or seconds > decision.round_length)
    return decision.now < end


def _align_routines(decision: Decision) -> None:
    agenda = decision.agenda
    agenda.update(decision)
    while agenda.replanned:
        for id in sorted(agenda.replanned, key=seniority):
            thing = decision.get(id, Thing)
            routines = agenda.plans[id].routines if id in agenda.plans else {}
            if thing and (routines or thing.cycles):
                for key in thing.cycles:
                    if key not in routines:
                        decision.emit(thing, RoutineEnded(key))
                for key, routine in routines.items():
                    if thing.cycles.get(key, (0, 0))[1] != routine.period:
                        decision.emit(thing, RoutineBegan(key, decision.now, routine.period))
        agenda.replanned.clear()
        agenda.update(decision)


def _next_moments(decision: Decision, now: int, end: int) -> tuple[int, list[_Moment]]:
    """How far the clock can jump, and what fires on arrival."""
    fight, horizon = decision.fight, end
    near: list[tuple[int, int, int, Plan, str]] = []
    for plan in decision.agenda.plans.values():
        for place, due in enumerate(plan.dues.values()):
            if due.when.at <= horizon and (at := falls_at(due.when, fight)) <= horizon:
                horizon = max(at, now)
                near.append((horizon, _ONCE, place, plan, due.key))
        if end == now:
            continue
        for place, routine in enumerate(plan.routines.values()):
            at = next_tick(plan.thing.cycles[routine.key], now)
            if at > horizon:
                continue
            # Work that another thing's plan is watching must be seen at every step.
            if routine.merges and not decision.agenda.readers_of(plan.thing):
                if routine.needed is not None:
                    horizon = min(horizon, at + (routine.needed - 1) * routine.period)
            else:
                horizon = at
            near.append((at, _MERGED if routine.merges else _PERIODIC, place, plan, routine.key))
    return horizon, sorted(
        _Moment(kind, seniority(plan.thing.id), place, plan.thing.id, key, at)
        for at, kind, place, plan, key in near
        if at <= horizon
    )


def _fire(decision: Decision, moment: _Moment, now: int, summary: WaitSummary) -> None:
    # An earlier moment of the same instant may have called this one off.
    decision.agenda.update(decision)
    plan = decision.agenda.plans.get(moment.id)
    if plan is None:
        return
    decision.assumed |= plan.assumed.get(moment.key, {})
    if moment.kind == _ONCE:
        due = plan.dues.get(moment.key)
        if due and falls_at(due.when, decision.fight) <= now:
            due.fire(decision, plan.thing)
            summary.note(plan.thing, due.key, due.label, now, now, 1)
    elif routine := plan.routines.get(moment.key):
        times = (now - moment.first) // routine.period + 1
        routine.fire(decision, plan.thing, times)
        last = moment.first + (times - 1) * routine.period
        summary.note(plan.thing, routine.key, routine.label, moment.first, last, times)
