"""The base of every argument type, and the plain ones: numbers, choices, names and text."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, NamedTuple

from tracker.engine.deciding.decision import MAX_NAME_LENGTH, Decision
from tracker.engine.deciding.table import Table
from tracker.engine.state.things import Character
from tracker.engine.state.values import YES_NO, read_number
from tracker.engine.stats.effect_terms import LINE_KEYS
from tracker.errors import Refused
from tracker.language.script_syntax import stored_lines
from tracker.language.words import Word
from tracker.text import canonical, slug

Earlier = Mapping[str, Any]
"""The values that the line has given so far, by parameter name."""


class Suggestion(NamedTuple):
    """Text to put in the line. One that is an `example` shows a form, and is not completed to.

    One that is `first` goes ahead of the others, whichever command offers it.
    One that is `unlikely` is completed to, and gets no button on a phone.
    """

    text: str
    about: str = ""
    example: bool = False
    first: bool = False
    unlikely: bool = False


class ArgumentType:
    """greedy: takes all remaining words as one. raw: the same, with options and note too.

    owns_every_key: even `dice=` is one of its words. ends_in_words: free text may close it.
    takes_commas: what follows a comma is another of its items.
    preselected: a form starts with its first suggestion, even where it may be left out.
    free_text: it holds the GM's own words, which must not give a concealed name away.
    after_colon: its keyword-only parameter takes all that follows the line's first colon.
    context_free: a word without an `@` reads the same whoever is on the table, so one in a
        macro can be checked when that is defined.
    """

    label = ""
    about = ""
    examples: tuple[str, ...] = ()
    greedy = False
    raw = False
    owns_every_key = False
    ends_in_words = False
    takes_commas = False
    free_text = False
    preselected = False
    after_colon = False
    context_free = False

    def read(self, word: Word, decision: Decision) -> Any:
        """Check a word and give its value. Completion calls this too, so it must not roll."""
        return word.text

    def rolled(self, value: Any, decision: Decision) -> Any:
        """What the command gets for a value that was read. Called once, as the line is decided."""
        return value

    def continues(self, before: Word, word: Word) -> bool:
        """Whether a word is the rest of the one before it, despite the space."""
        return False

    def takes_pair(self, key: Word) -> bool:
        """Whether `key=value` is one of this kind's words, and not an option."""
        return False

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return (Suggestion(text, example=True) for text in self.examples)


class Number(ArgumentType):
    label = "N"
    examples = ("1", "2", "3")
    context_free = True

    def __init__(self, least: int = 0, most: int = 1_000_000, what: str = "That") -> None:
        self.least, self.most, self.what = least, most, what

    def read(self, word: Word, decision: Decision) -> int:
        return read_number(word.text, self.what, self.least, self.most)


class Choice(ArgumentType):
    """One of some words, each with its meaning. They may depend on the table."""

    def __init__(
        self,
        what: str,
        choices: Iterable[str] | Mapping[str, str] | Callable[[Table], Mapping[str, str]],
    ) -> None:
        self.what = what
        self._choices = choices
        if not callable(choices):
            self.context_free = True
            self._choices = choices if isinstance(choices, Mapping) else dict.fromkeys(choices, "")
            self.label = "|".join(self._choices) if len(self._choices) <= 5 else ""
            self.about = "" if self.label else ", ".join(self._choices)

    def choices(self, table: Table) -> Mapping[str, str]:
        return self._choices(table) if callable(self._choices) else self._choices  # type: ignore[return-value]

    def read(self, word: Word, decision: Decision) -> str:
        choices = self.choices(decision)
        for spelling in (canonical(word.text), slug(word.text)):
            if spelling in choices:
                return spelling
        raise Refused.unknown(self.what, word.text, choices)

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return (Suggestion(text, about) for text, about in self.choices(table).items())


class Label(ArgumentType):
    """A short name of the GM's choosing."""

    def __init__(self, *examples: str, single: bool = False) -> None:
        self.examples, self.single = examples, single

    def read(self, word: Word, decision: Decision) -> str:
        if not 0 < len(word.text) <= MAX_NAME_LENGTH:
            raise Refused(f"A name has from 1 to {MAX_NAME_LENGTH} characters.")
        if self.single and len(word.items) > 1:
            raise Refused(f'One name is needed here. If the comma is part of it: "{word.text}"')
        return word.text


class Prose(ArgumentType):
    greedy = free_text = True
    examples = ("The long night",)

    def read(self, word: Word, decision: Decision) -> str:
        shape = word.shape
        if shape.startswith("secret ") or ("secret=" in shape.lower() and not word.quoted):
            raise Refused(
                'To keep this secret, put secret last. If it is only a word, use "quotes".'
            )
        # Quotes around the whole text only hold it together; those inside are part of it.
        inner = word.raw[1:-1]
        return word.text if word.quoted and inner.strip() == word.text else word.raw

    def takes_pair(self, key: Word) -> bool:
        return True


class Verbatim(Prose):
    """Prose for a command that never rolls, in which even `dice=` is one of the words."""

    owns_every_key = True


class RestOfLine(ArgumentType):
    greedy = raw = True
    about = "a whole line"
    examples = ("roll 2d6 dc=7",)

    def read(self, word: Word, decision: Decision) -> str:
        return word.raw


class DamageKindType(Label):
    about = "such as fire, area or emp, for defences that care"

    def read(self, word: Word, decision: Decision) -> str:
        kind = canonical(super().read(word, decision))
        known = decision.ruleset.damage_kinds
        decision.check_spelling("damage kind", kind, known)
        return kind

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return map(Suggestion, table.ruleset.damage_kinds)


class SettingType(ArgumentType):
    """`key=value`, with the keys that `known` gives for the line so far."""

    label = "KEY=VALUE"

    def __init__(
        self, known: Callable[[Table, Earlier], Iterable["Key"]], *, owns_every_key: bool = False
    ) -> None:
        self.known = known
        self.owns_every_key = owns_every_key

    def read(self, word: Word, decision: Decision) -> tuple[str, str]:
        pair = word.pair()
        trait = decision.ruleset.traits_of(Character).get(word.keyword)
        if trait and trait.form.kind == "yes-no":
            raise Refused(f"{trait.name} is yes or no. Write {trait.name}=yes.")
        if pair is None or not pair[1].text:
            raise Refused(
                f'"{word.text}" needs the form key=value, with no spaces.'
                ' A name with a space goes in "quotes".'
            )
        if canonical(pair[0].text) in LINE_KEYS:
            return pair[0].text, stored_lines(pair[1])
        return pair[0].text, pair[1].formula if "@" in pair[1].raw else pair[1].text

    def continues(self, before: Word, word: Word) -> bool:
        # A stat block's hit points: hp=45 (6d10 + 12)
        return bool(re.fullmatch(r"[^=]+=\d+ +\([\dd +−–-]+\)?", f"{before.raw} {word.raw}"))

    def takes_pair(self, key: Word) -> bool:
        return True

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return (Suggestion(f"{key.name}=", key.about) for key in self.known(table, earlier))


class Key(NamedTuple):
    name: str
    about: str
    values: tuple[str, ...] = ()


Name = Annotated[str, Label("Kestrel", "Moth", "Juniper", single=True)]
Text = Annotated[str, Prose()]
NoteText = Annotated[str, Verbatim()]
WholeLine = Annotated[str, RestOfLine()]
KindOfDamage = Annotated[str, DamageKindType()]
HiddenOption = Annotated[str, Choice("hidden", YES_NO.examples), "keep it from the players"]
Overwrite = Annotated[bool, "replace an existing file"]
