"""Temporary hit points."""

from tracker.core import pools, rolls
from tracker.core.decision import Decision
from tracker.core.effects import begin_effect, end_effect
from tracker.core.events.pools import Heading
from tracker.core.hooks import Damage
from tracker.core.state import Effect, Thing
from tracker.language.argument_types import Amount, Duration
from tracker.language.commands import command
from tracker.language.names import Actors
from tracker.record import replace

TEMP_HP = "temp-hp"


@command("temp", "temp Vex 5", "temp Vex 1d8 10m")
def temp(decision: Decision, who: Actors, amount: Amount, duration: Duration | None = None) -> None:
    """Give temporary hit points, which are lost first. The higher amount stays; they never add."""
    total = rolls.amount(decision, amount, "Temporary hit points")
    for holder in who:
        if total <= (kept := holder.balance(TEMP_HP)):
            decision.reply.say("{who} keeps the {kept} from before", who=holder, kept=kept)
            continue
        end_effect(decision, holder, TEMP_HP, "replaced")
        more = total - decision.fresh(holder).balance(TEMP_HP)
        pools.post(decision, holder, TEMP_HP, more, Heading.GAINED, "temporary hit points")
        if duration:
            begin_effect(decision, holder, "Temporary hp", duration, key=TEMP_HP)
    decision.reply.headline("{who}: {total} temporary hit points", who=who, total=total)


def absorb(decision: Decision, target: Thing, damage: Damage) -> Damage | None:
    stopped = min(target.balance(TEMP_HP), damage.amount)
    if stopped <= 0:
        return damage
    pools.post(decision, target, TEMP_HP, -stopped, Heading.DAMAGE, damage.reason)
    if stopped == target.balance(TEMP_HP):
        end_effect(decision, target, TEMP_HP, "used up")
    return replace(damage.less(stopped), absorbed=stopped)


def effect_ended(decision: Decision, holder: Thing, effect: Effect, reason: str) -> None:
    if effect.key == TEMP_HP and (left := holder.balance(TEMP_HP)):
        pools.post(decision, holder, TEMP_HP, -left, Heading.BLED, reason)
