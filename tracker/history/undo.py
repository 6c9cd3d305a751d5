"""Undo, redo, marks and restore. Each only appends."""

from itertools import chain, islice
from typing import Annotated

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.replies.reply import Line, LineKind
from tracker.engine.sheets.differences import differences
from tracker.engine.state.values import as_number
from tracker.errors import Refused
from tracker.history.context import EntryName, JournalContext, entry_number, marks
from tracker.language.arguments.basic import Name, Number
from tracker.language.declarations.commands import Mode, command
from tracker.language.declarations.wordings import Wording
from tracker.language.loose import takes
from tracker.language.words import Word
from tracker.store import log_index
from tracker.store.entries import Entry, EntryKind
from tracker.store.journal import Draft
from tracker.text import canonical, counted, quote

MOST_LISTED = 40


class HowMany(Number):
    about = "how many entries"

    def read(self, word: Word, decision: Decision) -> int:
        if word.text.startswith("#"):
            entry = word.text[1:]
            raise Refused(
                f"This takes a count, not an entry. To take back only #{entry}: drop {entry}."
                f" To return to it: restore {entry}."
            )
        return super().read(word, decision)


Entries = Annotated[int, HowMany(1, 10**9)]


@command(
    "undo",
    "undo",
    "undo 3",
    mode=Mode.JOURNAL,
    short=["u"],
    names_entry=True,
    wordings=[
        Wording(
            "undo, take back, take that back, take it back",
            spare="that, last, line, entry, action, command",
            takes={"count": takes.just()},
        )
    ],
    tasks="mistake, wrong",
)
def undo(context: JournalContext, count: Entries = 1) -> None:
    """Take back the latest entries. Nothing is erased, and it works across restarts."""
    journal, last = context.journal, context.journal.last
    undone: list[Entry] = []
    tip = last.tip
    while len(undone) < count and tip:
        undone.append(journal.entry(tip))
        tip = undone[-1].parent
    _check_enough("undo", len(undone), count)
    if count > 1:
        context.reply.warn_of_loss(f"{count} entries, back to {_cite(undone[-1])}")
    _move(context, EntryKind.UNDO, "Undid", undone, tip, last.redo or last.tip)


@command("redo", "redo", mode=Mode.JOURNAL, names_entry=True)
def redo(context: JournalContext, count: Entries = 1) -> None:
    """Bring back what was undone, with the same dice."""
    journal, last = context.journal, context.journal.last
    runs = log_index.redo_runs(journal)
    available = sum(map(len, runs))
    _check_enough("redo", available, count)
    redone = [journal.entry(number) for number in islice(chain(*runs), count)]
    furthest = last.redo if available > count else 0
    _move(context, EntryKind.REDO, "Redid", redone, redone[-1].number, furthest)


def _check_enough(verb: str, available: int, wanted: int) -> None:
    if not available:
        raise Refused(f"There is nothing to {verb}.")
    if available < wanted:
        raise Refused(f"There is only enough to {verb} {available}, not {wanted}.")


def _move(
    context: JournalContext, kind: EntryKind, done: str, entries: list[Entry], tip: int, redo: int
) -> None:
    if len(entries) == 1:
        context.reply.answer(f"{done} {_cite(entries[0])}")
    else:
        context.reply.answer(f"{done} {len(entries)} entries")
        say_some(context, [_cite(entry) for entry in entries])
    base = context.journal.entry(tip).head
    say_differences(context, context.journal.table_at(base))
    context.draft = Draft(kind, base=base, moves=(tip, redo))


def _cite(entry: Entry) -> str:
    return f"#{entry.number} {entry.typed}"


def say_some(context: JournalContext, lines: list[str]) -> None:
    more = [f"and {len(lines) - MOST_LISTED:,} more"] if len(lines) > MOST_LISTED else []
    context.reply.advise(*lines[:MOST_LISTED], *more)


def say_differences(context: JournalContext, after: Table) -> None:
    context.reply.lines += (
        Line(text, LineKind.CHANGE) for text in differences(context.before, after)
    )


@command("mark", "mark before-the-door", mode=Mode.JOURNAL)
def mark(
    context: JournalContext, name: Name, *, move: Annotated[bool, "move a mark that exists"] = False
) -> None:
    """Name the present moment, to look at or return to. Undo passes over marks and keeps them."""
    if canonical(name) == "last" or as_number(name.removeprefix("#")) is not None:
        raise Refused(f"A mark cannot be called {name}, which already means an entry. Use a word.")
    if (old := marks(context.journal).get(canonical(name))) and not move:
        raise Refused(f"The mark {old[0]} is at #{old[1]}. To move it: mark {quote(name)} move")
    last = context.journal.last
    context.reply.answer(f"Marked {name}")
    context.draft = Draft(EntryKind.MARK, moves=(last.tip, last.redo), mark=name)


@command("marks", "marks", mode=Mode.JOURNAL)
def list_marks(context: JournalContext) -> None:
    """List the marks."""
    found = dict(marks(context.journal).values())
    context.reply.value = found
    context.reply.answer(counted(len(found), "mark"))
    for name, entry in found.items():
        context.reply.advise(f"#{entry} {name}")


@command("restore", "restore 12", "restore ambush", mode=Mode.JOURNAL, names_entry=True)
def restore(context: JournalContext, entry: EntryName) -> None:
    """Return to the table as it stood after any entry, undone ones too. Undo takes this back."""
    target = context.journal.entry(entry_number(context.journal, entry))
    context.reply.answer(f"Restored the table as it stood after {_cite(target)}")
    say_differences(context, context.journal.table_after(target.number))
    if target.head != context.journal.last.head:
        context.reply.warn_of_loss(f"what has happened since #{target.number}, until you undo")
    context.draft = Draft(EntryKind.RESTORE, base=target.head)
