"""Finding, in text that players will read, a name that they do not know yet."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from importlib.resources import files

from tracker.engine.deciding.table import CONDITION_RULE, Table
from tracker.engine.state.base import State
from tracker.engine.state.prepared import Prepared
from tracker.engine.state.singletons import HouseRules
from tracker.engine.state.things import Actor, Character, Thing, powers_of
from tracker.text import folded, mentions, slug

_PLURALS = (
    *(("$", "s"), ("(?<=[sxzho])$", "es"), ("y$", "ies"), ("fe?$", "ves"), ("man$", "men")),
    *(("us$", "i"), ("a$", "ae"), ("(um|on)$", "a"), ("ouse$", "ice"), ("(child|ox)$", r"\1ren")),
)
_SINGULARS = (("(?<!s)s$", ""), ("ies$", "y"), ("ves$", "f"), ("men$", "man"))


class UnknownNames:
    """The names that are kept from players on one table.

    whole: those of things that are concealed or go by another name, and of mobs of such things.
    A part of one of these counts too, as Varn does for Lord Varn. A removed thing, a secret
    effect and a secret condition count only by their whole names.
    """

    def __init__(self, table: Table) -> None:
        # Text is checked once, as it is typed, so this is not among a step's recorded reads.
        self._table = table = Table(table.catalog, table.states)
        things = _things(table)
        unseen = {t.id: t for t in things if t.known_as or table.is_concealed(t)}
        mobs = {t.mob for t in unseen.values() if isinstance(t, Character)}
        mobs -= {"", *(t.mob for t in things if isinstance(t, Character) and t.id not in unseen)}
        self.whole = (*(thing.name for thing in unseen.values()), *sorted(mobs))
        effects = (each.name for t in things for each in t.effects.values() if each.secret)
        conditions = (key for key, last in table.house_rules.secret_conditions.items() if not last)
        removed = (each.name for each in table.story.unrevealed.values() if each.name)
        others = [
            name
            for name in dict.fromkeys((*effects, *conditions, *removed))
            if not _is_ordinary(table, folded(name).strip())
        ]
        self.all = (*self.whole, *others)
        # For each spelling, the names that it stands for, and whether it is only a part of them.
        self._spellings: dict[str, list[tuple[str, bool]]] = {}
        for name in self.all:
            self._add(folded(name).strip(), name, is_mob=name in mobs)
        for name in (*sorted(mobs), *self.whole):
            for part in folded(name).split():
                if len(part) > 2 and not part.isdecimal() and not _is_ordinary(table, part):
                    self._add(part, name, is_mob=name in mobs, is_part=True)
        self._longest = max((each.count(" ") + 1 for each in self._spellings), default=0)
        # Scripts without case have no spaces between words either.
        self._unspaced = [n for n in self.all if not any(map(str.islower, folded(n)))]

    def _add(self, words: str, name: str, *, is_mob: bool, is_part: bool = False) -> None:
        endings = () if words[-1:].isdecimal() else (*_PLURALS, *(_SINGULARS if is_mob else ()))
        forms = {re.sub(old, new, words) for old, new in endings} - _common_words()
        for form in {words, *forms} - {""}:
            self._spellings.setdefault(form, []).append((name, is_part))

    def first_in(self, text: str, ignoring: Collection[str] = ()) -> str:
        """The first such name that the text holds, or an empty string."""
        words = folded(text).split()
        for start in range(len(words) if self._longest else 0):
            for end in range(min(start + self._longest, len(words)), start, -1):
                for name, is_part in self._spellings.get(" ".join(words[start:end]), ()):
                    if name not in ignoring and not self._is_in_sight(words, start, end, is_part):
                        return name
        return mentions(text, (name for name in self._unspaced if name not in ignoring))

    def _is_in_sight(self, words: list[str], start: int, end: int, is_part: bool) -> bool:
        """Whether these words lie within a name that players know, or as a part, occur in one."""
        spelling = " ".join(words[start:end])
        for name in dict.fromkeys(_known_names(self._table)):
            known = folded(name).split()
            plurals = (re.sub(*change, word) for word in known for change in _PLURALS + _SINGULARS)
            if is_part and (spelling in known or spelling in plurals):
                return True
            starts = range(max(end - len(known), 0), start + 1)
            if any(words[at : at + len(known)] == known for at in starts):
                return True
        return False


def name_facts(state: State | None) -> object:
    """All of a state that `UnknownNames` is built from."""
    if isinstance(state, Thing):
        effects = [each.name for each in state.effects.values() if each.secret]
        facts = state.name, state.concealed, state.known_as, state.is_player
        return *facts, state.owned_by, state.made_by, effects
    return state if isinstance(state, HouseRules) else None


def _things(table: Table) -> list[Thing]:
    # A template's name is a kind of creature, and is no secret until one is made in secret.
    states = table.states.values()
    return [each for each in states if isinstance(each, Thing) and not isinstance(each, Prepared)]


def _known_names(table: Table) -> Iterator[str]:
    for thing in _things(table):
        if not table.is_concealed(thing):
            yield thing.known_as or thing.name
            yield from (each.name for each in thing.effects.values() if not each.secret)
            if table.is_players(thing):
                yield from (name for name, pool in thing.pools.items() if not pool.secret)
                if isinstance(thing, Actor):
                    yield from thing.weapons.keys() - thing.secret_weapons.keys()
                yield from (each.name for each in powers_of(thing).values() if not each.secret)


def _is_ordinary(table: Table, words: str) -> bool:
    """Whether it is a title, an everyday word, or one that the game's rules use."""
    ruleset, key = table.ruleset, slug(words)
    house = table.house_rules
    return (
        words in _common_words()
        or words.removesuffix("s") in _common_words()
        or key in ruleset.damage_kinds
        or key in ruleset.pool_types
        or key in ruleset.stats_of(Character)
        or key in ruleset.traits_of(Character)
        or CONDITION_RULE + key in ruleset.rulebook.fixed
        or (key in house.conditions and house.secret_conditions.get(key) != ())
    )


@cache
def _common_words() -> frozenset[str]:
    return frozenset((files(__package__) / "common_words.txt").read_text("utf-8").split())
