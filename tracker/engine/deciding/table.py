"""The whole table at one moment, for reading."""

from collections.abc import Iterable
from typing import Any, TypeVar

from tracker.engine.deciding import concealment
from tracker.engine.deciding.thing_index import ThingIndex
from tracker.engine.declarations.harm import Status
from tracker.engine.declarations.ruleset import Catalog, Ruleset
from tracker.engine.state.base import CLOCK, FIGHT, RULES, STORY, State, Value
from tracker.engine.state.durations import clock_face, read_duration, span
from tracker.engine.state.effects import Deadline, Modifier, Term
from tracker.engine.state.fight import Fight, Slot
from tracker.engine.state.prepared import Prepared, Template
from tracker.engine.state.singletons import Clock, HouseRules, Story
from tracker.engine.state.things import Actor, Place, Thing
from tracker.errors import Refused
from tracker.text import canonical

StateT = TypeVar("StateT", bound=State)
ThingT = TypeVar("ThingT", bound=Thing)
CONDITION_RULE = "condition."


class Table:
    """Every aggregate at one moment, by id.

    It notes what a reply should mention of the reading done on it: the stand-in rule numbers,
    the stats that a sheet lacked, and the things whose stats an `@` reference read, each with
    the modifiers that came with those.

    option_modifiers: what the options of the roll in hand add, by the id of their bearer.
    counted_sources: the label of each modifier that a stat has counted.
    """

    def __init__(
        self, catalog: Catalog, states: dict[str, State], index: ThingIndex | None = None
    ) -> None:
        """Give an `index` only if the states will keep the same things, with the same names."""
        self.catalog = catalog
        self.states = states
        self.index = index
        self.assumed: dict[str, Value] = {}
        self.defaults: dict[str, int] = {}
        self.referenced: dict[str, set[Term]] = {}
        self.option_modifiers: dict[str, list[Modifier]] = {}
        self.counted_sources: set[str] = set()
        self.read_secret_rule = False
        self._ruleset: tuple[HouseRules, Ruleset] | None = None

    @property
    def ruleset(self) -> Ruleset:
        # Not noted as a read: whatever watches a table must take the house rules as read.
        chosen, known = self.states[RULES], self._ruleset
        if known is None or known[0] is not chosen:
            assert isinstance(chosen, HouseRules)
            known = self._ruleset = chosen, self.catalog.ruleset(chosen)
        return known[1]

    def state(self, id: str) -> Any:
        """Every read by id comes through here, so that a `WatchedTable` can note it."""
        return self.states.get(id)

    def get(self, id: str, kind: type[StateT]) -> StateT | None:
        """The aggregate, if it still exists and is of that kind."""
        state = self.state(id)
        return state if isinstance(state, kind) else None

    def fresh(self, state: StateT) -> StateT:
        """The same aggregate as it is now, after any events since `state` was read."""
        current: StateT = self.state(state.id)
        return current

    def things(self, kind: type[ThingT]) -> list[ThingT]:
        """Oldest first. Templates and encounters are left out, unless they are the kind."""
        states: dict[str, Any] = self.states
        return [states[id] for id in (self.index or ThingIndex()).ids_of(states, kind)]

    def things_and_templates(self, kind: type[ThingT]) -> list[ThingT | Template]:
        return [*self.things(kind), *self.things(Template)]

    def existing(self, ids: Iterable[str], kind: type[ThingT]) -> list[ThingT]:
        """The things with these ids, less any that have been removed or are of another kind."""
        return [thing for id in ids if (thing := self.get(id, kind))]

    def carried_by(self, *owners: str) -> list[Actor]:
        """The gadgets, hives and the like that go wherever those with these ids go."""
        ids = set(owners)
        return [each for each in self.things(Actor) if each.carried and each.owner in ids]

    def with_state(self, state: State) -> "Table":
        """A table on which one aggregate is otherwise, to see what would follow."""
        return Table(self.catalog, {**self.states, state.id: state})

    def unnoted(self) -> "Table":
        """The same states, for reads whose assumed numbers and defaults the reply should omit."""
        table = Table(self.catalog, self.states, self.lasting_index)
        table.option_modifiers = self.option_modifiers
        return table

    @property
    def lasting_index(self) -> ThingIndex | None:
        """The name index, if another table with the same states may reuse it, else None."""
        return self.index

    def named(self, name: str) -> Thing | None:
        thing = self.states.get((self.index or ThingIndex()).id_named(self.states, name))
        return thing if isinstance(thing, Thing) else None

    def nobody_called(self, name: str) -> Refused:
        return Refused.unknown("one called", name, (thing.name for thing in self.things(Thing)))

    def ids_by_name(self) -> dict[str, tuple[str, ...]]:
        things = (*self.things(Thing), *self.things(Prepared))
        return {canonical(thing.name): (thing.id,) for thing in things}

    def name_of(self, id: str) -> str:
        thing = self.get(id, Thing)
        return thing.name if thing else "someone removed"

    @property
    def clock(self) -> Clock:
        clock: Clock = self.state(CLOCK)
        return clock

    @property
    def now(self) -> int:
        now: int = self.state(CLOCK).now
        return now

    @property
    def calendar(self) -> str:
        """Day 1's date, or empty if days are only counted."""
        return str(self.rule("calendar") or "")

    def clock_face(self, at: int | None = None) -> str:
        """A clock reading as the campaign shows it; the present one unless given."""
        return clock_face(self.now if at is None else at, self.calendar)

    @property
    def fight(self) -> Fight:
        fight: Fight = self.state(FIGHT)
        return fight

    @property
    def story(self) -> Story:
        story: Story = self.state(STORY)
        return story

    @property
    def house_rules(self) -> HouseRules:
        rules: HouseRules = self.state(RULES)
        return rules

    @property
    def here(self) -> Place:
        place: Place = self.state(self.story.place)
        return place

    def place_of(self, actor: Actor) -> Place:
        return self.get(actor.place, Place) or self.here

    def thing(self, id: str) -> Thing | None:
        return self.get(id, Thing)

    def is_players(self, thing: Thing) -> bool:
        """Whether it is a player's character, belongs to one, or is a group of those."""
        return concealment.is_players(thing, self.thing, self.thing)

    def is_concealed(self, thing: Thing) -> bool:
        """Whether it is hidden or offstage, or is owned or was made by something that is."""
        if thing.concealed or not (thing.owned_by or thing.made_by):
            return thing.concealed

        def find(id: str) -> Thing | None:
            return thing if id == thing.id else self.thing(id)

        def is_players(id: str) -> bool:
            return self.is_players(find(id) or thing)

        return any(
            each.concealed if each else self._was_removed_concealed(id)
            for id, each in concealment.with_keepers(thing.id, find, is_players)
        )

    def _was_removed_concealed(self, id: str) -> bool:
        gone = self.story.unrevealed.get(id)
        return bool(gone and gone.concealed)

    @property
    def acting(self) -> list[Actor]:
        """Those whose turn it is. Several may share one, and outside a fight it is nobody's."""
        return self.existing(active.members, Actor) if (active := self.fight.active) else []

    def slot_name(self, slot: Slot) -> str:
        return slot.label or ", ".join(map(self.name_of, slot.members))

    def trait(self, thing: Thing, name: str) -> Value:
        if name in thing.traits:
            return thing.traits[name]
        known = self.ruleset.traits_of(type(thing)).get(name)
        return known.default if known else 0

    def rule(self, key: str) -> Value:
        house: HouseRules = self.state(RULES)
        if key in house.values:
            self.read_secret_rule |= key in house.secret_values
            return house.values[key]
        rule = self.ruleset.rulebook.find(key)
        if rule is None:
            raise KeyError(key)
        if rule.standing == "assumed":
            self.assumed[key] = rule.value
        return rule.value

    def number(self, key: str) -> int:
        value = self.rule(key)
        if not isinstance(value, int):
            raise Refused(f"The rule {key} has no number yet. Give it one: rules set {key}=N")
        return value

    def seconds(self, key: str) -> int:
        """A rule that is a duration."""
        return read_duration(str(self.rule(key)), self.round_length)

    @property
    def round_length(self) -> int:
        """Every line reads this, so it goes unremarked. `seconds("round")` notes a stand-in."""
        length = self.house_rules.values.get("round", self.ruleset.rulebook.fixed["round"].value)
        return read_duration(str(length), 1)

    def deadline(self, seconds: int) -> Deadline:
        """That long from now. In a fight it falls as the present turn comes round."""
        fight = self.fight
        if fight.turn is None:
            return Deadline(self.now + seconds)
        return Deadline(self.now + seconds, fight.number, fight.turn)

    def time_left(self, seconds: int) -> str:
        """A short form of a span: in rounds when it is a few of them."""
        rounds, odd = divmod(seconds, self.round_length)
        in_rounds = not odd and rounds <= (20 if self.fight.running else 9)
        return f"{rounds}r" if in_rounds else span(seconds, most_units=2)

    def status_of(self, actor: Actor) -> Status:
        """The game's word for how it is. In any game, an effect called Dead marks death."""
        if actor.effects and actor.effects_named(Status.DEAD.name):
            return Status.DEAD
        for status in self.ruleset.statuses:
            found: Status | None = status(self, actor)
            if found:
                return found
        return Status.OK

    def is_dead(self, thing: Thing) -> bool:
        return isinstance(thing, Actor) and self.status_of(thing).dead

    def hindrance(self, actor: Actor) -> str:
        """The status or the effect that keeps it from acting; empty if none does."""
        status = self.status_of(actor)
        if not status.acts:
            return status.name
        return next((each.name for each in actor.effects.values() if each.terms.no_actions), "")

    def condition_names(self) -> list[str]:
        keys = (key for key in self.ruleset.rulebook.fixed if key.startswith(CONDITION_RULE))
        built_in = (key.removeprefix(CONDITION_RULE) for key in keys)
        return list(dict.fromkeys((*self.house_rules.conditions, *built_in)))
