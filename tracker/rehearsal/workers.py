"""Playing a plan's runs: the first few here, and the rest on every core if they would be slow."""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stderr
from multiprocessing import get_context, parent_process
from pkgutil import resolve_name
from threading import Thread
from time import perf_counter

from tracker.engine.deciding.table import Table
from tracker.engine.deciding.thing_index import ThingIndex
from tracker.engine.state.base import State
from tracker.rehearsal.best_attacks import Rankings
from tracker.rehearsal.plan import RehearsalPlan
from tracker.rehearsal.run import Run, RunResult
from tracker.structs import replace

FIRST_SECONDS = 0.2
"""How long runs are played in this process, which gives a first answer and the pace."""

LEAST_SECONDS_TO_SHARE = 1.5
"""Less work than this is done before new processes would have started."""

_BATCH_SECONDS = 0.1
_MOST_PROCESSES = 61  # Windows can wait on no more.

# A catalog cannot be pickled, so each process imports the installed one, which lists this package.
_CATALOG = "tracker.installed:CATALOG"

_job: tuple[RehearsalPlan, Rankings]


def results(
    plan: RehearsalPlan, rankings: Rankings, cores: int = 0
) -> Generator[RunResult, None, None]:
    """Each run's result, in the order of their numbers. Closing it ends its processes."""
    cores = min(cores or _cores(), _MOST_PROCESSES)
    may_share = cores > 1 and plan.table.catalog is resolve_name(_CATALOG)
    began = perf_counter()
    for number in range(plan.runs):
        if may_share and number and (spent := perf_counter() - began) >= FIRST_SECONDS:
            pace = spent / number
            if pace * (plan.runs - number) >= LEAST_SECONDS_TO_SHARE:
                size = max(int(_BATCH_SECONDS / pace), 1)
                rest = range(number, plan.runs)
                batches = [rest[at : at + size] for at in range(0, len(rest), size)]
                yield from _shared(plan, rankings, batches, cores)
                return
        yield Run(plan, rankings, number).play()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _shared(
    plan: RehearsalPlan, rankings: Rankings, batches: list[range], cores: int
) -> Iterator[RunResult]:
    # The table travels as its states alone.
    job = replace(plan, table=None), plan.table.states, rankings
    # The library hands stderr's descriptor to a child, and the console's stand-in has none.
    with redirect_stderr(sys.__stderr__), _children_deaf_to_the_terminal():
        pool = ProcessPoolExecutor(cores, get_context("spawn"), _start, job)
    try:
        with _children_deaf_to_the_terminal():
            waiting = deque[Future[list[RunResult]]](pool.submit(_play, each) for each in batches)
        while waiting:
            yield from waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _children_deaf_to_the_terminal() -> Iterator[None]:
    """Ctrl+C and a closed terminal signal them too, and it is for this process to end them."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(plan: RehearsalPlan, states: dict[str, State], rankings: Rankings) -> None:
    global _job
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    _job = replace(plan, table=Table(resolve_name(_CATALOG), states, ThingIndex())), rankings
    gc.freeze()


def _end_with_parent() -> None:
    """A pool's processes would wait for ever on a parent that was killed."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _play(numbers: range) -> list[RunResult]:
    return [Run(*_job, number).play() for number in numbers]
