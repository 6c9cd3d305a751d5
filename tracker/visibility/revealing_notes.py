"""Listing the public notes and titles that name a thing which a line has just concealed."""

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.unknown_names import UnknownNames
from tracker.engine.events.story import Noted, SceneBegan, SessionBegan
from tracker.engine.events.things import Concealed, TraitSet
from tracker.engine.state.base import Event
from tracker.engine.state.things import KNOWN_AS
from tracker.language.words import note_of
from tracker.store import log_index
from tracker.store.journal import Journal
from tracker.text import counted
from tracker.visibility.entries import written_steps

MOST_LISTED = 10


def list_telling_notes(journal: Journal, decision: Decision) -> None:
    """Add them to the reply of a line that has been decided, each with the line that hides it."""
    if not any(
        _conceals(event) and id in journal.table.states for id, event, _ in decision.changes
    ):
        return
    names, old = decision.unknown_names, set(UnknownNames(journal.table).all)
    telling = [
        step
        for step, events in log_index.recorded_steps(journal, written_steps(journal))
        if not step.is_secret and any(names.first_in(_text(event), old) for _, event in events)
    ]
    if telling:
        entries = counted(len(telling), "note or title", "notes or titles")
        decision.reply.advise(f"The name still shows in {entries}. To hide that too:")
    for step in telling[-MOST_LISTED:]:
        line = step.full_line
        line = line[: line.rindex("#", 0, line.rindex(note))] if (note := note_of(line)) else line
        decision.reply.advise(f"amend {step.number} {line.rstrip().removesuffix(' public')} secret")
    if earlier := telling[:-MOST_LISTED]:
        decision.reply.advise(f"And earlier: {', '.join(f'#{step.number}' for step in earlier)}")


def _conceals(event: Event) -> bool:
    return isinstance(event, Concealed) or (isinstance(event, TraitSet) and event.trait == KNOWN_AS)


def _text(event: Event) -> str:
    if isinstance(event, SceneBegan | SessionBegan):
        return event.title
    return event.text if isinstance(event, Noted) else ""
