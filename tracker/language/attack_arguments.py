"""Argument types of an attack and of a weapon."""

import re
from collections.abc import Iterable
from typing import Annotated

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.state.things import Actor, Character
from tracker.engine.state.weapons import FIRING_MODES, Weapon
from tracker.engine.stats.book_notation import (
    Critical,
    PrintedDamage,
    read_critical,
    read_damage,
    with_attack,
)
from tracker.errors import Refused
from tracker.language.arguments.basic import (
    ArgumentType,
    DamageKindType,
    Earlier,
    Number,
    Suggestion,
)
from tracker.language.arguments.things import Several
from tracker.language.binding import COMMON_FLAGS
from tracker.language.declarations.systems import Game
from tracker.language.words import Word
from tracker.text import canonical, quote


def _read_damage(word: Word, decision: Decision) -> PrintedDamage:
    text = word.formula
    # A kind may be one letter after the number, as in Aberrant's 10B.
    found = re.fullmatch(r"(.*\d) ?([a-z])", text, re.I)
    if found and found[2].lower() in decision.ruleset.damage_kinds:
        text = f"{found[1]} {decision.ruleset.kind_named(found[2])}"
    return read_damage(text)


class DiceTextType(ArgumentType):
    """Dice that are kept as typed, so that their `@` references are read at each roll."""

    label, about = "DICE", "dice, which may use stats and name kinds: 1d8+@str-mod+1d6[fire]"
    examples = ("1d8", "2d6+1")

    def read(self, word: Word, decision: Decision) -> str:
        """With a kind after them, as in "1d6 fire", they get it as their label."""
        read = _read_damage(word, decision)
        if read.critical != Critical() or read.others:
            raise Refused(f"That takes dice alone, such as 1d6[fire], not {word.text[:40]}.")
        dice = f"({read.dice})[{read.kind}]" if read.kind else read.dice
        return "+".join(filter(None, (dice, read.plus)))


class PrintedDamageType(ArgumentType):
    label, about = "DICE", "dice, as printed: 1d8+@str-mod, or 1d8+2/19-20 plus 1d6 fire"
    examples = ("1d8", "2d6+1")

    def read(self, word: Word, decision: Decision) -> PrintedDamage:
        read = _read_damage(word, decision)
        if read.kind:
            DamageKindType().read(Word(read.kind), decision)
        return read

    def continues(self, before: Word, word: Word) -> bool:
        """The line may go on after `damage=1d8` with `plus 1d6 fire`."""
        so_far, text = before.raw.lower(), word.raw.lower()
        is_kind = text not in ("ranged", "thrown", "ap", *COMMON_FLAGS)
        awaits_kind = is_kind and bool(re.search(r" plus [\d@(]\S*$", so_far))
        return "=" not in text and (text == "plus" or so_far.endswith(" plus") or awaits_kind)


class CriticalType(ArgumentType):
    label = "N"
    examples = ("19", "19-20/x3")

    def read(self, word: Word, decision: Decision) -> Critical:
        return read_critical(word.text)


class FormulaType(ArgumentType):
    label = "±N"
    examples = ("+3", "+7")

    def read(self, word: Word, decision: Decision) -> str:
        with_attack(Weapon("", ""), word.formula)
        return word.formula


_METRES_IN = {"ft": 0.3048, "m": 1.0}
_UNIT = r"(?:(?P<ft>ft|feet|foot|['’])|(?P<m>m|met(?:er|re)s?))\.?"


class Distance(Number):
    """A whole number, which may be followed by the game's own unit: `120ft`, or `30 m`."""

    def read(self, word: Word, decision: Decision) -> int:
        found = re.fullmatch(rf"([\d,]+) ?{_UNIT}", word.text, re.I)
        if found is None:
            return super().read(word, decision)
        number = super().read(Word(found[1]), decision)
        games = (each for each in decision.ruleset.systems if isinstance(each, Game))
        given, unit = "ft" if found["ft"] else "m", next((g.distance_unit for g in games), "")
        if unit not in _METRES_IN:
            raise Refused(f"These rules have no unit of distance. Write {self.what}={number}.")
        if given != unit:
            same = round(number * _METRES_IN[given] / _METRES_IN[unit])
            raise Refused(
                f"This game's distances are in {unit}, and {number} {given} is about {same} {unit}."
                f" Write {self.what}={same}."
            )
        return number

    def continues(self, before: Word, word: Word) -> bool:
        return before.raw[-1].isdecimal() and bool(re.fullmatch(_UNIT, word.raw, re.I))


# As d20 Modern's tables print them.
_RATES_OF_FIRE = {"SINGLE": "SS", "S": "SA", "A": "FA"}


class FiringModes(ArgumentType):
    about = "its firing modes, such as SA/BF/FA"
    examples = ("SA", "SA/BF/FA")

    def read(self, word: Word, decision: Decision) -> tuple[str, ...]:
        typed = re.split(" ?[/,] ?", word.text.upper())
        modes = tuple(dict.fromkeys(_RATES_OF_FIRE.get(each, each) for each in typed))
        for mode in modes:
            if mode not in FIRING_MODES:
                raise Refused.unknown("firing mode", mode, FIRING_MODES)
        return modes


class WeaponName(ArgumentType):
    label, about = "WEAPON", "if not the one last used"

    def read(self, word: Word, decision: Decision) -> str:
        return canonical(word.text)

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        for holder in earlier.get("by") or table.acting:
            yield from (Suggestion(quote(w.name), w.damage) for w in holder.weapons.values())


class TargetType(Several):
    """Whom to attack, who is seldom someone whose turn it is, or who is down."""

    about = "a name, a mook's number, A,B or Raider-*"

    def numbered(self, table: Table, number: str) -> list[Character]:
        acting = {each.id for each in table.acting}
        foes = [each for each in super().numbered(table, number) if each.id not in acting]
        return [each for each in foes if not each.down] or foes

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        # Given as if the line had named them, those who are to act come last.
        return super().suggest(table, {who.id: who for who in table.acting})


DiceText = Annotated[str, DiceTextType()]
Formula = Annotated[str, FormulaType()]
Targets = Annotated[list[Actor], TargetType(Actor)]
