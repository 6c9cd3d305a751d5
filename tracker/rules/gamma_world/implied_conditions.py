"""Conditions that follow from someone's state, with no effect on the sheet to show them."""

from collections.abc import Iterator

from tracker import api
from tracker.api import Character, Table, Thing, replace
from tracker.rules.gamma_world.sheet import scores_at_zero
from tracker.rules.gamma_world.state import hero


def modifiers(table: Table, who: Thing) -> Iterator[api.Modifier]:
    if isinstance(who, Character):
        if who.balance("hp") < 0 and not hero(who).awake:
            yield from _as_if(table, "Unconscious")
        elif scores_at_zero(who):
            yield from _as_if(table, "Helpless")
    if _is_flat_footed(table, who):
        yield from _as_if(table, "Flat-footed")


def _as_if(table: Table, condition: str) -> Iterator[api.Modifier]:
    return (replace(each, source=condition) for each in api.condition(table, condition).modifiers)


def _is_flat_footed(table: Table, who: Thing) -> bool:
    """Everyone is, from the start of a fight until their first turn."""
    fight = table.fight
    if fight.round != 1 or not (slots := fight.slots_of(who.id)):
        return False
    if any(slot.acted or who.id in slot.sitting_out for slot in slots):
        return False
    is_in_force = bool(table.rule("gamma-world.flat-footed"))
    return is_in_force and not table.ruleset.immunity_among(who, "Flat-footed")
