"""What a player may type. A verb is closed to them unless its command says otherwise."""

from tracker.engine.deciding.table import Table
from tracker.engine.events.pools import PoolSpent
from tracker.engine.state.things import Thing
from tracker.engine.stats.numbers import EARNED, is_games_stat, is_goods, is_own_harm
from tracker.errors import Code, Refused
from tracker.language.declarations.commands import Command
from tracker.language.registry import registry_of

CLOSED_OPTIONS = frozenset({"result"})
"""Options that dictate what the dice should decide."""


def is_open(command: Command) -> bool:
    return command.players or command.changes_roll


def counts_harm(table: Table, pool: str) -> bool:
    """Whether it is a count such as wounds or stress, so that to pay from it would be a gain."""
    kind = table.ruleset.pool_type(pool)
    is_listed = is_own_harm(table, pool)
    return is_listed or bool(kind.line) or (kind.on_demand and kind.spend is PoolSpent)


def moves_a_stat(table: Table, thing: Thing, name: str) -> bool:
    """Whether a payment or a gift of it would change a game's stat, or lessen a count of harm."""
    return counts_harm(table, name) or is_games_stat(table, thing, name)


def is_spendable(table: Table, thing: Thing, name: str) -> bool:
    """Whether it deserves a button as something to pay with, or to give."""
    if name in thing.traits and not (is_goods(table, thing, name) or name in EARNED):
        return False
    is_body = name in ("hp", "temp-hp") or name.startswith("armor.")
    return not (is_body or moves_a_stat(table, thing, name))


def open_commands(known: Table) -> list[Command]:
    return [c for c in registry_of(known).commands if is_open(c) and c.available(known)]


def closed(known: Table) -> Refused:
    """The one refusal for a verb that is closed, and for one that does not exist."""
    verbs = ", ".join(sorted({command.verb for command in open_commands(known)}))
    return Refused(f"From here you can: {verbs}. Anything else is up to the GM.", Code.UNKNOWN)


def not_now() -> Refused:
    """What a player gets in the place of a refusal that could tell them a secret."""
    return Refused("That cannot be done as things stand. Ask the GM.")
