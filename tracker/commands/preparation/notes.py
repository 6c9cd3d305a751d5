"""Notes that start with a name and a colon, which also show on that sheet."""

from collections.abc import Iterator

from tracker.commands.preparation.state import Note, NoteAttached, Notes
from tracker.engine.deciding.decision import MAX_NAME_LENGTH, Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Row
from tracker.engine.events.story import Noted
from tracker.engine.state.base import GM_ONLY
from tracker.engine.state.prepared import Prepared
from tracker.engine.state.singletons import Story
from tracker.engine.state.things import Thing
from tracker.text import quote


def attach(decision: Decision, story: Story, event: Noted) -> None:
    # A name may itself hold a colon, so each one is tried.
    start = event.text[: MAX_NAME_LENGTH + 3]
    for colon in (at for at, letter in enumerate(start) if letter == ":"):
        name, text = event.text[:colon].strip(' "“”'), event.text[colon + 1 :].strip()
        if text and (thing := decision.inputs.find(decision, name)):
            decision.secret |= isinstance(thing, Prepared)
            secret = decision.secret or decision.reply.cause == GM_ONLY
            decision.emit(thing, NoteAttached(Note(decision.entry, text, secret)))
            return


def rows(table: Table, thing: Thing) -> Iterator[Row]:
    notes = thing.part(Notes) or Notes()
    if notes.earlier:
        yield f"{notes.earlier} earlier:", f"find {quote(thing.name)}"
    for note in notes.latest:
        yield f"#{note.entry}", note.text + " (secret)" * note.secret
