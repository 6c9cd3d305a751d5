"""Looking things up afterwards: find and diff."""

from itertools import islice
from typing import Annotated

from tracker.engine.sheets.differences import differences
from tracker.errors import Refused
from tracker.history.context import EntryName, JournalContext, entry_number
from tracker.history.get_and_show import NameThen
from tracker.language.arguments.basic import Prose
from tracker.language.declarations.commands import Mode, command
from tracker.language.words import Word
from tracker.store import log_index, search_results
from tracker.store.entries import Position, position
from tracker.store.journal import Journal
from tracker.text import canonical, counted, folded, quote, shortened

MOST_FOUND = 1000
MOST_SHOWN = 12
MOST_DIFFERENCES_SHOWN = 60
_MOST_FORMER_NAMES = 3
_LONGEST_LINE = 120


class Sought(NameThen, Prose):
    about = "a name, or any words"

    def read(self, word: Word, decision: object) -> str:
        if not folded(word.text).strip():
            raise Refused("find looks for letters and digits. Write: find vault")
        return word.text


@command("find", "find Vex", "find door code", mode=Mode.JOURNAL)
def find(
    context: JournalContext,
    text: Annotated[str, Sought()],
    *,
    before: Annotated[EntryName, "only what came before this entry or mark"] = "",
) -> None:
    """Find the entries that hold some words, or that someone was in, newest first.

    It looks at what you typed, whatever its case and accents, and leaves out what was undone.
    """
    journal, reply = context.journal, context.reply
    limit = position(journal.last.number + 1, 0)
    if before:
        number = entry_number(journal, before)
        limit = journal.in_force(number) or position(number, 0)
    found = list(
        islice(search_results.steps_holding(journal, _spellings(journal, text), limit), MOST_FOUND)
    )
    reply.value = numbers = search_results.step_numbers(journal, found)
    how_many = counted(len(found), "entry", "entries") + " or more" * (len(found) == MOST_FOUND)
    reply.answer(f"{text}: {how_many if found else 'nothing found'}")
    for at in found[:MOST_SHOWN]:
        step = journal.step(at)
        line = shortened(step.line, _LONGEST_LINE)
        reply.advise(f"#{step.number} · {_when(journal, at)} · {line}")
    if len(found) > MOST_SHOWN:
        reply.advise(f"Earlier ones: find {quote(text)} before={numbers[MOST_SHOWN - 1]}")


def _spellings(journal: Journal, text: str) -> list[str]:
    """Any text may be part of a word. A name is a whole one, as are its former names."""
    thing = journal.table.named(text)
    ids = [thing.id] if thing else log_index.ids_named(journal, canonical(text))[:1]
    if not ids:
        return [folded(text).strip()]
    former = log_index.names_of(journal, ids[0])[:_MOST_FORMER_NAMES]
    names = filter(str.strip, dict.fromkeys(map(folded, (text, *former))))
    # Scripts without case have no spaces between words either.
    return [name if name.upper() != name or name.isascii() else name.strip() for name in names]


def _when(journal: Journal, at: Position) -> str:
    place = search_results.place_in_story(journal, at)
    session = f"Session {place.session}" if place.session else "No session"
    scene = place.scene_title or f"Scene {place.scene}"
    return f"{session} · {scene} · {journal.table.clock_face(place.clock).rpartition(':')[0]}"


@command("diff", "diff 1", "diff 1 last", mode=Mode.JOURNAL, names_entry=True)
def diff(
    context: JournalContext,
    entry: EntryName,
    other: Annotated[EntryName, "another entry or mark, if not the present"] = "last",
) -> None:
    """Compare the table after one entry or mark with the table after another, or with now."""
    journal, reply = context.journal, context.reply
    first, second = entry_number(journal, entry), entry_number(journal, other)
    before, after = journal.table_after(first), journal.table_after(second)
    reply.value = found = differences(before, after)
    how_many = counted(len(found), "difference") if found else "no difference"
    reply.answer(f"From #{first} to #{second}: {how_many}")
    reply.advise(*found[:MOST_DIFFERENCES_SHOWN])
    if len(found) > MOST_DIFFERENCES_SHOWN:
        reply.advise(f"{len(found) - MOST_DIFFERENCES_SHOWN:,} more")
