"""Weapons, taking things off a sheet, and asking why a stat is what it is."""

from collections.abc import Iterator
from typing import Annotated

from tracker.core import pools
from tracker.core.decision import Decision
from tracker.core.events.pools import Heading, PoolClosed, PoolCorrected
from tracker.core.events.things import Armed, Disarmed, Renamed, TraitSet, TraitUnset
from tracker.core.formula_checks import check_formulas
from tracker.core.formulas import is_formula, references
from tracker.core.hooks import Section
from tracker.core.initiative import INITIATIVE, initiative_dice
from tracker.core.prepared import HIT_DICE, Template
from tracker.core.state import Actor, Thing, Weapon
from tracker.core.stats import is_numeric, rating, stat
from tracker.core.views import lazy_fields, weapon_terms
from tracker.errors import Refused, unknown
from tracker.language.argument_types import KindOfDamage, Label, Positive
from tracker.language.commands import Mode, command
from tracker.language.held_types import APool
from tracker.language.names import ASheet, Several, Sheets, names_of
from tracker.language.registry import initiative_die, registry_of
from tracker.language.sheet_types import DiceText, Formula, SheetEntry, StatName
from tracker.record import replace
from tracker.text import canonical, quote, slip_for


@command(
    "weapon",
    "weapon Vex rifle attack=+7 damage=2d10 ranged uses=ammo",
    "weapon Raider-* club damage=1d6+@str-mod crit=19",
)
def weapon(
    decision: Decision,
    who: Annotated[list[Actor], Several(Actor, prepared=True)],
    name: Annotated[str, Label("rifle", "knife", single=True)],
    *,
    damage: DiceText = "",
    attack: Annotated[Formula | None, "the whole attack bonus"] = None,
    skill: Annotated[str, StatName(), "what an attack with it checks"] = "",
    kind: KindOfDamage = "",
    crit: Annotated[Positive | None, "the lowest face that threatens a critical"] = None,
    uses: Annotated[APool, "a pool that each attack spends from"] = "",
    cost: Annotated[Positive | None, "how much it spends, if not 1"] = None,
    ranged: Annotated[bool, "it is shot or thrown"] = False,
    ap: Annotated[bool, "armour-piercing"] = False,
) -> None:
    """Give someone a weapon.

    Naming one again with damage= replaces it. Without damage=, only what you give is changed.
    """
    game = registry_of(decision).game
    uses = uses or (game.cost_pool if cost and game else "")
    given = {"attack": attack, "skill": skill, "kind": kind, "crit": crit, "uses": uses}
    given |= {"cost": cost, "ranged": ranged, "ap": ap}
    changes = {key: value for key, value in given.items() if value}
    for holder in who:
        old = Weapon(name, damage) if damage else holder.weapons.get(canonical(name))
        if old is None:
            raise Refused(
                "A new weapon needs its damage:"
                f" weapon {quote(holder.name)} {quote(name)} damage=1d8"
            )
        new = replace(old, **changes)
        if cost and not new.uses:
            raise Refused("cost= needs a pool to pay from. Add uses=POOL.")
        decision.emit(holder, Armed(canonical(name), new))
    decision.reply.answer(f"{names_of(who)}: {name}, {weapon_terms(new)}")
    if damage and (replaced := holder.weapons.get(canonical(name), new)) != new:
        decision.reply.advise(f"It replaces {replaced.name}, {weapon_terms(replaced)}")
    if uses and (lacking := [each for each in who if uses not in each.pools]):
        _check_ammunition(decision, lacking[0], uses)


def _check_ammunition(decision: Decision, holder: Actor, pool: str) -> None:
    """A weapon may come before its pool, but a slip is caught now and not in mid-fight."""
    if meant := slip_for(pool, holder.pools):
        decision.require(False, f"No pool on {holder.name} called {pool}. Did you mean {meant}?")
    if not decision.ruleset.pool_type(pool).on_demand:
        decision.reply.advise(
            f"{holder.name} has no {pool} yet. Write: pool {quote(holder.name)} {quote(pool)} N"
        )


def weapons_section(thing: Thing) -> Iterator[Section]:
    if isinstance(thing, Actor):
        yield Section("Weapons", [(w.name, weapon_terms(w)) for w in thing.weapons.values()])


@command("unset", "unset Vex level")
def unset(decision: Decision, who: Sheets, name: Annotated[str, SheetEntry()]) -> None:
    """Take a trait, a pool or a weapon off a sheet."""
    key = decision.ruleset.full_name(name)
    had = [holder for holder in who if _unset(decision, holder, key)]
    if not had:
        known = (each for holder in who for each in SheetEntry.of(holder))
        raise unknown(f"trait, pool or weapon of {names_of(who)} called", name, known)
    decision.reply.answer(f"{names_of(had)}: no {key} any more")


def _unset(decision: Decision, holder: Thing, key: str) -> bool:
    trait = decision.ruleset.traits_of(type(holder)).get(key)
    if key in holder.pools:
        if decision.ruleset.pool_type(key).permanent:
            raise Refused(f"The rules need {holder.name}'s {key}. Use adjust to empty it.")
        if left := holder.balance(key):
            said = len(decision.reply.lines)
            pools.post(decision, holder, key, -left, Heading.CORRECTION, "unset", PoolCorrected)
            # The pool is emptied only to balance its books, so nobody has fallen.
            del decision.reply.lines[said:]
        decision.emit(holder, PoolClosed(key))
        if key == "hp" and HIT_DICE in holder.traits:
            decision.emit(holder, TraitUnset(HIT_DICE))
    elif key in holder.traits:
        if trait and trait.assign:
            raise Refused(f"The rules need {holder.name}'s {key}. Use set to change it.")
        decision.emit(holder, TraitUnset(key))
    elif isinstance(holder, Actor) and key in holder.weapons:
        decision.emit(holder, Disarmed(key))
    else:
        return False
    check_formulas(decision, decision.fresh(holder), decision.before)
    return True


@command("why", "why Vex will", mode=Mode.LOOK)
def why(decision: Decision, who: ASheet, stat_: Annotated[str, StatName()]) -> None:
    """Show the parts of a stat: the sheet's number or formula, and every modifier."""
    reply, name = decision.reply, decision.ruleset.full_name(stat_)
    if name == INITIATIVE and isinstance(who, Actor):
        reply.value = initiative_dice(decision, who, initiative_die(decision))
        reply.answer(f"{who.name} {name}: {reply.value}")
        return
    fields = lazy_fields(decision, who)
    if name not in fields and not decision.ruleset.stat_rule(type(who), name):
        raise unknown(f"stat of {who.name} called", name, fields)
    found = stat(decision, who, name)
    reply.value = found.value
    reply.answer(f"{who.name} {name}: {found}")
    origin = "the default" if found.defaulted else "the pool" if name in who.pools else "the sheet"
    reply.advise(f"{found.base.amount} from {origin}{found.working and f': {found.working}'}")
    for term in found.modifiers:
        reply.advise(f"{term.amount:+} {term.label}")
    if name not in who.pools and is_numeric(decision, who, name):
        rolled = rating(decision, who, name)
        if rolled.value != found.value:
            reply.advise(f"A check of it uses {rolled}")


def on_renamed(decision: Decision, thing: Thing, event: Renamed) -> None:
    """Formulas name things, so they follow a thing to its new name."""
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
