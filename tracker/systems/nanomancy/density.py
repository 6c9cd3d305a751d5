"""Nanite density: what a place has, and what lowers it for a while."""

from typing import Annotated

from tracker.core.damage import expose
from tracker.core.decision import Decision
from tracker.core.effects import begin_effect
from tracker.core.events.things import TraitSet
from tracker.core.hooks import Damage
from tracker.core.state import Effect, Place
from tracker.core.table import Table
from tracker.core.values import read_number
from tracker.language.argument_types import Positive
from tracker.language.commands import command
from tracker.language.names import Actors, APlace
from tracker.systems import legacy
from tracker.text import canonical

HIGHEST = 4
_LOWERS = "lowers-nd"


def lowering(place: Place) -> list[Effect]:
    return [effect for effect in place.effects.values() if _LOWERS in effect.data]


def base_nd(table: Table, place: Place) -> int:
    return int(table.trait(place, "nd") or 0)


def local_nd(table: Table, place: Place) -> int:
    return max(base_nd(table, place) - len(lowering(place)), 0)


def lower(decision: Decision, place: Place, name: str, seconds: int) -> None:
    """Lower the local ND by 1 for a time. Each lowering stands alone, so they stack."""
    place = decision.fresh(place)
    key = f"{canonical(name)} {decision.entry}.{len(place.effects)}"
    begin_effect(decision, place, name, seconds, key=key, data={_LOWERS: 1})
    change = f"{local_nd(decision, place)} → {local_nd(decision, decision.fresh(place))}"
    decision.reply.say(f"{name}: ND at {place.name} {change} for {decision.time_left(seconds)}")


def assign_nd(decision: Decision, place: Place, text: str) -> None:
    if canonical(text) == "roll":
        face = legacy.roll(decision, "1d12", "Density").total
        nd = sum(face >= decision.number(f"nanomancy.density.{nd}") for nd in range(1, HIGHEST + 1))
        decision.reply.say(f"ND {nd}")
    else:
        nd = read_number(text, "nd", 0, 100)
        decision.require(nd <= HIGHEST, f"Nanite density runs from 0 to {HIGHEST}, not {nd}.")
    decision.emit(place, TraitSet("nd", nd))


@command("emp", "emp 3")
def emp(
    decision: Decision,
    rounds: Positive,
    *,
    target: Annotated[Actors | None, "what is caught in it, such as swarms"] = None,
    place: Annotated[APlace | None, "if not the current one"] = None,
) -> None:
    """An EMP lowers the local nanite density by 1 for some rounds. EMPs stack."""
    where = place or decision.here
    lower(decision, where, "EMP", rounds * decision.round_length)
    for each in target or ():
        expose(decision, each, Damage(0, "EMP", "emp"))
    decision.reply.headline(f"An EMP goes off at {where.name}")
