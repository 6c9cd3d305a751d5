"""The arguments of the verbs that hand things over: items, how many, and who holds them."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from tracker.commands.sheets.numbers import QuantityType
from tracker.dice.notation import Dice
from tracker.engine.checks import rolls
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.state.things import Actor, Group, Thing, weapons_of
from tracker.engine.stats.numbers import is_goods, numbers_on
from tracker.errors import Refused
from tracker.language.arguments.basic import Earlier, Suggestion
from tracker.language.arguments.pools_and_effects import PoolName
from tracker.language.arguments.things import Several, subjects
from tracker.language.loose import takes, type_words
from tracker.language.loose.scope import Said, Scope
from tracker.language.words import Word
from tracker.text import quote

ALL: Literal["all"] = "all"
HowMany = Dice | Literal["all"] | None


class ItemName(PoolName):
    """An item's name. It also completes to weapons and to what is carried."""

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        for holder in subjects({"giver": earlier.get("from_")}) or subjects(earlier)[:1]:
            for each in super().suggest(table, {"who": holder}):
                yield each._replace(unlikely=each.text in table.ruleset.pool_types)
            yield from (Suggestion(quote(w.name), "weapon") for w in weapons_of(holder).values())
            yield from (Suggestion(quote(a.name), a.TAG) for a in table.carried_by(holder.id))


class ItemCount(QuantityType):
    about = "how many, if not one; or all"

    def read(self, word: Word, decision: Decision) -> Any:
        if word.keyword == ALL:
            return ALL
        if word.text.replace(" ", "").isalpha():
            raise Refused(
                f'"{word.text[:40]}" is not a number. Write the item first, in quotes if it has'
                ' a space, and then how many: give WHO "healing potion" 2'
            )
        return super().read(word, decision)


class Holders(Several):
    """Several names. A group with numbers of its own means that common purse, not its members."""

    def _expand(self, word: Word, decision: Decision) -> list[Thing]:
        named = decision.inputs.find(decision, word.text)
        is_purse = isinstance(named, Group) and numbers_on(named)
        return [named] if named and is_purse else super()._expand(word, decision)


class Fallen(Holders):
    """Holders, of whom completion offers first those who are down."""

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        down = {quote(each.name) for each in table.things(Actor) if each.down}
        return (e._replace(unlikely=e.text not in down) for e in super().suggest(table, earlier))


class Goods(ItemName):
    """What is bought or paid with. Completion offers goods before weapons and the game's stats."""

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        holders = subjects(earlier)[:1]
        goods = {quote(n) for e in holders for n in numbers_on(e) if is_goods(table, e, n)}
        return (e._replace(unlikely=e.text not in goods) for e in super().suggest(table, earlier))


Item = Annotated[str, ItemName("keycard", "rope")]
Count = Annotated[HowMany, ItemCount()]
Givers = Annotated[list[Thing], Holders(Thing)]


def how_many(decision: Decision, count: HowMany, giver: Thing | None, item: str) -> int:
    if count != ALL:
        return rolls.amount(decision, count, "Amount") if isinstance(count, Dice) else 1
    if giver is None:
        raise Refused("all needs someone to take it from. Add from=WHO, or give a number.")
    return max(giver.number(item) or 0, 0)


def an_item(said: Said, scope: Scope) -> Iterable[str]:
    """For the loose reader: a number that can be given, a weapon, or a thing that is carried."""
    carried = [each.name for each in scope.things if each.carried]
    others = scope.matching(said, [*scope.weapons, *carried])
    return takes.a_pool_but_hp(said, scope) or map(quote, others)


def a_count(said: Said, scope: Scope) -> Iterable[str]:
    """For the loose reader: an amount, or `all`."""
    return said if said == (ALL,) else type_words.takes(QuantityType(), said, scope)


ITEM_AND_COUNT = {"item": an_item, "count": a_count}
