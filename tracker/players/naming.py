"""Names and references in a player's line, which reach only what the player may see."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.sheets.fields import lazy_fields
from tracker.engine.state.things import Thing
from tracker.engine.stats.formulas import references, with_at_signs
from tracker.errors import Code, Refused
from tracker.language.arguments.basic import Prose
from tracker.language.arguments.stats import Opponent, StatName
from tracker.language.arguments.things import One, Several
from tracker.language.binding import Binding
from tracker.language.declarations.commands import DefinedCommand, Param
from tracker.language.words import QUOTES, Word
from tracker.players import macros
from tracker.players.sender import Sender
from tracker.text import canonical, quote


class Naming(NamedTuple):
    """A word of a line, and the things on the known table that it names."""

    param: Param
    word: Word
    things: list[Thing]
    suffix: str = ""


def _words(binding: Binding) -> Iterator[tuple[Param, Word]]:
    return ((param, word) for param in binding.given for word in binding.words[param.name])


def words_but_prose(binding: Binding, real: Table) -> Iterator[tuple[Param, Word]]:
    """The line's words that may hold a stat, a pool or a reference, each with its parameter."""
    for param, word in _words(binding):
        kinds = macros.read_as(param, real)
        if not (kinds and all(isinstance(kind, Prose) for kind in kinds)):
            yield param, word


def namings(binding: Binding, sender: Sender, decision: Decision) -> Iterator[Naming]:
    """Each word of the line that names things. `decision` is for reading the known table."""
    for param, word in _words(binding):
        if isinstance(param.kind, One):
            found = param.kind.read(word, decision)
            yield Naming(param, word, found if isinstance(found, list) else [found])
        elif isinstance(param.kind, Opponent):
            who, stat = param.kind.read(word, decision)
            if not re.fullmatch(r"[\w'+*/-]*", stat):
                raise Refused("After the colon, name only a stat of theirs: vs=WHO:STAT")
            if who:
                yield Naming(param, word, [who], stat and f":{stat}")
        elif isinstance(binding.command, DefinedCommand):
            yield from _argument(param, word, decision, sender.real)


class _Names(Several):
    takes_numbers = False  # A macro's argument that is a number is an amount.


def _argument(param: Param, word: Word, decision: Decision, real: Table) -> Iterator[Naming]:
    """A macro's argument names things, or else it is only text."""
    kinds, is_name = macros.read_as(param, real), macros.takes_a_name(param, real)
    if kinds and all(kind.free_text for kind in kinds) and not is_name:
        return
    try:
        yield Naming(param, word, _Names(Thing, opens_groups=False).read(word, decision))
    except Refused:
        is_pattern = re.search(r"\*(?![\d(@])", word.raw)
        if is_name or is_pattern:
            raise


def in_names_of(table: Table, line: str, found: list[Naming]) -> str:
    """The line, with each thing called what that table calls it.

    Patterns, groups and numbers are spelled out too, or they would take in hidden things.
    """
    for _, word, things, suffix in sorted(found, key=lambda each: -each.word.start):
        names = [table.name_of(thing.id) for thing in things]
        if [canonical(word.text)] != [canonical(name + suffix) for name in names]:
            line = line[: word.start] + ",".join(map(quote, names)) + suffix + line[word.end :]
    return line


def check_references(binding: Binding, sender: Sender) -> None:
    """`@` reads only the figures that the player has. A foe's are as if they were not there."""
    known, is_macro = sender.known, isinstance(binding.command, DefinedCommand)
    for param, word in words_but_prose(binding, sender.real):
        if "@" in word.raw and set(re.sub(r'@"[^"]*"\.', "", word.raw)) & set(QUOTES):
            raise Refused('Beside an @, quotes go only round a name: @"Old Tom".hp')
        # A macro's line may put an @ before its argument.
        is_stat = isinstance(param.kind, StatName) or (
            is_macro and not macros.takes_a_name(param, sender.real)
        )
        for found in references(with_at_signs(word.formula) if is_stat else word.formula):
            if found.owner:
                holders = [_owner(found.owner, sender)]
            elif is_stat and "@" not in word.raw:
                continue
            else:
                holders = list(sender.own.values())
            if not any(_has(known, holder, found.stat) for holder in holders):
                raise Refused(f"No stat {found.stat} on {holders[0].name}'s sheet.", Code.UNKNOWN)


def _owner(name: str, sender: Sender) -> Thing:
    # A reply spells its references out, so one to a thing that is known-as would give its name.
    policy = sender.policy
    holders = {
        canonical(thing.name): thing
        for thing in sender.known.things(Thing)
        if policy.sees_figures(thing.id) and not policy.alias(thing.id)
    }
    if canonical(name) not in holders:
        raise Refused.unknown("sheet for", name, (thing.name for thing in holders.values()))
    return holders[canonical(name)]


def _has(table: Table, holder: Thing, stat: str) -> bool:
    name = table.ruleset.full_name(stat)
    return name in lazy_fields(table, holder) or bool(table.ruleset.stat_rule(type(holder), name))
