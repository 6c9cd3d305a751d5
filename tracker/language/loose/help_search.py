"""Finding commands by what they are for, for help and for a refusal's advice."""

import re
from collections.abc import Iterable
from functools import lru_cache

from tracker.language.declarations.commands import Command
from tracker.language.loose.tokens import NEVER_A_NAME, stems
from tracker.language.registry import Registry

_EMPTY = NEVER_A_NAME | {"how", "what", "i", "my", "someone", "something", "that", "this"}


def _words(text: str) -> frozenset[str]:
    found = (word for word in re.findall(r"[^\W\d_]{2,}", text.casefold()) if word not in _EMPTY)
    return frozenset(stem for word in found for stem in stems(word))


@lru_cache(maxsize=8)
def _index(registry: Registry) -> list[tuple[Command, list[frozenset[str]]]]:
    """For each command: its declared tasks, what it is called, and the words of its help."""
    return [
        (
            command,
            [
                _words(command.tasks),
                _words(" ".join([command.verb, *(each.verbs for each in command.wordings)])),
                _words(command.summary),
            ],
        )
        for command in registry.commands
    ]


def commands_for(registry: Registry, words: Iterable[str]) -> list[Command]:
    """The commands that most of the words are about. A mere mention is a last resort."""
    asked = [stemmed for word in words if (stemmed := _words(word))]
    scored = []
    for command, levels in _index(registry):
        hits = [[bool(word & level) for word in asked] for level in levels]
        if matched := sum(map(any, zip(*hits, strict=True))):
            scored.append(((matched, *map(sum, hits)), command))
    scored.sort(key=lambda pair: pair[0], reverse=True)
    best = [(score, command) for score, command in scored if score[0] == scored[0][0][0]]
    return [command for score, command in best if any(score[1:3])] or [c for _, c in best]
