"""A campaign's options, as parameters of the commands that take them."""

from collections.abc import Mapping, Sequence
from functools import wraps

from tracker.engine.deciding.decision import Decision
from tracker.engine.stats.option_terms import BARE, OptionRow, band
from tracker.engine.stats.resolver import ATTACK
from tracker.language.arguments.basic import Choice, Number
from tracker.language.attack_arguments import Distance
from tracker.language.declarations.commands import Command, Param
from tracker.language.words import Word
from tracker.structs import replace
from tracker.text import slug

_FRACTIONS = {"half": "1/2", "quarter": "1/4", "three-quarters": "3/4", "nine-tenths": "9/10"}


class OptionValue(Choice):
    """One of an option's values. A fraction may be given in words, as in `cover=half`."""

    def read(self, word: Word, decision: Decision) -> str:
        fraction = _FRACTIONS.get(slug(word.text).removeprefix("one-"), "")
        choices = self.choices(decision)
        if fraction in choices and slug(word.text) not in choices:
            return fraction
        return super().read(word, decision)


def _valued(name: str, by_value: Mapping[str, str]) -> Param:
    """The parameter `NAME=`, given the description of each of its values."""
    if not any(map(band, by_value)):
        return Param(name, OptionValue(name, by_value), ", ".join(by_value))
    return Param(name, Distance() if name == "range" else Number(), [*by_value.values()][-1])


def with_options(command: Command, options: Mapping[str, Sequence[OptionRow]]) -> Command:
    """The command with a flag for each bare option, and a `NAME=` for each that has values.

    Those that suit none of its rolls are read, so as to be refused with a reason, and not offered.
    """
    if not command.rolls:
        return command
    params: list[Param] = []
    withheld = set(command.withheld)
    taken = {*command.options, *command.flags, *(each.name for each in command.arguments)}
    for name in (each for each in options if each not in taken):
        rows = options[name]
        if rows[0].option.kind == name and ATTACK not in command.rolls:
            # On a check, the word is the kind of its own damage.
            continue
        by_value = {row.option.value or BARE: row.about for row in rows}
        if BARE in by_value:
            params.append(Param(name, None, by_value[BARE]))
        if set(by_value) != {BARE}:
            params.append(_valued(name, by_value))
        if all(row.option.suits.isdisjoint(command.rolls) for row in rows if not row.option.means):
            withheld.add(name)
    names = {each.name for each in params}

    @wraps(command.run)
    def run(*arguments: object, **keywords: object) -> None:
        given = {name: keywords.pop(name) for name in list(keywords) if name in names}
        values = {k: "" if v is True or v == BARE else str(v) for k, v in given.items()}
        command.run(*arguments, **keywords, options=values)

    return replace(command, run=run, added=params, withheld=frozenset(withheld))
