"""Favours from a reputation network. A used one is an effect, which lasts until it comes back."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Annotated, Any

from tracker import api
from tracker.api import Character, Decision, Refused, Table, Thing, pools, quote
from tracker.rules.eclipse_phase.skill_tests import request_test, task_time

LEVELS = ("trivial", "minor", "moderate", "major")


def _reps_of(who: Thing) -> list[str]:
    return [name for name in {**who.traits, **who.pools} if name.endswith("-rep")]


class Rep(api.Label):
    label, about = "REP", "a reputation on the sheet, such as c-rep"

    def suggest(self, table: Table, earlier: Mapping[str, Any]) -> Iterable[api.Suggestion]:
        yield from map(api.Suggestion, _reps_of(earlier["who"]) if "who" in earlier else ())
        yield api.Suggestion("c-rep", example=True)


@api.command(
    "favor",
    "favor Vex c-rep minor",
    "favor Vex @-rep moderate burn",
    "favor Vex c-rep minor as=moderate",
    wordings=[
        api.Wording(
            "favor, favour, ask, call in", spare="favor, favour, for", marks={"rep": "from"}
        )
    ],
    tasks="rep, reputation, networking, favour",
    players=True,
    replaceable=True,
)
def favor(
    decision: Decision,
    who: Character,
    rep: Annotated[str, Rep()],
    level: Annotated[str, api.Choice("level of favor", LEVELS)],
    *,
    as_: Annotated[str, api.Choice("level of favor", LEVELS[2:]), "use up one of this level"] = "",
    bonus: Annotated[api.Total, "any modifier"] = 0,
    pool: Annotated[str, api.Choice("pool for a rep test", ("moxie", "flex"))] = "",
    burn: Annotated[bool, "pay with rep, and use up no favor"] = False,
) -> None:
    """Ask a network for a favor with a test of its rep. A success or a critical failure uses one.

    Minor and moderate favors come back in a week. To give back a major one, clear its effect.
    """
    rep, used = api.canonical(rep), as_ or level
    if rep not in _reps_of(who):
        raise Refused.unknown(f"rep of {who.name} called", rep, _reps_of(who))
    if level == "trivial" and (burn or as_):
        raise Refused("Trivial favors have no limit, so they need neither burn nor as=.")
    if as_ and (burn or LEVELS.index(as_) <= LEVELS.index(level)):
        raise Refused("as= uses up a favor of a higher level, in the place of burning rep.")
    decision.require_able(who)
    # The roll and the used favour would give a secret rep away.
    decision.secret |= who.is_secret(rep) and not decision.public
    is_limited = level != "trivial" and not burn
    if is_limited:
        _require_left(decision, who, rep, used)
    check = _test(decision, api.AskedCheck(who, rep, "Favor", bonus=bonus, pool=pool), level)
    if burn:
        cost = decision.number(f"eclipse-phase.favor.{level}.burn")
        pools.spend(decision, who, rep, cost, f"burnt for a {level} favor")
    if check and level != "trivial":
        taken = task_time(decision, check, decision.seconds(f"eclipse-phase.favor.{level}.time"))
        decision.reply.say("The answer takes {time}", time=api.public(api.span(taken)))
    if is_limited and check and (check.passed or check.critical):
        _use_up(decision, who, rep, used)
    decision.reply.conclude(
        check.verdict if check else api.Outcome.SUCCESS,
        "{who} asks for a {level} favor{rep}",
        who=who,
        level=api.public(level),
        rep=api.omissible(api.figure(who, f" with {rep}")),
    )


def _test(decision: Decision, asked: api.AskedCheck, level: str) -> api.Check | None:
    """None if the favour is trivial and the rep so high that it needs no test."""
    sure = decision.number("eclipse-phase.favor.trivial.sure")
    insists = asked.bonus or asked.pool or decision.dice_source.typed
    if level == "trivial" and not insists and api.score(decision, asked.who, asked.stat) >= sure:
        decision.reply.advise(f"With a rep of {sure} or more, that needs no test")
        return None
    modifier = api.Term(level, decision.number(f"eclipse-phase.favor.{level}.modifier"))
    return request_test(decision, asked, [modifier]).roll(decision)


def _name(rep: str, level: str) -> str:
    return f"Used-{level}-{rep}"


def _require_left(decision: Decision, who: Character, rep: str, level: str) -> None:
    used = [each for one in _reps_of(who) for each in who.effects_named(_name(one, level))]
    own = who.effects_named(_name(rep, level))
    # The rule is assumed, so it is read, and named in the reply, only where it matters.
    if used != own and decision.rule("eclipse-phase.favor.each-network"):
        used = own
    if len(used) >= decision.number(f"eclipse-phase.favor.{level}.most"):
        ends = min((each.ends.at for each in used if each.ends), default=None)
        back = f"Give it back with: clear {quote(who.name)} {_name(rep, level)}"
        back = f"One comes back in {api.span(ends - decision.now)}" if ends else back
        higher = "".join(f" or as={each}" for each in LEVELS[LEVELS.index(level) + 1 :])
        decision.require(
            False, f"{who.name} has no {level} {rep} favor left. Add burn{higher}. {back}."
        )


def _use_up(decision: Decision, who: Character, rep: str, level: str) -> None:
    seconds = None if level == "major" else decision.seconds("eclipse-phase.favor.returns")
    keys = (f"favor used:{rep}:{level}:{n}" for n in count())
    key = next(each for each in keys if each not in who.effects)
    api.begin_effect(decision, who, _name(rep, level), seconds, key=key)
