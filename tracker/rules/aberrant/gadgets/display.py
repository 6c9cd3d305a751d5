"""Gadgets in `get`, on rows and on sheets."""

from collections.abc import Iterable, Iterator

from tracker.api import DAY, Badge, Character, Row, Rows, Table, Thing, span
from tracker.rules.aberrant.gadgets.bill import bill_of, upkeep
from tracker.rules.aberrant.gadgets.building import work_roll
from tracker.rules.aberrant.gadgets.state import Gadget, Imprint
from tracker.rules.aberrant.gadgets.upkeep import imprint_limit, imprinted_by
from tracker.rules.aberrant.gadgets.using import usual_roll
from tracker.rules.aberrant.nova.dice_pool import dots_of
from tracker.rules.aberrant.nova.display import (
    design_rows,
    item_fields,
    power_rows,
    progress_badges,
    soak_field,
)
from tracker.rules.aberrant.nova.soak import BASHING, LETHAL, natural_soak


def _fields(table: Table, thing: Gadget) -> Iterable[Row]:
    # An autonomous gadget's traits are its stats, for its own checks, attacks and initiative.
    own = thing.fittings if thing.autonomous else {}
    return {
        **{key: each.dots for key, each in own.items() if not thing.is_counter(key)},
        **item_fields(table, thing, bill_of),
        **(_with_stamina(table, thing) if thing.autonomous else {}),
        "upkeep": upkeep(table, thing),
        "surplus": lambda: max(-bill_of(table, thing).difficulty, 0),
        "destruction": lambda: _destruction(table, thing),
        "permanent": thing.permanent,
        "users": [table.name_of(user) for user in thing.imprints],
    }.items()


def _soaks(table: Table, item: Gadget) -> list[int]:
    """An autonomous gadget's bashing and lethal soak: the object's, and that from its Stamina."""
    stamina = dots_of(table, item, "stamina")
    tracks = zip((BASHING, LETHAL), item.soaks, strict=True)
    return [soak + natural_soak(table, stamina, track) for track, soak in tracks]


def _with_stamina(table: Table, item: Gadget) -> dict[str, object]:
    return {
        "soak": lambda: soak_field(*_soaks(table, item)),
        "bashing-soak": lambda: _soaks(table, item)[0],
        "lethal-soak": lambda: _soaks(table, item)[1],
    }


def _users_fields(table: Table, who: Character) -> Iterator[Row]:
    def finished() -> list[str]:
        done = (g.name for g in imprinted_by(table, who) if g.imprints[who.id].ready_at is None)
        return sorted(done, key=str.casefold)

    yield "imprints", finished


def _destruction(table: Table, item: Gadget) -> int:
    """What a health modification adds to armour's Destruction rating."""
    is_reinforced = item.shape.armor and item.extra("health")
    return table.number("gadgets.armor.destruction") if is_reinforced else 0


def _terms(table: Table, imprint: Imprint) -> str:
    wait = f"in {table.time_left(imprint.ready_at - table.now)}" if imprint.ready_at else ""
    held = f"holds {imprint.held} {imprint.pool.removesuffix('-pool')}" if imprint.held else ""
    return ", ".join(filter(None, (wait, held)))


def badges(table: Table, item: Thing) -> Iterator[Badge]:
    if not isinstance(item, Gadget):
        return
    yield from progress_badges(item)
    if not item.usable:
        return
    if not item.maintained:
        yield Badge("breaks with the scene", urgent=True)
    elif item.expires is not None and item.expires - table.now <= 3 * DAY:
        yield Badge(f"breaks in {table.time_left(item.expires - table.now)}", urgent=True)
    for user, imprint in item.imprints.items():
        terms = _terms(table, imprint)
        yield Badge(f"{table.name_of(user)}{terms and f' ({terms})'}")


def _imprints(table: Table, who: Character) -> Iterator[Row]:
    if held := imprinted_by(table, who):
        yield "held", f"{len(held)} of {imprint_limit(table, who)}"
    yield from ((item.name, _terms(table, item.imprints[who.id]) or "ready") for item in held)


def _keeping(table: Table, item: Gadget) -> Iterator[Row]:
    yield "upkeep", f"{upkeep(table, item)}{', paid for good' if item.permanent else ''}"
    if item.usable and item.expires is not None:
        yield "runs out in", span(item.expires - table.now, most_units=2)
    for user, imprint in item.imprints.items():
        yield table.name_of(user), _terms(table, imprint) or "imprinted"


def _body(table: Table, item: Gadget) -> Iterator[Row]:
    if item.shape.mundane:
        yield "mundane benefits", item.shape.mundane
    if item.autonomous:
        yield "autonomous", "needs no imprint, and rolls only its own dice"
        yield "soak with Stamina", "{}B/{}L".format(*_soaks(table, item))
    yield from (
        (f.name, f"body modification {f.dots}") for f in item.fittings.values() if f.kind == "body"
    )
    if item.extra("health") and item.shape.armor:
        levels = table.number("gadgets.armor.health")
        yield "armour", f"+{_destruction(table, item)} Destruction, +{levels} armour health level"
    elif item.extra("health"):
        yield "health levels", f"+{item.extra('health')}, for the gadget alone"
    if item.extra("soak"):
        yield "soak", f"+{item.extra('soak')}, for the gadget alone"
    if any(item.shape.soak):
        whose = "its holder's too" if item.shape.armor else "the plain item's"
        yield "mundane soak", "{}B/{}L, {}".format(*item.shape.soak, whose)
    if item.extra("damage"):
        yield "damage", f"+{item.extra('damage')} dice, for its mundane weapons"
    for drawback in item.drawbacks:
        terms = [f"{each.stat} {each.amount:+}" for each in drawback.modifiers]
        for verb, change in (("costs", drawback.cost), ("gives", drawback.gain)):
            terms += [f"a use {verb} {change[1]} {change[0]}"] if change else []
        yield "flaw", ", ".join(terms)
    if item.extra("amplifier"):
        yield "amplifier", f"+{item.extra('amplifier')} to the user's Quantum"


SHEET = (
    Rows("", _users_fields, Character),
    Rows("Imprints", _imprints, Character, players=True),
    Rows("", _fields, Gadget),
    power_rows(Gadget, usual_roll),
    *design_rows(Gadget, bill_of, work_roll, "gadgets.work.period"),
    Rows("Keeping it", _keeping, Gadget),
    Rows("The object", _body, Gadget),
)
