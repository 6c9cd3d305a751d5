"""An item's bill: its prices, its difficulty and its limits."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct, field

from tracker.api import Decision, Table, Words, omissible
from tracker.rules.aberrant.nova.secrecy import design_figure
from tracker.rules.aberrant.nova.state import Item


class Bill(Struct):
    """Each price, each source of difficulty, each limit, and the seconds of study."""

    prices: list[tuple[str, int]] = field(default_factory=list)
    difficulties: list[tuple[str, int]] = field(default_factory=list)
    limits: dict[str, tuple[int, int]] = field(default_factory=dict)
    study: int = 0

    def price(self, what: str, amount: int) -> None:
        if amount:
            self.prices.append((what, amount))

    def harder(self, why: str, amount: int) -> None:
        if amount:
            self.difficulties.append((why, amount))

    def limit(self, what: str, value: int, most: int) -> None:
        self.limits[what] = value, most

    @property
    def cost(self) -> int:
        return sum(price for _, price in self.prices)

    @property
    def difficulty(self) -> int:
        """Below 0, the surplus is automatic successes."""
        return sum(amount for _, amount in self.difficulties)


BillOf = Callable[[Table, Any], Bill]


def cost_of(item: Item, bill: Bill) -> int:
    """The price is fixed when work starts, whatever becomes of the maker."""
    return bill.cost if item.cost is None else item.cost


def enforce(decision: Decision, bill: Bill, before: Bill | None = None) -> None:
    """Refuse a design that passes a limit, unless it was already that far past."""
    was_over = {what: n - most for what, (n, most) in before.limits.items()} if before else {}
    for what, (value, most) in bill.limits.items():
        decision.require(
            value - most <= max(was_over.get(what, 0), 0),
            f"Over the limit on {what}: {value}, and the most is {most}.",
        )


def report(decision: Decision, item: Item, headline: Words, bill: Bill) -> None:
    """Reply with the bill's totals in the headline, and their arithmetic under it."""
    difficulty = f", difficulty {max(bill.difficulty, 0)}" if item.HAS_DIFFICULTY else ""
    price = omissible(design_figure(item, f": {bill.cost} {item.UNIT}{difficulty}"))
    decision.reply.headline("{headline}{price}", headline=headline, price=price)
    if bill.prices:
        decision.reply.say("Cost {prices}", prices=design_figure(item, _itemised(bill.prices)))
    if bill.difficulties:
        working = f"{_itemised(bill.difficulties)} = {bill.difficulty}"
        decision.reply.say("Difficulty {working}", working=design_figure(item, working))
    decision.reply.value = bill.cost


def _itemised(lines: Iterable[tuple[str, int]]) -> str:
    return " + ".join(f"{amount}[{what}]" for what, amount in lines).replace("+ -", "− ")
