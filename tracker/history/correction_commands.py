"""The commands that change the past: drop, amend and insert."""

from typing import Annotated

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.errors import Refused
from tracker.history.attempt import PastLine
from tracker.history.carry_forward import Permissions, list_new_rolls
from tracker.history.context import EntryName, JournalContext, entry_number
from tracker.history.correction import Correction
from tracker.language.arguments.basic import ArgumentType, RestOfLine
from tracker.language.declarations.commands import Mode, command
from tracker.language.registry import registry_of
from tracker.language.words import Word
from tracker.store.entries import REPLACEMENTS, EntryKind, Position, Step, locate
from tracker.text import canonical, first_word, listing

_FLAGS = ("roll-missing", "new-rules", "renumber")


class FlagsThenLine(ArgumentType):
    """A whole line. The correction's flags come first, as words after it would be the line's."""

    greedy = raw = True
    about = "a whole line, after roll-missing, new-rules or renumber if wanted"
    examples = RestOfLine.examples

    def read(self, word: Word, decision: Decision) -> tuple[Permissions, str]:
        line, flags = word.raw, set()
        while (flag := canonical(first_word(line))) in _FLAGS:
            flags.add(flag)
            line = _after_first_word(line).lstrip()
        if not line:
            raise Refused("LINE is missing. Write it after the entry's number and any flags.")
        return Permissions(*(flag in flags for flag in _FLAGS)), line


NewLine = Annotated[tuple[Permissions, str], FlagsThenLine()]


@command("drop", "drop last", mode=Mode.JOURNAL, names_entry=True)
def drop(
    context: JournalContext,
    entry: EntryName,
    *,
    roll_missing: Annotated[bool, "roll the dice that later entries now lack"] = False,
    new_rules: Annotated[bool, "go ahead where the rules have changed since"] = False,
    renumber: Annotated[bool, "go ahead where mooks would swap numbers"] = False,
) -> None:
    """Remove an old entry, and keep what followed.

    Later entries that it affects are decided again with their own dice. If one of them would be
    refused, nothing changes. One undo takes a correction back.
    """
    at, old = step_named(context, entry)
    context.reply.answer(f"Dropped #{old.number} {old.line}")
    Correction(context, EntryKind.DROP, at, Permissions(roll_missing, new_rules, renumber)).finish()


@command(
    "amend",
    "amend last hurt Raider-2 2d6",
    mode=Mode.JOURNAL,
    names_entry=True,
    tasks="mistake, fix, correct, wrong",
)
def amend(context: JournalContext, entry: EntryName, line: NewLine) -> None:
    """Replace an old entry, and keep what followed. It keeps its dice where they fit.

    roll-missing, new-rules and renumber, as for drop, go between the entry and the line.
    """
    at, old = step_named(context, entry)
    permissions, text = line
    _require_verb(context, text)
    correction = Correction(context, EntryKind.AMEND, at, permissions)
    names = _names_for(old, correction.table, context.before)
    past = PastLine(
        old.number,
        text,
        _expand(context, text, old),
        names,
        old.secret,
        old.author,
        roll_changes=old.roll_changes,
        recalled_files=old.files,
        masked=old.masked,
        today=context.before,
    )
    new = correction.decide(past, dice_of=old)
    context.reply.answer(f"Amended #{old.number}: {new.accepted().reply[0].text}")
    context.reply.advise(f"Was: {old.line}")
    if len(new.accepted().roll_changes) < len(old.roll_changes):
        verbs = listing(dict.fromkeys(change.verb for change in old.roll_changes))
        context.reply.advise(f"It no longer makes every check that had a {verbs}")
    correction.show_working(new)
    list_new_rolls(context, new)
    correction.finish()


@command("insert", "insert last hurt Vex 2", mode=Mode.JOURNAL, names_entry=True)
def insert(context: JournalContext, entry: EntryName, line: NewLine) -> None:
    """Add a forgotten line before an old entry, and keep what followed.

    roll-missing, new-rules and renumber, as for drop, go between the entry and the line.
    """
    at, old = step_named(context, entry)
    permissions, text = line
    _require_verb(context, text)
    correction = Correction(context, EntryKind.INSERT, at, permissions)
    today = context.before
    expanded = registry_of(context).expand(text, today)
    past = PastLine(
        context.entry, text, expanded, today.ids_by_name(), author=context.author, today=today
    )
    new = correction.decide(past)
    context.reply.answer(f"Inserted before #{old.number}: {new.accepted().reply[0].text}")
    correction.show_working(new)
    list_new_rolls(context, new)
    correction.finish()


def step_named(context: JournalContext, name: str) -> tuple[Position, Step]:
    """The step in force that an entry's name means, and where it is stored."""
    journal = context.journal
    if canonical(name) == "last":
        if locate(journal.last.head)[0] == 0:
            raise Refused("No entry is in force, so there is no last one to correct.")
        return journal.last.head, journal.step(journal.last.head)
    entry = journal.entry(entry_number(journal, name))
    at = journal.in_force(entry.number)
    if at:
        return at, journal.step(at)
    if entry.kind in REPLACEMENTS:
        raise Refused(f"#{entry.number} is a correction. Name its line: #{entry.steps[0].number}.")
    if entry.kind not in (EntryKind.PLAY, EntryKind.INSERT):
        raise Refused(f"#{entry.number} ({entry.typed}) is not a line of play. Name one that is.")
    raise Refused(
        f"#{entry.number} is not in force: it was undone or dropped."
        f" restore {entry.number} returns to it."
    )


def _require_verb(table: Table, text: str) -> None:
    """History is never rewritten by a guess, so a loose line is refused with the reason."""
    registry = registry_of(table)
    first = canonical(registry.expand(text, table).partition(" ")[0])
    if table.named(first) and first not in registry.first_words:
        raise Refused(
            "A correction takes the manual's spelling, with the verb first."
            " Type the line alone, and the preview shows that spelling."
        )


def _names_for(old: Step, then: Table, today: Table) -> dict[str, tuple[str, ...]]:
    """Today's names, except that those in the old line keep their meaning.

    If one of those has changed hands, the names of the time all come first, so that each thing
    still has a name.
    """
    names = today.ids_by_name()
    if any(names.get(name, ids) != ids for name, ids in old.names.items()):
        names |= then.ids_by_name()
    return names | old.names


def _expand(context: JournalContext, line: str, old: Step) -> str:
    """The line with its alias spelled out. One that starts as the old line did means the same."""
    was, rest = old.full_line, _after_first_word(old.line)
    if canonical(first_word(line)) == canonical(first_word(old.line)) and was.endswith(rest):
        return was.removesuffix(rest) + _after_first_word(line)
    return registry_of(context).expand(line, context.before)


def _after_first_word(line: str) -> str:
    return line.lstrip().removeprefix(first_word(line))
