"""Argument types that name things on the table, and finding a thing by its name."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Annotated, Any

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table, ThingT
from tracker.engine.state.prepared import Prepared
from tracker.engine.state.things import Actor, Character, Group, Thing, mob_of, number_in_mob
from tracker.errors import Refused
from tracker.language.arguments.basic import (
    ArgumentType,
    Earlier,
    Suggestion,
)
from tracker.language.arguments.party import PARTY, means_party, party, present
from tracker.language.words import Word
from tracker.text import canonical, fits_pattern, listing, quote

MOST_NAMED_IN_A_ROW = 4


class One(ArgumentType):
    """One thing of a kind. `likely` narrows what is suggested, not what is accepted.

    With `prepared`, a template or an encounter of that kind will also do.
    takes_numbers: a bare number is the member of a mob that has it, as 3 is Hoop-3.
    """

    takes_numbers = True

    def __init__(
        self,
        kind: type[Thing],
        likely: Callable[[Any], object] | None = None,
        *,
        prepared: bool = False,
    ) -> None:
        self.kind = kind
        self.likely = likely
        self.prepared = prepared or issubclass(kind, Prepared)

    def read(self, word: Word, decision: Decision) -> Any:
        return self._find(word, decision)

    def _find(self, word: Word, decision: Decision) -> Thing:
        # A macro's argument may be a player's, who could try numbers on a hidden mob.
        name, is_number = word.text, word.raw.isdecimal() and not word.masked
        may_be_mook = is_number and self.takes_numbers and issubclass(Character, self.kind)
        if may_be_mook and not decision.inputs.find(decision, name):
            mooks = self.numbered(decision, name)
            if len(mooks) > 1:
                raise Refused(f"Which {name}? Write {' or '.join(quote(m.name) for m in mooks)}.")
            if mooks:
                # Among the lines of one entry, a number may mean one mook and then another.
                recalled_as = canonical(mooks[0].name) if decision.inner.depth else name
                decision.inputs.names[recalled_as] = (mooks[0].id,)
                return mooks[0]
        return find(decision, name, self.kind, prepared=self.prepared)

    def numbered(self, table: Table, number: str) -> list[Character]:
        """The members of mobs that a number could mean: those in the fight, or else those here."""
        onstage = (each for each in table.things(Character) if each.mob and not each.offstage)
        mooks = [each for each in onstage if each.name == f"{each.mob}-{number}"]
        here = [each for each in mooks if each.place == table.story.place]
        return [each for each in mooks if table.fight.slot_of(each.id)] or here

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        acting = {each.id for each in table.acting}
        things = _candidates(table, self.kind, prepared=self.prepared)
        things = [thing for thing in things if not self.likely or self.likely(thing)]
        # The active fighter is the likeliest subject of a line, and an unlikely target.
        named = [value for value in earlier.values() if isinstance(value, Thing)]

        def order(thing: Thing) -> tuple[bool, ...]:
            its_turn = thing.id in acting
            absent = thing.offstage or (isinstance(thing, Actor) and thing.down)
            ally = any(other.traits.get("player") == thing.traits.get("player") for other in named)
            return thing in named, not its_turn, not isinstance(thing, Character), absent, ally

        for thing in sorted(things, key=order):
            yield Suggestion(quote(thing.name), thing.TAG, first=not any(order(thing)[:2]))


class Several(One):
    """Names with commas between, a pattern such as `Raider-*`, or a group.

    takes_away: a pattern or a group also gives those whose players are away.
    """

    about = "a name, A,B, Raider-* or a group"
    takes_commas = True
    takes_away = False

    def __init__(
        self,
        kind: type[Thing],
        likely: Callable[[Any], object] | None = None,
        *,
        opens_groups: bool = True,
        only: bool = False,
        prepared: bool = False,
    ) -> None:
        """A group or a pattern passes over things of other kinds, or with `only` refuses them."""
        super().__init__(kind, likely, prepared=prepared)
        self.opens_groups = opens_groups
        self.only = only

    def read(self, word: Word, decision: Decision) -> list[Any]:
        if self.only:
            things = Several(Thing).read(word, decision)
            return [
                find(decision, thing.name, self.kind) if not isinstance(thing, self.kind) else thing
                for thing in things
            ]
        found = {thing.id: thing for item in word.items for thing in self._expand(item, decision)}
        if not found:
            raise Refused.missing("A name is missing. Write one, or several like Vex,Ora.")
        return list(found.values())

    def _expand(self, word: Word, decision: Decision) -> list[Thing]:
        name = word.text
        named = None if "*" in name else decision.inputs.find(decision, name)
        if "*" in name:
            members = self._matching(name, decision)
        elif self.opens_groups and isinstance(named, Group):
            members = decision.existing(named.members, self.kind)
            if not members:
                raise Refused(f"The group {named.name} has no {self.kind.TAG} left in it.")
        elif self.opens_groups and not named and self._is_party(decision, name):
            members = list(party(decision))
            if not members:
                raise Refused("No player's character is in play. Mark one: set NAME player=yes")
            # Kept as a pattern's are, so that the name is never recalled as one of its members.
            decision.inputs.names[f"*{PARTY}"] = tuple(each.id for each in members)
        else:
            fits = isinstance(named, self.kind) and not isinstance(named, Prepared)
            return [named if named and fits else self._find(word, decision)]
        return members if self.takes_away else present(decision, name, members)

    def _is_party(self, table: Table, name: str) -> bool:
        return issubclass(Character, self.kind) and means_party(table, name)

    def _matching(self, pattern: str, decision: Decision) -> list[Thing]:
        key = canonical(pattern)
        kind = Actor if self.kind is Thing else self.kind
        things = decision.things(kind)
        found = [thing for thing in things if fits_pattern(canonical(thing.name), key)]
        found = found or [t for t in things if t.id in decision.inputs.recalled_names.get(key, ())]
        if not found:
            raise Refused.unknown(f"{kind.TAG} matching", pattern, (thing.name for thing in things))
        decision.inputs.names[key] = tuple(thing.id for thing in found)
        return list(found)

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        yield from super().suggest(table, earlier)
        if not self.likely and issubclass(Character, self.kind):
            for mob in dict.fromkeys(c.mob for c in table.things(Character) if c.mob):
                yield Suggestion(quote(f"{mob}-*"), "all of them")
            if self.opens_groups and means_party(table, PARTY) and party(table):
                yield Suggestion(PARTY, "the players' characters")
            for group in table.things(Group):
                yield Suggestion(quote(group.name), "group")


def _candidates(table: Table, kind: type[Thing], *, prepared: bool) -> list[Thing]:
    more = table.things(Prepared) if prepared and not issubclass(kind, Prepared) else ()
    return [*table.things(kind), *(each for each in more if isinstance(each, kind))]


def find(
    decision: Decision, name: str, kind: type[ThingT], *, prepared: bool | None = None
) -> ThingT:
    """`prepared` says whether a template or an encounter will do. For any Thing, one will."""
    if prepared is None:
        prepared = kind is Thing or issubclass(kind, Prepared)
    thing = decision.inputs.find(decision, name)
    if isinstance(thing, Prepared) and not prepared:
        raise Refused(_not_in_play(decision, thing))
    if isinstance(thing, kind):
        return thing
    if thing:
        raise Refused(f"{thing.name} is {a_kind(thing)}, and {a_kind(kind)} is needed here.")
    known = _candidates(decision, kind, prepared=prepared)
    if means_party(decision, name) and (members := party(decision)):
        raise Refused(f"One name is needed here, and {PARTY} is {names_of(members)}.")
    if "*" in name:
        raise Refused(f"One name is needed here, and {quote(name)} stands for several.")
    if mob := [t.name for t in known if mob_of(t) and canonical(mob_of(t)) == canonical(name)]:
        raise Refused(
            f"Which {name}? Name one ({listing(mob, 4)}), or all with {quote(name + '-*')}."
        )
    what = "one called" if kind in (Thing, Actor) else f"{kind.TAG} called"
    raise Refused.unknown(what, name, (thing.name for thing in known))


def a_kind(thing: Thing | type[Thing]) -> str:
    return f"{'an' if thing.TAG[0] in 'aeiou' else 'a'} {thing.TAG}"


def _not_in_play(table: Table, thing: Prepared) -> str:
    made = [each.name for each in table.things(Character) if each.mob == thing.name]
    advice = f"First: spawn {quote(thing.name)}"
    if made:
        advice = f"Name one ({listing(made, 4)}), or all with {quote(thing.name + '-*')}."
    return f"{thing.name} is {a_kind(thing)}, and is not on the table. {advice}"


def subjects(earlier: Earlier) -> list[Thing]:
    """The things that the line's first value names."""
    first = next(iter(earlier.values()), None)
    return [
        thing
        for thing in (first if isinstance(first, list) else [first])
        if isinstance(thing, Thing)
    ]


def names_of(things: Iterable[Thing]) -> str:
    """Five or more of a mob in a row are given by their ends: `Wolf-1 to Wolf-8`."""
    names: list[str] = []
    for _, group in groupby(enumerate(things), key=lambda pair: _run_of(*pair)):
        run = [thing.name for _, thing in group]
        names += [f"{run[0]} to {run[-1]}"] if len(run) > MOST_NAMED_IN_A_ROW else run
    return listing(names)


def _run_of(place: int, thing: Thing) -> object:
    """The same for neighbours in a list who are also neighbours in their mob."""
    return (mob_of(thing), int(number) - place) if (number := number_in_mob(thing)) else place


ASheet = Annotated[Thing, One(Thing, prepared=True)]
Sheets = Annotated[list[Thing], Several(Thing, prepared=True)]
Like = Annotated[
    Character | None, One(Character, prepared=True), "a character or template to start from"
]
