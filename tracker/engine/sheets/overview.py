"""What the table shows besides sheets: badges, what needs the GM, the banner and what is coming."""

from tracker.engine.deciding.agenda import Agenda, cycle_of, next_tick
from tracker.engine.deciding.table import Table
from tracker.engine.deciding.thing_index import seniority
from tracker.engine.declarations.display import Badge, Need
from tracker.engine.replies.phrases import Words, as_sentence
from tracker.engine.state.things import Character, Thing
from tracker.structs import Frozen


def badges(table: Table, thing: Thing) -> list[Badge]:
    systems = table.ruleset.systems
    return [badge for system in systems if system.badges for badge in system.badges(table, thing)]


def needs(table: Table) -> list[Need]:
    """What waits for the GM in the present state, most urgent first."""
    hooks = [system.needs for system in table.ruleset.systems if system.needs]
    onstage = (thing for thing in table.things(Thing) if not thing.offstage)
    found = (
        need._replace(about=thing.id)
        for thing in onstage
        for hook in hooks
        for need in hook(table, thing)
    )
    return sorted(found, key=lambda need: -need.urgency)


def banner(table: Table) -> list[tuple[str, int]]:
    """Where and when play is, in pieces. One with a higher number is left out sooner."""
    story, fight = table.story, table.fight
    pieces = [(f"Session {story.session}" if story.session else "", 3), (table.clock_face(), 0)]
    pieces += [(f"Round {fight.round}" if fight.running else "", 0), (table.here.name, 1)]
    for system in table.ruleset.systems:
        if system.banner:
            pieces += ((text, 0) for text in system.banner(table))
    return [piece for piece in (*pieces, (story.scene_title, 4)) if piece[0]]


class Coming(Frozen):
    """`seconds` is how long it is until then, and `when` says so in words."""

    when: str
    words: Words
    thing: Thing
    seconds: int

    @property
    def label(self) -> str:
        return as_sentence(self.words)


def coming_up(table: Table, agenda: Agenda) -> list[Coming]:
    agenda.update(table)
    now = table.now
    found: list[Coming] = []
    for id in sorted(agenda.plans, key=seniority):
        plan = agenda.plans[id]
        if isinstance(plan.thing, Character) and table.is_dead(plan.thing):
            continue
        timed = [(max(due.when.at - now, 0), due.label) for due in plan.dues.values()]
        timed += [
            (
                next_tick(plan.thing.cycles.get(key) or cycle_of(routine, now), now) - now,
                routine.label,
            )
            for key, routine in plan.routines.items()
        ]
        found += [Coming(table.time_left(left), label, plan.thing, left) for left, label in timed]
        # What is off the clock is listed with the next round or two.
        found += [Coming(o.when, o.label, plan.thing, table.round_length) for o in plan.notices]
    return sorted(found, key=lambda coming: coming.seconds)
