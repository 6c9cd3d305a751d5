"""Progress clocks, which fill step by step, by hand or with game time."""

from collections.abc import Iterator
from typing import Annotated

from tracker.commands.campaign.describing import Text
from tracker.commands.campaign.elements import colon_and_text, make
from tracker.commands.campaign.state import PROGRESS, ClockStarted, ClockWound, ProgressClock
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.scheduled import Due, Routine
from tracker.engine.events.pools import Heading, MaximumChanged, PoolClosed, PoolOpened, Posting
from tracker.engine.replies.phrases import Words, phrase, public
from tracker.engine.state.base import GM_ONLY
from tracker.engine.state.durations import span
from tracker.engine.state.pools import Pool
from tracker.engine.state.things import Thing
from tracker.engine.stats import pools
from tracker.errors import Refused
from tracker.language.arguments.basic import HiddenOption, Name, Number
from tracker.language.arguments.dice import DurationType
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.inner_lines.running import run_triggered
from tracker.language.script_checks import QuotedLines, check_script
from tracker.text import quote

MAX_STEPS = 1000


@command(
    "clock",
    "clock Alarm 4",
    'clock War 6 every=2d hidden=yes do="note The army marches"',
    wordings=[Wording("clock", spare="new, add, create, with, steps, segments")],
    tasks="progress, countdown, front, plot, doom",
    replaceable=True,
)
def clock(
    decision: Decision,
    name: Name,
    steps: Annotated[int, Number(1, MAX_STEPS)],
    *,
    every: Annotated[int | None, DurationType(), "it advances by itself this often"] = None,
    do: Annotated[str, QuotedLines(), "lines to run when it fills"] = "",
    hidden: HiddenOption = "",
    text: Text = "",
) -> None:
    """Start a clock of some steps. Filling it alerts you, stops a wait and runs its lines."""
    if every == 0:
        raise Refused("every= is at least 1s.")
    if do:
        check_script(decision, do)
    made = make(decision, ClockStarted(name), [("hidden", hidden)] if hidden else [], text)
    decision.emit(made, PoolOpened(PROGRESS, steps, False))
    if every or do:
        decision.emit(made, ClockWound(every or 0, do))
    decision.reply.headline(
        "New clock: {at}{pace}{text}",
        at=_reading(decision, made),
        pace=public(f", a step every {span(every)}" if every else ""),
        text=colon_and_text(made),
    )


@command(
    "advance",
    applies=lambda table: table.things(ProgressClock),
    wordings=[
        Wording(
            "advance, tick, progress, fill", marks={"steps": "by"}, spare="clock, step, segment"
        )
    ],
    tasks="clock, tick, progress",
    replaceable=True,
)
def advance(
    decision: Decision,
    name: ProgressClock,
    steps: Annotated[int, Number(-MAX_STEPS, MAX_STEPS), "how many; a minus winds it back"] = 1,
) -> None:
    """Move a clock on by one step, or by more. It stops when it is full."""
    progress = name.pools[PROGRESS]
    moved = max(min(steps, progress.room or 0), -progress.value)
    if not moved:
        raise Refused(f"{name.name} is at {progress}, and that would not move it.")
    heading = Heading.GAINED if moved > 0 else Heading.LOST
    pools.post(decision, name, PROGRESS, moved, heading, "advanced" if moved > 0 else "wound back")
    decision.reply.headline("{at}", at=_reading(decision, name))
    decision.reply.value = progress.value + moved


def _reading(decision: Decision, clock: Thing) -> Words:
    return phrase("{it} is at {at}", it=clock, at=public(decision.fresh(clock).pools[PROGRESS]))


def ticks(table: Table, thing: Thing) -> Iterator[Routine]:
    if isinstance(thing, ProgressClock) and thing.period and not thing.full:
        yield Routine(PROGRESS, thing.period, phrase("{it} advances", it=thing), _tick)


def _tick(decision: Decision, clock: ProgressClock, periods: int) -> None:
    pools.gain(decision, clock, PROGRESS, periods, "time passed")


def on_posting(decision: Decision, holder: Thing, event: Posting) -> None:
    """Set off a clock that has just been filled, whether by advance, by time, by gain or by set."""
    is_progress = isinstance(holder, ProgressClock) and event.pool == PROGRESS
    if is_progress and holder.pools[PROGRESS].room == 0 and event.amount > 0:
        label = phrase("{it} is full", it=holder)
        decision.follow_ups.append((holder, Due.at("full", decision.now, label, _fill)))


def keep_steps(decision: Decision, holder: Thing, event: PoolClosed | MaximumChanged) -> None:
    if isinstance(holder, ProgressClock) and not holder.pools.get(PROGRESS, Pool()).max:
        raise Refused(f"A clock needs its steps. To be rid of it: remove {quote(holder.name)}")


def _fill(decision: Decision, clock: ProgressClock) -> None:
    with decision.caused_by("" if decision.reply.cause == GM_ONLY else clock.id):
        decision.reply.interrupt("{it} is full{text}", it=clock, text=colon_and_text(clock))
        if clock.lines:
            label = phrase("{it}", it=clock)
            run_triggered(decision, clock.lines, label, secret=decision.is_concealed(clock))
