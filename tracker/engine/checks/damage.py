"""The one way that anything is hurt or healed, whichever system does it.

After any save, each part of a blow meets immunity, then armour, soak or resistance. What is left of
them all meets shields, then temporary hit points, and then `hp`. Wounds and status follow from the
whole of what reached `hp`.
"""

from collections import Counter

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.harm import Damage, Healing, Parts, Stage, Status
from tracker.engine.events.pools import DamageTaken, Heading, Reason
from tracker.engine.replies.phrases import public
from tracker.engine.state.things import Actor, Thing, is_player_character
from tracker.engine.stats.pools import gain, post
from tracker.structs import replace


def expose(decision: Decision, target: Thing, damage: Damage) -> Damage | None:
    """Let each defence lessen the damage or take it over, and give what is left for `hp`.

    On its own this suits what harms only some kinds of thing, such as an EMP.
    """
    damage, through = replace(damage, stopped_by=Counter()), Parts()
    for part in damage.each_part():
        part = replace(part, kind=decision.ruleset.kind_named(part.kind))
        if left := _meet(decision, target, part, Stage.IMMUNITY, Stage.DIVERSION):
            damage, through = left, through + Parts.of(left.amount, left.kind)
    if not through.by_kind:
        return None
    return _meet(decision, target, damage.with_parts(through), Stage.SHIELD, Stage.BODY)


def _meet(
    decision: Decision, target: Thing, damage: Damage, first: Stage, last: Stage
) -> Damage | None:
    left: Damage | None = damage
    for stage, defence in decision.ruleset.defences:
        if left and first <= stage <= last and _applies(decision, stage, left):
            left = defence(decision, decision.fresh(target), left)
    return left


def _applies(table: Table, stage: Stage, damage: Damage) -> bool:
    if damage.unmitigated:
        return stage in (Stage.DIVERSION, Stage.BODY)
    return stage is not Stage.ARMOUR or table.ruleset.damage_kind(damage.kind).meets_armour


def blow_of(parts: Parts, reason: Reason, kind: str = "") -> Damage:
    """A blow made of rolled parts. `kind` is that of any part that has none of its own."""
    parts = parts.at_least(0).of_kind(kind)
    area = "area" in (kind, *dict(parts.by_kind))
    return Damage(0, reason, area=area).with_parts(parts)


def halved(table: Table, parts: Parts) -> Parts:
    """Half the damage, rounded as the game rounds it."""
    return parts.divided(2, nearest=table.rule("rounding") == "nearest")


def hurt(decision: Decision, target: Thing, blow: Damage) -> bool:
    """Deal damage. Gives False, and only reports it, if the target has nothing to take it."""
    damage = expose(decision, target, blow)
    if damage is None:
        return True
    target = decision.fresh(target)
    if "hp" not in target.pools and (damage.amount or not damage.absorbed):
        decision.reply.advise(
            f"{target.name} takes {damage.amount} damage, and has no hp to record it"
        )
        return False
    before = decision.status_of(target) if isinstance(target, Actor) else Status.OK
    if damage.amount or not damage.absorbed:
        post(decision, target, "hp", -damage.amount, Heading.DAMAGE, damage.reason, DamageTaken)
    for system in decision.ruleset.systems if damage.amount or damage.absorbed else ():
        if system.wounded:
            system.wounded(decision, decision.fresh(target), damage)
    _tell_of_fall(decision, target, before)
    return True


def _tell_of_fall(decision: Decision, was: Thing, before: Status) -> None:
    now = decision.fresh(was)
    status = decision.status_of(now) if isinstance(now, Actor) else Status.OK
    fell = was.balance("hp") > 0 >= now.balance("hp")
    if fell and is_player_character(now):
        # `post` has raised the alert.
        return
    if status != before and status.name != "down":
        decision.reply.say("{who} is {status}", who=now, status=public(status.name))
    elif fell:
        decision.reply.say("{who} is down", who=now)


def heal(decision: Decision, target: Thing, amount: int, reason: str) -> bool:
    """Restore `hp`, unless a system mends this kind of thing its own way."""
    target = decision.fresh(target)
    dead = decision.is_dead(target)
    decision.require(not dead, f"{target.name} is dead, and cannot be healed.")
    if decision.ruleset.adjusted(decision, Healing(target, amount, reason)).done:
        return True
    if "hp" not in decision.fresh(target).pools:
        decision.reply.advise(f"{target.name} heals {amount}, and has no hp to record it")
        return False
    if (healed := gain(decision, target, "hp", amount, reason, Heading.HEALING)) < amount:
        decision.reply.say(
            "{who} needs only {healed} of the {amount}", who=target, healed=healed, amount=amount
        )
    return True
