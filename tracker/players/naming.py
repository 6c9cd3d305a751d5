"""Names and references in a player's line, which reach only what the player may see."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from tracker.core.decision import Decision
from tracker.core.formulas import STAT, references, with_at_signs
from tracker.core.state import Character, Thing
from tracker.core.table import Table
from tracker.core.views import lazy_fields
from tracker.errors import Code, Refused, unknown
from tracker.language.argument_types import Prose
from tracker.language.binding import Binding
from tracker.language.commands import DefinedCommand, Param
from tracker.language.names import One, Several
from tracker.language.sheet_types import Opponent, StatName
from tracker.language.words import QUOTES, Word
from tracker.players.sender import Sender
from tracker.record import replace
from tracker.store import log_index, secret_settings
from tracker.text import canonical, mentions, quote, slip_for


class Naming(NamedTuple):
    """A word of a line, and the things on the known table that it names."""

    param: Param
    word: Word
    things: list[Thing]
    suffix: str = ""


def _words(binding: Binding) -> Iterator[tuple[Param, Word]]:
    command = binding.command
    for param in (*command.arguments, *command.options.values()):
        yield from ((param, word) for word in binding.words.get(param.name, ()))


def namings(binding: Binding, known: Table) -> Iterator[Naming]:
    decision = Decision.for_reading(known)
    for param, word in _words(binding):
        if isinstance(param.kind, One):
            found = param.kind.read(word, decision)
            yield Naming(param, word, found if isinstance(found, list) else [found])
        elif isinstance(param.kind, Opponent):
            who, stat = param.kind.read(word, decision)
            if not re.fullmatch(r"[\w'+*/-]*", stat):
                raise Refused("After the colon, name only a stat of theirs: vs=WHO:STAT")
            yield Naming(param, word, [who], stat and f":{stat}")
        elif isinstance(binding.command, DefinedCommand):
            yield from _argument(param, word, decision)


def _argument(param: Param, word: Word, decision: Decision) -> Iterator[Naming]:
    """A macro's argument names things, or else it is only text."""
    try:
        yield Naming(param, word, Several(Thing, opens_groups=False).read(word, decision))
    except Refused:
        if re.search(r"\*(?![\d(@])", word.raw) or _takes_a_name(param, decision):
            raise


def _takes_a_name(param: Param, table: Table) -> bool:
    """Whether the macro's lines use the argument where a thing is named."""
    suggested = param.kind.suggest(table, {}) if param.kind else ()
    things = ((table.named(Word(each.text).text), each.about) for each in suggested)
    return any(thing and about == thing.TAG for thing, about in things)


def has_free_text(binding: Binding, found: list[Naming], known: Table) -> bool:
    """Whether a macro's argument is words of the player's own, and no name, choice or amount."""
    return any(
        not any(each.param is param for each in found)
        and not re.fullmatch(r"[\dd+*/() -]*", word.text)
        and not (param.kind and any(not s.example for s in param.kind.suggest(known, {})))
        for param, word in _words(binding)
    )


def in_real_names(line: str, found: list[Naming], real: Table) -> str:
    """Patterns, groups and numbers are spelled out too, or they would take in hidden things."""
    for _, word, things, suffix in sorted(found, key=lambda each: -each.word.start):
        names = [real.name_of(thing.id) for thing in things]
        if [canonical(word.text)] != [canonical(name + suffix) for name in names]:
            line = line[: word.start] + ",".join(map(quote, names)) + suffix + line[word.end :]
    return line


def check_references(binding: Binding, sender: Sender) -> None:
    """`@` reads only the figures that the player has. A foe's are as if they were not there."""
    known = sender.known
    for param, word in _words(binding):
        if isinstance(param.kind, Prose):
            continue
        if "@" in word.raw and set(re.sub(r'@"[^"]*"\.', "", word.raw)) & set(QUOTES):
            raise Refused('Beside an @, quotes go only round a name: @"Old Tom".hp')
        is_stat = isinstance(param.kind, StatName)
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
    policy = sender.policy
    holders = {
        canonical(thing.name): thing
        for thing in sender.known.things(Thing)
        if policy.sees_figures(thing.id) and not policy.alias(thing.id)
    }
    if canonical(name) not in holders:
        raise unknown("sheet for", name, (thing.name for thing in holders.values()))
    return holders[canonical(name)]


def _has(table: Table, holder: Thing, stat: str) -> bool:
    name = table.ruleset.full_name(stat)
    return name in lazy_fields(table, holder) or bool(table.ruleset.stat_rule(type(holder), name))


def without_guesses(binding: Binding, sender: Sender, needed: Collection[str]) -> Table:
    """The whole table, less any secret that the line has hit on by name, and does not need.

    The line then comes out as it would if there were no such thing.
    """
    real, text = sender.real, " ".join(word.text for _, word in _words(binding))
    words = re.findall(STAT, canonical(text))
    masked: dict[str, Thing] = {}
    for id in sender.own:
        thing = real.state(id)
        secret = list(_secret_keys(sender, thing))
        # A near miss counts, or the refusal that suggests the right spelling would tell of it.
        if guessed := {
            k for k in secret if mentions(text, [k]) or any(slip_for(w, [k]) for w in words)
        }:
            traits = {key: value for key, value in thing.traits.items() if key not in guessed}
            pools = {key: pool for key, pool in thing.pools.items() if key not in guessed}
            masked[id] = replace(thing, traits=traits, pools=pools)
    if isinstance(binding.command, DefinedCommand):
        for thing in (each for each in real.states.values() if isinstance(each, Thing)):
            seen = sender.known.get(thing.id, Thing)
            if seen and seen.name == thing.name:
                continue
            if thing.name not in needed and mentions(text, [thing.name]):
                masked[thing.id] = replace(masked.get(thing.id, thing), name=f"*{thing.id}")
            mob = thing.mob if isinstance(thing, Character) else ""
            if mob and mob not in needed and mentions(text, [mob]):
                masked[thing.id] = replace(masked.get(thing.id, thing), mob="")
    return Table(real.catalog, {**real.states, **masked}) if masked else real


def _secret_keys(sender: Sender, thing: Thing) -> Iterator[str]:
    """The pools and traits that the player has never heard of. A secret change still counts."""
    known, journal = sender.known, sender.journal
    seen, ruleset = known.state(thing.id), known.ruleset
    for name in thing.pools.keys() - seen.pools.keys():
        if not any(name in each.pools for each in sender.own.values()):
            yield name
    unseen = (name for name in thing.traits.keys() - seen.traits.keys())
    own_words = {
        name
        for name in unseen
        if not ruleset.stat_rule(type(thing), name) and name not in ruleset.traits_of(type(thing))
    }
    if own_words := own_words and own_words - secret_settings.set_openly(journal, thing.id):
        made = journal.table_at(log_index.exposures(journal, thing.id)[0].position)
        yield from own_words - made.state(thing.id).traits.keys()
