"""Options, which are conditions that last for one line: their terms, and finding the one meant.

Each is kept as the text of its terms, under `NAME`, or `NAME.VALUE` for one value of it. A game's
are the rules `option.NAME`, and the GM's own take their place.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.deciding.table import Table
from tracker.engine.declarations.ruleset import Ruleset
from tracker.engine.state.effects import Modifier
from tracker.engine.state.singletons import HouseRules
from tracker.engine.state.values import read_number
from tracker.engine.state.weapons import FIRING_MODES
from tracker.engine.stats.effect_terms import read_modifier, term_pairs
from tracker.engine.stats.formulas import check_readable
from tracker.engine.stats.resolver import ATTACK, DAMAGE, MISS_CHANCE, ROLLS, WEAPON_DICE
from tracker.errors import Refused
from tracker.structs import Frozen, replace
from tracker.text import canonical

CHECK, BARE, ANY_NUMBER = "check", "yes", "n"
REACHES = ("melee", "ranged")
DEFENSES = ("defense", *(f"{reach}-defense" for reach in REACHES))
_OF_ATTACKS = re.compile(
    rf"(melee-|ranged-)?({ATTACK}|{DAMAGE}|defense)|{MISS_CHANCE}|{WEAPON_DICE}"
)
_RULE, _LASTING = "option.", "lasting."

OWN_TERMS = {
    "shots": "what it spends, in place of 1",
    "only": "melee, ranged, attack or check",
    "mode": "a firing mode that the weapon needs",
    "not-with": "options that it cannot go with",
    "against": "the target's stat, in place of defense",
    "kind": "the kind of damage, in place of the weapon's",
    "take": "the face that a check gets, with no roll",
    "targets": "how many it may attack on one roll",
    "most": "the highest value that it takes",
    "means": "another value of it, which this one stands for",
}


class Option(Frozen):
    """An option's terms, as `OWN_TERMS` explains them. `value` is empty for the bare word.

    modifiers: the roller's, except that those to a defence are the target's.
    lasting: modifiers that the roller keeps until their next turn.
    """

    name: str
    value: str = ""
    modifiers: tuple[Modifier, ...] = ()
    lasting: tuple[Modifier, ...] = ()
    shots: int | None = None
    only: str = ""
    mode: tuple[str, ...] = ()
    not_with: tuple[str, ...] = ()
    against: str = ""
    kind: str = ""
    take: int | None = None
    targets: int = 1
    most: str = ""
    means: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} {self.value}".strip()

    @property
    def typed(self) -> str:
        value = "N" if self.value == ANY_NUMBER else self.value
        return f"{self.name}={value}" if value else self.name

    @property
    def has_attack_terms(self) -> bool:
        return any((self.shots is not None, self.mode, self.against, self.kind, self.targets > 1))

    @property
    def suits(self) -> set[str]:
        """Which of `attack` and `check` it is offered for."""
        if self.only or self.take is not None:
            return {ATTACK if self.only in (ATTACK, *REACHES) else CHECK}
        stats = {each.stat for each in self.modifiers}
        of_attacks = set(filter(_OF_ATTACKS.fullmatch, stats))
        found = {ATTACK} if of_attacks or self.has_attack_terms or ROLLS in stats else set()
        return (found | {CHECK} if stats - of_attacks else found) or {ATTACK, CHECK}


def read_option(ruleset: Ruleset, key: str, pairs: Iterable[tuple[str, str]]) -> Option:
    name, _, value = key.partition(".")
    option = Option(name, value)
    for typed, text in pairs:
        term = canonical(typed)
        if term in OWN_TERMS:
            option = replace(option, **{term.replace("-", "_"): _read_term(ruleset, term, text)})
            continue
        modifier = read_modifier(ruleset.full_name(term.removeprefix(_LASTING)), text)
        field = "lasting" if term.startswith(_LASTING) else "modifiers"
        option = replace(option, **{field: (*getattr(option, field), modifier)})
    return option


def _read_term(ruleset: Ruleset, term: str, text: str) -> object:
    items = tuple(re.split("[/,]", canonical(text)))
    if term in ("shots", "take", "targets"):
        return read_number(text, term, 0 if term == "shots" else 1, 1000)
    if term == "most" and check_readable(text).dice_terms:
        raise Refused("most= takes a number or a formula, with no dice.")
    if term == "only" and canonical(text) not in (known := (*REACHES, ATTACK, CHECK)):
        raise Refused.unknown("kind of roll", text, known)
    if term == "mode":
        for mode in (each for each in items if each.upper() not in FIRING_MODES):
            raise Refused.unknown("firing mode", mode, FIRING_MODES)
        return tuple(map(str.upper, items))
    if term == "kind":
        return canonical(text)
    return items if term == "not-with" else ruleset.full_name(canonical(text))


@lru_cache(maxsize=512)
def _from_text(ruleset: Ruleset, key: str, text: str) -> Option:
    return read_option(ruleset, key, term_pairs(text))


class OptionRow(NamedTuple):
    """One defined value of an option. `rule` is its key in the rules, unless it is the GM's."""

    option: Option
    text: str
    about: str
    rule: str = ""


def option_rows(ruleset: Ruleset, rules: HouseRules) -> dict[str, list[OptionRow]]:
    """Every option of a campaign by name, with a row for each of its values."""
    rows: dict[str, OptionRow] = {}
    for rule in ruleset.rulebook.fixed.values():
        if rule.key.startswith(_RULE):
            key, text = rule.key.removeprefix(_RULE), rules.values.get(rule.key, rule.value) or ""
            rows[key] = OptionRow(
                _from_text(ruleset, key, str(text)), str(text), rule.about, rule.key
            )
    for key, text in rules.options.items():
        rows[key] = OptionRow(_from_text(ruleset, key, text), text, text)
    by_name: dict[str, list[OptionRow]] = {}
    for row in rows.values():
        by_name.setdefault(row.option.name, []).append(row)
    return by_name


def band(value: str) -> range | None:
    """The numbers that a row covers, if its value is `N`, `3` or `3-10`."""
    if found := re.fullmatch(r"(\d{1,7})(?:-(\d{1,7}))?", value, re.A):
        return range(int(found[1]), int(found[2] or found[1]) + 1)
    return range(10**8) if value == ANY_NUMBER else None


def find_option(table: Table, name: str, value: str, *, targets: int = 1) -> Option:
    """The option that `name=value` asks for. Of the bands that hold a number, the narrowest counts.

    With several targets, the bare word means the value that takes several.
    """
    rows = option_rows(table.ruleset, table.house_rules)[name]
    found = [row for row in rows if row.option.value == value]
    if targets > 1 and not value:
        found = [row for row in rows if row.option.targets > 1] or found
    if value.isdecimal():
        banded = (row for row in rows if int(value) in (band(row.option.value) or ()))
        found = sorted(banded, key=lambda row: len(band(row.option.value) or ()))
    if found and (meant := found[0].option.means):
        found, value = [row for row in rows if row.option.value == meant], meant
    if not found:
        values = " or ".join(row.option.typed for row in rows)
        raise Refused(f"{name}{value and '=' + value} is not defined. Write {values}.")
    if found[0].rule:
        # Reading it notes a rule that is only assumed.
        table.rule(found[0].rule)
    return replace(found[0].option, value=value)
