"""The way in to the loose reader: which refused lines it reads, and whether one reading runs."""

import re
from collections.abc import Callable
from inspect import unwrap
from typing import NamedTuple, TypeVar

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.errors import Code, Refused
from tracker.language.arguments.party import party
from tracker.language.binding import Binding
from tracker.language.declarations.commands import Command
from tracker.language.loose.free_text import text_reading
from tracker.language.loose.grammar import grammars_of
from tracker.language.loose.help_search import commands_for
from tracker.language.loose.scope import Scope
from tracker.language.loose.strict_lines import Reading, readings_of
from tracker.language.loose.tokens import is_question, tokens_of
from tracker.language.registry import registry_of
from tracker.language.words import split
from tracker.text import canonical, quote, slip_for

T = TypeVar("T")

MOST_TOKENS = 24
MOST_OFFERED = 6


class Player(NamedTuple):
    """One who is not the GM: the id of their default subject, and the commands open to them."""

    doer: str
    may_use: Callable[[Command], bool]


class Unsettled(Refused):
    """A line that does not have exactly one sure reading. The message lists what it may mean."""

    code = Code.UNKNOWN


def understood(
    table: Table, line: str, attempt: Callable[[str], T], player: Player | None = None
) -> tuple[str, T]:
    """Attempt a line as typed, or else its one loose reading. Gives the line that was used.

    For a `player`, the table is the one that they know, and no closed command is read or offered.
    """
    try:
        return line, attempt(line)
    except Refused as refusal:
        read = _reread(table, line, refusal, player)
    try:
        return read, attempt(read)
    except Refused as refusal:
        # A refusal that ends in a line to type has no full stop.
        gap = " " if str(refusal).endswith((".", "?")) else " · "
        refusal.position, refusal.args = None, (f"{refusal}{gap}Read as: {read}",)
        raise


def _reread(table: Table, line: str, refusal: Refused, player: Player | None) -> str:
    """The one sure reading of a refused line. If there is none, raises the best refusal."""
    is_final = refusal.code in (Code.RULE, Code.LIMIT, Code.FILE)
    # A name that nothing has is found out only as the command runs.
    if is_final or (refusal.code is not Code.UNKNOWN and _is_strict(table, line)):
        raise refusal
    found = readings(table, line, player)
    if found and not any(each.command.available(table) for each in found) and fitting(table, line):
        # The line's own refusal says more than that of a command which is no use here.
        raise refusal
    lines = [each.line for each in found]
    if canonical(line) in map(canonical, lines):
        raise refusal
    if len(found) == 1 and found[0].sure:
        return lines[0]
    registry, first = registry_of(table), canonical(line).partition(" ")[0]
    has_verb = first in registry.first_words or first in table.house_rules.aliases
    offer = " · ".join(lines[:MOST_OFFERED]) + " · …" * (len(lines) > MOST_OFFERED)
    # A line that is only unfinished keeps its usage, unless it lacks just a choice of names.
    is_a_choice = found[1:] and len({each.command.verb for each in found}) == 1
    if has_verb and found and (refusal.code is not Code.MISSING or is_a_choice):
        said = str(refusal)
        said += "." * (refusal.code is Code.MISSING and not said.endswith((".", "?")))
        refusal.args = (said if "Which " in said else f"{said} Or do you mean: {offer}",)
    if has_verb or (player and not found):
        raise refusal
    if found:
        raise Unsettled(f"{'Which' if found[1:] else 'Do you mean'}: {offer}")
    raise _unread(table, line, refusal)


def _is_strict(table: Table, line: str) -> bool:
    """Whether the line fits its verb's form. `attack Vex Ora` does not: Ora is no weapon."""
    binding = fitting(table, line)
    if binding is None:
        return False
    keyless = (binding.words.get(binding.command.options[k].name, ()) for k in binding.command.bare)
    return not any(table.named(word.text) for words in keyless for word in words)


def _unread(table: Table, line: str, refusal: Refused) -> Refused:
    """For a line with no verb and no reading: examples of the commands that its words are about."""
    registry, tokens = registry_of(table), tokens_of(line)[:MOST_TOKENS]
    first = tokens[0].word if tokens else ""
    scope = Scope(table, tokens)
    is_slip = line[:1].isalpha() and not scope.is_known(first) and slip_for(first, registry.verbs)
    if refusal.position != 0 or is_slip or line.isdecimal():
        return refusal
    words = [each.word for each in tokens if not scope.names((each.word,))]
    examples = [c.examples[0] if c.examples else c.usage for c in commands_for(registry, words)]
    strange = next((t.typed for t in tokens if t.word in words and scope.is_new(t.word)), "")
    trouble = f"No command or name {strange[:40]}." if strange else "That line is not clear."
    advice = (
        f"Try a line like: {' · '.join(examples[:3])}" if examples else "Type help for a start."
    )
    unread = Refused(f"{trouble} {advice}", Code.UNKNOWN)
    unread.position = 0
    return unread


def fitting(table: Table, line: str) -> Binding | None:
    """The line's binding, if it has its verb's strict form and each word is of the right type."""
    registry, decision = registry_of(table), Decision.for_reading(table)
    line = registry.expand(line, table)
    # Most loose lines have no verb first, and the refusal for that is slow to write.
    if canonical(line).partition(" ")[0] not in registry.first_words:
        return None
    try:
        binding = registry.resolve(line, decision)
        for param in binding.given:
            binding.values(param, decision)
    except Refused:
        return None
    return None if binding.misfit() else binding


def readings(table: Table, line: str, player: Player | None = None) -> list[Reading]:
    """All that a line may mean when it is read loosely, each once."""
    if player is None:
        first, _, rest = line.partition(" ")
        alias = table.house_rules.aliases.get(canonical(first))
        line = f"{alias} {rest}" if alias else line
        return _readings(table, line, "") or _by_any_player(table, line)
    # An alias is left alone, since its words are the GM's.
    return [each for each in _readings(table, line, player.doer) if player.may_use(each.command)]


def _readings(table: Table, line: str, doer: str) -> list[Reading]:
    if prose := text_reading(table, line):
        return [prose]
    try:
        words = split(line)
    except Refused:
        return []
    end = words[-1].end if words else 0
    text, note = line[:end], line[end:].rstrip()
    tokens = tokens_of(text)
    # `undo #2` may mean entry 2, so that is no note.
    if not 0 < len(tokens) <= MOST_TOKENS or re.match(r"\s*#\d", note):
        return []
    unique: dict[tuple[object, str], Reading] = {}
    for each in readings_of(Scope(table, tokens, doer), question=is_question(text, tokens)):
        if binding := fitting(table, each.line):
            # Two verbs for one function, as check and test may be, are one reading.
            key = unwrap(binding.command.run), each.line.removeprefix(each.command.verb)
            if key not in unique or (each.sure and not unique[key].sure):
                unique[key] = each._replace(line=each.line + note)
    found = list(unique.values()) or _with_reason(table, text, note, doer)
    return found or _without_prefix(table, line)


def _by_any_player(table: Table, line: str) -> list[Reading]:
    """Outside a fight nobody is to act, so a line with no doer is offered for each of the party."""
    verb = tuple(canonical(line).lstrip("!/").split()[:1])
    wordings = (each.wording for each in grammars_of(registry_of(table)))
    if table.fight.active or not any(w.actor and verb in w.verb_phrases for w in wordings):
        return []
    found: list[Reading] = []
    for each in party(table)[:MOST_OFFERED]:
        if not (theirs := _readings(table, line, each.id)):
            break
        found += (reading._replace(sure=False) for reading in theirs)
    return found


def _with_reason(table: Table, text: str, note: str, doer: str) -> list[Reading]:
    """A line that ends in `for` and plain words, for a command that has the option `for=`."""
    found = re.fullmatch(r"(.+?) for[ =]([^\d=\"]+)", text, re.I)
    if not found or re.search(r"\b(secret|public|force)", found[2], re.I):
        return []
    strict, head = fitting(table, found[1]), found[1]
    heads = [Reading(head, strict.command, True)] if strict else _readings(table, head, doer)
    # In `gain Vex xp 5 for Ora`, Ora may be who gains it.
    is_plain = not table.named(found[2].strip())
    return [
        Reading(
            f"{each.line} for={quote(found[2].strip())}{note}", each.command, each.sure and is_plain
        )
        for each in heads
        if "for" in each.command.options
    ]


def _without_prefix(table: Table, line: str) -> list[Reading]:
    """A strict line after a ! or a /. It is only offered, as it has words that nothing knows."""
    binding = fitting(table, line[1:]) if line[:1] in ("!", "/") and line[1:].strip() else None
    return [Reading(line[1:].strip(), binding.command, False)] if binding else []
