"""The keys that `set` takes for swarms, hives, their places and their targets."""

from collections.abc import Iterator
from functools import partial

from tracker.api import Form, Place, Table, Thing, Trait
from tracker.rules.eclipse_phase import bodies
from tracker.rules.eclipse_phase.bodies import UNSIGNED
from tracker.rules.eclipse_phase.swarms import deployment, exposure, harm, hives, kinds, splitting
from tracker.rules.eclipse_phase.swarms.state import GrowingSwarm, Hive, Swarm

_TEXT, _YES_NO = Form("text"), Form("yes-no")


def _outside_the_game(table: Table, thing: Thing) -> str:
    return "" if bodies.plays_eclipse_phase(table) else "only attacks in Eclipse Phase read it"


def _unless_a(kind: str, table: Table, swarm: Swarm | GrowingSwarm) -> str:
    return "" if swarm.kind == kind else f"it is for a {kind}"


def _not_spread_thin(table: Table, swarm: Swarm) -> str:
    most = exposure.full_volume(table, swarm)
    return "" if exposure.is_attenuated(table, swarm) else f"it needs a volume= over {most}"


def _choice(*choices: str) -> Form:
    return Form("choice", choices)


def _loadout(on: type[Swarm | GrowingSwarm]) -> Iterator[Trait]:
    pusher, protean = partial(_unless_a, "pusher"), partial(_unless_a, "protean")
    yield Trait("payload", "a pusher's drug or toxin", _TEXT, on, "", no_effect=pusher)
    yield Trait("blueprint", "what a protean builds", _TEXT, on, "", no_effect=protean)
    # On `grow`, the complexity also sets how long any swarm takes to grow.
    form, unread = _choice(*kinds.COMPLEXITIES), protean if on is Swarm else None
    yield Trait("complexity", "of what a protean builds", form, on, None, no_effect=unread)


def _weather(on: type[Swarm | Place]) -> Iterator[Trait]:
    yield Trait("wind", "in km/h", UNSIGNED, on)
    yield Trait("temperature", "in °C", Form(), on, None)
    yield Trait("medium", "what swarms move through", _choice("air", "vacuum", "liquid"), on, "air")


TRAITS = (
    *bodies.TRAITS,
    Trait(
        "nanovision",
        "can see nanoswarms, to attack them",
        _YES_NO,
        default=False,
        no_effect=_outside_the_game,
    ),
    Trait("sealed", "wears environmentally sealed armour", _YES_NO, default=False),
    Trait("type", "the only type that it grows", _choice(*kinds.TYPES), Hive, None),
    Trait(
        "feedstock", "a pool that growth and repair use up", on=Hive, assign=hives.assign_feedstock
    ),
    Trait("hive", "the hive that repairs it", _TEXT, Swarm, assign=hives.assign_hive),
    Trait(
        "environment", "sets its daily wear", _choice("normal", "harsh", "extreme"), Swarm, "normal"
    ),
    Trait("dur", "its size; DR keeps in proportion", UNSIGNED, Swarm, assign=splitting.assign_dur),
    Trait("durability.max", "the same as dur", UNSIGNED, Swarm, assign=splitting.assign_dur),
    Trait("damage", "damage so far", UNSIGNED, Swarm, assign=harm.assign_damage),
    Trait("orders", "its standing orders", _TEXT, Swarm, ""),
    Trait("authorized", "guardians leave it alone", _YES_NO, Swarm, False),
    Trait(
        "size",
        "as a target, if compressed",
        _choice(*bodies.SIZES),
        Swarm,
        "very-large",
        no_effect=_outside_the_game,
    ),
    Trait("volume", "the cubic metres that it is spread over", UNSIGNED, Swarm, None),
    Trait(
        "attenuation",
        "its penalty while it is spread too thin",
        Form(least=0),
        Swarm,
        None,
        no_effect=_not_spread_thin,
    ),
    Trait("load", "the grams that it carries", UNSIGNED, Swarm, assign=deployment.assign_load),
    Trait("ware", "what it is equipped with", _TEXT, Swarm, ""),
    *_loadout(Swarm),
    *_loadout(GrowingSwarm),
    *_weather(Swarm),
    *_weather(Place),
)
