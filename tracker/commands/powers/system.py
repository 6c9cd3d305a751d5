"""The commands and hooks of powers."""

from tracker.commands.powers import defining, maxima, using
from tracker.engine.declarations.display import Rows
from tracker.engine.events.things import EffectBegan, EffectEnded
from tracker.engine.state.things import Character
from tracker.language.declarations.systems import System

SYSTEM = System(
    name="powers",
    title="Powers",
    commands=(defining, using),
    schedule=using.upkeep,
    owns_effect=using.owns_effect,
    reactions={EffectBegan: maxima.on_effect, EffectEnded: maxima.on_effect},
    sheet=[Rows("Powers", defining.rows, Character)],
)
