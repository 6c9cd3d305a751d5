"""A rehearsal under way: its plan, and the totals of the runs so far."""

from collections import Counter, defaultdict
from collections.abc import Generator
from contextlib import closing
from statistics import median_low

from tracker.rehearsal.best_attacks import rank
from tracker.rehearsal.plan import RehearsalPlan
from tracker.rehearsal.run import DRAW, LOSS, WIN, Run, RunResult
from tracker.rehearsal.scratch_table import Played
from tracker.rehearsal.workers import results


class Tally:
    """The counters hold how many runs had each ending, id or omission.

    costs: the sum over the runs, by id and pool. examples: the first of each omission.
    spreads: by pool, how many runs cost the side each amount. Those that cost none are not in it.
    """

    def __init__(self, plan: RehearsalPlan) -> None:
        self.plan, self._rankings = plan, rank(plan)
        self.runs = self.lines = self.left_dying = 0
        self.endings, self.left_out = Counter[str](), Counter[str]()
        self.down, self.dead = Counter[str](), Counter[str]()
        self.costs = Counter[tuple[str, str]]()
        self.rounds = Counter[int]()
        self.spreads = defaultdict[str, Counter[int]](Counter)
        self.examples: dict[str, str] = {}
        self._severities: list[tuple[int, ...]] = []

    def play(self, cores: int = 0) -> Generator[int, None, None]:
        """Play the runs, and after each give how many are done. Close it to stop early."""
        with closing(results(self.plan, self._rankings, cores)) as each_result:
            for result in each_result:
                self._add(result)
                yield self.runs

    def _add(self, result: RunResult) -> None:
        self.runs += 1
        self.lines += result.lines
        self.left_dying += bool(result.dying)
        self.endings[result.ending] += 1
        self.rounds[result.rounds] += 1
        self.down.update(result.down)
        self.dead.update(result.dead)
        self.costs.update(result.costs)
        self.left_out.update(result.left_out.keys())
        self.examples = result.left_out | self.examples
        by_pool = Counter[str]()
        for (_, pool), amount in result.costs.items():
            by_pool[pool] += amount
        for pool, amount in by_pool.items():
            self.spreads[pool][amount] += 1
        ending = (WIN, DRAW, LOSS).index(result.ending)
        self._severities.append(
            (ending, len(result.dead), len(result.down), by_pool["hp"], result.number)
        )

    @property
    def value(self) -> dict[str, object]:
        names = {id: self.plan.table.name_of(id) for id in self.plan.ours}
        return {
            "runs": self.runs,
            "win": self.endings[WIN] / self.runs,
            "rounds": median_low(self.rounds.elements()),
            "down": {name: self.down[id] / self.runs for id, name in names.items()},
            "dead": {name: self.dead[id] / self.runs for id, name in names.items()},
        }

    def replay(self, *, worst: bool) -> list[Played]:
        """Play the worst run again, or the middle one: by ending, deaths, drops, then damage."""
        number = (max if worst else median_low)(self._severities)[-1]
        record: list[Played] = []
        Run(self.plan, self._rankings, number, record).play()
        return record
