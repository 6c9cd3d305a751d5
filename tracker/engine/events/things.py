"""Things coming, changing and going."""

from tracker.engine.events.pools import PoolOpened
from tracker.engine.state.base import Created, Event, Value
from tracker.engine.state.effects import Effect
from tracker.engine.state.powers import Power, Powers
from tracker.engine.state.prepared import Encounter, Template
from tracker.engine.state.secrets import Secrets, marked
from tracker.engine.state.things import Actor, Character, Confidants, Group, Place, Thing
from tracker.engine.state.weapons import Weapon
from tracker.structs import replace, without


class CharacterCreated(Created):
    TOPIC = "character-created"
    name: str
    mob: str = ""
    offstage: bool = False

    def create(self, id: str) -> Character:
        return Character(id=id, name=self.name, mob=self.mob, offstage=self.offstage)


class TemplateCreated(Created):
    TOPIC = "template-created"
    name: str

    def create(self, id: str) -> Template:
        return Template(id=id, name=self.name, offstage=True)


class EncounterPlanned(Created):
    TOPIC = "encounter-planned"
    name: str
    members: dict[str, str]

    def create(self, id: str) -> Encounter:
        return Encounter(id=id, name=self.name, members=self.members, offstage=True)


class EncounterChanged(Event):
    TOPIC = "encounter-changed"
    members: dict[str, str]

    def apply(self, encounter: Encounter) -> Encounter:
        return replace(encounter, members=self.members)


class PlaceCreated(Created):
    TOPIC = "place-created"
    name: str

    def create(self, id: str) -> Place:
        return Place(id=id, name=self.name)


class GroupFormed(Created):
    TOPIC = "group-formed"
    name: str
    members: tuple[str, ...]

    def create(self, id: str) -> Group:
        return Group(id=id, name=self.name, members=self.members)


class GroupReformed(Event):
    TOPIC = "group-reformed"
    members: tuple[str, ...]

    def apply(self, group: Group) -> Group:
        return replace(group, members=self.members)


class Renamed(Event):
    TOPIC = "renamed"
    name: str

    def apply(self, thing: Thing) -> Thing:
        return replace(thing, name=self.name)


class Removed(Event):
    TOPIC = "removed"

    def apply(self, thing: Thing) -> None:
        return None


class TraitSet(Event):
    """`secret` is whether the trait is secret from here on. Leave it for `Decision` to fill in."""

    TOPIC = "trait-set"
    trait: str
    value: Value
    secret: bool | None = None

    def apply(self, thing: Thing) -> Thing:
        traits = {**thing.traits, self.trait: self.value}
        secrets = marked(thing.secret_traits, thing.traits, self.trait, self.secret)
        return replace(thing, traits=traits, secret_traits=secrets)


class TraitsGiven(Event):
    """Several traits at once, of a thing that is being made."""

    TOPIC = "traits-given"
    traits: dict[str, Value]
    secrets: Secrets[Value] = {}

    def apply(self, thing: Thing) -> Thing:
        secrets = thing.secret_traits | self.secrets
        return replace(thing, traits=thing.traits | self.traits, secret_traits=secrets)


class Concealed(Event):
    TOPIC = "concealed"

    def apply(self, thing: Thing) -> Thing:
        return replace(thing, hidden=True, parts=without(thing.parts, Confidants.TAG))


class Confided(Event):
    """A hidden thing is revealed to some players' characters, and stays hidden from the rest."""

    TOPIC = "confided"
    to: tuple[str, ...]

    def apply(self, thing: Thing) -> Thing:
        return thing.with_part(Confidants((*thing.confidants, *self.to)))


class Revealed(Event):
    TOPIC = "revealed"

    def apply(self, thing: Thing) -> Thing:
        return replace(thing, hidden=False)


class Described(Event):
    """Replaces the text that players may read, or with `secret` the GM's."""

    TOPIC = "described"
    text: str
    names: tuple[str, ...] = ()
    secret: bool = False

    def apply(self, thing: Thing) -> Thing:
        if self.secret:
            return thing.with_part(replace(thing.description, secret=self.text))
        return thing.with_part(replace(thing.description, text=self.text, names=self.names))


class Moved(Event):
    TOPIC = "moved"
    place: str

    def apply(self, actor: Actor) -> Actor:
        return replace(actor, place=self.place)


class OwnerChanged(Event):
    TOPIC = "owner-changed"
    owner: str

    def apply(self, actor: Actor) -> Actor:
        return replace(actor, owner=self.owner)


class CameOnstage(Event):
    TOPIC = "came-onstage"

    def apply(self, thing: Thing) -> Thing:
        return replace(thing, offstage=False)


class WentOffstage(Event):
    TOPIC = "went-offstage"

    def apply(self, thing: Thing) -> Thing:
        return replace(thing, offstage=True)


class EffectBegan(Event):
    TOPIC = "effect-began"
    effect: Effect

    def apply(self, thing: Thing) -> Thing:
        return thing.with_effect(self.effect)


class EffectEnded(Event):
    TOPIC = "effect-ended"
    key: str
    reason: str

    def apply(self, thing: Thing) -> Thing:
        return replace(thing, effects=without(thing.effects, self.key))


class SaveFellDue(Event):
    """The bearer is to roll the save that ends an effect, or with `due` false has rolled it."""

    TOPIC = "save-fell-due"
    key: str
    due: bool = True

    def apply(self, thing: Thing) -> Thing:
        return thing.with_effect(replace(thing.effects[self.key], save_due=self.due))


class TraitUnset(Event):
    TOPIC = "trait-unset"
    trait: str
    secret: bool | None = None

    def apply(self, thing: Thing) -> Thing:
        is_still_seen = self.secret and thing.secret_traits.get(self.trait) != ()
        secrets = marked(thing.secret_traits, thing.traits, self.trait, is_still_seen)
        return replace(thing, traits=without(thing.traits, self.trait), secret_traits=secrets)


class ItemListed(PoolOpened):
    """A new counter for an item, empty."""

    TOPIC = "item-listed"

    def apply(self, thing: Thing) -> Thing:
        thing = super().apply(thing)
        return thing.with_pool(self.pool, replace(thing.pools[self.pool], item=True))


class Armed(Event):
    TOPIC = "armed"
    key: str
    weapon: Weapon
    secret: bool | None = None

    def apply(self, actor: Actor) -> Actor:
        weapons = {**actor.weapons, self.key: self.weapon}
        secrets = marked(actor.secret_weapons, actor.weapons, self.key, self.secret)
        return replace(actor, weapons=weapons, secret_weapons=secrets)


class Disarmed(Event):
    TOPIC = "disarmed"
    key: str
    secret: bool | None = None

    def apply(self, actor: Actor) -> Actor:
        is_still_seen = self.secret and actor.secret_weapons.get(self.key) != ()
        secrets = marked(actor.secret_weapons, actor.weapons, self.key, is_still_seen)
        return replace(actor, weapons=without(actor.weapons, self.key), secret_weapons=secrets)


class PowerSet(Event):
    """With no `power`, it is taken off the sheet."""

    TOPIC = "power-set"
    key: str
    power: Power | None = None

    def apply(self, who: Character) -> Character:
        held = who.powers | {self.key: self.power} if self.power else without(who.powers, self.key)
        return who.with_part(Powers(held))


class Attacked(Event):
    TOPIC = "attacked"
    target: str
    weapon: str
    outcome: str

    def apply(self, actor: Actor) -> Actor:
        # The same object tells the agenda that there is nothing to plan again.
        same = actor.last_weapon == self.weapon
        return actor if same else replace(actor, last_weapon=self.weapon)
