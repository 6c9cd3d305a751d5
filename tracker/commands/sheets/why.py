"""Asking why a stat is what it is."""

from typing import Annotated

from tracker.engine.checks.initiative import INITIATIVE, initiative_dice
from tracker.engine.deciding.decision import Decision
from tracker.engine.sheets.fields import lazy_fields
from tracker.engine.state.things import Actor
from tracker.engine.stats.resolver import is_numeric, rating, stat
from tracker.errors import Refused
from tracker.language.arguments.stats import StatName
from tracker.language.arguments.things import ASheet
from tracker.language.declarations.commands import Mode, command
from tracker.language.registry import initiative_die


@command("why", "why Vex will", mode=Mode.LOOK)
def why(decision: Decision, who: ASheet, stat_: Annotated[str, StatName()]) -> None:
    """Show the parts of a stat: the sheet's number or formula, and every modifier."""
    reply, name = decision.reply, decision.ruleset.full_name(stat_)
    if name == INITIATIVE and isinstance(who, Actor):
        reply.value = initiative_dice(decision, who, initiative_die(decision))
        reply.answer(f"{who.name} {name}: {reply.value}")
        return
    fields = lazy_fields(decision, who)
    if name not in fields and not decision.ruleset.stat_rule(type(who), name):
        raise Refused.unknown(f"stat of {who.name} called", name, fields)
    found = stat(decision, who, name)
    reply.value = found.value
    reply.answer(f"{who.name} {name}: {found}")
    is_pool = who.is_counter(name)
    origin = "the default" if found.defaulted else "the pool" if is_pool else "the sheet"
    reply.advise(f"{found.base.amount} from {origin}{found.working and f': {found.working}'}")
    for term in found.modifiers:
        reply.advise(f"{term.amount:+} {term.label}")
    if not is_pool and is_numeric(decision, who, name):
        rolled = rating(decision, who, name)
        if rolled.value != found.value:
            reply.advise(f"A check of it uses {rolled}")
