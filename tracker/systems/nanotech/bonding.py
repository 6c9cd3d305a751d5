"""Finding nano, bonding with it, and the pool: recovery, bleed-off and repair."""

from collections.abc import Iterator
from typing import Annotated

from tracker.core import pools
from tracker.core.events.pools import Heading
from tracker.core.mechanics import Routine
from tracker.core.play import Play
from tracker.core.state import Actor, Character, Thing
from tracker.core.table import Table
from tracker.errors import Refused
from tracker.language.commands import command
from tracker.language.kinds import Count, Label
from tracker.language.names import ACharacter, One
from tracker.systems.nanotech.results import ability_modifier, check_bonuses
from tracker.systems.nanotech.state import (
    NANOBLOCKS,
    NANOUNITS,
    ContactAttempted,
    NanotechBonded,
    NanounitsBledOff,
    NanounitsRepaired,
    host,
)
from tracker.text import counted, quote

LEVELS = ("devoid", "normal", "low", "moderate", "abundant", "rich")

AHost = Annotated[Character, One(Character, likely=lambda who: host(who).bonded)]


def level_at(table: Table, who: Actor) -> str:
    return str(table.trait(table.place_of(who), "nano"))


def area_rule(table: Table, who: Actor, column: str) -> str:
    return f"nanotech.area.{level_at(table, who)}.{column}"


def require_bond(who: Character) -> None:
    if not host(who).bonded:
        name = quote(who.name)
        raise Refused(f"{who.name} has no nanotech. Write contact {name}, or bond {name}.")


@command("survey", "survey Vex detector")
def survey(
    play: Play, who: ACharacter, *, detector: Annotated[bool, "with a nano detector"] = False
) -> None:
    """A Survival check to recognise a nano-rich area."""
    key = area_rule(play, who, "dc")
    dc = None if play.rule(key) is None else play.number(key)
    bonuses = {
        "survival": play.score(who, "survival"),
        "detector": detector * play.number("nanotech.survey.detector"),
        **check_bonuses(play, who, "survival"),
    }
    total = play.roll("1d20", "Survival", by=who, bonuses=bonuses, dc=dc).total
    place = play.place_of(who)
    if play.pass_or_fail(f"{who.name} surveys {place.name}", dc is not None and total >= dc):
        play.say(f"The nano here is {level_at(play, who)}")
    elif dc is None:
        play.say("There is no concentration of nano to find")


@command("contact", "contact Ora dice=17")
def contact(play: Play, who: ACharacter) -> None:
    """Roll for wild nanotech to bond with someone. Attempts are limited."""
    _require_unbonded(who)
    area = level_at(play, who)
    play.require(
        area not in LEVELS[:2],
        f"Contact needs at least low nano, and {play.place_of(who).name} is {area}.",
    )
    level, constitution = play.score(who, "level"), abs(ability_modifier(play, who, "con"))
    allowed, made = level + constitution, host(who).attempts
    play.require(
        made < allowed,
        f"{who.name} has used {made} of {counted(allowed, 'contact attempt')}"
        f" (level {level} + Constitution {constitution}).",
    )
    attuned = play.trait(who, "attunement")
    dc = play.number("nanotech.contact.attuned-dc" if attuned else "nanotech.contact.dc")
    factor = play.number("nanotech.contact.con-factor")
    bonuses = {"level": level // 2, "con": constitution * factor}
    total = play.roll("1d20", "Contact", by=who, bonuses=bonuses, dc=dc).total
    play.emit(who, ContactAttempted())
    if play.pass_or_fail(f"{who.name} tries for contact", total >= dc):
        _bond(play, who)
    else:
        play.say(f"{counted(max(allowed - made - 1, 0), 'attempt')} left at this level")


@command("bond", "bond Ora", "bond Raider-1 nanounits=41/64 lost=4")
def bond(
    play: Play,
    who: ACharacter,
    *,
    nanounits: Annotated[str, Label("41/64"), "the balance, or balance/maximum, from a sheet"] = "",
    lost: Annotated[Count, "nanounits lost for good so far"] = 0,
) -> None:
    """Grant nanotech with no roll, anywhere."""
    _require_unbonded(who)
    _bond(play, who, nanounits, lost)
    play.headline(f"{who.name} bonds with nanotech")


def _require_unbonded(who: Character) -> None:
    if host(who).bonded:
        raise Refused(f"{who.name} already has nanotech. To correct the pool, use adjust or set.")


def _bond(play: Play, who: Character, sheet: str = "", lost: int = 0) -> None:
    balance, most = pools.read_balance(play, NANOUNITS, sheet) if sheet else (None, None)
    if balance is None or most is None:
        base, half_level = play.number("nanotech.pool.base"), play.score(who, "level") // 2
        bonus = play.number(area_rule(play, who, "bonus"))
        first = base + half_level + bonus
        most = first * play.number("nanotech.pool.max-factor") - lost
        if most < 0:
            raise Refused(f"{who.name} cannot have lost {lost} of a maximum of {most + lost}.")
        play.say(f"Nanounits {base}+{half_level}[level]+{bonus}[area] = {first}, maximum {most}")
        balance = min(first, most) if balance is None else balance
    play.emit(who, NanotechBonded(lost))
    pools.open_pool(play, who, NANOUNITS, balance, most, "bonding")


def assign_nanounits(play: Play, who: Character, text: str) -> None:
    if host(who).bonded:
        pools.assign_pool(NANOUNITS, play, who, text)
    else:
        _bond(play, who, text)


def assign_nanoblocks(play: Play, who: Character, text: str) -> None:
    pools.open_pool(play, who, NANOBLOCKS, *pools.read_balance(play, NANOBLOCKS, text))


@command("repair", "repair Vex")
def repair(play: Play, who: AHost) -> None:
    """A Craft check at a nanoblock machine, to win back nanounits lost in a mishap."""
    require_bond(who)
    lost = host(who).lost
    if not lost:
        raise Refused(f"{who.name} has no lost nanounits to repair.")
    dc = play.number("nanotech.repair.dc")
    intelligence = ability_modifier(play, who, "int")
    bonuses = {"craft": play.score(who, "craft-nanotech"), "int": intelligence}
    total = play.roll("1d20", "Craft", by=who, bonuses=bonuses, dc=dc).total
    if play.pass_or_fail(f"{who.name} repairs nanounits", total >= dc):
        mended = min(play.number(area_rule(play, who, "bonus")), lost)
        most = who.pools[NANOUNITS].max
        pools.set_maximum(play, who, NANOUNITS, None if most is None else most + mended, "repair")
        pools.post(play, who, NANOUNITS, mended, Heading.RECOVERED, "repair", NanounitsRepaired)
        play.say(f"{mended} repaired in {level_at(play, who)} nano; {lost - mended} still lost")


def recovery_rate(table: Table, who: Character) -> int:
    rate = table.number(area_rule(table, who, "recovery"))
    attuned = table.trait(who, "attunement")
    return rate * table.number("nanotech.recovery.attuned-factor") if attuned else rate


def schedule(table: Table, who: Thing) -> Iterator[Routine]:
    if not (isinstance(who, Character) and NANOUNITS in who.pools and host(who).bonded):
        return
    if excess := _excess(who):
        if bleed := table.number("nanotech.pool.bleed"):
            label = f"{who.name} bleeds off {min(bleed, excess)} nanounits"
            rounds = -(-excess // bleed)
            yield Routine("nano-bleed", table.round_length, label, _bleed, True, rounds)
    elif who.pools[NANOUNITS].room:
        rate, interval = recovery_rate(table, who), table.seconds("nanotech.recovery.interval")
        yield from pools.recovery(who, NANOUNITS, rate, interval, "nano-recovery")


def _excess(who: Thing) -> int:
    pool = who.pools[NANOUNITS]
    return 0 if pool.max is None else max(pool.value - pool.max, 0)


def _bleed(play: Play, who: Character, times: int) -> None:
    bled = min(play.number("nanotech.pool.bleed") * times, _excess(who))
    pools.post(play, who, NANOUNITS, -bled, Heading.BLED, "bleed-off", NanounitsBledOff)
