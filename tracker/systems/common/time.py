"""Timers and waiting."""

from collections.abc import Iterator
from typing import Annotated

from tracker.core.decision import Decision
from tracker.core.durations import clock_face, span
from tracker.core.events.time import TimerFired, TimerStarted, WaitInterrupted
from tracker.core.hooks import Due, Routine
from tracker.core.phrases import omissible, phrase, private, public
from tracker.core.scheduler import advance
from tracker.core.state import Deadline, Timer
from tracker.core.values import YES_NO
from tracker.errors import Refused
from tracker.language.argument_types import (
    Choice,
    Duration,
    DurationKind,
    Name,
)
from tracker.language.commands import command
from tracker.language.names import apply_settings

Through = Annotated[bool, "never stop early"]


@command("timer", "timer Fuse 3r", "timer Watch 4h repeat hidden=yes")
def timer(
    decision: Decision,
    name: Name,
    duration: Duration,
    *,
    hidden: Annotated[str, Choice("hidden", YES_NO.examples), "keep it from the players"] = "",
    repeat: Annotated[bool, "start again each time that it fires"] = False,
) -> None:
    """Start a countdown on the game clock."""
    if not duration:
        raise Refused("A timer runs for at least 1s.")
    made = decision.create(Timer, TimerStarted(name, decision.now, duration, repeat))
    apply_settings(decision, [made], [("hidden", hidden)] if hidden else [])
    when = public(f"{'every' if repeat else 'in'} {span(duration)}")
    decision.reply.headline("{timer} fires {when}", timer=made, when=when)


def firings(timer: Timer) -> Iterator[Due | Routine]:
    label = phrase("{timer} fires", timer=timer)
    if timer.repeats:
        yield Routine("timer", timer.period, label, _fire, merges=True)
    elif not timer.fired:
        yield Due("timer", Deadline(timer.started + timer.period), label, _fire)


def _fire(decision: Decision, timer: Timer, times: int = 1) -> None:
    decision.emit(timer, TimerFired(times))
    decision.reply.alert("{timer} fires", timer=timer)


@command("wait", "wait 10m", "wait 2mo through", short=["w"])
def wait(
    decision: Decision,
    duration: Annotated[int, DurationKind(may_be_zero=True)],
    *,
    through: Through = False,
) -> None:
    """Let game time pass. It stops early when something needs you."""
    _pass_time(decision, duration, through)


@command("wait rest", "wait rest", applies=lambda table: table.clock.resume)
def wait_rest(decision: Decision, *, through: Through = False) -> None:
    """Go on with a wait that stopped early."""
    if not decision.clock.resume:
        raise Refused("No wait has been cut short. Give a duration, such as wait 8h.")
    _pass_time(decision, decision.clock.resume - decision.now, through)


def _pass_time(decision: Decision, seconds: int, through: bool) -> None:
    began = decision.now
    stopped = advance(decision, seconds, may_stop=not through)
    now = public(clock_face(decision.now))
    if stopped:
        decision.emit(decision.clock, WaitInterrupted(began + seconds))
        passed, wanted = (
            public(span(decision.now - began)),
            omissible(private(f" of {span(seconds)}")),
        )
        decision.reply.headline(
            "Stopped after {passed}{wanted}: {now}", passed=passed, wanted=wanted, now=now
        )
        decision.reply.advise(
            f"wait rest goes on for the other {span(began + seconds - decision.now)}"
        )
    else:
        decision.reply.headline("{passed} passed: {now}", passed=public(span(seconds)), now=now)
    decision.reply.value = decision.now
