"""What the story keeps for the party: the journey under way, and the money last traded in."""

from tracker.engine.state.base import Event, Part
from tracker.engine.state.singletons import Story
from tracker.structs import replace, without


class Journey(Part):
    """`who` gives each traveller's id with the id of the place that they set out from."""

    TAG = "journey"
    place: str
    arrives: int
    who: dict[str, str]


class JourneyBegan(Event):
    TOPIC = "journey-began"
    journey: Journey

    def apply(self, story: Story) -> Story:
        return story.with_part(self.journey)


class JourneyEnded(Event):
    TOPIC = "journey-ended"

    def apply(self, story: Story) -> Story:
        return replace(story, parts=without(story.parts, Journey.TAG))


class Money(Part):
    TAG = "money"
    pool: str = ""


class MoneyChosen(Event):
    TOPIC = "money-chosen"
    pool: str

    def apply(self, story: Story) -> Story:
        return story.with_part(Money(self.pool))
