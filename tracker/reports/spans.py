"""The stretch of the log that a session or a scene covers."""

from dataclasses import dataclass

from tracker.errors import Refused
from tracker.store.journal import Journal
from tracker.store.lineage import END

Point = tuple[int, int]
"""A step's position, and the ordinal of one of its events."""

_START: Point = (0, 0)
_NOW: Point = (END, 0)


@dataclass(frozen=True)
class Span:
    start: Point = _START
    end: Point = _NOW
    session: int | None = None
    scene: int | None = None

    @property
    def title(self) -> str:
        parts = [
            f"{name} {n}" for name, n in (("session", self.session), ("scene", self.scene)) if n
        ]
        return ", ".join(parts) or "the whole campaign"


def span_of(journal: Journal, session: int | None = None, scene: int | None = None) -> Span:
    story, start, end = journal.table.story, _START, _NOW
    if session is not None:
        if not 1 <= session <= story.sessions:
            there = (
                f"Sessions run from 1 to {story.sessions}." if story.sessions else "None has begun."
            )
            raise Refused(f"There is no session {session}. {there}")
        start = _landmark(journal, "session-began", session) or _START
        end = _landmark(journal, "session-ended", session) or _NOW
    if scene is not None:
        if not 1 <= scene <= story.scene:
            raise Refused(f"There is no scene {scene}. Scenes run from 1 to {story.scene}.")
        start = max(start, _landmark(journal, "scene-ended", scene - 1) or _START)
        end = max(start, min(end, _landmark(journal, "scene-ended", scene) or _NOW))
    return Span(start, end, session, scene)


def latest_session(journal: Journal) -> int | None:
    return journal.table.story.sessions or None


def _landmark(journal: Journal, kind: str, number: int) -> Point | None:
    sql = "SELECT position, ordinal FROM landmarks WHERE kind=? AND number=?"
    found: list[Point] = journal.database.rows(sql, [kind, number])
    return next((point for point in found if point[0] in journal.lineage), None)
