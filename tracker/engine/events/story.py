"""Sessions, scenes, notes, rolls and house rules."""

from tracker.dice.source import Roll
from tracker.engine.state.base import CLOCK, DICE, FIGHT, RULES, STORY, Created, Event, State, Value
from tracker.engine.state.effects import Terms
from tracker.engine.state.fight import Fight
from tracker.engine.state.secrets import marked
from tracker.engine.state.singletons import Clock, DiceTray, HouseRules, Story, Unrevealed
from tracker.structs import replace, without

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


class LeftUnrevealed(Event):
    TOPIC = "left-unrevealed"
    id: str
    thing: Unrevealed

    def apply(self, story: Story) -> Story:
        return replace(story, unrevealed={**story.unrevealed, self.id: self.thing})


class Travelled(Event):
    TOPIC = "travelled"
    place: str

    def apply(self, story: Story) -> Story:
        return replace(story, place=self.place)


class SceneBegan(Event):
    TOPIC = "scene-began"
    title: str
    secret: bool = False

    def apply(self, story: Story) -> Story:
        return replace(story, scene_title=self.title, scene_secret=self.secret)


class SceneEnded(Event):
    TOPIC = "scene-ended"

    def apply(self, story: Story) -> Story:
        return replace(story, scene=story.scene + 1, scene_title="", scene_secret=False)


class SessionBegan(Event):
    TOPIC = "session-began"
    number: int
    title: str
    secret: bool = False

    def apply(self, story: Story) -> Story:
        story = replace(story, sessions=self.number, session=self.number)
        return replace(story, session_title=self.title, session_secret=self.secret)


class SessionEnded(Event):
    TOPIC = "session-ended"

    def apply(self, story: Story) -> Story:
        return replace(story, session=0, session_title="", session_secret=False)


class HouseRuleSet(Event):
    TOPIC = "house-rule-set"
    key: str
    value: Value
    secret: bool | None = None

    def apply(self, rules: HouseRules) -> HouseRules:
        secrets = marked(rules.secret_values, rules.values, self.key, self.secret)
        return replace(rules, values={**rules.values, self.key: self.value}, secret_values=secrets)


class HouseRuleLifted(Event):
    TOPIC = "house-rule-lifted"
    key: str

    def apply(self, rules: HouseRules) -> HouseRules:
        secrets = without(rules.secret_values, self.key)
        return replace(rules, values=without(rules.values, self.key), secret_values=secrets)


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
        return replace(rules, aliases=without(rules.aliases, self.name))


class RulesetChosen(Event):
    TOPIC = "ruleset-chosen"
    game: str
    systems: tuple[str, ...]

    def apply(self, rules: HouseRules) -> HouseRules:
        return replace(rules, game=self.game, systems=self.systems)


class ConditionDefined(Event):
    TOPIC = "condition-defined"
    name: str
    terms: Terms
    secret: bool | None = None

    def apply(self, rules: HouseRules) -> HouseRules:
        secrets = marked(rules.secret_conditions, rules.conditions, self.name, self.secret)
        conditions = {**rules.conditions, self.name: self.terms}
        return replace(rules, conditions=conditions, secret_conditions=secrets)


class OptionDefined(Event):
    """`key` is the option's name, with `.VALUE` for one value of it. `terms` are as typed."""

    TOPIC = "option-defined"
    key: str
    terms: str

    def apply(self, rules: HouseRules) -> HouseRules:
        return replace(rules, options={**rules.options, self.key: self.terms})
