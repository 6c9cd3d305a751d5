"""What this system declares."""

from tracker.core.events.pools import Posting
from tracker.core.events.story import RulesetChosen
from tracker.core.events.things import Renamed
from tracker.language.commands import commands_in
from tracker.language.registry import DefiningSystem
from tracker.systems.house import listing, macros, packs, tables, triggers
from tracker.systems.house.written import all_definitions

SYSTEM = DefiningSystem(
    name="house",
    title="House systems",
    commands=commands_in(macros, triggers, tables, listing, packs),
    schedule=triggers.watches,
    reactions={
        Posting: triggers.on_posting,
        Renamed: triggers.on_renamed,
        RulesetChosen: macros.on_ruleset_chosen,
    },
    sheet=listing.sheet,
    verbs=macros.verbs,
    definitions=all_definitions,
)
