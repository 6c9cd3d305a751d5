"""Charging an item."""

from tracker.core import pools
from tracker.core.decision import Decision
from tracker.core.events.pools import Heading
from tracker.core.phrases import figure, omissible
from tracker.core.state import Character
from tracker.core.status import require_able
from tracker.errors import Refused
from tracker.systems.nova.quantum import require_nova
from tracker.systems.nova.state import BATTERY, Item
from tracker.systems.nova.using import require_usable


def check_charge(decision: Decision, who: Character, item: Item, points: int) -> int:
    """Refuse a charge that cannot be made, and give how many points will fit."""
    require_usable(item)
    require_nova(who, "charge a battery")
    require_able(decision, who)
    if BATTERY not in item.pools:
        raise Refused(f"{item.name} has no battery.")
    room = item.pools[BATTERY].room
    room = points if room is None else room
    decision.require(points <= room, f"{item.name}'s battery has room for {room}, not {points}.")
    return min(points, room)


def charge(decision: Decision, who: Character, item: Item, points: int, paid: int) -> None:
    with decision.caused_by(who.id):
        pools.gain(decision, item, BATTERY, points, f"charged by {who.name}", Heading.TRANSFER)
    decision.reply.headline(
        "{who} charges {item}{points}{paid}",
        who=who,
        item=item,
        points=omissible(figure(item, f" by {points}")),
        paid=omissible(figure(who, f", for {paid} quantum")),
    )
