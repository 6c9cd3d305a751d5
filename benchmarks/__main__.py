"""Build the campaigns, measure every target beside its baseline, and print a Markdown table."""

import compileall
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import tracker
from benchmarks import baselines, campaigns
from benchmarks.terminal import Terminal
from tracker.campaign import Campaign
from tracker.reports.accounts import Question
from tracker.reports.audit import audit
from tracker.tui.roster import Roster

TRACKER = shutil.which("tracker", path=Path(sys.executable).parent)
SIZES = [int(size) for size in sys.argv[1:]] or [1_000, 100_000, 1_000_000]

Figures = dict[str, float]


def timed(work: Callable[..., object], *arguments: object) -> float:
    began = perf_counter()
    work(*arguments)
    return 1000 * (perf_counter() - began)


def percentile(times: Iterable[float], share: float) -> float:
    ranked = sorted(times)
    return ranked[min(int(len(ranked) * share), len(ranked) - 1)]


def must(campaign: Campaign, line: str) -> None:
    reply = campaign.execute(line)
    assert reply.ok, reply.text


def shell(*arguments: str | Path, script: str = "") -> None:
    subprocess.run([TRACKER, *arguments], input=script.encode(), capture_output=True, check=True)


def launches(commands: list[list[object]]) -> list[float]:
    """The median of each, taken in turn so that the machine's moods fall on all alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(11):
        for own, command in zip(times, commands, strict=True):
            terminal = Terminal(*command)
            own.append(1000 * terminal.launch)
            terminal.quit()
    return [median(own) for own in times]


def reading(path: Path) -> Figures:
    with Campaign(path) as campaign:
        journal, random = campaign.journal, Random(3)
        events, last = campaigns.stored_events(campaign), journal.last.number
        numbers = [random.randint(1, last) for _ in range(300)]
        views = [timed(journal.table_after, number) for number in numbers]
        rows = [
            timed(lambda t: Roster(t, None, 99, 22).view(0, 22), journal.table_after(n))
            for n in numbers
        ]
        middle = max(campaign.table.story.sessions // 2, 1)
    questions = [
        Question(),
        Question(session=middle),
        Question("Vex"),
        Question("Vex", "nanounits"),
        Question("Mira", "willpower"),
        Question("Vex", "hp", session=middle),
        Question("Vex", "scrip", players=True),
        Question("Vex", "nanounits", reason="wasted"),
        Question("Vex", "nanounits", reason="plasma"),
        Question("Vex", "nanounits", everything=True),
        Question("Vex", "nanounits", session=middle, everything=True),
        Question("Foe-1", "hp"),
    ]

    def first_page(question: Question) -> float:
        with Campaign(path) as fresh:
            return timed(audit, fresh.journal, question, 50)

    audits = [median(first_page(question) for _ in range(5)) for question in questions]
    return {
        "Entries": last,
        "File size, bytes an event": path.stat().st_size / events,
        "Table at a random entry, p95 ms": percentile(views, 0.95),
        "Laying that table out, p95 ms": percentile(rows, 0.95),
        "First page of an audit, median of 12 kinds, ms": median(audits),
        "First page of an audit, slowest kind, ms": max(audits),
        "verify, events a second": events / timed(shell, "verify", path) * 1000,
    }


def writing(path: Path) -> Figures:
    lines = ["hurt Vex 1d4", "heal Vex 4", "cast Ora thermal-bloom target=Vex", "roll 1d20+3"]
    commands, undos = [], []
    with Campaign(path, backs_up=False) as campaign:
        for turn in range(1000):
            commands.append(timed(must, campaign, lines[turn % len(lines)]))
            if turn % 2 == 0:
                undos.append(timed(must, campaign, "undo"))
        # Twelve swarms with hives replace 24 bystanders, and bring a year to 11,000 moments.
        must(campaign, "remove Townsfolk-1*,Townsfolk-2*,Townsfolk-3,Townsfolk-4")
        for number in range(12):
            must(campaign, f"hive H{number}")
            must(campaign, f"deploy spy S{number} hive=H{number}")
        year = timed(must, campaign, "wait 1y through")
        must(campaign, "undo 26")
    script = "gain Vex scrip 2\nspend Vex scrip 1\nroll 1d20+3\n" * 10_000
    run = timed(partial(shell, "run", path, "-", script=script))
    return {
        "A command, committed, median ms": median(commands),
        "A command, committed, p99 ms": percentile(commands, 0.99),
        "An undo, committed, median ms": median(undos),
        "An undo, committed, p99 ms": percentile(undos, 0.99),
        "wait 1y, 11,000 moments, ms": year,
        "tracker run, lines a second": 30_000 / run * 1000,
    }


def typing(path: Path) -> Figures:
    terminal, enters = Terminal(TRACKER, "play", path), []
    for amount in range(1, 401):
        terminal.idle(f"gain Vex scrip {amount}")
        enters.append(1000 * terminal.send("\r", until=f"gains {amount} scrip\x1b"))
    terminal.send("\x1bOR", until="THE PAST")
    steps = []
    for _ in range(40):
        terminal.idle()
        steps.append(
            1000 * terminal.send("\x1b[5~" if len(steps) < 18 else "\x1b[C", until="THE PAST")
        )
    return {
        "Enter to repainted screen, p95 ms": percentile(enters, 0.95),
        "Key to repainted replay screen, p95 ms": percentile(steps, 0.95),
        "Console memory, MB": terminal.quit(),
    }


def shown(figure: float) -> str:
    return (
        f"{figure:,.0f}" if figure >= 100 else f"{figure:.1f}" if figure >= 10 else f"{figure:.2f}"
    )


def main() -> None:
    # An installed program has its bytecode cached, whatever this shell asks for.
    compileall.compile_dir(Path(tracker.__file__).parent, quiet=1)
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["TRACKER_HOME"] = name
        paths = [folder / f"{size}.campaign" for size in SIZES]
        for size, path in zip(SIZES, paths, strict=True):
            print(f"Building {size:,} events", file=sys.stderr)
            campaigns.build(path, size)
        empty, *launch = launches(
            [
                [sys.executable, "-c", baselines.EMPTY_APP],
                *([TRACKER, "play", path] for path in paths),
            ]
        )
        columns = [
            {**reading(path), "Launch to usable console, ms": ms, **typing(path), **writing(path)}
            for path, ms in zip(paths, launch, strict=True)
        ]
        commit, replay = baselines.plain_eventsourcing(folder)
    beside = {
        "Launch to usable console, ms": empty,
        "A command, committed, median ms": commit,
        "verify, events a second": replay,
    }
    print(f"| Measure | {' | '.join(f'{size:,} events' for size in SIZES)} | Baseline |")
    print("|---" + "|--:" * (len(SIZES) + 1) + "|")
    for measure in columns[0]:
        cells = [
            *(shown(column[measure]) for column in columns),
            shown(beside[measure]) if measure in beside else "",
        ]
        print(f"| {measure} | {' | '.join(cells)} |")
    print(f"\n{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")


main()
