"""Spending experience, and reaching levels."""

from collections.abc import Iterator
from typing import Annotated

from tracker.commands.sheets.numbers import name_on, what_fits
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Need
from tracker.engine.events.pools import Heading, Posting
from tracker.engine.replies.phrases import listed, phrase, public
from tracker.engine.sheets.fields import stat_names
from tracker.engine.sheets.traits import assign_all
from tracker.engine.state.things import Character, Thing
from tracker.engine.stats import pools
from tracker.engine.stats.numbers import numbers_on, starting_value
from tracker.engine.stats.resolver import stat
from tracker.errors import Refused
from tracker.language.arguments.basic import Earlier, Number, Suggestion
from tracker.language.arguments.pools_and_effects import APool, PoolName
from tracker.language.arguments.things import subjects
from tracker.language.declarations.advancement import Advancement, Price
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.loose import takes
from tracker.language.registry import registry_of
from tracker.text import quote

LEVEL = "level"


def _advancement(table: Table) -> Advancement:
    game = registry_of(table).game
    return game.advancement if game else Advancement()


class RaisedStat(PoolName):
    def suggest(self, table: Table, earlier: Earlier) -> Iterator[Suggestion]:
        for who in subjects(earlier)[:1]:
            for name in dict.fromkeys((*numbers_on(who), *stat_names(table, who), LEVEL)):
                yield Suggestion(quote(name), str(who.number(name) or ""))
        yield Suggestion(LEVEL, example=True)


@command(
    "raise",
    "raise Vex level cost=0",
    "raise Vex dex 2 cost=3 pay=ammo",
    wordings=[
        Wording(
            "raise, improve, train",
            marks={"points": "by", "cost": "for"},
            spare="point, dot",
            takes={"stat": takes.a_number_on_a_sheet},
        ),
        Wording("level up, levelup", gives={"stat": LEVEL}, takes={"stat": takes.just(LEVEL)}),
    ],
    tasks="level, xp, rez, experience, advance",
    players=True,
    consent=["stat", "cost", "pay"],
    replaceable=True,
)
def raise_stat(
    decision: Decision,
    who: list[Character],
    stat: Annotated[str, RaisedStat(LEVEL)],
    points: Annotated[int | None, Number(1, 1000), "by how much, if not one purchase"] = None,
    *,
    cost: Annotated[int | None, "the whole price, if not the game's"] = None,
    pay: Annotated[APool, "what pays, if not the game's xp or rez"] = "",
) -> None:
    """Improve a stat, and pay the game's price in experience.

    In a game with levels, raise WHO level needs the experience and spends none. A sheet with no
    level counts as level 1.
    """
    name, rules = name_on(decision, who, stat), _advancement(decision)
    if name == (pay or rules.pool):
        raise Refused(f"{name} is what pays. To add to it: gain {quote(who[0].name)} {name} N")
    told = []
    for each in who:
        old = _rating(decision, each, name)
        if name == LEVEL and rules.level_needs and cost is None:
            price, gained, due = Price(0), max(old, 1) - old + (points or 1), 0
            needed = rules.level_needs(decision, old + gained)
            earned = each.number(pay or rules.pool) or 0
            decision.require(
                earned >= needed,
                f"{each.name} has {earned} {pay or rules.pool}, and level {old + gained} needs"
                f" {needed}.",
            )
        else:
            price, gained, due = _bill(decision, each, name, old, points, cost)
        paid = _pay(decision, each, pay or rules.pool, due, f"raised {name} to {old + gained}")
        if pay and cost == 0:
            decision.reply.no_effect("pay=", "it costs nothing")
        _add(decision, each, name, gained)
        for other, times in price.also.items():
            _add(decision, each, other, times * gained)
        how = f"level {old + gained}" if name == LEVEL else f"{name} from {old} to {old + gained}"
        does = public("reaches" if name == LEVEL else "raises")
        told.append(phrase("{who} {does} {how}", who=each, does=does, how=how + paid))
    decision.reply.headline("{told}", told=listed(told, "; "))
    if name == LEVEL:
        decision.reply.advise(f"What it brings is yours to add: set {quote(who[0].name)} hp.max+=N")


def _rating(table: Table, who: Character, name: str) -> int:
    """The value that is raised: a stat before modifiers, a pool's maximum, or else the default."""
    if who.is_counter(name) and (most := who.pools[name].max) is not None:
        return most
    if name not in (*who.traits, *who.pools) and table.ruleset.stat_rule(type(who), name):
        return stat(table, who, name).base.amount
    return starting_value(table, who, name) or 0


def _bill(
    decision: Decision, who: Character, name: str, old: int, points: int | None, cost: int | None
) -> tuple[Price, int, int]:
    """Return the first purchase's price, the points bought, and the cost of all the purchases."""
    price_at = _advancement(decision).price or (lambda *_: None)
    first = price_at(decision if cost is None else decision.unnoted(), who, name, old)
    if first is None and cost is None:
        raise Refused(f"This game has no price for raising {name} from {old}. Add cost=N.")
    first = first or Price(0)
    points = points or first.points
    if first.most is not None:
        decision.require(old + points <= first.most, f"{name} can be raised to {first.most}.")
    if cost is None:
        steps = range(old, old + points, first.points)
        costs = [(price_at(decision, who, name, rating) or first).cost for rating in steps]
        cost = sum(costs)
        if len(set(costs)) > 1:
            decision.reply.advise(f"{who.name}'s price: {' + '.join(map(str, costs))} = {cost}")
        if spare := -points % first.points:
            decision.reply.advise(f"The same price buys {spare} more, which nothing keeps")
    return first, points, cost


def _pay(decision: Decision, who: Character, pool: str, due: int, why: str) -> str:
    """Pay, and return the words for it, such as " for 4 xp"."""
    if not due:
        return ""
    pools.receiving(decision, who, pool)
    return f" for {pools.spend(decision, who, pool, due, why)} {pool}"


def _add(decision: Decision, who: Character, name: str, points: int) -> None:
    who = decision.fresh(who)
    if who.number(name) is None:
        assign_all(decision, who, [(name, str(_rating(decision, who, name) + points))])
        return
    if who.is_counter(name) and (most := who.pools[name].max) is not None:
        pools.set_maximum(decision, who, name, most + points, "raised")
    pools.gain(decision, who, name, what_fits(decision, who, name, points), "raised")


def _next_level(table: Table, who: Thing) -> tuple[int, int] | None:
    """A player's next level and the experience that it needs, in a game that has levels."""
    if not (who.is_player and (level_needs := _advancement(table).level_needs)):
        return None
    level = max(who.number(LEVEL) or 0, 1) + 1
    return level, level_needs(table.unnoted(), level)


def needs(table: Table, who: Thing) -> Iterator[Need]:
    if isinstance(who, Character) and (coming := _next_level(table, who)):
        (level, needed), pool = coming, _advancement(table).pool
        if (who.number(pool) or 0) >= needed and not table.is_dead(who):
            answer = f"raise {quote(who.name)} level"
            yield Need(f"{who.name} has the {pool} for level {level}", answer, urgency=-1)


def tell_of_level(decision: Decision, who: Thing, event: Posting) -> None:
    """Tell the GM when a gain of experience brings a player to their next level."""
    if not who.is_player or event.pool != _advancement(decision).pool:
        return
    coming = _next_level(decision, who)
    if coming and who.balance(event.pool) - event.amount < coming[1]:
        for need in needs(decision, who) if event.heading != Heading.OPENING else ():
            decision.reply.advise(f"{need.text}: {need.answer}")
