"""The commands and hooks of macros, triggers, tables, options and packs."""

from tracker.commands.definitions import listing, macros, options, packs, renaming, tables, triggers
from tracker.commands.definitions.as_lines import all_definitions
from tracker.engine.events.pools import Posting
from tracker.engine.events.story import HouseRuleSet, RulesetChosen
from tracker.engine.events.things import Renamed
from tracker.language.registry import DefiningSystem

SYSTEM = DefiningSystem(
    name="house",
    title="House systems",
    commands=(macros, options, triggers, tables, listing, packs),
    schedule=triggers.watches,
    reactions={
        HouseRuleSet: options.on_house_rule,
        Posting: triggers.on_posting,
        Renamed: renaming.on_renamed,
        RulesetChosen: macros.on_ruleset_chosen,
    },
    sheet=listing.SHEET,
    verbs=macros.verbs,
    definitions=all_definitions,
)
