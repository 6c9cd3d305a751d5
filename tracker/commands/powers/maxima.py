"""Effects such as `hp.max=+5`, which move a pool and its maximum together while they last."""

from collections.abc import Iterable

from tracker.commands.powers.state import MaximumFollowedEffects, MovedMaxima
from tracker.engine.deciding.decision import Decision
from tracker.engine.events.pools import Heading
from tracker.engine.events.things import EffectBegan, EffectEnded
from tracker.engine.state.effects import Effect
from tracker.engine.state.things import Thing
from tracker.engine.stats import pools
from tracker.engine.stats.resolver import modifiers_to
from tracker.errors import Refused

# Players read a register's reasons, and the effect may be secret.
_REASON = "its maximum moved with an effect"


def on_effect(decision: Decision, who: Thing, event: EffectBegan | EffectEnded) -> None:
    moved = (who.part(MovedMaxima) or MovedMaxima()).by_pool
    named = _pools_in([event.effect]) if isinstance(event, EffectBegan) else []
    # Changes that cancelled each other have left nothing on record.
    for name in dict.fromkeys((*moved, *_pools_in(who.effects.values()))):
        pool = who.pools.get(name)
        if pool and pool.max is not None:
            _follow(decision, who, name, pool.max, moved.get(name, 0))
        elif name in named:
            raise Refused(f"{who.name} has no {name} with a maximum, for {name}.max to change.")
        elif name in moved:
            decision.emit(who, MaximumFollowedEffects(name, 0))


def _pools_in(effects: Iterable[Effect]) -> list[str]:
    stats = [each.stat for effect in effects for each in effect.terms.modifiers]
    return [stat.removesuffix(".max") for stat in stats if stat.endswith(".max")]


def _follow(decision: Decision, who: Thing, name: str, most: int, moved: int) -> None:
    due = sum(term.amount for term in modifiers_to(decision, who, f"{name}.max"))
    change = max(due - moved, -most)
    if not change:
        return
    is_dead = decision.is_dead(who)
    decision.emit(who, MaximumFollowedEffects(name, moved + change))
    if change < 0:
        may_be_negative = decision.ruleset.pool_type(name).allows_negative
        loss = -change if may_be_negative else min(-change, who.balance(name))
        pools.post(decision, who, name, -loss, Heading.LOST, _REASON)
    pools.set_maximum(decision, who, name, most + change, _REASON)
    if change > 0 and not is_dead:
        pools.post(decision, who, name, change, Heading.GAINED, _REASON)
