"""Notes that start with a name and a colon, which also show on that sheet."""

from collections.abc import Iterator

from tracker.core.decision import MAX_NAME_LENGTH, Decision
from tracker.core.events.story import Noted
from tracker.core.hooks import Section
from tracker.core.prepared import Prepared
from tracker.core.state import GM_ONLY, Story, Thing
from tracker.systems.prep.state import Note, NoteAttached, Notes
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


def sheet(thing: Thing) -> Iterator[Section]:
    notes = thing.part(Notes) or Notes()
    rows = [(f"#{note.entry}", note.text + " (secret)" * note.secret) for note in notes.latest]
    if notes.earlier:
        rows.insert(0, (f"{notes.earlier} earlier:", f"find {quote(thing.name)}"))
    yield Section("Notes", rows)
