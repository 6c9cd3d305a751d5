"""Putting a power on a sheet."""

from collections.abc import Iterator
from typing import Annotated

from tracker.commands.effects.conditions import NoActions, TermPair, checked_terms
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Row
from tracker.engine.events.things import PowerSet
from tracker.engine.replies.phrases import figure, omissible, private
from tracker.engine.sheets.weapons_and_powers import power_options
from tracker.engine.state.effects import NO_TERMS
from tracker.engine.state.powers import Power
from tracker.engine.state.things import Character
from tracker.engine.stats.numbers import numbers_on
from tracker.errors import Refused
from tracker.language.arguments.basic import Label
from tracker.language.arguments.dice import Duration
from tracker.language.arguments.pools_and_effects import APool
from tracker.language.arguments.things import Several, names_of
from tracker.language.declarations.commands import command
from tracker.language.registry import registry_of
from tracker.structs import replace
from tracker.text import quote, slug

MAINTAINED = "power.maintained"
"""The rule of a game that has one: the rounds between payments, in which `@power` is its rating."""


@command(
    "power",
    "power Vex Flight cost=2 uses=nanounits upkeep=5r defense=+1",
    "power Vex Shell cost=0 lasts=1m hp.max=+5",
    tasks="mutation, psi, spell, upkeep, maintain",
    replaceable=True,
)
def power(
    decision: Decision,
    who: Annotated[list[Character], Several(Character, prepared=True)],
    name: Annotated[str, Label("Flight", single=True)],
    *terms: TermPair,
    cost: Annotated[int, "what each use spends, which may be 0"],
    uses: Annotated[APool, "the pool that pays, if not the game's own"] = "",
    upkeep: Annotated[Duration | None, "pay again each time that this has passed"] = None,
    lasts: Annotated[Duration | None, "how long its effect lasts, if not until cleared"] = None,
    maintained: Annotated[bool, "pay again as often as the game says"] = False,
    no_actions: NoActions = False,
) -> None:
    """Give a character a power or a mutation, whose terms are those of an effect.

    use pays for it and begins the effect. Naming one again replaces it, and unset removes it.
    """
    game = registry_of(decision).game
    if not slug(name):
        raise Refused("A power's name needs a letter or a digit.")
    if 0 in (upkeep, lasts):
        raise Refused("upkeep= and lasts= take at least 1s.")
    if not cost and (uses or upkeep or maintained):
        raise Refused("With cost=0 there is nothing to pay. Give a cost, or only its terms.")
    if maintained and (upkeep or MAINTAINED not in decision.ruleset.rulebook.fixed):
        why = "Give one or the other" if upkeep else "This game has no rule for it: give upkeep=5r"
        raise Refused(f"maintained takes the place of upkeep=. {why}.")
    uses = uses or (game.cost_pool if cost and game else "")
    if cost and not uses:
        raise Refused("cost= needs a pool to pay from. Add uses=POOL.")
    read = checked_terms(decision, terms, no_actions)
    for holder in who:
        if cost and holder.number(uses) is None:
            lack = Refused.unknown(f"pool on {holder.name} called", uses, numbers_on(holder))
            decision.require(False, str(lack))
        old = holder.powers.get(slug(name))
        decision.secret |= bool(old and old.secret) and not decision.public
        new = Power(name, cost, uses, read, upkeep or 0, maintained, lasts or 0, decision.secret)
        decision.emit(holder, PowerSet(slug(name), new))
    decision.reply.answer(f"{names_of(who)}: {name}, {power_options(new)}")
    if old and old != new:
        decision.reply.advise(f"It replaces {old.name}, {power_options(old)}")
    decision.reply.advise(f"To use it: use {quote(who[0].name)} {quote(name)}")


def rows(table: Table, who: Character) -> Iterator[Row]:
    """Players read what a power costs. Its terms may name what is hidden, so they are the GM's."""
    for each in who.powers.values():
        whole = power_options(each)
        if each.secret or who.is_secret(each.uses):
            yield each.name, whole
        else:
            price = power_options(replace(each, terms=NO_TERMS))
            yield each.name, (*figure(who, price), *omissible(private(whole.removeprefix(price))))
