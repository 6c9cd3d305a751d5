"""What a pool's `reset=` and `regen=` put on the clock."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.checks import rolls
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.scheduled import EachTurn, Routine
from tracker.engine.events.pools import Heading
from tracker.engine.replies.phrases import phrase, public
from tracker.engine.state.base import GM_ONLY
from tracker.engine.state.durations import DAY, span
from tracker.engine.state.pools import Pool, Regen
from tracker.engine.state.things import Thing
from tracker.engine.stats import pools

RESETS = {
    "turn": "as its holder's turn starts",
    "round": "each round",
    "scene": "each scene",
    "session": "each session",
    "day": "at midnight",
    "short": "on any rest",
    "long": "on a long rest",
}


def refill_terms(pool: Pool) -> list[str]:
    terms = [f"refills {RESETS[pool.reset]}"] if pool.reset else []
    if pool.regen:
        amount, period = pool.regen
        terms.append(f"{'' if _decays(amount) else '+'}{amount} every {span(period)}")
    return terms


def refills(table: Table, holder: Thing) -> Iterator[Routine | EachTurn]:
    for name, pool in holder.pools.items():
        if pool.regen and not (name == "hp" and table.is_dead(holder)):
            yield from _regeneration(table, holder, name, pool.regen)
        if pool.reset in ("turn", "round", "day") and pool.room:
            which = pools.pool_words(holder, name, name)
            label = phrase("{who}'s {pool} refills", who=holder, pool=which)
            if pool.reset == "day":
                yield Routine(
                    f"reset:{name}", DAY, label, partial(_reset, name, "day ended"), since=0
                )
            elif pool.reset == "round":
                yield Routine(
                    f"reset:{name}", table.round_length, label, partial(_reset, name, "round ended")
                )
            else:
                yield EachTurn(f"reset:{name}", label, partial(_reset_for_turn, name))


def _decays(amount: int | str) -> bool:
    return str(amount).startswith("-")


def _regeneration(table: Table, holder: Thing, name: str, regen: Regen) -> Iterator[Routine]:
    (amount, period), pool, key = regen, holder.pools[name], f"regen:{name}"
    if isinstance(amount, int) and amount > 0:
        yield from pools.recovery(holder, name, amount, period, key)
    elif pool.value > 0 if _decays(amount) else pool.room != 0:
        label = phrase(
            "{who} {verb} {amount}",
            who=holder,
            verb=public("loses" if _decays(amount) else "recovers"),
            amount=pools.pool_words(holder, name, f"{str(amount).removeprefix('-')} {name}"),
        )
        if isinstance(amount, str):
            yield Routine(key, period, label, partial(_roll, name, amount))
        else:
            # Rules may act on any loss from a system's pool, and on the first from a full one.
            merges = name == "hp" or name not in table.ruleset.pool_types
            needed = 1 if pool.room == 0 else -(pool.value // amount)
            fire = partial(_decay, name, -amount)
            yield Routine(key, period, label, fire, merges, needed, (name, amount))


def _roll(name: str, dice: str, decision: Decision, holder: Thing, times: int) -> None:
    with decision.caused_by(GM_ONLY if holder.pools[name].secret else ""):
        purpose = "Decay" if _decays(dice) else "Recovery"
        rolled = rolls.roll(decision, dice.removeprefix("-"), purpose, quiet=True)
        shown = pools.pool_words(holder, name, f"{name} {dice}: {rolled.working}")
        decision.reply.say("{who} {shown}", who=holder, shown=shown)
    amount = max(rolled.total, 0)
    if _decays(dice):
        _decay(name, amount, decision, holder, 1)
    else:
        pools.gain(decision, holder, name, amount, "recovery", Heading.RECOVERED)


def _decay(name: str, amount: int, decision: Decision, holder: Thing, times: int) -> None:
    lost = min(amount * times, holder.balance(name))
    pools.post(decision, holder, name, -lost, Heading.BLED, "decay")


def _reset(name: str, reason: str, decision: Decision, holder: Thing, times: int) -> None:
    room = holder.pools[name].room or 0
    pools.gain(decision, holder, name, room, reason, Heading.RECOVERED)


def _reset_for_turn(name: str, decision: Decision, holder: Thing) -> None:
    reason = "turn began" if decision.fight.slot_of(holder.id) else "round ended"
    _reset(name, reason, decision, holder, 1)
