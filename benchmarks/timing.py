"""Running lines and programs, and timing them in milliseconds."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from time import perf_counter

from tracker.__main__ import collect_seldom, freeze_imports
from tracker.campaign import Campaign

TRACKER = shutil.which("tracker", path=Path(sys.executable).parent)

Figures = dict[str, float]


def collect_as_tracker_does() -> None:
    collect_seldom()
    freeze_imports()


def timed(work: Callable[..., object], *arguments: object) -> float:
    began = perf_counter()
    work(*arguments)
    return 1000 * (perf_counter() - began)


def percentile(times: Iterable[float], share: float) -> float:
    ranked = sorted(times)
    return ranked[min(int(len(ranked) * share), len(ranked) - 1)]


def must(campaign: Campaign, *lines: str) -> None:
    for line in lines:
        reply = campaign.execute(line)
        assert reply.ok, f"{line}: {reply.text}"


def shell(*arguments: str | Path, script: str = "") -> None:
    subprocess.run([TRACKER, *arguments], input=script.encode(), capture_output=True, check=True)


def memory_of(process_id: int) -> float:
    """Resident size, in MB."""
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process_id)])) / 1024
