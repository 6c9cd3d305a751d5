"""Formulas name things, so they follow a thing to its new name."""

from tracker.engine.deciding.decision import Decision
from tracker.engine.events.things import Renamed, TraitSet
from tracker.engine.state.prepared import Template
from tracker.engine.state.things import Thing
from tracker.engine.stats.formulas import is_formula, references
from tracker.engine.stats.resolver import is_numeric
from tracker.errors import Refused
from tracker.text import canonical


def on_renamed(decision: Decision, thing: Thing, event: Renamed) -> None:
    old = decision.before.get(thing.id, Thing)
    if old is None:
        return
    for holder in (*decision.things(Thing), *decision.things(Template)):
        formulas = {key: str(value) for key, value in holder.traits.items() if is_formula(value)}
        for key, formula in formulas.items():
            text = _renamed(formula, old.name, event.name)
            if text != formula and is_numeric(decision, holder, key):
                decision.emit(holder, TraitSet(key, text))


def _renamed(formula: str, old: str, new: str) -> str:
    try:
        found = [ref for ref in references(formula) if canonical(ref.owner) == canonical(old)]
    except Refused:
        return formula
    for ref in reversed(found):
        formula = f'{formula[: ref.start]}@"{new}".{ref.stat}{formula[ref.end :]}'
    return formula
