"""Changing the traits of anything, and taking things off a sheet."""

from typing import Annotated

from tracker.engine.deciding.decision import Decision
from tracker.engine.events.things import Disarmed, PowerSet, TraitUnset
from tracker.engine.sheets.changes import changed_name
from tracker.engine.sheets.fields import field_value, lazy_fields
from tracker.engine.state.prepared import HIT_DICE
from tracker.engine.state.things import Thing, powers_of, weapons_of
from tracker.engine.state.values import spelled
from tracker.engine.stats import pools
from tracker.engine.stats.formula_checks import check_formulas
from tracker.errors import Refused
from tracker.language.arguments.settings import apply_settings, traits_for
from tracker.language.arguments.stats import SheetEntry
from tracker.language.arguments.things import Sheets, names_of
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.loose import takes
from tracker.text import quote, slug

_MOST_LISTED = 12


@command(
    "set",
    "set Vex level=6",
    "set Vex hp.max+=6",
    "set Raider-* hidden=yes",
    wordings=[
        Wording(
            "set, setattr, change, update, edit, stat, is, =",
            needs="traits",
            spare="to, =, stat, score, skill",
            takes={"traits": takes.keys_and_values},
        ),
        Wording(needs="traits"),
        Wording(needs="traits", takes={"traits": takes.scores_and_values}, doubtful=True),
    ],
    tasks="stat, edit, level",
)
def set_traits(
    decision: Decision, who: Sheets, *traits: Annotated[tuple[str, str], traits_for(None)]
) -> None:
    """Change traits of anything. KEY+=N and KEY-=N change a number by that much.

    A pool's name corrects its balance, and POOL.max sets its maximum.
    """
    if not traits:
        setting = "hidden=yes" if decision.secret else "key=value"
        raise Refused(f"Set what? Write: set {quote(who[0].name)} {setting}")
    names = [changed_name(decision, who[0], key) for key, _ in traits]
    before = [_values(decision, each, names) for each in who]
    apply_settings(decision, who, traits)
    alike: dict[str, list[Thing]] = {}
    for each, old in zip(who, before, strict=True):
        new = _values(decision, decision.fresh(each) or each, names)
        changes = map(_change, names, (text for _, text in traits), old, new)
        alike.setdefault(", ".join(changes), []).append(each)
    first, *rest = (f"{names_of(things)}: {changes}" for changes, things in alike.items())
    decision.reply.answer(first)
    decision.reply.advise(*rest[:_MOST_LISTED])
    if rest[_MOST_LISTED:]:
        decision.reply.advise(f"{len(rest) - _MOST_LISTED} more")


def _values(decision: Decision, thing: Thing, names: list[str]) -> list[str]:
    """What the sheet says under each name, before modifiers, or else what stands in for that."""
    written = thing.traits | {n: pool for n, pool in thing.pools.items() if not pool.trait}
    if HIT_DICE in written:
        written["hp"] = written[HIT_DICE]
    others = {} if written.keys() >= set(names) else lazy_fields(decision.unnoted(), thing)
    return [spelled(written[n] if n in written else field_value(others.get(n))) for n in names]


def _change(name: str, typed: str, old: str, new: str) -> str:
    if old == new == spelled(None):
        # Its system keeps it under other names, as `armor=4/2` is two pools.
        return f"{name} {typed}"
    return f"{name} {new}, as it was" if old == new else f"{name} {old} → {new}"


@command("unset", "unset Vex level")
def unset(decision: Decision, who: Sheets, name: Annotated[str, SheetEntry()]) -> None:
    """Take a trait, a pool, a weapon or a power off a sheet."""
    key = decision.ruleset.full_name(name)
    had = [holder for holder in who if _unset(decision, holder, key)]
    if not had:
        known = (each for holder in who for each in SheetEntry.of(holder))
        raise Refused.unknown(f"trait, pool or weapon of {names_of(who)} called", name, known)
    decision.reply.answer(f"{names_of(had)}: no {key} any more")


def _unset(decision: Decision, holder: Thing, key: str) -> bool:
    trait = decision.ruleset.traits_of(type(holder)).get(key)
    if holder.is_counter(key):
        if decision.ruleset.pool_type(key).permanent:
            raise Refused(f"The rules need {holder.name}'s {key}. Use adjust to empty it.")
        pools.close(decision, holder, key)
        if key in holder.traits:
            decision.emit(holder, TraitUnset(key))
        if key == "hp" and HIT_DICE in holder.traits:
            decision.emit(holder, TraitUnset(HIT_DICE))
    elif key in holder.traits:
        if trait and trait.assign:
            raise Refused(f"The rules need {holder.name}'s {key}. Use set to change it.")
        decision.emit(holder, TraitUnset(key))
    elif key in weapons_of(holder):
        decision.emit(holder, Disarmed(key))
    elif power := powers_of(holder).get(slug(key)):
        decision.secret |= power.secret
        decision.emit(holder, PowerSet(slug(key)))
    else:
        return False
    check_formulas(decision, decision.fresh(holder), decision.before)
    return True
