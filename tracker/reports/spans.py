"""The stretch of the log that a session or a scene covers."""

from tracker.engine.events.story import SceneEnded, SessionBegan, SessionEnded
from tracker.errors import Refused
from tracker.store.journal import Journal
from tracker.store.ledger import Point
from tracker.store.lineage import END
from tracker.store.log_index import landmark
from tracker.structs import Frozen

_START: Point = (0, 0)
_NOW: Point = (END, 0)


class Span(Frozen):
    start: Point = _START
    end: Point = _NOW
    session: int | None = None
    scene: int | None = None

    @property
    def edges(self) -> tuple[int, int]:
        return self.start[0], self.end[0]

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
            known = f"Sessions run from 1 to {story.sessions}." * bool(story.sessions)
            raise Refused(f"There is no session {session}. {known or 'None has begun.'}")
        start = landmark(journal, SessionBegan, session) or _START
        end = landmark(journal, SessionEnded, session) or _NOW
    if scene is not None:
        if not 1 <= scene <= story.scene:
            raise Refused(f"There is no scene {scene}. Scenes run from 1 to {story.scene}.")
        start = max(start, landmark(journal, SceneEnded, scene - 1) or _START)
        end = max(start, min(end, landmark(journal, SceneEnded, scene) or _NOW))
    return Span(start, end, session, scene)
