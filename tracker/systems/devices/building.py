"""Designing and building a quantum device."""

from typing import Annotated, Unpack

from tracker.core import pools
from tracker.core.checks import CheckRequest, make_check
from tracker.core.damage import hurt
from tracker.core.decision import Decision
from tracker.core.durations import MONTH
from tracker.core.hooks import Damage
from tracker.core.phrases import omissible, phrase, private, public
from tracker.core.state import Character
from tracker.core.stats import SKILLS, score
from tracker.core.table import Table
from tracker.errors import Refused
from tracker.language.argument_types import Choice, Name, Number, Text
from tracker.language.commands import command
from tracker.record import replace
from tracker.systems.devices.bill import ROLLED, best_science, bill_of
from tracker.systems.devices.state import (
    ADevice,
    Basis,
    BotchSettled,
    Device,
    DeviceDesigned,
    StorageChosen,
    WorkBotched,
)
from tracker.systems.nova import designing, workshop
from tracker.systems.nova.bills import Bill, cost_of
from tracker.systems.nova.designing import Dots, Maker, Origin, TraitName
from tracker.systems.nova.dice_pool import BOTCH, DicePool, dots_of, pool_check
from tracker.systems.nova.quantum import maker_of, require_nova
from tracker.systems.nova.secrecy import design_figure
from tracker.systems.nova.state import (
    BATTERY,
    GRADES,
    RATED,
    FlawAdded,
    ItemBroke,
    ItemFinished,
    TraitFitted,
    WorkRolled,
)
from tracker.text import quote

_EXTRAS = (BATTERY, "health", "soak")
_STORAGE = {
    "plain": "holds the nova's points until they are spent",
    "rechargeable": "the nova regains what it is given",
    "regenerating": "fills by itself",
}
_BOTCHES = {
    "flaw": "one success, and a flaw",
    "different": "it will do something else",
    "explode": "1B for each success so far",
}


@command("device", "device Scanner maker=Mira quantum=2 users=baselines", then="fit {name}")
def device(
    decision: Decision,
    name: Name,
    *,
    maker: Maker,
    quantum: Annotated[Dots, "the device's own"] = 0,
    users: Annotated[
        str, Choice("users", ("maker", "novas", "baselines")), "who can use it"
    ] = "maker",
    extra_months: Annotated[int, Number(0, 1200), "added to its lifespan"] = 0,
    health: Annotated[Dots | None, "health levels of the plain item"] = None,
    soak: Annotated[Dots | None, "soak of the plain item"] = None,
) -> None:
    """Start designing a quantum device. Then fit it, and work on it."""
    require_nova(maker, "design a device")
    designed = DeviceDesigned(name, maker.id, quantum, Basis(users, extra_months, health, soak))
    designing.start_design(decision, decision.create(Device, designed, like=maker), bill_of)


@command(
    "fit",
    "fit Probe power Scan 2 uses=3 effect=2",
    "fit Probe battery 6 kind=regenerating",
    claims=["item"],
    then="fit {item}",
)
def fit(
    decision: Decision,
    item: ADevice,
    what: Annotated[str, Choice("thing to fit", (*RATED, *_EXTRAS))],
    trait: TraitName,
    dots: Annotated[Dots | None, "0 takes it out"] = None,
    *,
    uses: Annotated[Dots, "free uses each scene"] = 0,
    effect: Annotated[Dots, "its effect level"] = 0,
    kind: Annotated[str, Choice("battery", _STORAGE), "of battery"] = "",
    **origin: Unpack[Origin],
) -> None:
    """Add to a device's design, or change what is there."""
    if kind and what != BATTERY:
        raise Refused("kind= is for a battery.")
    if what in _EXTRAS:
        extra = designing.extra_for(decision, item, what, trait, dots, origin, uses, effect)
        if what == BATTERY:
            decision.emit(item, StorageChosen(kind or "plain"))
        designing.refit(decision, item, extra, bill_of)
        return
    if uses and what in ROLLED:
        raise Refused(f"An {what} needs no uses each scene. Leave out uses=.")
    fitting = designing.fitting_for(decision, item, what, trait, dots, origin)
    designing.refit(
        decision, item, TraitFitted(replace(fitting, uses=uses, effect=effect)), bill_of
    )
    if what in ROLLED and fitting.dots and not effect:
        decision.reply.advise(f"With no effect=, no success on {fitting.name} alone will count")


@command("flaw", "flaw Ray minor Whines when charged", claims=["item"])
def flaw(
    decision: Decision, item: ADevice, grade: Annotated[str, Choice("flaw", GRADES)], text: Text
) -> None:
    """Note a device's flaw. It changes no price."""
    decision.emit(item, FlawAdded(grade, text, decision.secret))
    decision.reply.headline("{item} has a {grade} flaw, {text}", item=item, grade=grade, text=text)


@command("work", "work Probe", claims=["item"])
def work(
    decision: Decision,
    item: ADevice,
    *,
    stop: Annotated[bool, "pause, keeping the progress"] = False,
) -> None:
    """Start building a device. The maker rolls as each day passes."""
    if item.status == "botched":
        raise Refused(
            f"{item.name} is botched. First: botch {quote(item.name)} {'|'.join(_BOTCHES)}"
        )
    if stop:
        workshop.stop_work(decision, item)
    else:
        workshop.require_unfinished(item)
        workshop.begin_work(
            decision, item, bill_of(decision, item), decision.seconds("devices.work.period")
        )


def _work_roll(table: Table, item: Device) -> CheckRequest:
    maker = maker_of(table, item)
    name, dots = best_science(table, maker)
    parts = {"Intelligence": score(table, maker, "intelligence"), name.capitalize(): dots}
    pool = DicePool(dots_of(table, maker, "mega-intelligence"), dots)
    label = phrase("{item},", item=item)
    return pool_check(table, maker, "Device work", parts, pool, label=label, also=[SKILLS])


def roll_day(decision: Decision, item: Device, times: int) -> None:
    check = make_check(decision, _work_roll(decision, item))
    if check.outcome == BOTCH:
        decision.emit(item, WorkBotched())
        pick = omissible(private(f". Pick: botch {quote(item.name)} {'|'.join(_BOTCHES)}"))
        decision.reply.interrupt("{item} is botched{pick}", item=item, pick=pick)
    elif check.passed:
        _advance(decision, item, check.total)
    elif item.failures + 1 < decision.number("devices.work.failures"):
        decision.emit(item, WorkRolled(item.progress, item.failures + 1))
        decision.reply.say("{item}: a failure", item=item)
    else:
        decision.emit(item, WorkRolled(0))
        decision.reply.alert("{item} fails again, and is started over", item=item)


def _advance(decision: Decision, item: Device, successes: int) -> None:
    cost = cost_of(item, bill_of(decision, item))
    item = decision.emit(item, WorkRolled(item.progress + successes))
    progress = design_figure(item, f"{successes}: {item.progress} of {cost}")
    decision.reply.say("{item} gains {progress}", item=item, progress=progress)
    if item.progress >= cost:
        _complete(decision, item)
        decision.reply.interrupt("{item} is ready", item=item)


def _complete(decision: Decision, item: Device) -> None:
    def toughness(what: str, given: int | None) -> int:
        base = decision.number(f"devices.base.{what}") if given is None else given
        return base - 1 + item.extra(what)

    basis, cost = item.basis, cost_of(item, bill_of(decision, item))
    months = max(decision.number("devices.lifespan") - item.quantum, 0) + basis.extra_months
    soak, health = max(toughness("soak", basis.soak), 0), max(toughness("health", basis.health), 1)
    workshop.complete(decision, item, ItemFinished(cost, decision.now + months * MONTH, soak))
    if "hp" not in item.pools:
        pools.open_pool(decision, item, "hp", health, health, "built")


@command("finish", "finish Probe", claims=["item"])
def finish(decision: Decision, item: ADevice) -> None:
    """Make a device ready now, at no cost: it was found, or built before tracking began."""
    workshop.require_unfinished(item)
    _complete(decision, item)
    decision.reply.headline("{item} is ready", item=item)


def _any_botched(table: Table) -> bool:
    return any(item.status == "botched" for item in table.things(Device))


@command("botch", "botch Coil flaw Runs hot", "botch Coil explode", applies=_any_botched)
def botch(
    decision: Decision,
    item: ADevice,
    result: Annotated[str, Choice("botch result", _BOTCHES)],
    text: Annotated[Text, "the flaw, or what it does instead"] = "",
) -> None:
    """Pick the result of a botched day's work. Work then goes on, unless it exploded."""
    if item.status != "botched":
        raise Refused(f"{item.name} is not botched: its status is {item.status}.")
    decision.reply.headline("{item}'s botch: {result}", item=item, result=_BOTCHES[result])
    if result == "explode":
        decision.emit(item, ItemBroke("a botch", exploded=True))
        decision.reply.alert(
            "{item} explodes: {blast}, soakable, to anyone nearby",
            item=item,
            blast=public(f"{item.progress}B"),
        )
        if maker := decision.get(item.maker, Character):
            soaked = score(decision, maker, "soak")
            blast = Damage(max(item.progress - soaked, 0), f"{item.name} exploding", "bashing")
            with decision.caused_by(item.id):
                hurt(decision, maker, blast)
        return
    decision.emit(item, BotchSettled(result))
    default = "of the GM's choosing" if result == "flaw" else "does something other than intended"
    item = decision.emit(item, FlawAdded("botch", text or default, decision.secret))
    if result == "flaw":
        _advance(decision, item, 1)


def time_to_finish(table: Table, item: Device, bill: Bill) -> str:
    period = table.seconds("devices.work.period")
    return workshop.expected_time(table, item, bill, _work_roll(table, item), period)
