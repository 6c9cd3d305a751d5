"""Changing pools. Each function reads the holder afresh, so a stale one will do."""

from collections.abc import Iterator
from functools import partial

from tracker.core.events.pools import Heading, MaximumChanged, PoolCorrected, PoolOpened, Posting
from tracker.core.mechanics import Routine
from tracker.core.play import Play
from tracker.core.state import Pool, Thing
from tracker.core.table import Table
from tracker.core.values import read_number
from tracker.errors import Refused, unknown
from tracker.text import quote


def pool_of(play: Play, holder: Thing, name: str) -> Pool:
    holder = play.fresh(holder)
    if name not in holder.pools:
        if not play.game.pool_type(name).on_demand:
            raise unknown(f"pool on {holder.name} called", name, holder.pools)
        holder = play.emit(holder, PoolOpened(name))
    return holder.pools[name]


def open_pool(
    play: Play, holder: Thing, name: str, balance: int, most: int | None, reason: str = "opened"
) -> None:
    if name in play.fresh(holder).pools:
        set_maximum(play, holder, name, most, reason, Heading.CORRECTION)
        correct(play, holder, name, balance)
    else:
        # A counter of the GM's own that is opened in secret stays secret.
        secret = play.secret and name not in play.game.pool_types
        play.emit(holder, PoolOpened(name, most, secret))
        _check_within_maximum(play, holder, name, balance)
        if balance:
            post(play, holder, name, balance, Heading.OPENING, reason)


def post(
    play: Play,
    holder: Thing,
    name: str,
    amount: int,
    heading: Heading,
    reason: str,
    event: type[Posting] | None = None,
) -> None:
    """Post a signed amount with no check of floor or maximum."""
    pool_of(play, holder, name)
    kind = play.game.pool_type(name)
    event = event or (kind.spend if amount < 0 else kind.gain)
    play.emit(holder, event(name, amount, Heading.OVERRULED if play.overruled else heading, reason))


def afford(play: Play, holder: Thing, name: str, amount: int) -> int:
    """Refuse a cost that the pool cannot meet. If that is overruled, give what it can pay."""
    balance = max(pool_of(play, holder, name).value, 0)
    play.require(amount <= balance, f"{holder.name} has {balance} {name}, and needs {amount}.")
    return min(amount, balance)


def spend(
    play: Play, holder: Thing, name: str, amount: int, reason: str, heading: Heading = Heading.SPENT
) -> int:
    paid = afford(play, holder, name, amount)
    post(play, holder, name, -paid, heading, reason, play.game.pool_type(name).spend)
    return paid


def gain(
    play: Play,
    holder: Thing,
    name: str,
    amount: int,
    reason: str,
    heading: Heading = Heading.GAINED,
    *,
    overflow: bool = False,
) -> int:
    """Add as much as fits under the maximum, and give how much that was."""
    room = pool_of(play, holder, name).room
    gained = amount if overflow or room is None else min(amount, room)
    post(play, holder, name, gained, heading, reason)
    return gained


def correct(play: Play, holder: Thing, name: str, balance: int) -> None:
    change = balance - pool_of(play, holder, name).value
    _check_within_maximum(play, holder, name, balance)
    post(play, holder, name, change, Heading.CORRECTION, "set by the GM", PoolCorrected)


def set_maximum(
    play: Play,
    holder: Thing,
    name: str,
    most: int | None,
    reason: str,
    heading: Heading = Heading.LOST,
) -> None:
    """Change a maximum. A balance above it is cut down, unless the pool overflows."""
    pool = pool_of(play, holder, name)
    if most != pool.max:
        play.emit(holder, MaximumChanged(name, most, reason))
    if most is not None and pool.value > most and not play.game.pool_type(name).overflows:
        post(play, holder, name, most - pool.value, heading, reason)


def read_balance(play: Play, name: str, text: str) -> tuple[int, int | None]:
    """A balance as a sheet gives it: `23`, or `23/30` with its maximum."""
    balance, slash, most = text.partition("/")
    if balance.startswith("+"):
        raise Refused(f"{name}={text} would set the balance. To add to it, use gain.")
    sinks = play.game.pool_type(name).sinks
    number = read_number(balance, name) if sinks else read_number(balance, name, least=0)
    return number, read_number(most, f"{name}.max", least=0) if slash else None


def assign_pool(name: str, play: Play, holder: Thing, text: str) -> None:
    """For a trait such as `hp=30`: makes a full pool, or corrects the one that is there."""
    balance, most = read_balance(play, name, text)
    if most is not None:
        open_pool(play, holder, name, balance, most)
    elif name in play.fresh(holder).pools or play.game.pool_type(name).on_demand:
        correct(play, holder, name, balance)
    elif balance < 0:
        raise Refused(f"A new pool cannot be full at {balance}. Write {name}={balance}/MAX.")
    else:
        open_pool(play, holder, name, balance, balance)


def _check_within_maximum(play: Play, holder: Thing, name: str, balance: int) -> None:
    most = pool_of(play, holder, name).max
    if most is not None and balance > most and not play.game.pool_type(name).overflows:
        raise Refused(
            f"{holder.name}'s {name} has a maximum of {most}, so it cannot be {balance}."
            f" Raise both: set {quote(holder.name)} {quote(name)}={balance}/{balance}"
        )


def recovery(holder: Thing, name: str, amount: int, period: int, key: str) -> Iterator[Routine]:
    """The routine that refills a pool by `amount` each period, if it has room."""
    room = holder.pools[name].room
    if amount > 0 and room != 0:
        label = f"{holder.name} recovers {min(amount, room or amount)} {name}"
        needed = None if room is None else -(-room // amount)
        yield Routine(key, period, label, partial(_recover, name, amount), True, needed)


def _recover(name: str, amount: int, play: Play, holder: Thing, times: int) -> None:
    gain(play, holder, name, amount * times, "recovery", Heading.RECOVERED)


def refills(table: Table, holder: Thing) -> Iterator[Routine]:
    for name, pool in holder.pools.items():
        if pool.regen:
            yield from recovery(holder, name, *pool.regen, key=f"regen:{name}")
        if pool.reset == "round" and pool.room:
            label = f"{holder.name}'s {name} refills"
            fire = partial(_reset_for_round, name)
            yield Routine(f"reset:{name}", table.round_length, label, fire)


def _reset_for_round(name: str, play: Play, holder: Thing, times: int) -> None:
    _reset(play, holder, name, "round")


def reset_all(play: Play, when: str) -> None:
    for holder in play.things(Thing):
        for name, pool in holder.pools.items():
            if pool.reset == when and pool.room and not holder.offstage:
                _reset(play, holder, name, when)


def _reset(play: Play, holder: Thing, name: str, when: str) -> None:
    room = pool_of(play, holder, name).room or 0
    gain(play, holder, name, room, f"{when} ended", Heading.RECOVERED)
