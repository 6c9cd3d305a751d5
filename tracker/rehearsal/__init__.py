"""Playing a fight many times on a scratch table, with the campaign's own lines and rules."""

from tracker.engine.events.things import Renamed
from tracker.language.declarations.systems import System
from tracker.rehearsal import command
from tracker.rehearsal.tactics import TACTIC, on_renamed

SYSTEM = System(
    name="rehearsal",
    title="Rehearsal",
    traits=(TACTIC,),
    commands=(command,),
    reactions={Renamed: on_renamed},
)
