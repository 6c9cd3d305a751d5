"""Designing a quantum device."""

from typing import Annotated, Unpack

from tracker.api import Choice, Decision, Name, Number, Refused, Text, command, replace
from tracker.rules.aberrant.devices.bill import bill_of
from tracker.rules.aberrant.devices.state import (
    ROLLED,
    USERS,
    Basis,
    Device,
    DeviceDesigned,
    StorageChosen,
)
from tracker.rules.aberrant.devices.using import trait_keys
from tracker.rules.aberrant.nova import arguments, designing
from tracker.rules.aberrant.nova.arguments import Dots, FittedTrait, Origin, TraitName
from tracker.rules.aberrant.nova.quantum import quantum_of
from tracker.rules.aberrant.nova.starting import designer, start_design
from tracker.rules.aberrant.nova.state import (
    BATTERY,
    GRADES,
    RATED,
    Fitting,
    FlawAdded,
    TraitFitted,
)

_PRODIGIES = ("engineering", "scientific", "medical")
_STORAGE = {
    "plain": "holds the nova's points until they are spent",
    "rechargeable": "the nova regains what it is given",
    "regenerating": "fills by itself",
}


@command("device", "device Scanner maker=Mira quantum=2 users=baselines", then="fit {name}")
def device(
    decision: Decision,
    name: Name,
    *,
    maker: arguments.Maker = None,
    quantum: Annotated[Dots | None, "the device's own; 0 unless given"] = None,
    users: Annotated[str, Choice("users", USERS), "who can use it; its maker unless given"] = "",
    extra_months: Annotated[int | None, Number(0, 1200), "added to its lifespan"] = None,
    health: Annotated[Dots | None, "health levels of the plain item"] = None,
    soak: arguments.PlainSoak = None,
    prodigy: Annotated[
        str,
        Choice("prodigy", _PRODIGIES),
        "the Prodigy enhancement that so advanced a device needs",
    ] = "",
    like: Annotated[Device | None, "a device whose design to copy"] = None,
) -> None:
    """Start designing a device, with its maker= or like= another. Then fit it, and work on it."""
    maker, usual = designer(decision, maker, like, Device.TAG), like.basis if like else Basis()
    bashing, lethal = soak or (usual.soak, usual.lethal_soak)
    basis = Basis(
        users or usual.users,
        usual.extra_months if extra_months is None else extra_months,
        usual.health if health is None else health,
        bashing,
        None if lethal == bashing else lethal,
        prodigy or usual.prodigy,
    )
    if quantum is None:
        quantum = like.quantum if like else 0
    item = decision.create(Device, DeviceDesigned(name, maker.id, quantum, basis), like=maker)
    if like:
        decision.emit(item, StorageChosen(like.storage))
    start_design(decision, item, bill_of, like)
    if not basis.prodigy and quantum >= quantum_of(decision, maker):
        decision.reply.advise("If so advanced a device needs a Prodigy enhancement, add prodigy=")


@command(
    "fit",
    "fit Probe power Scan 2 known=2 uses=3 effect=2 pool=perception+awareness",
    "fit Probe battery 6 kind=regenerating",
    claims=["item"],
    then="fit {item}",
)
def fit(
    decision: Decision,
    item: Device,
    what: Annotated[str, Choice("thing to fit", (*RATED, *Device.EXTRAS))],
    trait: TraitName,
    dots: Annotated[Dots | None, "0 takes it out"] = None,
    *,
    uses: Annotated[Dots, "free uses each scene"] = 0,
    effect: Annotated[Dots, "its effect level"] = 0,
    split: Annotated[Dots | None, "how many of a power's effect levels stand for Quantum"] = None,
    pool: Annotated[str, FittedTrait("dexterity+firearms"), "the traits that a power rolls"] = "",
    users: Annotated[str, Choice("users", USERS), "who can use it, if not as the device"] = "",
    kind: Annotated[str, Choice("battery", _STORAGE), "of battery"] = "",
    **origin: Unpack[Origin],
) -> None:
    """Add to a device's design, or change what is there."""
    if kind and what != BATTERY:
        raise Refused("kind= is for a battery.")
    if what in Device.EXTRAS:
        extra = designing.extra_for(
            decision, item, what, trait, dots, origin, uses, effect, split, pool, users
        )
        if what == BATTERY:
            decision.emit(item, StorageChosen(kind or "plain"))
        designing.refit(decision, item, extra, bill_of)
        return
    if uses and what in ROLLED:
        raise Refused(f"An {what} needs no uses each scene. Leave out uses=.")
    if pool and what in ROLLED:
        raise Refused(f"An {what} is part of a power's pool, and has none. Leave out pool=.")
    if split is not None and what != "power":
        raise Refused("split= is for a power.")
    decision.require(
        what != "attribute" or origin.get("source", "own") == "own",
        "A device's attributes cannot be studied. Leave out source=.",
    )
    if "known" in origin and origin.get("source", "own") != "own":
        decision.reply.no_effect("known=", "a device's study is limited by its maker")
    fitting = designing.fitting_for(decision, item, what, trait, dots, origin)
    split = min(fitting.least_quantum, effect) if split is None else split
    if split > effect:
        raise Refused(f"split={split} is more than its effect level. Add effect={split}.")
    fitting = replace(
        fitting, uses=uses, effect=effect, split=split, pool=trait_keys(pool), users=users
    )
    designing.refit(decision, item, TraitFitted(fitting), bill_of)
    if fitting.dots:
        _advise_on_pool(decision, item, fitting)


def _advise_on_pool(decision: Decision, item: Device, fitting: Fitting) -> None:
    if fitting.kind in ROLLED and not fitting.effect:
        decision.reply.advise(f"With no effect=, no success on {fitting.name} alone will count")
    if lacking := [key for key in fitting.pool if key not in item.fittings]:
        decision.reply.advise(
            f"Its pool has no dice from {' or '.join(lacking)} until you fit some"
        )


@command("flaw", "flaw Ray minor Whines when charged", claims=["item"])
def flaw(
    decision: Decision, item: Device, grade: Annotated[str, Choice("flaw", GRADES)], text: Text
) -> None:
    """Note a device's flaw. It changes no price."""
    decision.emit(item, FlawAdded(grade, text, decision.secret))
    decision.reply.headline("{item} has a {grade} flaw, {text}", item=item, grade=grade, text=text)
    decision.reply.no_effect("The flaw", "on a device it is only a note")
