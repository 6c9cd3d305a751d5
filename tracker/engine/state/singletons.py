"""The aggregates that every campaign has one of: the clock, the story, the rules and the dice."""

from tracker.engine.state.base import START, State, Value
from tracker.engine.state.effects import Terms
from tracker.engine.state.secrets import Secrets
from tracker.structs import Record


class Rest(Record):
    """A short or long rest, and the pools that its recovery goes into first."""

    kind: str
    who: tuple[str, ...]
    into: tuple[str, ...] = ()


class Clock(State, kw_only=True):
    """`resume` is where an interrupted wait was going, and `rest` is the rest that it was."""

    TAG = "clock"
    now: int = 0
    resume: int = 0
    rest: Rest | None = None


class Unrevealed(Record):
    """A thing that was removed before the players knew it.

    name: empty if it was only offstage. concealed: false if it only went by another name.
    """

    name: str
    concealed: bool


class Story(State, kw_only=True):
    """Where play is. `session` is 0 between sessions; scenes count from 1, titled or not."""

    TAG = "story"
    place: str = START
    sessions: int = 0
    session: int = 0
    session_title: str = ""
    scene: int = 1
    scene_title: str = ""
    session_secret: bool = False
    scene_secret: bool = False
    unrevealed: dict[str, Unrevealed] = {}


class HouseRules(State, kw_only=True):
    """`systems` is None while nothing has been chosen, which means all of them."""

    TAG = "rules"
    game: str = ""
    systems: tuple[str, ...] | None = None
    conditions: dict[str, Terms] = {}
    values: dict[str, Value] = {}
    aliases: dict[str, str] = {}
    secret_conditions: Secrets[Terms] = {}
    secret_values: Secrets[Value] = {}
    options: dict[str, str] = {}


class DiceTray(State):
    """The stream of every roll. Rolls change nothing by themselves."""

    TAG = "dice"
