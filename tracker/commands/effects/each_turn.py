"""What effects do each turn: they run their lines, and their saves fall due."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.scheduled import EachTurn, Routine
from tracker.engine.events.things import SaveFellDue
from tracker.engine.replies.phrases import phrase
from tracker.engine.state.effects import Effect
from tracker.engine.state.things import Thing
from tracker.engine.time.effects import end_effect
from tracker.language.inner_lines.running import run_triggered
from tracker.text import quote

_SECONDS_TO_ROLL = 600
"""How long a save that is made only once stays due, outside a fight."""


def run_line(decision: Decision, holder: Thing, effect: Effect, line: str) -> None:
    """Run one of an effect's own lines, if it has that one."""
    if line:
        label = phrase("{effect}", effect=effect)
        run_triggered(decision, line, label, who=holder, cause=effect.source, secret=effect.secret)


def schedule(table: Table, holder: Thing) -> Iterator[EachTurn | Routine]:
    for key, effect in holder.effects.items():
        terms = effect.terms
        if terms.turn_start or terms.turn_end or (terms.save and not effect.save_due):
            if table.is_dead(holder):
                return
            label = phrase("{who}: {effect}", who=holder, effect=effect)
            yield EachTurn(f"turn:{key}", label, partial(_start, key), partial(_end, key))
        is_open_ended = terms.on_failure and not (effect.ends or effect.until)
        if is_open_ended and effect.save_due and not table.fight.slot_of(holder.id):
            label = phrase("{who}'s {effect} save lapses", who=holder, effect=effect)
            yield Routine(f"lapse:{key}", _SECONDS_TO_ROLL, label, partial(_lapse, key))


def _lapse(key: str, decision: Decision, holder: Thing, periods: int) -> None:
    name = holder.effects[key]
    end_effect(decision, holder, key, "was not rolled")
    decision.reply.say("{who}'s {effect} save lapses unrolled", who=holder, effect=name)


def _start(key: str, decision: Decision, holder: Thing) -> None:
    # An earlier effect's line may have ended this one.
    if effect := holder.effects.get(key):
        run_line(decision, holder, effect, effect.terms.turn_start)


def _end(key: str, decision: Decision, holder: Thing) -> None:
    if effect := holder.effects.get(key):
        run_line(decision, holder, effect, effect.terms.turn_end)
        now = decision.get(holder.id, Thing)
        if now and key in now.effects and effect.terms.save and not effect.save_due:
            decision.emit(now, SaveFellDue(key))
            decision.reply.advise(f"A save is due: {resist_line(now, effect)}")


def resist_line(holder: Thing, effect: Effect) -> str:
    return f"resist {quote(holder.name)} {quote(effect.name)}"
