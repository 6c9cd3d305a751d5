"""Imprinting, and keeping a gadget whole."""

from collections.abc import Iterator
from functools import partial
from math import ceil
from typing import Annotated

from tracker import api
from tracker.api import Character, Decision, Refused, Table, Thing, phrase, quote
from tracker.rules.aberrant.gadgets.bill import upkeep
from tracker.rules.aberrant.gadgets.state import (
    Gadget,
    GadgetImprinted,
    GadgetStabilized,
    GadgetUnimprinted,
    Imprint,
    ImprintBegan,
)
from tracker.rules.aberrant.nova.quantum import hold, is_nova, quantum_of, release
from tracker.rules.aberrant.nova.secrecy import design_figure
from tracker.rules.aberrant.nova.state import BATTERY, QUANTUM_POOL, WILLPOWER, ItemBroke
from tracker.rules.aberrant.nova.using import require_usable
from tracker.rules.aberrant.nova.wrecking import wreck


def imprinted_by(table: Table, who: Thing) -> list[Gadget]:
    return [gadget for gadget in table.things(Gadget) if who.id in gadget.imprints]


def imprint_limit(table: Table, who: Thing) -> int:
    return quantum_of(table, who) + table.number("gadgets.imprint.extra")


@api.command(
    "imprint",
    "imprint Vex Lance unmaintained permitted",
    players=True,
    consent=["permitted", "already"],
)
def imprint(
    decision: Decision,
    who: Character,
    item: Gadget,
    *,
    unmaintained: Annotated[bool, "pay no upkeep, and let it break"] = False,
    permitted: Annotated[bool, "the maker of a secure gadget agrees"] = False,
    already: Annotated[bool, "it takes no time: it is on the sheet"] = False,
) -> None:
    """Attune someone to a gadget. Unless it is stabilized, they pay its upkeep."""
    require_usable(item)
    if not already:
        decision.require_able(who)
    old = item.imprints.get(who.id)
    maintains = not (unmaintained or item.permanent)
    if old and (old.maintains or not maintains):
        raise Refused(f"{who.name} is imprinted on {item.name} already.")
    if old is None:
        _check_may_imprint(decision, who, item, permitted)
    if not (is_nova(who) or item.extra(BATTERY) or item.autonomous):
        _warn_of_no_battery(decision, who, item, pays=maintains)
    pool, held = _pay_upkeep(decision, who, item) if maintains else ("", 0)
    seconds = item.quantum * decision.seconds("gadgets.imprint.time")
    if already and (old or item.autonomous or not seconds):
        decision.reply.no_effect("already", "this imprint needs no more time")
    if permitted and (old or not item.shape.secure or who.id == item.maker):
        decision.reply.no_effect("permitted", f"{who.name} needs no permission")
    if unmaintained and item.permanent:
        decision.reply.no_effect("unmaintained", f"{item.name} is permanent")
    if old:
        seconds = (old.ready_at or decision.now) - decision.now
    elif already or item.autonomous:
        seconds = 0
    decision.emit(
        item, ImprintBegan(who.id, Imprint(maintains, pool, held, decision.now + seconds))
    )
    if not seconds:
        decision.emit(item, GadgetImprinted(who.id))
    if not item.imprints and item.owner != who.id and not item.autonomous:
        decision.emit(item, api.OwnerChanged(who.id))
    wait = api.omissible(api.figure(item, f", in {api.span(seconds)}")) if seconds else ()
    decision.reply.headline("{who} imprints on {item}{wait}", who=who, item=item, wait=wait)


def _pay_upkeep(decision: Decision, who: Character, item: Gadget) -> tuple[str, int]:
    """A nova ties up quantum, and a baseline Willpower. Gives the pool, and the points held."""
    pool, cost = QUANTUM_POOL, upkeep(decision, item)
    if not is_nova(who):
        pool, cost = WILLPOWER, ceil(cost / decision.number("gadgets.upkeep.per-willpower"))
    with decision.caused_by(item.id):
        held = hold(decision, who, pool, cost, phrase("upkeep of {item}", item=item))
    decision.reply.say(
        "Upkeep {upkeep} ties up {held}",
        upkeep=design_figure(item, upkeep(decision, item)),
        held=api.figure(who, f"{held} {pool}"),
    )
    return pool, held


def _warn_of_no_battery(decision: Decision, who: Character, item: Gadget, *, pays: bool) -> None:
    decision.reply.ask_ruling(
        f"{who.name} is a baseline, and cannot use {item.name} until it has a battery:"
        f" fit {quote(item.name)} battery N force",
        about=[item],
    )
    if pays:
        decision.reply.warn_of_loss(
            f"Willpower, for a gadget with no battery for {who.name} to use"
        )


def _check_may_imprint(decision: Decision, who: Character, item: Gadget, permitted: bool) -> None:
    decision.require(
        not item.shape.secure or permitted or who.id == item.maker,
        f"{item.name} is secure. If {decision.name_of(item.maker)} agrees, add permitted.",
    )
    held, most = imprinted_by(decision, who), imprint_limit(decision, who)
    decision.require(
        len(held) < most,
        f"Over the limit on imprints: {len(held) + 1}, and the most for {who.name} is {most}."
        f" Unimprint from {api.listing(gadget.name for gadget in held)}.",
    )


@api.command("unimprint", "unimprint Mira Lance", players=True)
def unimprint(decision: Decision, who: Character, item: Gadget) -> None:
    """Let go of a gadget. The maximum that it held comes back, but not the points."""
    if who.id not in item.imprints:
        raise Refused(f"{who.name} is not imprinted on {item.name}.")
    _let_go(decision, item, who.id)
    decision.reply.headline("{who} unimprints from {item}", who=who, item=item)


def _let_go(decision: Decision, item: Gadget, user: str) -> None:
    _give_back(decision, item, user)
    item = decision.emit(item, GadgetUnimprinted(user))
    if item.usable and not item.maintained:
        decision.reply.alert("Nobody maintains {item}, so it breaks when the scene ends", item=item)


def _give_back(decision: Decision, item: Gadget, user: str) -> None:
    held = item.imprints[user]
    release(decision, user, held.pool, held.held)


@api.command("stabilize", "stabilize Lance", players=True, doer="item", consent=["item"])
def stabilize(decision: Decision, item: Gadget) -> None:
    """The maker gives up the upkeep for good, from pool and maximum. The gadget never expires."""
    require_usable(item)
    if item.permanent:
        raise Refused(f"{item.name} is permanent already.")
    maker = decision.get(item.maker, Character)
    if maker is None:
        raise Refused(f"Only its maker can stabilize {item.name}, and they have been removed.")
    decision.require_able(maker)
    for user in item.imprints:
        _give_back(decision, item, user)
    cost, reason = upkeep(decision, item), phrase("stabilizing {item}", item=item)
    with decision.caused_by(item.id):
        cost = hold(decision, decision.fresh(maker), QUANTUM_POOL, cost, reason)
    decision.emit(item, GadgetStabilized())
    paid = api.omissible(api.figure(maker, f", for {cost} quantum"))
    decision.reply.headline("{who} makes {item} permanent{paid}", who=maker, item=item, paid=paid)


def schedule(table: Table, item: Gadget) -> Iterator[api.Due | api.UntimedNotice]:
    if not item.usable:
        return
    for user, each in item.imprints.items():
        if each.ready_at is not None:
            label = phrase("{who} is imprinted on {item}", who=table.state(user), item=item)
            yield api.Due.at(f"imprint:{user}", each.ready_at, label, partial(_imprinted, user))
    if item.expires is not None:
        yield api.Due.at("expires", item.expires, phrase("{item} runs out", item=item), _expire)
    if not item.maintained:
        yield api.UntimedNotice("scene", phrase("{item} breaks", item=item))


def _imprinted(user: str, decision: Decision, item: Gadget) -> None:
    decision.emit(item, GadgetImprinted(user))


def _expire(decision: Decision, item: Gadget) -> None:
    wreck(decision, item, "its months have run out")


def on_scene_ended(decision: Decision, story: api.Story, event: api.SceneEnded) -> None:
    for item in decision.things(Gadget):
        if item.usable and not item.maintained:
            decision.reply.warn_of_loss(f"{item.name}, which nobody maintains")
            with decision.caused_by(item.id):
                wreck(decision, item, "nobody maintained it")


def on_broke(decision: Decision, item: Thing, event: ItemBroke) -> None:
    for user in item.imprints if isinstance(item, Gadget) else ():
        _let_go(decision, decision.state(item.id), user)


def on_removed(decision: Decision, thing: Thing, event: api.Removed) -> None:
    if isinstance(thing, Gadget):
        for user in thing.imprints:
            _give_back(decision, thing, user)
    elif isinstance(thing, Character):
        for item in imprinted_by(decision, thing):
            _let_go(decision, item, thing.id)
