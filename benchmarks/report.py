"""The figures as Markdown tables, for docs/speed.md."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from benchmarks.timing import Figures


class Target(NamedTuple):
    """With a baseline, the limit is a multiple of it."""

    measure: str
    figure: float
    limit: float
    baseline: float = 0
    baseline_is: str = ""
    at_least: bool = False

    @property
    def cells(self) -> list[str]:
        judged = self.figure / (self.baseline or 1)
        met = judged >= self.limit if self.at_least else judged <= self.limit
        target = f"{'≥' if self.at_least else '≤'} {self.limit:,}"
        baseline, result = "", "Met" if met else "**Missed**"
        if self.baseline:
            baseline = f"{_shown(self.baseline)} ({self.baseline_is})"
            target, result = f"{target}×", f"{result}: {_shown(judged)}×"
        return [self.measure, _shown(self.figure), baseline, target, result]


def _shown(figure: float) -> str:
    return f"{figure:,.{0 if figure >= 100 else 1 if figure >= 10 else 2}f}"


def _print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |")


def print_targets(targets: Iterable[Target], size: int) -> None:
    _print_row([f"Measure, at {size:,} events", "Figure", "Baseline", "Target", "Result"])
    print("|---|--:|---|---|---|")
    for target in targets:
        _print_row(target.cells)


def print_by_size(sizes: Sequence[int], columns: Sequence[Figures]) -> None:
    _print_row(["Measure", *(f"{size:,} events" for size in sizes)])
    print("|---" + "|--:" * len(sizes) + "|")
    for measure in columns[0]:
        _print_row([measure, *(_shown(column[measure]) for column in columns)])
