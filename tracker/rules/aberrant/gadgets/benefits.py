"""What gadgets add to a sheet: augments, an amplifier, armour, and their flaws' modifiers."""

from collections.abc import Collection, Iterator

from tracker import api
from tracker.api import Actor, Character, Decision, Table, Thing, quote, replace
from tracker.rules.aberrant.gadgets.state import Gadget
from tracker.rules.aberrant.nova.quantum import is_nova
from tracker.rules.aberrant.nova.soak import BASHING, LETHAL
from tracker.rules.aberrant.nova.state import BATTERY, QUANTUM_POOL


def _working_for(table: Table, who: Thing) -> list[Gadget]:
    """The usable gadgets that someone is, owns or has imprinted."""
    id, gadgets = who.id, table.things(Gadget)
    return [g for g in gadgets if (id in g.imprints or id in (g.owner, g.id)) and g.usable]


def modifiers(table: Table, who: Thing) -> list[api.Modifier]:
    given = []
    for item in _working_for(table, who) if isinstance(who, (Character, Gadget)) else ():
        if found := [each for each in _given_to(who, item) if each.amount]:
            # A roll's working shows these, so it is concealed with the item and its secrets.
            table.referenced.setdefault(api.GM_ONLY if item.secret_design else item.id, set())
            given += found
    return given


def augmented(table: Table, who: Thing) -> Iterator[str]:
    """The stats that gadgets augment. A sheet shows them even if unset."""
    for item in _working_for(table, who) if isinstance(who, Character) else ():
        if item.serves(who.id):
            yield from (each.stat for each in _augments(who, item))


def _given_to(who: Thing, item: Gadget) -> Iterator[api.Modifier]:
    if item.shape.armor and item.owner == who.id:
        for track, soak in zip((BASHING, LETHAL), item.shape.soak, strict=True):
            yield api.Modifier(f"{track}-soak", soak, item.name)
    if item.serves(who.id):
        yield from _augments(who, item)
    if item.serves(who.id) or (who.id == item.id and item.autonomous):
        for number, drawback in enumerate(item.drawbacks, 1):
            source = f"{item.name} flaw {number}"
            yield from (replace(each, source=source) for each in drawback.modifiers)


def _augments(who: Thing, item: Gadget) -> Iterator[api.Modifier]:
    on_sheet = {api.slug(key): key for key in who.traits}
    for each in item.fittings.values():
        if each.augments:
            yield api.Modifier(on_sheet.get(each.key, each.key), each.dots, item.name)
    if item.extra("amplifier") and is_nova(who):
        yield api.Modifier("quantum", item.extra("amplifier"), item.name)


def remind_of_surcharge(decision: Decision, who: Thing, rolled: Collection[str]) -> None:
    """A roll from the sheet may draw on an augment that has no battery behind it."""
    for item in _working_for(decision, who):
        if item.serves(who.id) and not item.extra(BATTERY):
            augments = (each for each in item.fittings.values() if each.augments)
            if drawn := next((a for a in augments if a.key.removeprefix("mega-") in rolled), None):
                cost = decision.number("gadgets.use.surcharge")
                decision.reply.advise(
                    f"{item.name} has no battery, so drawing on its {drawn.name} costs:"
                    f" spend {quote(who.name)} {QUANTUM_POOL} {cost}"
                )


def status(table: Table, item: Actor) -> api.Status | None:
    """An autonomous gadget acts only while it works."""
    is_idle = isinstance(item, Gadget) and item.autonomous and item.down
    return api.Status("out of action") if is_idle else None
