"""What could come next in a half-typed line."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import starmap
from typing import Any

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.errors import Refused
from tracker.language.arguments.basic import SettingType, Suggestion
from tracker.language.binding import COMMON_FLAGS, DICE_ABOUT, Binding
from tracker.language.declarations.commands import Mode, Param
from tracker.language.registry import Registry, registry_of
from tracker.language.script_syntax import last_line_of
from tracker.language.shared_verbs import claiming
from tracker.language.words import Word, partition
from tracker.structs import Frozen
from tracker.text import canonical, first_word


class Completions(Frozen):
    """Each suggestion would replace the line from `start` on."""

    start: int
    suggestions: list[Suggestion]


def complete(table: Table, line: str) -> Completions:
    registry = registry_of(table)
    if start := _inner_line_start(registry, table, line):
        inner = complete(table, line[start:])
        return Completions(start + inner.start, inner.suggestions)
    word = _last_word(registry, line)
    if word is None:
        return Completions(len(line), [])
    head = line[: word.start]
    if not head.strip():
        return _matching(word, _verbs(registry, table))
    head = registry.expand(head, table)
    found = [
        Suggestion(verb.split()[1], commands[0].summary)
        for verb, commands in registry.verbs.items()
        if verb.startswith(f"{canonical(head)} ")
    ]
    decision = Decision.for_reading(table)
    pair = word.pair()
    piece = pair[1] if pair else word
    bindings = []
    with suppress(Refused):
        bindings = registry.bindings(head, table)
    later: list[Suggestion] = []
    for binding in claiming(bindings, decision):
        param = _next_argument(binding)
        if param and param.kind and param.kind.raw:
            start = binding.words[param.name][0].start if param.name in binding.words else len(head)
            inner = complete(table, head[start:] + line[word.start :])
            return Completions(inner.start + start + word.start - len(head), inner.suggestions)
        earlier = values_so_far(binding, decision)
        if pair:
            found += _values(binding, canonical(pair[0].text), table, earlier)
            continue
        if param and param.kind:
            found += param.kind.suggest(table, earlier)
        if not (param and param.required) and "," not in word.raw:
            later += _keywords(binding, [] if param else _bare_values(binding, table, earlier))
    if "," in piece.raw:
        after_comma = piece.raw.endswith((",", " "))
        piece = Word("", piece.end) if after_comma else piece.items[-1]
    return _matching(piece, [*found, *later])


def _inner_line_start(registry: Registry, table: Table, line: str) -> int:
    """Where the line that is being typed starts, after a definition's colon. Otherwise 0."""
    verb = canonical(first_word(line))
    commands = registry.verbs.get(verb, ())
    if verb in table.house_rules.aliases or not any(c.body and c.holds_lines for c in commands):
        return 0
    body = partition(Word(line), ":")[1]
    return last_line_of(body).start if body else 0


def _last_word(registry: Registry, line: str) -> Word | None:
    """The word being typed, which may be empty or have an open quote. None inside a note."""
    for closing in ("", '"'):
        with suppress(Refused):
            words = registry.words(line + closing)
            if words and words[-1].end >= len(line):
                return words[-1]
            return None if line[words[-1].end if words else 0 :].strip() else Word("", len(line))
    return None


def _matching(word: Word, suggestions: Iterable[Suggestion]) -> Completions:
    """The suggestions that start as the word does, then those with a later part that does."""
    typed = canonical(word.text)
    unique: dict[str, Suggestion] = {}
    for suggestion in sorted(suggestions, key=lambda suggestion: not suggestion.first):
        if not suggestion.example:
            unique.setdefault(canonical(Word(suggestion.text).text), suggestion)
    starting = [s for text, s in unique.items() if text.startswith(typed)]
    inside = [
        suggestion
        for text, suggestion in unique.items()
        if not text.startswith(typed) and any(f"{gap}{typed}" in text for gap in " -.")
    ]
    return Completions(
        word.start, list(dict.fromkeys([*starting, *_numbered(typed, unique), *inside]))
    )


def _numbered(typed: str, suggestions: dict[str, Suggestion]) -> list[Suggestion]:
    """A mook by the start of its mob's name and its number: `h3` is Hoop-3."""
    found = re.fullmatch(r"(\D*?)-?(\d+)", typed)
    if found is None:
        return []
    start, end = found[1], f"-{found[2]}"
    numbered = {text: each for text, each in suggestions.items() if text.endswith(end)}
    return [
        *(each for text, each in numbered.items() if text.startswith(start)),
        *(each for text, each in numbered.items() if f" {start}" in text or f"-{start}" in text),
    ]


def _verbs(registry: Registry, table: Table) -> Iterator[Suggestion]:
    for name, line in table.house_rules.aliases.items():
        yield Suggestion(name, line)
    # What is typed all evening comes before what is typed once, and what cannot apply comes last.
    commands = sorted(registry.commands, key=lambda c: (not c.available(table), not c.short))
    for command in commands:
        yield Suggestion(command.verb, command.summary)


def _next_argument(binding: Binding) -> Param | None:
    for param in binding.command.arguments:
        if param.many or param.name not in binding.words or (param.kind and param.kind.raw):
            return param
    return None


def values_so_far(binding: Binding, decision: Decision) -> dict[str, Any]:
    """By parameter name, the first value of each that can be read."""
    values = {}
    for param in binding.given:
        with suppress(Refused):
            values[param.name] = binding.values(param, decision)[0]
    return values


def _values(binding: Binding, key: str, table: Table, earlier: dict[str, Any]) -> list[Suggestion]:
    option = binding.command.options.get(key)
    if option and option.kind:
        return list(option.kind.suggest(table, earlier))
    return [
        Suggestion(value)
        for param in binding.command.arguments
        if isinstance(param.kind, SettingType)
        for known in param.kind.known(table, earlier)
        if known.name == key
        for value in known.values
        if not value[0].isdigit()
    ]


def _bare_values(binding: Binding, table: Table, earlier: dict[str, Any]) -> list[Suggestion]:
    """Values for the next option that may be given without its key, such as a weapon."""
    command = binding.command
    key = next((k for k in command.bare if command.options[k].name not in binding.words), None)
    return (
        [each for each in _values(binding, key, table, earlier) if not each.example] if key else []
    )


def _keywords(binding: Binding, bare: list[Suggestion]) -> list[Suggestion]:
    """The options and flags that the line does not have yet."""
    command = binding.command
    found = [Suggestion(f"{key}=", param.about) for key, param in command.offered_options.items()]
    found += (
        Suggestion(key, param.about)
        for key, param in command.flags.items()
        if key not in command.withheld
    )
    if command.mode is Mode.PLAY:
        # The dice are the likeliest thing to give, once the command's first option is known.
        dice = [Suggestion("dice=", DICE_ABOUT)] * command.takes_dice
        found = [*dice, *bare, *found] if bare else [*found[:1], *dice, *found[1:]]
        found += starmap(Suggestion, COMMON_FLAGS.items())
    given = {f"{key}=" for key, param in command.options.items() if param.name in binding.words}
    given |= binding.flags | ({"dice="} if binding.dice else set())
    return [suggestion for suggestion in found if suggestion.text not in given]
