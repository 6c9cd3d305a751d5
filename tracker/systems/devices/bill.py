"""A device's price in successes, and its limits. `quantum` here is always the maker's."""

from tracker.core.state import Character, Pool
from tracker.core.stats import score
from tracker.core.table import Table
from tracker.systems.devices.state import Device
from tracker.systems.nova.bills import Bill, Limit
from tracker.systems.nova.quantum import maker_of, pool_for, quantum_of
from tracker.systems.nova.state import BATTERY, QUANTUM_POOL, Fitting

ROLLED = ("attribute", "ability")
"""The kinds of trait that make up dice pools. The others are priced as powers."""


def ladder(steps: int, rating: int, price: int, growth: int = 2) -> int:
    """Steps below `rating` cost `price` each; from there on each costs `growth` times the last."""
    return sum(price * growth ** max(step - max(rating, 1) + 1, 0) for step in range(1, steps + 1))


def best_science(table: Table, maker: Character) -> tuple[str, int]:
    plain = Table(table.catalog, table.states)
    name = max(("engineering", "science"), key=lambda name: score(plain, maker, name))
    return name, score(table, maker, name)


def bill_of(table: Table, device: Device) -> Bill:
    def price(key: str) -> int:
        return table.number(f"devices.price.{key}")

    maker, basis = maker_of(table, device), device.basis
    quantum = quantum_of(maker)
    bill = Bill("successes", limits=[Limit("Quantum", device.quantum, quantum + 1)])
    rungs = (
        price(
            "quantum" if dot < quantum else "quantum-equal" if dot == quantum else "quantum-above"
        )
        for dot in range(1, device.quantum + 1)
    )
    bill.prices.append((f"Quantum {device.quantum}", sum(rungs)))

    for fitting in device.fittings.values():
        _add_trait(table, bill, device, maker, fitting)
    effect = sum(fitting.effect for fitting in device.fittings.values())
    bill.limits.append(
        Limit("total effect level", effect, quantum * table.number("devices.limit.quantum-factor"))
    )

    if points := device.extra(BATTERY):
        bill.prices.append(
            (f"{device.storage} battery {points}", -(-points // 2) * price(device.storage))
        )
        # What other items hold of the pool for now does not shrink it.
        own = max(pool_for(table, quantum), maker.pools.get(QUANTUM_POOL, Pool()).max or 0)
        bill.limits.append(Limit("battery, by half the maker's pool", points, own // 2))
    if basis.users != "maker":
        bill.prices.append((f"for {basis.users}", price(basis.users)))
    bill.prices.append((f"months +{basis.extra_months}", basis.extra_months * price("month")))
    for what in ("health", "soak"):
        if steps := device.extra(what):
            bill.prices.append((f"{what} +{steps}", ladder(steps, 2, price("durability"))))
            bill.limits.append(Limit(f"added {what}", steps, quantum))
    return bill


def _add_trait(table: Table, bill: Bill, device: Device, maker: Character, trait: Fitting) -> None:
    def rule(key: str) -> int:
        return table.number(f"devices.{key}")

    quantum, is_rolled = quantum_of(maker), trait.kind in ROLLED
    if trait.source == "own":
        bill.prices.append(
            (
                str(trait),
                ladder(trait.dots, trait.known if is_rolled else quantum, rule("price.own")),
            )
        )
        if not trait.known:
            bill.limits.append(Limit(f"{trait.name}, which the maker lacks", trait.dots, 0))
    else:
        bill.prices.append(
            (f"{trait} by {trait.source} study", trait.dots * rule(f"price.{trait.source}"))
        )
        skill = (
            score(table, maker, "mega-intelligence")
            if trait.kind == "mega"
            else max(quantum, best_science(table, maker)[1])
        )
        most = max(skill - rule(f"limit.{trait.source}"), 0)
        bill.limits.append(Limit(f"{trait.name} by {trait.source} study", trait.dots, most))
        research = f"devices.research.{'ability' if is_rolled else 'power'}.{trait.source}"
        bill.study += trait.dots * table.seconds(research)
    if trait.kind in ("power", "mega"):
        most = quantum * rule("limit.quantum-factor")
        bill.limits.append(Limit(f"Quantum + {trait.name}", device.quantum + trait.dots, most))
    bill.prices.append(
        (f"{trait.name} uses {trait.uses}", ladder(trait.uses, quantum, rule("price.use")))
    )
    if is_rolled:
        effect = ladder(trait.effect, quantum, rule("price.effect"))
    else:
        growth = rule("price.power-effect-growth") if trait.effect >= max(quantum, 1) else 1
        effect = ladder(trait.effect, quantum, rule("price.power-effect"), growth)
    bill.prices.append((f"{trait.name} effect {trait.effect}", effect))
