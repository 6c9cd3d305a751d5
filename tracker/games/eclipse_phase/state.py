"""What this game stores beyond the core's own events."""

from tracker.core.state import Actor, Event, Part


class Recharges(Part):
    """ended: for short and for long recharges, when those that still count to the limit ended."""

    TAG = "eclipse-phase-recharges"
    ended: dict[str, tuple[int, ...]] = {}


class Recharged(Event):
    TOPIC = "eclipse-phase-recharged"
    kind: str
    ended: tuple[int, ...]

    def apply(self, who: Actor) -> Actor:
        before = (who.part(Recharges) or Recharges()).ended
        return who.with_part(Recharges({**before, self.kind: self.ended}))
