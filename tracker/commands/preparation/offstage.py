"""Sending someone back offstage."""

from tracker.commands.left_out import tell_left_out
from tracker.commands.time.passing_turns import withdraw
from tracker.engine.deciding.decision import Decision
from tracker.engine.events.things import EffectBegan, WentOffstage
from tracker.engine.state.effects import Deadline
from tracker.engine.state.things import Actor
from tracker.errors import Refused
from tracker.language.arguments.things import names_of
from tracker.language.declarations.commands import command
from tracker.structs import replace


@command(
    "park",
    "park Ora",
    "park Raider-*",
    tasks="offstage, absent",
    exact=True,
)
def park(decision: Decision, who: list[Actor]) -> None:
    """Send someone offstage, where time stands still. What the players saw of them stays public.

    They come back as they were with go, fight or join.
    """
    leaving = {actor.id: actor for actor in who if not actor.offstage}
    if not leaving:
        raise Refused(f"Offstage already: {names_of(who)}. To bring one on, use go or join.")
    tell_left_out(decision, who, list(leaving.values()), "is offstage already")
    decision.reply.answer(f"Offstage: {names_of(leaving.values())}")
    leaving |= {actor.id: actor for actor in decision.carried_by(*leaving) if not actor.offstage}
    now = decision.now
    if fighting := [id for id in leaving if decision.fight.slot_of(id)]:
        withdraw(decision, fighting)
    for actor in filter(None, (decision.get(id, Actor) for id in leaving)):
        decision.emit(actor, WentOffstage())
        for effect in actor.effects.values():
            if effect.ends:
                # Offstage, a deadline is the time that is left.
                left = Deadline(max(effect.ends.at - now, 0))
                decision.emit(actor, EffectBegan(replace(effect, ends=left)))
