"""Designing and building a gadget."""

from typing import Annotated, Unpack

from tracker.core import pools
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
from tracker.language.names import One
from tracker.record import replace
from tracker.systems.gadgets.bill import bill_of
from tracker.systems.gadgets.flaws import require_flaw_ratio
from tracker.systems.gadgets.state import AGadget, Gadget, GadgetDesigned, Shape
from tracker.systems.nova import designing, workshop
from tracker.systems.nova.bills import Bill, cost_of
from tracker.systems.nova.designing import Dots, Maker, Origin, PlainSoak, TraitName
from tracker.systems.nova.dice_pool import BOTCH, DicePool, dots_of, pool_check
from tracker.systems.nova.quantum import maker_of, pay, quantum_of
from tracker.systems.nova.secrecy import design_figure
from tracker.systems.nova.starting import designer, start_design
from tracker.systems.nova.state import (
    RATED,
    WILLPOWER,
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
_LEARNED = ("power", "mega")
_LOOKS = ("fitting", "vague", "unrelated")
_EXTRAS = ("battery", "health", "soak", "damage", "amplifier")


@command(
    "gadget", "gadget Ring maker=Mira quantum=1 conceal=P look=vague secure", then="fit {name}"
)
def gadget(
    decision: Decision,
    name: Name,
    *,
    maker: Maker = None,
    quantum: Annotated[Dots | None, "the gadget's own; 0 unless given"] = None,
    conceal: Annotated[str, Choice("conceal", _CONCEAL), "smaller is harder"] = "",
    look: Annotated[str, Choice("look", _LOOKS), "how well its look suits its purpose"] = "",
    months: Annotated[int | None, Number(1, 1200), "how long it lasts unless stabilized"] = None,
    mundane: Annotated[Text, "what the plain object is good for"] = "",
    health: Annotated[Dots | None, "health levels of the plain item"] = None,
    soak: PlainSoak = None,
    like: Annotated[Gadget | None, One(Gadget), "a gadget whose design to copy"] = None,
    autonomous: Annotated[bool, "acts alone; needs Intelligence"] = False,
    secure: Annotated[bool, "imprinting needs the maker's permission"] = False,
    armor: Annotated[bool, "it is worn, so its holder gets its soak="] = False,
) -> None:
    """Start designing a gadget, with its maker= or like= another. Then fit it, and work on it."""
    maker, usual = designer(decision, maker, like, Gadget.TAG), like.shape if like else Shape()
    shape = Shape(
        conceal or usual.conceal,
        look or usual.look,
        autonomous or usual.autonomous,
        secure or usual.secure,
        months or usual.months,
        armor or usual.armor,
        mundane or usual.mundane,
        usual.health if health is None else health,
        soak or usual.soak,
    )
    if quantum is None:
        quantum = like.quantum if like else 0
    item = decision.create(Gadget, GadgetDesigned(name, maker.id, quantum, shape), like=maker)
    start_design(decision, item, bill_of, like, _LEARNED)
    if like and shape.autonomous:
        amplifies = like.extra("amplifier") or any(f.augments for f in like.fittings.values())
        decision.require(not amplifies, "An autonomous gadget cannot augment.")


@command(
    "fit",
    "fit Cloak power Shroud 2 level=2 known=2",
    "fit Cloak mega stamina 1 known=1 augment",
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
    elif origin.get("source", "own") != "own" and what not in _LEARNED:
        raise Refused(f"A gadget's {what} needs no study, so leave out source=.")
    else:
        fitting = designing.fitting_for(decision, item, what, trait, dots, origin, _LEARNED)
        designing.refit(decision, item, TraitFitted(replace(fitting, augments=augment)), bill_of)


def _require_mind(decision: Decision, item: Gadget) -> None:
    advice = f"fit {quote(item.name)} attribute intelligence 1"
    has_mind = not item.shape.autonomous or item.dots("intelligence")
    decision.require(has_mind, f"An autonomous gadget needs Intelligence: {advice}")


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
        require_flaw_ratio(decision, item)
        cost = item.quantum * decision.number("gadgets.work.willpower")
        maker, reason = maker_of(decision, item), f"building {item.name}"
        with decision.caused_by(item.id):
            if pay(decision, maker, WILLPOWER, cost, reason, Heading.SPENT):
                decision.reply.advise("That Willpower does not come back in downtime")


def _work_roll(table: Table, item: Gadget) -> CheckRequest:
    maker = maker_of(table, item)
    parts = {
        "Intelligence": score(table, maker, "intelligence"),
        "Quantum": quantum_of(table, maker),
    }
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
    bashing, lethal = (plain + item.extra("soak") for plain in item.shape.soak)
    cost = cost_of(item, bill_of(decision, item))
    workshop.complete(decision, item, cost, expires, bashing, lethal)
    _give_health(decision, item)


def _give_health(decision: Decision, item: Gadget) -> None:
    """Its levels are the plain item's and its modification's. With neither it has no `hp`."""
    added = item.extra("health")
    if added and item.shape.armor:
        added = decision.number("gadgets.armor.health")
    if "hp" in item.pools:
        if added:
            hp = item.pools["hp"]
            most = None if hp.max is None else hp.max + added
            pools.open_pool(decision, item, "hp", hp.value + added, most, "built")
    elif added or item.shape.health:
        levels = (item.shape.health or decision.number("gadgets.base.health")) + added
        pools.open_pool(decision, item, "hp", levels, levels, "built")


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
