"""Health levels: bashing and lethal, soak, wound penalties, and being incapacitated or dead.

`hp` counts the levels left. The pool `lethal` says how many of those lost are lethal, and the rest
are bashing.
"""

from collections.abc import Iterator
from contextlib import suppress

from tracker import api
from tracker.api import Actor, Character, Decision, Refused, Table, Thing, pools, quote
from tracker.rules.aberrant.nova.soak import BASHING, LETHAL, soak_against, soaked

INCAPACITATED = api.Status("incapacitated")
WOUNDS = "wounds"
TRACKED_LEVELS = 6
"""The rules for wounds and healing have a row for each number of levels left, up to this."""


def give_levels(decision: Decision, who: Thing) -> None:
    if isinstance(who, Character) and "hp" not in who.pools:
        levels = decision.number("aberrant.health")
        pools.open_pool(decision, who, "hp", levels, levels)


def complete_sheet(decision: Decision, who: Thing) -> None:
    """After `set`: a character has health levels, and no more are lethal than are lost."""
    give_levels(decision, who)
    who = decision.fresh(who)
    if who.balance(LETHAL) > _lost(who):
        raise Refused(
            f"{who.name} has lost {_lost(who)} levels, so no more can be lethal."
            f" Set both: set {quote(who.name)} hp=N lethal=N"
        )


def soak(decision: Decision, who: Thing, damage: api.Damage) -> api.Damage:
    return soaked(decision, who, damage) if isinstance(who, Character) else damage


def on_posting(decision: Decision, who: Thing, event: api.Posting) -> None:
    """Bashing levels heal first, so lethal ones go only when no others are left."""
    if event.pool == "hp" and event.amount > 0 and (over := who.balance(LETHAL) - _lost(who)) > 0:
        pools.post(decision, who, LETHAL, -over, event.heading, event.reason)


def _lost(who: Thing) -> int:
    return (who.pools["hp"].room or 0) if "hp" in who.pools else 0


def bashing_levels(who: Thing) -> int:
    return max(_lost(who) - who.balance(LETHAL), 0)


def wound_penalty(table: Table, who: Thing) -> int:
    left = who.balance("hp")
    if not isinstance(who, Character) or "hp" not in who.pools or left > TRACKED_LEVELS:
        return 0
    return table.number(f"aberrant.wounds.{max(left, 1)}")


def modifiers(table: Table, who: Thing) -> Iterator[api.Modifier]:
    if penalty := wound_penalty(table, who):
        yield api.Modifier("rolls", -penalty, WOUNDS)
        if table.unnoted().rule("aberrant.wounds.initiative"):
            yield api.Modifier("initiative", -penalty, WOUNDS)
    # An effect's soak=+2 is both kinds.
    for effect in who.effects.values():
        for each in (each for each in effect.terms.modifiers if each.stat == "soak"):
            for track in (BASHING, LETHAL):
                yield api.Modifier(f"{track}-soak", each.amount, effect.name, each.type)


def status(table: Table, who: Actor) -> api.Status | None:
    if not isinstance(who, Character):
        return None
    return INCAPACITATED if who.down else api.Status.OK


def needs(table: Table, who: Thing) -> Iterator[api.Need]:
    if isinstance(who, Character) and who.is_player and who.down and not table.is_dead(who):
        text = f"{who.name} is incapacitated: {_levels(who)}"
        yield api.Need(text, f"heal {quote(who.name)} {1 - who.balance('hp')}", urgency=2)


def _levels(who: Thing) -> str:
    return f"{bashing_levels(who)} bashing, {who.balance(LETHAL)} lethal"


def badges(table: Table, who: Thing) -> Iterator[api.Badge]:
    if who.balance("hp") > 0 and (penalty := wound_penalty(table, who)):
        yield api.Badge(f"wounds -{penalty}")


def _fields(table: Table, who: Character) -> Iterator[api.Row]:
    yield BASHING, bashing_levels(who)
    yield "wound-penalty", lambda: wound_penalty(table, who)


def _health(table: Table, who: Character) -> Iterator[api.Row]:
    soaks = (soak_against(table.unnoted(), who, track) for track in (BASHING, LETHAL))
    # What a formula refers to may have changed since it was set. A sheet must still show.
    with suppress(Refused):
        yield "soak", "{}B/{}L".format(*soaks)
    if _lost(who):
        yield "levels lost", _levels(who)
    if penalty := wound_penalty(table, who):
        yield "wound penalty", -penalty


SHEET = (api.Rows("", _fields, Character), api.Rows("Health", _health, Character, players=True))
