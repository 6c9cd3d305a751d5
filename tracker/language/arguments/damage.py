"""An amount of damage as it is typed: dice that may name kinds, and the words after them."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from tracker.dice.phrases import split_label
from tracker.engine.checks.damage import blow_of
from tracker.engine.checks.damage_rolls import (
    DiceOfKind,
    roll_parts,
    split_by_kind,
)
from tracker.engine.deciding.decision import Decision
from tracker.engine.declarations.harm import Damage
from tracker.engine.state.things import Thing
from tracker.engine.stats.book_notation import Critical, read_damage
from tracker.errors import Refused
from tracker.language.arguments.basic import DamageKindType
from tracker.language.arguments.dice import AmountType, as_typed, with_references
from tracker.language.words import Word
from tracker.structs import replace
from tracker.text import canonical, slip_for

_FILLER = re.compile(r"^(?:(?:hp|hit points|points?|pts?)\b ?)?(?:of (?=.* damage\b))?", re.I)
_PLUS = re.compile(r"^([^ ]+)(?: (?!plus )([^\W\d][\w-]*))? plus (?=\d)", re.I)


class TypedDamage(NamedTuple):
    """The dice of each kind, with `@` references read, and any words that followed them."""

    dice: list[DiceOfKind]
    words: str = ""

    def kind_and_cause(self, decision: Decision, given: str) -> tuple[str, str]:
        """The words after an amount: a kind, as in `fire`, and a cause, as in `from the vent`."""
        known, given = decision.ruleset.damage_kinds, decision.ruleset.kind_named(given)
        words = [
            w
            for w in _FILLER.sub("", self.words).split()
            if canonical(w) not in ("damage", "secret")
        ]
        if not words:
            return given, ""
        if (joined := canonical("-".join(words[:2]))) in known:
            words[:2] = [joined]
        first = canonical(words[0]).rstrip(",")
        if first in ("half", "halved", "double", "doubled", "crit", "critical"):
            raise Refused(f"hurt does not take {first}. Put it in the amount: 8d6/2 or 2d6*2.")
        if len(words) > 1 and not decision.ruleset.is_known_kind(first, decision.inputs.rollers):
            return given, " ".join(words)
        if (flag := slip_for(first, ["direct", "secret", "force"])) and flag != first:
            raise Refused(f"hurt does not take {words[0]}. Did you mean {flag}?")
        if first not in known and (other := decision.named(first)):
            raise Refused(
                f"{other.name} is no kind of damage. Several targets go first: hurt A,B 5"
            )
        kind = decision.ruleset.kind_named(DamageKindType().read(Word(first), decision))
        rest = [canonical(word) for word in words[1:] if canonical(word) != "and"]
        if rest in (["half"], ["halved"], ["double"], ["doubled"]):
            raise Refused(f"hurt does not take {rest[0]}. Put it in the amount: 8d6/2 or 2d6*2.")
        second = given or (rest[0] if len(rest) == 1 and rest[0] in known else kind)
        if second != kind:
            raise Refused(
                f"Is it {kind} or {second}? Give one, or label parts: 1d6[{kind}]+1d6[{second}]"
            )
        return kind, " ".join(words[1:])

    def roll(
        self, decision: Decision, kind: str, targets: Sequence[Thing], cause: str = ""
    ) -> Damage:
        """Roll the blow. `kind` is that of any dice that name none."""
        _check_kind(decision, kind, self.dice, targets)
        blow = blow_of(roll_parts(decision, self.dice, "Damage"), "", kind)
        return replace(blow, reason=f"{'' if blow.mixed else blow.kind} damage {cause}".strip())


class DamageType(AmountType):
    about = "a number or dice, which may name kinds: 1d8+1d6[fire]"

    def read(self, word: Word, decision: Decision) -> Any:
        return TypedDamage(self.by_kind(as_typed(word), decision))

    def by_kind(self, notation: str, decision: Decision) -> list[DiceOfKind]:
        if "/" in notation and read_damage(notation).critical != Critical():
            raise Refused(f"{notation} has a critical range, which only a weapon takes.")
        super().read(Word(notation), decision)
        split = split_by_kind(decision, notation, decision.inputs.rollers)
        return [DiceOfKind(Word(with_references(Word(d), decision)).text, k) for d, k in split]


class DamageAndWordsType(DamageType):
    ends_in_words = free_text = True

    def read(self, word: Word, decision: Decision) -> TypedDamage:
        text = as_typed(word)
        if _PLUS.match(text):
            read = read_damage(text)
            if read.others:
                raise Refused(f"plus {read.others[0]} needs its dice, as in plus 1d6 fire.")
            return TypedDamage(self.by_kind(f"{read.dice}+{read.plus}", decision), read.kind)
        notation, words = split_label(text)
        return TypedDamage(self.by_kind(notation, decision), words)


DamageDice = Annotated[TypedDamage, DamageType()]
DamageWords = Annotated[TypedDamage, DamageAndWordsType()]


def _check_kind(
    decision: Decision, kind: str, dice: Sequence[DiceOfKind], targets: Sequence[Thing]
) -> None:
    """Refuse or report a kind that would not do what it seems to."""
    if not kind:
        return
    if all(each.kind not in ("", kind) for each in dice) and kind != "area":
        raise Refused(f"The dice name their own kinds, so none of them is {kind}. Give it once.")
    if not decision.ruleset.is_known_kind(kind, targets):
        for target in targets:
            decision.require(
                kind not in target.traits and kind not in target.pools.keys() - {"hp"},
                f"{kind} is no kind of damage here, so this would come off hp and not off"
                f" {target.name}'s {kind}. Use spend, gain or set.",
            )
        decision.reply.advise(f"No rule or defence names {kind} damage, so it counts as any other")
