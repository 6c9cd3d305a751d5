"""The rule systems. A new one is a folder here, and a line in this list."""

from tracker.language.catalog import Installed
from tracker.systems.devices import state as devices
from tracker.systems.gadgets import state as gadgets
from tracker.systems.nanomancy import state as nanomancy
from tracker.systems.nanotech import state as nanotech
from tracker.systems.nova import state as nova
from tracker.systems.swarms import state as swarms

SYSTEMS = (
    Installed("nanotech", "Gamma World's personal nanotech", f"{__name__}.nanotech", nanotech),
    Installed("nanomancy", "casting with ambient nanites", f"{__name__}.nanomancy", nanomancy),
    Installed("swarms", "Eclipse Phase's swarms and hives", f"{__name__}.swarms", swarms),
    Installed("nova", "what Aberrant's items share", f"{__name__}.nova", nova, offered=False),
    Installed("gadgets", "Aberrant's gadgets", f"{__name__}.gadgets", gadgets, ("nova",)),
    Installed("devices", "Aberrant's quantum devices", f"{__name__}.devices", devices, ("nova",)),
)
