"""Spending, gaining, correcting and handing over any number on a sheet."""

from collections.abc import Sequence
from typing import Annotated, Any

from tracker.dice.notation import Dice
from tracker.engine.checks import rolls
from tracker.engine.deciding.decision import Decision
from tracker.engine.events.pools import Heading
from tracker.engine.replies.phrases import Words, phrase, public
from tracker.engine.state.prepared import Prepared
from tracker.engine.state.things import Thing
from tracker.engine.state.values import as_number, in_digits
from tracker.engine.stats import pools
from tracker.errors import Refused
from tracker.language.arguments.basic import Text
from tracker.language.arguments.dice import AmountType
from tracker.language.arguments.pools_and_effects import APool
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.loose import takes
from tracker.language.words import Word
from tracker.text import quote

Reason = Annotated[Text, "what it was for, for the audit"]


class QuantityType(AmountType):
    """An amount, which may be printed as `1,200`."""

    def read(self, word: Word, decision: Decision) -> Any:
        is_grouped = "," in word.text and as_number(digits := in_digits(word.text)) is not None
        return super().read(Word(digits) if is_grouped else word, decision)


Quantity = Annotated[Dice, QuantityType()]


@command(
    "spend",
    "spend Vex ammo 2",
    'spend Vex ammo 1d4 for="covering fire"',
    short=["sp"],
    wordings=[
        Wording(
            "spend, lose, burn, expend, pay, subtract, sub, deduct, -",
            marks={"who": "from"},
            spare="point",
            takes={"pool": takes.a_pool_but_hp},
            actor=True,
        ),
        Wording(
            "use, eat, drink, consume, spend, remove, rm, -",
            marks={"who": "from"},
            spare="up, item, inv, inventory",
            takes={"pool": takes.a_pool_but_hp},
            gives={"amount": takes.one_item},
        ),
        Wording(takes={"pool": takes.a_pool_but_hp}, doubtful=True),
    ],
    tasks="ammo, cost, money, rations",
    players=True,
)
def spend(
    decision: Decision, who: list[Thing], pool: APool, amount: Quantity, *, for_: Reason = ""
) -> None:
    """Pay from any number on a sheet. Overspending is refused."""
    pool = name_on(decision, who, pool)
    total = rolls.amount(decision, amount, "Amount")
    for holder in who:
        pools.spend(decision, holder, pool, total, for_ or "spent")
    tell_amount(decision, who, "spend", f"{total} {pool}{_purpose(for_)}")


@command(
    "gain",
    "gain Vex ammo 2",
    short=["g"],
    wordings=[
        Wording(
            "gain, regain, recover, restore, get, receive, earn, find, pick up, loot,"
            " add, award, grant, +",
            marks={"who": "to, for"},
            spare="each, back, point, +",
            takes={"pool": takes.a_pool_but_hp},
        ),
        Wording(takes={"pool": takes.a_pool_but_hp}, doubtful=True),
    ],
    tasks="xp, money, reward",
)
def gain(
    decision: Decision, who: list[Thing], pool: APool, amount: Quantity, *, for_: Reason = ""
) -> None:
    """Add to any number on a sheet, up to its maximum if it has one.

    One who lacks it starts from the game's default, or from 0 if another sheet has that name.
    """
    pool = name_on(decision, who, pool)
    total = rolls.amount(decision, amount, "Amount")
    overflow = decision.ruleset.pool_type(pool).overflows
    for holder in who:
        gained = pools.gain(decision, holder, pool, total, for_ or "gained", overflow=overflow)
        if gained < total:
            decision.reply.say(
                "{who} has room for {gained} of the {total}", who=holder, gained=gained, total=total
            )
    tell_amount(decision, who, "gain", f"{total} {pool}{_purpose(for_)}")


@command("adjust", "adjust Vex hp 20")
def adjust(decision: Decision, who: list[Thing], pool: APool, amount: Quantity) -> None:
    """Set any number outright. The audit shows it as your correction."""
    pool = name_on(decision, who, pool)
    if amount.text.startswith("+"):
        raise Refused(
            f"adjust sets the balance, so {amount} is unclear."
            f" To add, write: gain {quote(who[0].name)} {quote(pool)} {amount.text[1:]}"
        )
    balance = rolls.amount(decision, amount, "Amount")
    for holder in who:
        pools.receiving(decision, holder, pool)
        pools.correct(decision, holder, pool, balance)
    decision.reply.headline(
        "{who}: {pool} corrected to {balance}", who=who, pool=pool, balance=balance
    )


@command("transfer", "transfer Vex Ora scrip 10")
def transfer(decision: Decision, from_: Thing, to: Thing, pool: APool, amount: Quantity) -> None:
    """Move an amount of any number from one to another. All of it must fit."""
    pool = name_on(decision, [from_], pool)
    total = hand_over(decision, from_, to, pool, rolls.amount(decision, amount, "Amount"))
    decision.reply.headline(
        "{giver} gives {to} {total} {pool}", giver=from_, to=to, total=total, pool=pool
    )


def hand_over(
    decision: Decision, giver: Thing, to: Thing, name: str, amount: int, why: str = ""
) -> int:
    """Move an amount, and give how much moved, which is less only if a rule was overruled."""
    if giver.id == to.id:
        raise Refused(f"{to.name} is both giver and receiver. Name two holders.")
    if isinstance(to, Prepared):
        raise Refused(f"{to.name} is not on the table, so nothing can be handed over to it.")
    amount = what_fits(decision, to, name, pools.afford(decision, giver, name, amount))
    for holder, change, way, other in ((giver, -amount, "to", to), (to, amount, "from", giver)):
        reason = phrase(
            "{way} {other}{why}", way=public(way), other=other, why=public(_purpose(why))
        )
        pools.post(decision, holder, name, change, Heading.TRANSFER, reason)
    return amount


def what_fits(decision: Decision, holder: Thing, name: str, amount: int) -> int:
    """Refuse more than there is room for. If that is overruled, give how much does fit."""
    room = pools.receiving(decision, holder, name).room
    if room is None or decision.ruleset.pool_type(name).overflows:
        return amount
    decision.require(amount <= room, f"{holder.name} has room for {room} {name}, not {amount}.")
    return min(amount, room)


def name_on(decision: Decision, who: Sequence[Thing], name: str) -> str:
    """The name with a short form such as `fort` spelled out, unless a pool has the short one."""
    return name if any(name in each.pools for each in who) else decision.ruleset.full_name(name)


def tell_amount(decision: Decision, who: Sequence[Thing], verb: str, amount: Words | str) -> None:
    does = public(verb + "s" * (len(who) == 1))
    decision.reply.headline("{who} {does} {amount}", who=who, does=does, amount=amount)


def _purpose(reason: str) -> str:
    return f" for {reason}" if reason else ""
