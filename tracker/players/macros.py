"""A player's arguments to a macro, and what the macro must not give away."""

import re
from collections.abc import Collection

from tracker.commands.definitions.macros import MacroArgument
from tracker.commands.definitions.state import definitions
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.language.arguments.basic import ArgumentType, Label
from tracker.language.arguments.stats import Opponent
from tracker.language.arguments.things import One
from tracker.language.binding import Binding
from tracker.language.declarations.commands import Param
from tracker.language.registry import registry_of
from tracker.language.script_syntax import as_players_words
from tracker.structs import replace


def read_as(param: Param, real: Table) -> list[ArgumentType]:
    """The types that read a parameter's word. A macro's argument has one for each use of it."""
    if isinstance(param.kind, MacroArgument):
        return [use.kind for use in param.kind.uses(real, {})]
    return [param.kind] if param.kind else []


def takes_a_name(param: Param, real: Table) -> bool:
    """Whether one of the macro's lines needs the argument to be the name of a thing."""
    uses = param.kind.uses(real, {}) if isinstance(param.kind, MacroArgument) else ()
    is_named = any(use.is_whole and isinstance(use.kind, One | Opponent) for use in uses)
    return is_named or param.name == "who"


def own_words(binding: Binding, names: Collection[str]) -> list[Param]:
    """The arguments that are the player's own words: neither amounts nor among `names`."""
    return [
        param
        for param in binding.command.arguments
        if isinstance(param.kind, MacroArgument)
        and param.name not in names
        and not re.fullmatch(r"[\dd+*/() -]*", binding.words[param.name][0].text)
    ]


def gives_a_name(param: Param, real: Table) -> bool:
    """Whether something new is called by the argument, which a hidden thing's name would stop."""
    return any(type(kind) is Label for kind in read_as(param, real))


def with_own_words_marked(line: str, params: Collection[Param], real: Table) -> str:
    """Marked words are never read as a hidden name, so a right guess comes out like a wrong one."""
    if not params:
        return line
    words = registry_of(real).resolve(line, Decision.for_reading(real)).words
    for word in sorted((words[param.name][0] for param in params), key=lambda each: -each.start):
        line = line[: word.start] + as_players_words(word) + line[word.end :]
    return line


def with_known_triggers(table: Table, known: Table) -> Table:
    """The table less its secret triggers, which must not decide whether a line waits."""
    triggers = definitions(known.house_rules).triggers
    rules = table.house_rules.with_part(replace(definitions(table.house_rules), triggers=triggers))
    return table.with_state(rules)
