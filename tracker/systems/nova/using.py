"""What using a gadget and using a device have in common."""

from collections.abc import Iterable

from tracker.core.checks import CheckRequest, make_check
from tracker.core.decision import Decision
from tracker.core.phrases import Words, omissible, phrase
from tracker.core.reply import Check
from tracker.core.state import GM_ONLY, Actor
from tracker.errors import Refused, unknown
from tracker.systems.nova.secrecy import trait_figure
from tracker.systems.nova.state import (
    RATED,
    Fitting,
    Item,
)
from tracker.text import quote, slug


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


def described(who: Actor, item: Item, fitting: Fitting) -> Words:
    trait = omissible(trait_figure(item, fitting, f"'s {fitting.name}"))
    return phrase("{who} uses {item}{trait}", who=who, item=item, trait=trait)


def roll_use(
    decision: Decision, item: Item, rolled: Iterable[Fitting], request: CheckRequest
) -> Check:
    """Make a use's check. It is the GM's if any trait in its pool was fitted in secret."""
    with decision.caused_by(GM_ONLY if any(each.secret for each in rolled) else item.id):
        return make_check(decision, request)
