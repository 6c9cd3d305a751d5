"""Devices in `get`, on rows, on sheets and in Needs you."""

from collections.abc import Iterator

from tracker.api import DAY, Badge, Need, Row, Rows, Table, Thing, quote, span
from tracker.rules.aberrant.devices.bill import bill_of
from tracker.rules.aberrant.devices.building import work_roll
from tracker.rules.aberrant.devices.decay import last_week
from tracker.rules.aberrant.devices.state import ROLLED, Device
from tracker.rules.aberrant.devices.using import usual_roll
from tracker.rules.aberrant.nova.display import (
    design_rows,
    item_fields,
    power_rows,
    progress_badges,
)
from tracker.rules.aberrant.nova.secrecy import design_figure
from tracker.rules.aberrant.nova.state import Fitting


def _powers(item: Device) -> list[Fitting]:
    return [each for each in item.fittings.values() if each.kind not in ROLLED]


def badges(table: Table, item: Thing) -> Iterator[Badge]:
    if not isinstance(item, Device):
        return
    yield from progress_badges(item)
    if item.status == "degrading" and last_week(table, item):
        yield Badge("about to explode", urgent=True)
    elif (
        item.status == "ready" and item.expires is not None and item.expires - table.now <= 7 * DAY
    ):
        yield Badge(f"decays in {table.time_left(item.expires - table.now)}", urgent=True)
    for power in _powers(item) if item.usable else ():
        yield Badge(f"{power.name} {item.uses_left(power)}/{power.uses} uses")
    for nova, amount in item.held.items():
        yield Badge(f"holds {amount} of {table.name_of(nova)}'s")


def _fields(table: Table, item: Device) -> Iterator[Row]:
    yield from item_fields(table, item, bill_of).items()
    yield "upkeep", 0
    yield from ((f"uses.{power.name}", item.uses_left(power)) for power in _powers(item))


def _in_use(table: Table, item: Device) -> Iterator[Row]:
    yield "users", item.basis.users
    if item.basis.prodigy:
        yield "needs", f"{item.basis.prodigy} prodigy"
    for power in _powers(item):
        if power.pool:
            yield f"{power.name} pool", "+".join(power.pool)
        if power.users:
            yield f"{power.name} users", power.users
    if item.failures:
        yield "failures in a row", item.failures
    if item.usable:
        yield "soak", design_figure(item, "{}B/{}L".format(*item.soaks))
        yield from ((f"{p.name} uses", f"{item.uses_left(p)} of {p.uses}") for p in _powers(item))
    if item.status == "ready" and item.expires is not None:
        yield "decays in", span(item.expires - table.now, most_units=2)


SHEET = (
    Rows("", _fields, Device),
    power_rows(Device, usual_roll),
    *design_rows(Device, bill_of, work_roll, "devices.work.period"),
    Rows("In use", _in_use, Device, players=True),
)


def needs(table: Table, item: Thing) -> Iterator[Need]:
    if isinstance(item, Device) and item.status == "botched":
        yield Need(f"{item.name} is botched: pick its result", f"botch {quote(item.name)} flaw")
    elif isinstance(item, Device) and item.status == "degrading":
        yield Need(f"{item.name} is decaying, and will explode", f"disassemble {quote(item.name)}")
