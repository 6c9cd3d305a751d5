"""Swarms and hives, and the events that change them."""

from tracker.api import Actor, Created, Event, Part, Posting, Record, Thing, replace

DURABILITY, DOSES, JAMMED = "durability", "doses", "jammed"
FEEDSTOCK = "feedstock"

# How the keys of the effects that swarms cause begin.
SWARMED_BY, TAGGED_BY, SABOTAGED = "swarmed by ", "tagged by ", "incapacitated by sabotage"


class Job(Record):
    """What a swarm is doing.

    until: when its task, or a fixer's scan, is done.
    secret: a secret line gave it. task_public: `task` is known not to be secret.
    remote: the GM let it work on targets in another place.
    """

    targets: tuple[str, ...] = ()
    task: str = ""
    until: int | None = None
    attack: bool = False
    damage: str = ""
    ignores_armor: bool = False
    secret: bool = False
    task_public: bool = False
    remote: bool = False


class Tag(Record):
    who: str
    name: str
    place: str
    at: int


class Swarm(Actor, kw_only=True):
    """Its pool `durability` has DUR for a maximum, and falls below 0 towards the Death Rating.

    wear: while it is out, the time of its next attrition; while stowed, the seconds left to that.
    tangled: how much of its damage is mites locked with each other swarm, and can be released.
    """

    TAG = "swarm"
    kind: str
    dr: int
    hive: str = ""
    out: bool = False
    in_canister: bool = False
    wear: int = 0
    stows_at: int | None = None
    job: Job | None = None
    tangled: dict[str, int] = {}
    tags: tuple[Tag, ...] = ()

    @property
    def made_by(self) -> str:
        return self.hive

    @property
    def dur(self) -> int:
        return self.pools[DURABILITY].max or 0

    @property
    def damage(self) -> int:
        pool = self.pools[DURABILITY]
        return (pool.max or 0) - pool.value

    @property
    def status(self) -> str:
        damage = self.damage
        if damage >= self.dr:
            return "destroyed"
        if not self.out:
            return "stowed"
        return "disabled" if damage >= self.dur else "active"

    @property
    def down(self) -> bool:
        return self.status in ("disabled", "destroyed")

    @property
    def carried(self) -> bool:
        return not self.out or self.stows_at is not None


class Hive(Actor):
    TAG = "hive"

    @property
    def carried(self) -> bool:
        return True


class GrowingSwarm(Thing, kw_only=True):
    """A swarm that is not ready yet. `SwarmGrown` turns it into a `Swarm` with the same id."""

    TAG = "growing swarm"
    kind: str
    hive: str
    ready_at: int

    @property
    def made_by(self) -> str:
        return self.hive


class Corrosion(Part):
    """Disassembler damage that has not yet added up to a wound."""

    TAG = "corrosion"
    carried: int = 0


class SecretTraits(Part):
    """Found in campaigns of format 2, and never read: `Thing.secret_traits` has these names."""

    TAG = "secret swarm traits"
    names: tuple[str, ...] = ()


class TraitSecrecySet(Event):
    TOPIC = "swarm-trait-secrecy-set"
    trait: str
    secret: bool

    def apply(self, thing: Thing) -> Thing:
        others = (n for n in (thing.part(SecretTraits) or SecretTraits()).names if n != self.trait)
        return thing.with_part(SecretTraits((*others, *[self.trait] * self.secret)))


class SwarmFormed(Created):
    TOPIC = "swarm-formed"
    name: str
    kind: str
    dr: int
    hive: str = ""
    wear: int = 0

    def create(self, id: str) -> Swarm:
        return Swarm(
            id=id, name=self.name, kind=self.kind, dr=self.dr, hive=self.hive, wear=self.wear
        )


class HiveBuilt(Created):
    TOPIC = "hive-built"
    name: str

    def create(self, id: str) -> Hive:
        return Hive(id=id, name=self.name)


class GrowthBegan(Created):
    TOPIC = "growth-began"
    name: str
    kind: str
    hive: str
    ready_at: int

    def create(self, id: str) -> GrowingSwarm:
        return GrowingSwarm(
            id=id, name=self.name, kind=self.kind, hive=self.hive, ready_at=self.ready_at
        )


class SwarmGrown(Event):
    TOPIC = "swarm-grown"
    dr: int
    wear: int
    place: str
    owner: str = ""
    keeps_pools: bool = False

    def apply(self, growing: GrowingSwarm) -> Swarm:
        kept = ("id", "name", "kind", "hive", "hidden", "traits", "secret_traits", "parts")
        return Swarm(
            **{field: getattr(growing, field) for field in kept},
            dr=self.dr,
            wear=self.wear,
            place=self.place,
            owner=self.owner,
            pools=growing.pools if self.keeps_pools else {},
        )


class SwarmDeployed(Event):
    TOPIC = "swarm-deployed"
    wears_at: int

    def apply(self, swarm: Swarm) -> Swarm:
        return replace(swarm, out=True, in_canister=False, wear=self.wears_at, stows_at=None)


class SwarmRecalled(Event):
    TOPIC = "swarm-recalled"
    stows_at: int
    to_canister: bool = False

    def apply(self, swarm: Swarm) -> Swarm:
        return replace(swarm, stows_at=self.stows_at, in_canister=self.to_canister)


class SwarmStowed(Event):
    TOPIC = "swarm-stowed"
    wear_left: int
    in_canister: bool = False

    def apply(self, swarm: Swarm) -> Swarm:
        return replace(
            swarm, out=False, wear=self.wear_left, stows_at=None, in_canister=self.in_canister
        )


class SwarmRehived(Event):
    TOPIC = "swarm-rehived"
    hive: str

    def apply(self, swarm: Swarm) -> Swarm:
        return replace(swarm, hive=self.hive)


class SwarmDamaged(Posting):
    TOPIC = "swarm-damaged"


class SwarmRepaired(Posting):
    TOPIC = "swarm-repaired"


class SwarmWeathered(Event):
    """A day's attrition has been paid."""

    TOPIC = "swarm-weathered"
    wears_at: int

    def apply(self, swarm: Swarm) -> Swarm:
        return replace(swarm, wear=self.wears_at)


class MitesMoved(Posting):
    """Durability that changes hands in a split or a merge."""

    TOPIC = "mites-moved"


class SwarmResized(Event):
    TOPIC = "swarm-resized"
    dr: int
    wear: int

    def apply(self, swarm: Swarm) -> Swarm:
        return replace(swarm, dr=self.dr, wear=self.wear)


class SwarmEngaged(Event):
    TOPIC = "swarm-engaged"
    job: Job

    def apply(self, swarm: Swarm) -> Swarm:
        return replace(swarm, job=self.job)


class SwarmDisengaged(Event):
    TOPIC = "swarm-disengaged"

    def apply(self, swarm: Swarm) -> Swarm:
        return replace(swarm, job=None)


class MitesTangled(Event):
    """Some of its mites lock with another swarm's, or with a negative amount no longer do."""

    TOPIC = "mites-tangled"
    other: str
    amount: int

    def apply(self, swarm: Swarm) -> Swarm:
        tangled = {**swarm.tangled, self.other: swarm.tangled.get(self.other, 0) + self.amount}
        return replace(swarm, tangled={other: n for other, n in tangled.items() if n})


class Tagged(Event):
    TOPIC = "tagged"
    tag: Tag

    def apply(self, taggant: Swarm) -> Swarm:
        return replace(taggant, tags=(*taggant.tags, self.tag))


class Corroded(Event):
    TOPIC = "corroded"
    carried: int

    def apply(self, target: Thing) -> Thing:
        return target.with_part(Corrosion(self.carried))
