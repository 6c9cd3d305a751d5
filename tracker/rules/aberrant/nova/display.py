"""Items in `get`, on rows and on sheets."""

from collections.abc import Callable, Iterator
from typing import Any

from tracker.api import Attack, Badge, CheckRequest, Row, Rows, Table, calculate, figure, span
from tracker.rules.aberrant.nova.bills import BillOf, cost_of
from tracker.rules.aberrant.nova.hits import as_count
from tracker.rules.aberrant.nova.secrecy import design_figure, trait_figure
from tracker.rules.aberrant.nova.state import BATTERY, Fitting, Item
from tracker.rules.aberrant.nova.using import HEALING, TraitRoll, weapon_named
from tracker.rules.aberrant.nova.workshop import expected_time


def soak_field(bashing: int, lethal: int) -> int | str:
    return bashing if bashing == lethal else f"{bashing}/{lethal}"


def item_fields(table: Table, item: Item, bill_of: BillOf) -> dict[str, object]:
    return {
        "status": item.status,
        "maker": table.name_of(item.maker),
        "quantum": item.quantum,
        "cost": lambda: cost_of(item, bill_of(table, item)),
        "difficulty": lambda: max(bill_of(table, item).difficulty, 0),
        "progress": item.progress,
        "battery": item.balance(BATTERY),
        "battery.max": item.extra(BATTERY),
        "soak": soak_field(*item.soaks),
        "bashing-soak": item.soaks[0],
        "lethal-soak": item.soaks[1],
        "flaws": [text for _, text in item.flaws],
        **{f"dots.{fitting.name}": fitting.dots for fitting in item.fittings.values()},
    }


def progress_badges(item: Item) -> Iterator[Badge]:
    if item.status == "building":
        doing = "paused" if item.period is None else "study" if item.studies_until else "building"
        yield Badge(f"{doing} {item.progress}/{item.cost}")
    elif item.status != "ready":
        yield Badge(item.status, urgent=item.status != "design")


def design_rows(
    kind: type[Item], bill_of: BillOf, work_roll: Callable[[Table, Any], CheckRequest], period: str
) -> tuple[Rows, ...]:
    """The rows that gadgets and devices share. `period` is the rule for the time of a roll."""

    def progress(table: Table, item: Item) -> Iterator[Row]:
        yield "status", item.status
        yield "maker", table.name_of(item.maker)
        if item.unfinished:
            bill = bill_of(table, item)
            done = f"{item.progress} of {cost_of(item, bill)}"
            yield "progress", design_figure(item, done) if item.cost else done
            roll = work_roll(table, item)
            yield "time to finish", expected_time(table, item, bill, roll, table.seconds(period))
            if bill.study:
                yield "study", span(bill.study)

    def prices(table: Table, item: Item) -> Iterator[Row]:
        bill = bill_of(table, item)
        yield from ((what, f"costs {price}") for what, price in bill.prices)
        yield "total", bill.cost
        if item.cost not in (None, bill.cost):
            yield "fixed as work began", item.cost

    def difficulty(table: Table, item: Item) -> Iterator[Row]:
        bill = bill_of(table, item)
        if sources := [(what, f"{amount:+}") for what, amount in bill.difficulties]:
            surplus = f", with {-bill.difficulty} automatic" if bill.difficulty < 0 else ""
            yield from (*sources, ("total", f"{max(bill.difficulty, 0)}{surplus}"))

    def limits(table: Table, item: Item) -> Iterator[Row]:
        for what, (value, most) in bill_of(table, item).limits.items():
            yield what, f"{value} of {most}"

    return (
        Rows(kind.TAG.capitalize(), progress, kind),
        Rows("Ratings", _ratings, kind),
        Rows(f"Bill, in {kind.UNIT}", prices, kind),
        Rows("Difficulty", difficulty, kind),
        Rows("Limits", limits, kind),
        Rows("Flaws", _flaws, kind),
    )


def power_rows(kind: type[Item], usual_roll: Callable[[Table, Any, Fitting], TraitRoll]) -> Rows:
    """What each power with no weapon line rolls, and what it would deal to a target.

    These are not under Weapons, because nothing says whether a power is a bolt or is flight.
    """

    def powers(table: Table, item: Item) -> Iterator[Row]:
        for each in item.fittings.values() if item.usable else ():
            if each.kind == "power" and each.dots and not weapon_named(item, each.name):
                yield each.name, _power_dice(table, item, each, usual_roll(table, item, each))

    return Rows("Powers", powers, kind, players=True)


def _power_dice(table: Table, item: Item, power: Fitting, roll: TraitRoll) -> str:
    """Such as `6d; as an attack 6d for 5 bashing`."""

    def dice(attack: Attack | None) -> str:
        return f"{max(roll.request(table, attack).stat.value, 0) + roll.pool.mega}d"

    if roll.dice <= 0:
        return "no dice to roll"
    if power.key == HEALING:
        return dice(None)
    attack = Attack(roll.roller, roll.roller, roll.weapon(table, item, power.name))
    damage = calculate(table, roll.roller, as_count(table, attack.weapon.damage))
    damage += sum(term.amount for term in attack.damage_modifiers(table))
    return f"{dice(None)}; as an attack {dice(attack)} for {damage} bashing"


def _ratings(table: Table, item: Item) -> Iterator[Row]:
    for each in item.fittings.values():
        rating = figure(item, f"{each.kind} {'+' * each.augments}{each.dots}")
        yield trait_figure(item, each, each.name), rating


def _flaws(table: Table, item: Item) -> Iterator[Row]:
    return ((f"{grade} flaw", design_figure(item, text)) for grade, text in item.flaws)
