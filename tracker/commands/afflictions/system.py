"""The command and hooks of afflictions."""

from tracker.commands.afflictions import afflicting
from tracker.engine.declarations.display import Rows
from tracker.language.declarations.systems import System

SYSTEM = System(
    name="afflictions",
    title="Poisons and diseases",
    commands=(afflicting,),
    schedule=afflicting.schedule,
    owns_effect=afflicting.owns_effect,
    effect_ended=afflicting.effect_ended,
    sheet=[Rows("Afflictions", afflicting.saves_made)],
)
