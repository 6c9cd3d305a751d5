"""How a game declares what it costs to improve a character."""

from collections.abc import Callable, Mapping

from tracker.engine.deciding.table import Table
from tracker.engine.state.things import Character
from tracker.structs import Frozen, field


class Price(Frozen):
    """One purchase: `cost` buys `points` of a stat.

    most: the highest rating that can be bought.
    also: other numbers on the sheet that rise with it, and by how much for each point.
    """

    cost: int
    points: int = 1
    most: int | None = None
    also: Mapping[str, int] = field(default_factory=dict)


class Advancement(Frozen):
    """What `raise` asks of a game.

    pool: the experience that pays.
    price(table, who, stat, rating): the next purchase from that rating, or None if it has no price.
    level_needs(table, level): the experience that a level takes. It is reached, and not spent.
    """

    pool: str = "xp"
    price: Callable[[Table, Character, str, int], Price | None] | None = None
    level_needs: Callable[[Table, int], int] | None = None
