"""Starting a design, either blank or as a copy of another item's."""

from tracker.api import Armed, Character, Decision, OwnerChanged, Refused, phrase, replace
from tracker.rules.aberrant.nova.bills import BillOf, enforce, report
from tracker.rules.aberrant.nova.makers import maker_of, rating_on_sheet, require_rating
from tracker.rules.aberrant.nova.quantum import require_nova
from tracker.rules.aberrant.nova.state import GRADES, ExtraFitted, FlawAdded, Item, TraitFitted


def designer(
    decision: Decision, maker: Character | None, like: Item | None, what: str
) -> Character:
    """The maker who is named, or else the original's."""
    maker = maker or (decision.get(like.maker, Character) if like else None)
    if maker is None:
        raise Refused.missing("Who builds it? Add maker=WHO.")
    require_nova(maker, f"design a {what}")
    return maker


def start_design(decision: Decision, item: Item, bill_of: BillOf, like: Item | None) -> None:
    decision.emit(item, OwnerChanged(item.maker))
    if like:
        _copy(decision, like, item)
    item = decision.fresh(item)
    bill = bill_of(decision, item)
    enforce(decision, bill)
    headline = phrase("{maker} designs {item}", maker=maker_of(decision, item), item=item)
    report(decision, item, headline, bill)


def _copy(decision: Decision, original: Item, item: Item) -> None:
    """Another maker builds from their own ratings. What a botch did is not part of a design."""
    maker, secret = maker_of(decision, item), original.secret_design
    for fitting in (original.unworn or original.fittings).values():
        is_makers_own = fitting.source == "own" and fitting.kind in item.LEARNED
        if is_makers_own and item.maker != original.maker:
            fitting = replace(fitting, known=rating_on_sheet(decision, maker, fitting.name))
            require_rating(decision, maker, fitting)
        decision.emit(item, TraitFitted(fitting))
    for what, amount in original.extras.items():
        decision.emit(item, ExtraFitted(what, amount, secret))
    # A drawback acts by itself, so it does not matter which flaw carries it.
    drawbacks = iter(original.drawbacks)
    for grade, text in original.flaws:
        if grade in GRADES:
            decision.emit(item, FlawAdded(grade, text, secret, next(drawbacks, None)))
    for key, weapon in original.weapons.items():
        decision.emit(item, Armed(key, weapon))
