"""Matching a line's words to one command's parameters."""

from typing import Any

from tracker.dice.notation import UnreadableDice
from tracker.engine.deciding.decision import Decision
from tracker.engine.state.things import Thing
from tracker.engine.stats.formulas import with_typed_references
from tracker.errors import Refused
from tracker.language import secret_marks
from tracker.language.arguments.basic import ArgumentType, Number, Prose, SettingType
from tracker.language.arguments.dice import FacesType
from tracker.language.declarations.commands import Command, Mode, Param
from tracker.language.words import MASKS, Word, join, partition, split, whole
from tracker.structs import Struct, field, replace
from tracker.text import canonical, nearest

COMMON_FLAGS = {
    "force": "overrule a game rule",
    "secret": "keep this entry from the players",
    "public": "show it to the players, though it names someone hidden",
}
DICE_ABOUT = FacesType.about


class Binding(Struct):
    """A line's words, by the name of the parameter that each is for.

    `strays` are the words that fit nowhere. Binding never refuses a line; `read` does.
    """

    command: Command
    words: dict[str, list[Word]] = field(default_factory=dict)
    flags: set[str] = field(default_factory=set)
    dice: Word | None = None
    strays: list[Word] = field(default_factory=list)

    @property
    def given(self) -> list[Param]:
        """The arguments and options that the line has words for."""
        params = (*self.command.arguments, *self.command.options.values())
        return [param for param in params if param.name in self.words]

    def with_word(self, param: Param, word: Word) -> "Binding":
        return replace(self, words={**self.words, param.name: [word]})

    def misfit(self) -> Refused | None:
        """What is wrong with the line's shape, whatever its words mean."""
        command = self.command
        if self.strays:
            return _at(self.strays[0], self._stray(self.strays[0]))
        for param in command.added:
            if param.key in self.flags and param.name in self.words:
                return Refused(f"{param.key} is given twice. Give it once.")
        for name, param in command.required:
            if param.name not in self.words:
                return Refused.missing(f"{name} is missing: {command.usage}")
        return None

    def read(self, decision: Decision) -> tuple[list[Any], dict[str, Any]]:
        """The positional and keyword arguments for the command's function. It may roll dice."""
        command = self.command
        if misfit := self.misfit():
            raise misfit
        keywords = {p.name: True for key, p in command.flags.items() if key in self.flags}
        # It comes first, as `@` in any other word means its stats.
        if (by := command.options.get("by")) and by.name in self.words:
            decision.inputs.rollers = []
            keywords[by.name] = self._rolled(by, decision)[0]
        arguments: list[Any] = []
        for param in command.arguments:
            if param.name in self.words:
                arguments += self._rolled(param, decision)
            elif not param.many:
                arguments.append(param.default)
        for param in filter(None, (*command.options.values(), command.body)):
            if param.name in self.words and param is not by:
                keywords[param.name] = self._rolled(param, decision)[0]
        return arguments, keywords

    def _rolled(self, param: Param, decision: Decision) -> list[Any]:
        assert param.kind is not None
        return [param.kind.rolled(value, decision) for value in self.values(param, decision)]

    def values(self, param: Param, decision: Decision) -> list[Any]:
        """The value of each of a parameter's words, with nothing rolled."""
        kind = param.kind
        assert kind is not None
        if isinstance(kind, Number):
            # A type is shared among parameters, and its refusals should name this one.
            kind = type(kind)(kind.least, kind.most, param.key)
        values = []
        for word in self.words[param.name]:
            try:
                if not word.raw:
                    needs = f"{param.key}= needs a value, with no space after the =."
                    raise Refused.missing(needs)
                values.append(kind.read(word, decision))
            except UnreadableDice as fault:
                raise _at(word, with_typed_references(fault, word.formula)) from None
            except Refused as refusal:
                raise _at(word, refusal) from None
        if not decision.inputs.rollers:
            named = values[0] if isinstance(values[0], list) else values[:1]
            decision.inputs.rollers = [each for each in named if isinstance(each, Thing)]
        return values

    def _stray(self, word: Word) -> Refused:
        command, pair = self.command, word.pair()
        key = canonical(pair[0].text if pair else word.text)
        if pair and (key in command.options or (key == "dice" and self.dice)):
            return Refused(f"{key}= is given twice. Give it once.")
        known = [*(f"{option}=" for option in command.options), *command.flags]
        if command.mode is Mode.PLAY:
            known += ["dice=", *COMMON_FLAGS]
        close = nearest(key + ("=" if pair else ""), known, cutoff=0.7)
        advice = f"Did you mean {close}?" if close else f"Write: {command.usage}"
        return Refused(f"{command.verb} does not take {word.raw[:40]}. {advice}")


def _at(word: Word, refusal: Refused) -> Refused:
    refusal.position = word.start
    return refusal


def bind(command: Command, words: list[Word], source: str | Word) -> Binding:
    """`words` are those of the line `source` after its verb."""
    binding, line = Binding(command), whole(source)
    if command.body and words:
        head, body = partition(line.part(words[0].start), ":")
        words = split(head)
        if body and body.raw.strip():
            binding.words[command.body.name] = [body]
    last = command.arguments[-1] if command.arguments else None
    if last and last.kind and last.kind.raw:
        count = len(command.arguments) - 1
        rest = [line.part(word.start) for word in words[count : count + 1]]
        _place(binding, words[:count] + rest)
        return binding

    kind = (last and last.kind) or ArgumentType()
    words = _rejoined(words, command, kind, line)
    plays = command.mode is Mode.PLAY
    if plays and not kind.takes_commas:
        words = secret_marks.detach(words)
    loose: list[Word] = []
    pairs: list[Word] = []
    public = False
    for word in words:
        pair = word.pair()
        key = pair[0].keyword if pair else ""
        secret = secret_marks.stated(word) if plays and key == "secret" else None
        public |= secret is False
        if plays and key == "secret" and secret is not False:
            binding.flags.add("secret")
        if secret is not None:
            continue
        if pair is None:
            loose.append(word)
        elif key in command.options and command.options[key].name not in binding.words:
            binding.words[command.options[key].name] = [pair[1]]
        elif key == "dice" and command.takes_dice and not binding.dice:
            binding.dice = pair[1]
        elif key not in command.options and last and last.kind and last.kind.takes_pair(pair[0]):
            (pairs if last.many else loose).append(word)
        else:
            binding.strays.append(word)
    binding.flags |= {"public"} if public else set()
    _take_flags(binding, loose, kind, public=public)
    _place(binding, loose)
    if plays and last and isinstance(kind, Prose) and not public:
        for text in binding.words.get(last.name, ()):
            if secret_marks.implied(text.shape) or secret_marks.implied(line.shape[text.start :]):
                binding.flags.add("secret")
    if last and pairs:
        both = binding.words.get(last.name, []) + pairs
        binding.words[last.name] = sorted(both, key=lambda word: word.start)
    return binding


def _rejoined(words: list[Word], command: Command, last: ArgumentType, line: Word) -> list[Word]:
    """The words, with each that continues the one before joined to it, as in `range=30 ft`.

    An option's own type says what continues it. For other words, the `last` argument's does.
    """
    joined = words[:1]
    for word in words[1:]:
        pair = joined[-1].pair()
        option = command.options.get(pair[0].keyword) if pair else None
        kind = (option and option.kind) or last
        if word.shape[0] not in MASKS and kind.continues(joined[-1], word):
            joined[-1] = line.part(joined[-1].start, word.end)
        else:
            joined.append(word)
    return joined


def _take_flags(binding: Binding, loose: list[Word], kind: ArgumentType, *, public: bool) -> None:
    """A flag's word is only a word in a needed argument's place, and in prose unless last."""
    command, prose = binding.command, isinstance(kind, Prose)
    needed = sum(param.required for param in command.arguments)
    if len(loose) <= needed:
        return
    flags = set(command.flags)
    if command.mode is Mode.PLAY:
        flags |= {"secret"} if prose else set(COMMON_FLAGS)
    if public and (prose or kind.ends_in_words):
        flags.discard("secret")
    in_label = False
    for word in loose[needed:][::-1]:
        flag = word.keyword
        if flag not in flags:
            if prose:
                break
            in_label = kind.ends_in_words and word.raw[0].isalpha()
        elif in_label and flag in COMMON_FLAGS:
            # "to force the door" overrules nothing, but "secret door" may be meant as secret.
            binding.flags |= {flag} & {"secret"}
        else:
            binding.flags.add(flag)
            loose.remove(word)


def _place(binding: Binding, words: list[Word]) -> None:
    """Give the words that have no key to the arguments in order, then to the `bare` options."""
    command = binding.command
    params = command.arguments
    # Settings take only pairs, so the words before them all go to an argument that is greedy.
    last = next((p for p in reversed(params) if not isinstance(p.kind, SettingType)), None)
    for param in params:
        if not words:
            return
        if param.many:
            binding.words[param.name], words = words, []
        elif param is last and param.kind and param.kind.greedy:
            binding.words[param.name], words = [join(words)], []
        else:
            binding.words[param.name], words = words[:1], words[1:]
    for key in command.bare:
        if words and command.options[key].name not in binding.words:
            binding.words[command.options[key].name], words = words[:1], words[1:]
    binding.strays += words
