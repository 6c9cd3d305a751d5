"""Timers, waiting and resting."""

from collections.abc import Iterator
from typing import Annotated

from tracker.commands.time.time_types import ClockTime, PoolNames
from tracker.engine.deciding.decision import Decision
from tracker.engine.declarations.scheduled import Due, Routine
from tracker.engine.events.pools import Heading, Posting
from tracker.engine.events.time import TimerFired, TimerStarted, WaitInterrupted
from tracker.engine.replies.phrases import listed, omissible, phrase, private, public
from tracker.engine.state.durations import span
from tracker.engine.state.singletons import Rest
from tracker.engine.state.things import Actor, Thing, Timer
from tracker.engine.stats import pools
from tracker.engine.time.scheduler import advance
from tracker.errors import Refused
from tracker.language.arguments.basic import Choice, HiddenOption, Name
from tracker.language.arguments.dice import Duration, DurationType
from tracker.language.arguments.settings import apply_settings
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.inner_lines.running import run_triggered
from tracker.language.loose import takes
from tracker.language.registry import game_of, has_game, registry_of
from tracker.language.script_checks import QuotedLines, check_script

Through = Annotated[bool, "never stop early"]


@command(
    "timer",
    "timer Fuse 3r",
    "timer Watch 4h repeat hidden=yes",
    "timer Scram 3d stop",
    'timer Fumes 10m repeat do="hurt Vex 1"',
    tasks="countdown, alarm, bomb",
    wordings=[
        Wording(
            "timer, countdown",
            marks={"duration": "in"},
            spare="add, set, start, new, called, named",
            takes={"duration": takes.rounds_or_duration},
            new="name",
        )
    ],
)
def timer(
    decision: Decision,
    name: Name,
    duration: Duration,
    *,
    hidden: HiddenOption = "",
    do: Annotated[str, QuotedLines(), "lines to run when it fires"] = "",
    repeat: Annotated[bool, "start again each time that it fires"] = False,
    stop: Annotated[bool, "stop a wait when it fires"] = False,
) -> None:
    """Start a countdown on the game clock."""
    if not duration:
        raise Refused("A timer runs for at least 1s.")
    if do:
        check_script(decision, do)
    made = decision.create(Timer, TimerStarted(name, decision.now, duration, repeat, stop, do))
    apply_settings(decision, [made], [("hidden", hidden)] if hidden else [])
    when = public(f"{'every' if repeat else 'in'} {span(duration)}")
    decision.reply.headline("{timer} fires {when}", timer=made, when=when)


def firings(timer: Timer) -> Iterator[Due | Routine]:
    label = phrase("{timer} fires", timer=timer)
    if timer.repeats:
        yield Routine("timer", timer.period, label, _fire, merges=not (timer.stops or timer.lines))
    elif not timer.fired:
        yield Due.at("timer", timer.started + timer.period, label, _fire)


def _fire(decision: Decision, timer: Timer, times: int = 1) -> None:
    decision.emit(timer, TimerFired(times))
    tell = decision.reply.interrupt if timer.stops else decision.reply.alert
    # A repeating timer that runs its own lines needs no alert.
    if timer.stops or not (timer.lines and timer.repeats):
        tell("{timer} fires", timer=timer)
    if timer.lines:
        label = phrase("{timer}", timer=timer)
        run_triggered(decision, timer.lines, label, secret=decision.is_concealed(timer))


@command(
    "wait",
    "wait 10m",
    "wait 2mo through",
    short=["w"],
    wordings=[
        Wording(
            "wait, pass, advance, skip, later, elapse, go by, time, +",
            marks={"duration": "by"},
            spare="time, clock, forward, ahead, let, +",
        ),
        Wording(doubtful=True),
    ],
    tasks="time, clock",
)
def wait(
    decision: Decision,
    duration: Annotated[int, DurationType(may_be_zero=True)],
    *,
    through: Through = False,
) -> None:
    """Let game time pass. It stops early when something needs you."""
    pass_time(decision, duration, through)


@command(
    "wait until",
    "wait until 06:00",
    "wait until dawn",
    "wait until day 9 18:30",
    wordings=[Wording("wait until, wait till, wait for, until, till, skip to", needs="when")],
    tasks="dawn, dusk, morning",
)
def wait_until(decision: Decision, when: ClockTime, *, through: Through = False) -> None:
    """Wait for the next time that the clock shows this, for a day or date, or for a timer."""
    pass_time(decision, when - decision.now, through)


@command("wait rest", "wait rest", applies=lambda table: table.clock.resume)
def wait_rest(decision: Decision, *, through: Through = False) -> None:
    """Go on with a wait, a rest or a journey that stopped early."""
    clock = decision.clock
    if not clock.resume:
        raise Refused("No wait has been cut short. Give a duration, such as wait 8h.")
    if clock.rest:
        _check_rest(decision, clock.rest)
    pass_time(decision, clock.resume - decision.now, through, clock.rest)


@command(
    "rest",
    "rest Vex,Ora long",
    "rest Vex short",
    applies=has_game,
    wordings=[
        Wording("rest", spare="take, have", gives={"who": "everyone"}),
        Wording(
            "longrest, long-rest, lr",
            gives={"who": "everyone", "kind": "long"},
            takes={"kind": takes.just("long")},
        ),
        Wording(
            "shortrest, short-rest, sr",
            gives={"who": "everyone", "kind": "short"},
            takes={"kind": takes.just("short")},
        ),
    ],
    tasks="sleep, camp, night",
)
def rest(
    decision: Decision,
    who: list[Actor],
    kind: Annotated[str, Choice("rest", ["short", "long"])],
    *,
    into: Annotated[PoolNames, "the pools to fill first, where a rest gives points"] = (),
    through: Through = False,
) -> None:
    """Let the time of one of the game's rests pass, and then recover.

    Name everyone who rests in one line, since the clock moves for all. A rest that stops early
    gives nothing until wait rest finishes it.
    """
    game = game_of(decision)
    if into and "into" not in game.options:
        raise Refused("A rest in this game gives no points to share out. Leave out into=.")
    resting = Rest(kind, tuple(each.id for each in who), into)
    decision.require(_living(decision, resting), f"{who[0].name} is dead, and cannot rest.")
    _check_rest(decision, resting)
    length, usual = game.rests.length, decision.seconds(f"rest.{kind}")
    own = [length(decision, each, kind) for each in _living(decision, resting)] if length else []
    pass_time(decision, max(own, default=usual), through, resting)


def stop_when_used_up(decision: Decision, holder: Thing, event: Posting) -> None:
    """Stop a wait as one of the players' decaying pools, such as rations, reaches 0."""
    pool = holder.pools[event.pool]
    # At 0 hp they are down, which stops a wait by itself.
    if event.heading != Heading.BLED or not pool.regen or event.pool == "hp":
        return
    is_dead = decision.is_dead(holder)
    if event.amount and not pool.value and decision.is_players(holder) and not is_dead:
        which = pools.pool_words(holder, event.pool, event.pool)
        decision.reply.interrupt("{who} has run out of {pool}", who=holder, pool=which)


def _living(decision: Decision, rest: Rest) -> list[Actor]:
    return [each for each in decision.existing(rest.who, Actor) if not decision.is_dead(each)]


def require_out_of_fight(decision: Decision, who: Actor) -> None:
    fighting = decision.fight.slot_of(who.id)
    decision.require(not fighting, f"{who.name} is in a fight. First write: end fight")


def _check_rest(decision: Decision, rest: Rest) -> None:
    check = game_of(decision).rests.check
    for each in _living(decision, rest):
        require_out_of_fight(decision, each)
        if check:
            check(decision, each, rest)


def _recover(decision: Decision, rest: Rest) -> None:
    recover, rested = game_of(decision).rests.recover, _living(decision, rest)
    for each in rested:
        # A long rest includes a short one.
        for kind in dict.fromkeys(("short", rest.kind)):
            pools.reset(decision, each, kind, f"{rest.kind} rest")
        if recover:
            with decision.caused_by(each.id):
                recover(decision, decision.fresh(each), rest)
    decision.reply.headline(
        "A {kind} rest{who}, until {now}",
        kind=public(rest.kind),
        who=omissible((" for ", *listed(rested))) if rested else (),
        now=public(decision.clock_face()),
    )


def pass_time(decision: Decision, seconds: int, through: bool, rest: Rest | None = None) -> None:
    """Wait or rest. Unless it goes `through`, it stops where the GM is needed, to go on later."""
    began, interruptions = decision.now, decision.reply.interruptions
    game = registry_of(decision).game
    waiting = game.rests.waiting if game and not rest else None
    if waiting:
        waiting(decision, began + seconds, True)
    stopped = advance(decision, seconds, may_stop=not through, dated=True)
    if waiting:
        waiting(decision, began + seconds, False)
    if through and decision.reply.interruptions == interruptions:
        decision.reply.no_effect("through", "nothing would have stopped the wait")
    now = public(decision.clock_face())
    if stopped:
        decision.emit(decision.clock, WaitInterrupted(began + seconds, rest))
        passed, wanted = (
            public(span(decision.now - began)),
            omissible(private(f" of {span(seconds)}")),
        )
        decision.reply.headline(
            "Stopped after {passed}{wanted}: {now}", passed=passed, wanted=wanted, now=now
        )
        advice = f"wait rest goes on for the other {span(began + seconds - decision.now)}"
        decision.reply.advise(f"Nobody has recovered yet: {advice}" if rest else advice)
    elif rest:
        _recover(decision, rest)
    else:
        decision.reply.headline("{passed} passed: {now}", passed=public(span(seconds)), now=now)
    decision.reply.value = decision.now
