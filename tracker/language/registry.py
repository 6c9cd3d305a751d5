"""A campaign's one list of commands, and finding the one that a line means."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from tracker.dice.phrases import starts_with_dice
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.ruleset import Ruleset
from tracker.engine.state.singletons import HouseRules
from tracker.engine.state.things import Timer
from tracker.engine.stats.option_terms import OptionRow, option_rows
from tracker.errors import Code, Refused
from tracker.language.arguments.basic import Choice
from tracker.language.binding import Binding, bind
from tracker.language.declarations.commands import Command, DefinedCommand
from tracker.language.declarations.systems import Game, System
from tracker.language.option_params import with_options
from tracker.language.shared_verbs import claimant
from tracker.language.words import Word, split
from tracker.structs import replace
from tracker.text import canonical, first_word, quote

_CANCELLING = ("cancel", "stop", "clear", "end", "delete", "kill", "abort", "off")


class Definition(NamedTuple):
    """Something that a campaign has defined, such as a macro, and the line that makes it."""

    kind: str
    key: str
    name: str
    line: str


class DefiningSystem(System, kw_only=True):
    """A system with which a campaign makes definitions of its own.

    verbs: the commands that they add.
    """

    verbs: Callable[[HouseRules], Sequence[Command]]
    definitions: Callable[[Table], Iterable[Definition]]


class Registry(Ruleset):
    """A ruleset with its commands.

    verbs: the commands of each verb. short: the verb that each short form stands for.
    chapters: the systems, and then the campaign's macros, as help lists them.
    """

    def __init__(self, systems: Sequence[System]) -> None:
        super().__init__(systems)
        self.game = next((system for system in systems if isinstance(system, Game)), None)
        self.defining = [system for system in systems if isinstance(system, DefiningSystem)]
        self.built_in = [c for system in systems for c in self.commands_of(system)]
        self._index(systems, self.built_in)

    def _index(self, chapters: Sequence[System], commands: list[Command]) -> None:
        self.chapters, self.commands = chapters, commands
        self.verbs: dict[str, list[Command]] = {}
        for command in commands:
            self.verbs.setdefault(command.verb, []).append(command)
        self.short = {short: c.verb for c in commands for short in c.short}
        self.first_words = {verb.split()[0] for verb in self.verbs} | self.short.keys()
        self._entry_first = frozenset(c.verb for c in commands if c.names_entry)
        # The last two that were extended, as a player's line is read by their rules and the GM's.
        self._extended: list[tuple[HouseRules, Registry]] = []

    def extended(self, rules: HouseRules) -> "Registry":
        """This registry with the verbs and the options that a campaign has."""
        for known, registry in self._extended:
            if known is rules:
                return registry
        verbs = tuple(c for each in self.defining for c in each.verbs(rules))
        rows = tuple(tuple(each) for each in option_rows(self, rules).values())
        registry = _with_own(self, verbs, rows)
        self._extended = [(rules, registry), *self._extended[:1]]
        return registry

    def verb_for(self, word: str) -> str:
        """A typed word in canonical form, spelled out if it is short for a verb."""
        return self.short.get(canonical(word), canonical(word))

    def is_reserved(self, word: str) -> bool:
        """Whether it starts a command that a macro or an alias may not take the place of."""
        fixed = (each.verb.partition(" ")[0] for each in self.commands if not each.replaceable)
        return word in self.short or word in fixed

    def definitions(self, table: Table) -> list[Definition]:
        return [each for system in self.defining for each in system.definitions(table)]

    def commands_of(self, system: System) -> list[Command]:
        found = (
            c for c in system.each_command() if not c.changes_roll or c.verb in self.roll_changes
        )
        games = [each for each in self.systems if isinstance(each, Game)]
        known = {key for game in games for key in game.options}
        return [
            replace(c, withheld=frozenset(c.game_options) - known)
            if c.game_options and games
            else c
            for c in found
        ]

    def clashes(self) -> Iterator[str]:
        yield from super().clashes()
        for verb, commands in self.verbs.items():
            if sum(not command.claims for command in commands) > 1:
                yield f"two systems have the verb {verb}, so one could never be reached"

    def expand(self, line: str, table: Table) -> str:
        """The line with a leading alias or short form spelled out. Bare dice are a roll."""
        first = first_word(line)
        for shorthand in (table.house_rules.aliases, self.short):
            if canonical(first) in shorthand:
                line = shorthand[canonical(first)] + line.lstrip()[len(first) :]
                first = first_word(line)
        bare = canonical(first) not in self.first_words and starts_with_dice(line)
        return f"roll {line.lstrip()}" if bare else line

    def words(self, line: str | Word) -> list[Word]:
        return split(line, entry_first=self._entry_first)

    def bindings(self, line: str | Word, table: Table) -> list[Binding]:
        """The line bound to each command that has its verb."""
        words = self.words(line)
        if not words:
            raise Refused("That line has no verb. Type help to see them.")
        self._refuse_cancelling(words, table)
        verb, length = words[0].keyword, 1
        if len(words) > 1 and (both := f"{verb} {words[1].keyword}") in self.verbs:
            verb, length = both, 2
        if verb in self.verbs:
            return [
                bind(c, (split(line, prose=True) if c.takes_prose else words)[length:], line)
                for c in self.verbs[verb]
            ]
        if verb in self.first_words:
            forms = [known for known in self.verbs if known.startswith(f"{verb} ")]
            raise Refused.missing(f"{verb} what? Write {' or '.join(forms)}.")
        if verb in ("if", "else", "else:"):
            raise Refused("if and else go inside a macro, trigger, timer or effect: help macro")
        if advice := table.catalog.where_to_find(verb):
            raise Refused(f"{verb} is not in this campaign's rules. {advice}", Code.UNKNOWN)
        refusal = Refused.unknown(
            "command", words[0].text, [*self.verbs, *table.house_rules.aliases]
        )
        refusal.position = words[0].start
        raise refusal

    def _refuse_cancelling(self, words: list[Word], table: Table) -> None:
        """Point the usual guesses at how to cancel a timer to `remove`."""
        verb = words[0].keyword
        if verb not in (*_CANCELLING, "timer"):
            return
        if any(isinstance(command, DefinedCommand) for command in self.verbs.get(verb, ())):
            return
        rest = [word.text for word in words[1:]]
        typed = {verb, *map(canonical, rest)}
        names = [name for name in rest if canonical(name) not in (*_CANCELLING, "timer")]
        if len(names) > 1 or typed.isdisjoint(_CANCELLING) or " ".join([verb, *rest]) in self.verbs:
            return
        timer = table.named(names[0]) if names else None
        if isinstance(timer, Timer):
            raise Refused(f"To cancel a timer, write: remove {quote(timer.name)}")
        if not names and (verb not in self.first_words or "timer" in typed):
            raise Refused("To cancel a timer, write: remove NAME. To take a line back: undo")

    def resolve(self, line: str | Word, decision: Decision) -> Binding:
        """The line bound to the one command that it means."""
        bindings = self.bindings(line, decision)
        return bindings[0] if len(bindings) == 1 else claimant(bindings, decision)


@lru_cache(maxsize=16)
def _with_own(
    base: Registry, verbs: tuple[Command, ...], options: tuple[tuple[OptionRow, ...], ...]
) -> Registry:
    """A copy of a registry, with a campaign's macros and options.

    It is cached by what it adds, since the GM's table and each player's have rules of their own.
    """
    names, by_name = {c.verb for c in verbs}, {rows[0].option.name: rows for rows in options}
    # Like an alias, a macro keeps its meaning if a later release has a verb of its name.
    commands = [*(c for c in base.commands if c.verb.partition(" ")[0] not in names), *verbs]
    macros = [System(name="macros", title="Your macros", commands=verbs)] if verbs else []
    registry = copy(base)
    registry._index(
        [*base.chapters, *macros], [with_options(c, by_name) if options else c for c in commands]
    )
    registry.short = {short: verb for short, verb in registry.short.items() if short not in names}
    return registry


def built_in_registry(table: Table) -> Registry:
    """The commands of the campaign's systems, without its macros and options."""
    assert isinstance(table.ruleset, Registry)
    return table.ruleset


def registry_of(table: Table) -> Registry:
    return built_in_registry(table).extended(table.house_rules)


def claimed_words(table: Table, verb: str) -> set[str]:
    """The words by which the commands of a shared verb tell their lines apart."""
    return {
        word
        for command in registry_of(table).verbs[verb]
        for param in command.arguments
        if param.name in command.claims and isinstance(param.kind, Choice)
        for word in param.kind.choices(table)
    }


def has_game(table: Table) -> bool:
    return bool(table.house_rules.game)


def game_of(table: Table) -> Game:
    game = registry_of(table).game
    if game is None:
        games = ", ".join(table.catalog.game_names)
        raise Refused(f"That needs a game's core rules. Choose one with game NAME: {games}.")
    return game


def initiative_die(table: Table) -> str:
    game = registry_of(table).game
    return game.initiative_die if game else "1d20"
