"""Notes on a sheet, and the columns that the GM has chosen."""

from tracker.engine.state.base import Event, Part
from tracker.engine.state.singletons import HouseRules
from tracker.engine.state.things import Thing
from tracker.structs import Record

NOTES_ON_A_SHEET = 20


class Note(Record, array_like=True):
    entry: int
    text: str
    secret: bool = False


class Notes(Part):
    """The latest notes about a thing, and how many earlier ones are now only in the log."""

    TAG = "notes"
    latest: tuple[Note, ...] = ()
    earlier: int = 0


class NoteAttached(Event):
    TOPIC = "note-attached"
    note: Note

    def apply(self, thing: Thing) -> Thing:
        old = thing.part(Notes) or Notes()
        earlier = old.earlier + (len(old.latest) == NOTES_ON_A_SHEET)
        return thing.with_part(Notes((*old.latest, self.note)[-NOTES_ON_A_SHEET:], earlier))


class Columns(Part):
    """On the house rules. None stands for the game's own."""

    TAG = "columns"
    stats: tuple[str, ...] | None = None


class ColumnsChosen(Event):
    TOPIC = "columns-chosen"
    stats: tuple[str, ...] | None = None

    def apply(self, rules: HouseRules) -> HouseRules:
        return rules.with_part(Columns(self.stats))
