"""Filling a gadget's battery."""

from collections.abc import Iterator

from tracker import api
from tracker.api import Character, Decision, Table, pools
from tracker.rules.aberrant.gadgets.state import Gadget
from tracker.rules.aberrant.nova import batteries
from tracker.rules.aberrant.nova.state import BATTERY


@api.command("recharge", "recharge Mira Lance 2", claims=["item"], players=True)
def recharge(decision: Decision, who: Character, item: Gadget, points: batteries.Points) -> None:
    """A nova fills a gadget's battery, at 2 quantum a point."""
    batteries.charge(decision, who, item, points, decision.number("gadgets.recharge"))


def regeneration(table: Table, item: Gadget) -> Iterator[api.Routine]:
    """A battery refills by itself only if the gadget has the power Quantum Regeneration."""
    if item.usable and BATTERY in item.pools and (dots := item.dots("quantum-regeneration")):
        amount = dots * table.number("gadgets.regeneration")
        period = table.seconds("gadgets.regeneration.interval")
        yield from pools.recovery(item, BATTERY, amount, period, "battery")
