"""Short and long recharges, which are this game's rests."""

from tracker import api
from tracker.api import Actor, Decision, Refused, Table, pools
from tracker.rules.eclipse_phase.harm_checks import drop_effects
from tracker.rules.eclipse_phase.healing import lacks_biomods
from tracker.rules.eclipse_phase.pool_uses import IGNORING
from tracker.rules.eclipse_phase.pools import LINKED_APTITUDES
from tracker.rules.eclipse_phase.state import Recharged, Recharges


def _recent(decision: Decision, who: Actor, kind: str, at: int) -> list[int]:
    """When its recharges of that kind ended, within the period before `at`."""
    ended = (who.part(Recharges) or Recharges()).ended.get(kind, ())
    return [each for each in ended if each > at - decision.seconds("eclipse-phase.recharge.period")]


def _length(table: Table, who: Actor, kind: str) -> int:
    is_slow = kind == "long" and lacks_biomods(table, who)
    return table.seconds("eclipse-phase.recharge.long.flat" if is_slow else f"rest.{kind}")


def _check(decision: Decision, who: Actor, rest: api.Rest) -> None:
    for name in rest.into:
        if name not in LINKED_APTITUDES:
            raise Refused.unknown("pool to recharge called", name, LINKED_APTITUDES)
    resting = decision.existing(rest.who, Actor)
    ends = decision.now + max(_length(decision, each, rest.kind) for each in resting)
    recent = _recent(decision, who, rest.kind, ends)
    most = decision.number(f"eclipse-phase.recharge.{rest.kind}.most")
    if len(recent) >= most:
        period = decision.seconds("eclipse-phase.recharge.period")
        decision.require(
            False,
            f"{who.name} has had {api.counted(len(recent), f'{rest.kind} recharge')}"
            f" in {api.span(period)}."
            f" The next can start in {api.span(recent[-most] + period - ends)}.",
        )


def _recover(decision: Decision, who: Actor, rest: api.Rest) -> None:
    recent = _recent(decision, who, rest.kind, decision.now)
    decision.emit(who, Recharged(rest.kind, (*recent, decision.now)))
    drop_effects(decision, who, *IGNORING)
    room = {name: who.pools[name].room or 0 for name in LINKED_APTITUDES if name in who.pools}
    points = sum(room.values())
    if room and rest.kind == "short":
        dice = str(decision.rule("eclipse-phase.recharge.short.points"))
        label = api.phrase("{who} recharges", who=who)
        points = api.amount(decision, dice, "Recharge", by=who, label=label)
    emptiest_first = sorted(room, key=lambda name: -room[name])
    for name in dict.fromkeys((*rest.into, *emptiest_first)):
        if gained := min(points, room.get(name, 0)):
            pools.gain(decision, who, name, gained, f"{rest.kind} recharge", api.Heading.RECOVERED)
            points -= gained


RESTS = api.Rests(check=_check, recover=_recover, length=_length)
