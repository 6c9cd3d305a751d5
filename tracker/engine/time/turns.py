"""Who takes a turn in a fight, and what the rule systems do as one starts or ends."""

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.scheduled import EachTurn
from tracker.engine.state.fight import Slot
from tracker.engine.state.things import Actor, mob_of


def run_turn(decision: Decision, id: str, *, starting: bool) -> None:
    """Each system is asked in order, and sees what those before it did."""
    with decision.caused_by(id):
        table = decision.unnoted()
        for schedule in decision.ruleset.schedules:
            fighter = decision.get(id, Actor)
            for item in list(schedule(table, fighter)) if fighter else ():
                if isinstance(item, EachTurn):
                    work = item.starts if starting else item.ends
                    if work and (fighter := decision.get(id, Actor)):
                        work(decision, fighter)


def is_out(table: Table, actor: Actor) -> bool:
    """Whether it is down, or has a status such as unconscious that keeps it from acting."""
    return actor.down or not table.status_of(actor).acts


def takes_turns(table: Table, actor: Actor) -> bool:
    if not table.house_rules.game:
        return not (mob_of(actor) and actor.down)
    if not is_out(table, actor):
        return True
    status = table.status_of(actor)
    return not status.dead and (status.rolls or actor.is_player)


def next_to_act(table: Table) -> Slot | None:
    """The slot that `next` would come to, unless initiative is rolled again first."""
    for slot in table.fight.upcoming:
        if any(takes_turns(table, who) for who in table.existing(slot.members, Actor)):
            return slot
    return None
