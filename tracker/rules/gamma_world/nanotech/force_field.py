"""A force field's ablative hit points."""

from tracker import api
from tracker.api import Actor, Decision, Table, Thing, pools
from tracker.rules.gamma_world.nanotech.state import FORCE_FIELD

SHARED = "shared"
"""In a field's `data`: the ids of all who stand in it, joined by commas."""


def raise_field(decision: Decision, holder: Actor, points: int) -> None:
    if FORCE_FIELD in holder.pools:
        _drain(decision, holder, "replaced")
        pools.set_maximum(decision, holder, FORCE_FIELD, points, "Force Field")
        pools.gain(decision, holder, FORCE_FIELD, points, "Force Field")
    else:
        pools.open_pool(decision, holder, FORCE_FIELD, points, points, "Force Field")


def _drain(decision: Decision, holder: Thing, reason: str) -> None:
    if left := holder.balance(FORCE_FIELD):
        pools.post(decision, holder, FORCE_FIELD, -left, api.Heading.BLED, f"field {reason}")


def effect_ended(decision: Decision, holder: Thing, effect: api.Effect, reason: str) -> None:
    if effect.key == FORCE_FIELD:
        _drain(decision, holder, reason)


def _inside(table: Table, holder: Thing, field: api.Effect | None) -> list[Thing]:
    """All who are still in the same field. Each has its balance on their own sheet."""
    shared = str(field.data.get(SHARED, "")) if field else ""
    others = table.existing((id for id in shared.split(",") if id != holder.id), Thing)
    return [holder, *(each for each in others if each.effects.get(FORCE_FIELD) == field)]


def absorb(decision: Decision, target: Thing, damage: api.Damage) -> api.Damage | None:
    """A force field's ablative hit points go first."""
    stopped = min(target.balance(FORCE_FIELD), damage.amount)
    if stopped <= 0:
        return damage
    collapses = stopped == target.balance(FORCE_FIELD)
    field = target.effects.get(FORCE_FIELD)
    inside = _inside(decision, target, field)
    with decision.caused_by(field.cause if field else ""):
        for each in inside:
            lost = min(stopped, each.balance(FORCE_FIELD))
            pools.post(decision, each, FORCE_FIELD, -lost, api.Heading.DAMAGE, damage.reason)
        end = api.public(" and collapses" if collapses else "")
        decision.reply.say(
            "{who}'s field stops {stopped}{end}", who=target, stopped=stopped, end=end
        )
    for each in inside if collapses else ():
        api.end_effect(decision, each, FORCE_FIELD, "collapsed")
    return damage.less(stopped) if stopped < damage.amount else None
