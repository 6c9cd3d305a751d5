"""Effects, timers and waiting."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated

from tracker.core.decision import Decision
from tracker.core.durations import HOUR, clock_face, span
from tracker.core.effects import begin_effect, effects_named, end_effect, lasts
from tracker.core.events.time import TimerFired, TimerStarted, WaitInterrupted
from tracker.core.hooks import Due, Routine
from tracker.core.scheduler import advance
from tracker.core.state import Actor, Deadline, Timer, Until
from tracker.core.table import Table
from tracker.core.values import YES_NO
from tracker.errors import Refused, unknown
from tracker.language.argument_types import (
    ArgumentType,
    Choice,
    Duration,
    DurationKind,
    Earlier,
    Name,
    Suggestion,
)
from tracker.language.commands import command
from tracker.language.names import AnEffect, One, Things, apply_settings, find, names_of
from tracker.language.words import Word
from tracker.text import canonical

Through = Annotated[bool, "never stop early"]


class UntilKind(ArgumentType):
    label = "start:WHO|end:WHO|scene"

    def read(self, word: Word, decision: Decision) -> Until:
        edge, _, name = word.text.partition(":")
        if canonical(word.text) == "scene":
            return Until("scene")
        if canonical(edge) not in ("start", "end") or not name:
            raise Refused(f"until takes start:WHO, end:WHO or scene, not {word.text}.")
        return Until(canonical(edge), find(decision, name, Actor).id, decision.fight.turns)

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        yield Suggestion("scene", "the scene's end")
        for fighter in One(Actor).suggest(table, {}):
            yield Suggestion(f"start:{fighter.text}", "as their next turn starts")
            yield Suggestion(f"end:{fighter.text}", "as their next turn ends")


@command("effect", "effect Raider-1 Prone 2r", "effect Vex Dodging until=start:Vex", short=["e"])
def effect(
    decision: Decision,
    who: Things,
    name: AnEffect,
    duration: Duration | None = None,
    *,
    until: Annotated[
        Until | None, UntilKind(), "the next turn that WHO begins, or the scene"
    ] = None,
) -> None:
    """Put a condition on someone: for a time, until a turn or the scene ends, or until cleared."""
    if duration is None and re.fullmatch(
        r"(\d*d)?\d+([-+]\d+)?(r|s|m|h|d|w|mo|y)", canonical(name)
    ):
        raise Refused(f"The effect needs a name before its duration: effect WHO NAME {name}")
    if duration is not None and until:
        raise Refused("Give a duration or until=, not both.")
    if duration == 0:
        raise Refused(
            "An effect lasts at least 1s. Leave the duration out to keep it until cleared."
        )
    begun = [begin_effect(decision, holder, name, duration, until=until) for holder in who]
    left = lasts(decision, decision.fresh(who[0]), begun[0])
    if duration and duration >= HOUR:
        left = span(duration)
    ending = f"until {left}" if until else f"for {left}" if left else "until cleared"
    decision.headline(f"{names_of(who)}: {name} {ending}")


@command("clear", "clear Vex Flight")
def clear(decision: Decision, who: Things, name: AnEffect) -> None:
    """End an effect now."""
    holders = [holder for holder in who if effects_named(holder, name)]
    if not holders:
        known = (effect.name for holder in who for effect in holder.effects.values())
        raise unknown(f"effect on {names_of(who)} called", name, known)
    for holder in holders:
        for each in effects_named(holder, name):
            end_effect(decision, holder, each.key, "cleared")
    decision.headline(f"{names_of(holders)}: {effects_named(holders[0], name)[0].name} cleared")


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
    decision.headline(f"{name} fires {'every' if repeat else 'in'} {span(duration)}")


def firings(timer: Timer) -> Iterator[Due | Routine]:
    label = f"{timer.name} fires"
    if timer.repeats:
        yield Routine("timer", timer.period, label, _fire, merges=True)
    elif not timer.fired:
        yield Due("timer", Deadline(timer.started + timer.period), label, _fire)


def _fire(decision: Decision, timer: Timer, times: int = 1) -> None:
    decision.emit(timer, TimerFired(times))
    decision.alert(f"{timer.name} fires")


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
    now = clock_face(decision.now)
    if stopped:
        decision.emit(decision.clock, WaitInterrupted(began + seconds))
        decision.headline(f"Stopped after {span(decision.now - began)} of {span(seconds)}: {now}")
        decision.say(f"wait rest goes on for the other {span(began + seconds - decision.now)}")
    else:
        decision.headline(f"{span(seconds)} passed: {now}")
    decision.value = decision.now
