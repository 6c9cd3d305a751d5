"""A device's price in successes, and its limits. `quantum` here is always the maker's."""

from math import ceil

from tracker.api import Character, Table, score
from tracker.rules.aberrant.devices.state import ROLLED, USERS, Device
from tracker.rules.aberrant.nova.bills import Bill
from tracker.rules.aberrant.nova.makers import maker_of, rating_on_sheet
from tracker.rules.aberrant.nova.quantum import own_quantum, pool_for, quantum_of
from tracker.rules.aberrant.nova.state import BATTERY, QUANTUM_POOL, Fitting


def bill_of(table: Table, device: Device) -> Bill:
    def rule(key: str) -> int:
        return table.number(f"devices.{key}")

    maker, basis, bill = maker_of(table, device), device.basis, Bill()
    quantum = quantum_of(table, maker)

    # Quantum
    dots = range(1, device.quantum + 1)
    bill.price(f"Quantum {device.quantum}", sum(_quantum_dot(table, dot, quantum) for dot in dots))
    bill.limit("Quantum", device.quantum, quantum + rule("limit.quantum-above"))

    # Dice pools, power ratings, uses and effect levels
    for trait in device.fittings.values():
        _add_dots(table, bill, maker, trait)
        if trait.kind in ("power", "mega"):
            most = quantum * rule("limit.quantum-factor")
            bill.limit(f"Quantum + {trait.name}", device.quantum + trait.dots, most)
        if least := trait.least_quantum:
            bill.limit(f"{trait.name}'s minimum Quantum", least, device.quantum)
            bill.limit(f"{trait.name}'s minimum Quantum, by effect levels", least, trait.split)
        bill.price(f"{trait.name} uses {trait.uses}", _rising(table, trait.uses, quantum, "use"))
        if trait.kind in ROLLED:
            price = _rising(table, trait.effect, quantum, "effect")
        else:
            price = _rising(table, trait.effect, quantum, "power-effect", "power-effect-growth")
        bill.price(f"{trait.name} effect {trait.effect}", price)
    effect = sum(trait.effect for trait in device.fittings.values())
    bill.limit("total effect level", effect, quantum * rule("limit.quantum-factor"))

    # Quantum storage
    if points := device.extra(BATTERY):
        steps = ceil(points / rule("price.battery-points"))
        bill.price(f"{device.storage} battery {points}", steps * rule(f"price.{device.storage}"))
        most = _full_pool(table, maker) // rule("limit.battery-divisor")
        bill.limit("battery, by half the maker's pool", points, most)

    # Versatility, duration and durability
    own_users = (trait.users for trait in device.fittings.values() if trait.users)
    if (users := max((basis.users, *own_users), key=USERS.index)) != "maker":
        bill.price(f"for {users}", rule(f"price.{users}"))
    bill.price(f"months +{basis.extra_months}", basis.extra_months * rule("price.month"))
    for what in ("health", "soak"):
        if steps := device.extra(what):
            price = _rising(table, steps, rule("price.durability-step"), "durability")
            bill.price(f"{what} +{steps}", price)
            bill.limit(f"added {what}", steps, quantum * rule("limit.durability"))
    return bill


def _rising(table: Table, steps: int, rating: int, price: str, growth: str = "growth") -> int:
    """The price of so many steps, such as 1+1+1+2+4 for five with a rating of 4.

    `price` is the rule for each step below `rating`, and `growth` for the factor from there on.
    """
    first = max(rating, 1)
    each = table.number(f"devices.price.{price}")
    factor = table.number(f"devices.price.{growth}") if steps >= first else 1
    return sum(each * factor ** max(step - first + 1, 0) for step in range(1, steps + 1))


def _quantum_dot(table: Table, dot: int, quantum: int) -> int:
    key = "quantum" if dot < quantum else "quantum-equal" if dot == quantum else "quantum-above"
    return table.number(f"devices.price.{key}")


def _add_dots(table: Table, bill: Bill, maker: Character, trait: Fitting) -> None:
    """The price of a trait's dots, and the limit and the R&D of one that is studied."""
    quantum, source, is_rolled = quantum_of(table, maker), trait.source, trait.kind in ROLLED

    def as_own(known: int) -> int:
        return _rising(table, trait.dots, known if is_rolled else quantum, "own")

    if source == "own":
        bill.price(str(trait), as_own(trait.known))
        if not trait.known:
            bill.limit(f"{trait.name}, which the maker lacks", trait.dots, 0)
        return
    price = trait.dots * table.number(f"devices.price.{source}")
    # Study is for what the maker lacks, so it is no cheaper way to what she has.
    if (has := rating_on_sheet(table, maker, trait.name)) and as_own(has) > price:
        bill.price(f"{trait} as the maker's own", as_own(has))
    else:
        bill.price(f"{trait} by {source} study", price)
    if trait.kind == "mega":
        skill = score(table, maker, "mega-intelligence")
    else:
        skill = max(quantum, best_science(table, maker)[1])
    most = max(skill - table.number(f"devices.limit.{source}"), 0)
    bill.limit(f"{trait.name} by {source} study", trait.dots, most)
    research = f"devices.research.{'ability' if is_rolled else 'power'}.{source}"
    bill.study += trait.dots * table.seconds(research)


def best_science(table: Table, maker: Character) -> tuple[str, int]:
    """The better of the maker's Engineering and Science, and its dots."""
    unnoted = table.unnoted()
    name = max(("engineering", "science"), key=lambda name: score(unnoted, maker, name))
    return name, score(table, maker, name)


def _full_pool(table: Table, maker: Character) -> int:
    """The size of the maker's quantum pool, counting any points that items hold for now."""
    pool = maker.pools.get(QUANTUM_POOL)
    return max(pool_for(table, own_quantum(maker)), (pool.max or 0) if pool else 0)
