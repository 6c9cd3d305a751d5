"""Loose lines that end in the GM's own text, such as a note, which is never cut into tokens."""

import re

from tracker.engine.deciding.table import Table
from tracker.language.arguments.basic import Prose
from tracker.language.arguments.things import One
from tracker.language.loose.grammar import grammars_of, may_be_guessed
from tracker.language.loose.scope import MOST_WORDS_IN_A_NAME
from tracker.language.loose.strict_lines import Reading
from tracker.language.registry import registry_of
from tracker.text import quote


def text_reading(table: Table, line: str) -> Reading | None:
    return _as_prose(table, line) or _with_text(table, line)


def _as_prose(table: Table, line: str) -> Reading | None:
    """A command that takes only free text. Its verb or a synonym comes first, uninflected."""
    for grammar in grammars_of(registry_of(table)):
        command = grammar.command
        if len(command.arguments) == 1 and isinstance(command.arguments[0].kind, Prose):
            for verb in sorted(grammar.wording.verb_phrases, key=len, reverse=True):
                said = " (?:(?:a|the|new) )*".join(map(re.escape, verb))
                # After a synonym, a spare word is no part of the text: `new scene called Dawn`.
                spare = grammar.wording.spare_phrases if not grammar.is_own_verb(verb) else ()
                said += "".join(f"(?: {re.escape(' '.join(each))})?" for each in spare)
                if start := re.match(rf"[!/]?{said}(?::\s*|\s+)(?=\S)", line, re.I):
                    strict = f"{command.verb} {line[start.end() :]}"
                    return Reading(strict, command, may_be_guessed(command))
    return None


def _with_text(table: Table, line: str) -> Reading | None:
    """A command whose text follows a colon: by a synonym, or with no colon after a thing's name."""
    for grammar in (each for each in grammars_of(registry_of(table)) if each.command.body):
        command, verbs = grammar.command, map(" ".join, grammar.wording.verb_phrases)
        said = rf"[!/]?(?:(?:add|create|new|a) )*(?:{'|'.join(map(re.escape, verbs))}) +(.+)"
        if not (found := re.fullmatch(said, line, re.I)):
            continue
        rest, words = found[1], found[1].split()
        for count in range(min(len(words) - 1, MOST_WORDS_IN_A_NAME), 0, -1):
            thing = table.named(" ".join(words[:count]).strip('"'))
            if thing and ":" not in rest and isinstance(command.arguments[0].kind, One):
                text = " ".join(words[count:]).removeprefix("as ")
                rest = f"{quote(thing.name)}: {text}"
        if ":" in rest:
            return Reading(f"{command.verb} {rest}", command, may_be_guessed(command))
    return None
