"""Whose turn it is and who is next, as far as a viewer can tell."""

from tracker.engine.state.base import Rank
from tracker.engine.state.fight import Slot
from tracker.engine.state.things import Actor
from tracker.engine.time.turns import takes_turns
from tracker.visibility.policy import Policy


def seen_in(policy: Policy, slot: Slot) -> list[Actor]:
    return policy.table.existing(filter(policy.sees, slot.members), Actor)


def marked_turns(policy: Policy) -> tuple[Rank | None, Rank | None]:
    """The turns that are shown as acting and as next.

    While a concealed fighter acts, the mark is on the turn before, or else the round's first,
    since a mark that vanished would give that fighter away.
    """
    table, fight = policy.table, policy.table.fight
    slots = [slot for slot in fight.order if seen_in(policy, slot)]
    able = [
        slot
        for slot in slots
        if slot.rank == fight.turn or any(takes_turns(table, a) for a in seen_in(policy, slot))
    ]
    ranks = [slot.rank for slot in able or slots]
    shown = {*ranks}
    going_on = [rank for rank in (*fight.interrupted, fight.turn) if rank in shown]
    acted = [s.rank for s in slots if s.rank in shown and s.acted and fight.has_reached(s.rank)]
    marked = next(iter(going_on[-1:] or acted[-1:] or ranks), None)
    coming = next((s.rank for s in fight.upcoming if s.rank in shown and s.rank != marked), None)
    return marked, coming
