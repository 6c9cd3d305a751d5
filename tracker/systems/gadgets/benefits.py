"""What gadgets add to a sheet: augments, an amplifier, armour, and their flaws' modifiers."""

from collections.abc import Collection, Iterator

from tracker.core.decision import Decision
from tracker.core.hooks import Status
from tracker.core.state import Actor, Character, Modifier, Thing
from tracker.core.table import Table
from tracker.record import replace
from tracker.systems.gadgets.state import Gadget
from tracker.systems.nova.quantum import is_nova
from tracker.systems.nova.state import BATTERY, QUANTUM_POOL
from tracker.text import quote, slug


def _working(table: Table) -> list[Gadget]:
    # Every stat comes through here, so this skips the sorting that `things` does.
    return [each for each in table.states.values() if type(each) is Gadget and each.usable]


def modifiers(table: Table, who: Thing) -> Iterator[Modifier]:
    if isinstance(who, Gadget) and who.shape.autonomous:
        yield from _of_flaws(table, who)
    for item in _working(table) if isinstance(who, Character) else ():
        if item.shape.armor and item.owner == who.id:
            for track, soak in zip(("bashing", "lethal"), item.shape.soak, strict=True):
                yield Modifier(f"{track}-soak", soak, _source(table, item, secret=False))
        if item.serves(who.id):
            yield from _augments(table, who, item)
            yield from _of_flaws(table, item)


def augmented(table: Table, who: Thing) -> Iterator[str]:
    for item in _working(table) if isinstance(who, Character) else ():
        if item.serves(who.id):
            yield from (each.stat for each in _augments(table, who, item))


def _augments(table: Table, who: Thing, item: Gadget) -> Iterator[Modifier]:
    on_sheet = {slug(key): key for key in who.traits}
    for each in item.fittings.values():
        if each.augments:
            stat = on_sheet.get(each.key, each.key)
            yield Modifier(stat, each.dots, _source(table, item, secret=each.secret))
    if item.extra("amplifier") and is_nova(who):
        source = _source(table, item, secret=item.secret_design)
        yield Modifier("quantum", item.extra("amplifier"), source)


def _of_flaws(table: Table, item: Gadget) -> Iterator[Modifier]:
    for number, drawback in enumerate(item.drawbacks, 1):
        source = f"{_source(table, item, secret=drawback.secret)} flaw {number}"
        yield from (replace(each, source=source) for each in drawback.modifiers)


def _source(table: Table, item: Gadget, *, secret: bool) -> str:
    """A modifier's label shows in its bearer's rolls, so it does not name what is concealed."""
    return f"item {item.id}" if secret or table.is_concealed(item) else item.name


def remind_of_surcharge(decision: Decision, who: Thing, rolled: Collection[str]) -> None:
    """A roll from the sheet may draw on an augment that has no battery behind it."""
    for item in _working(decision):
        if item.serves(who.id) and not item.extra(BATTERY):
            augments = (each for each in item.fittings.values() if each.augments)
            if drawn := next((a for a in augments if a.key.removeprefix("mega-") in rolled), None):
                cost = decision.number("gadgets.use.surcharge")
                decision.reply.advise(
                    f"{item.name} has no battery, so drawing on its {drawn.name} costs:"
                    f" spend {quote(who.name)} {QUANTUM_POOL} {cost}"
                )


def status(table: Table, item: Actor) -> Status | None:
    """An autonomous gadget acts only while it works."""
    is_idle = isinstance(item, Gadget) and item.shape.autonomous and item.down
    return Status("out of action") if is_idle else None
