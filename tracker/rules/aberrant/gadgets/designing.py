"""Designing a gadget."""

from typing import Annotated, Unpack

from tracker.api import Choice, Decision, Name, Number, Refused, Text, command, replace
from tracker.rules.aberrant.gadgets.bill import bill_of
from tracker.rules.aberrant.gadgets.state import Gadget, GadgetDesigned, Shape
from tracker.rules.aberrant.nova import designing
from tracker.rules.aberrant.nova.arguments import Dots, Maker, Origin, PlainSoak, TraitName
from tracker.rules.aberrant.nova.starting import designer, start_design
from tracker.rules.aberrant.nova.state import RATED, TraitFitted

_CONCEAL = {
    "n": "cannot be hidden",
    "o": "under an overcoat",
    "j": "under a jacket",
    "p": "in a pocket",
}
_LOOKS = ("fitting", "vague", "unrelated")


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
    like: Annotated[Gadget | None, "a gadget whose design to copy"] = None,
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
    for flag, given in (("autonomous", autonomous), ("secure", secure), ("armor", armor)):
        if like and given and getattr(usual, flag):
            decision.reply.no_effect(flag, f"the copy has that from {like.name}")
    if quantum is None:
        quantum = like.quantum if like else 0
    item = decision.create(Gadget, GadgetDesigned(name, maker.id, quantum, shape), like=maker)
    start_design(decision, item, bill_of, like)
    if like and (like.extra("amplifier") or any(each.augments for each in like.fittings.values())):
        _require_may_augment(decision, item)


def _require_may_augment(decision: Decision, item: Gadget) -> None:
    decision.require(not item.autonomous, "An autonomous gadget cannot augment.")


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
    item: Gadget,
    what: Annotated[str, Choice("thing to fit", (*RATED, "body", *Gadget.EXTRAS))],
    trait: TraitName,
    dots: Annotated[Dots | None, "0 takes it out"] = None,
    *,
    augment: Annotated[bool, "adds to the user's own, at double the price"] = False,
    **origin: Unpack[Origin],
) -> None:
    """Add to a gadget's design, or change what is there."""
    if augment or what == "amplifier":
        _require_may_augment(decision, item)
    if what in Gadget.EXTRAS:
        extra = designing.extra_for(
            decision, item, what, trait, dots, origin, augment and what != "amplifier"
        )
        designing.refit(decision, item, extra, bill_of)
    elif origin.get("source", "own") != "own" and what not in Gadget.LEARNED:
        raise Refused(f"A gadget's {what} needs no study, so leave out source=.")
    else:
        fitting = designing.fitting_for(decision, item, what, trait, dots, origin)
        designing.refit(decision, item, TraitFitted(replace(fitting, augments=augment)), bill_of)
