"""Refusing a mistake in stored lines when they are defined, and not when they come to run."""

from collections.abc import Iterable
from functools import partial

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.stats.formulas import check_readable
from tracker.errors import OverLimit, Refused
from tracker.language.arguments.basic import ArgumentType
from tracker.language.arguments.dice import DiceType
from tracker.language.binding import Binding
from tracker.language.declarations.commands import Mode
from tracker.language.registry import Registry, registry_of
from tracker.language.script_syntax import (
    GENERAL_OUTCOMES,
    Comparison,
    conditions_in,
    effect_lines,
    lines_in,
    read_script,
    stored_lines,
    without_note,
)
from tracker.language.words import Word

MAX_NESTING = 4
_ANY = Word.literal("1")


def expanded(registry: Registry, line: Word, table: Table) -> Word:
    """The line with a leading alias or short form spelled out."""
    return line.reshaped(registry.expand(line.shape, table))


def check_may_run(binding: Binding) -> None:
    """Only lines of play run inside another: none that uses the history, a file or the server."""
    command = binding.command
    if command.mode is not Mode.PLAY:
        raise Refused(f"Only a line of play can be run for you, and {command.verb} is not one.")
    if command.names_file:
        raise Refused(f"No line that is run for you can use a file, as {command.verb} does.")
    if command.holds_lines:
        raise Refused(f"{command.verb} cannot go inside another definition. Give it its own line.")
    if binding.dice:
        raise Refused("Give dice= on the line that sets this off, such as next dice=4.")


def check_outcome_name(table: Table, name: str) -> None:
    if name not in (known := (*GENERAL_OUTCOMES, *table.ruleset.outcomes)):
        raise Refused.unknown("outcome", name, known)


def check_script(decision: Decision, text: str, parameters: Iterable[str] = ()) -> None:
    """Refuse lines that could never run. Names are left alone, as things come and go."""
    check = partial(_check_script, decision, text, tuple(parameters))
    if decision.inner.unchecked is None:
        check()
    else:
        decision.inner.unchecked.append(check)


def _check_script(
    decision: Decision, text: str, parameters: tuple[str, ...], nesting: int = 0
) -> None:
    if nesting > MAX_NESTING:
        raise OverLimit(f"Lines are quoted inside each other over {MAX_NESTING} deep.")
    arguments, registry = dict.fromkeys(parameters, _ANY), registry_of(decision)
    script = read_script(text)
    for test in conditions_in(script):
        if isinstance(test, Comparison):
            for side in (test.left, test.right):
                check_readable(side.filled(arguments).formula)
        else:
            check_outcome_name(decision, test)
    for written in lines_in(script):
        try:
            line = written.filled(arguments)
            if line.shape.startswith(_ANY.shape):
                raise Refused("A line starts with its verb, and an argument is never one.")
            bindings = registry.bindings(expanded(registry, line, decision), decision)
            for binding in bindings:
                check_may_run(binding)
            faults = [_fault(decision, binding, nesting) for binding in bindings]
            if faults[0] and all(faults):
                raise faults[0]
            for lines in effect_lines(line):
                _check_script(decision, stored_lines(lines), ("who",), nesting + 1)
        except Refused as refusal:
            if nesting:
                raise
            raise refusal.within(f'In "{written.source.raw[:60]}"') from None


def _fault(decision: Decision, binding: Binding, nesting: int) -> Refused | None:
    """What is wrong with a line's shape, or with a word that nothing later could put right."""
    if misfit := binding.misfit():
        return misfit
    forced = decision.forced
    decision.forced = True
    overruled = len(decision.overruled)
    try:
        for param in binding.given:
            kind, words = param.kind, binding.words[param.name]
            assert kind is not None
            if isinstance(kind, QuotedLines):
                _check_script(decision, stored_lines(words[0]), (), nesting + 1)
            elif kind.context_free and not any(w.masked or "@" in w.raw for w in words):
                binding.values(param, decision)
            elif isinstance(kind, DiceType) and not kind.ends_in_words and not words[0].masked:
                check_readable(words[0].formula)
    except Refused as refusal:
        return refusal
    finally:
        decision.forced = forced
        del decision.overruled[overruled:]
    return None


class QuotedLines(ArgumentType):
    """Lines as an option's value. The command checks them, with `check_script`."""

    label, about = '"LINE; …"', "lines to run"
    examples = ('"note Time passes"',)

    def read(self, word: Word, decision: Decision) -> str:
        lines = stored_lines(word)
        read_script(lines)
        return lines


class LinesAfterColon(ArgumentType):
    """The lines after a definition's colon. The command checks them, with `check_script`."""

    label, about = "LINE; LINE…", "the lines to run, with ; between them"
    examples = ("hurt $who 1", "roll 1d6 dc=4; if success: heal $who 1; else: hurt $who 1")
    after_colon = greedy = True

    def read(self, word: Word, decision: Decision) -> str:
        lines = without_note(word.raw)
        if ";" in word.raw.strip().removeprefix(lines):
            decision.reply.advise("All that follows the # is a note, so no line after it will run")
        return lines
