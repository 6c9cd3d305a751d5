"""Finding nano, bonding with it, and the pool: recovery, bleed-off and repair."""

from collections.abc import Iterator
from typing import Annotated

from tracker import api
from tracker.api import Actor, Character, Decision, Refused, Table, Thing, phrase, pools, quote
from tracker.rules.gamma_world.nanotech.checks import skill_check, summed
from tracker.rules.gamma_world.nanotech.state import (
    NANOBLOCKS,
    NANOUNITS,
    ContactAttempted,
    NanotechBonded,
    NanounitsBledOff,
    NanounitsRepaired,
    host,
)

LEVELS = ("devoid", "normal", "low", "moderate", "abundant", "rich")

AHost = Annotated[Character, api.One(Character, likely=lambda who: host(who).bonded)]


def level_at(table: Table, who: Actor) -> str:
    return str(table.trait(table.place_of(who), "nano"))


def area_rule(table: Table, who: Actor, column: str) -> str:
    return f"nanotech.area.{level_at(table, who)}.{column}"


def require_bond(who: Character) -> None:
    if not host(who).bonded:
        name = quote(who.name)
        raise Refused(f"{who.name} has no nanotech. Write contact {name}, or bond {name}.")


@api.command("survey", "survey Vex detector")
def survey(
    decision: Decision,
    who: Character,
    *,
    detector: Annotated[bool, "with a nano detector"] = False,
) -> None:
    """A Survival check to recognise a nano-rich area."""
    decision.require_able(who)
    key, place = area_rule(decision, who, "dc"), decision.place_of(who)
    dc = None if decision.rule(key) is None else decision.number(key)
    bonus = api.Term("detector", detector * decision.number("nanotech.survey.detector"))
    check = skill_check(decision, who, "Survival", "survival", dc, bonus, against=place)
    decision.reply.conclude(
        check.outcome or api.Outcome.FAILURE, "{who} surveys {place}", who=who, place=place
    )
    if check.passed:
        level = api.figure(who, level_at(decision, who))
        decision.reply.say("The nano here is {level}", level=level)
    elif dc is None:
        decision.reply.advise("There is no concentration of nano to find")


@api.command("contact", "contact Ora dice=17")
def contact(decision: Decision, who: Character) -> None:
    """Roll for wild nanotech to bond with someone. Attempts are limited."""
    _require_unbonded(who)
    area = level_at(decision, who)
    decision.require(
        area not in ("devoid", "normal"),
        f"Contact needs at least low nano, and {decision.place_of(who).name} is {area}.",
    )
    level = api.score(decision, who, "level")
    constitution = abs(api.score(decision, who, "con-mod"))
    by_level = level * decision.number("nanotech.contact.attempts-per-level")
    allowed, made = by_level + constitution, host(who).attempts
    decision.require(
        made < allowed,
        f"{who.name} has used {made} of {api.counted(allowed, 'contact attempt')}"
        f" (level {by_level} + Constitution {constitution}).",
    )
    attuned = decision.trait(who, "attunement")
    dc = decision.number("nanotech.contact.attuned-dc" if attuned else "nanotech.contact.dc")
    from_con = constitution * decision.number("nanotech.contact.con-factor")
    half_level = level // decision.number("nanotech.contact.level-divisor")
    bonus = summed(
        decision, who, "contact", api.Term("level", half_level), api.Term("con", from_con)
    )
    check = api.CheckRequest(api.D20, who, "Contact", bonus, dc).roll(decision)
    decision.emit(who, ContactAttempted())
    decision.reply.conclude(check.verdict, "{who} tries for contact", who=who)
    if check.passed:
        _bond(decision, who)
    else:
        left = api.figure(who, api.counted(max(allowed - made - 1, 0), "attempt"))
        decision.reply.say("{left} left at this level", left=left)


@api.command("bond", "bond Ora", "bond Raider-1 nanounits=41/64 lost=4")
def bond(
    decision: Decision,
    who: Character,
    *,
    nanounits: Annotated[
        str, api.Label("41/64"), "the balance, or balance/maximum, from a sheet"
    ] = "",
    lost: Annotated[int, "nanounits lost for good so far"] = 0,
) -> None:
    """Grant nanotech with no roll, anywhere."""
    _require_unbonded(who)
    _bond(decision, who, nanounits, lost)
    decision.reply.headline("{who} bonds with nanotech", who=who)


def _require_unbonded(who: Character) -> None:
    if host(who).bonded:
        raise Refused(f"{who.name} already has nanotech. To correct the pool, use adjust or set.")


def _bond(decision: Decision, who: Character, sheet: str = "", lost: int = 0) -> None:
    """Open the pool. `sheet` is such as `41/64`, and the rules give whatever it leaves out."""
    balance, most = pools.read_balance(decision, NANOUNITS, sheet) if sheet else (None, None)
    if balance is None or most is None:
        base = decision.number("nanotech.pool.base")
        level = api.score(decision, who, "level")
        half_level = level // decision.number("nanotech.pool.level-divisor")
        bonus = decision.number(area_rule(decision, who, "bonus"))
        first = base + half_level + bonus
        most = first * decision.number("nanotech.pool.max-factor") - lost
        if most < 0:
            raise Refused(f"{who.name} cannot have lost {lost} of a maximum of {most + lost}.")
        working = f"{base}+{half_level}[level]+{bonus}[area] = {first}, maximum {most}"
        decision.reply.say("Nanounits {working}", working=api.figure(who, working))
        balance = min(first, most) if balance is None else balance
    decision.emit(who, NanotechBonded(lost))
    pools.open_pool(decision, who, NANOUNITS, balance, most, "bonding")


def assign_nanounits(decision: Decision, who: Character, text: str) -> None:
    if host(who).bonded:
        pools.assign_pool(NANOUNITS, decision, who, text)
    else:
        _bond(decision, who, text)


def assign_nanoblocks(decision: Decision, who: Character, text: str) -> None:
    pools.open_pool(decision, who, NANOBLOCKS, *pools.read_balance(decision, NANOBLOCKS, text))


@api.command("repair", "repair Vex")
def repair(decision: Decision, who: AHost) -> None:
    """A Craft check at a nanoblock machine, to win back nanounits lost in a mishap."""
    require_bond(who)
    lost = host(who).lost
    if not lost:
        raise Refused(f"{who.name} has no lost nanounits to repair.")
    decision.require_able(who)
    dc = decision.number("nanotech.repair.dc")
    intelligence = api.Term("int", api.score(decision, who, "int-mod"))
    check = skill_check(decision, who, "Craft", "craft-nanotech", dc, intelligence)
    decision.reply.conclude(check.verdict, "{who} repairs nanounits", who=who)
    if check.passed:
        mended = min(decision.number(area_rule(decision, who, "bonus")), lost)
        most = who.pools[NANOUNITS].max
        raised = None if most is None else most + mended
        pools.set_maximum(decision, who, NANOUNITS, raised, "repair")
        pools.post(
            decision, who, NANOUNITS, mended, api.Heading.RECOVERED, "repair", NanounitsRepaired
        )
        decision.reply.say(
            "{mended} repaired in {level} nano; {left} still lost",
            mended=api.figure(who, mended),
            level=api.figure(who, level_at(decision, who)),
            left=api.figure(who, lost - mended),
        )


def recovery_rate(table: Table, who: Character) -> int:
    rate = table.number(area_rule(table, who, "recovery"))
    attuned = table.trait(who, "attunement")
    return rate * table.number("nanotech.recovery.attuned-factor") if attuned else rate


def schedule(table: Table, who: Thing) -> Iterator[api.Routine]:
    if not (isinstance(who, Character) and NANOUNITS in who.pools and host(who).bonded):
        return
    if excess := _excess(who):
        if bleed := table.number("nanotech.pool.bleed"):
            label = phrase("{who} bleeds off {bled} nanounits", who=who, bled=min(bleed, excess))
            rounds = -(-excess // bleed)
            yield api.Routine(
                "nano-bleed", table.round_length, label, _bleed, merges=True, needed=rounds
            )
    elif who.pools[NANOUNITS].room:
        rate, interval = recovery_rate(table, who), table.seconds("nanotech.recovery.interval")
        yield from pools.recovery(who, NANOUNITS, rate, interval, "nano-recovery")


def _excess(who: Thing) -> int:
    pool = who.pools[NANOUNITS]
    return 0 if pool.max is None else max(pool.value - pool.max, 0)


def _bleed(decision: Decision, who: Character, times: int) -> None:
    bled = min(decision.number("nanotech.pool.bleed") * times, _excess(who))
    pools.post(decision, who, NANOUNITS, -bled, api.Heading.BLED, "bleed-off", NanounitsBledOff)
