"""A swarm's skills, and the commands that roll a d100: test, program, repair and outrun."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Annotated, Any

from tracker import api
from tracker.api import Actor, Character, Decision, Refused, Table, Thing, quote
from tracker.rules.eclipse_phase.bodies import SCORE, plays_eclipse_phase
from tracker.rules.eclipse_phase.skill_tests import percentile_test, request_test
from tracker.rules.eclipse_phase.swarms.engagement import drop_target, require_active
from tracker.rules.eclipse_phase.swarms.exposure import is_attenuated
from tracker.rules.eclipse_phase.swarms.fixers import aided_repairs
from tracker.rules.eclipse_phase.swarms.harm import penalty
from tracker.rules.eclipse_phase.swarms.situations import (
    REPAIR,
    is_hardware,
    remind_of_fixers,
    require_testable,
)
from tracker.rules.eclipse_phase.swarms.state import Swarm

_BUILT_IN = {"chemistry": "scout", "forensics": "scout", "perceive": "spy"}


def _built_in(name: str, table: Table, swarm: Swarm) -> str:
    has_it = swarm.kind == _BUILT_IN[name]
    return str(table.number(f"swarms.{swarm.kind}.{name}")) if has_it else ""


_skill = partial(api.StatRule, groups=("skills",), on=Swarm, derived=True, form=SCORE)
STATS = (
    *(_skill(name, partial(_built_in, name)) for name in _BUILT_IN),
    # A scout's skills, as the game names them.
    _skill("know-chemistry", "@chemistry"),
    _skill("medicine-forensics", "@forensics"),
)


def modifiers(table: Table, swarm: Thing) -> Iterator[api.Modifier]:
    if not isinstance(swarm, Swarm):
        return
    if jammed := penalty(table, swarm):
        yield api.Modifier("rolls", jammed, "jammed")
    if isinstance(thin := swarm.traits.get("attenuation"), int) and is_attenuated(table, swarm):
        yield api.Modifier("rolls", -thin, "attenuated")
        step = table.number("swarms.attenuation.initiative")
        yield api.Modifier("initiative", -(thin // step), "attenuated")


def skills(table: Table, who: Thing) -> Mapping[str, int]:
    """What a swarm's type gives it and the numbers on the sheet, as they would be rolled now."""
    kind = who.kind if isinstance(who, Swarm) else ""
    built_in = (name for name, holder in _BUILT_IN.items() if holder == kind)
    own = (name for name in who.traits if api.is_numeric(table, who, name))
    return {name: api.stat(table, who, name).value for name in (*built_in, *own)}


def _roll(decision: Decision, asked: api.AskedCheck, aid: tuple[api.Term, ...] = ()) -> api.Check:
    """A d100 test: by the game's full rules in Eclipse Phase, and from the bare sheet elsewhere."""
    who = asked.who
    require_testable(decision, who, asked.stat)
    decision.require_able(who)
    remind_of_fixers(decision, asked)
    if plays_eclipse_phase(decision):
        return request_test(decision, asked, aid).roll(decision)
    decision.require(not asked.pool, "Only Eclipse Phase has pools to spend on a test.")
    target = api.rating(decision, who, asked.stat, bonuses=(*asked.bonuses, *aid), nearest=True)
    decision.reply.hint(f"target {target.value}")
    return percentile_test(decision, asked, target).roll(decision)


class Tester(api.One):
    """Who is tested. It refuses in Eclipse Phase, so that the game's own `test` gets the line."""

    def read(self, word: api.Word, decision: Decision) -> Any:
        if plays_eclipse_phase(decision):
            raise Refused("In this game, test is the same as check.")
        return super().read(word, decision)


class SkillOrTarget(api.Label):
    about = "a skill on the sheet, or the number to roll at or under"

    def suggest(self, table: Table, earlier: Mapping[str, Any]) -> Iterable[api.Suggestion]:
        known = skills(table, earlier["who"]) if "who" in earlier else {}
        yield from (api.Suggestion(name, str(value)) for name, value in known.items())
        yield api.Suggestion("50", example=True)


Bonus = Annotated[api.Total, "any modifier"]
PoolSpent = Annotated[api.APool, "in Eclipse Phase, a pool point spent beforehand, for +20"]


@api.command(
    "test",
    "test Eyes perceive",
    "test Vex 55 bonus=10 dice=33",
    claims=["who"],
    applies=lambda table: not plays_eclipse_phase(table),
    players=True,
)
def test(
    decision: Decision,
    who: Annotated[Actor, Tester(Actor)],
    skill: Annotated[str, SkillOrTarget()],
    *,
    bonus: Bonus = 0,
) -> None:
    """A d100 test: roll 00 to 99, at or under the target. A swarm's penalty counts."""
    name = api.canonical(skill)
    require_testable(decision, who, name)
    if api.as_number(skill) is not None:
        name = str(api.read_number(skill, "target", 0, 1000))
    elif name not in (known := skills(decision, who)):
        raise Refused.unknown(f"skill of {who.name} called", skill, known)
    elif not name.replace("-", "").isalpha():
        # A formula could not spell a name such as "free fall".
        name = str(api.stat(decision, who, name).base.amount)
    check = _roll(decision, api.AskedCheck(who, name, "Test", bonus=bonus))
    tested = api.omissible(api.figure(who, f" {skill}"))
    decision.reply.conclude(check.verdict, "{who} tests{skill}", who=who, skill=tested)


@api.command(
    "program", 'program Vex Eyes orders="Follow anyone who is armed" bonus=-10', players=True
)
def program(
    decision: Decision,
    who: Character,
    swarm: Swarm,
    *,
    orders: Annotated[api.Text, "the instructions"],
    bonus: Bonus = 0,
    pool: PoolSpent = "",
) -> None:
    """Give a swarm complex orders with a Program test. If it fails, the old orders stand."""
    decision.require(swarm.status != "destroyed", f"{swarm.name} is destroyed.")
    check = _roll(decision, api.AskedCheck(who, "program", "Program", bonus=bonus, pool=pool))
    if check.passed:
        decision.emit(swarm, api.TraitSet("orders", orders))
        decision.reply.say("Orders for {swarm}: {orders}", swarm=swarm, orders=orders)
    decision.reply.conclude(check.verdict, "{who} programs {swarm}", who=who, swarm=swarm)


@api.command("repair", "repair Vex Raider-1 hardware-robotics", claims=["target"], players=True)
def repair(
    decision: Decision,
    who: Character,
    target: Actor,
    skill: Annotated[str, api.StatName(), "a Hardware skill; their best unless given"] = "",
    *,
    bonus: Bonus = 0,
    pool: PoolSpent = "",
) -> None:
    """Make a Hardware test to repair a machine. Fixers that cannot mend it alone add +30."""
    decision.require_same_place(who, [target])
    if skill and not is_hardware(skill):
        raise Refused(f"A repair is a test of Hardware, such as hardware-robotics, not {skill}.")
    known = {k: v for k, v in skills(decision, who).items() if k.partition("-")[0] == "hardware"}
    skill = skill or max(known, key=known.__getitem__, default="hardware")
    aid: tuple[api.Term, ...] = ()
    for fixer in decision.things(Swarm):
        if target in aided_repairs(decision, fixer):
            # The roll gives the swarm away, so it is the swarm's figure too.
            decision.referenced.setdefault(fixer.id, set())
            aid = (api.Term("fixers", decision.number("swarms.fixer.aid")),)
    check = _roll(decision, api.AskedCheck(who, skill, REPAIR, bonus=bonus, pool=pool), aid)
    if check.passed:
        name = quote(target.name)
        decision.reply.advise(f"To record what is mended: heal {name} N, or spend {name} wounds 1")
    decision.reply.conclude(check.verdict, "{who} repairs {target}", who=who, target=target)


@api.command("outrun", "outrun Vex Eaters")
def outrun(
    decision: Decision,
    who: Character,
    swarm: Swarm,
    *,
    bonus: Bonus = 0,
    pool: PoolSpent = "",
) -> None:
    """Make a REF check to get clear of a swarm. On a success it loses that target."""
    require_active(swarm)
    # Only the game knows that a check of an aptitude multiplies it.
    times = "" if plays_eclipse_phase(decision) else f"*{decision.number('swarms.test.aptitude')}"
    check = _roll(decision, api.AskedCheck(who, f"ref{times}", "Outrun", bonus=bonus, pool=pool))
    if check.passed:
        drop_target(decision, swarm, who.id)
    else:
        decision.reply.ask_ruling(
            f"{who.name} carries part of {swarm.name} along."
            f" To part them from the rest: split {quote(swarm.name)} NAME dur=N",
            about=[swarm],
        )
    decision.reply.conclude(check.verdict, "{who} runs from {swarm}", who=who, swarm=swarm)
