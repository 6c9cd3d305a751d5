"""Undo, redo, marks and restore. Each only appends."""

from typing import Annotated

from tracker.core.play import Play
from tracker.core.reply import Line, Tone
from tracker.core.table import Table
from tracker.core.values import as_number
from tracker.core.views import differences
from tracker.errors import Refused
from tracker.history.desk import Desk, EntryName, entry_number, marks
from tracker.language.commands import Mode, command
from tracker.language.kinds import Name, Number
from tracker.language.words import Word
from tracker.store.entries import Entry
from tracker.store.journal import Draft
from tracker.text import counted, fold, quote

MOST_LISTED = 40


class HowMany(Number):
    about = "how many entries"

    def read(self, word: Word, play: Play) -> int:
        if word.text.startswith("#"):
            entry = word.text[1:]
            raise Refused(
                f"This takes a count, not an entry. To take back only #{entry}: drop {entry}."
                f" To return to it: restore {entry}."
            )
        return super().read(word, play)


Entries = Annotated[int, HowMany(1, 10**9)]


@command("undo", "undo", "undo 3", mode=Mode.DESK, short=["u"], names_entry=True)
def undo(desk: Desk, count: Entries = 1) -> None:
    """Take back the latest entries. Nothing is erased, and it works across restarts."""
    journal, last = desk.journal, desk.journal.last
    undone: list[Entry] = []
    tip = last.tip
    while len(undone) < count and tip:
        undone.append(journal.entry(tip))
        tip = undone[-1].parent
    _check_enough("undo", len(undone), count)
    if count > 1:
        desk.warn_of_loss(f"{count} entries, back to {_cite(undone[-1])}")
    _move(desk, "undo", "Undid", undone, tip, last.redo or last.tip)


@command("redo", "redo", mode=Mode.DESK, names_entry=True)
def redo(desk: Desk, count: Entries = 1) -> None:
    """Bring back what was undone, with the same dice."""
    journal, last = desk.journal, desk.journal.last
    ahead: list[Entry] = []
    number = last.redo
    while number > last.tip:
        ahead.append(journal.entry(number))
        number = ahead[-1].parent
    _check_enough("redo", len(ahead), count)
    redone = ahead[::-1][:count]
    _move(desk, "redo", "Redid", redone, redone[-1].number, last.redo if len(ahead) > count else 0)


def _check_enough(verb: str, available: int, wanted: int) -> None:
    if not available:
        raise Refused(f"There is nothing to {verb}.")
    if available < wanted:
        raise Refused(f"There is only enough to {verb} {available}, not {wanted}.")


def _move(desk: Desk, kind: str, done: str, entries: list[Entry], tip: int, redo: int) -> None:
    if len(entries) == 1:
        desk.headline(f"{done} {_cite(entries[0])}")
    else:
        desk.headline(f"{done} {len(entries)} entries")
        say_some(desk, [_cite(entry) for entry in entries])
    base = desk.journal.entry(tip).head
    say_differences(desk, desk.journal.table_at(base))
    desk.draft = Draft(kind, base=base, moves=(tip, redo))


def _cite(entry: Entry) -> str:
    return f"#{entry.number} {entry.typed}"


def say_some(desk: Desk, lines: list[str], tone: Tone = Tone.PLAIN) -> None:
    more = [f"and {len(lines) - MOST_LISTED:,} more"] if len(lines) > MOST_LISTED else []
    desk.lines += (Line(text, tone) for text in [*lines[:MOST_LISTED], *more])


def say_differences(desk: Desk, after: Table) -> None:
    desk.lines += (Line(text, Tone.CHANGE) for text in differences(desk.before, after))


@command("mark", "mark before-the-door", mode=Mode.DESK)
def mark(
    desk: Desk, name: Name, *, move: Annotated[bool, "move a mark that exists"] = False
) -> None:
    """Name the present moment, to look at or return to. Undo passes over marks and keeps them."""
    if fold(name) == "last" or as_number(name.removeprefix("#")) is not None:
        raise Refused(f"A mark cannot be called {name}, which already means an entry. Use a word.")
    if (old := marks(desk.journal).get(fold(name))) and not move:
        raise Refused(f"The mark {old[0]} is at #{old[1]}. To move it: mark {quote(name)} move")
    last = desk.journal.last
    desk.headline(f"Marked {name}")
    desk.draft = Draft("mark", moves=(last.tip, last.redo), mark=name)


@command("marks", "marks", mode=Mode.DESK)
def list_marks(desk: Desk) -> None:
    """List the marks."""
    found = dict(marks(desk.journal).values())
    desk.value = found
    desk.headline(counted(len(found), "mark"))
    for name, entry in found.items():
        desk.say(f"#{entry} {name}")


@command("restore", "restore 12", "restore ambush", mode=Mode.DESK, names_entry=True)
def restore(desk: Desk, entry: EntryName) -> None:
    """Return to the table as it stood after any entry, undone ones too. Undo takes this back."""
    target = desk.journal.entry(entry_number(desk.journal, entry))
    desk.headline(f"Restored the table as it stood after {_cite(target)}")
    say_differences(desk, desk.journal.table_after(target.number))
    if target.head != desk.journal.last.head:
        desk.warn_of_loss(f"what has happened since #{target.number}, until you undo")
    desk.draft = Draft("restore", base=target.head)
