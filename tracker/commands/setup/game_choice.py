"""Choosing the campaign's game and rule systems."""

from collections.abc import Iterator
from typing import Annotated

from tracker.engine.checks.initiative import INITIATIVE
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.ruleset import Ruleset
from tracker.engine.events.story import RulesetChosen
from tracker.engine.events.things import TraitSet, TraitUnset
from tracker.engine.state.singletons import HouseRules
from tracker.engine.state.things import Actor, Thing
from tracker.engine.state.values import spelled
from tracker.engine.stats.formulas import is_formula
from tracker.errors import Refused
from tracker.language.arguments.basic import Choice
from tracker.language.catalog import UNTIL_CHOSEN, catalog_of
from tracker.language.declarations.commands import Mode, command
from tracker.language.packages import GAME, Installed
from tracker.structs import replace
from tracker.text import listing, quote

AGame = Annotated[str, Choice("game", lambda table: catalog_of(table).offered_games)]
ASystem = Annotated[str, Choice("system", lambda table: catalog_of(table).offered)]


def _chosen(table: Table) -> tuple[str, ...]:
    systems = table.house_rules.systems
    return UNTIL_CHOSEN if systems is None else systems


def _described(table: Table) -> str:
    game = table.house_rules.game or "No game"
    return f"{game}, with {listing(_chosen(table)) or 'no rule system'}"


@command("game", "game gamma-world")
def game(decision: Decision, name: AGame) -> None:
    """Choose the game. It brings its core rules and its own rule systems, and drops all others."""
    if name == decision.house_rules.game:
        raise Refused(f"The game is {name} already. To change its systems: systems add NAME")
    _choose(decision, name, catalog_of(decision).game(name).package.requires)


@command("systems", "systems", mode=Mode.LOOK)
def systems(decision: Decision) -> None:
    """Show the campaign's game and rule systems."""
    decision.reply.value = {
        "game": decision.house_rules.game or None,
        "systems": [*_chosen(decision)],
    }
    decision.reply.answer(_described(decision))


@command("systems add", "systems add swarms")
def systems_add(decision: Decision, name: ASystem, *more: ASystem) -> None:
    """Add rule systems to the game, for a crossover."""
    chosen = _chosen(decision)
    if {name, *more} <= {*chosen}:
        raise Refused(f"The campaign has {name} already.")
    _choose(decision, decision.house_rules.game, tuple(dict.fromkeys((*chosen, name, *more))))


@command("systems drop", "systems drop nanomancy")
def systems_drop(decision: Decision, name: ASystem, *more: ASystem) -> None:
    """Drop rule systems. One that has things on the table cannot be dropped."""
    chosen = _chosen(decision)
    if absent := [each for each in (name, *more) if each not in chosen]:
        raise Refused(
            f"The campaign does not have {absent[0]}. It has {listing(chosen) or 'none'}."
        )
    kept = tuple(each for each in chosen if each not in (name, *more))
    _choose(decision, decision.house_rules.game, kept)


def _choose(decision: Decision, game: str, systems: tuple[str, ...]) -> None:
    catalog, old = catalog_of(decision), decision.house_rules
    new: HouseRules = replace(old, game=game, systems=systems)
    was, now = catalog.installed(old.game, old.systems), catalog.installed(game, systems)
    before, after = catalog.ruleset(old), catalog.ruleset(new)
    if clashes := list(after.clashes()):
        raise Refused(f"Those rules clash: {listing(clashes, 3)}.")
    for thing in decision.things_and_templates(Thing):
        for dropped in (each for each in was if each not in now):
            for what in _uses_of(thing, dropped, after):
                raise Refused(
                    f"{dropped.name} cannot be dropped, since {thing.name} {what}."
                    " Remove or unset that first."
                )
        for word in _changed_meanings(thing, before, after):
            raise Refused(
                f"{thing.name}'s own {word} would mean something else under those rules."
                f" First: unset {quote(thing.name)} {quote(word)}"
            )
    decision.emit(old, RulesetChosen(game, systems))
    decision.reply.answer(f"Playing {_described(decision)}")
    for thing in decision.things(Thing):
        _use_full_names(decision, thing)


def _use_full_names(decision: Decision, thing: Thing) -> None:
    """Rename a trait such as `ac` to the stat that it is short for under the new rules."""
    for name in dict.fromkeys((*thing.traits, *thing.pools)):
        full, now = decision.ruleset.full_name(name), decision.fresh(thing)
        if full == name:
            continue
        if now.is_counter(name) or full in now.traits or full in now.pools:
            raise Refused(
                f"{thing.name}'s own {name} would mean {full} under those rules."
                f" Remove one of them first, as with: unset {quote(thing.name)} {name}"
            )
        decision.emit(thing, TraitUnset(name))
        value = thing.traits[name]
        if full == INITIATIVE and isinstance(value, int):
            value = f"{value:+}"
        decision.emit(thing, TraitSet(full, value))
        decision.reply.advise(f"{thing.name}'s {name} is now {full}")


def _uses_of(thing: Thing, dropped: Installed, after: Ruleset) -> Iterator[str]:
    """Each way in which a thing still uses a system that is being dropped."""
    system, states, is_game = dropped.load(), dropped.stored.states, dropped.kind == GAME
    if type(thing) in states:
        yield f"is a {thing.TAG}"
    for pool in system.pools:
        held = pool.name in thing.pools and (thing.balance(pool.name) or not pool.quiet)
        if held and after.pool_types.get(pool.name) != pool:
            yield f"has its {pool.name}"
    if any(state.TAG in thing.parts for state in states) and not is_game:
        yield "has used its rules"
    if any(system.owns_effect and system.owns_effect(each) for each in thing.effects.values()):
        yield "is under one of its effects"
    if is_game and system.stats:
        own = {rule.name for rule in system.stats} | {trait.name for trait in system.traits}
        yield from (f"has its {name}" for name in thing.traits if name in own)
        if isinstance(thing, Actor) and thing.weapons:
            yield "has a weapon by its rules"


def _changed_meanings(thing: Thing, before: Ruleset, after: Ruleset) -> Iterator[str]:
    """The GM's own traits and pools whose names the new rules would take."""
    known = before.traits_of(type(thing))
    traits = {n: t for n, t in after.traits_of(type(thing)).items() if known.get(n) != t}
    pools = {n: p for n, p in after.pool_types.items() if before.pool_types.get(n) != p}
    for name, value in thing.traits.items():
        if name in pools or (name in traits and traits[name].assign):
            yield name
        elif name in traits and not is_formula(value):
            try:
                traits[name].form.read(spelled(value), name)
            except Refused:
                yield name
    for name in (each for each in thing.pools if thing.is_counter(each)):
        # A counter can become one of the game's pools, unless rules of its own come with that.
        has_rules = name in pools and (pools[name].on_demand or pools[name].overflows)
        if has_rules or (name in traits and not traits[name].assign):
            yield name
