"""Every way in which all the tokens of a line can be accounted for by one grammar."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.errors import OverLimit
from tracker.language.arguments.basic import SettingType
from tracker.language.declarations.commands import Mode
from tracker.language.loose.grammar import Grammar
from tracker.language.loose.scope import MOST_WORDS_IN_A_NAME, Said, Scope
from tracker.language.loose.tokens import BEING, FILLER, Token, stems
from tracker.language.loose.type_words import takes
from tracker.language.option_params import OptionValue
from tracker.language.words import Word
from tracker.text import canonical, quote

MOST_STEPS = 5_000
_BEFORE_AN_OPTION = ("with", "in", "behind", "at", "using", "while")
FLAG, SPARE, ACTOR, AGENT = "a flag", "a spare word", "whoever is to act", "whoever did it"
"""What a `Filled` has for its key, where its words fill no parameter."""


class Filled(NamedTuple):
    """The tokens from `start` to `end`, as the word `text` of the parameter `key`.

    marked: a preposition or a key points at it. new: it is a name that the table does not know.
    """

    key: str
    text: str
    start: int
    end: int
    marked: bool = False
    new: bool = False


class Verb(NamedTuple):
    """Where the verb is. A line with none has an empty one."""

    phrase: Said = ()
    start: int = 0
    end: int = 0


def phrase_end(tokens: list[Token], at: int, phrase: Said) -> int:
    """Where the phrase ends if it starts here, in any inflection and across filler. Else 0."""
    for place, word in enumerate(phrase):
        while place and at < len(tokens) and tokens[at].word in FILLER - {word}:
            at += 1
        if at == len(tokens) or tokens[at].value or word not in stems(tokens[at].word):
            return 0
        at += 1
    return at


def verbs_in(grammar: Grammar, scope: Scope) -> Iterator[Verb]:
    tokens = scope.tokens
    if not grammar.wording.verbs:
        yield Verb()
    for phrase in grammar.wording.verb_phrases:
        for at, token in enumerate(tokens):
            if not (end := phrase_end(tokens, at, phrase)):
                continue
            # A verb wins over a name, and a name over a synonym. A letter is a verb only if first.
            is_letter = len(token.word) == 1 and token.word.isalpha()
            is_name = scope.is_name_at(at) and not grammar.is_own_verb(phrase)
            if not (is_name or (is_letter and at)):
                yield Verb(phrase, at, end)


class Matcher:
    """Searches for the ways to use up the tokens around one verb. No token is ever dropped."""

    def __init__(self, grammar: Grammar, scope: Scope, verb: Verb) -> None:
        self.grammar, self.scope, self.verb, self.tokens = grammar, scope, verb, scope.tokens
        self._moves: dict[int, list[Filled]] = {}
        self._steps = 0

    def ways(self, at: int = 0, so_far: tuple[Filled, ...] = ()) -> Iterator[tuple[Filled, ...]]:
        self._steps += 1
        if self._steps > MOST_STEPS:
            raise OverLimit("That line can be read in too many ways. Write it as help shows it.")
        if at == self.verb.start:
            at = self.verb.end
        if at == len(self.tokens):
            yield so_far
            return
        if at not in self._moves:
            moves = dict.fromkeys(self._moves_from(at))
            self._moves[at] = [m for m in moves if not at < self.verb.start < m.end]
        for move in self._moves[at]:
            param = self.grammar.params.get(move.key)
            if not param or param.many or all(each.key != move.key for each in so_far):
                yield from self.ways(move.end, (*so_far, move))

    def values(self, key: str, said: Said) -> list[str]:
        kind, own = self.grammar.params[key].kind, self.grammar.wording.takes.get(key)
        assert kind is not None
        return list(own(said, self.scope) if own else takes(kind, said, self.scope))

    def said(self, start: int, end: int) -> Said:
        return tuple(token.word for token in self.tokens[start:end])

    def _moves_from(self, at: int) -> Iterator[Filled]:
        """Each thing that the tokens from here on could be, one or several at a time."""
        grammar, token = self.grammar, self.tokens[at]
        if token.value:
            yield from self._pair(at)
            return
        if self._is_filler(at):
            yield Filled(SPARE, "", at, at + 1)
        for phrase in grammar.wording.spare_phrases:
            if (end := phrase_end(self.tokens, at, phrase)) and not self.scope.is_name_at(at):
                yield Filled(SPARE, " ".join(phrase), at, end)
        yield from self._flags(at)
        yield from self._value_then_option(at)
        for key in grammar.order:
            yield from self._filling(key, at, at)
        for mark, keys in grammar.marked.items():
            start = at + token.dash
            if self.said(start, start + len(mark)) == mark:
                start += len(mark)
                while start < len(self.tokens) - 1 and self.tokens[start].word in FILLER | {"="}:
                    yield from (m for key in keys for m in self._filling(key, at, start))
                    start += 1
                yield from (move for key in keys for move in self._filling(key, at, start))
        if grammar.wording.actor and not grammar.params:
            yield from self._actor(at)
        if grammar.wording.agent and at < self.verb.start and not token.owns:
            names = self.scope.names(self.said(at, self.verb.start))
            yield from (Filled(AGENT, name, at, self.verb.start) for name in names)

    def _is_filler(self, at: int) -> bool:
        word, scope = self.tokens[at].word, self.scope
        before, after = self.said(max(at - 1, 0), at), self.said(at + 1, at + 2)
        if at == 0 and word in scope.registry.short:
            # In `a Boss -7` it is the verb, and only in `a new foe…` the article.
            return word in FILLER and bool(self.verb.phrase) and not scope.names(after)
        if word == "," and before and after:
            return not (scope.names(before) and scope.names(after))
        if self.tokens[at].dash and self.grammar.wording.new:
            return True  # Nothing can be taken away from what is yet to be made: `-hp 12`.
        if word == "--":
            # `--shaken` might put it on or take it off.
            return not scope.matching(after, scope.effects)
        is_auxiliary = word in BEING and at + 1 == self.verb.start
        return is_auxiliary or (word in FILLER and not scope.table.named(word))

    def _filling(self, key: str, at: int, start: int) -> Iterator[Filled]:
        """The values for a parameter that begin at `start`. Tokens from `at` to there mark it."""
        for token in self.tokens[start : start + 1]:
            may_be_new = self.grammar.takes_new(key, self.verb.phrase) and not token.value
            if may_be_new and self.scope.is_new(token.word):
                yield Filled(key, quote(Word(token.typed).text), at, start + 1, start > at, True)
        for end in range(start + 1, min(start + 2 * MOST_WORDS_IN_A_NAME, len(self.tokens)) + 1):
            if self.tokens[end - 1].value:
                return
            for text in self.values(key, self.said(start, end)):
                yield Filled(key, text, at, end, marked=start > at)

    def _flags(self, at: int) -> Iterator[Filled]:
        command, start = self.grammar.command, at + self.tokens[at].dash
        options = {each.key for each in command.added}
        if self.tokens[at].word in _BEFORE_AN_OPTION and options & set(self.said(at + 1, at + 2)):
            yield Filled(SPARE, "", at, at + 1)
        for end in (start + 1, start + 2)[: len(self.tokens) - start]:
            # `double tap` is double-tap, and `take 10` is take10.
            said = self.said(start, end)
            word = "".join(said) if "".join(said) in options else "-".join(said)
            is_common = word in ("secret", "force") and command.mode is Mode.PLAY
            if word in command.flags or (is_common and at and end == len(self.tokens)):
                yield Filled(FLAG, word, at, end)

    def _value_then_option(self, at: int) -> Iterator[Filled]:
        """As in `half cover`, or `behind major cover`."""
        start = at + (self.tokens[at].word in _BEFORE_AN_OPTION)
        for token in self.tokens[start + 1 : start + 2]:
            param = self.grammar.params.get(token.word)
            if param and isinstance(param.kind, OptionValue) and not token.value:
                for text in self.values(param.key, self.said(start, start + 1)):
                    yield Filled(param.key, text, at, start + 2, marked=True)

    def _pair(self, at: int) -> Iterator[Filled]:
        grammar, token = self.grammar, self.tokens[at]
        value = Word(token.value)
        if token.word == "dice" and grammar.command.takes_dice:
            yield Filled(FLAG, f"dice={token.value}", at, at + 1)
        elif keys := grammar.marked.get((token.word,)):
            for key in keys:
                found = self.values(key, (canonical(value.text),))
                # An option under its own key reads its value for itself.
                for text in found or [token.value] * (key == token.word):
                    yield Filled(key, text, at, at + 1, marked=True)
        elif value.text.lstrip("+-")[:1].isdigit():
            # Only numbers: a setting such as hidden=yes is never reached by a guess.
            for key, param in grammar.params.items():
                if isinstance(param.kind, SettingType) and token.word != "hidden":
                    yield Filled(key, f"{token.typed}={token.value}", at, at + 1, marked=True)

    def _actor(self, at: int) -> Iterator[Filled]:
        for end in range(at + 1, min(at + MOST_WORDS_IN_A_NAME, len(self.tokens)) + 1):
            for name in self.scope.names(self.said(at, end)):
                if self.scope.members(name) == self.scope.acting:
                    yield Filled(ACTOR, name, at, end)
