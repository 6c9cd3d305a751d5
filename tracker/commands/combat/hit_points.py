"""Damage, healing and temporary hit points."""

import re
from collections.abc import Iterable
from typing import Annotated

from tracker.commands.sheets.numbers import tell_amount
from tracker.dice.notation import Dice
from tracker.engine.checks import damage, rolls
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.harm import Damage
from tracker.engine.events.pools import Heading
from tracker.engine.replies.phrases import public
from tracker.engine.state.effects import Effect
from tracker.engine.state.things import Actor, Thing
from tracker.engine.stats import pools
from tracker.engine.time.effects import begin_effect, end_effect
from tracker.errors import Refused
from tracker.language.arguments.basic import Earlier, KindOfDamage, Suggestion
from tracker.language.arguments.damage import DamageWords
from tracker.language.arguments.dice import Amount, AmountType, Duration
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.loose import takes
from tracker.language.words import Word
from tracker.structs import replace
from tracker.text import canonical, quote

TEMP_HP = "temp-hp"


@command(
    "hurt",
    "hurt Raider-1 2d6+1",
    "hurt Raider-* 8 kind=fire",
    "hurt Vex 2d6 fire",
    "hurt Vex 1d8+1d6[fire]",
    short=["h"],
    wordings=[
        Wording(
            "hurt, damage, dmg, dam, harm, wound, injure",
            marks={"who": "to, on"},
            spare="hp, damage, dmg, point",
            passive=True,
        ),
        Wording("take, suffer", spare="hp, health, damage, dmg, dv, point, level"),
        Wording("lose", spare="damage, dmg, dv, point, level"),
        Wording(
            "deal, do, apply, inflict, hit",
            marks={"who": "to, on"},
            spare="hp, damage, dmg, point",
            passive=True,
            agent=True,
        ),
        Wording("-", spare="mod"),
        # `Vex.hp -= 4` gives the loss itself, and not a blow for her defences to lessen.
        Wording(
            "-, lose",
            also="hp, health",
            spare="mod, point, level",
            gives={"direct": takes.with_no_kind},
        ),
        Wording("+", needs="kind", doubtful=True),
        Wording(needs="kind"),
    ],
    tasks="damage, hp, wound",
)
def hurt(
    decision: Decision,
    who: list[Actor],
    amount: Annotated[DamageWords, "a number or dice, then any kind"],
    *,
    kind: KindOfDamage = "",
    direct: Annotated[bool, "past every shield and resistance"] = False,
) -> None:
    """Deal damage. Hit points may fall below 0."""
    kind, cause = amount.kind_and_cause(decision, kind)
    blow = replace(amount.roll(decision, kind, who, cause), unmitigated=direct)
    _check_recorded(who, [damage.hurt(decision, target, blow) for target in who])
    if direct:
        decision.reply.advise("It is direct, so no defence applies")
    tell_amount(decision, who, "take", public(f"{blow.parts} damage {cause}".strip()))


class AmountOrFull(AmountType):
    """Gives None for `full`."""

    about = "a number or dice, or full"

    def read(self, word: Word, decision: Decision) -> Dice | None:
        for named in re.findall(r"(?:\[|\d )([^\W\d][\w -]*)", word.text):
            known = decision.ruleset.damage_kinds.get(kind := decision.ruleset.kind_named(named))
            if known and not known.meets_armour:
                pool = kind if kind.endswith("-drain") else f"{kind}-damage"
                raise Refused(f"heal restores hp. To restore a score: spend WHO {pool} N")
        return None if canonical(word.text) == "full" else super().read(word, decision)

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return [*super().suggest(table, earlier), Suggestion("full", "back to the maximum")]


@command(
    "heal",
    "heal Vex 1d8",
    "heal Vex full",
    wordings=[
        Wording(
            "heal, cure, regain, recover, restore",
            marks={"who": "to, on"},
            spare="hp, health, point, damage, +, back",
        ),
        Wording("gain, get, add, give", marks={"who": "to"}, also="hp, health", spare="+, back"),
        Wording("+", spare="hp, health, mod"),
        Wording(
            "full, fully, max, fullheal",
            spare="hp, health, heal, restore, set, back, up, to, at, is, =",
            gives={"amount": "full"},
            takes={"amount": takes.just("full")},
        ),
    ],
    tasks="hp, cure, recover, medicine",
)
def heal(
    decision: Decision, who: list[Actor], amount: Annotated[Dice | None, AmountOrFull()]
) -> None:
    """Restore hit points, up to the maximum."""
    if amount is None:
        _check_recorded(who, [damage.heal(decision, each, _lost(each), "healing") for each in who])
        tell_amount(decision, who, "heal", public("fully"))
        return
    total = rolls.amount(decision, amount, "Healing")
    _check_recorded(who, [damage.heal(decision, target, total, "healing") for target in who])
    tell_amount(decision, who, "heal", str(total))


def _lost(who: Actor) -> int:
    if "hp" not in who.pools or (room := who.pools["hp"].room) is None:
        raise Refused(f"{who.name} has no maximum hp to heal to. Give an amount.")
    return room


def _check_recorded(who: list[Actor], recorded: list[bool]) -> None:
    if not any(recorded):
        raise Refused(f"{who[0].name} has no hp. First write: set {quote(who[0].name)} hp=10")


@command(
    "temp",
    "temp Vex 5",
    "temp Vex 1d8 10m",
    wordings=[Wording("temp, temporary, thp", spare="hp, gain, get, give, +", marks={"who": "to"})],
)
def temp(
    decision: Decision, who: list[Actor], amount: Amount, duration: Duration | None = None
) -> None:
    """Give temporary hit points, which are lost first. The higher amount stays; they never add."""
    if duration == 0:
        raise Refused("They last at least 1s. Leave the duration out to keep them until used.")
    total = rolls.amount(decision, amount, "Temporary hit points")
    for holder in who:
        if total <= (kept := holder.balance(TEMP_HP)):
            if kept:
                decision.reply.say("{who} keeps the {kept} from before", who=holder, kept=kept)
            continue
        end_effect(decision, holder, TEMP_HP, "replaced")
        more = total - decision.fresh(holder).balance(TEMP_HP)
        pools.post(decision, holder, TEMP_HP, more, Heading.GAINED, "temporary hit points")
        if duration:
            begin_effect(decision, holder, "Temporary hp", duration, key=TEMP_HP)
    decision.reply.headline("{who}: {total} temporary hit points", who=who, total=total)


def absorb(decision: Decision, target: Thing, blow: Damage) -> Damage | None:
    """Temporary hit points take a blow first."""
    stopped = min(target.balance(TEMP_HP), blow.amount)
    if stopped <= 0:
        return blow
    pools.post(decision, target, TEMP_HP, -stopped, Heading.DAMAGE, blow.reason)
    if stopped == target.balance(TEMP_HP):
        end_effect(decision, target, TEMP_HP, "used up")
    return replace(blow.less(stopped), absorbed=stopped)


def effect_ended(decision: Decision, holder: Thing, effect: Effect, reason: str) -> None:
    if effect.key == TEMP_HP and (left := holder.balance(TEMP_HP)):
        pools.post(decision, holder, TEMP_HP, -left, Heading.BLED, reason)
