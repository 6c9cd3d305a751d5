"""A gadget, and the events that are its own."""

from tracker.api import Created, Event, Record, replace
from tracker.rules.aberrant.nova.state import Item


class Imprint(Record):
    """`held` points of the user's `pool` maintain the gadget. It is under way until `ready_at`."""

    maintains: bool = False
    pool: str = ""
    held: int = 0
    ready_at: int | None = None


class Shape(Record):
    """The choices that a design starts with. Health and soak are those of the plain item."""

    conceal: str = "n"
    look: str = "fitting"
    autonomous: bool = False
    secure: bool = False
    months: int = 1
    armor: bool = False
    mundane: str = ""
    health: int | None = None
    soak: tuple[int, int] = (0, 0)


class Gadget(Item, kw_only=True):
    TAG = "gadget"
    UNIT = "nova points"
    HAS_DIFFICULTY = True
    LEARNED = ("power", "mega")
    OPTIONS = {
        **{key: key for key in ("autonomous", "secure")},
        **{key: f"{key}=…" for key in ("conceal", "look", "months", "mundane")},
        **dict.fromkeys(("armor", "armour"), "armor soak=…"),
    }
    EXTRAS = ("battery", "health", "soak", "damage", "amplifier")
    shape: Shape
    permanent: bool = False
    imprints: dict[str, Imprint] = {}

    @property
    def autonomous(self) -> bool:
        return self.shape.autonomous

    @property
    def maintained(self) -> bool:
        return self.permanent or any(imprint.maintains for imprint in self.imprints.values())

    def serves(self, user: str) -> bool:
        """Whether it works for this user now, which puts its augments on their sheet."""
        imprint = self.imprints.get(user)
        return bool(imprint and imprint.ready_at is None and not self.autonomous)


class GadgetDesigned(Created):
    TOPIC = "gadget-designed"
    name: str
    maker: str
    quantum: int
    shape: Shape

    def create(self, id: str) -> Gadget:
        return Gadget(
            id=id, name=self.name, maker=self.maker, quantum=self.quantum, shape=self.shape
        )


class GadgetStabilized(Event):
    TOPIC = "gadget-stabilized"

    def apply(self, gadget: Gadget) -> Gadget:
        imprints = {user: Imprint(ready_at=old.ready_at) for user, old in gadget.imprints.items()}
        return replace(gadget, permanent=True, expires=None, imprints=imprints)


class ImprintBegan(Event):
    TOPIC = "imprint-began"
    user: str
    imprint: Imprint

    def apply(self, gadget: Gadget) -> Gadget:
        return replace(gadget, imprints={**gadget.imprints, self.user: self.imprint})


class GadgetImprinted(Event):
    TOPIC = "gadget-imprinted"
    user: str

    def apply(self, gadget: Gadget) -> Gadget:
        done = replace(gadget.imprints[self.user], ready_at=None)
        return replace(gadget, imprints={**gadget.imprints, self.user: done})


class GadgetUnimprinted(Event):
    TOPIC = "gadget-unimprinted"
    user: str

    def apply(self, gadget: Gadget) -> Gadget:
        return replace(
            gadget, imprints={u: i for u, i in gadget.imprints.items() if u != self.user}
        )
