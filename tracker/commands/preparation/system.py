"""The commands and hooks of templates, notes and spreadsheets."""

from tracker.commands.preparation import (
    bestiary,
    notes,
    offstage,
    spreadsheets,
    table_columns,
    templates,
)
from tracker.engine.declarations.display import Rows
from tracker.engine.events.story import Noted
from tracker.engine.events.things import TraitSet, TraitUnset
from tracker.engine.stats.pools import follow_trait
from tracker.language.declarations.systems import System

SYSTEM = System(
    name="preparation",
    title="Preparation",
    commands=(templates, bestiary, spreadsheets, offstage, table_columns),
    reactions={Noted: notes.attach, TraitSet: follow_trait, TraitUnset: follow_trait},
    sheet=(*templates.SHEET, Rows("Notes", notes.rows)),
)
