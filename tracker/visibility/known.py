"""The table as the players know it, for their sheets and for trying their lines on.

It holds nothing that is kept from them, so nothing that is worked out on it can give that away.
"""

from collections.abc import Iterator
from contextlib import suppress
from weakref import WeakKeyDictionary

from tracker.dice.source import NeedsDice
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.deciding.thing_index import ThingIndex
from tracker.engine.state.base import RULES, State, apply_event
from tracker.engine.state.effects import Effect
from tracker.engine.state.fight import Fight
from tracker.engine.state.pools import Pool
from tracker.engine.state.secrets import as_known
from tracker.engine.state.singletons import HouseRules, Story
from tracker.engine.state.things import Actor, Character, Group, Place, Thing
from tracker.engine.state.weapons import Weapon
from tracker.engine.stats.formulas import references
from tracker.engine.time.scheduler import settle
from tracker.errors import Refused
from tracker.store import log_index
from tracker.store.journal import Journal
from tracker.structs import replace
from tracker.text import canonical
from tracker.visibility.policy import Policy
from tracker.visibility.turns import marked_turns

_STAND_IN_HP = 10

_open_rules: WeakKeyDictionary[Journal, tuple[HouseRules, HouseRules]] = WeakKeyDictionary()


def known_table(policy: Policy) -> Table:
    """The players' things less their secrets, and for anyone else a stand-in with no figures.

    Things have the names that the players know. Of several with one name, the later are numbered.
    """
    table = policy.table
    states: dict[str, State] = {
        id: state for id, state in table.states.items() if not isinstance(state, Thing)
    }
    names = dict(_names(policy))
    for place in table.things(Place):
        states[place.id] = Place(id=place.id, name="")
    reachable = set(map(canonical, names.values()))
    for id, name in names.items():
        thing = table.state(id)
        is_open = policy.is_players(id) or isinstance(thing, Place)
        thing = _without_secrets(policy, thing) if is_open else _stand_in(policy, thing)
        states[id] = replace(_within(thing, names, reachable), name=name)
    story = table.story
    states[RULES] = _rules(policy.journal)
    states[table.fight.id] = replace(_fight(table.fight, names), turn=marked_turns(policy)[0])
    states[story.id] = Story(id=story.id, place=story.place, scene=story.scene)
    # What was taken away may have had routines, whose ending is no part of any player's line.
    decision = Decision.for_reading(Table(table.catalog, states))
    with suppress(Refused, NeedsDice):
        settle(decision)
    return Table(table.catalog, decision.states, ThingIndex())


def _without_secrets(policy: Policy, thing: Thing) -> Thing:
    if isinstance(thing, Actor):
        weapons = as_known(thing.weapons, thing.secret_weapons)
        last = thing.last_weapon if thing.last_weapon in weapons else ""
        thing = replace(thing, weapons=weapons, secret_weapons={}, last_weapon=last)
    thing = thing.without_secrets()
    return replace(
        thing,
        parts={tag: part.without_secrets() for tag, part in thing.parts.items()},
        traits=as_known(thing.traits, thing.secret_traits),
        secret_traits={},
        pools=policy.pools(thing),
        effects=policy.effects(thing),
    )


def _names(policy: Policy) -> Iterator[tuple[str, str]]:
    seen = [
        thing
        for thing in policy.table.things(Thing)
        if policy.sees(thing.id)
        and (isinstance(thing, Actor | Place) or policy.is_players(thing.id))
    ]
    taken = {canonical(thing.name) for thing in seen if not policy.alias(thing.id)}
    for thing in seen:
        name = alias = policy.alias(thing.id)
        count = 1
        while alias and canonical(name) in taken:
            count += 1
            name = f"{alias}-{count}"
        taken.add(canonical(name))
        yield thing.id, name or thing.name


def _stand_in(policy: Policy, actor: Actor) -> Actor:
    shown = policy.effects(actor).values()
    stand_in = (Character if isinstance(actor, Character) else Actor)(
        id=actor.id,
        name="",
        place=actor.place,
        pools={"hp": Pool(0 if actor.down else _STAND_IN_HP, _STAND_IN_HP)},
        effects={f"seen:{each.name}": Effect(each.name, f"seen:{each.name}") for each in shown},
    )
    if isinstance(actor, Character) and not policy.alias(actor.id):
        return replace(stand_in, mob=actor.mob)
    return stand_in


def _within(thing: Thing, names: dict[str, str], reachable: set[str]) -> Thing:
    """The thing, with no member or formula that names what is not on this table."""
    if isinstance(thing, Group):
        return replace(thing, members=tuple(id for id in thing.members if id in names))
    if isinstance(thing, Actor) and thing.weapons:
        return replace(thing, weapons={k: _weapon(w, reachable) for k, w in thing.weapons.items()})
    return thing


def _weapon(weapon: Weapon, reachable: set[str]) -> Weapon:
    def within_reach(dice: str) -> str:
        for found in reversed(list(references(dice))):
            if found.owner and canonical(found.owner) not in reachable:
                dice = f"{dice[: found.start]}0{dice[found.end :]}"
        return dice

    return replace(weapon, damage=within_reach(weapon.damage), plus=within_reach(weapon.plus))


def _fight(fight: Fight, names: dict[str, str]) -> Fight:
    slots = (
        replace(slot, members=members, label="", readied="", sitting_out=())
        for slot in fight.order
        if (members := tuple(id for id in slot.members if id in names))
    )
    return replace(fight, order=tuple(slots))


def _rules(journal: Journal) -> HouseRules:
    """The house rules as they would be without the secret lines. The ruleset is no secret."""
    whole = journal.table.house_rules
    if journal not in _open_rules or _open_rules[journal][0] is not whole:
        rules: State | None = HouseRules(id=RULES)
        for event in log_index.open_rule_events(journal):
            rules = apply_event(RULES, rules, event)
        assert isinstance(rules, HouseRules)
        _open_rules[journal] = whole, replace(rules, game=whole.game, systems=whole.systems)
    return _open_rules[journal][1]
