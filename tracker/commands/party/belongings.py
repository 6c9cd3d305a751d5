"""What can change hands, and moving it: numbers, weapons, and things that are carried."""

from tracker.commands.sheets.numbers import hand_over, what_fits
from tracker.commands.story.places import move
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.events.things import Armed, Disarmed, OwnerChanged
from tracker.engine.replies.phrases import Words, figure
from tracker.engine.sheets.items import open_item
from tracker.engine.state.prepared import Prepared
from tracker.engine.state.things import Actor, Character, Thing
from tracker.engine.state.weapons import Weapon
from tracker.engine.stats import pools
from tracker.engine.stats.numbers import is_games_stat
from tracker.errors import Refused
from tracker.structs import replace
from tracker.text import canonical, quote


def counted_item(count: int, item: str) -> str:
    return item if count == 1 else f"{count} {item}"


def seen_by_either(table: Table, sides: list[Thing], what: str) -> Words:
    """What changed hands. Players may read it if they are on either side of the exchange."""
    return figure(next(filter(table.is_players, sides), sides[0]), what)


def grant(decision: Decision, to: Thing, item: str, count: int, why: str) -> None:
    """Add an item that comes from nobody's sheet."""
    if is_games_stat(decision, to, item):
        raise Refused(
            f"{item} is a stat in this game. To raise it: gain {quote(to.name)}"
            f" {quote(item)} {count}, or set it. For an item, choose another name."
        )
    open_item(decision, to, item)
    pools.gain(decision, to, item, what_fits(decision, to, item, count), why, overflow=True)


def pass_number(
    decision: Decision, giver: Thing, to: Thing, item: str, count: int, why: str = ""
) -> int:
    """Move an amount, which stays secret if it was. Gives how much moved."""
    decision.secret |= giver.is_secret(item)
    if not is_games_stat(decision, giver, item):
        open_item(decision, to, item)
    return hand_over(decision, giver, to, item, count, why)


def disarm(decision: Decision, holder: Thing, key: str) -> Weapon:
    """Take a weapon off a sheet. A secret one makes the line secret."""
    holder = decision.fresh(holder)
    assert isinstance(holder, Actor)
    decision.secret |= key in holder.secret_weapons
    decision.emit(holder, Disarmed(key))
    return holder.weapons[key]


def pass_weapon(decision: Decision, giver: Thing, to: Thing, key: str) -> str:
    """Move a weapon, less the giver's attack total. Gives its name, numbered if that was taken."""
    if not isinstance(to := decision.fresh(to), Actor):
        raise Refused(f"{to.name} cannot hold a weapon. Name a character.")
    weapon = disarm(decision, giver, key)
    name, copies = weapon.name, 1
    while canonical(name) in to.weapons:
        copies += 1
        name = f"{weapon.name}-{copies}"
    decision.emit(to, Armed(canonical(name), replace(weapon, name=name, attack=None, further=())))
    if weapon.attack:
        decision.reply.hint("the attack bonus comes from the new owner's sheet")
    return name


def pass_carried(decision: Decision, thing: Actor, to: Thing) -> None:
    """Give a gadget or a hive a new owner, and put it where they are."""
    if not isinstance(to, Character) or isinstance(to, Prepared):
        raise Refused(f"{to.name} cannot carry {thing.name}. Name a character.")
    if thing.owner == to.id:
        raise Refused(f"{to.name} has {thing.name} already.")
    decision.emit(thing, OwnerChanged(to.id))
    if not to.offstage:
        move(decision, [thing], decision.place_of(to))


def apart_from(things: list[Thing], other_side: list[Thing]) -> list[Thing]:
    """Those who are not also on the other side of the exchange."""
    if others := [each for each in things if each not in other_side]:
        return others
    raise Refused(f"{things[0].name} is both giver and receiver. Name two holders.")
