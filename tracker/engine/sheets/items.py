"""Opening the counter for an item."""

from tracker.engine.deciding.decision import Decision
from tracker.engine.events.things import ItemListed
from tracker.engine.sheets.fields import lazy_fields
from tracker.engine.state.things import Thing
from tracker.engine.stats.numbers import EARNED, is_games_stat, numbers_on
from tracker.engine.stats.pools import receiving
from tracker.errors import Refused
from tracker.text import quote


def open_item(decision: Decision, holder: Thing, item: str) -> Thing:
    """The holder, with a counter for the item. A number that it has already is used as it is."""
    holder, ruleset = decision.fresh(holder), decision.ruleset
    is_known = item in (*holder.pools, *holder.traits, *EARNED, *ruleset.pool_types)
    if is_known or is_games_stat(decision, holder, item):
        receiving(decision, holder, item)
        return decision.fresh(holder)
    if item.isdecimal():
        raise Refused(f"The item goes before the number: give {quote(holder.name)} ITEM {item}")
    if item.endswith(".max") or item in lazy_fields(decision, holder):
        raise Refused(f"{item} already means something on {holder.name}. Choose another name.")
    if twin := next((name for name in numbers_on(holder) if item in (f"{name}s", name[:-1])), None):
        decision.reply.advise(f"That is counted apart from {holder.name}'s {twin}")
    return decision.emit(holder, ItemListed(item, secret=decision.secret))
