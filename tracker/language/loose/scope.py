"""What the words of one loose line could mean on one table."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import TypeVar, cast

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.sheets.fields import stat_names
from tracker.engine.state.absence import is_away
from tracker.engine.state.prepared import Prepared
from tracker.engine.state.things import Actor, Character, Group, Place, Thing, mob_of, weapons_of
from tracker.engine.stats.numbers import EARNED, numbers_on
from tracker.language.arguments.basic import ArgumentType
from tracker.language.arguments.party import PARTY, means_party, party
from tracker.language.declarations.wordings import phrases
from tracker.language.loose.tokens import ABILITIES, EVERYONE, NEVER_A_NAME, Token, stems
from tracker.language.registry import Registry, registry_of
from tracker.text import canonical, quote, slip_for, slug

T = TypeVar("T")
Said = tuple[str, ...]
"""Some words that stand together in a line, in canonical form."""

MOST_WORDS_IN_A_NAME = 4
_MOST_SHEETS_READ = 8


@lru_cache(maxsize=8)
def _declared_words(registry: Registry) -> frozenset[str]:
    words = {*registry.first_words, *(p.key for each in registry.commands for p in each.added)}
    for wording in (each for command in registry.commands for each in command.wordings):
        marks = phrases(",".join(wording.marks.values()))
        words.update(*wording.verb_phrases, *wording.spare_phrases, *marks)
    return frozenset(words)


@lru_cache(maxsize=64)
def _by_slug(names: tuple[str, ...]) -> dict[str, str]:
    """Cached, since each key of a line looks its words up in the same few lists many times."""
    return {slug(name): name for name in names}


class Scope:
    """The names, sheets and conditions that a line's tokens are looked up in."""

    def __init__(self, table: Table, tokens: list[Token], doer: str = "") -> None:
        """`doer` is the id of the default subject, if that is not whoever is to act."""
        self._doer = doer
        self.table, self.tokens = table.unnoted(), tokens
        self.registry = registry_of(table)
        self.decision = Decision.for_reading(self.table)
        # A bestiary may hold thousands, so only templates that have a word of the line count.
        said = {part for each in self._spans() for part in slug(each[0]).split("-")} - {""}
        starts = tuple(stem for part in said for stem in stems(part))
        named = re.compile(rf"(?<![^\W_])(?:{'|'.join(map(re.escape, starts))})").search
        prepared = (each for each in self.table.things(Prepared) if named(canonical(each.name)))
        self.things: list[Thing] = [*self.table.things(Thing), *prepared]
        self._by_slug: dict[str, list[Thing]] = {}
        for thing in self.things:
            self._by_slug.setdefault(slug(thing.name), []).append(thing)
        self._names: dict[Said, list[str]] = {}
        self._worked_out: dict[ArgumentType, object] = {}

    @cached_property
    def acting(self) -> list[Actor]:
        """Whom the line is about if it names nobody."""
        if not self._doer:
            return self.table.acting
        return [doer] if (doer := self.table.get(self._doer, Actor)) else []

    @cached_property
    def subjects(self) -> list[Thing]:
        """Those whose sheets the line may mean: whoever it names, and whoever is to act."""
        named = [self.members(name) for said in self._spans() for name in self.names(said)]
        named.append([*self.acting])
        found = {each.id: each for things in named for each in things[:4]}
        return list(found.values())[:_MOST_SHEETS_READ]

    def _spans(self) -> Iterable[Said]:
        """Each run of the line's words that is short enough to be a name."""
        words = [token.word for token in self.tokens]
        yield from ((canonical(t.value.strip('"')),) for t in self.tokens if t.value)
        for start in range(len(words)):
            for end in range(start + 1, min(start + MOST_WORDS_IN_A_NAME, len(words)) + 1):
                yield tuple(words[start:end])

    @cached_property
    def _mobs(self) -> set[str]:
        return set(map(mob_of, self.things)) - {""}

    @cached_property
    def pools(self) -> list[str]:
        on_demand = (n for n, kind in self.table.ruleset.pool_types.items() if kind.on_demand)
        held = (name for each in self.things for name in each.pools if each.is_counter(name))
        return list(dict.fromkeys([*held, *on_demand, *EARNED]))

    @cached_property
    def weapons(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.things for name in weapons_of(each)))

    @cached_property
    def stats(self) -> list[str]:
        """The numbers on the subjects' sheets, and the skills that anyone else has."""
        own = (name for each in self.subjects for name in stat_names(self.table, each))
        others = (name for each in self.things for name in numbers_on(each))
        return [name for name in dict.fromkeys([*own, *others]) if name not in self.pools]

    @cached_property
    def effects(self) -> list[str]:
        borne = {canonical(e.name): e.name for each in self.things for e in each.effects.values()}
        return list(
            ({name: name.title() for name in self.table.condition_names()} | borne).values()
        )

    @cached_property
    def _known_words(self) -> frozenset[str]:
        ruleset = self.table.ruleset
        traits = (name for each in self.things for name in each.traits)
        words = (*self.pools, *self.weapons, *self.effects, *traits, *ruleset.damage_kinds)
        words += (*ruleset.stats_of(Character), *ruleset.traits_of(Character), *self._by_slug)
        words += tuple(self._mobs)
        return frozenset(map(slug, words)) | _declared_words(self.registry)

    def once(self, kind: ArgumentType, work_out: Callable[[], T]) -> T:
        """What a type needs to know of the table, worked out once for all of the line's words."""
        if kind not in self._worked_out:
            self._worked_out[kind] = work_out()
        return cast(T, self._worked_out[kind])

    def is_name_at(self, at: int) -> bool:
        """Whether a token is a thing's name, and so is no synonym or spare word.

        A place does nothing, so it starts no sentence: `start combat` is not about the place Start.
        """
        thing = self.table.named(self.tokens[at].word)
        return bool(thing) and not (isinstance(thing, Place) and at == 0 and len(self.tokens) > 1)

    def is_known(self, word: str) -> bool:
        """Whether the whole word means something already, so that it is not the start of one."""
        is_short = self.table.ruleset.full_name(word) != word
        return is_short or word in NEVER_A_NAME or not stems(word).isdisjoint(self._known_words)

    def is_new(self, word: str) -> bool:
        """Whether a word may name something that is yet to be made, and is no slip for another."""
        if not word[:1].isalpha() or self.is_known(word) or self.names((word,)):
            return False
        if self.matching((word,), [*self.pools, *self.stats, *self.effects, *self.weapons]):
            return False
        return not slip_for(word, [*self._by_slug, *self.pools])

    @cached_property
    def _pools_by_label(self) -> dict[str, str]:
        """By the short label that heads a pool's column, such as QP, unless that is a verb."""
        labels = ((slug(kind.short), kind.name) for kind in self.table.ruleset.pool_types.values())
        verbs = self.registry.first_words
        return {label: name for label, name in labels if len(label) > 1 and label not in verbs}

    def matching(self, said: Said, known: Iterable[str]) -> list[str]:
        """The known name that the words spell, singular or plural. Else those that they start."""
        typed, spelt = slug(" ".join(said)), _by_slug(tuple(known))
        for form in (
            typed,
            self.table.ruleset.full_name(typed),
            self._pools_by_label.get(typed, typed),
            f"{typed}s",
            *sorted(stems(typed)),
        ):
            if form in spelt and (form == typed or typed not in NEVER_A_NAME):
                return [spelt[form]]
        if typed in ABILITIES and typed[:3] in spelt:
            return [typed[:3]]
        if len(said) > 1 or len(typed) < 3 or not typed.isalpha() or self.is_known(typed):
            return []
        return [each for form, each in spelt.items() if form.startswith(typed)]

    def names(self, said: Said) -> list[str]:
        """Each way of naming things that the words may be, as a strict line spells it."""
        if said not in self._names:
            self._names[said] = self._find(said)
        return self._names[said]

    def _find(self, said: Said) -> list[str]:
        typed = slug(" ".join(said))
        if typed in self._by_slug:
            return [quote(each.name) for each in self._by_slug[typed]]
        if said[0] == "all" and len(said) > 1:
            return [name for name in self.names(said[1:]) if len(self.members(name)) > 1]
        if typed in EVERYONE:
            return self._everyone(typed)
        for at, word in enumerate(said[1:-1], 1):
            if word in (",", "and"):
                return [
                    f"{a},{b}" for a in self.names(said[:at]) for b in self.names(said[at + 1 :])
                ]
        mobs = self._mobs
        if typed in map(slug, mobs):
            return [quote(each.name) for each in self.members(f"{typed}-*")]
        if whole := [mob for mob in mobs if typed in (f"{slug(mob)}s", f"{slug(mob)}-*")]:
            return [quote(f"{whole[0]}-*")]
        if numbered := re.fullmatch(r"(\D+?)-?(\d+)", typed):
            start, number = numbered.groups()
            if len(said) > 1 and start not in map(slug, mobs):
                return []
            meant = (slug(f"{mob}-{number}") for mob in sorted(mobs) if slug(mob).startswith(start))
            return [quote(each.name) for name in meant for each in self._by_slug.get(name, ())]
        if len(said) > 1 or len(typed) < 2 or not typed.isalpha() or self.is_known(typed):
            return []
        return [
            quote(each.name)
            for name, things in self._by_slug.items()
            if name.startswith(typed) or typed in name.split("-")
            for each in things
        ]

    def _everyone(self, typed: str) -> list[str]:
        words = [token.word for token in self.tokens]
        after = words[words.index(typed) + 1 :][:1] if typed in words else []
        if typed == "all" and after and self.matching((after[0],), self.pools):
            return []  # `all ammo` is an amount.
        names = ",".join(quote(each.name) for each in party(self.table) if not is_away(each))
        if means_party(self.table, PARTY) and party(self.table):
            return [PARTY]
        return [names] if names else []

    def members(self, name: str) -> list[Thing]:
        """The things that one of `names` stands for, with groups opened."""
        found: list[Thing] = []
        for item in re.findall(r'"[^"]*"|[^,]+', name):
            key = slug(item.strip('"'))
            if means_party(self.table, key):
                found += party(self.table)
            if key.endswith("-*"):
                mooks = (each for each in self.things if isinstance(each, Character))
                found += (each for each in mooks if slug(each.mob) == key[:-2])
            for thing in self._by_slug.get(key, ()):
                ids = thing.members if isinstance(thing, Group) else (thing.id,)
                found += self.table.existing(ids, Thing)
        return found
