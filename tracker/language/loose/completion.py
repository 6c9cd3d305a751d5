"""What Tab offers in a loose line: its several readings, or the rest of its last word."""

import re
from collections.abc import Iterator
from contextlib import suppress

from tracker.engine.deciding.table import Table
from tracker.engine.state.prepared import Prepared
from tracker.engine.state.things import Actor, weapons_of
from tracker.errors import Refused
from tracker.language.arguments.basic import Suggestion
from tracker.language.completion import Completions, complete
from tracker.language.loose.reader import MOST_TOKENS, fitting, readings
from tracker.language.loose.scope import Scope
from tracker.language.loose.tokens import NEVER_A_NAME, tokens_of
from tracker.language.words import MAX_LINE_LENGTH
from tracker.text import canonical, quote


def complete_loosely(table: Table, line: str) -> Completions:
    """The strict form's suggestions come first. Where it has none, the loose reader's do."""
    strict = complete(table, line)
    is_first_word = len(line.split()) == 1 and not line[-1].isspace()
    if len(line) > MAX_LINE_LENGTH or (strict.suggestions and not is_first_word):
        return strict
    if not strict.suggestions and fitting(table, line):
        return strict
    with suppress(Refused):
        found = [] if is_first_word else readings(table, line.strip())
        if found[1:] or (found and not found[0].sure):
            return Completions(0, [Suggestion(each.line) for each in found])
    last = re.search(r"(?<![^\s!/+-])[^\W\d][\w-]*$", line)
    tokens = tokens_of(line[: last.start()] if last else line)
    if last is None or len(tokens) > MOST_TOKENS or (strict.suggestions and last.start()):
        return strict
    typed = canonical(last[0])
    words = _words(Scope(table, tokens)) if tokens else _names(table)
    more = [each for each in words if canonical(each.text.strip('"')).startswith(typed)]
    if tokens and typed in NEVER_A_NAME:
        more = []
    return Completions(last.start(), [*strict.suggestions, *dict.fromkeys(more)])


def _names(table: Table) -> Iterator[Suggestion]:
    return (Suggestion(quote(each.name), each.TAG) for each in table.things(Actor))


def _words(scope: Scope) -> Iterator[Suggestion]:
    things = (each for each in scope.things if not isinstance(each, Prepared))
    yield from (Suggestion(quote(each.name), each.TAG) for each in things)
    for about, words in {
        "weapon": [name for each in scope.subjects for name in weapons_of(each)],
        "pool": [name for each in scope.subjects for name in each.pools],
        "condition": scope.effects,
        "stat": scope.stats,
        "command": list(scope.registry.verbs),
    }.items():
        yield from (Suggestion(w if about == "command" else quote(w), about) for w in words)
