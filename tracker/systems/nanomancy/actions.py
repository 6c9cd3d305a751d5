"""Actions and the reaction, which are counted only in a fight."""

from typing import Annotated

from tracker.core.play import Play
from tracker.core.state import Actor
from tracker.core.table import Table
from tracker.errors import Refused
from tracker.language.commands import command
from tracker.language.kinds import Positive
from tracker.language.names import AnActor
from tracker.systems.nanomancy.state import ActionsRefreshed, ActionsSpent, exertion
from tracker.text import counted


def left(table: Table, who: Actor, what: str) -> int:
    """How many "actions" or "reactions" are left."""
    used: int = getattr(exertion(who, table.fight.number), what)
    return max(table.number(f"nanomancy.{what}") - used, 0)


def spend(play: Play, who: Actor, deed: str, actions: int = 0, reactions: int = 0) -> None:
    if not play.fight.slot_of(who.id):
        return
    what, needed = ("reaction", reactions) if reactions else ("action", actions)
    available, cost = left(play, who, f"{what}s"), counted(needed, what)
    play.require(
        needed <= available,
        f"Actions per turn: {deed} takes {cost}, and {who.name} has {available} left.",
    )
    play.emit(who, ActionsSpent(play.fight.number, actions, reactions))
    active = play.fight.active
    out_of_turn = ", out of turn" if actions and active and who.id not in active.members else ""
    play.say(f"{cost}{out_of_turn}; {max(available - needed, 0)} left")


def refresh(play: Play, who: Actor) -> None:
    used = exertion(who, play.fight.number)
    if used.actions or used.reactions:
        play.emit(who, ActionsRefreshed())


def _require_fighter(play: Play, who: Actor) -> None:
    if not play.fight.slot_of(who.id):
        raise Refused(f"{who.name} is not in a fight, so actions are not counted.")


@command("act", "act Ora 1", applies=lambda table: table.fight.running)
def act(play: Play, who: AnActor, actions: Annotated[Positive, "1 unless given"] = 1) -> None:
    """Use up actions on something other than a cast."""
    _require_fighter(play, who)
    spend(play, who, "that", actions=actions)
    play.headline(f"{who.name} acts")


@command("react", "react Ora", applies=lambda table: table.fight.running)
def react(play: Play, who: AnActor) -> None:
    """Use up the reaction, such as to direct a puppet."""
    _require_fighter(play, who)
    spend(play, who, "that", reactions=1)
    play.headline(f"{who.name} reacts")
