"""Argument types that name what a thing holds: one of its pools, or of its effects."""

from collections.abc import Iterable
from typing import Annotated

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.state.things import Group, Thing
from tracker.engine.stats.effect_terms import condition, spelled_terms
from tracker.engine.stats.numbers import numbers_on
from tracker.language.arguments.basic import Earlier, Label, Suggestion
from tracker.language.arguments.things import subjects
from tracker.language.words import Word
from tracker.text import canonical, quote, slug


def _named(decision: Decision) -> Iterable[Thing]:
    """Those that the line has named so far, with each group's members."""
    for thing in decision.existing(decision.inputs.named_ids, Thing):
        yield thing
        yield from decision.existing(thing.members, Thing) if isinstance(thing, Group) else ()


class PoolName(Label):
    """A line that names a secret pool or trait is secret."""

    free_text = True

    def rolled(self, value: str, decision: Decision) -> str:
        names = (value, decision.ruleset.full_name(value))
        decision.secret |= any(each.is_secret(name) for each in _named(decision) for name in names)
        return value

    def read(self, word: Word, decision: Decision) -> str:
        return canonical(super().read(word, decision))

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        named = [table.named(value) for value in earlier.values() if isinstance(value, str)]
        for holder in [*subjects(earlier), *filter(None, named)][:1]:
            for name, value in numbers_on(holder).items():
                yield Suggestion(quote(name), str(holder.pools.get(name, value)))
        yield from super().suggest(table, earlier)


class EffectName(Label):
    """A line that names a secret effect or condition is secret."""

    free_text = True

    def __init__(self, *examples: str, with_conditions: bool = False) -> None:
        super().__init__(*examples)
        self.with_conditions = with_conditions

    def rolled(self, value: str, decision: Decision) -> str:
        found = (each for holder in _named(decision) for each in holder.effects_named(value))
        decision.secret |= any(effect.secret for effect in found)
        if self.with_conditions and not decision.public:
            decision.secret |= slug(value) in decision.house_rules.secret_conditions
        return value

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        names = (effect.name for holder in subjects(earlier) for effect in holder.effects.values())
        yield from (Suggestion(quote(name)) for name in dict.fromkeys(names))
        for name in table.condition_names() if self.with_conditions else ():
            yield Suggestion(name.title(), spelled_terms(condition(table, name)))
        yield from super().suggest(table, earlier)


APool = Annotated[str, PoolName("ammo")]
AnEffect = Annotated[str, EffectName("Prone")]
