"""What is measured on a campaign of each size. `share` is the part of the samples to take."""

import subprocess
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from time import sleep

from benchmarks import baselines, campaigns
from benchmarks.timing import TRACKER, Figures, must, percentile, shell, timed
from tracker.campaign import Campaign
from tracker.reports.pool_totals import Question
from tracker.tui.roster import Roster

FILE_SIZE = "File size, bytes an event"
PAST_TABLE = "Table at a random entry, p95 ms"
AUDIT = "First page of an audit, slowest kind, ms"
PLAYERS_AUDIT = "First page of a players' audit, slowest kind, ms"
PLAYERS_REASON = "First page of a players' audit with `reason=TEXT`, ms"
FIND = "`find`, slowest kind, ms"
VERIFY = "`verify`, events a second"
LAUNCH = "Launch to usable console, ms"
ATTACK, ATTACK_P99 = "An attack, committed, median ms", "An attack, committed, p99 ms"
PLAIN_COMMIT = "Plain `eventsourcing`, committed beside those attacks, median ms"
UNDO, UNDO_P99 = "An undo, committed, median ms", "An undo, committed, p99 ms"
YEAR = "`wait 1y`, 11,000 moments, ms"
RUN = "`tracker run`, lines a second"


def _questions(middle: int) -> list[Question]:
    return [
        Question(),
        Question(session=middle),
        Question("Vex"),
        Question("Vex", "nanounits"),
        Question("Mira", "willpower"),
        Question("Vex", "scrip"),
        Question("Vex", "hp", session=middle),
        Question("Vex", "nanounits", reason="wasted"),
        Question("Vex", "nanounits", reason="plasma"),
        Question("Vex", "nanounits", everything=True),
        Question("Vex", "nanounits", session=middle, everything=True),
        Question("Foe-1", "hp"),
    ]


def _players_questions(middle: int) -> list[Question]:
    return [
        Question(players=True),
        Question("Vex", players=True),
        Question("Vex", "scrip", players=True),
        Question("Vex", "hp", session=middle, players=True),
        Question("Vex", "nanounits", reason="wasted", players=True),
    ]


def reading(path: Path, share: float) -> Figures:
    with Campaign(path) as campaign:
        journal, random = campaign.journal, Random(3)
        events, last = campaigns.stored_events(campaign), journal.last.number
        numbers = [random.randint(1, last) for _ in range(int(300 * share))]
        views = [timed(journal.table_after, number) for number in numbers]
        rows = [
            timed(lambda t: Roster(t, None, 99, 22).view(0, 22), journal.table_after(n))
            for n in numbers
        ]
        middle = max(campaign.table.story.sessions // 2, 1)

    def afresh(work, asked) -> float:
        times = []
        for _ in range(5):
            with Campaign(path) as fresh:
                times.append(timed(work, fresh, asked))
        return median(times)

    first_page = partial(afresh, lambda fresh, question: fresh.reports.audit(question, 50))
    sought = ("Vex", "Townsfolk-7", "road goes", "words that nobody typed")
    return {
        "Entries": last,
        FILE_SIZE: path.stat().st_size / events,
        PAST_TABLE: percentile(views, 0.95),
        "Laying that table out, p95 ms": percentile(rows, 0.95),
        AUDIT: max(map(first_page, _questions(middle))),
        PLAYERS_AUDIT: max(map(first_page, _players_questions(middle))),
        PLAYERS_REASON: first_page(Question("Vex", "nanounits", reason="plasma", players=True)),
        FIND: max(afresh(must, f"find {text}") for text in sought),
        VERIFY: events / timed(shell, "verify", path) * 1000,
    }


def beside_readers(path: Path) -> Figures:
    """The slowest line while another program reads the whole file."""
    figures = {}
    for reader, *more in (["verify"], ["export"], ["backup", path.with_stem(f"{path.stem}-copy")]):
        command, times = [TRACKER, reader, path, *more], []
        with (
            Campaign(path, backs_up=False) as campaign,
            subprocess.Popen(command, stdout=subprocess.DEVNULL) as process,
        ):
            while process.poll() is None:
                times.append(timed(must, campaign, "roll 1d20+3"))
                sleep(0.05)
        assert process.returncode == 0, command
        figures[f"Slowest line beside `{reader}`, ms"] = max(times)
    return figures


def writing(path: Path, share: float) -> Figures:
    attacks, undos, plain = [], [], []
    with (
        Campaign(path, random=Random(4)) as campaign,
        baselines.plain_commits(path.with_suffix(".plain")) as plain_commit,
    ):
        must(campaign, "character Dummy hp=90000 defense=14 fort=30")
        must(campaign, "character Sparrer hp=20 bab=3", "weapon Sparrer axe attack=+6 damage=1d8+2")
        for turn in range(int(1000 * share)):
            attacks.append(timed(must, campaign, "attack Dummy by=Sparrer"))
            if turn % 2 == 0:
                undos.append(timed(must, campaign, "undo"))
            # The disk's speed drifts, so the baseline takes its turns among the attacks.
            if turn % 100 == 0:
                plain += (timed(plain_commit) for _ in range(100))
        # Twelve swarms with hives replace 24 bystanders, and bring a year to 11,000 moments.
        must(campaign, "remove Dummy,Sparrer,Townsfolk-1*,Townsfolk-2*,Townsfolk-3,Townsfolk-4")
        for number in range(12):
            must(campaign, f"hive H{number}", f"deploy spy S{number} hive=H{number}")
        year = timed(must, campaign, "wait 1y through")
        must(campaign, "undo 26")
    lines = int(30_000 * share)
    script = islice(cycle(["gain Vex scrip 2\n", "spend Vex scrip 1\n", "roll 1d20+3\n"]), lines)
    return {
        PLAIN_COMMIT: median(plain),
        "Plain `eventsourcing`, committed beside those attacks, p99 ms": percentile(plain, 0.99),
        ATTACK: median(attacks),
        ATTACK_P99: percentile(attacks, 0.99),
        UNDO: median(undos),
        UNDO_P99: percentile(undos, 0.99),
        YEAR: year,
        RUN: lines / timed(partial(shell, "run", path, "-", script="".join(script))) * 1000,
    }
