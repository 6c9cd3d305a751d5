"""Checks and saves, by the campaign's game."""

import re
from collections.abc import Mapping
from itertools import count
from typing import Annotated

from tracker.commands.combat.options_in_force import check_together, finish_options, in_force
from tracker.engine.checks import rolls
from tracker.engine.checks.attacks import AskedCheck
from tracker.engine.checks.damage import halved, hurt
from tracker.engine.checks.mechanics import CheckRequest
from tracker.engine.checks.totals import D20, TotalMechanic
from tracker.engine.deciding.decision import Decision
from tracker.engine.events.time import TimerStarted
from tracker.engine.replies.phrases import Words, figure, listed, omissible, phrase, public
from tracker.engine.replies.reply import Check, Outcome
from tracker.engine.state.durations import span
from tracker.engine.state.things import Actor, Character, Timer
from tracker.engine.stats import pools
from tracker.engine.stats.formulas import without_at_signs
from tracker.engine.stats.option_terms import find_option
from tracker.engine.stats.resolver import SAVES
from tracker.errors import Refused
from tracker.language.arguments.basic import KindOfDamage, Number, Text
from tracker.language.arguments.damage import DamageDice, TypedDamage
from tracker.language.arguments.dice import Duration
from tracker.language.arguments.pools_and_effects import APool
from tracker.language.arguments.stats import CheckedStat, Opponent, Total
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.loose import takes
from tracker.language.registry import game_of, has_game, registry_of
from tracker.structs import replace


@command(
    "check",
    "check Vex will dc=15",
    "save Raider-* reflex 15 3d6 fire half",
    "check Vex hide vs=Raider-1:spot",
    short=["save", "sv", "k"],
    bare=["dc", "damage", "kind"],
    applies=has_game,
    game_options=["difficulty", "pool", "cost", "aid"],
    rolls=["check"],
    wordings=[
        Wording(
            "check, save, roll, test, make, saving throw, skill",
            "who, stat, dc, bonus",
            marks={
                "dc": "vs, against, vs dc, against dc, at dc, with dc, >",
                "vs": "against",
                "bonus": "b, mod, modifier, at, with",
                "difficulty": "diff, at difficulty",
                "stat": "for, to",
                "who": "for, as",
            },
            spare="check, save, saving throw, test, roll, skill, penalty",
            takes={"dc": takes.a_count, "bonus": takes.a_modifier},
            actor=True,
        ),
        Wording(
            "group check, group save",
            "who, stat, dc",
            takes={"dc": takes.a_count},
            gives={"who": "everyone"},
        ),
        Wording(
            order="who, stat, dc",
            needs="stat, dc",
            marks={"dc": "vs, vs dc, >"},
            takes={"dc": takes.a_count},
            actor=True,
        ),
        Wording(order="who, stat, bonus", takes={"stat": takes.a_skill, "bonus": takes.a_modifier}),
    ],
    tasks="skill, saving throw, notice, perception, sneak, opposed",
    players=True,
    consent=["cost", "aid", "time"],
)
def check(
    decision: Decision,
    who: list[Actor],
    stat: CheckedStat,
    *,
    dc: Annotated[Total | None, "the total to reach"] = None,
    damage: Annotated[DamageDice | None, "rolled once, for all who fail"] = None,
    kind: KindOfDamage = "",
    difficulty: Annotated[int | None, "in Aberrant, the extra successes needed"] = None,
    bonus: Annotated[Total, "any modifier"] = 0,
    vs: Annotated[tuple[Actor | None, str] | None, Opponent()] = None,
    aid: Annotated[list[Actor] | None, "who helps"] = None,
    time: Annotated[Duration | None, "how long it takes as a task, which a timer counts"] = None,
    pool: Annotated[APool, "a pool to spend before the roll, for a bonus such as +20"] = "",
    cost: Annotated[
        int | None, Number(least=1), "what a power costs, in a game that has them"
    ] = None,
    for_: Annotated[Text, "what it is for, for the recap"] = "",
    half: Annotated[bool, "a success still takes half the damage"] = False,
    options: Mapping[str, str] = {},
) -> None:
    """Make a check or a save from the sheet: alone, for a group, or opposed.

    The DC, the damage and its kind may also follow the stat without their keys. A task is rolled
    now, and its timer runs for as long as the game says that it takes. See also: options
    """
    game = game_of(decision)
    if (half or kind) and damage is None:
        raise Refused("half and kind= go with damage. Add damage=DICE.")
    if cost and not game.cost_pool:
        raise Refused("This game's checks cost nothing. Use spend.")
    if vs and (len(who) > 1 or damage or dc is not None):
        raise Refused("An opposed check is one against one, with no dc= or damage=.")
    if aid:
        _require_helpers(decision, who, aid)
    if time is not None and (damage or not time):
        raise Refused("A task takes at least 1s, and has no damage=.")
    chosen = {name: find_option(decision, name, value) for name, value in options.items()}
    check_together(in_use := list(chosen.values()))
    checked = [each for each in who if not decision.is_dead(each)] or who
    purpose = public(f" for {for_}") if for_ else ()
    asked = AskedCheck(checked[0], stat, "Check", dc, difficulty, bonus, pool)
    asked = replace(asked, helpers=tuple(aid or ()), options=chosen)
    made: list[tuple[Actor, Check]] = []
    counted: set[str] = set()
    for each in decision.each(checked):
        with in_force(decision, in_use, each, vs and vs[0]) as sources:
            request = request_for(decision, replace(asked, who=each))
            # A save is not an action.
            if decision.is_dead(each) or not (damage or SAVES in request.stat.selectors):
                decision.require_able(each)
            if cost:
                pools.spend(decision, each, game.cost_pool, cost, stat)
            if vs:
                made.append((each, _oppose(decision, each, stat, purpose, request, vs)))
            else:
                made.append((each, request.roll(decision)))
        counted |= sources
    if damage:
        _deal(decision, made, damage, decision.ruleset.kind_named(kind), half)
    if not vs:
        _tell(decision, (*_named(made[0][0], stat), *purpose), made, several=len(who) > 1)
    finish_options(decision, in_use, (each for each, _ in made), counted, attack=False)
    for each, rolled in made if time else ():
        _begin_task(decision, each, stat, game.task_time(decision, rolled, time or 0))


def _require_helpers(decision: Decision, who: list[Actor], helpers: list[Actor]) -> None:
    if "aid" not in game_of(decision).options:
        raise Refused("This game has no rule for helping. Use bonus=N.")
    if len(who) > 1 or who[0] in helpers:
        raise Refused("aid= is for one who checks, and names the others who help.")
    for helper in helpers:
        decision.require_able(helper)
    decision.require_same_place(who[0], helpers)


def _begin_task(decision: Decision, who: Actor, stat: str, seconds: int) -> None:
    """Start a task's timer. It is named after the stat, as its doer's name may be a secret."""
    base = "-".join(re.findall(r"[^\W\d]+", stat)[:3])[:30].capitalize() or "Check"
    names = (f"{base}-task{n if n > 1 else ''}" for n in count(1))
    name = next(each for each in names if not decision.named(each))
    started = TimerStarted(name, decision.now, max(seconds, 1), False, False, "")
    timer = decision.create(Timer, started, like=who)
    decision.reply.say("{timer} fires in {time}", timer=timer, time=public(span(started.period)))


def request_for(decision: Decision, asked: AskedCheck) -> CheckRequest:
    """A check by the campaign's game; on a d20 if it has none."""
    game = registry_of(decision).game
    request = (game.check if game else D20.check)(decision, asked)
    for option in (each for each in asked.options.values() if each.take):
        if not isinstance(request.mechanic, TotalMechanic):
            raise Refused(f"{option.typed} needs a game that adds a die to a stat.")
        decision.require(SAVES not in request.stat.selectors, f"{option.typed} is not for a save.")
        request = replace(request, mechanic=TotalMechanic(str(option.take)))
    return replace(request, label=phrase("{who}", who=asked.who))


def _named(who: Actor, stat: str) -> Words:
    return omissible(figure(who, f" {without_at_signs(stat)}"))


def _result(decision: Decision, who: Actor, check: Check) -> Words:
    return (
        check.outcome.words if check.outcome else rolls.arithmetic(decision, who, str(check.total))
    )


def _tell(decision: Decision, stat: Words, made: list[tuple[Actor, Check]], several: bool) -> None:
    reply, (first, check) = decision.reply, made[0]
    if several:
        results = (
            phrase("{who} {result}", who=who, result=_result(decision, who, c)) for who, c in made
        )
        reply.headline("Checks{stat}: {results}", stat=stat, results=listed(results))
        reply.value = {who.name: c.outcome.name if c.outcome else c.total for who, c in made}
        reply.outcome = check.outcome if len(made) == 1 else None
    elif check.outcome:
        reply.conclude(check.outcome, "{who} checks{stat}", who=first, stat=stat)
    else:
        total = omissible((": ", *_result(decision, first, check)))
        reply.headline("{who} checks{stat}{total}", who=first, stat=stat, total=total)
        reply.value = check.total


def _deal(
    decision: Decision, made: list[tuple[Actor, Check]], damage: TypedDamage, kind: str, half: bool
) -> None:
    if any(check.outcome is None for _, check in made):
        raise Refused("A save against damage needs its DC. Add dc=N.")
    whole = damage.roll(decision, kind, [who for who, _ in made])
    for who, check in made:
        blow = whole.with_parts(halved(decision, whole.parts)) if check.passed and half else whole
        if blow.amount and (half or not check.passed):
            decision.reply.say("{dealt} damage to {who}", dealt=public(str(blow.parts)), who=who)
            hurt(decision, who, blow)


def _oppose(
    decision: Decision,
    who: Actor,
    stat: str,
    purpose: Words,
    request: CheckRequest,
    vs: tuple[Actor | None, str],
) -> Check:
    """Make an opposed check, and give the first side's roll."""
    other, its_stat = vs[0], vs[1] or stat
    if other and other.id == who.id:
        raise Refused(f"{who.name} cannot oppose {who.name}. Name another.")
    # A bare rating is rolled as by someone with an empty sheet.
    theirs = request_for(decision, AskedCheck(other or Character(id="", name=""), its_stat))
    named = phrase("{who}", who=other) if other else public(f"rating {its_stat}")
    contest = request.oppose(decision, replace(theirs, who=other, label=named))
    won, lost = contest.winner is contest.first, contest.winner is contest.second
    decision.reply.headline(
        "{who}{stat} against {other}{its_stat}: {winner} wins",
        who=who,
        stat=_named(who, stat),
        other=named,
        its_stat=(*(_named(other, its_stat) if other else ()), *purpose),
        winner=who if won else named if lost else public("nobody"),
    )
    their_name = other.name if other else its_stat
    decision.reply.value = who.name if won else their_name if lost else None
    decision.reply.outcome = Outcome.SUCCESS if won else Outcome.FAILURE
    return contest.first
