"""Macros: verbs that a campaign defines for itself."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Annotated, NamedTuple

from tracker.commands.definitions.as_lines import macro_line
from tracker.commands.definitions.limits import MAX_PARAMETERS, check_room
from tracker.commands.definitions.state import Macro, MacroDefined, definitions
from tracker.dice.phrases import starts_with_dice
from tracker.engine.deciding.decision import MAX_NAME_LENGTH, Decision
from tracker.engine.deciding.table import Table
from tracker.engine.events.story import RulesetChosen
from tracker.engine.state.base import GM_ONLY
from tracker.engine.state.singletons import HouseRules
from tracker.engine.state.things import Thing
from tracker.errors import OverLimit, Refused
from tracker.language.arguments.basic import ArgumentType, Earlier, Label, Suggestion
from tracker.language.arguments.things import One
from tracker.language.completion import values_so_far
from tracker.language.declarations.commands import Command, DefinedCommand, Param, command
from tracker.language.inner_lines.running import run_macro
from tracker.language.loose.scope import Said, Scope
from tracker.language.loose.type_words import takes
from tracker.language.registry import built_in_registry, registry_of
from tracker.language.script_checks import LinesAfterColon, check_script, expanded
from tracker.language.script_syntax import PARAMETER, argument, lines_in, parameters_in, read_script
from tracker.language.words import Word
from tracker.text import canonical, listing, shortened

_MOST_MACROS_LOOKED_INTO = 20
_FIRST_WORD = re.compile(r"(?:^|[;:{])\s*([\w-]+)")
_ROLLING = {"attack": ("attack", "a"), "check": ("check", "save", "sv", "k", "test")}


class Use(NamedTuple):
    """A word in a macro's lines that an argument goes into, with that line's earlier values."""

    kind: ArgumentType
    earlier: Earlier
    is_whole: bool


class Parameter(ArgumentType):
    label, about = "$PARAM", "a name for each argument, such as $who"
    examples = ("$who",)

    def read(self, word: Word, decision: Decision) -> str:
        if not re.fullmatch(rf"\${PARAMETER}", word.raw) or len(word.raw) > MAX_NAME_LENGTH:
            raise Refused(
                f"A parameter is $ and a word, such as $who, and {word.raw[:40]} is not."
                " The lines follow a colon."
            )
        return canonical(word.raw[1:])


@command(
    "macro",
    "macro singe $who $amount: hurt $who $amount fire; effect $who Smoking 1r",
    "macro gamble $who players: roll 2d6 by=$who dc=7; if success: heal $who 2; else: hurt $who 1",
    tasks="custom, homebrew, shortcut",
)
def macro(
    decision: Decision,
    name: Annotated[str, Label("singe", "gamble"), "the new verb"],
    *params: Annotated[str, Parameter()],
    players: Annotated[bool, "a player may use it from their page"] = False,
    lines: Annotated[str, LinesAfterColon()],
) -> None:
    """Make a new verb. Its lines are one entry, all or nothing, and the last gives its value.

    A line may start with `if success:`, `if failure:` or a comparison such as `if @$who.hp <= 5:`,
    and the next with `else:`. Braces put several lines under one `if`: `if hit: { LINE; LINE }`.
    An argument stays one word, whatever is in it. Options, such as cover, go on to its attacks
    and checks.
    """
    rules, verb = decision.house_rules, canonical(name)
    known = definitions(rules).macros
    _check_verb(decision, verb)
    check_room(known, verb, "macros")
    if len(params) > MAX_PARAMETERS:
        raise OverLimit(f"A macro has at most {MAX_PARAMETERS} parameters.")
    if twice := next((each for each in params if params.count(each) > 1), None):
        raise Refused(f"${twice} is named twice. Name each parameter once.")
    made = Macro(verb, params, lines, players, decision.secret)
    decision.emit(rules, MacroDefined(made))
    check_script(decision, lines, params)
    used = parameters_in(lines)
    if unused := [f"${each}" for each in params if each not in used and each != "who"]:
        decision.reply.advise(f"No line uses {listing(unused)}, so that argument changes nothing")
    decision.reply.answer(f"{'Redefined' if verb in known else 'New verb'}: {_verb(made).usage}")


def _check_verb(decision: Decision, verb: str) -> None:
    if not re.fullmatch(r"[^\W\d_][\w-]*", verb) or starts_with_dice(verb):
        raise Refused("A macro's name is one word that starts with a letter, and is not dice.")
    rules = decision.house_rules
    if verb in rules.aliases:
        raise Refused(f"{verb} is an alias. Choose another name, or first write: unalias {verb}")
    registry = registry_of(decision)
    if verb in registry.short:
        decision.reply.ask_ruling(f"{verb} is no longer short for {registry.short[verb]}")
    elif verb in definitions(rules).macros:
        return
    elif verb in ("if", "else") or registry.is_reserved(verb):
        raise Refused(f"{verb} is a command already. Choose another name.")
    elif verb in registry.first_words:
        decision.reply.advise(f"It takes the place of the built-in {verb}, until: forget {verb}")


def on_ruleset_chosen(decision: Decision, rules: HouseRules, event: RulesetChosen) -> None:
    new, old = built_in_registry(decision), built_in_registry(decision.before)
    for verb in definitions(rules).macros:
        if new.is_reserved(verb) and verb not in new.short and verb not in old.first_words:
            raise Refused(f"Your macro {verb} has the name of a new verb. First: forget {verb}")


def verbs(rules: HouseRules) -> list[Command]:
    """A command for each macro. It takes options if it attacks or checks, even through others."""
    macros, rolls = definitions(rules).macros, dict[str, set[str]]()
    rolls |= {word: {roll} for roll, words in _ROLLING.items() for word in words}
    starts = {name: line.split()[:1] for name, line in rules.aliases.items()}
    starts |= {name: _FIRST_WORD.findall(each.lines) for name, each in macros.items()}
    rolls = {word: found for word, found in rolls.items() if word not in starts}
    before = None
    while rolls != before:
        before = dict(rolls)
        for name, words in starts.items():
            rolls[name] = {roll for word in words for roll in rolls.get(word.lower(), ())}
    return [_verb(each, tuple(sorted(rolls[name]))) for name, each in macros.items()]


@lru_cache(maxsize=2048)
def _verb(macro: Macro, rolls: tuple[str, ...] = ()) -> DefinedCommand:
    params = [Param(name, MacroArgument(macro, name), "", True) for name in macro.parameters]
    return DefinedCommand(
        macro.name,
        partial(_run, macro),
        params=params,
        about=[f"Runs: {shortened(macro.lines, 70)}", f"Defined as: {macro_line(macro)}"],
        players=macro.players,
        rolls=rolls,
    )


def _run(
    macro: Macro, decision: Decision, *arguments: Word, options: Mapping[str, str] = {}
) -> None:
    named = dict(zip(macro.parameters, arguments, strict=True))
    with decision.caused_by(GM_ONLY if macro.secret and decision.inner.depth else ""):
        decision.secret |= macro.secret
        run_macro(decision, macro.name, macro.lines, named, options)


class MacroArgument(ArgumentType):
    """One word, which means whatever the macro's lines make of it."""

    def __init__(self, macro: Macro, name: str) -> None:
        self.macro, self.name = macro, name

    def read(self, word: Word, decision: Decision) -> Word:
        return argument(word)

    def takes_pair(self, key: Word) -> bool:
        return True

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        """What the first line that has a use for it would suggest."""
        for use in self.uses(table, earlier):
            if use.is_whole and (found := list(use.kind.suggest(table, use.earlier))):
                return found
        return One(Thing).suggest(table, {}) if self.name == "who" else ()

    def uses(self, table: Table, earlier: Earlier) -> Iterator[Use]:
        """Each word that it goes into: in its own lines, and then in the macros that they run."""
        waiting, looked_into = [Use(self, earlier, is_whole=True)], 0
        while waiting:
            outer = waiting.pop(0)
            assert isinstance(outer.kind, MacroArgument)
            for inner in outer.kind._own_uses(table, outer.earlier):
                use = inner._replace(is_whole=outer.is_whole and inner.is_whole)
                if not isinstance(use.kind, MacroArgument):
                    yield use
                elif (looked_into := looked_into + 1) <= _MOST_MACROS_LOOKED_INTO:
                    waiting.append(use)

    def _own_uses(self, table: Table, earlier: Earlier) -> Iterator[Use]:
        registry, mark = registry_of(table), Word.literal(f"${self.name}")
        arguments = {name: earlier.get(name, Word.literal("1")) for name in self.macro.parameters}
        for written in lines_in(read_script(self.macro.lines)):
            bindings = []
            with suppress(Refused):
                line = written.filled({**arguments, self.name: mark})
                bindings = registry.bindings(expanded(registry, line, table), table)
            for binding in bindings:
                for param in binding.given:
                    words = binding.words[param.name]
                    if param.kind and any(mark.raw in word.raw for word in words):
                        values = values_so_far(binding, Decision.for_reading(table))
                        values.pop(param.name, None)
                        yield Use(param.kind, values, any(w.text == mark.raw for w in words))
        if re.search(rf'@"?\${{?{self.name}}}?"?\.', self.macro.lines, re.I):
            yield Use(One(Thing), {}, is_whole=True)


@takes.register
def _loosely(kind: MacroArgument, said: Said, scope: Scope) -> Iterable[str]:
    """In a loose line it takes what the first parameter that it fills would take."""
    used = scope.once(
        kind, lambda: sorted(kind.uses(scope.table, {}), key=lambda u: not u.is_whole)
    )
    return takes(used[0].kind, said, scope) if used else ()
