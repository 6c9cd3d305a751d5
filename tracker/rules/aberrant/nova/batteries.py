"""Charging an item's battery."""

from collections.abc import Callable
from typing import Annotated, Any

from tracker import api
from tracker.api import Character, Decision, Refused, Words, phrase, pools
from tracker.rules.aberrant.nova.quantum import pay, require_nova
from tracker.rules.aberrant.nova.state import BATTERY, QUANTUM_POOL, Item
from tracker.rules.aberrant.nova.using import require_usable

Points = Annotated[int, api.Number(least=1)]


def spend_quantum(decision: Decision, who: Character, item: Item, cost: int, reason: Words) -> int:
    """The usual way to pay for a charge. Gives what was paid."""
    return pay(decision, who, QUANTUM_POOL, cost, reason, api.Heading.TRANSFER)


def charge(
    decision: Decision,
    who: Character,
    item: Item,
    points: int,
    price: int,
    pay_for: Callable[[Decision, Character, Any, int, Words], int] = spend_quantum,
) -> None:
    """A nova puts points in the battery, at `price` quantum each."""
    require_usable(item)
    require_nova(who, "charge a battery")
    decision.require_able(who)
    if BATTERY not in item.pools:
        raise Refused(f"{item.name} has no battery.")
    room = item.pools[BATTERY].room
    if room is not None and points > room:
        decision.require(False, f"{item.name}'s battery has room for {room}, not {points}.")
        points = room
    with decision.caused_by(item.id):
        paid = pay_for(decision, who, item, points * price, phrase("charging {item}", item=item))
    with decision.caused_by(who.id):
        reason = phrase("charged by {who}", who=who)
        pools.gain(decision, item, BATTERY, points, reason, api.Heading.TRANSFER)
    decision.reply.headline(
        "{who} charges {item}{points}{paid}",
        who=who,
        item=item,
        points=api.omissible(api.figure(item, f" by {points}")),
        paid=api.omissible(api.figure(who, f", for {paid} quantum")),
    )
