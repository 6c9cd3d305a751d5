"""Designing and building a gadget."""

from itertools import pairwise
from typing import Annotated, Unpack

from tracker.core.checks import CheckRequest, make_check
from tracker.core.decision import Decision
from tracker.core.durations import MONTH
from tracker.core.events.pools import Heading
from tracker.core.phrases import omissible, phrase, private
from tracker.core.stats import score
from tracker.core.table import Table
from tracker.errors import Refused
from tracker.language.argument_types import Choice, Name, Number, Text
from tracker.language.commands import command
from tracker.record import replace
from tracker.systems.gadgets.bill import bill_of
from tracker.systems.gadgets.state import AGadget, Gadget, GadgetDesigned, Shape
from tracker.systems.nova import designing, workshop
from tracker.systems.nova.bills import Bill, cost_of, report
from tracker.systems.nova.designing import Dots, Maker, Origin, TraitName
from tracker.systems.nova.dice_pool import BOTCH, DicePool, dots_of, pool_check
from tracker.systems.nova.quantum import maker_of, pay, quantum_of, require_nova
from tracker.systems.nova.secrecy import design_figure
from tracker.systems.nova.state import (
    GRADES,
    RATED,
    WILLPOWER,
    FlawAdded,
    ItemFinished,
    TraitFitted,
    WorkRolled,
)
from tracker.text import quote

_CONCEAL = {
    "n": "cannot be hidden",
    "o": "under an overcoat",
    "j": "under a jacket",
    "p": "in a pocket",
}
_KEEP_IT = omissible(private(". Imprint or stabilize it before the scene ends"))
_LOOKS = ("fitting", "vague", "unrelated")
_EXTRAS = ("battery", "health", "soak", "amplifier")


@command(
    "gadget", "gadget Ring maker=Mira quantum=1 conceal=P look=vague secure", then="fit {name}"
)
def gadget(
    decision: Decision,
    name: Name,
    *,
    maker: Maker,
    quantum: Annotated[Dots, "the gadget's own"] = 0,
    conceal: Annotated[str, Choice("conceal", _CONCEAL), "smaller is harder"] = "n",
    look: Annotated[str, Choice("look", _LOOKS), "how well its look suits its purpose"] = "fitting",
    months: Annotated[int, Number(1, 1200), "how long it lasts unless stabilized"] = 1,
    mundane: Annotated[Text, "what the plain object is good for"] = "",
    autonomous: Annotated[bool, "acts alone; needs Intelligence"] = False,
    secure: Annotated[bool, "imprinting needs the maker's permission"] = False,
    armor: Annotated[bool, "it is worn as armour"] = False,
) -> None:
    """Start designing a gadget. Then fit it, and work on it."""
    require_nova(maker, "design a gadget")
    shape = Shape(conceal, look, autonomous, secure, months, armor, mundane)
    item = decision.create(Gadget, GadgetDesigned(name, maker.id, quantum, shape), like=maker)
    designing.start_design(decision, item, bill_of)


@command(
    "fit",
    "fit Cloak power Shroud 2 level=2",
    "fit Cloak mega stamina 1 augment",
    "fit Cloak battery 6",
    claims=["item"],
    then="fit {item}",
)
def fit(
    decision: Decision,
    item: AGadget,
    what: Annotated[str, Choice("thing to fit", (*RATED, "body", *_EXTRAS))],
    trait: TraitName,
    dots: Annotated[Dots | None, "0 takes it out"] = None,
    *,
    augment: Annotated[bool, "adds to the user's own, at double the price"] = False,
    **origin: Unpack[Origin],
) -> None:
    """Add to a gadget's design, or change what is there."""
    amplifies = augment or what == "amplifier"
    decision.require(
        not (amplifies and item.shape.autonomous), "An autonomous gadget cannot augment."
    )
    if what in _EXTRAS:
        extra = designing.extra_for(
            decision, item, what, trait, dots, origin, augment and what != "amplifier"
        )
        designing.refit(decision, item, extra, bill_of)
    elif origin.get("source", "own") != "own" and what not in ("power", "mega"):
        raise Refused(f"A gadget's {what} needs no study, so leave out source=.")
    else:
        fitting = designing.fitting_for(decision, item, what, trait, dots, origin)
        designing.refit(decision, item, TraitFitted(replace(fitting, augments=augment)), bill_of)


@command("flaw", "flaw Cloak minor Hums near magnets", claims=["item"])
def flaw(
    decision: Decision, item: AGadget, grade: Annotated[str, Choice("flaw", GRADES)], text: Text
) -> None:
    """Give a gadget a flaw, which lowers its difficulty. Any surplus is automatic successes."""
    designing.require_design(decision, item)
    item = decision.emit(item, FlawAdded(grade, text, decision.secret))
    headline = phrase("{item} has a {grade} flaw, {text}", item=item, grade=grade, text=text)
    report(decision, item, headline, bill_of(decision, item))


def _require_mind(decision: Decision, item: Gadget) -> None:
    advice = f"fit {quote(item.name)} attribute intelligence 1"
    has_mind = not item.shape.autonomous or item.dots("intelligence")
    decision.require(has_mind, f"An autonomous gadget needs Intelligence: {advice}")


def _require_flaw_ratio(decision: Decision, item: Gadget) -> None:
    ratio, grades = decision.number("gadgets.limit.flaw-ratio"), [grade for grade, _ in item.flaws]
    for lesser, greater in pairwise(GRADES):
        needed, has = grades.count(lesser) // ratio, grades.count(greater)
        decision.require(
            has >= needed,
            f"Flaw ratio: {grades.count(lesser)} {lesser} need {needed} {greater}, not {has}.",
        )


@command("work", "work Cloak", "work Cloak hours=6", claims=["item"])
def work(
    decision: Decision,
    item: AGadget,
    *,
    hours: Annotated[int | None, Number(1, 24), "a day; fewer than 12 stretch each week"] = None,
    stop: Annotated[bool, "pause, keeping the progress"] = False,
) -> None:
    """Start building a gadget. The maker pays Willpower, and rolls as each week passes."""
    if stop:
        workshop.stop_work(decision, item)
        return
    workshop.require_unfinished(item)
    bill, full_time = bill_of(decision, item), decision.number("gadgets.work.hours")
    period = (
        decision.seconds("gadgets.work.period") * full_time // min(hours or full_time, full_time)
    )
    workshop.begin_work(decision, item, bill, period)
    if item.status == "design":
        _require_mind(decision, item)
        _require_flaw_ratio(decision, item)
        cost = item.quantum * decision.number("gadgets.work.willpower")
        maker, reason = maker_of(decision, item), f"building {item.name}"
        with decision.caused_by(item.id):
            if pay(decision, maker, WILLPOWER, cost, reason, Heading.SPENT):
                decision.reply.advise("That Willpower does not come back in downtime")


def _work_roll(table: Table, item: Gadget) -> CheckRequest:
    maker = maker_of(table, item)
    parts = {"Intelligence": score(table, maker, "intelligence"), "Quantum": quantum_of(maker)}
    pool = DicePool(dots_of(table, maker, "mega-intelligence"))
    return pool_check(table, maker, "Gadgeteering", parts, pool, label=phrase("{item},", item=item))


def roll_week(decision: Decision, item: Gadget, times: int) -> None:
    bill = bill_of(decision, item)
    check = make_check(decision, _work_roll(decision, item))
    if check.outcome == BOTCH:
        gained, working = decision.number("gadgets.work.botch"), "a botch"
    else:
        gained = max(check.total - bill.difficulty, 0)
        working = f"{check.total}{-bill.difficulty:+}[difficulty]" if bill.difficulty else "all"
    item = decision.emit(item, WorkRolled(item.progress + gained))
    progress = design_figure(item, f"{gained} ({working}): {item.progress} of {item.cost}")
    decision.reply.say("{item} gains {progress}", item=item, progress=progress)
    if check.outcome == BOTCH:
        decision.reply.interrupt("The week's work on {item} is botched", item=item)
    elif item.progress >= cost_of(item, bill):
        _complete(decision, item)
        decision.reply.interrupt("{item} is ready{advice}", item=item, advice=_KEEP_IT)


def _complete(decision: Decision, item: Gadget) -> None:
    expires = decision.now + item.shape.months * MONTH
    workshop.complete(
        decision,
        item,
        ItemFinished(cost_of(item, bill_of(decision, item)), expires, item.extra("soak")),
    )


@command("finish", "finish Cloak", claims=["item"])
def finish(decision: Decision, item: AGadget) -> None:
    """Make a gadget ready now, at no cost: it was found, or built before tracking began."""
    workshop.require_unfinished(item)
    _require_mind(decision, item)
    _complete(decision, item)
    decision.reply.headline("{item} is ready{advice}", item=item, advice=_KEEP_IT)


def time_to_finish(table: Table, item: Gadget, bill: Bill) -> str:
    period = table.seconds("gadgets.work.period")
    return workshop.expected_time(table, item, bill, _work_roll(table, item), period)
