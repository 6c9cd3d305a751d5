"""The trait `tactic`: the lines that a fighter runs on their turn in a rehearsal."""

from tracker.commands.definitions.renaming import with_name
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.sheet_entries import Trait
from tracker.engine.events.things import Renamed, TraitSet
from tracker.engine.state.things import Actor, Thing
from tracker.engine.state.values import Form
from tracker.errors import Refused
from tracker.language.script_checks import check_script

PARAMETERS = ("who", "target", "ally")


def tactic_of(who: Actor) -> str:
    return str(who.traits.get(TACTIC.name) or "")


def on_renamed(decision: Decision, thing: Thing, event: Renamed) -> None:
    """A name in a tactic follows a rename, as one in a macro does."""
    old = decision.before.thing(thing.id)
    for who in decision.things_and_templates(Actor):
        if old and (tactic := tactic_of(who)):
            lines = with_name(decision, tactic, PARAMETERS, old.name, event.name)
            if lines != tactic:
                decision.emit(who, TraitSet(TACTIC.name, lines))


def _fault(table: Table, who: Actor) -> str:
    """Why a tactic cannot run, if it cannot. It is still kept, as a sheet may hold prose there."""
    try:
        if tactic := tactic_of(who):
            check_script(Decision.for_reading(table.unnoted()), tactic, PARAMETERS)
    except Refused as refusal:
        return f"a rehearsal cannot run it. {refusal}"
    return ""


TACTIC = Trait(
    "tactic",
    "lines for its turn in a rehearsal, with $who, $target and $ally",
    Form("text", optional=True),
    Actor,
    default=None,
    no_effect=_fault,
)
