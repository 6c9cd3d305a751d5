"""Effects that last for a time: raised abilities, speed, sharper senses, maps and fields."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice

from tracker import api
from tracker.api import Actor, Character, Decision, Table, Thing
from tracker.rules.gamma_world.nanotech.abilities import MAPPED_SKILLS
from tracker.rules.gamma_world.nanotech.catalogue import ENERGY_KINDS, SENSES, creates, d6s, scaled
from tracker.rules.gamma_world.nanotech.force_field import SHARED, raise_field
from tracker.rules.gamma_world.nanotech.limits import ability_points
from tracker.rules.gamma_world.nanotech.state import DEFAULT_SENSE, FORCE_FIELD, Recipe

_FLIGHT = "nano flight"


def begin_lasting(
    decision: Decision, who: Character, recipe: Recipe, subjects: list[Actor]
) -> None:
    title, seconds = recipe.title, _duration(decision, recipe)
    key = " ".join(filter(None, ("nano", recipe.base or recipe.name, recipe.ability)))
    benefits = list(_benefits(decision, recipe))
    note = ", ".join((*(note for note, _ in benefits if note), *creates(decision, recipe)))
    terms = api.Terms(tuple(modifier for _, modifiers in benefits for modifier in modifiers))
    data = {"scope": recipe.scope} if key == _FLIGHT else {}
    shield = 0
    if recipe.base == FORCE_FIELD:
        key, shield = FORCE_FIELD, api.amount(decision, d6s(decision, recipe), "Field", by=who)
        if len(subjects) > 1:
            data[SHARED] = ",".join(each.id for each in subjects)
    detail = f"{note and f' ({note})'} for {decision.time_left(seconds)}"
    for each in subjects:
        if shield:
            raise_field(decision, each, shield)
        api.begin_effect(
            decision, each, title, seconds, key=key, note=note, source=who, data=data, terms=terms
        )
        decision.reply.say(
            "{who}: {title}{detail}",
            who=each,
            title=(*api.public(title), *api.depends_on(who.id)),
            detail=api.omissible(api.figure(each, detail)),
        )
    if SHARED in data:
        decision.reply.advise(f"They share one field of {shield}")
    if shield and not recipe.count("area"):
        decision.reply.advise("It faces one way. For a blow from another side, add direct to hurt")


def _duration(table: Table, recipe: Recipe) -> int:
    """A named effect may have a time of its own at moderate power."""
    own = f"nanotech.{recipe.base}.lasts"
    has_own = recipe.power == "moderate" and table.ruleset.rulebook.find(own)
    seconds = table.seconds(own if has_own else f"nanotech.power.{recipe.power}.lasts")
    return seconds + recipe.count("duration") * table.seconds("nanotech.with.duration.lasts")


def _benefits(table: Table, recipe: Recipe) -> Iterator[tuple[str, list[api.Modifier]]]:
    """What it gives its bearer: each in a few words, and as modifiers."""
    if recipe.raises:
        points = ability_points(table, recipe)
        # The points go to the abilities in turn. An effect does not add to another of its own.
        for ability, rise in Counter(islice(cycle(recipe.abilities), points)).items():
            yield f"+{rise} {ability}", [api.Modifier(ability, rise, type=recipe.base)]
        if not recipe.ability:
            yield f"+{points}", []
    if recipe.moves:
        feet = scaled(table, recipe, "speed", "speed", "feet")
        yield "", [api.Modifier("speed", feet, type="nano")]
    if recipe.base == "topographical-imaging":
        bonus = table.number("nanotech.topographical-imaging.bonus")
        mapped = [api.Modifier(skill, bonus, type="map") for skill in MAPPED_SKILLS]
        yield f"+{bonus} Survival, Navigate", mapped
    elif recipe.type == "perception":
        bonus = table.number(f"nanotech.power.{recipe.power}.senses")
        one = (recipe.sense or DEFAULT_SENSE) if recipe.power == "minor" else ""
        checks = SENSES[one] if one else [check for each in SENSES.values() for check in each]
        sharper = [api.Modifier(check, bonus, type="senses") for check in ("perception", *checks)]
        yield f"+{bonus} {one or 'all senses'}", sharper
    yield from ((energy, []) for energy in ENERGY_KINDS if recipe.count(energy))


def remind_if_flying(decision: Decision, who: Thing) -> None:
    flight = who.effects.get(_FLIGHT)
    if flight and flight.data.get("scope", "combat") != "combat":
        decision.reply.ask_ruling(
            f"{who.name}'s {flight.name} is the non-combat form, and allows no fighting"
        )


def on_joining(decision: Decision, fight: object, event: api.FightJoined) -> None:
    for fighter in decision.existing(event.members, Actor):
        remind_if_flying(decision, fighter)


def on_attack(decision: Decision, attacker: Actor, event: api.Attacked) -> None:
    remind_if_flying(decision, attacker)
