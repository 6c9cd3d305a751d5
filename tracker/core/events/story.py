"""Sessions, scenes, notes, rolls and house rules."""

from tracker.core.state import (
    CLOCK,
    DICE,
    FIGHT,
    RULES,
    STORY,
    Clock,
    Created,
    DiceTray,
    Event,
    Fight,
    HouseRules,
    State,
    Story,
    Value,
)
from tracker.dice.source import Roll
from tracker.record import replace

FIXTURES: dict[str, type[State]] = {
    CLOCK: Clock,
    DICE: DiceTray,
    FIGHT: Fight,
    RULES: HouseRules,
    STORY: Story,
}


class CampaignBegan(Created):
    """Opens the stream of each aggregate that a campaign has just one of."""

    TOPIC = "campaign-began"

    def create(self, id: str) -> State:
        return FIXTURES[id](id=id)


class DiceRolled(Event):
    TOPIC = "dice-rolled"
    roll: Roll
    dc: int | None = None


class Noted(Event):
    TOPIC = "noted"
    text: str


class Travelled(Event):
    TOPIC = "travelled"
    place: str

    def apply(self, story: Story) -> Story:
        return replace(story, place=self.place)


class SceneBegan(Event):
    TOPIC = "scene-began"
    title: str

    def apply(self, story: Story) -> Story:
        return replace(story, scene_title=self.title)


class SceneEnded(Event):
    TOPIC = "scene-ended"

    def apply(self, story: Story) -> Story:
        return replace(story, scene=story.scene + 1, scene_title="")


class SessionBegan(Event):
    TOPIC = "session-began"
    number: int
    title: str

    def apply(self, story: Story) -> Story:
        return replace(story, sessions=self.number, session=self.number, session_title=self.title)


class SessionEnded(Event):
    TOPIC = "session-ended"

    def apply(self, story: Story) -> Story:
        return replace(story, session=0, session_title="")


class HouseRuleSet(Event):
    TOPIC = "house-rule-set"
    key: str
    value: Value

    def apply(self, rules: HouseRules) -> HouseRules:
        return replace(rules, values={**rules.values, self.key: self.value})


class HouseRuleLifted(Event):
    TOPIC = "house-rule-lifted"
    key: str

    def apply(self, rules: HouseRules) -> HouseRules:
        return replace(rules, values={k: v for k, v in rules.values.items() if k != self.key})


class AliasDefined(Event):
    TOPIC = "alias-defined"
    name: str
    line: str

    def apply(self, rules: HouseRules) -> HouseRules:
        return replace(rules, aliases={**rules.aliases, self.name: self.line})


class AliasDropped(Event):
    TOPIC = "alias-dropped"
    name: str

    def apply(self, rules: HouseRules) -> HouseRules:
        return replace(rules, aliases={k: v for k, v in rules.aliases.items() if k != self.name})
