"""What a line would do, shown while it is typed."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from tracker.dice.odds import TooLarge
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.replies.reply import Line
from tracker.errors import Code, Refused
from tracker.language.declarations.commands import Mode
from tracker.language.loose.reader import Unsettled, understood
from tracker.language.previews.forecast import forecast
from tracker.language.registry import registry_of
from tracker.language.words import is_blank, tidy
from tracker.structs import Frozen, replace


class Preview(Frozen):
    """parts: what would happen, in short phrases; or why the line would be refused.

    table: as it would be if the line succeeded.
    unfinished: it is refused only for lack of a word.
    last_word: the fault may lie in a word that is not yet typed to its end.
    answer: for a question, the lines that would follow its headline.
    read_as: the strict line that a loose one was read as. It is also the first of `parts`.
    """

    ok: bool
    parts: Sequence[str] = ()
    table: Table | None = None
    unfinished: bool = False
    last_word: bool = False
    answer: Sequence[Line] = ()
    read_as: str = ""

    @property
    def text(self) -> str:
        return " · ".join(self.parts)


def preview(table: Table, line: str) -> Preview:
    """What a line would do. It writes nothing and rolls no die, so any thread may call it."""
    if is_blank(line):
        return Preview(True)
    try:
        typed = tidy(line)
        read, seen = understood(table, typed, partial(_as_written, table))
        return seen if read == typed else replace(seen, parts=[read, *seen.parts], read_as=read)
    except Refused as refusal:
        typing = not line[-1].isspace() and _may_be_last_word(table, line, refusal)
        is_unfinished = refusal.code is Code.MISSING or isinstance(refusal, Unsettled)
        return Preview(False, [str(refusal)], None, is_unfinished, typing)


def _as_written(table: Table, line: str) -> Preview:
    registry, decision = registry_of(table), Decision.for_reading(table)
    expanded = registry.expand(line, table)
    try:
        binding = registry.resolve(expanded, decision)
        if binding.command.mode in (Mode.JOURNAL, Mode.FILE):
            binding.read(decision)
            return Preview(True, [binding.command.summary])
        seen = forecast(table, expanded)
    except TooLarge as error:
        return Preview(True, [str(error)])
    answer = seen.decision.reply.lines if binding.command.mode is Mode.LOOK else ()
    return Preview(True, seen.summary_parts, seen.decision.unnoted(), answer=answer)


def _may_be_last_word(table: Table, line: str, refusal: Refused) -> bool:
    if refusal.code not in (Code.INVALID, Code.DICE):
        return False
    if refusal.position is None:
        return True
    registry, starts = registry_of(table), []
    with suppress(Refused):
        line = registry.expand(tidy(line), table)
        starts.append(registry.words(line)[-1].start)
        # An argument such as `10 minu` is read as one word.
        for binding in registry.bindings(line, table):
            given = (word for words in binding.words.values() for word in words)
            starts += (word.start for word in given if word.end >= len(line))
    return refusal.position >= min(starts, default=0)
