"""What a rehearsal needs to know of a fighter: whose they are, and whether they are beaten."""

from collections.abc import Container, Iterator, Sequence

from tracker.engine.deciding import concealment
from tracker.engine.deciding.table import Table
from tracker.engine.state.effects import Effect
from tracker.engine.state.things import Actor, Character, Thing
from tracker.language.arguments.things import One, names_of
from tracker.language.registry import registry_of
from tracker.rehearsal.plan import MOST_ROUNDS
from tracker.rehearsal.tactics import tactic_of

_ANYONE = Character(id="", name="")


def belongs_to(table: Table, thing: Thing | None, owners: Container[str]) -> bool:
    """Whether it is one of them, or one of them owns it or its owner."""
    return any(each.id in owners for each in concealment.owners(thing, table.thing))


def is_beaten(table: Table, who: Actor) -> bool:
    """Whether they cannot act, and not just until a save or the end of a short effect.

    One who is down but still acts, as the disabled do in Gamma World, fights on.
    """
    if not table.status_of(who).acts:
        return True
    return any(each.terms.no_actions and _lasts(table, each) for each in who.effects.values())


def _lasts(table: Table, effect: Effect) -> bool:
    if effect.terms.save or (effect.until and effect.until.edge != "scene"):
        return False
    return not effect.ends or effect.ends.at > table.now + MOST_ROUNDS * table.round_length


def omissions(table: Table, fighters: Sequence[Actor]) -> Iterator[str]:
    """A sentence for each thing on their sheets that a rehearsal will not use, or lacks."""
    plain = [each for each in fighters if not (tactic_of(each) or is_beaten(table, each))]
    unused: dict[str, dict[str, Actor]] = {}
    # A players' verb that is offered for only some, such as `cast`, is something that they can do.
    for command in registry_of(table).commands:
        kind = command.arguments[0].kind if command.players and command.arguments else None
        if isinstance(kind, One) and kind.likely and not kind.likely(_ANYONE):
            for each in plain:
                if isinstance(each, kind.kind) and kind.likely(each):
                    unused.setdefault(command.verb, {})[each.id] = each
    verbs_by_names: dict[str, list[str]] = {}
    for verb, able in unused.items():
        verbs_by_names.setdefault(names_of(able.values()), []).append(verb)
    for names, verbs in verbs_by_names.items():
        yield f"No tactic, so no {' or '.join(verbs)}: {names}"
    if unarmed := [each for each in plain if not each.weapons]:
        yield f"No weapon or tactic: {names_of(unarmed)}"
    if endless := [e for e in fighters if isinstance(e, Character) and "hp" not in e.pools]:
        yield f"No hp: {names_of(endless)}"
