"""What Nanomancy keeps on an effect, where the effect's terms cannot say it."""

from msgspec import convert, to_builtins

from tracker.api import Effect, Record


class EffectData(Record, rename="kebab", forbid_unknown_fields=False):
    """A typed view of an effect's `data`. The rest of the system reads that only through this.

    bleeding: a cast's rating. As a term, it would conceal the bearer's rolls with the caster.
    lowers_nd: what an EMP or a burn-out takes off a place. These stack, as equal terms would not.
    heals, moderate: the wounds that a cloud heals each turn, and 1 if moderate ones count.
    stresses: the stress that hallucinations give each turn.
    owed: the turns of healing or stress that are still to come.
    cloud: the key of the place's effect that the bearer is inside.
    """

    bleeding: int | None = None
    lowers_nd: int = 0
    heals: int = 0
    moderate: int = 0
    stresses: int = 0
    owed: int = 0
    cloud: str = ""

    @property
    def stored(self) -> dict[str, int | str]:
        """The same as an effect's `data`."""
        stored: dict[str, int | str] = to_builtins(self)
        return stored


NO_DATA = EffectData()


def data_of(effect: Effect) -> EffectData:
    return convert(effect.data, EffectData) if effect.data else NO_DATA
