"""What a rehearsal is to play."""

from tracker.engine.deciding.table import Table
from tracker.structs import Frozen

MOST_ROUNDS = 20


class RehearsalPlan(Frozen):
    """The value of a `rehearse` line, until it has been played.

    table, entry: where each run starts, and the number of its first line.
    ours: the ids of the side whose chances are wanted. foes: those of the foes that exist already.
    templates: the names of those from which each run makes more foes.
    entrants: each side's words for `fight`, or nothing to play on from the present fight.
    sides: both in words. left_out: what is known beforehand to be missing from the runs.
    """

    table: Table
    entry: int
    ours: tuple[str, ...]
    foes: tuple[str, ...]
    templates: tuple[str, ...]
    entrants: tuple[str, ...]
    sides: str
    left_out: tuple[str, ...]
    runs: int
    seed: int
