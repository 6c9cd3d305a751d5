"""Two nanotech users working against each other."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

from tracker import api
from tracker.api import Character, Decision, Refused, Table, phrase, replace
from tracker.rules.gamma_world.nanotech.casting import (
    Casting,
    attempt,
    cast,
    control_bonus,
    declare,
    pay,
)
from tracker.rules.gamma_world.nanotech.catalogue import POWERS
from tracker.rules.gamma_world.nanotech.composer import RecipeChoice
from tracker.rules.gamma_world.nanotech.state import host

MOST_WILL_SAVES = 100
COUNTERED = api.Outcome("countered", api.Grade.FAILURE)


class SideWord(api.ArgumentType):
    about = "WHO EFFECT, twice; each side takes the options of cast"

    def read(self, word: api.Word, decision: Decision) -> api.Word:
        return word

    def takes_pair(self, key: api.Word) -> bool:
        return api.canonical(key.raw) in cast.options

    def suggest(self, table: Table, earlier: Mapping[str, Any]) -> Iterable[api.Suggestion]:
        yield from api.One(Character, lambda who: host(who).bonded).suggest(table, {})
        yield from RecipeChoice().suggest(table, {})


@api.command("oppose", "oppose Vex plasma-blast Chief force-field")
def oppose(decision: Decision, *sides: Annotated[api.Word, SideWord()]) -> None:
    """Two casts that cannot both work. Both roll and pay; only the winner's effect happens.

    Higher power wins; then an opposed control roll, the higher attack and Wisdom bonus, and Will
    saves. A harmful effect with no target falls on the other side.
    """
    first, second = _read_sides(decision, list(sides))
    decision.require_same_place(first.who, [second.who])
    tried = []
    for side in (first, second):
        decision.reply.say(
            "{who} casts {title}{power}",
            who=side.who,
            title=api.public(side.recipe.title),
            power=api.omissible(api.figure(side.who, f" ({side.recipe.power})")),
        )
        tried.append((side, attempt(decision, side)))
    working = [side for side, outcome in tried if outcome.passed]
    winner = _contest(decision, first, second) if len(working) == 2 else next(iter(working), None)
    for side, outcome in tried:
        pay(decision, side, COUNTERED if outcome.passed and side is not winner else outcome)
    result = api.public("neither effect works")
    if winner:
        if winner.recipe.does == "harm" and winner.recipe.scope != "internal":
            loser = second if winner is first else first
            winner = replace(winner, targets=winner.targets or [loser.who])
        with decision.caused_by(winner.who.id):
            winner.take_effect(decision)
        title = api.public(winner.recipe.title)
        result = phrase("{who} wins with {title}", who=winner.who, title=title)
    decision.reply.value = winner.who.name if winner else None
    decision.reply.headline(
        "{first} against {second}: {result}", first=first.who, second=second.who, result=result
    )


def _read_sides(decision: Decision, words: list[api.Word]) -> tuple[Casting, Casting]:
    """Split the words at the second caster, and read each half as `cast` would."""
    bare = [
        place
        for place, word in enumerate(words)
        if place >= 2 and not (word.pair() or api.canonical(word.raw) in cast.flags)
    ]
    if not bare:
        raise Refused("oppose needs two sides: oppose WHO EFFECT WHO EFFECT")
    names = (
        n for n in bare if isinstance(decision.inputs.find(decision, words[n].text), Character)
    )
    middle = next(names, bare[0])

    def side(words: list[api.Word]) -> Casting:
        (who, effect), options = api.bind(cast, words, "").read(decision)
        return declare(decision, who, effect, options)  # type: ignore[arg-type]

    first, second = side(words[:middle]), side(words[middle:])
    if first.who.id == second.who.id:
        raise Refused(f"{first.who.name} cannot be on both sides. Name two characters.")
    return first, second


def _contest(decision: Decision, first: Casting, second: Casting) -> Casting:
    def power(side: Casting) -> int:
        return POWERS.index(side.recipe.power)

    def opposed_roll(side: Casting) -> int:
        attuned = bool(decision.trait(side.who, "attunement"))
        edge = api.Term("opposed", attuned * decision.number("nanotech.oppose.attuned"))
        bonus = control_bonus(decision, side, edge, api.Term("DC", -side.price.dc))
        return _roll(decision, side, "Opposed control", bonus)

    def modifiers(side: Casting) -> int:
        return api.score(decision, side.who, "bab") + api.score(decision, side.who, "wis-mod")

    def will_save(side: Casting) -> int:
        who = decision.fresh(side.who)
        will = api.rating(decision, who, "will", also=["saves"], as_skill=False)
        return _roll(decision, side, "Will", will)

    tie_breaks: list[tuple[str, Callable[[Casting], int]]] = [
        ("the higher power", power),
        ("the opposed roll", opposed_roll),
        ("the higher attack and Wisdom bonus", modifiers),
        *[("the Will save", will_save)] * MOST_WILL_SAVES,
    ]
    for name, measure in tie_breaks:
        if lead := measure(first) - measure(second):
            decision.reply.advise(f"Decided by {name}")
            return first if lead > 0 else second
    raise Refused("The two stay tied through every Will save. Give the faces with dice=.")


def _roll(decision: Decision, side: Casting, purpose: str, bonus: api.Stat) -> int:
    label = phrase("{purpose}, {who}", purpose=api.public(purpose), who=side.who)
    return api.CheckRequest(api.D20, side.who, purpose, bonus, label=label).roll(decision).total
