"""Building an item as the clock runs."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from tracker import api
from tracker.api import Character, Decision, Refused, Table, phrase, quote
from tracker.rules.aberrant.nova.bills import Bill, cost_of
from tracker.rules.aberrant.nova.designing import size_battery
from tracker.rules.aberrant.nova.dice_pool import DicePool, dots_of, pool_check
from tracker.rules.aberrant.nova.makers import maker_of
from tracker.rules.aberrant.nova.secrecy import design_figure
from tracker.rules.aberrant.nova.state import (
    MONTH,
    Item,
    ItemFinished,
    ItemPriced,
    StudyFinished,
    WorkBegan,
    WorkRolled,
    WorkStopped,
)


def require_unfinished(item: Item) -> None:
    if not item.unfinished:
        raise Refused(f"{item.name} is {item.status}, so there is no work left to do.")


def begin_work(decision: Decision, item: Item, bill: Bill, period: int) -> None:
    """Start or resume the work, with a roll every `period` seconds once any study is done."""
    if item.period == period:
        raise Refused(f"Work on {item.name} is under way. To pause: work {quote(item.name)} stop")
    maker = decision.get(item.maker, Character)
    if maker is None:
        raise Refused(f"The maker of {item.name} has been removed. Use finish, or undo.")
    study = max(bill.study - _studied(decision, item), 0)
    if item.cost is None:
        item = decision.emit(item, ItemPriced(bill.cost))
    decision.require_able(maker)
    if "work" in item.cycles:
        decision.reply.advise("The time since the last roll does not count")
    decision.emit(item, WorkBegan(period, bill.study, decision.now + study if study else None))
    first = f"after {api.span(study)} of study, " if study else ""
    pace = api.omissible(design_figure(item, f": {first}a roll every {api.span(period)}"))
    decision.reply.headline("{maker} works on {item}{pace}", maker=maker, item=item, pace=pace)
    done = design_figure(item, f"{item.progress} of {item.cost} {item.UNIT}")
    decision.reply.say("{done} so far", done=done)
    projects = (each for each in decision.things(Item) if each.maker == maker.id and each.period)
    if others := ", ".join(each.name for each in projects if each.id != item.id):
        decision.reply.ask_ruling(
            f"{maker.name} is also working on {others}: you decide if there is time"
        )


def _studied(table: Table, item: Item) -> int:
    """The seconds of study that have been done by now."""
    return item.studied - (max(item.studies_until - table.now, 0) if item.studies_until else 0)


def stop_work(decision: Decision, item: Item) -> None:
    if item.period is None:
        raise Refused(f"Nobody is working on {item.name}.")
    decision.emit(item, WorkStopped(_studied(decision, item)))
    decision.reply.headline("Work on {item} stops, with its progress kept", item=item)


def schedule(
    table: Table, item: Item, roll: Callable[[Decision, Any, int], None]
) -> Iterator[api.Due | api.Routine]:
    """The end of study, and after it the work rolls, while the maker is there and able."""
    maker = table.get(item.maker, Character) if item.period else None
    if not (item.period and item.status == "building" and maker) or maker.offstage:
        return
    if not table.status_of(maker).acts:
        return
    if item.studies_until is None:
        yield api.Routine("work", item.period, phrase("{item}: work roll", item=item), roll)
    else:
        label = phrase("{item}: study ends", item=item)
        yield api.Due.at("study", item.studies_until, label, _end_study)


def _end_study(decision: Decision, item: Item) -> None:
    decision.emit(item, StudyFinished())


def work_roll(
    table: Table, item: Item, purpose: str, added: Mapping[str, int], ability: int | None = None
) -> api.CheckRequest:
    """The maker's Intelligence and Mega-Intelligence, with the `added` dice."""
    maker = maker_of(table, item)
    parts = {"Intelligence": api.score(table, maker, "intelligence"), **added}
    pool = DicePool(dots_of(table, maker, "mega-intelligence"), ability)
    label, also = phrase("{item},", item=item), [] if ability is None else ["skills"]
    return pool_check(table, maker, purpose, parts, pool, label=label, also=also)


def advance(decision: Decision, item: Item, bill: Bill, gained: int, working: str = "") -> bool:
    """Add to the item's progress. Gives whether that now meets its price."""
    item, cost = decision.emit(item, WorkRolled(item.progress + gained)), cost_of(item, bill)
    progress = design_figure(item, f"{gained}{working}: {item.progress} of {cost}")
    decision.reply.say("{item} gains {progress}", item=item, progress=progress)
    return item.progress >= cost


def complete(
    decision: Decision, item: Item, bill: Bill, months: int, bashing: int, lethal: int
) -> None:
    """Make the item ready, with its lifespan, its soak and an empty battery."""
    cost, lasts = cost_of(item, bill), months * MONTH
    finished = ItemFinished(
        cost, decision.now + lasts, bashing, None if lethal == bashing else lethal
    )
    size_battery(decision, decision.emit(item, finished))
    decision.reply.say("{item} lasts {time}", item=item, time=api.span(lasts))


def expected_time(table: Table, item: Item, bill: Bill, roll: api.CheckRequest, period: int) -> str:
    """What is still needed, over the average roll's yield. Restarts and botches are left out."""
    try:
        chances = api.distribution(api.check_readable(roll.mechanic.dice(table, roll)))
    except Refused:
        return "too many dice to say"
    average = sum((p * max(n - bill.difficulty, 0) for n, p in chances.items()), Fraction(0))
    if not average:
        return "never, at this difficulty"
    rolls = max((cost_of(item, bill) - item.progress) / average, Fraction(1))
    study = max(bill.study - _studied(table, item), 0)
    if item.period and "work" in item.cycles:
        study -= (table.now - item.cycles["work"][0]) % item.period
    seconds = study + round(rolls * (item.period or period))
    unit = api.DAY if seconds >= api.DAY else api.DAY // 24
    return f"about {api.span(max(round(seconds / unit), 1) * unit)}"
