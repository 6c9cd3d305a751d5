"""The rule systems. A new one is a folder here, and a line in this list."""

from tracker.systems import common, devices, gadgets, nanomancy, nanotech, nova, swarms

SYSTEMS = (
    common.SYSTEM,
    nanotech.SYSTEM,
    nanomancy.SYSTEM,
    swarms.SYSTEM,
    nova.SYSTEM,
    gadgets.SYSTEM,
    devices.SYSTEM,
)
