"""Splitting and merging. Durability, Death Rating, damage and doses are all conserved."""

from collections.abc import Callable
from typing import Annotated

from tracker import api
from tracker.api import Decision, Refused, pools, replace
from tracker.rules.eclipse_phase.percentile import divided
from tracker.rules.eclipse_phase.swarms.engagement import set_job
from tracker.rules.eclipse_phase.swarms.state import (
    DOSES,
    DURABILITY,
    JAMMED,
    MitesMoved,
    MitesTangled,
    Swarm,
    SwarmDeployed,
    SwarmFormed,
    SwarmRecalled,
    SwarmResized,
    SwarmStowed,
    Tagged,
)


def _resize(
    decision: Decision, swarm: Swarm, pool: str, balance: int, most: int, reason: str
) -> None:
    """Add to, or with negative numbers take from, both a balance and its maximum."""
    if pool not in decision.fresh(swarm).pools:
        pools.open_pool(decision, swarm, pool, 0, 0)
    most += decision.fresh(swarm).pools[pool].max or 0
    pools.set_maximum(decision, swarm, pool, most, reason, heading=None)
    pools.post(decision, swarm, pool, balance, api.Heading.TRANSFER, reason, MitesMoved)


def _stop_if_down(decision: Decision, swarm: Swarm) -> None:
    if decision.fresh(swarm).down:
        set_job(decision, swarm, None)


def _require_whole(swarm: Swarm) -> None:
    if swarm.status == "destroyed":
        raise Refused(f"{swarm.name} is destroyed, so it can neither split nor merge.")


@api.command("split", "split Eyes Wing dur=10", players=True, doer="name")
def split(
    decision: Decision,
    name: Swarm,
    new: api.Name,
    *,
    dur: Annotated[int, api.Number(least=1), "the new swarm's"],
) -> None:
    """Split a new swarm off. It takes its share of the Death Rating and of the damage."""
    old = name
    _require_whole(old)
    if dur >= old.dur:
        raise Refused(f"{old.name} has DUR {old.dur}, and must keep some. Give dur= below that.")

    def share(total: int) -> int:
        return divided(total * dur, old.dur)

    part = decision.create(Swarm, SwarmFormed(new, old.kind, share(old.dr), old.hive), like=old)
    decision.emit(old, SwarmResized(old.dr - share(old.dr), old.wear))
    moving = {DURABILITY: (dur - share(old.damage), dur)}
    if DOSES in old.pools:
        moving[DOSES] = share(old.balance(DOSES)), share(old.pools[DOSES].max or 0)
    for pool, (balance, most) in moving.items():
        with decision.caused_by(part.id):
            _resize(decision, old, pool, -balance, -most, f"split into {new}")
        with decision.caused_by(old.id):
            _resize(decision, part, pool, balance, most, f"split from {old.name}")
    decision.emit(
        part, SwarmDeployed(old.wear) if old.out else SwarmStowed(old.wear, in_canister=True)
    )
    if old.stows_at is not None:
        decision.emit(part, SwarmRecalled(old.stows_at, to_canister=True))
    _move_tangles(decision, old, part, share)
    if old.owner:
        decision.emit(part, api.OwnerChanged(old.owner))
    for trait, value in old.traits.items():
        # The two no longer fill one space, nor share one load.
        if trait not in ("volume", "attenuation", "load"):
            decision.emit(part, api.TraitSet(trait, value, old.is_secret(trait) or None))
    if jams := old.balance(JAMMED):
        # The penalty lasts as long as the damage, so a part that has none is free of it.
        if decision.fresh(part).damage:
            pools.gain(decision, part, JAMMED, jams, "split", api.Heading.DAMAGE)
        if not decision.fresh(old).damage:
            pools.post(decision, old, JAMMED, -jams, api.Heading.HEALING, "split")
    _stop_if_down(decision, old)
    decision.reply.headline("{new} splits from {old}", new=part, old=old)
    _say_sizes(decision, old, part)


@api.command("merge", "merge Wardens Pickets", players=True, doer="name")
def merge(decision: Decision, name: Swarm, other: Swarm) -> None:
    """Combine two swarms of one type. The second is absorbed."""
    kept = name
    if kept.id == other.id:
        raise Refused(f"{kept.name} cannot merge with itself. Name two swarms.")
    _require_whole(kept)
    _require_whole(other)
    decision.require(
        kept.kind == other.kind,
        f"Types must match: {kept.name} is a {kept.kind}, {other.name} a {other.kind}.",
    )
    decision.require(
        kept.place == other.place, f"{kept.name} and {other.name} are in different places."
    )
    for trait in ("payload", "blueprint"):
        alike = kept.traits.get(trait) == other.traits.get(trait)
        decision.require(alike, f"{kept.name} and {other.name} do not have the same {trait}.")

    # The whole wears when the sooner of its parts would have.
    left = min(swarm.wear - decision.now if swarm.out else swarm.wear for swarm in (kept, other))
    decision.emit(kept, SwarmResized(kept.dr + other.dr, decision.now + left if kept.out else left))
    for pool in (name for name in (DURABILITY, DOSES) if name in other.pools):
        balance, most = other.balance(pool), other.pools[pool].max or 0
        with decision.caused_by(kept.id):
            _resize(decision, other, pool, -balance, -most, f"merged into {kept.name}")
        with decision.caused_by(other.id):
            _resize(decision, kept, pool, balance, most, f"merged with {other.name}")
    if (worse := other.balance(JAMMED) - kept.balance(JAMMED)) > 0:
        pools.gain(decision, kept, JAMMED, worse, "merge", api.Heading.DAMAGE)
    _inherit(decision, kept, other)
    decision.emit(other, api.Removed())
    _stop_if_down(decision, kept)
    decision.reply.headline("{other} merges into {kept}", other=other, kept=kept)
    _say_sizes(decision, kept)


def _move_tangles(
    decision: Decision, source: Swarm, to: Swarm, share: Callable[[int], int]
) -> None:
    """Tangled mites go with their share of the swarm, and so do those that they are locked with."""
    for other, amount in source.tangled.items():
        decision.emit(source, MitesTangled(other, -share(amount)))
        if other != to.id:
            decision.emit(to, MitesTangled(other, share(amount)))
    for other_side in decision.things(Swarm):
        if amount := share(other_side.tangled.get(source.id, 0)):
            decision.emit(other_side, MitesTangled(source.id, -amount))
            if other_side.id != to.id:
                decision.emit(other_side, MitesTangled(to.id, amount))


def assign_dur(decision: Decision, swarm: Swarm, text: str) -> None:
    """Resize a swarm. Its Death Rating keeps in proportion, and its damage stays."""
    dur = api.read_number(text, "dur", 1, 1_000_000)
    decision.emit(swarm, SwarmResized(max(swarm.dr * dur // max(swarm.dur, 1), dur), swarm.wear))
    _resize(decision, swarm, DURABILITY, dur - swarm.dur, dur - swarm.dur, "resized by the GM")
    _stop_if_down(decision, swarm)


def _inherit(decision: Decision, kept: Swarm, absorbed: Swarm) -> None:
    for tag in absorbed.tags:
        decision.emit(kept, Tagged(tag))
    _move_tangles(decision, absorbed, kept, lambda amount: amount)
    for guardian in decision.things(Swarm):
        job = guardian.job
        if job and absorbed.id in job.targets and guardian.id != kept.id:
            targets = dict.fromkeys(kept.id if id == absorbed.id else id for id in job.targets)
            set_job(decision, guardian, replace(job, targets=tuple(targets)))


def _say_sizes(decision: Decision, *swarms: Swarm) -> None:
    for swarm in map(decision.fresh, swarms):
        sizes = api.figure(swarm, f"DUR {swarm.dur}, DR {swarm.dr}, damage {swarm.damage}")
        decision.reply.say("{who}: {sizes}", who=swarm, sizes=sizes)
