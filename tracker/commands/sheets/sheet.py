"""The one sheet of a thing, for `show`, the console, the phone and print.

Each number is as a roll would use it now. A `Reader` says what is left out for a player.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from tracker.dice.notation import parse
from tracker.engine.checks.attacks import Attack
from tracker.engine.checks.initiative import INITIATIVE, initiative_dice
from tracker.engine.checks.rolls import with_terms
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Rows
from tracker.engine.replies.phrases import as_sentence
from tracker.engine.sheets.fields import own_traits, stat_names
from tracker.engine.sheets.weapons_and_powers import weapon_terms
from tracker.engine.state.effects import Effect, Term
from tracker.engine.state.things import KNOWN_AS, PLAYER, Actor, Character, Thing
from tracker.engine.state.values import spelled
from tracker.engine.state.weapons import Weapon
from tracker.engine.stats.effect_terms import spelled_terms
from tracker.engine.stats.formulas import is_formula, worked_out
from tracker.engine.stats.resolver import SAVES, SKILLS, Stat, expanded, stat
from tracker.engine.time.effects import lasts
from tracker.engine.time.refills import refill_terms
from tracker.errors import Refused
from tracker.language.registry import has_game, initiative_die, registry_of
from tracker.structs import Record, replace

T = TypeVar("T")

POOLS, EFFECTS, WEAPONS = "Pools", "Effects", "Weapons"
TRAITS, DERIVED, UNTRAINED = "Traits", "Derived", "Untrained"

_AUTOMATIC = "[automatic]"
"""How the 6 of a book's `[6]+4` is stored. It is damage that needs no die."""
_ANOTHER_STAT = re.compile(r"@[a-z.-]+")
_NUMBERS_LABEL = re.compile(r"(?<!\w)(\d+)\[[^\]]*\]")


class SheetRow(Record):
    """changes: what modifies the value, such as `-2 Shaken`. detail: whatever else there is."""

    label: str
    value: str
    changes: str = ""
    detail: str = ""

    @property
    def text(self) -> str:
        """All but the label."""
        value = f"{self.value} ({self.changes})" if self.changes else self.value
        return ", ".join(filter(None, (value, self.detail)))


Sheet = dict[str, list[SheetRow]]
"""Rows under their titles, in order."""


class Reader:
    """The GM, who reads all of a sheet, and its formulas too."""

    is_gm = True

    def rows(self, declared: Rows, table: Table, thing: Thing) -> Iterator[SheetRow]:
        for row in declared.read(table, thing):
            yield SheetRow(*(as_sentence(c) if isinstance(c, tuple) else str(c) for c in row))

    def effect(self, table: Table, thing: Thing, effect: Effect) -> SheetRow:
        return effect_row(effect, lasts(table, thing, effect) or "until cleared")

    def stats(self, work: Callable[[Table, Thing], T], table: Table, thing: Thing) -> T:
        """Work out the stats. That is the slow part, so a reader of many sheets may cache it."""
        return work(table, thing)


GM = Reader()


def sheet(table: Table, thing: Thing, reader: Reader = GM) -> Sheet:
    table, held = table.unnoted(), thing.pools.items()
    found: Sheet = {
        POOLS: list(_pools(table, thing, reader)),
        "Items": [SheetRow(n, str(p)) for n, p in held if p.item and p.value and not p.trait],
        EFFECTS: [reader.effect(table, thing, each) for each in thing.effects.values()],
        WEAPONS: weapon_rows(table, thing, reader),
    }
    for system in reversed(table.ruleset.systems):
        for rows in (each for each in system.sheet if each.title and isinstance(thing, each.on)):
            # What a formula refers to may have changed since it was set. A sheet must still show.
            with suppress(Refused):
                found.setdefault(rows.title, []).extend(reader.rows(rows, table, thing))
    stats = reader.stats(_stats_with_formulas if reader.is_gm else _stats, table, thing)
    for title, worked in stats.items():
        given = {row.label for rows in found.values() for row in rows if title != TRAITS}
        found[title] = found.pop(title, []) + [row for row in worked if row.label not in given]
    return {title: rows for title, rows in found.items() if rows}


def _pools(table: Table, thing: Thing, reader: Reader) -> Iterator[SheetRow]:
    for name, pool in thing.pools.items():
        if not pool.item and (pool.value or not table.ruleset.pool_type(name).quiet):
            yield SheetRow(name, str(pool), detail=", ".join(refill_terms(pool)) * reader.is_gm)


def effect_row(effect: Effect, left: str) -> SheetRow:
    does = ", ".join(filter(None, (effect.note, spelled_terms(effect.terms))))
    return SheetRow(effect.name, left, detail=does)


def _changes(terms: Iterable[Term]) -> str:
    return ", ".join(f"{term.amount:+} {term.label}".strip() for term in terms if term.amount)


def _summed(dice: str) -> str:
    """With its closing arithmetic done: `1d8+3[str]-1` is `1d8+2`, and `2+3*2` is `8`."""
    if _AUTOMATIC in dice and not parse(dice).dice_terms:
        rest = worked_out(dice.replace(_AUTOMATIC, "*0"))[0]
        return f"[{worked_out(dice)[0] - rest}]{rest:+}"
    dice = _NUMBERS_LABEL.sub(r"\1", dice)
    if not parse(dice).dice_terms:
        return str(worked_out(dice)[0])
    for sign in re.finditer("[-+]", dice):
        with suppress(Refused):
            rolled, total = parse(dice[: sign.start()]), worked_out(f"0{dice[sign.start() :]}")[0]
            return f"{rolled}{total:+}" if total else str(rolled)
    return dice


# Weapons


def weapon_rows(table: Table, who: Thing, reader: Reader = GM) -> list[SheetRow]:
    """A row for each weapon, starting with the one that an attack would use."""
    if not isinstance(who, Actor) or not who.weapons:
        return []
    decision = Decision.for_reading(table)
    keys = sorted(who.weapons, key=lambda key: key != who.last_weapon)
    return [_weapon(decision, who, who.weapons[key], reader) for key in keys]


def _weapon(decision: Decision, holder: Actor, weapon: Weapon, reader: Reader) -> SheetRow:
    value, changes, left = "?", "", holder.number(weapon.uses)
    with suppress(Refused):
        value, changes = _weapons_numbers(decision, holder, weapon)
    if left is not None:
        value += f", {weapon.uses} {holder.pools.get(weapon.uses, left)}"
    options = replace(weapon, attack=None, damage="", plus="", kind="")
    if (left is None and not reader.is_gm) or (left is not None and weapon.cost == 1):
        options = replace(options, uses="", cost=1)
    written = (weapon.written_attack or "", weapon.written_damage) if reader.is_gm else ()
    detail = ", ".join(filter(None, (weapon_terms(options), *filter(is_formula, written))))
    return SheetRow(weapon.name, value, changes, detail)


def _weapons_numbers(decision: Decision, who: Actor, weapon: Weapon) -> tuple[str, str]:
    """Its attack and its damage, and what modifies them."""
    for system in decision.ruleset.systems:
        if system.wielded:
            who, weapon = system.wielded(decision, who, weapon)
    attack, to_hit, changes = Attack(who, who, weapon), "", ""
    if game := registry_of(decision).game:
        further = (replace(attack, weapon=replace(weapon, attack=each)) for each in weapon.further)
        ratings = [game.attack_rating(decision, each) for each in (attack, *further)]
        to_hit = "/".join(game.attack_format.format(each.value) for each in ratings) + " for"
        changes = _changes(ratings[0].modifiers)
    more = attack.damage_modifiers(decision)
    damage = _summed(with_terms(expanded(decision, who, weapon.damage), more))
    plus = weapon.plus and f"plus {_summed(expanded(decision, who, weapon.plus))}"
    return (
        " ".join(filter(None, (to_hit, damage, weapon.kind, plus))),
        "; ".join(filter(None, (changes, _changes(more) and f"damage {_changes(more)}"))),
    )


# Stats


def resolved(table: Table, thing: Thing, name: str) -> Stat | None:
    """A stat. What effects add to it through a formula's inputs counts as one more modifier."""
    try:
        found = stat(table, thing, name)
        if not thing.effects or isinstance(thing.traits.get(name), int):
            return found
        base = stat(table, replace(thing, effects={}), name).base
    except Refused:
        return None
    through = [Term("effects", moved)] if (moved := found.base.amount - base.amount) else []
    return replace(found, base=base, modifiers=(*through, *found.modifiers))


def _stats(table: Table, thing: Thing) -> Sheet:
    """The rows for the traits and for the stats worked out from them, with no formulas."""
    numeric, written = stat_names(table, thing), own_traits(thing)
    found: Sheet = {TRAITS: [], DERIVED: [], UNTRAINED: []}
    rolled = [INITIATIVE] if isinstance(thing, Character) and has_game(table) else []
    for name in dict.fromkeys((*written, *rolled, *numeric)):
        now = resolved(table, thing, name) if name in numeric else None
        if name == INITIATIVE and isinstance(thing, Actor):
            rows = _initiative(table, thing, now) if name in (*written, *rolled) else []
            found[TRAITS if name in written else DERIVED] += rows
        elif now and (title := TRAITS if name in written else _title(table, thing, name, now)):
            found[title].append(SheetRow(name, str(now.value), _changes(now.modifiers)))
        elif name in written and name not in (PLAYER, KNOWN_AS) and not is_formula(written[name]):
            found[TRAITS].append(SheetRow(name, spelled(written[name])))
    return found


def _title(table: Table, thing: Thing, name: str, now: Stat) -> str:
    """The section for a stat that is not written on the sheet, or empty to leave the stat out.

    Those that are 0, are a bare default, or only repeat another stat are left out.
    """
    rule = table.ruleset.stat_rule(type(thing), name)
    groups = rule.groups if rule else ()
    if rule and rule.derived and _ANOTHER_STAT.fullmatch(str(rule.formula)):
        return ""
    if rule and SAVES in groups and not rule.derived and has_game(table):
        return DERIVED
    if groups and not (now.base.amount or any(term.amount > 0 for term in now.modifiers)):
        return ""
    if rule and SKILLS in groups and not rule.derived:
        return UNTRAINED
    is_worked_out = not rule or rule.derived or groups or now.working or now.modifiers
    return DERIVED if is_worked_out and (now.value or now.base.amount) else ""


def _initiative(table: Table, who: Actor, now: Stat | None) -> list[SheetRow]:
    with suppress(Refused):
        dice = _summed(initiative_dice(table, who, initiative_die(table)))
        modifiers = (now or stat(table, who, INITIATIVE, given="0")).modifiers
        return [SheetRow(INITIATIVE, dice, _changes(modifiers))]
    return []


def _stats_with_formulas(table: Table, thing: Thing) -> Sheet:
    """Every trait has a row, with what was written if that is more than its number."""
    found = _stats(table, thing)
    rows, found[TRAITS] = {row.label: row for row in found[TRAITS]}, []
    for name, value in own_traits(thing).items():
        pool = thing.pools.get(name)
        written = ", ".join((str(pool), *refill_terms(pool))) if pool else spelled(value)
        row = rows.get(name, SheetRow(name, written))
        is_said = written == row.value or written.lstrip("+-").isdecimal()
        found[TRAITS].append(row if is_said else replace(row, detail=written))
    return found
