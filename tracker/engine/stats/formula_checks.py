"""Refusing a change that would leave a sheet with a formula that cannot be worked out."""

from tracker.engine.deciding.table import Table
from tracker.engine.state.things import Thing
from tracker.engine.stats.formulas import is_formula
from tracker.engine.stats.resolver import is_numeric, stat
from tracker.errors import Refused


def check_formulas(table: Table, thing: Thing, before: Table) -> None:
    """Refuse a sheet with a formula that cannot be worked out, unless it was so before.

    One that a change elsewhere has broken must not block every later change to this sheet.
    """
    probe = table.unnoted()
    names = [name for name, value in thing.traits.items() if is_formula(value)]
    modifiers = (each for effect in thing.effects.values() for each in effect.terms.modifiers)
    names += (each.stat for each in modifiers if isinstance(each.amount, str))
    for name in dict.fromkeys(names):
        if is_numeric(probe, thing, name):
            try:
                stat(probe, thing, name)
            except Refused:
                if not _failed_already(before.unnoted(), thing, name):
                    raise


def _failed_already(before: Table, thing: Thing, name: str) -> bool:
    was = before.get(thing.id, Thing)
    if was and name in was.traits and was.traits[name] == thing.traits.get(name):
        try:
            stat(before, was, name)
        except Refused:
            return True
    return False
