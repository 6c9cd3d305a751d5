"""Whether a line could change anything that is not the player's own, whatever the dice say."""

from collections.abc import Collection

from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.table import Table
from tracker.engine.state.singletons import Story
from tracker.engine.state.things import Actor
from tracker.errors import Refused
from tracker.language.binding import Binding
from tracker.language.previews.branches import possible_decisions
from tracker.structs import replace


def could_reach_out(table: Table, binding: Binding, own: Collection[str], agenda: Agenda) -> bool:
    """True also if it has too many ways of coming out to try. A bare roll changes nothing."""
    if binding.command.verb == "roll":
        return False
    try:
        ways = possible_decisions(table, agenda, replace(binding, dice=None))
        return any(differs_outside(table, way, own) for way in ways)
    except Refused:
        return True


def differs_outside(before: Table, after: Table, own: Collection[str]) -> bool:
    for id in before.states.keys() | after.states.keys():
        was, now = before.states.get(id), after.states.get(id)
        if was is now or id in own or (was is None and isinstance(now, Actor) and now.owner in own):
            continue
        if isinstance(was, Story) and isinstance(now, Story):
            # Its parts are the rule systems' notes of what has been done, such as the last cast.
            now = replace(now, parts=was.parts)
        if was != now:
            return True
    return False
