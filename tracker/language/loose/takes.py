"""Functions for a `Wording`'s `takes` and `gives`.

One for `takes` turns some words of a loose line into the strict words that they may stand for.
One for `gives` supplies the word for a parameter that was left out.
"""

import re
from collections.abc import Callable, Iterable, Mapping

from tracker.engine.state.absence import is_away
from tracker.engine.state.things import Character, weapons_of
from tracker.engine.stats.resolver import SAVES, SKILLS
from tracker.language.arguments.dice import DurationType
from tracker.language.arguments.pools_and_effects import EffectName, PoolName
from tracker.language.arguments.stats import StatName
from tracker.language.loose.scope import Said, Scope
from tracker.language.loose.type_words import takes
from tracker.language.words import Word
from tracker.text import quote


def a_name(said: Said, scope: Scope) -> Iterable[str]:
    """One thing of any kind."""
    return [name for name in scope.names(said) if scope.table.named(Word(name).text)]


def a_count(said: Said, scope: Scope) -> Iterable[str]:
    """A whole number with no sign."""
    return said if len(said) == 1 and said[0].isdecimal() else ()


def a_modifier(said: Said, scope: Scope) -> Iterable[str]:
    """A whole number with a sign."""
    return ["".join(said)] if said[0] in ("+", "-") and a_count(said[1:], scope) else []


def rounds_or_duration(said: Said, scope: Scope) -> Iterable[str]:
    """A duration. Turns are rounds, and in a fight so is a bare number."""
    counts_rounds = said[1:] in (("turn",), ("turns",)) or (
        scope.table.fight.running and not said[1:]
    )
    if said == ("a", "turn"):
        return ["1r"]
    if counts_rounds and said[0].isdecimal():
        return [f"{said[0]}r"]
    return takes(DurationType(), said, scope)


def a_pool_but_hp(said: Said, scope: Scope) -> Iterable[str]:
    """A pool, an item or a number of the GM's own. Hit points have verbs that know of dying.

    Never one of the game's stats: to spend 2 quantum is not to lose 2 dots of it.
    """
    own = (name for name in scope.matching(said, scope.stats) if _is_skill(name, scope) is None)
    return [name for name in takes(PoolName(), said, scope) or map(quote, own) if name != "hp"]


def _is_skill(name: str, scope: Scope) -> bool | None:
    """None for a number that the game knows nothing of, which may be a skill or a score."""
    ruleset = scope.table.ruleset
    if rule := ruleset.stat_rule(Character, name):
        return not {SKILLS, SAVES}.isdisjoint(rule.groups)
    return False if name in scope.pools or name in ruleset.traits_of(Character) else None


def a_skill(said: Said, scope: Scope) -> Iterable[str]:
    """A stat that may be there to be rolled: a skill, a save, or a sum of two stats."""
    found = scope.matching(said, scope.stats)
    if not found and len(said) > 1:
        return takes(StatName(), said, scope)
    return [quote(name) for name in found if _is_skill(name, scope) is not False]


def a_number_on_a_sheet(said: Said, scope: Scope) -> Iterable[str]:
    """A pool or a stat."""
    known = [*scope.pools, *scope.stats, *(f"{name}.max" for name in scope.pools if "." in said[0])]
    return map(quote, scope.matching(said, ["hp", *known]))


def a_score(said: Said, scope: Scope) -> Iterable[str]:
    """A number on a sheet that is more often read than rolled."""
    return [name for name in a_number_on_a_sheet(said, scope) if not _is_skill(name, scope)]


def keys_and_values(said: Said, scope: Scope) -> Iterable[str]:
    """For settings: the name of a number, as `hp=`, or a value to pair it with."""
    if len(said) == 1 and re.fullmatch(r"\d+(/\d+)?", said[0]):
        return said
    return [f"{name}=" for name in a_number_on_a_sheet(said, scope)]


def scores_and_values(said: Said, scope: Scope) -> Iterable[str]:
    """As `keys_and_values`, without skills and saves."""
    return [each for each in keys_and_values(said, scope) if not _is_skill(each[:-1], scope)]


def a_weapon(*, ranged: bool) -> Callable[[Scope, Mapping[str, str]], str | None]:
    """For `Wording.gives`: the one weapon of that sort that those named in `by` all have."""

    def only(scope: Scope, words: Mapping[str, str]) -> str | None:
        holders = scope.members(words["by"]) if "by" in words else scope.acting
        names = {n for each in holders for n, w in weapons_of(each).items() if w.ranged == ranged}
        return quote(names.pop()) if len(names) == 1 else None

    return only


def a_weapon_by_its_skill(said: Said, scope: Scope) -> Iterable[str]:
    """Each weapon of the line's subjects that is used with the skill that the words name."""
    held = (w for each in scope.subjects for w in weapons_of(each).values())
    return [quote(each.name) for each in held if each.skill and scope.matching(said, [each.skill])]


def one_item(scope: Scope, words: Mapping[str, str]) -> str | None:
    """For `Wording.gives`: an amount of 1, if the pool counts things that are carried."""
    name = Word(words.get("pool", "")).text
    held = (each.pools[name] for each in scope.subjects if each.is_counter(name))
    return "1" if any(pool.item for pool in held) else None


def with_no_kind(scope: Scope, words: Mapping[str, str]) -> str | None:
    """For `Wording.gives`: a flag that is set unless the line names a kind of damage."""
    return None if "kind" in words or "[" in words.get("amount", "") else "yes"


def everyone_here(scope: Scope, words: Mapping[str, str]) -> str | None:
    """For `Wording.gives`: those here who could fight, with a whole mob given by its pattern."""
    table = scope.table
    here = [
        each
        for each in table.things(Character)
        if each.place == table.story.place
        and not (each.offstage or each.down or is_away(each) or table.is_concealed(each))
    ]
    others = {each.mob for each in table.things(Character) if each not in here}
    names = (each.name if not each.mob or each.mob in others else f"{each.mob}-*" for each in here)
    return " ".join(map(quote, dict.fromkeys(names))) or None


def just(*words: str) -> Callable[[Said, Scope], Iterable[str]]:
    """These words and no others."""
    return lambda said, scope: [word for word in words if said == (word,)]


def an_effect_undone(said: Said, scope: Scope) -> Iterable[str]:
    """An effect's name after `un`, as in `unshaken`."""
    if said[0].startswith("un") and not scope.is_known(said[0]):
        return takes(EffectName(), (said[0][2:], *said[1:]), scope)
    return ()
