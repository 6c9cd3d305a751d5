"""A device past its lifespan: it loses dots, and at last explodes."""

from collections.abc import Iterator

from tracker.api import Decision, Due, Routine, Table, listed, phrase
from tracker.rules.aberrant.devices.state import DecayBegan, Device, DeviceDecayed
from tracker.rules.aberrant.nova.secrecy import design_figure, trait_figure
from tracker.rules.aberrant.nova.wrecking import explode


def schedule(table: Table, item: Device) -> Iterator[Due | Routine]:
    if item.status == "ready" and item.expires is not None:
        label = phrase("{item} starts to decay", item=item)
        yield Due.at("expires", item.expires, label, _begin_decay)
    elif item.status == "degrading":
        fate = design_figure(item, "explodes" if last_week(table, item) else "loses a dot")
        label = phrase("{item} {fate}", item=item, fate=fate)
        yield Routine("decay", table.seconds("devices.decay"), label, _decay)


def last_week(table: Table, item: Device) -> bool:
    """Whether the next loss takes its last dots."""
    lost = table.number("devices.decay.dots")
    return all(fitting.dots <= lost for fitting in item.fittings.values())


def _begin_decay(decision: Decision, item: Device) -> None:
    decision.emit(item, DecayBegan())
    decision.reply.interrupt(
        "{item} starts to decay, and will explode unless it is disassembled", item=item
    )


def _decay(decision: Decision, item: Device, times: int) -> None:
    worn = decision.emit(item, DeviceDecayed(decision.number("devices.decay.dots")))
    if last_week(decision, item):
        explode(decision, worn, "it decayed")
    else:
        left = listed(trait_figure(item, each, each) for each in worn.fittings.values())
        decision.reply.say("{item} decays to {left}", item=item, left=left)
