"""Designing an item against its bill, and building it as the clock runs."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Any, TypedDict

from tracker.core import pools
from tracker.core.decision import Decision
from tracker.core.durations import span
from tracker.core.events.pools import Heading
from tracker.core.events.things import OwnerChanged
from tracker.core.hooks import Badge, Due, Routine, Section
from tracker.core.state import Character, Deadline
from tracker.core.table import Table
from tracker.core.values import as_number, read_number
from tracker.dice.notation import MAX_NUMBER
from tracker.errors import Refused, unknown
from tracker.language.argument_types import Choice, Earlier, Label, Number, Suggestion
from tracker.language.names import One
from tracker.systems.nova.dice_pool import DicePool
from tracker.systems.nova.quantum import maker_of, quantum_of
from tracker.systems.nova.state import (
    BATTERY,
    RATED,
    ExtraFitted,
    Fitting,
    Item,
    ItemFinished,
    ItemPriced,
    StudyFinished,
    TraitFitted,
    WorkBegan,
    WorkStopped,
)
from tracker.text import quote, slug

MOST_DOTS = 30
Dots = Annotated[int, Number(0, MOST_DOTS)]
Maker = Annotated[Character, One(Character, likely=quantum_of), "the nova who builds it"]


@dataclass(frozen=True)
class Limit:
    name: str
    value: int
    most: int


@dataclass
class Bill:
    """Each price, each source of difficulty, each limit, and the seconds of study."""

    unit: str
    prices: list[tuple[str, int]] = field(default_factory=list)
    difficulties: list[tuple[str, int]] = field(default_factory=list)
    limits: list[Limit] = field(default_factory=list)
    study: int = 0

    @property
    def cost(self) -> int:
        return sum(price for _, price in self.prices)

    @property
    def difficulty(self) -> int:
        """Below 0, the surplus is automatic successes."""
        return sum(amount for _, amount in self.difficulties)


BillOf = Callable[[Table, Any], Bill]


def cost_of(item: Item, bill: Bill) -> int:
    """The price is fixed when work starts, whatever becomes of the maker."""
    return bill.cost if item.cost is None else item.cost


def itemised(lines: Iterable[tuple[str, int]]) -> str:
    return " + ".join(f"{amount}[{what}]" for what, amount in lines if amount) or "0"


def enforce(decision: Decision, bill: Bill, before: Bill | None = None) -> None:
    """Refuse a design that passes a limit, unless it was already that far past."""
    was = {limit.name: limit.value - limit.most for limit in before.limits} if before else {}
    for limit in bill.limits:
        if limit.value - limit.most > max(was.get(limit.name, 0), 0):
            refusal = (
                f"Over the limit on {limit.name}: {limit.value}, and the most is {limit.most}."
            )
            decision.require(False, refusal)


def report(decision: Decision, headline: str, bill: Bill) -> None:
    difficulty = f", difficulty {max(bill.difficulty, 0)}" if bill.difficulties else ""
    decision.reply.headline(f"{headline}: {bill.cost} {bill.unit}{difficulty}")
    if any(amount for _, amount in bill.prices):
        decision.reply.say(f"Cost {itemised(bill.prices)}")
    if any(amount for _, amount in bill.difficulties):
        decision.reply.say(
            f"Difficulty {itemised(bill.difficulties).replace('+ -', '− ')} = {bill.difficulty}"
        )
    decision.reply.value = bill.cost


def start_design(decision: Decision, item: Item, bill_of: BillOf) -> None:
    bill = bill_of(decision, decision.emit(item, OwnerChanged(item.maker)))
    enforce(decision, bill)
    report(decision, f"{maker_of(decision, item).name} designs {item.name}", bill)


class FittedTrait(Label):
    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        item = earlier.get("item")
        fittings = item.fittings.values() if isinstance(item, Item) else ()
        yield from (Suggestion(quote(each.name), f"{each.kind} {each.dots}") for each in fittings)
        yield from super().suggest(table, earlier)


TraitName = Annotated[
    str,
    FittedTrait("Bolt", "strength", "2"),
    "its name; or for a battery, health, soak or amplifier, N",
]
_SOURCES = {"own": "the maker has it", "lab": "studied in a lab", "field": "studied from afar"}


class Origin(TypedDict, total=False):
    level: Annotated[int, Number(1, 3), "a power's level; 1 unless given"]
    source: Annotated[str, Choice("source", _SOURCES), "where the maker learns it"]
    known: Annotated[Dots, "the maker's or the subject's rating, if not the sheet's or DOTS"]


def fitting_for(
    decision: Decision, item: Item, kind: str, trait: str, dots: int | None, origin: Origin
) -> Fitting:
    name = f"mega-{slug(trait).removeprefix('mega-')}" if kind == "mega" else trait
    if as_number(trait) is not None or (dots is None and kind != "enhancement"):
        raise Refused(f"A {kind} needs a name and dots: fit {quote(item.name)} {kind} NAME DOTS")
    dots = 1 if dots is None else dots
    if kind != "mega" and slug(name).startswith("mega-"):
        raise Refused(f"{name} is a Mega-Attribute: fit {quote(item.name)} mega {name[5:]} {dots}")
    other = item.fittings.get(slug(name))
    if other and other.kind != kind:
        raise Refused(f"{item.name} has {other.name} already, as {other.kind}. Use another name.")
    if not dots and not other:
        raise Refused(f"{item.name} has no {name} to take out. Give at least 1 dot.")
    sheet = {slug(key): value for key, value in maker_of(decision, item).traits.items()}.get(
        slug(name)
    )
    known = origin.get("known", sheet if isinstance(sheet, int) else dots)
    return Fitting(kind, name, dots, known, origin.get("level", 1), origin.get("source", "own"))


def extra_for(
    item: Item, what: str, amount: str, dots: int | None, *options: object
) -> ExtraFitted:
    if dots is not None or any(options):
        raise Refused(f"A {what} takes only a number: fit {quote(item.name)} {what} N")
    return ExtraFitted(what, read_number(amount, what, 0, 1000 if what == BATTERY else MOST_DOTS))


def require_design(decision: Decision, item: Item) -> None:
    decision.require(
        item.status == "design", f"{item.name} is {item.status}, so its design is fixed."
    )


def refit(
    decision: Decision, item: Item, change: TraitFitted | ExtraFitted, bill_of: BillOf
) -> None:
    require_design(decision, item)
    before = bill_of(Table(decision.catalog, decision.states), item)
    item = decision.emit(item, change)
    bill = bill_of(decision, item)
    enforce(decision, bill, before)
    if bill.cost > MAX_NUMBER:
        raise Refused(f"That would cost more than {MAX_NUMBER:,} {bill.unit}.")
    if item.cost is not None:
        decision.emit(item, ItemPriced(bill.cost))
    if item.usable:
        size_battery(decision, item)
    what = change.fitting if isinstance(change, TraitFitted) else f"{change.what} {change.amount}"
    report(decision, f"{item.name} with {what}", bill)


def size_battery(decision: Decision, item: Item) -> None:
    if BATTERY in item.pools:
        pools.set_maximum(decision, item, BATTERY, item.extra(BATTERY), "refitted", Heading.LOST)
    elif item.extra(BATTERY):
        pools.open_pool(decision, item, BATTERY, 0, item.extra(BATTERY))


def require_unfinished(item: Item) -> None:
    if not item.unfinished:
        raise Refused(f"{item.name} is {item.status}, so there is no work left to do.")


def begin_work(decision: Decision, item: Item, bill: Bill, period: int) -> None:
    if item.period == period:
        raise Refused(f"Work on {item.name} is under way. To pause: work {quote(item.name)} stop")
    maker = decision.get(item.maker, Character)
    if maker is None:
        raise Refused(f"The maker of {item.name} has been removed. Use finish, or undo.")
    study = max(bill.study - _studied(decision, item), 0)
    if item.cost is None:
        item = decision.emit(item, ItemPriced(bill.cost))
    if "work" in item.cycles:
        decision.reply.say("The time since the last roll does not count")
    decision.emit(item, WorkBegan(period, bill.study, decision.now + study if study else None))
    first = f"after {span(study)} of study, " if study else ""
    decision.reply.headline(
        f"{maker.name} works on {item.name}: {first}a roll every {span(period)}"
    )
    decision.reply.say(f"{item.progress} of {item.cost} {bill.unit} so far")
    if others := [
        o.name
        for o in decision.things(Item)
        if o.maker == maker.id and o.period and o.id != item.id
    ]:
        decision.reply.alert(
            f"{maker.name} is also working on {', '.join(others)}: you decide if there is time"
        )


def _studied(table: Table, item: Item) -> int:
    return item.studied - (item.studies_until - table.now if item.studies_until else 0)


def stop_work(decision: Decision, item: Item) -> None:
    if item.period is None:
        raise Refused(f"Nobody is working on {item.name}.")
    decision.emit(item, WorkStopped(_studied(decision, item)))
    decision.reply.headline(f"Work on {item.name} stops, with its progress kept")


def project(
    table: Table, item: Item, roll: Callable[[Decision, Any, int], None]
) -> Iterator[Due | Routine]:
    maker = table.get(item.maker, Character) if item.period else None
    if not (item.period and item.status == "building" and maker) or maker.offstage:
        return
    if item.studies_until is None:
        yield Routine("work", item.period, f"{item.name}: work roll", roll)
    else:
        yield Due("study", Deadline(item.studies_until), f"{item.name}: study ends", _end_study)


def _end_study(decision: Decision, item: Item) -> None:
    decision.emit(item, StudyFinished())


def complete(decision: Decision, item: Item, finished: ItemFinished) -> None:
    size_battery(decision, decision.emit(item, finished))
    decision.reply.say(f"{item.name} lasts {span(finished.expires - decision.now)}")


def fitted(item: Item, trait: str) -> Fitting:
    found = item.fittings.get(slug(trait)) or item.fittings.get(f"mega-{slug(trait)}")
    if found is None or found.kind not in RATED:
        known = (each.name for each in item.fittings.values() if each.kind in RATED)
        raise unknown(f"trait of {item.name} called", trait, known)
    if not found.dots:
        raise Refused(f"{item.name}'s {found.name} has decayed to nothing.")
    return found


def require_usable(item: Item) -> None:
    if not item.usable:
        advice = "" if item.down else f" To make it ready now: finish {quote(item.name)}"
        raise Refused(f"{item.name} is not ready: its status is {item.status}.{advice}")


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
        "soak": item.soak,
        "flaws": [text for _, text in item.flaws],
        **{f"dots.{fitting.name}": fitting.dots for fitting in item.fittings.values()},
    }


def progress_badges(item: Item) -> Iterator[Badge]:
    if item.status == "building":
        doing = "paused" if item.period is None else "study" if item.studies_until else "building"
        yield Badge(f"{doing} {item.progress}/{item.cost}")
    elif item.status != "ready":
        yield Badge(item.status, urgent=item.status != "design")


def bill_sections(
    table: Table, item: Item, bill: Bill, outlook: Callable[[Table, Any, Bill], str]
) -> Iterator[Section]:
    rows = [("status", item.status), ("maker", table.name_of(item.maker))]
    if item.unfinished:
        rows += [
            ("progress", f"{item.progress} of {cost_of(item, bill)}"),
            ("time to finish", outlook(table, item, bill)),
        ]
        rows += [("study", span(bill.study))] if bill.study else []
    yield Section(item.TAG.capitalize(), rows)
    if item.expires is not None or item.usable:
        yield Section("Ratings", [(f.name, f"{f.kind} {f.dots}") for f in item.fittings.values()])
    prices = [(what, str(price)) for what, price in bill.prices if price]
    paid = [("fixed as work began", str(item.cost))] if item.cost not in (None, bill.cost) else []
    yield Section(f"Bill, in {bill.unit}", [*prices, ("total", str(bill.cost)), *paid])
    if sources := [(what, f"{amount:+}") for what, amount in bill.difficulties if amount]:
        surplus = f", with {-bill.difficulty} automatic" if bill.difficulty < 0 else ""
        yield Section("Difficulty", [*sources, ("total", f"{max(bill.difficulty, 0)}{surplus}")])
    yield Section(
        "Limits", [(limit.name, f"{limit.value} of {limit.most}") for limit in bill.limits]
    )
    yield Section("Flaws", item.flaws)


def expected_time(table: Table, item: Item, bill: Bill, pool: DicePool, period: int) -> str:
    """What is still needed, over the average roll's yield. Restarts and botches are left out."""
    try:
        chances = pool.chances(table)
    except Refused:
        return "too many dice to say"
    average = sum((p * max(n - bill.difficulty, 0) for n, p in chances.items()), Fraction(0))
    if not average:
        return "never, at this difficulty"
    rolls = max((cost_of(item, bill) - item.progress) / average, Fraction(1))
    study = max(bill.study - _studied(table, item), 0)
    if item.period and "work" in item.cycles:
        study -= (table.now - item.cycles["work"][0]) % item.period
    return f"about {span(study + round(rolls * (item.period or period)), most_units=1)}"
