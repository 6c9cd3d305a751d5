"""What nanomancy remembers, and the events that change it."""

from tracker.api import Actor, Effect, Event, Part, Posting, Record, Story

STRESS = "stress"
HEAVY, MODERATE, LIGHT = WOUNDS = ("heavy-wounds", "moderate-wounds", "light-wounds")


class ActionsUsed(Part):
    """What someone has used since their turn last began, in the fight with this number."""

    TAG = "nanomancy-turn"
    fight: int = 0
    actions: int = 0
    reactions: int = 0


class Trace(Record):
    """What a cast did, so that Nullify can reverse it.

    postings: holder, pool and amount. effects: holder, key, and what was under that key before.
    """

    postings: tuple[tuple[str, str, int], ...] = ()
    effects: tuple[tuple[str, str, Effect | None], ...] = ()


class LatestCast(Part):
    """`trace` is None if the cast failed."""

    TAG = "nanomancy-latest"
    caster: str
    effect: str
    total: int
    at: int
    trace: Trace | None = None


class OpenCasts(Part):
    """Each caster's latest cast, while Nullify can still be aimed at it."""

    TAG = "nanomancy-open"
    casts: tuple[LatestCast, ...] = ()


class StressGained(Posting):
    TOPIC = "stress-gained"


class StressRelieved(Posting):
    TOPIC = "stress-relieved"


class ActionsSpent(Event):
    TOPIC = "actions-spent"
    fight: int
    actions: int = 0
    reactions: int = 0

    def apply(self, who: Actor) -> Actor:
        used = actions_used(who, self.fight)
        return who.with_part(
            ActionsUsed(self.fight, used.actions + self.actions, used.reactions + self.reactions)
        )


class ActionsRefreshed(Event):
    TOPIC = "actions-refreshed"

    def apply(self, who: Actor) -> Actor:
        return who.with_part(ActionsUsed())


class NanomancyCast(Event):
    """still_open: the casters whose earlier casts can still be countered after this one."""

    TOPIC = "nanomancy-cast"
    caster: str
    effect: str
    outcome: str
    total: int
    at: int
    trace: Trace | None = None
    still_open: tuple[str, ...] = ()

    def apply(self, story: Story) -> Story:
        # A failed Nullify leaves the cast that it answered open to another.
        if self.effect == "nullify" and self.trace is None:
            return story
        if self.still_open or story.part(OpenCasts):
            kept = (each for each in open_casts(story) if each.caster in self.still_open)
            story = story.with_part(OpenCasts(tuple(kept)))
        return story.with_part(
            LatestCast(self.caster, self.effect, self.total, self.at, self.trace)
        )


def open_casts(story: Story) -> list[LatestCast]:
    """The latest last, and at most one for each caster."""
    earlier, latest = story.part(OpenCasts), story.part(LatestCast)
    return [*(earlier.casts if earlier else ()), *([latest] if latest else [])]


def actions_used(who: Actor, fight: int) -> ActionsUsed:
    used = who.part(ActionsUsed)
    return used if used and used.fight == fight else ActionsUsed(fight)
