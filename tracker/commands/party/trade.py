"""Buying from and selling to someone who has no sheet."""

from typing import Annotated

from tracker.commands.party.belongings import counted_item, disarm, grant
from tracker.commands.party.item_types import ALL, ITEM_AND_COUNT, Count, Goods, Item, how_many
from tracker.commands.party.state import Money, MoneyChosen
from tracker.commands.sheets.numbers import Quantity
from tracker.engine.checks import rolls
from tracker.engine.deciding.decision import Decision
from tracker.engine.state.things import Thing, weapons_of
from tracker.engine.stats import pools
from tracker.engine.stats.numbers import is_games_stat
from tracker.errors import Refused
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.loose import takes

Total = Annotated[Quantity, "for all of them together"]
Pay = Annotated[str, Goods("scrip"), "the money, if not the same as last time"]


def _wording(verbs: str, new: str = "") -> Wording:
    return Wording(
        verbs,
        "who, item, count, pay",
        marks={"price": "for, at, cost"},
        takes={**ITEM_AND_COUNT, "pay": takes.a_pool_but_hp},
        new=new,
    )


@command(
    "buy",
    "buy Vex rope 2 price=3 pay=ammo",
    wordings=[_wording("buy, purchase", new="item")],
    tasks="shop, trade, money, price",
    players=True,
    consent=["price"],
    replaceable=True,
)
def buy(
    decision: Decision,
    who: Thing,
    item: Annotated[str, Goods("rope")],
    count: Annotated[Count, "how many, if not one"] = None,
    *,
    price: Total,
    pay: Pay = "",
) -> None:
    """Pay for an item. The price is for all of them, and pay= is remembered."""
    if count == ALL or not (bought := how_many(decision, count, None, item)):
        raise Refused(f"How many {item}? Give a number, from 1 up.")
    pay, what = _money(decision, who, item, pay), counted_item(bought, item)
    paid = pools.spend(decision, who, pay, rolls.amount(decision, price, "Price"), f"bought {what}")
    grant(decision, who, item, bought, f"bought for {paid} {pay}")
    decision.reply.headline("{who} buys {deal}", who=who, deal=f"{what} for {paid} {pay}")


@command(
    "sell",
    "sell Vex ammo 2 price=3 pay=scrip",
    wordings=[_wording("sell, pawn")],
    tasks="shop, trade, money, price",
    players=True,
    consent=["price"],
    replaceable=True,
)
def sell(
    decision: Decision,
    who: Thing,
    item: Item,
    count: Count = None,
    *,
    price: Total,
    pay: Pay = "",
) -> None:
    """Sell an item or a weapon. The price is for all of them, and pay= is remembered."""
    is_weapon = item in weapons_of(who) and not who.number(item)
    sold = 1 if is_weapon and count == ALL else how_many(decision, count, who, item)
    earned = rolls.amount(decision, price, "Price")
    if is_games_stat(decision, who, item) and not is_weapon:
        raise Refused(f"{item} is a stat in this game, and cannot be sold.")
    if is_weapon and sold != 1:
        raise Refused(f"{who.name} has one {item}. Leave out the number.")
    if not sold:
        raise Refused(f"That sells no {item}.")
    what = disarm(decision, who, item).name if is_weapon else counted_item(sold, item)
    pay = _money(decision, who, item, pay)
    if not is_weapon:
        pools.spend(decision, who, item, sold, f"sold for {earned} {pay}")
    if is_games_stat(decision, who, pay):
        pools.gain(decision, who, pay, earned, f"sold {what}")
    else:
        grant(decision, who, pay, earned, f"sold {what}")
    decision.reply.headline("{who} sells {deal}", who=who, deal=f"{what} for {earned} {pay}")


def _money(decision: Decision, who: Thing, item: str, pay: str) -> str:
    """What the trade is paid in. A secret line's choice is not remembered."""
    last = (decision.story.part(Money) or Money()).pool
    if not (pay := pay or last):
        advice = "Add pay=scrip, or whatever the money is. It is remembered."
        raise Refused.missing(f"Paid in what? {advice}")
    if pay == item:
        raise Refused(f"{item} is both the goods and the money. Name the money with pay=.")
    decision.secret |= who.is_secret(pay)
    if pay != last and not decision.secret:
        decision.emit(decision.story, MoneyChosen(pay))
    return pay
