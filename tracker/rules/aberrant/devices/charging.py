"""Charging a device, and the points that a plain battery holds."""

from collections.abc import Iterator

from tracker import api
from tracker.api import Character, Decision, Table, Thing, pools
from tracker.rules.aberrant.devices.state import Device, QuantumHeld
from tracker.rules.aberrant.nova import batteries
from tracker.rules.aberrant.nova.quantum import hold, release
from tracker.rules.aberrant.nova.state import BATTERY, QUANTUM_POOL


@api.command("recharge", "recharge Mira Ray 2", claims=["item"], players=True)
def recharge(decision: Decision, who: Character, item: Device, points: batteries.Points) -> None:
    """A nova fills a device's battery. A plain one holds those points until they are spent."""
    pay_for = _hold_quantum if item.storage == "plain" else batteries.spend_quantum
    batteries.charge(decision, who, item, points, decision.number("devices.recharge"), pay_for)


def _hold_quantum(
    decision: Decision, who: Character, item: Device, cost: int, reason: api.Words
) -> int:
    held = hold(decision, who, QUANTUM_POOL, cost, reason, api.Heading.TRANSFER)
    decision.emit(item, QuantumHeld(who.id, held))
    return held


def on_posting(decision: Decision, item: Thing, event: api.Posting) -> None:
    """As a plain battery drains, what it held goes back to those who charged it, oldest first."""
    if not (isinstance(item, Device) and item.held and event.pool == BATTERY and event.amount < 0):
        return
    held, left = sum(item.held.values()), item.balance(BATTERY)
    freed = held - min(held, left * decision.number("devices.recharge"))
    for nova, amount in item.held.items():
        if share := min(amount, freed):
            decision.emit(item, QuantumHeld(nova, -share))
            release(decision, nova, QUANTUM_POOL, share)
            freed -= share


def on_removed(decision: Decision, item: Thing, event: api.Removed) -> None:
    for nova, amount in item.held.items() if isinstance(item, Device) else ():
        release(decision, nova, QUANTUM_POOL, amount)


def regeneration(table: Table, item: Device) -> Iterator[api.Routine]:
    if item.usable and item.storage == "regenerating" and BATTERY in item.pools:
        amount = table.number("devices.regeneration")
        period = table.seconds("devices.regeneration.interval")
        yield from pools.recovery(item, BATTERY, amount, period, "battery")
