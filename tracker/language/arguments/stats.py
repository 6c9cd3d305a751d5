"""Argument types that name what is on a sheet: stats, formulas and other entries."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.sheets.fields import stat_names
from tracker.engine.state.things import Actor, Thing, powers_of, weapons_of
from tracker.engine.state.values import as_number, read_number
from tracker.engine.stats.formulas import (
    check_readable,
    stats_in,
    with_at_signs,
    worked_out,
)
from tracker.engine.stats.numbers import EARNED
from tracker.engine.stats.resolver import rating
from tracker.errors import Refused
from tracker.language.arguments.basic import (
    ArgumentType,
    Earlier,
    Number,
    Suggestion,
)
from tracker.language.arguments.dice import with_references
from tracker.language.arguments.things import One, find, subjects
from tracker.language.words import Word
from tracker.text import canonical, quote, slug

_NOT_ROLLED = ("level", "bab", "defense", "dr", *EARNED)
"""Numbers that many sheets have, and that nobody rolls a check of."""


class TotalType(Number):
    """A whole number, which may be worked out from stats or arguments: `10+@Boss.level`."""

    def read(self, word: Word, decision: Decision) -> int:
        if "@" in word.raw or word.masked:
            total = worked_out(with_references(word, decision))[0]
            return read_number(str(total), self.what, self.least, self.most)
        return super().read(word, decision)


class StatName(ArgumentType):
    """A stat, or for a check any arithmetic on stats."""

    label, about = "STAT", "a stat, a number, a sum or a fraction"

    def read(self, word: Word, decision: Decision) -> str:
        text = word.formula if "@" in word.raw else slug(word.text) if word.quoted else word.text
        if check_readable(with_at_signs(text)).dice_terms:
            raise Refused(f"That takes a stat, and {text[:40]} is dice. For dice, use roll.")
        holders = decision.inputs.rollers
        for name in map(decision.ruleset.full_name, stats_in(text)):
            # Listing a sheet's stats is slow, and most checks name one that is written on it.
            if len(name) > 3 and all(holder.number(name) is None for holder in holders):
                known = [n for each in holders for n in (*stat_names(decision, each), *each.pools)]
                decision.check_spelling("stat", name, known)
        return decision.ruleset.full_name(text if "@" in text else canonical(text))

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        for thing in subjects(earlier)[:1]:
            rules = {n: table.ruleset.stat_rule(type(thing), n) for n in stat_names(table, thing)}
            usual = [n for n, rule in rules.items() if rule and (rule.groups or rule.rolled_as)]
            own = [name for name in rules if name in thing.traits and name not in _NOT_ROLLED]
            likely = dict.fromkeys((*(name for name in usual if name in own), *own, *usual))
            for name in likely:
                with suppress(Refused):
                    yield Suggestion(quote(name), str(rating(table.unnoted(), thing, name).value))
            yield from (Suggestion(quote(n), unlikely=True) for n in rules if n not in likely)
        yield Suggestion("3", example=True)


class Opponent(ArgumentType):
    """The other side of an opposed check: who, and with which stat. A bare rating has no who."""

    label, about = "WHO[:STAT]|N", "who opposes it, with what if not the same stat; or a rating"

    def read(self, word: Word, decision: Decision) -> tuple[Actor | None, str]:
        if (number := as_number(word.text)) is not None and not decision.named(word.text):
            return None, str(read_number(str(number), "vs", -1000, 1000))
        name, colon, stat = word.text.rpartition(":")
        if not colon or decision.named(word.text):
            return find(decision, word.text, Actor), ""
        check_readable(with_at_signs(stat))
        return find(decision, name, Actor), decision.ruleset.full_name(canonical(stat))

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return One(Actor).suggest(table, earlier)


class SheetEntry(ArgumentType):
    about = "a trait, a pool, a weapon or a power"

    @staticmethod
    def of(thing: Thing) -> list[str]:
        return [*thing.traits, *thing.pools, *weapons_of(thing), *powers_of(thing)]

    def read(self, word: Word, decision: Decision) -> str:
        return canonical(word.text)

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return (Suggestion(quote(name)) for each in subjects(earlier) for name in self.of(each))


Total = Annotated[int, TotalType(least=-1_000_000)]
CheckedStat = Annotated[str, StatName()]
