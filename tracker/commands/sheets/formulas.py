"""Formulas name things, so they follow a thing to its new name."""

from functools import partial
from typing import TypeVar

from tracker.commands.afflictions.state import AfflictionChanged, afflictions
from tracker.engine.deciding.decision import Decision
from tracker.engine.events.things import Armed, Renamed, TraitSet
from tracker.engine.state.things import Thing, weapons_of
from tracker.engine.stats.formulas import is_formula, references
from tracker.engine.stats.resolver import is_numeric
from tracker.errors import Refused
from tracker.structs import replace
from tracker.text import canonical

T = TypeVar("T")


def on_renamed(decision: Decision, thing: Thing, event: Renamed) -> None:
    old = decision.before.get(thing.id, Thing)
    if old is None:
        return
    follow = partial(with_owner, old=old.name, new=event.name)
    for holder in decision.things_and_templates(Thing):
        for key, value in holder.traits.items():
            if (text := follow(value)) != value and is_numeric(decision, holder, key):
                decision.emit(holder, TraitSet(key, text))
        for key, held in weapons_of(holder).items():
            formulas = {name: follow(getattr(held, name)) for name in ("attack", "damage", "plus")}
            weapon = replace(held, **formulas, further=tuple(map(follow, held.further)))
            if weapon != held:
                decision.emit(holder, Armed(key, weapon))
        for key, each in afflictions(holder).items():
            if (damage := follow(each.damage)) != each.damage:
                decision.emit(holder, AfflictionChanged(key, replace(each, damage=damage)))


def with_owner(value: T, old: str, new: str) -> T | str:
    """A formula with `@new.STAT` for each `@old.STAT`. Any other value is left as it is."""
    if not is_formula(value):
        return value
    formula = str(value)
    try:
        found = [ref for ref in references(formula) if canonical(ref.owner) == canonical(old)]
    except Refused:
        return formula
    for ref in reversed(found):
        formula = f'{formula[: ref.start]}@"{new}".{ref.stat}{formula[ref.end :]}'
    return formula
