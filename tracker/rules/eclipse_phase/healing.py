"""Healing on the clock, by a body's own means and by medichines."""

from collections.abc import Iterator
from functools import partial

from tracker import api
from tracker.api import Character, Decision, Table, Thing, phrase, pools
from tracker.rules.eclipse_phase.bodies import WOUNDS, damage_of
from tracker.rules.eclipse_phase.state import Injuries, InjuriesNoted
from tracker.rules.eclipse_phase.swarms.fixers import is_being_fixed

BIOMODS, MEDICHINES = "biomods", "medichines"
TRAITS = (
    api.Trait(BIOMODS, "no for a flat, which heals slowly", api.Form("yes-no"), default=True),
    api.Trait(MEDICHINES, "they heal it, and stop its bleeding", api.Form("yes-no"), default=False),
)
_ROUTINE = "healing:"


def lacks_biomods(table: Table, who: Thing) -> bool:
    is_biomorph = isinstance(who, Character) and not who.traits.get("synth")
    return is_biomorph and not table.trait(who, BIOMODS)


def schedule(table: Table, who: Thing) -> Iterator[api.Routine]:
    """Damage heals first, and then wounds."""
    if not isinstance(who, Character) or not (damage_of(who) or who.balance(WOUNDS)):
        return
    if not table.rule("eclipse-phase.healing") or table.is_dead(who):
        return
    harm, fire = ("damage", _heal) if damage_of(who) else ("wound", _mend)
    for source in _sources(table, who):
        what = api.public("heals" if harm == "damage" else "heals a wound")
        how = pools.pool_words(who, source, " by medichines") if source == MEDICHINES else ()
        label = (*phrase("{who} {what}", who=who, what=what), *api.omissible(how))
        period = table.seconds(f"eclipse-phase.healing.{source}.{harm}")
        yield api.Routine(f"{_ROUTINE}{source}:{harm}", period, label, partial(fire, source))


def _sources(table: Table, who: Character) -> Iterator[str]:
    if not who.traits.get("synth"):
        yield "flat" if lacks_biomods(table, who) else BIOMODS
    # Only one technology heals a body at a time.
    if who.traits.get(MEDICHINES) and not is_being_fixed(table, who):
        yield MEDICHINES


def _reason(who: Character, source: str) -> str | api.Words:
    return pools.pool_words(who, source, source) if source == MEDICHINES else "natural healing"


def _heal(source: str, decision: Decision, who: Character, times: int) -> None:
    _note_healing(decision, who, source)
    dice = str(decision.rule("eclipse-phase.healing.dice"))
    purpose = "Medichines" if source == MEDICHINES else "Natural healing"
    # With no roller, a long wait sums up even a player's rolls.
    made, working = api.roll(decision, dice, purpose, quiet=True)
    shown = pools.pool_words(who, "hp", f" {dice}: {working}")
    decision.reply.say("{who} heals{shown}", who=who, shown=api.omissible(shown))
    pools.gain(decision, who, "hp", max(made.total, 0), _reason(who, source), api.Heading.RECOVERED)
    for effect in () if decision.fresh(who).down else who.effects_named("Unconscious"):
        if not (effect.ends or effect.until):
            api.end_effect(decision, who, effect.key, "healed")


def _mend(source: str, decision: Decision, who: Character, times: int) -> None:
    _note_healing(decision, who, source)
    pools.post(decision, who, WOUNDS, -1, api.Heading.RECOVERED, _reason(who, source))


def injuries(table: Table, who: Thing) -> Injuries:
    """Until an event says otherwise, its injuries date from when they began to heal."""
    began = (at for key, (at, _) in who.cycles.items() if key.startswith(_ROUTINE))
    return who.part(Injuries) or Injuries(min(began, default=table.now))


def note_injuries(decision: Decision, who: Thing, noted: Injuries) -> None:
    if decision.fresh(who).part(Injuries) != noted:
        decision.emit(who, InjuriesNoted(noted))


def _note_healing(decision: Decision, who: Character, source: str) -> None:
    known = injuries(decision, who)
    note_injuries(decision, who, Injuries(known.at, known.treated or source == MEDICHINES))


def on_injury(decision: Decision, who: Character) -> None:
    """A new injury may have first aid of its own."""
    if injuries(decision, who) != Injuries(decision.now):
        note_injuries(decision, who, Injuries(decision.now))
