"""Flaws, damage, and the ways that an item ends."""

from typing import Annotated

from tracker.core import pools
from tracker.core.events.pools import DamageTaken, Heading, Healed
from tracker.core.mechanics import Damage
from tracker.core.play import Play
from tracker.core.state import Thing
from tracker.errors import Refused
from tracker.language.commands import command
from tracker.language.names import One
from tracker.systems.nova.items import BATTERY, Item, ItemBroke, ItemMended


def wreck(play: Play, item: Item, reason: str, *, explodes: bool = False) -> None:
    charge = play.fresh(item).balance(BATTERY)
    if charge:
        pools.post(play, item, BATTERY, -charge, Heading.LOST, reason)
    play.emit(item, ItemBroke(reason, explodes))
    if explodes:
        play.interrupt(f"{item.name} explodes: {charge}B to anyone within {item.quantum} m")
    else:
        play.interrupt(f"{item.name} breaks: {reason}")


def soak(play: Play, item: Thing, damage: Damage) -> Damage:
    if not isinstance(item, Item) or damage.unmitigated or not min(item.soak, damage.amount):
        return damage
    play.say(f"{item.name} soaks {min(item.soak, damage.amount)}")
    return damage.less(item.soak)


def on_damage(play: Play, item: Thing, event: DamageTaken) -> None:
    if isinstance(item, Item) and not item.down and event.amount and item.balance("hp") <= 0:
        wreck(play, item, "damage")


def on_healed(play: Play, item: Thing, event: Healed) -> None:
    damaged = isinstance(item, Item) and item.status == "broken" and item.broke_from == "damage"
    if damaged and item.balance("hp") > 0:
        play.emit(item, ItemMended())
        play.say(f"{item.name} works again")


@command("disassemble", "disassemble Ray explosively")
def disassemble(
    play: Play,
    item: Annotated[Item, One(Item)],
    *,
    explosively: Annotated[bool, "release its charge as a blast"] = False,
) -> None:
    """The maker takes a gadget or a device apart."""
    if item.down:
        raise Refused(f"{item.name} is {item.status} already. remove takes it off the table.")
    wreck(play, item, "taken apart", explodes=explosively)
    play.headline(f"{item.name} is disassembled")
