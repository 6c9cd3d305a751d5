"""Other processes, for work that is too long for one core."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread

MOST_WORKERS = 4


@contextmanager
def workers() -> Iterator[Executor]:
    """Each is spawned, so it imports the main module again. An exception stops them at once."""
    count, context = min(os.cpu_count() or 1, MOST_WORKERS), multiprocessing.get_context("spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(count, context, _prepare, gc.get_threshold()) as pool:
        try:
            # Workers inherit this, so Ctrl+C cannot give a traceback from one that is starting.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            try:
                for _ in range(count):
                    pool.submit(int)
            finally:
                signal.signal(signal.SIGINT, handler)
            yield pool
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


def _prepare(*thresholds: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*thresholds)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """If the program is killed, nothing else would stop a worker."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
