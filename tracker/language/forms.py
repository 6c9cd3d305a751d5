"""A command's form, made from its declaration, for the console and the phones to draw."""

from collections.abc import Iterable, Iterator
from typing import Literal

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.stats.option_terms import BARE
from tracker.language.arguments.basic import Choice, Earlier, Prose, SettingType, Suggestion
from tracker.language.arguments.things import One, Several
from tracker.language.binding import COMMON_FLAGS, DICE_ABOUT, Binding
from tracker.language.completion import values_so_far
from tracker.language.declarations.commands import Command, Mode, Param
from tracker.language.words import in_quotes, split
from tracker.structs import Frozen
from tracker.text import canonical, quote

_MOST_SETTINGS = 60


class Field(Frozen):
    """One blank of a form. A `choice` takes one of its suggestions, and `prose` several lines.

    given: what it starts with. prefix: what goes before its text in the line.
    verbatim: its spaces are not quoted. values: its suggestions, if it has no parameter.
    """

    key: str
    about: str
    shape: Literal["flag", "choice", "text", "prose"] = "text"
    given: str = ""
    prefix: str = ""
    verbatim: bool = False
    param: Param | None = None
    values: tuple[str, ...] = ()

    @property
    def required(self) -> bool:
        return bool(self.param and self.param.required)

    def suggestions(self, table: Table, earlier: Earlier) -> list[Suggestion]:
        if self.param and self.param.kind:
            return list(self.param.kind.suggest(table, earlier))
        return [Suggestion(value) for value in self.values]

    def spelled(self, value: str) -> str:
        """What was entered, as a line takes it. Any value ticks a flag."""
        text = " ".join(value.split()) if self.shape == "prose" else value.strip()
        if not text or self.shape == "flag":
            return text and self.key
        if self.shape == "prose":
            # Quotes keep a # from starting a note.
            return in_quotes(text) if "#" in text or text.count('"') % 2 else text
        if self.verbatim or '"' in text:
            return text
        # In an option a comma separates values; in a name, or in prose, it is part of the text.
        if self.prefix and not (self.param and isinstance(self.param.kind, Prose)):
            return ",".join(quote(item.strip()) for item in text.split(","))
        return quote(text)


def line_of(command: Command, filled: Iterable[tuple[Field, str]]) -> str:
    """The ordinary line that a form makes."""
    words = (field.prefix + text for field, value in filled if (text := field.spelled(value)))
    return "".join([command.verb, *(w if w.startswith(": ") else f" {w}" for w in words)])


def fields_of(table: Table, bound: Binding) -> Iterator[Field]:
    """In the order of the line, with what `bound` has given so far."""
    command = bound.command
    for param in command.arguments:
        if not isinstance(param.kind, SettingType):
            yield _field(bound, param, is_option=False)
    for param in command.offered_options.values():
        yield _field(bound, param, is_option=True)
    for key, param in command.offered_flags.items():
        yield Field(key, param.about, "flag", key * (key in bound.flags), param=param)
    for param in command.arguments:
        if isinstance(param.kind, SettingType):
            yield from _settings(table, bound, param, param.kind)
    if command.takes_dice:
        yield Field("dice", DICE_ABOUT, given=bound.dice.raw if bound.dice else "", prefix="dice=")
    for key, about in COMMON_FLAGS.items() if command.mode is Mode.PLAY else ():
        yield Field(key, about, "flag", key * (key in bound.flags))
    if (body := command.body) and body.kind:
        given = _given(bound, body).strip()
        if not (given or command.holds_lines or "secret" in bound.flags):
            earlier = values_so_far(bound, Decision.for_reading(table))
            given = next((e.text for e in body.kind.suggest(table, earlier) if not e.example), "")
        is_script = command.holds_lines
        yield Field(body.key, body.about, "text" if is_script else "prose", given, ": ", True, body)


def _given(bound: Binding, param: Param) -> str:
    return " ".join(word.raw for word in bound.words.get(param.name, ()))


def _field(bound: Binding, param: Param, *, is_option: bool) -> Field:
    kind = param.kind
    assert kind is not None
    is_several = isinstance(kind, Several)
    return Field(
        param.key,
        param.about,
        "choice" if isinstance(kind, Choice | One) and not is_several else "text",
        _given(bound, param) or BARE * (param.key in bound.flags),
        f"{param.key}=" * is_option,
        param.many or (not is_option and (kind.greedy or is_several)),
        param,
    )


def _settings(table: Table, bound: Binding, param: Param, kind: SettingType) -> Iterator[Field]:
    words = (word.pair() for word in bound.words.get(param.name, ()))
    pairs = {canonical(pair[0].text): pair[1].raw for pair in words if pair}
    keys = list(kind.known(table, {}))
    for key in keys if len(keys) <= _MOST_SETTINGS else ():
        given = pairs.pop(key.name, "")
        yield Field(key.name, key.about, given=given, prefix=f"{key.name}=", values=key.values)
    others = " ".join(f"{quote(key)}={value}" for key, value in pairs.items())
    yield Field("others", _about_others(bound.command), given=others, verbatim=True)


def _about_others(command: Command) -> str:
    """The hint for the field that takes any setting, with those of the command's first example."""
    words = (word for example in command.examples[:1] for word in split(example))
    settings = [w.raw for w in words if (p := w.pair()) and p[0].keyword not in command.options]
    such_as = f", such as {' '.join(settings[:3])}" if settings else ""
    return f"any more, as key=value{such_as}"
