"""Argument types that name what is on a sheet: stats, formulas, weapons and modifiers."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated

from tracker.core.decision import Decision
from tracker.core.formulas import STAT, check_readable, references, with_at_signs, worked_out
from tracker.core.state import Actor, Character, Thing
from tracker.core.stats import ATTACK, DAMAGE, ROLLS, SAVES, SKILLS
from tracker.core.table import Table
from tracker.core.terms import LINE_KEYS
from tracker.core.values import as_number, read_number
from tracker.core.views import stat_names
from tracker.errors import Refused
from tracker.language.argument_types import (
    ArgumentType,
    Earlier,
    Key,
    Number,
    SettingType,
    Suggestion,
)
from tracker.language.dice_types import with_references
from tracker.language.names import One, Several, find, subjects
from tracker.language.words import Word
from tracker.text import canonical, quote, slip_for, slug

_GROUPS = {
    ATTACK: "attack rolls",
    DAMAGE: "weapon damage",
    SAVES: "every save",
    SKILLS: "every skill",
    ROLLS: "every check and attack",
}


class TotalType(Number):
    """A whole number, which may be worked out from stats or arguments: `10+@Boss.level`."""

    def read(self, word: Word, decision: Decision) -> int:
        if "@" in word.raw or word.masked:
            total = worked_out(with_references(word, decision))[0]
            return read_number(str(total), self.what, self.least, self.most)
        return super().read(word, decision)


class DiceTextType(ArgumentType):
    """Dice that are kept as typed, so that their `@` references are read at each roll."""

    label, about = "DICE", "dice, which may use stats: 1d8+@str-mod"
    examples = ("1d8", "2d6+1")

    def read(self, word: Word, decision: Decision) -> str:
        check_readable(word.formula)
        return word.formula


class FormulaType(ArgumentType):
    label = "±N"
    examples = ("+3", "+7")

    def read(self, word: Word, decision: Decision) -> str:
        if check_readable(word.formula).dice_terms:
            raise Refused(f"That takes a bonus such as +7, without the die: {word.text[:40]}.")
        return word.formula if as_number(word.text) is None else f"{as_number(word.text):+}"


class StatName(ArgumentType):
    """A stat, or for a check any arithmetic on stats."""

    label, about = "STAT", "a stat, a number, a sum or a fraction"

    def read(self, word: Word, decision: Decision) -> str:
        text = word.formula if "@" in word.raw else slug(word.text) if word.quoted else word.text
        if check_readable(with_at_signs(text)).dice_terms:
            raise Refused(f"That takes a stat, and {text[:40]} is dice. For dice, use roll.")
        holders = decision.inputs.rollers
        known = [
            name for holder in holders for name in (*stat_names(decision, holder), *holder.pools)
        ]
        for own in (each for each in references(with_at_signs(text)) if not each.owner):
            name = decision.ruleset.full_name(own.stat)
            if name not in known and len(name) > 3 and (meant := slip_for(name, known)):
                decision.require(False, f"No stat {name}. Did you mean {meant}?")
        return decision.ruleset.full_name(text if "@" in text else canonical(text))

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        for thing in subjects(earlier)[:1]:
            yield from (Suggestion(quote(name)) for name in stat_names(table, thing))
        yield Suggestion("3", example=True)


class Opponent(ArgumentType):
    label, about = "WHO[:STAT]", "who opposes it, and with what if not the same stat"

    def read(self, word: Word, decision: Decision) -> tuple[Actor, str]:
        name, colon, stat = word.text.rpartition(":")
        if not colon or decision.named(word.text):
            return find(decision, word.text, Actor), ""
        check_readable(with_at_signs(stat))
        return find(decision, name, Actor), decision.ruleset.full_name(canonical(stat))

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return One(Actor).suggest(table, earlier)


class WeaponName(ArgumentType):
    label, about = "WEAPON", "if not the one last used"

    def read(self, word: Word, decision: Decision) -> str:
        return canonical(word.text)

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        active = table.fight.active
        acting = (table.get(id, Actor) for id in (active.members if active else ()))
        for holder in filter(None, earlier.get("by") or acting):
            yield from (Suggestion(quote(w.name), w.damage) for w in holder.weapons.values())


class TargetType(Several):
    """Whom to attack, who is seldom someone whose turn it is, or who is down."""

    about = "a name, a mook's number, A,B or Raider-*"

    def numbered(self, table: Table, number: str) -> list[Character]:
        active, mooks = table.fight.active, super().numbered(table, number)
        foes = [each for each in mooks if not (active and each.id in active.members)]
        return [each for each in foes if not each.down] or foes

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        active = table.fight.active
        acting = [table.get(id, Actor) for id in (active.members if active else ())]
        return super().suggest(table, {str(place): who for place, who in enumerate(acting)})


class SheetEntry(ArgumentType):
    about = "a trait, a pool or a weapon"

    @staticmethod
    def of(thing: Thing) -> list[str]:
        return [*thing.traits, *thing.pools, *(thing.weapons if isinstance(thing, Actor) else ())]

    def read(self, word: Word, decision: Decision) -> str:
        return canonical(word.text)

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return (Suggestion(quote(name)) for each in subjects(earlier) for name in self.of(each))


def _term_keys(table: Table, earlier: Earlier) -> Iterator[Key]:
    yield from (Key(name, about, ("-2", "+1")) for name, about in _GROUPS.items())
    yield Key("save", "STAT:DC, due at each turn's end", ("will:15",))
    yield from (Key(key, "a line to run", ('"hurt $who 1"',)) for key in LINE_KEYS)
    holders = subjects(earlier)[:1] or table.things(Character)
    names = [name for holder in holders for name in stat_names(table, holder)]
    names += (name for name in table.ruleset.stats_of(Character) if re.fullmatch(STAT, name))
    yield from (Key(name, "", ("-2", "+1")) for name in dict.fromkeys(names))


def term_types() -> SettingType:
    return SettingType(_term_keys)


Total = Annotated[int, TotalType(least=-1_000_000)]
DiceText = Annotated[str, DiceTextType()]
Formula = Annotated[str, FormulaType()]
CheckedStat = Annotated[str, StatName()]
Targets = Annotated[list[Actor], TargetType(Actor)]
