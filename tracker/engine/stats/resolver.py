"""The one resolver of stats: the sheet's number or the game's formula, plus every modifier."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, partial

from tracker.engine.deciding.table import Table
from tracker.engine.declarations.sheet_entries import Printed
from tracker.engine.state.base import Value
from tracker.engine.state.effects import Modifier, Term
from tracker.engine.state.things import Thing
from tracker.engine.stats.formulas import (
    Reference,
    check_readable,
    is_formula,
    references,
    substituted,
    with_at_signs,
    without_at_signs,
    worked_out,
)
from tracker.errors import Refused
from tracker.structs import Frozen
from tracker.text import canonical

ROLLS, SKILLS, SAVES, ATTACK, DAMAGE = "rolls", "skills", "saves", "attack", "damage"
MISS_CHANCE, WEAPON_DICE = "miss-chance", "weapon-dice"
MAX_DEPTH = 30

# Where no game says what a stat is, these names are taken to be rolled.
USUAL_GROUPS = {
    **dict.fromkeys(("fortitude", "reflex", "will", "composure", "endurance"), (SAVES,)),
    **dict.fromkeys(
        re.findall(
            r"\S+",
            "acrobatics arcana athletics balance bluff climb deception diplomacy dodge drive hide"
            " history insight intimidate intimidation investigation jump listen medicine notice"
            " perception performance persuasion pilot repair search spot stealth survival swim",
        ),
        (SKILLS,),
    ),
    ATTACK: (ATTACK,),
}


class Cycle(Refused):
    """Formulas that depend on each other."""


class Stat(Frozen):
    """A value and its labelled parts.

    working: the arithmetic of the base, if it is a formula.
    selectors: every name by which a modifier reaches it, its own among them.
    defaulted: whether the sheet lacks it.
    """

    base: Term
    modifiers: tuple[Term, ...] = ()
    working: str = ""
    selectors: frozenset[str] = frozenset()
    defaulted: bool = False

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.base, *self.modifiers)

    @property
    def value(self) -> int:
        return self.base.amount + sum([term.amount for term in self.modifiers])

    def __str__(self) -> str:
        """Such as `4-2[Shaken] = 2`."""
        by_source: dict[str, int] = {}
        for term in self.modifiers:
            by_source[term.label] = by_source.get(term.label, 0) + term.amount
        changes = "".join(str(Term(*each)) for each in by_source.items())
        return f"{self.base.amount}{changes} = {self.value}" if changes else str(self.value)


def stat(
    table: Table, thing: Thing, name: str, *, given: str | None = None, also: Iterable[str] = ()
) -> Stat:
    """A stat as a roll would use it now.

    `given` stands in for the sheet's entry, as a weapon's attack does. `also` are more selectors.
    """
    ruleset = table.ruleset
    name = ruleset.full_name(name)
    rule = ruleset.stat_rule(type(thing), name)
    groups = rule.groups if rule else USUAL_GROUPS.get(name, ())
    groups = (*groups, ROLLS) if groups else ()
    return _Resolver(table).resolve(thing, name, given, frozenset((name, *groups, *also)))


def score(table: Table, thing: Thing, name: str) -> int:
    """A stat as other rules use it: without the modifiers that are for whole kinds of roll."""
    return _Resolver(table).score(thing, name)


def rating(
    table: Table,
    thing: Thing,
    expression: str,
    *,
    also: Iterable[str] = (),
    bonuses: Iterable[Term] = (),
    nearest: bool = False,
    as_skill: bool = True,
) -> Stat:
    """What a check of `will`, `55`, `fray/2` or `dexterity+firearms` rolls with.

    Each modifier counts once, after the arithmetic. `nearest` rounds a division halves up.
    Without `as_skill` the modifiers to all skills are left out, as a d20 attack has its own.
    """
    resolver, selectors, defaulted = _Resolver(table), {ROLLS, *also}, []
    carried: list[Term] = []
    formula = with_at_signs(expression)
    alone = [(ref.start, ref.end) for ref in references(formula)] == [(0, len(formula))]

    def value_of(reference: Reference) -> int:
        if reference.owner:
            return resolver.referenced(thing, reference)
        name = table.ruleset.full_name(reference.stat)
        rule = table.ruleset.stat_rule(type(thing), name)
        if rule and rule.rolled_as:
            return resolver.formula(thing, rule.rolled_as)[0]
        # Whatever else is checked counts as a skill, unless the game says what it is.
        selectors.update((name, *(rule.groups if rule else USUAL_GROUPS.get(name, (SKILLS,)))))
        found = resolver.resolve(thing, name, None, frozenset())
        defaulted.append(found.defaulted)
        carried.extend(found.modifiers if alone else ())
        return found.base.amount if alone else found.value

    text = substituted(formula, value_of)
    selectors -= set() if as_skill else {SKILLS}
    total, working = worked_out(f"round({text})" if nearest else text)
    label = without_at_signs(canonical(expression))
    modifiers = (*carried, *resolver.selected(thing, selectors), *(b for b in bonuses if b.amount))
    base = Term(table.ruleset.full_name(label) if "@" in formula else "", total)
    shown = "" if alone or working == str(total) else working
    return Stat(base, _limited(table, modifiers), shown, frozenset(selectors), any(defaulted))


def modifiers_to(table: Table, thing: Thing, *selectors: str) -> tuple[Term, ...]:
    """Only the modifiers, for a roll that brings its own number."""
    return _Resolver(table).selected(thing, selectors)


def dice_added_to(table: Table, thing: Thing, *selectors: str) -> list[tuple[str, str]]:
    """The label and the dice of each modifier such as `damage=+1d6`, which no stat includes."""
    found = (each for each in _Resolver(table).all_modifiers(thing) if each.stat in selectors)
    return [(each.source, str(each.amount).removeprefix("+")) for each in found if _is_dice(each)]


def _is_dice(modifier: Modifier) -> bool:
    return isinstance(modifier.amount, str) and bool(check_readable(modifier.amount).dice_terms)


def expanded(table: Table, roller: Thing | None, text: str, **given: int) -> str:
    """Dice with each `@` reference replaced by the number that `get` would give, or is `given`."""

    def value_of(reference: Reference) -> int:
        if not reference.owner and reference.stat in given:
            return given[reference.stat]
        owner = table.named(reference.owner) if reference.owner else roller
        if owner is None and reference.owner:
            raise table.nobody_called(reference.owner)
        if owner is None:
            raise Refused(f"Whose @{reference.stat}? Add by=WHO, or write @NAME.{reference.stat}.")
        found = stat(table, table.fresh(owner), reference.stat)
        table.referenced.setdefault(owner.id, set()).update(found.modifiers)
        return found.value

    return substituted(text, value_of) if is_formula(text) else text


def calculate(table: Table, who: Thing, formula: str) -> int:
    """The value of arithmetic with no dice, such as `@strength+2`."""
    return worked_out(expanded(table, who, formula))[0]


def default_formula(table: Table, thing: Thing, name: str) -> str:
    """How the game works a stat out if the sheet lacks it. Empty if it has no way."""
    rule = table.ruleset.stat_rule(type(thing), name)
    formula = rule.formula if rule else ""
    return formula(table, thing) if callable(formula) else formula


def printed(table: Table, thing: Thing, name: str, text: object) -> Printed | None:
    """The stat, if this is a book's text that its game can read, such as `+6/+1`."""
    rule = table.ruleset.stat_rule(type(thing), name) if isinstance(text, str) else None
    return rule.printed(str(text)) if rule and rule.printed else None


def _as_read(table: Table, thing: Thing, name: str, written: Value) -> Value:
    found = printed(table, thing, name, written)
    return found.number if found else written


def is_numeric(table: Table, thing: Thing, name: str) -> bool:
    """Whether the resolver, and not the sheet's own text, gives this field."""
    return bool(numeric_among(table, thing, [name]))


def numeric_among(table: Table, thing: Thing, names: Iterable[str]) -> list[str]:
    known, written = table.ruleset.traits_of(type(thing)), thing.traits
    return [
        name
        for name in names
        if (name not in known or known[name].form.kind == "number")
        and (
            type(value := _as_read(table, thing, name, written.get(name, 0))) is int
            or is_formula(value)
        )
    ]


def _limited(table: Table, modifiers: Sequence[Term]) -> tuple[Term, ...]:
    total = sum(term.amount for term in modifiers)
    limit = table.rule("modifier-limit") if total else None
    if not isinstance(limit, int) or abs(total) <= limit:
        return tuple(modifiers)
    return (*modifiers, Term("limit", (limit if total > 0 else -limit) - total))


class _Resolver:
    """Works out the stats for one question, each once. `plain` leaves every modifier out."""

    def __init__(self, table: Table, *, plain: bool = False) -> None:
        self._table, self._plain = table, plain
        self._scores: dict[tuple[str, str], int] = {}
        self._open: list[tuple[str, str]] = []
        self._modifiers: dict[str, list[Modifier]] = {}

    @cached_property
    def _unmodified(self) -> "_Resolver":
        return _Resolver(self._table, plain=True)

    def score(self, thing: Thing, name: str) -> int:
        name = self._table.ruleset.full_name(name)
        if (thing.id, name) not in self._scores:
            self._scores[thing.id, name] = self.resolve(thing, name, None, frozenset([name])).value
        return self._scores[thing.id, name]

    def resolve(
        self, thing: Thing, name: str, given: str | None, selectors: frozenset[str]
    ) -> Stat:
        key = (thing.name, name)
        if key in self._open or len(self._open) >= MAX_DEPTH:
            chain = " needs ".join(stat for _, stat in (*self._open[-8:], key))
            fault = "go round in a circle" if key in self._open else f"nest over {MAX_DEPTH} deep"
            raise Cycle(f"Those formulas {fault}: {chain}.")
        self._open.append(key)
        try:
            base = self._base(thing, name, given)
            if thing.is_counter(name) or name.endswith(".max"):
                return base
            modifiers = (*base.modifiers, *self.selected(thing, selectors))
        finally:
            self._open.pop()
        if modifiers and ROLLS in selectors:
            modifiers = _limited(self._table, modifiers)
        return Stat(base.base, modifiers, base.working, selectors, base.defaulted)

    def _base(self, thing: Thing, name: str, given: str | None) -> Stat:
        pool = thing.pools.get(name.removesuffix(".max"))
        if pool and given is None and (name.endswith(".max") or not pool.trait):
            return Stat(Term(name, (pool.max or 0) if name.endswith(".max") else pool.value))
        written = (
            _as_read(self._table, thing, name, thing.traits.get(name)) if given is None else given
        )
        trait = self._table.ruleset.traits_of(type(thing)).get(name) if written is None else None
        if isinstance(written, bool) or (trait and trait.form.kind == "yes-no"):
            raise Refused(f"{thing.name}'s {name} is yes or no, which is not a number.")
        if written is None:
            return self._default(thing, name)
        if isinstance(written, int):
            return Stat(Term(name, written), self._carried_through(thing, name))
        if given is None and not is_formula(written):
            raise Refused(f"{thing.name}'s {name} is {written}, which is not a number.")
        total, working = self.formula(thing, written)
        # A formula follows its own inputs, so nothing is carried through to it.
        carried = () if is_formula(written) else self._carried_through(thing, name)
        return Stat(Term(name, total), carried, working)

    def _default(self, thing: Thing, name: str) -> Stat:
        table = self._table
        if formula := default_formula(table, thing, name):
            noted = dict(table.defaults)
            total, working = self.formula(thing, formula)
            rule = table.ruleset.stat_rule(type(thing), name)
            is_noted = len(self._open) == 1 or not is_formula(formula)
            if is_noted and not (rule and rule.derived):
                # The stat that was asked for stands for any inputs that are missing too.
                table.defaults = noted | {f"{thing.name}'s {name}": total}
            return Stat(Term(name, total), (), working, defaulted=True)
        for field in self._fields(thing, name):
            return Stat(Term(name, field))
        trait = table.ruleset.traits_of(type(thing)).get(name)
        total = trait.default if trait and isinstance(trait.default, int) else 0
        if not total and not table.ruleset.pool_type(name).on_demand:
            table.defaults[f"{thing.name}'s {name}"] = 0
        return Stat(Term(name, total), defaulted=True)

    def _fields(self, thing: Thing, name: str) -> Iterator[int]:
        for label, field in self._table.ruleset.fields(self._table, thing):
            if label == name and isinstance(value := field() if callable(field) else field, int):
                yield int(value)

    def _carried_through(self, thing: Thing, name: str) -> tuple[Term, ...]:
        """What modifiers have done to the stats behind a total that the sheet gives."""
        if not self.all_modifiers(thing):
            return ()
        table = self._table
        noted = dict(table.assumed), dict(table.defaults)
        formula = default_formula(table, thing, name)
        change = 0
        if is_formula(formula):
            change = self.formula(thing, formula)[0] - self._unmodified.formula(thing, formula)[0]
        # The sheet gave this stat, so what its formula lacks or assumes was not used.
        table.assumed, table.defaults = table.assumed if change else noted[0], noted[1]
        moved = (
            reference.stat
            for reference in references(formula)
            if self.referenced(thing, reference) != self._unmodified.referenced(thing, reference)
        )
        return (Term(" ".join(dict.fromkeys(moved)), change),) if change else ()

    def formula(self, thing: Thing, text: str) -> tuple[int, str]:
        return worked_out(substituted(text, partial(self.referenced, thing)))

    def referenced(self, thing: Thing, reference: Reference) -> int:
        if not reference.owner:
            return self.score(thing, reference.stat)
        if owner := self._table.named(reference.owner):
            self._table.referenced.setdefault(owner.id, set())
            return self.score(owner, reference.stat)
        self._table.defaults[f"{reference.owner}'s {reference.stat}"] = 0
        return 0

    def all_modifiers(self, thing: Thing) -> list[Modifier]:
        if self._plain:
            return []
        if thing.id not in self._modifiers:
            found = [
                Modifier(each.stat, each.amount, effect.name, each.type)
                for effect in thing.effects.values()
                for each in effect.terms.modifiers
            ]
            for modifiers_of in self._table.ruleset.modifiers:
                found += modifiers_of(self._table, thing)
            found += self._table.option_modifiers.get(thing.id, ())
            # Being Shaken twice over is being Shaken.
            self._modifiers[thing.id] = list(dict.fromkeys(found))
        return self._modifiers[thing.id]

    def selected(self, thing: Thing, selectors: Collection[str]) -> tuple[Term, ...]:
        """The modifiers that reach these selectors. Of one type, the best and the worst count."""
        counted: dict[object, Term] = {}
        for place, modifier in enumerate(self.all_modifiers(thing) if selectors else ()):
            if modifier.stat in selectors and not _is_dice(modifier):
                self._table.counted_sources.add(modifier.source)
                amount = modifier.amount
                amount = amount if isinstance(amount, int) else self.formula(thing, amount)[0]
                key = (modifier.type, amount > 0) if modifier.type else place
                if abs(amount) > abs(counted[key].amount if key in counted else 0):
                    counted[key] = Term(modifier.source, amount)
        return tuple(counted.values())
