"""A gadget's price in nova points, its difficulty, its limits and its upkeep."""

from math import ceil

from tracker.api import Character, Table, score
from tracker.rules.aberrant.gadgets.state import Gadget
from tracker.rules.aberrant.nova.bills import Bill
from tracker.rules.aberrant.nova.dice_pool import dots_of
from tracker.rules.aberrant.nova.makers import maker_of
from tracker.rules.aberrant.nova.quantum import quantum_of
from tracker.rules.aberrant.nova.state import BATTERY, Fitting

_COUNTED = ("power", "attribute", "ability", "mega")
"""The kinds of trait that count towards the cap on nova points, and towards upkeep."""


def bill_of(table: Table, gadget: Gadget) -> Bill:
    def rule(key: str) -> int:
        return table.number(f"gadgets.{key}")

    maker, shape, bill = maker_of(table, gadget), gadget.shape, Bill()
    quantum, intelligence = quantum_of(table, maker), score(table, maker, "intelligence")
    bill.price(f"Quantum {gadget.quantum}", gadget.quantum * rule("price.quantum"))
    bill.limit("Quantum", gadget.quantum, quantum)

    # Traits
    on_traits = 0
    for trait in gadget.fittings.values():
        price = _price(table, trait)
        bill.price(str(trait), price)
        if trait.kind in _COUNTED:
            on_traits += price
        if trait.kind in ("power", "mega"):
            _add_power(table, bill, gadget, maker, trait)
            if trait.augments:
                bill.limit(f"augmenting {trait.name}", trait.dots, quantum)
        elif trait.kind == "attribute" and trait.augments:
            bill.limit(f"augmenting {trait.name}", trait.dots, max(quantum, intelligence))
    most = (intelligence + quantum) * rule("limit.points-factor")
    if gadget.autonomous:
        most *= rule("limit.autonomous-factor")
    bill.limit("nova points for traits", on_traits, most)

    # Extras and lifespan
    if points := gadget.extra(BATTERY):
        bill.price(f"battery {points}", ceil(points / rule("price.battery-points")))
    if dots := gadget.extra("amplifier"):
        bill.price(f"amplifier +{dots}", dots * rule("price.amplifier"))
        bill.limit("amplifying Quantum", dots, quantum)
    for what in ("health", "soak", "damage"):
        if dots := gadget.extra(what):
            bill.price(f"{what} +{dots}", dots * rule("price.body"))
    if shape.months > 1:
        bill.price(f"{shape.months} months", (shape.months - 1) * rule("price.month"))
        bill.harder("lifespan", rule("difficulty.lifespan"))

    # Look, size, security and flaws
    if shape.look != "fitting":
        bill.harder(f"{shape.look} look", rule(f"difficulty.look.{shape.look}"))
    if shape.conceal != "n":
        bill.harder(f"conceal {shape.conceal.upper()}", rule(f"difficulty.conceal.{shape.conceal}"))
    if shape.secure:
        bill.harder("secure", rule("difficulty.secure"))
    for grade, _ in gadget.flaws:
        bill.harder(f"{grade} flaw", -rule(f"flaw.{grade}"))
    return bill


def _price(table: Table, trait: Fitting) -> int:
    if trait.kind in ("attribute", "ability"):
        price = ceil(trait.dots / table.number(f"gadgets.price.{trait.kind}-dots"))
    else:
        key = f"power-{trait.level}" if trait.kind == "power" else trait.kind
        price = trait.dots * table.number(f"gadgets.price.{key}")
    return price * table.number("gadgets.price.augment-factor") if trait.augments else price


def _add_power(table: Table, bill: Bill, gadget: Gadget, maker: Character, power: Fitting) -> None:
    """The limits, difficulty and study of a power or a Mega-Attribute."""
    name, source = power.name, power.source
    mega_intelligence = dots_of(table, maker, "mega-intelligence")
    if source == "own":
        most = max(mega_intelligence + table.number("gadgets.limit.past-genius"), power.known)
        bill.limit(f"{name} as the maker's own", power.dots, most if power.known else 0)
        if power.dots > power.known:
            bill.harder(f"{name} past the maker's", table.number("gadgets.difficulty.lab"))
    else:
        most = min(mega_intelligence, power.known)
        bill.limit(f"{name} by Mega-Intelligence and subject", power.dots, most)
        bill.harder(f"{name} by {source} study", table.number(f"gadgets.difficulty.{source}"))
        bill.study += power.dots * table.seconds(f"gadgets.study.{source}")
    if power.least_quantum:
        bill.limit(f"{name}'s minimum Quantum", power.least_quantum, gadget.quantum)
    if power.kind == "power" and power.dots > gadget.quantum:
        most = max(table.number("gadgets.limit.power"), gadget.quantum)
        bill.limit(f"{name} by the gadget's Quantum", power.dots, most)


def upkeep(table: Table, gadget: Gadget) -> int:
    traits = sum(fitting.kind in _COUNTED for fitting in gadget.fittings.values())
    for_quantum = gadget.quantum * table.number("gadgets.upkeep.quantum")
    return for_quantum + traits * table.number("gadgets.upkeep.trait")
