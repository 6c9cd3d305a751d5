"""Natural healing: one level at a time, and the worst first."""

from collections.abc import Iterator

from tracker.api import Character, Routine, Table, Thing, pools, replace
from tracker.rules.aberrant.health import TRACKED_LEVELS, bashing_levels
from tracker.rules.aberrant.nova.quantum import is_nova
from tracker.rules.aberrant.nova.soak import BASHING, LETHAL


def schedule(table: Table, who: Thing) -> Iterator[Routine]:
    """Lethal levels lie under the bashing ones, so the worst is bashing while any is."""
    hp = who.pools.get("hp")
    if not (hp and hp.room and isinstance(who, Character)) or table.is_dead(who):
        return
    bashing, left = bashing_levels(who), min(max(hp.value, 0), TRACKED_LEVELS)
    key = f"aberrant.heal.{BASHING if bashing else LETHAL}.{left}"
    if not table.rule("aberrant.heal"):
        return
    divisor = table.number("aberrant.heal.nova-divisor") if is_nova(who) else 1
    # Every level past the usual seven is as light as the lightest, so those heal at one rate.
    alike = (bashing or hp.room) if left == TRACKED_LEVELS else 1
    for routine in pools.recovery(who, "hp", 1, max(table.seconds(key) // divisor, 1), "healing"):
        yield replace(routine, needed=alike)
