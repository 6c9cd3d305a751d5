"""What nanotech keeps on an effect, where the effect's terms cannot say it."""

from msgspec import convert, to_builtins

from tracker.api import Effect, Record


class Details(Record, forbid_unknown_fields=False):
    """It is stored as the effect's `data`, which no other file of this system touches.

    scope: that of a Flight, since only the combat form allows fighting.
    shared: the ids, joined by commas, of all who stand in one force field.
    """

    scope: str = ""
    shared: str = ""

    @property
    def data(self) -> dict[str, int | str]:
        stored: dict[str, int | str] = to_builtins(self)
        return stored


_NONE = Details()


def details_of(effect: Effect) -> Details:
    return convert(effect.data, Details) if effect.data else _NONE
