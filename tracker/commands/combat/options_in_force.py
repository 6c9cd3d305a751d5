"""Putting a line's options in force for one attack or check."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from tracker.engine.deciding.decision import Decision
from tracker.engine.state.effects import Modifier, Terms, Until
from tracker.engine.state.things import Actor
from tracker.engine.state.weapons import Weapon
from tracker.engine.stats.effect_terms import spelled_terms
from tracker.engine.stats.formulas import Reference, check_readable, substituted, worked_out
from tracker.engine.stats.option_terms import CHECK, DEFENSES, REACHES, Option
from tracker.engine.stats.resolver import DAMAGE, MISS_CHANCE, WEAPON_DICE, calculate
from tracker.engine.time.effects import begin_effect
from tracker.errors import Refused
from tracker.structs import replace
from tracker.text import quote


def check_together(options: Sequence[Option]) -> None:
    """Refuse two options that each say how many shots, which defence, kind or face."""
    for one in options:
        for other in (each for each in options if each is not one):
            same = (
                all(getattr(each, term) not in (None, "") for each in (one, other))
                for term in ("shots", "against", "kind", "take")
            )
            if other.name in one.not_with or any(same):
                raise Refused(f"{one.typed} and {other.typed} cannot go together. Give one.")


@contextmanager
def in_force(
    decision: Decision,
    options: Sequence[Option],
    who: Actor,
    target: Actor | None = None,
    weapon: Weapon | None = None,
) -> Iterator[set[str]]:
    """While this lasts the options modify stats as conditions do. With no weapon it is a check.

    Gives the labels of the modifiers that any stat has counted so far.
    """
    borne: dict[str, list[Modifier]] = {}
    for option in options:
        _require_fit(decision, option, who, weapon)
        for each in option.modifiers:
            if bearer := target if each.stat in DEFENSES else who:
                amount = _amount(decision, option, each.amount, who, weapon)
                modifier = replace(each, amount=amount, source=option.label)
                borne.setdefault(bearer.id, []).append(modifier)
    outer = decision.option_modifiers, decision.counted_sources
    decision.option_modifiers, decision.counted_sources = borne, set()
    try:
        yield decision.counted_sources
    finally:
        decision.option_modifiers, decision.counted_sources = outer


def _require_fit(decision: Decision, option: Option, who: Actor, weapon: Weapon | None) -> None:
    word = option.typed
    if weapon is None:
        if CHECK not in option.suits and (option.only or option.has_attack_terms):
            raise Refused(f"{word} is for an attack, not a check.")
    elif option.only == CHECK or option.take is not None:
        raise Refused(f"{word} is for a check, not an attack.")
    else:
        reach = REACHES[weapon.ranged]
        decision.require(
            option.only not in REACHES or option.only == reach,
            f"{word} is for {option.only} attacks, and {weapon.name} is a {reach} weapon.",
        )
        decision.require(
            not (option.mode and weapon.modes and set(option.mode).isdisjoint(weapon.modes)),
            f"{word} needs the mode {' or '.join(option.mode)},"
            f" and {weapon.name} has {'/'.join(weapon.modes)}.",
        )
    if option.most and option.value.isdecimal():
        most = int(_amount(decision, option, option.most, who, weapon))
        whose = f" for {weapon.name}" if weapon else ""
        decision.require(
            int(option.value) <= most, f"{word} is out of range{whose}: at most {most}."
        )


def _amount(
    decision: Decision, option: Option, amount: int | str, who: Actor, weapon: Weapon | None
) -> int | str:
    """A term's number, or its dice. `@NAME` is the option's own value."""

    def value_of(reference: Reference) -> int:
        if not reference.owner and reference.stat == option.name and option.value.isdecimal():
            return int(option.value)
        if reference.owner.lower() != "weapon":
            return calculate(decision, who, str(amount)[reference.start : reference.end])
        if weapon is None or reference.stat not in ("range", "thrown"):
            raise Refused("Only an attack's option reads @weapon.range and @weapon.thrown.")
        if (number := getattr(weapon, reference.stat)) is None:
            line = f"weapon {quote(who.name)} {quote(weapon.name)} range=N"
            raise Refused(f"{who.name}'s {weapon.name} has no range. First: {line}")
        return int(number)

    if isinstance(amount, int):
        return amount
    if check_readable(amount).dice_terms:
        return amount
    return worked_out(substituted(amount, value_of))[0]


def _begin_lasting(decision: Decision, option: Option, who: Actor) -> None:
    name, terms, fight = option.name.capitalize(), Terms(option.lasting), decision.fight
    if fight.slot_of(who.id):
        begin_effect(decision, who, name, until=Until("start", who.id, fight.turns), terms=terms)
    else:
        begin_effect(decision, who, name, decision.round_length, terms=terms)
    decision.reply.advise(f"Until {who.name}'s next turn: {spelled_terms(terms)}")


def finish_options(
    decision: Decision,
    options: Sequence[Option],
    rollers: Iterable[Actor],
    counted: set[str],
    *,
    attack: bool,
) -> None:
    """Begin what lasts, and name any option whose modifiers no stat of the roll counted."""
    for who in {each.id: each for each in rollers}.values():
        for option in (each for each in options if each.lasting):
            _begin_lasting(decision, option, who)
    for option in options:
        # A miss never reads these.
        on_a_hit = any(
            each.stat.endswith((DAMAGE, WEAPON_DICE, MISS_CHANCE)) for each in option.modifiers
        )
        does_more = (
            option.lasting or option.has_attack_terms or option.take or (attack and on_a_hit)
        )
        if option.modifiers and not does_more and option.label not in counted:
            stats = ", ".join(each.stat for each in option.modifiers)
            decision.reply.no_effect(
                option.typed, f"it modifies {stats}, which this roll does not use"
            )
