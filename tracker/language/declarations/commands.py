"""Declaring a command. Its function's signature is its grammar."""

import inspect
from collections.abc import Callable, Sequence
from enum import Enum
from functools import cached_property
from typing import Annotated, Any, get_args, get_origin

from tracker.engine.deciding.table import Table
from tracker.engine.state.things import Thing
from tracker.language.arguments.basic import ArgumentType, Number, Prose
from tracker.language.arguments.things import One, Several
from tracker.language.declarations.wordings import Wording
from tracker.structs import Frozen


class Mode(Enum):
    PLAY = "decides events, and becomes an entry"
    LOOK = "only reads the table"
    FILE = "reads the table, and writes a file"
    JOURNAL = "works on the journal"


class Param(Frozen):
    """An argument, option or flag. A flag has no `kind`. `many` takes every remaining word."""

    name: str
    kind: ArgumentType | None
    about: str
    required: bool = False
    many: bool = False
    default: Any = None

    @property
    def key(self) -> str:
        return self.name.strip("_").replace("_", "-")

    @property
    def placeholder(self) -> str:
        label = self.kind.label if self.kind else ""
        return label if any(sign in label for sign in "|=$") else self.key.upper()


class Command(Frozen, eq=False, dict=True):
    """A verb, the function that runs it, and all that any face knows of it.

    claims: where commands share a verb, the arguments that this one must be able to read.
    short: short forms of the verb, such as `a`. applies: whether the palette offers it now.
    names_entry: `#41` after the verb is an entry's number, and not a note.
    changes_roll: the verb exists only where a game has a roll change of that name.
    bare: options whose values may also follow the arguments, in this order, without their keys.
    then: the start of the line whose form opens after this one's, with {arguments} filled in.
    game_options: options that only some games have.
    withheld: those of them that this campaign's game lacks. They are read, but never offered.
    players: a player may use it from their page. doer: the parameter that must then name their own.
    wordings: other ways of saying it, for the loose reader. One may name its own verb, to say more.
    exact: it reveals or hides, so a loose line may offer it and never runs it.
    tasks: what a GM might look it up by in help, with commas between.
    screened: its text is checked for hidden names. It need not be if it only defines something
        that players never read, or read only through a later line.
    replaceable: a GM's macro or alias may take its verb. A verb that is new in a release needs
        this, since older scripts may define that word for themselves.
    consent: the keys of parameters that a player may give only with the GM's approval.
    rolls: which of `attack` and `check` it makes, and so which of a campaign's options it offers.
    added: the parameters for those. Their values reach `run` together, by name, as `options`.
    """

    verb: str
    run: Callable[..., None]
    examples: Sequence[str] = ()
    mode: Mode = Mode.PLAY
    claims: Sequence[str] = ()
    short: Sequence[str] = ()
    applies: Callable[[Table], object] | None = None
    names_entry: bool = False
    changes_roll: bool = False
    bare: Sequence[str] = ()
    then: str = ""
    game_options: Sequence[str] = ()
    withheld: frozenset[str] = frozenset()
    players: bool = False
    wordings: Sequence[Wording] = ()
    exact: bool = False
    tasks: str = ""
    doer: str = "who"
    rolls: Sequence[str] = ()
    added: Sequence[Param] = ()
    consent: Sequence[str] = ()
    replaceable: bool = False
    screened: bool = True

    @cached_property
    def takes_dice(self) -> bool:
        owned = any(param.kind and param.kind.owns_every_key for param in self.arguments)
        return self.mode is Mode.PLAY and not (owned or self.body)

    def available(self, table: Table) -> bool:
        return self.applies is None or bool(self.applies(table))

    @property
    def summary(self) -> str:
        return self.explanation[0]

    @property
    def explanation(self) -> list[str]:
        paragraphs = inspect.cleandoc(self.run.__doc__ or "").split("\n\n")
        return [" ".join(paragraph.split()) for paragraph in paragraphs]

    @cached_property
    def _parameters(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.run).parameters.values())[1:]

    @cached_property
    def arguments(self) -> list[Param]:
        return [_param(p) for p in self._parameters if p.kind < p.KEYWORD_ONLY]

    @cached_property
    def _keywords(self) -> list[Param]:
        found = []
        for parameter in self._parameters:
            if parameter.kind is parameter.KEYWORD_ONLY and parameter.name != "options":
                found.append(_param(parameter))
            elif parameter.kind is parameter.VAR_KEYWORD:
                shared = get_args(parameter.annotation)[0].__annotations__
                found += (Param(name, *_kind_and_about(note)) for name, note in shared.items())
        return [*found, *self.added]

    @cached_property
    def options(self) -> dict[str, Param]:
        return {p.key: p for p in self._keywords if p.kind and not p.kind.after_colon}

    @cached_property
    def body(self) -> Param | None:
        """What follows the colon: text, or lines to run."""
        return next((p for p in self._keywords if p.kind and p.kind.after_colon), None)

    @cached_property
    def holds_lines(self) -> bool:
        """Whether it is a definition, with whole lines after its colon or as its last argument."""
        has_script = self.body and not isinstance(self.body.kind, Prose)
        return bool(has_script) or any(param.kind and param.kind.raw for param in self.arguments)

    @cached_property
    def takes_prose(self) -> bool:
        return any(isinstance(param.kind, Prose) for param in self.arguments)

    @cached_property
    def required(self) -> list[tuple[str, Param]]:
        """What a line must give, each as a refusal names it."""
        named = [(param.placeholder, param) for param in self.arguments]
        named += ((f"{key}=", param) for key, param in self.options.items())
        what = "lines to run" if self.holds_lines else "text"
        named += [(f"A colon, with the {what},", self.body)] if self.body else []
        return [(name, param) for name, param in named if param.required]

    @cached_property
    def free_texts(self) -> list[Param]:
        """The parameters whose words are the GM's own, and so might name something hidden."""
        params = (*self.arguments, *self.options.values())
        return [param for param in params if param.kind and param.kind.free_text]

    @property
    def names_file(self) -> bool:
        """A command that reads or writes a file calls that argument `file`."""
        return any(param.name == "file" for param in self.arguments)

    @cached_property
    def offered_options(self) -> dict[str, Param]:
        return {key: param for key, param in self.options.items() if key not in self.withheld}

    @cached_property
    def flags(self) -> dict[str, Param]:
        return {param.key: param for param in self._keywords if not param.kind}

    @cached_property
    def offered_flags(self) -> dict[str, Param]:
        """A word that may also take a value, such as `cover`, is offered once, as an option."""
        hidden = self.withheld | self.options.keys()
        return {key: param for key, param in self.flags.items() if key not in hidden}

    @property
    def usage(self) -> str:
        pieces = [self.verb]
        for param in self.arguments:
            text = param.placeholder + ("…" if param.many else "")
            pieces.append(text if param.required else f"[{text}]")
        added = {param.key for param in self.added}
        for key, param in self.offered_options.items():
            if key in added:
                continue
            text = f"{key}={param.kind.label if param.kind else ''}"
            pieces.append(text if param.required else f"[{text}]")
        pieces += (f"[{key}]" for key in self.flags if key not in added)
        head = " ".join(pieces + ["[OPTION…]"] * bool(added - self.withheld))
        if not (self.body and self.body.kind):
            return head
        return head + (": {}" if self.body.required else "[: {}]").format(self.body.kind.label)


class DefinedCommand(Command, kw_only=True, eq=False, dict=True):
    """A verb that the campaign has defined, such as a macro."""

    params: Sequence[Param]
    about: Sequence[str]

    @property
    def explanation(self) -> list[str]:
        return list(self.about)

    @cached_property
    def arguments(self) -> list[Param]:
        return list(self.params)

    @cached_property
    def _keywords(self) -> list[Param]:
        return list(self.added)

    @property
    def names_file(self) -> bool:
        return False


def _param(parameter: inspect.Parameter) -> Param:
    many = parameter.kind is parameter.VAR_POSITIONAL
    required = parameter.default is parameter.empty and not many
    kind, about = _kind_and_about(parameter.annotation)
    return Param(parameter.name, kind, about, required, many, parameter.default)


def _kind_and_about(annotation: Any) -> tuple[ArgumentType | None, str]:
    notes = _notes(annotation)[::-1]
    kind = next((note for note in notes if isinstance(note, ArgumentType)), None)
    return kind, next((note for note in notes if isinstance(note, str)), kind.about if kind else "")


def _notes(annotation: Any) -> list[Any]:
    """The argument type that a plain annotation implies, and then what `Annotated` carries."""
    inside = get_args(annotation)
    if get_origin(annotation) is Annotated:
        return [*_notes(inside[0]), *inside[1:]]
    if type(None) in inside:
        return _notes(inside[0])
    is_list = get_origin(annotation) is list
    kind = inside[0] if is_list else annotation
    if isinstance(kind, type) and issubclass(kind, Thing):
        return [Several(kind) if is_list else One(kind)]
    return [Number()] if annotation is int else []


def command(
    verb: str,
    *examples: str,
    mode: Mode = Mode.PLAY,
    claims: Sequence[str] = (),
    short: Sequence[str] = (),
    applies: Callable[[Table], object] | None = None,
    names_entry: bool = False,
    changes_roll: bool = False,
    bare: Sequence[str] = (),
    then: str = "",
    game_options: Sequence[str] = (),
    players: bool = False,
    wordings: Sequence[Wording] = (),
    exact: bool = False,
    tasks: str = "",
    doer: str = "who",
    rolls: Sequence[str] = (),
    consent: Sequence[str] = (),
    replaceable: bool = False,
    screened: bool = True,
) -> Callable[[Callable[..., None]], Command]:
    """Make a function a command. `Command` explains the keywords.

    Positional parameters are arguments; keyword-only ones are options, or flags if bool.
    A kind of thing, a list of them, or an `int` from 0 needs only that annotation. Anything else
    is `Annotated` with its `ArgumentType`.
    Commands share options through `**options: Unpack[SomeTypedDict]`.
    """
    return lambda run: Command(
        verb,
        run,
        examples,
        mode,
        claims,
        short,
        applies,
        names_entry,
        changes_roll,
        bare,
        then,
        game_options=game_options,
        players=players,
        wordings=wordings,
        exact=exact,
        tasks=tasks,
        doer=doer,
        rolls=rolls,
        consent=consent,
        replaceable=replaceable,
        screened=screened,
    )
