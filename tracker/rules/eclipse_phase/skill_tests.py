"""Skill tests and aptitude checks."""

import re
from collections.abc import Iterable
from itertools import product

from tracker import api
from tracker.api import Actor, Character, Decision, Refused, Table, phrase, replace
from tracker.rules.eclipse_phase.bodies import plays_eclipse_phase
from tracker.rules.eclipse_phase.percentile import Percentile, divided
from tracker.rules.eclipse_phase.pools import spend_point
from tracker.rules.eclipse_phase.stats import APTITUDES, EXPERT_SKILLS, tests_of
from tracker.rules.eclipse_phase.swarms.situations import remind_of_fixers, require_testable

IGNORE_MODIFIERS = "ignore-modifiers"
_APTITUDE = re.compile(rf"@?({'|'.join(APTITUDES)})(?:\*(\d{{1,2}}))?")


def target_number(
    table: Table, asked: api.AskedCheck, situation: Iterable[api.Term] = ()
) -> api.Stat:
    """A skill, or three times an aptitude, with every modifier."""
    who, tested, also = asked.who, asked.stat, asked.also
    bonuses = [*asked.bonuses, *situation]
    if asked.from_effect and asked.dc:
        bonuses.append(api.Term("effect", asked.dc))
    if asked.pool and IGNORE_MODIFIERS not in asked.options:
        bonuses.append(api.Term(asked.pool, table.number("eclipse-phase.pool.bonus")))
    aptitude, times = found.groups() if (found := _APTITUDE.fullmatch(tested)) else ("", "")
    also = (*also, "saves", *tests_of(aptitude)) if aptitude else also
    if not times:
        return api.rating(table, who, tested, also=also, bonuses=bonuses, nearest=True)
    # In `som*2` the multiplier takes the place of the usual three.
    total = api.score(table, who, aptitude) * int(times)
    rated = api.rating(table, who, "0", also=(*also, f"{aptitude}-check"), bonuses=bonuses)
    return replace(rated, base=api.Term(tested.removeprefix("@"), total))


def _is_defaulted(table: Table, who: Actor, expression: str) -> bool:
    """Whether the test is of a skill that the sheet lacks, and so uses its aptitude."""
    if not (isinstance(who, Character) and plays_eclipse_phase(table)):
        return False
    names = api.stats_in(expression)
    lacking = (table.ruleset.stat_rule(Character, n) for n in names if n not in who.traits)
    return any(rule and "skills" in rule.groups for rule in lacking)


def percentile_test(table: Table, asked: api.AskedCheck, target: api.Stat) -> api.CheckRequest:
    who = asked.who
    steps = table.number("swarms.test.superior"), table.number("swarms.test.twice-superior")
    mechanic = Percentile(target.value, steps, _is_defaulted(table, who, asked.stat), asked.pool)
    return api.CheckRequest(mechanic, who, asked.purpose, target, label=phrase("{who}", who=who))


def request_test(
    decision: Decision, asked: api.AskedCheck, situation: Iterable[api.Term] = ()
) -> api.CheckRequest:
    """A test that is ready to roll. It pays any pool point that is spent beforehand."""
    who, stat = asked.who, target_number(decision, asked, situation)
    if IGNORE_MODIFIERS in asked.options:
        if not asked.pool:
            raise Refused(f"{IGNORE_MODIFIERS} costs a pool point. Add pool=NAME.")
        ignored = api.Term(asked.pool, stat.base.amount - stat.value)
        stat = replace(stat, modifiers=(*stat.modifiers, ignored))
    if asked.pool:
        spend_point(decision, who, stat, asked.pool, stat.base.label or "a test")
    decision.reply.hint(f"target {stat.value}")
    return percentile_test(decision, asked, stat)


def check(decision: Decision, asked: api.AskedCheck) -> api.CheckRequest:
    """The game's check. In an effect's `save=STAT:N`, N is a modifier to the test."""
    if asked.difficulty is not None or (asked.dc is not None and not asked.from_effect):
        raise Refused("A test here is against the skill, with no DC. To make it harder: bonus=-10")
    require_testable(decision, asked.who, asked.stat)
    remind_of_fixers(decision, asked)
    return request_test(decision, asked, _teamwork(decision, asked))


def _teamwork(decision: Decision, asked: api.AskedCheck) -> list[api.Term]:
    if not asked.helpers:
        return []
    least = decision.number("eclipse-phase.teamwork.least-skill")
    skills = [name for name in api.stats_in(asked.stat) if name.partition("-")[0] in EXPERT_SKILLS]
    for helper, skill in product(asked.helpers, skills):
        decision.require(
            api.score(decision.unnoted(), helper, skill) >= least,
            f"{helper.name} needs {skill} {least} to help with it.",
        )
    each, most = (decision.number(f"eclipse-phase.teamwork.{key}") for key in ("bonus", "most"))
    if each * len(asked.helpers) > most:
        decision.reply.advise(f"Helpers add at most {most}")
    return [api.Term("teamwork", min(each * len(asked.helpers), most))]


def task_time(table: Table, check: api.Check, seconds: int) -> int:
    """How long a task takes, or how long it takes to find that it has failed."""
    step = table.number("eclipse-phase.task.superior") * check.degree
    percent = 100 - step if check.passed else table.number("eclipse-phase.task.failure") + step
    return max(divided(seconds * percent, 100), 1)
