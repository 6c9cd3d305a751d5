"""Marking each change to a trait, weapon, effect, condition or house rule as secret or not."""

import re
from collections.abc import Collection

from tracker.engine.deciding.frame import Frame, in_frame
from tracker.engine.deciding.table import Table
from tracker.engine.deciding.unknown_names import UnknownNames
from tracker.engine.events.story import ConditionDefined, HouseRuleSet, LeftUnrevealed
from tracker.engine.events.things import (
    Armed,
    Disarmed,
    EffectBegan,
    TraitSet,
    TraitsGiven,
    TraitUnset,
)
from tracker.engine.replies.reply import ReplyDraft
from tracker.engine.state.base import GM_ONLY, Event, State, Value
from tracker.engine.state.prepared import Prepared
from tracker.engine.state.secrets import Secrets
from tracker.engine.state.singletons import HouseRules, Unrevealed
from tracker.engine.state.things import KNOWN_AS, PLAYER, Actor, Thing, mob_of
from tracker.errors import Refused
from tracker.structs import replace
from tracker.text import slug

Setting = TraitSet | TraitUnset | Armed | Disarmed | ConditionDefined | HouseRuleSet
"""An event with a `secret` field. That is None until a decision fills it in."""


_AMOUNT = re.compile(r"(?:\d(?:d\d)?|[ -/])*")

MARKED = (*Setting.__args__, TraitsGiven, EffectBegan)
"""The events that `marked` has to see."""


class LineSecrecy(Table):
    """The part of a `Decision` that says what its line keeps from the players.

    secret: the entry is the GM's alone. public: the line said so, whatever it names.
    today: for a line that a correction puts in the past, the present table, whose secrets count.
    """

    frame: Frame
    reply: ReplyDraft = in_frame("reply")
    secret: bool = in_frame("secret")
    public: bool = in_frame("public")
    guessed_names: frozenset[str] = in_frame("guessed_names")
    today: Table | None = None
    # Kept until an event may have changed them.
    _unknown_names: UnknownNames | None = None

    @property
    def before(self) -> Table:
        """The table as the running line began."""
        return self.frame.before()

    @property
    def unknown_names(self) -> UnknownNames:
        self._unknown_names = self._unknown_names or UnknownNames(self)
        return self._unknown_names

    def unknown_name_in(self, text: str, ignoring: Collection[str] = ()) -> str:
        """The first name in the text that players do not know, or an empty string."""
        if _AMOUNT.fullmatch(text):
            return ""
        found = self.unknown_names.first_in(text, ignoring)
        return found or (UnknownNames(self.today).first_in(text, ignoring) if self.today else "")


def marked(decision: LineSecrecy, holder: State | None, event: Event) -> Event:
    """The event as it is to be recorded."""
    if isinstance(event, Setting) and event.secret is None:
        return replace(event, secret=_is_secret(decision, holder, event))
    match event, holder:
        case TraitsGiven(traits=traits), Thing() as thing:
            named = (k for k, value in traits.items() if _names_a_secret(decision, thing, k, value))
            secrets: Secrets[Value] = dict.fromkeys(named, ())
            return replace(event, secrets=event.secrets | secrets)
        case EffectBegan(effect=effect), Thing(effects=effects) if effect.key not in effects:
            if slug(effect.name) in decision.house_rules.secret_conditions and not decision.public:
                return replace(event, effect=replace(effect, secret=True))
    return event


def _is_secret(decision: LineSecrecy, holder: State | None, event: Setting) -> bool:
    """What a secret line sets is secret, and stays so until a `public` line sets it."""
    if can_be_secret(event):
        if decision.secret or decision.reply.cause == GM_ONLY:
            # A thing that is made in secret is hidden whole, and is revealed whole.
            is_new = isinstance(holder, Thing) and holder.id not in decision.before.states
            return not (is_new and isinstance(holder, Thing) and holder.concealed)
        if not decision.public and (name := _secret_changed_by(event, holder)):
            decision.reply.advise_once(f"Secret: {name} stays so. To show it, add: public")
            return True
    if isinstance(event, TraitSet) and isinstance(holder, Thing):
        return _names_a_secret(decision, holder, event.trait, event.value)
    return False


def _names_a_secret(decision: LineSecrecy, holder: Thing, key: str, value: Value) -> bool:
    """Whether a trait's text names what players do not know. They never get a formula."""
    if not isinstance(value, str) or "@" in value or decision.public or decision.guessed_names:
        return False
    trait, table = decision.ruleset.traits_of(type(holder)).get(key), decision.unnoted()
    is_unseen = table.is_concealed(holder) and not table.is_players(holder)
    if is_unseen or (trait and trait.form.kind != "text"):
        return False
    own = (holder.name, mob_of(holder))
    if not (name := decision.unknown_name_in(value, own if key == KNOWN_AS else ())):
        return False
    if key == KNOWN_AS:
        raise Refused(f"It names {name}, who is hidden. To let players read that, add: public")
    decision.reply.advise_once(
        f"Secret: {key} names {name}, who is hidden. To show it, add: public"
    )
    return True


def unrevealed(table: Table, thing: State | None) -> LeftUnrevealed | None:
    """What must be recorded to keep a thing's name and belongings concealed once it is removed."""
    if not isinstance(thing, Thing) or isinstance(thing, Prepared):
        return None
    is_concealed = table.unnoted().is_concealed(thing)
    if not (is_concealed or thing.known_as):
        return None
    # The players may well have met one who is only offstage.
    is_unknown = thing.hidden or thing.known_as or not thing.offstage
    return LeftUnrevealed(thing.id, Unrevealed(thing.name if is_unknown else "", is_concealed))


def can_be_secret(event: Setting) -> bool:
    """The two traits that say what players see take effect however they are set."""
    return not (isinstance(event, TraitSet | TraitUnset) and event.trait in (PLAYER, KNOWN_AS))


def _secret_changed_by(event: Setting, state: State | None) -> str:
    """The name of what the event changes, if that is secret. Removing it ends the secret."""
    match event, state:
        case TraitSet(trait=key), Thing(secret_traits=secrets) if key in secrets:
            return key
        case Armed(key=key), Actor(secret_weapons=weapons) if key in weapons:
            return key
        case ConditionDefined(name=key), HouseRules(secret_conditions=named) if key in named:
            return key
        case HouseRuleSet(key=key), HouseRules(secret_values=values) if key in values:
            return key
    return ""
