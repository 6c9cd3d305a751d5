"""Flaws, damage, and the ways that an item ends."""

from typing import Annotated

from tracker.core import pools
from tracker.core.decision import Decision
from tracker.core.events.pools import DamageTaken, Heading, Healed
from tracker.core.hooks import Damage
from tracker.core.phrases import public
from tracker.core.state import Thing
from tracker.errors import Refused
from tracker.language.commands import command
from tracker.language.names import One
from tracker.systems.nova.secrecy import design_figure
from tracker.systems.nova.state import BATTERY, Item, ItemBroke, ItemMended


def wreck(decision: Decision, item: Item, reason: str, *, explodes: bool = False) -> None:
    charge = decision.fresh(item).balance(BATTERY)
    if charge:
        pools.post(decision, item, BATTERY, -charge, Heading.LOST, reason)
    decision.emit(item, ItemBroke(reason, explodes))
    if explodes:
        decision.reply.interrupt(
            "{item} explodes: {blast}",
            item=item,
            blast=public(f"{charge}B to anyone within {item.quantum} m"),
        )
    else:
        decision.reply.interrupt("{item} breaks: {reason}", item=item, reason=public(reason))


def soak(decision: Decision, item: Thing, damage: Damage) -> Damage:
    if not isinstance(item, Item) or damage.unmitigated or not min(item.soak, damage.amount):
        return damage
    decision.reply.say(
        "{item} soaks {stopped}",
        item=item,
        stopped=design_figure(item, min(item.soak, damage.amount)),
    )
    return damage.less(item.soak)


def on_damage(decision: Decision, item: Thing, event: DamageTaken) -> None:
    if isinstance(item, Item) and not item.down and event.amount and item.balance("hp") <= 0:
        wreck(decision, item, "damage")


def on_healed(decision: Decision, item: Thing, event: Healed) -> None:
    damaged = isinstance(item, Item) and item.status == "broken" and item.broke_from == "damage"
    if damaged and item.balance("hp") > 0:
        decision.emit(item, ItemMended())
        decision.reply.say("{item} works again", item=item)


@command("disassemble", "disassemble Ray explosively")
def disassemble(
    decision: Decision,
    item: Annotated[Item, One(Item)],
    *,
    explosively: Annotated[bool, "release its charge as a blast"] = False,
) -> None:
    """The maker takes a gadget or a device apart."""
    if item.down:
        raise Refused(f"{item.name} is {item.status} already. remove takes it off the table.")
    wreck(decision, item, "taken apart", explodes=explosively)
    decision.reply.headline("{item} is disassembled", item=item)
