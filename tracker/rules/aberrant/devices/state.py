"""A quantum device, and the events that are its own."""

from tracker.api import Created, Event, Record, replace
from tracker.rules.aberrant.nova.state import Fitting, Item

ROLLED = ("attribute", "ability")
"""The kinds of trait that make up dice pools. The others are priced as powers."""

USERS = ("maker", "novas", "baselines")
"""Who can use a device, from the fewest to the most."""


class Basis(Record):
    """The choices that a design starts with. Health and soak are those of the plain item.

    lethal_soak: if it differs from `soak`. prodigy: the Prodigy enhancement that its maker needs.
    """

    users: str = "maker"
    extra_months: int = 0
    health: int | None = None
    soak: int | None = None
    lethal_soak: int | None = None
    prodigy: str = ""


class Device(Item, kw_only=True):
    """A quantum device.

    used: the uses of each trait this scene. held: each nova's points in a plain battery.
    """

    TAG = "device"
    UNIT = "successes"
    LEARNED = ("power", "mega", *ROLLED)
    OPTIONS = {
        **{key: f"{key}=…" for key in ("users", "prodigy")},
        **dict.fromkeys(("months", "extra-months"), "extra-months=…"),
        **dict.fromkeys(("armor", "armour"), "soak=…"),
    }
    EXTRAS = ("battery", "health", "soak")
    basis: Basis
    storage: str = "plain"
    used: dict[str, int] = {}
    held: dict[str, int] = {}

    def uses_left(self, trait: Fitting) -> int:
        return max(trait.uses - self.used.get(trait.key, 0), 0)


class DeviceDesigned(Created):
    TOPIC = "device-designed"
    name: str
    maker: str
    quantum: int
    basis: Basis

    def create(self, id: str) -> Device:
        return Device(
            id=id, name=self.name, maker=self.maker, quantum=self.quantum, basis=self.basis
        )


class StorageChosen(Event):
    TOPIC = "storage-chosen"
    storage: str

    def apply(self, device: Device) -> Device:
        return replace(device, storage=self.storage)


class WorkBotched(Event):
    TOPIC = "work-botched"

    def apply(self, device: Device) -> Device:
        return replace(device, status="botched", failures=0)


class BotchSettled(Event):
    TOPIC = "botch-settled"
    result: str

    def apply(self, device: Device) -> Device:
        return replace(device, status="building")


class DeviceActivated(Event):
    TOPIC = "device-activated"
    user: str
    trait: str

    def apply(self, device: Device) -> Device:
        return replace(device, used={**device.used, self.trait: device.used.get(self.trait, 0) + 1})


class UsesRestored(Event):
    TOPIC = "uses-restored"

    def apply(self, device: Device) -> Device:
        return replace(device, used={})


class QuantumHeld(Event):
    """A plain battery takes hold of a nova's points, or with a negative amount lets them go."""

    TOPIC = "quantum-held"
    nova: str
    amount: int

    def apply(self, device: Device) -> Device:
        held = {**device.held, self.nova: device.held.get(self.nova, 0) + self.amount}
        return replace(device, held={nova: amount for nova, amount in held.items() if amount})


class DecayBegan(Event):
    TOPIC = "decay-began"

    def apply(self, device: Device) -> Device:
        return replace(device, status="degrading")


class DeviceDecayed(Event):
    TOPIC = "device-decayed"
    dots: int

    def apply(self, device: Device) -> Device:
        worn = {
            key: replace(f, dots=max(f.dots - self.dots, 0)) for key, f in device.fittings.items()
        }
        return replace(device, fittings=worn, unworn=device.unworn or device.fittings)
