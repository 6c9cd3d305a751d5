"""The answer of a rehearsal, as lines that fit a narrow screen."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from fractions import Fraction
from math import ceil, sqrt
from statistics import median_low

from tracker.engine.replies.reply import Line, LineKind
from tracker.engine.state.things import Thing
from tracker.language.previews.forecast import percent
from tracker.rehearsal.plan import RehearsalPlan
from tracker.rehearsal.run import DRAW, WIN
from tracker.rehearsal.tally import Tally
from tracker.reports.grids import Grid
from tracker.store.replay import Progress
from tracker.text import counted, listing

_Z = 1.96
_MOST_POOLS_DRAWN, _ROOM_FOR_COSTS = 4, 48
_BARS, _MOST_BARS = " ▁▂▃▄▅▆", 20  # A full block would run into the row above.


def rehearsed(plan: RehearsalPlan, progress: Progress | None = None) -> tuple[list[Line], object]:
    """Play every run, and give the reply's lines and its value."""
    tally = Tally(plan)
    with closing(tally.play()) as runs:
        for done in runs:
            if progress:
                progress(done, plan.runs)
    return answer(tally), tally.value


def answer(tally: Tally) -> list[Line]:
    """The reply for the runs so far, of which there must be at least one."""
    body = [tally.plan.sides, *_characters(tally), *_histograms(tally)]
    return [
        Line(_headline(tally), LineKind.ADVICE),
        *(Line(text, LineKind.ADVICE) for text in body),
        *(Line(text, LineKind.ASIDE) for text in _left_out(tally)),
    ]


def chance_to_win(tally: Tally) -> str:
    wins = tally.endings[WIN]
    return f"Win {_share(tally, wins)} ±{ceil(100 * margin(wins, tally.runs))}"


def _headline(tally: Tally) -> str:
    runs, wanted = tally.runs, tally.plan.runs
    draws = [f"draw {_share(tally, tally.endings[DRAW])}"] if tally.endings[DRAW] else []
    done = counted(runs, "run") if runs == wanted else f"{runs:,} of {wanted:,} runs"
    return " · ".join([chance_to_win(tally), *draws, f"{done}, seed={tally.plan.seed}"])


def margin(wins: int, runs: int) -> float:
    """The distance from the share of wins to the further end of Wilson's 95% interval."""
    centre = (wins + _Z**2 / 2) / (runs + _Z**2)
    half = _Z * sqrt(wins * (runs - wins) / runs + _Z**2 / 4) / (runs + _Z**2)
    return abs(centre - wins / runs) + half


def _share(tally: Tally, runs: int) -> str:
    return percent(Fraction(runs, tally.runs))


def _characters(tally: Tally) -> list[str]:
    """A row for each of the side, and for anything of theirs that paid a cost."""
    plan, rows = tally.plan, []
    for id in dict.fromkeys([*plan.ours, *sorted(id for id, _ in tally.costs)]):
        chances = [_share(tally, each[id]).rjust(4) for each in (tally.down, tally.dead)]
        means = ((pool, tally.costs[id, pool] / tally.runs) for pool in _pools(tally))
        costs = _as_many_as_fit([f"{pool} {mean:.1f}" for pool, mean in means if mean >= 0.05])
        rows.append([plan.table.name_of(id), *(chances if id in plan.ours else ("", "")), costs])
    return Grid(("", "drop", " die", "mean cost"), rows).lines()


def _as_many_as_fit(costs: list[str]) -> str:
    while len(text := " · ".join(costs)) > _ROOM_FOR_COSTS and costs[2:]:
        costs = [*costs[: -2 if costs[-1] == "…" else -1], "…"]
    return text


def _pools(tally: Tally) -> list[str]:
    """Hit points, then what is spent, then what is taken on, such as wounds; the most first."""

    def place(pool: str) -> tuple[bool, bool, int, str]:
        total = sum(amount * runs for amount, runs in tally.spreads[pool].items())
        return pool != "hp", tally.plan.table.ruleset.pool_type(pool).on_demand, -total, pool

    return sorted(tally.spreads, key=place)


def _histograms(tally: Tally) -> list[str]:
    """How long it takes, and what the first few pools cost the whole side."""
    rows = [_histogram("rounds", tally.rounds)]
    for pool in _pools(tally)[:_MOST_POOLS_DRAWN]:
        spread = tally.spreads[pool]
        rows.append(_histogram(pool, spread + Counter({0: tally.runs - spread.total()})))
    width = max(len(row[1]) for row in rows)
    rows = [[name, low.rjust(width), *rest] for name, low, *rest in rows]
    return Grid([""] * 5, rows).lines()[1:]


def _histogram(name: str, spread: Counter[int]) -> list[str]:
    low, high = min(spread), max(spread)
    step = ceil((high - low + 1) / _MOST_BARS)
    heights = [0] * ((high - low) // step + 1)
    for amount, runs in spread.items():
        heights[(amount - low) // step] += runs
    bars = "".join(_BARS[ceil((len(_BARS) - 1) * each / max(heights))] for each in heights)
    return [name, str(low), bars, str(high), f"median {median_low(spread.elements())}"]


def _left_out(tally: Tally) -> Iterator[str]:
    plan = tally.plan
    known = list(plan.left_out)
    if unspent := _unspent_pools(tally):
        known.append(f"Never spent: {listing(unspent)}")
    if tally.left_dying:
        known.append(f"Someone is still dying as {_share(tally, tally.left_dying)} of runs end")
    if known:
        yield f"Left out. {'. '.join(known)}"
    for what, runs in tally.left_out.most_common():
        example = tally.examples[what].removesuffix(" (force overrules)")
        yield f"{what} in {_share(tally, runs)} of runs: {example}"


def _unspent_pools(tally: Tally) -> list[str]:
    """The side's pools that the game defines, such as action points, and that no run drew on."""
    table = tally.plan.table
    held: list[Thing] = [table.state(id) for id in tally.plan.ours]
    return [
        name
        for name, kind in table.ruleset.pool_types.items()
        if name != "hp" and name not in tally.spreads and not kind.on_demand
        # A name with a dot, such as armor.kinetic, is a rating and is never spent.
        if "." not in name
        if any(each.balance(name) > 0 for each in held)
    ]
