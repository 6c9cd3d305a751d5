"""Designing an item: fitting traits and extras against its bill."""

from tracker import api
from tracker.api import Decision, Refused, Thing, phrase, pools, quote, replace
from tracker.rules.aberrant.nova.arguments import Origin
from tracker.rules.aberrant.nova.bills import BillOf, enforce, report
from tracker.rules.aberrant.nova.makers import maker_of, rating_on_sheet, require_rating
from tracker.rules.aberrant.nova.state import (
    BATTERY,
    MOST_DOTS,
    ExtraFitted,
    Fitting,
    Item,
    ItemPriced,
    TraitFitted,
)

_MOST_COST = 1_000_000_000_000


def fitting_for(
    decision: Decision, item: Item, kind: str, trait: str, dots: int | None, origin: Origin
) -> Fitting:
    """Check and build the trait of a `fit` line."""
    name = f"mega-{api.slug(trait).removeprefix('mega-')}" if kind == "mega" else trait
    if api.as_number(trait) is not None or (dots is None and kind != "enhancement"):
        raise Refused(f"A {kind} needs a name and dots: fit {quote(item.name)} {kind} NAME DOTS")
    dots = 1 if dots is None else dots
    if kind != "mega" and api.slug(name).startswith("mega-"):
        raise Refused(f"{name} is a Mega-Attribute: fit {quote(item.name)} mega {name[5:]} {dots}")
    other = item.fittings.get(api.slug(name))
    if other and other.kind != kind:
        raise Refused(f"{item.name} has {other.name} already, as {other.kind}. Use another name.")
    if not dots and not other:
        raise Refused(f"{item.name} has no {name} to take out. Give at least 1 dot.")
    if origin.get("min_quantum") and kind != "power":
        raise Refused("min-quantum= is for a power.")
    if "level" in origin and kind != "power":
        decision.reply.no_effect("level=", "it is for a power")
    if "known" in origin and kind not in item.LEARNED:
        decision.reply.no_effect("known=", f"the maker need not have this {kind}")
    level, source = origin.get("level", 1), origin.get("source", "own")
    maker = maker_of(decision, item)
    on_sheet = rating_on_sheet(decision, maker, name)
    needs_rating = source == "own" and kind in item.LEARNED
    known = origin.get("known", on_sheet if needs_rating else dots)
    fitting = Fitting(kind, name, dots, known, level, source, secret=decision.secret)
    if dots and needs_rating:
        require_rating(decision, maker, fitting)
    return replace(fitting, least_quantum=origin.get("min_quantum", 0))


def extra_for(
    decision: Decision, item: Item, what: str, amount: str, dots: int | None, *options: object
) -> ExtraFitted:
    """Check and build the extra of a `fit` line. `options` are its keys that only a trait takes."""
    if dots is not None or any(options):
        raise Refused(f"A {what} takes only a number: fit {quote(item.name)} {what} N")
    most = 1000 if what == BATTERY else MOST_DOTS
    return ExtraFitted(what, api.read_number(amount, what, 0, most), decision.secret)


def require_design(decision: Decision, item: Item) -> None:
    decision.require(
        item.status == "design", f"{item.name} is {item.status}, so its design is fixed."
    )


def refit(
    decision: Decision, item: Item, change: TraitFitted | ExtraFitted, bill_of: BillOf
) -> None:
    """Change a design within its limits. Under `force` the item may be begun, or even ready."""
    require_design(decision, item)
    before = bill_of(decision.unnoted(), item)
    item = decision.emit(item, change)
    bill = bill_of(decision, item)
    enforce(decision, bill, before)
    if bill.cost > _MOST_COST:
        raise Refused(f"That would cost more than {_MOST_COST:,} {item.UNIT}.")
    if item.cost is not None:
        decision.emit(item, ItemPriced(bill.cost))
    if item.usable:
        size_battery(decision, item)
        if isinstance(change, ExtraFitted) and change.what in ("health", "soak"):
            decision.reply.advise(f"Only its price changes: its {change.what} is fixed once ready")
    what = change.fitting if isinstance(change, TraitFitted) else f"{change.what} {change.amount}"
    report(decision, item, phrase("{item} with {what}", item=item, what=str(what)), bill)


def size_battery(decision: Decision, item: Item) -> None:
    if BATTERY in item.pools:
        pools.set_maximum(
            decision, item, BATTERY, item.extra(BATTERY), "refitted", api.Heading.LOST
        )
    elif item.extra(BATTERY):
        pools.open_pool(decision, item, BATTERY, 0, item.extra(BATTERY))


def refuse_design_by_set(decision: Decision, item: Thing, event: api.TraitSet) -> None:
    """`set` would keep a part of the design as a trait, which the bill and the rules never read."""
    if not isinstance(item, Item):
        return
    key, name = event.trait, quote(item.name)
    if key in item.OPTIONS:
        raise Refused(
            f"{key} is chosen as a design starts. For a copy with another:"
            f" {item.TAG} NAME like={name} {item.OPTIONS[key]}"
        )
    if fitting := item.fittings.get(api.slug(key)):
        line = f"fit {name} {fitting.kind} {quote(fitting.name)} N"
        raise Refused(f"{fitting.name} is part of {item.name}'s design. Write: {line}")
    if key in item.EXTRAS:
        raise Refused(f"{key} is part of {item.name}'s design. Write: fit {name} {key} N")
