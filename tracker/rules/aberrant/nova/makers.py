"""An item's maker, and the ratings that they build from."""

from tracker import api
from tracker.api import Character, Decision, Table, Thing, quote
from tracker.rules.aberrant.nova.state import Fitting, Item, MakerDeparted


def maker_of(table: Table, item: Item) -> Character:
    """The maker, or if they have been removed a stand-in with their last traits."""
    maker = table.get(item.maker, Character)
    return maker or Character(id=item.maker, name="its maker", traits=item.maker_was)


def rating_on_sheet(table: Table, maker: Character, name: str) -> int:
    """The maker's own rating of a trait, without augments or effects."""
    key = next((key for key in maker.traits if api.slug(key) == api.slug(name)), None)
    if key and api.is_numeric(table, maker, key):
        return api.stat(table, maker, key).base.amount
    return 0


def require_rating(decision: Decision, maker: Character, fitting: Fitting) -> None:
    """Refuse a trait that is fitted as the maker's own, if they do not have it."""
    study = ", or study it with source=lab|field" if fitting.kind != "attribute" else ""
    decision.require(
        fitting.known,
        f"{maker.name} has no {fitting.name}. Give the rating with"
        f" set {quote(maker.name)} {fitting.key}=N or known=N{study}.",
    )


def on_removed(decision: Decision, maker: Thing, event: api.Removed) -> None:
    """Items keep the traits of a maker who is removed, because their bills still need them."""
    for item in decision.things(Item) if isinstance(maker, Character) else ():
        if item.maker == maker.id:
            decision.emit(item, MakerDeparted(maker.traits))
