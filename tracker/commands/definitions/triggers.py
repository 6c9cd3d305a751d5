"""Triggers: lines that run when a balance crosses a level."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Annotated

from tracker.commands.definitions.as_lines import threshold
from tracker.commands.definitions.limits import check_room
from tracker.commands.definitions.state import Trigger, TriggerDefined, definitions
from tracker.dice.notation import MAX_NUMBER
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.scheduled import Due, Watch
from tracker.engine.events.pools import Heading, Posting
from tracker.engine.replies.phrases import Words, depends_on, private, public
from tracker.engine.state.base import GM_ONLY
from tracker.engine.state.prepared import Prepared
from tracker.engine.state.things import Character, Group, Thing, mob_of
from tracker.engine.state.values import read_number
from tracker.engine.stats import pools
from tracker.engine.stats.numbers import holders_of
from tracker.errors import Refused
from tracker.language.arguments.basic import ArgumentType, HiddenOption, Label
from tracker.language.arguments.party import PARTY, means_party
from tracker.language.arguments.pools_and_effects import APool
from tracker.language.arguments.things import Several, find, names_of
from tracker.language.declarations.commands import command
from tracker.language.inner_lines.running import run_triggered
from tracker.language.script_checks import LinesAfterColon, check_script
from tracker.language.words import Word
from tracker.text import canonical, fits_pattern, listing, quote

_THRESHOLD = re.compile(r"([<>]=?|[≤≥])\s*(\S+)")


class WatchedThings(Several):
    """Names and patterns, which are kept as they are. In a pack they need not name anything yet."""

    about = "a name, A,B, a group, a template, Raider-* or * for everyone"

    def read(self, word: Word, decision: Decision) -> list[str]:
        names = []
        for name in (Label().read(item, decision) for item in word.items):
            is_open = "*" in name or decision.inner.unchecked is not None
            names.append(name if is_open else self._known(decision, name))
        if not names:
            raise Refused.missing("A name is missing. Write one, or * for everyone.")
        return names

    def _known(self, decision: Decision, name: str) -> str:
        if not decision.inputs.find(decision, name):
            if means_party(decision, name):
                return PARTY
            for each in decision.things(Character):
                if canonical(each.mob) == canonical(name):
                    return each.mob
        return find(decision, name, Thing).name


class Threshold(ArgumentType):
    label, about = ">=N|<=N", "the level that the balance rises or falls to"
    examples = (">=5", "<=0")

    def read(self, word: Word, decision: Decision) -> tuple[bool, int]:
        found = _THRESHOLD.fullmatch(word.text)
        if found is None:
            raise Refused(f"A trigger's test is >=N or <=N, such as >=5, not {word.text[:40]}.")
        if found[2].endswith("%"):
            raise Refused(
                f"A trigger's level is a balance, and not a share of the maximum: {found[2][:40]}."
                " Give the number without the %."
            )
        level = read_number(found[2], "The level", -MAX_NUMBER, MAX_NUMBER)
        return found[1][0] in ">≥", level + {">": 1, "<": -1}.get(found[1], 0)

    def continues(self, before: Word, word: Word) -> bool:
        return before.raw in (">=", "<=", ">", "<", "≥", "≤")


@command(
    "when",
    "when Bloodied Vex hp <=10: effect $who Bloodied",
    "when Rout Raider-* hp <=3 secret: roll 2d6 dc=7; if failure: effect $who Fleeing",
)
def when(
    decision: Decision,
    name: Annotated[str, Label("Overheat", "Bloodied", single=True)],
    who: Annotated[list[str], WatchedThings(Thing)],
    pool: APool,
    test: Annotated[tuple[bool, int], Threshold()],
    *,
    hidden: Annotated[HiddenOption, "the same as secret"] = "",
    lines: Annotated[str, LinesAfterColon(), "the lines to run, in which $who is the holder"],
) -> None:
    """Run lines each time that a test of a balance turns from false to true.

    They run in the entry that moved it. One that is refused is left for you, and the entry stands.
    """
    known = definitions(decision.house_rules).triggers
    check_room(known, name, "triggers")
    if decision.inner.unchecked is None:
        _check_pool(decision, who, pool)
    check_script(decision, lines, ["who"])
    made = Trigger(name, tuple(who), pool, *test, lines, decision.secret or hidden == "yes")
    decision.emit(decision.house_rules, TriggerDefined(made))
    if decision.inner.unchecked is None:
        _watch_holders(decision, made)
    now = " now" * (canonical(name) in known)
    decision.reply.answer(f"{name}{now} runs when {pool} of {listing(who)} turns {threshold(made)}")


def _check_pool(decision: Decision, who: list[str], pool: str) -> None:
    for holder in filter(None, map(decision.named, who)):
        could_have = isinstance(holder, Group) or pool in decision.ruleset.pool_types
        decision.require(
            holder.number(pool) is not None or could_have,
            f"{holder.name} has no {pool}. First write: pool {quote(holder.name)} {quote(pool)} 0",
        )
    if pool not in decision.ruleset.pool_types and not holders_of(decision, pool):
        decision.reply.advise(f"No sheet has {pool} yet")


def _watch_holders(decision: Decision, trigger: Trigger) -> None:
    """Give each holder's number a register, so that a `set` is seen, and say who will not fire."""
    covered = [each for each in decision.things(Thing) if _covers(decision, trigger, each)]
    if not covered:
        decision.reply.advise(f"Nobody on the table is {listing(trigger.who)} yet")
    already, never = [], []
    for holder in covered:
        if holder.number(trigger.pool) is not None:
            pool = pools.pool_of(decision, holder, trigger.pool)
            capped = pool.max is not None and not decision.ruleset.pool_type(trigger.pool).overflows
            if trigger.holds(pool.value):
                already.append(holder)
            elif trigger.rising and capped and not trigger.holds(pool.max or 0):
                never.append(holder)
    if already:
        decision.reply.advise(f"True already, so it waits for the next time: {names_of(already)}")
    if never:
        decision.reply.advise(f"Above the maximum, so it cannot run for: {names_of(never)}")


def _covers(table: Table, trigger: Trigger, holder: Thing) -> bool:
    """By name or pattern, as one of a mob or a template's copies, or as one of a group."""
    own, mob = canonical(holder.name), canonical(mob_of(holder))
    for name in map(canonical, trigger.who):
        if "*" in name:
            if fits_pattern(own, name):
                return True
        elif (
            (holder.is_player and means_party(table, name))
            or name in (own, mob)
            or (isinstance(group := table.named(name), Group) and holder.id in group.members)
        ):
            return True
    return False


def on_posting(decision: Decision, holder: Thing, event: Posting) -> None:
    triggers = definitions(decision.house_rules).triggers
    # Opening a pool crosses no level.
    if not triggers or event.heading is Heading.OPENING or isinstance(holder, Prepared):
        return
    after = holder.balance(event.pool)
    for key, trigger in triggers.items():
        turned = trigger.holds(after) and not trigger.holds(after - event.amount)
        if turned and trigger.pool == event.pool and _covers(decision, trigger, holder):
            secret = trigger.secret or holder.is_secret(event.pool)
            secret |= decision.reply.cause == GM_ONLY
            is_unseen = secret or decision.unknown_name_in(trigger.name)
            label = (*(private if is_unseen else public)(trigger.name), *depends_on(holder.id))
            fire = partial(_fire, trigger, label, secret)
            due = Due.at(f"trigger:{key}", decision.now, label, fire)
            decision.follow_ups.append((holder, due))


def _fire(trigger: Trigger, label: Words, secret: bool, decision: Decision, holder: Thing) -> None:
    now = decision.get(holder.id, Thing)
    if now and trigger.pool in now.pools:
        secret |= decision.is_concealed(now)
        run_triggered(decision, trigger.lines, label, who=now, cause=now.id, secret=secret)


def watches(table: Table, thing: Thing) -> Iterator[Watch]:
    for trigger in definitions(table.house_rules).triggers.values():
        # It may not cover this thing. Asking would read others, and a needless stop is harmless.
        if trigger.pool in thing.pools:
            yield Watch(trigger.pool, trigger.level + (not trigger.rising))
