"""Who has what."""

from typing import Annotated

from tracker.commands.party.groups import WithTheAway
from tracker.engine.deciding.decision import Decision
from tracker.engine.state.things import Character, Group, Thing, weapons_of
from tracker.engine.stats.numbers import is_goods, numbers_on
from tracker.language.arguments.party import party
from tracker.language.arguments.things import names_of
from tracker.language.declarations.commands import Mode, command
from tracker.language.declarations.wordings import Wording
from tracker.reports.grids import Grid

MOST_COLUMNS = 8


@command(
    "inventory",
    "inventory",
    "inventory Vex",
    mode=Mode.LOOK,
    wordings=[
        Wording("inventory, inv, gear", spare="show, list", answers=True),
    ],
    tasks="item, gear, money, treasure",
    replaceable=True,
)
def inventory(
    decision: Decision,
    who: Annotated[list[Thing] | None, WithTheAway(Thing), "if not the party"] = None,
) -> None:
    """Show who has which goods. Weapons, gadgets and hives are listed below them."""
    purses = [each for each in decision.things(Group) if numbers_on(each)]
    if who:
        who = [*who, *(each for each in purses if each.id in decision.inputs.named_ids)]
    else:
        who = [
            *(party(decision) or decision.things(Character)),
            *filter(decision.is_players, purses),
        ]
    goods = {each.name: held for each in who if (held := _goods(decision, each))}
    decision.reply.value = goods
    gear = {each.name: names for each in who if (names := _gear(decision, each))}
    owner = f" of {names_of(who)}" if who else ""
    decision.reply.answer(f"Inventory{owner}{'' if goods or gear else ': nothing'}")
    secret = {name for each in who for name in goods.get(each.name, ()) if each.is_secret(name)}
    holders = list(goods)
    for start in range(0, len(holders), MOST_COLUMNS):
        some = {name: goods[name] for name in holders[start : start + MOST_COLUMNS]}
        decision.reply.advise(
            *_grid(some, secret, has_total=1 < len(holders) <= MOST_COLUMNS).lines()
        )
    for name, names in gear.items():
        decision.reply.advise(f"{name} carries {', '.join(names)}")


def _goods(decision: Decision, holder: Thing) -> dict[str, int]:
    numbers = numbers_on(holder).items()
    return {name: count for name, count in numbers if count and is_goods(decision, holder, name)}


def _gear(decision: Decision, holder: Thing) -> list[str]:
    weapons = (weapon.name for weapon in weapons_of(holder).values())
    return [*weapons, *(each.name for each in decision.carried_by(holder.id))]


def _grid(goods: dict[str, dict[str, int]], secret: set[str], *, has_total: bool) -> Grid:
    rows = []
    for item in sorted({item for held in goods.values() for item in held}):
        counts = [held.get(item) for held in goods.values()]
        total = [sum(filter(None, counts))] * has_total
        rows.append([f"{item} (secret)" if item in secret else item, *counts, *total])
    return Grid(["", *goods, *["total"] * has_total], rows)
