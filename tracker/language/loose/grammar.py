"""A command's signature and one of its wordings, laid out as slots for words to fill."""

from collections.abc import Iterator
from functools import lru_cache

from tracker.language.arguments.basic import Choice, DamageKindType, Label
from tracker.language.attack_arguments import WeaponName
from tracker.language.declarations.commands import Command, Mode, Param
from tracker.language.declarations.wordings import Wording, phrases
from tracker.language.loose.type_words import marks
from tracker.language.registry import Registry
from tracker.structs import replace

_NEED_NO_KEY = (Choice, DamageKindType, WeaponName)
"""Options of these types have words of their own, which nothing else would be taken for."""


def _keys(text: str) -> list[str]:
    return [words[0] for words in phrases(text)]


class Grammar:
    """One wording of one command, ready to be matched.

    order: the keys of the parameters that unmarked words may fill.
    marked: for each preposition or key, the parameters that it points at.
    doer: the key of the parameter that a name before the verb fills.
    """

    def __init__(self, command: Command, wording: Wording) -> None:
        self.command, self.wording = command, wording
        arguments = {param.key: param for param in command.arguments}
        self.params: dict[str, Param] = arguments | command.offered_options
        declared = (p for p in command.options.values() if p not in command.added)
        keyless = (param.key for param in declared if isinstance(param.kind, _NEED_NO_KEY))
        first = _keys(wording.order) or ["by", *arguments, "target"]
        ordered = dict.fromkeys([*first, *arguments, *keyless])
        self.order = [key for key in ordered if key in self.params]
        self.doer = self.order[0] if self.order else ""
        self.needs = _keys(wording.needs)
        self.required = {*self.needs, *(k for k, param in self.params.items() if param.required)}
        self.marked: dict[tuple[str, ...], list[str]] = {}
        for key, param in self.params.items():
            assert param.kind is not None
            own = key if wording.verbs or key not in arguments else ""
            for mark in phrases(f"{own}, {marks(param.kind)}, {wording.marks.get(key, '')}"):
                self.marked.setdefault(mark, []).append(key)
        if "target" in self.params:
            for mark in phrases("t, target, at, on, against, >"):
                self.marked.setdefault(mark, ["target"])
        elif "who" in self.params:
            self.marked |= {("t",): ["who"], ("target",): ["who"]}

    def is_own_verb(self, verb: tuple[str, ...]) -> bool:
        return " ".join(verb) == self.command.verb

    def takes_new(self, key: str, verb: tuple[str, ...]) -> bool:
        """Whether a parameter may be offered a word that the table does not know."""
        param = self.params[key]
        is_label = param.required and isinstance(param.kind, Label)
        return key == self.wording.new or (is_label and self.is_own_verb(verb))


def may_be_guessed(command: Command) -> bool:
    """Whether a loose line may run it. One that uses the journal or a file needs a wording."""
    is_plain = command.mode in (Mode.PLAY, Mode.LOOK) and not command.names_file
    return not command.exact and (is_plain or bool(command.wordings))


@lru_cache(maxsize=8)
def grammars_of(registry: Registry) -> tuple[Grammar, ...]:
    """Every way of saying every command, except those that define lines, which stay strict."""
    return tuple(
        Grammar(command, wording)
        for command in registry.commands
        if not command.holds_lines
        for wording in _wordings(command, registry)
    )


def _wordings(command: Command, registry: Registry) -> Iterator[Wording]:
    short = [word for word, verb in registry.short.items() if verb == command.verb]
    own, is_declared = tuple(command.verb.split()), False
    for wording in command.wordings:
        if own in wording.verb_phrases:
            is_declared = True
            wording = replace(wording, verbs=", ".join([wording.verbs, *short]))
        yield wording
    if not is_declared:
        yield Wording(", ".join([command.verb, *short]), answers=command.mode is Mode.LOOK)
