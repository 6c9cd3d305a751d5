"""Which words of a loose line each argument type takes, and the prepositions that point at it.

A type takes what it suggests. To say otherwise, register it with `takes` or `marks`.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import singledispatch
from itertools import product

from tracker.engine.state.things import Actor, Place
from tracker.errors import Refused
from tracker.language.arguments.basic import (
    ArgumentType,
    DamageKindType,
    Earlier,
    Number,
    Prose,
    SettingType,
)
from tracker.language.arguments.dice import AmountType, DiceType, DurationType
from tracker.language.arguments.pools_and_effects import EffectName, PoolName
from tracker.language.arguments.stats import Opponent, StatName
from tracker.language.arguments.things import One, Several
from tracker.language.attack_arguments import DiceTextType, Distance, FormulaType, WeaponName
from tracker.language.loose.scope import Said, Scope
from tracker.language.option_params import OptionValue
from tracker.language.words import Word
from tracker.text import quote

_DICE = re.compile(r"\d*d[\d%f].*")


def _reads(kind: ArgumentType, text: str, scope: Scope) -> bool:
    with suppress(Refused):
        kind.read(Word(text), scope.decision)
        return True
    return False


def _suggested(kind: ArgumentType, scope: Scope) -> list[str]:
    """What a type would complete to, after any of the line's subjects."""
    earlier: list[Earlier] = [{}, *({"who": each} for each in scope.subjects)]
    found = (each for values in earlier for each in kind.suggest(scope.table, values))
    return list({each.text: None for each in found if not each.example})


@singledispatch
def takes(kind: ArgumentType, said: Said, scope: Scope) -> Iterable[str]:
    """Each word of a strict line that these words may stand for. Mostly there is none, or one."""
    if len(said) == 1 and said[0].isdecimal() and any(map(str.isdecimal, kind.examples)):
        return said
    offered = scope.once(kind, lambda: _suggested(kind, scope))
    names = [name for name in scope.names(said) if name in offered]
    words = (Word(each).text for each in offered if each not in ("yes", "no"))
    return names or map(quote, scope.matching(said, (w for w in words if not scope.table.named(w))))


@singledispatch
def marks(kind: ArgumentType) -> str:
    """The prepositions that point at a parameter of this type, with commas between."""
    return ""


@takes.register
def _thing(kind: One, said: Said, scope: Scope) -> Iterable[str]:
    names = scope.names(said)
    names = names if isinstance(kind, Several) else [n for n in names if len(Word(n).items) == 1]
    return [name for name in names if _reads(kind, name, scope)]


@marks.register
def _place_marks(kind: One) -> str:
    return "to, into, at, for" if kind.kind is Place else ""


@takes.register
def _opponent(kind: Opponent, said: Said, scope: Scope) -> Iterable[str]:
    return takes(One(Actor), said, scope)


@takes.register
def _nothing(kind: Prose | SettingType, said: Said, scope: Scope) -> Iterable[str]:
    return ()


@takes.register
def _number(kind: Number | FormulaType, said: Said, scope: Scope) -> Iterable[str]:
    text = "".join(said)
    may_be_signed = not isinstance(kind, Number) or kind.least < 0
    is_number = said[-1].isdecimal() and said[:-1] in ((), *[("+",), ("-",)] * may_be_signed)
    return [text] if is_number and _reads(kind, text, scope) else []


@takes.register
def _own_spelling(kind: Distance | OptionValue, said: Said, scope: Scope) -> Iterable[str]:
    """These types read several spellings of a value, and the strict line gets the plain one."""
    with suppress(Refused):
        return [quote(str(kind.read(Word(" ".join(said)), scope.decision)))]
    return takes.dispatch(object)(kind, said, scope) if isinstance(kind, OptionValue) else ()


@takes.register
def _dice(kind: DiceType | DiceTextType, said: Said, scope: Scope) -> Iterable[str]:
    is_count = isinstance(kind, AmountType) and said[0].isdecimal()
    return said if len(said) == 1 and (is_count or _DICE.fullmatch(said[0])) else ()


@marks.register
def _amount_marks(kind: AmountType) -> str:
    return "for, by, x"


@takes.register
def _duration(kind: DurationType, said: Said, scope: Scope) -> Iterable[str]:
    if said[0] in ("a", "an") and len(said) == 2:
        said = ("1", said[1])
    elif said[0] == "rounds" and len(said) == 2:
        said = said[::-1]
    if not (said[0][0].isdigit() or _DICE.fullmatch(said[0])):
        return ()
    text = re.sub(r"(?<![\dd])(\d+) (r|m(?=i)|h|s|d|w)[a-z]*\b", r"\1\2", " ".join(said))
    return [text] if _reads(kind, " ".join(said), scope) else []


@marks.register
def _duration_marks(kind: DurationType) -> str:
    return "for, dur, lasting"


@takes.register
def _weapon(kind: WeaponName, said: Said, scope: Scope) -> Iterable[str]:
    return map(quote, scope.matching(said, scope.weapons))


@marks.register
def _weapon_marks(kind: WeaponName) -> str:
    return "with, using, weapon, w"


@takes.register
def _pool(kind: PoolName, said: Said, scope: Scope) -> Iterable[str]:
    held = [name for each in scope.subjects for name in each.pools]
    found = scope.matching(said, scope.pools)
    return [quote(name) for name in [name for name in found if name in held] or found]


@takes.register
def _effect(kind: EffectName, said: Said, scope: Scope) -> Iterable[str]:
    return map(quote, scope.matching(said, scope.effects))


@takes.register
def _stat(kind: StatName, said: Said, scope: Scope) -> Iterable[str]:
    found = [quote(name) for name in scope.matching(said, scope.stats)]
    game = scope.registry.game
    is_sum = said[1:-1] == ("+",) or (len(said) == 2 and game and game.adds_stats)
    if found or not is_sum:
        return found
    sides = (scope.matching((word,), scope.stats) for word in (said[0], said[-1]))
    return map("+".join, product(*sides))


@takes.register
def _damage_kind(kind: DamageKindType, said: Said, scope: Scope) -> Iterable[str]:
    return scope.matching(said, scope.table.ruleset.damage_kinds)


@marks.register
def _damage_kind_marks(kind: DamageKindType) -> str:
    return "type"
