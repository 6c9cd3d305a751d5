"""Killing someone outright, in whatever way the game counts as dead."""

from bisect import bisect_left

from tracker.commands.left_out import tell_left_out
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.events.pools import DamageTaken, Heading
from tracker.engine.replies.phrases import public
from tracker.engine.state.effects import Terms
from tracker.engine.state.things import Actor, Character
from tracker.engine.stats import pools
from tracker.engine.time.effects import begin_effect
from tracker.errors import Refused
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.structs import replace

DEAD = "Dead"
_MOST_LOST = 10_000_000


@command(
    "kill",
    "kill Raider-2",
    wordings=[
        Wording("kill, slay, slain, finish off", passive=True),
        Wording("die, dead", spare="drop, fall, mark, set, as, status"),
    ],
    tasks="dead, death, die",
    replaceable=True,
)
def kill(decision: Decision, who: list[Character]) -> None:
    """Kill outright, with no roll and past every defence.

    Hit points fall to where the game says that one is dead. In a game where no loss of them
    kills, they fall to 0, and the effect Dead begins.
    """
    living = [each for each in who if not decision.is_dead(each)]
    if not living:
        raise Refused(f"{who[0].name} is dead already.")
    tell_left_out(decision, who, living, "is dead already")
    for each in living:
        if loss := _fatal_loss(decision.unnoted(), each):
            pools.post(decision, each, "hp", -loss, Heading.DAMAGE, "killed", DamageTaken)
        if not decision.is_dead(decision.fresh(each)):
            begin_effect(decision, each, DEAD, terms=Terms(no_actions=True))
    are = public("is" if len(living) == 1 else "are")
    decision.reply.headline("{who} {are} dead", who=living, are=are)


def _fatal_loss(table: Table, who: Actor) -> int:
    """The least loss of hit points that the game calls death; or else all that are left."""
    if "hp" not in who.pools:
        return 0
    hp = who.pools["hp"]

    def is_fatal(loss: int) -> bool:
        after = who.with_pool("hp", replace(hp, value=hp.value - loss))
        return table.with_state(after).is_dead(after)

    if not is_fatal(hp.value + _MOST_LOST):
        return max(hp.value, 0)
    return bisect_left(range(hp.value + _MOST_LOST), True, key=is_fatal)
