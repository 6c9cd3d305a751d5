"""Immunity, vulnerability, damage reduction and resistance, and how a sheet gives them."""

import re

from tracker import api
from tracker.api import Character, Decision, Refused, Table, Thing

VULNERABLE, HALF = "vulnerable", "half"
_RESIST = "resist-"
_CRITICALS = ("criticals", "critical", "critical hits", "critical-hits", "crits")
_OTHER_IMMUNITIES = (*_CRITICALS, "massive", "massive-damage", "ability", "ability-damage")


def ignores_criticals(table: Table, who: Thing) -> bool:
    return bool(table.ruleset.immunity_among(who, *_CRITICALS))


def read_reduction(text: str) -> api.Printed | None:
    """Such as `5/+1` or `10/—`. After the slash comes what overcomes it."""
    if api.is_blank(text):
        return api.Printed("none", 0)
    found = re.fullmatch(r"(\d{1,6}) ?/ ?([^\d\s].*)", text.strip())
    return api.Printed(f"{found[1]}/{found[2]}", int(found[1])) if found else None


def read_resistance(text: str) -> api.Printed | None:
    if api.canonical(text) in (HALF, "1/2", "½", "50%"):
        return api.Printed(HALF, None)
    if api.is_blank(text):
        return api.Printed("none", 0)
    if (number := api.as_number(text)) is None and not api.is_formula(text):
        raise Refused(f'A resistance is a number or half, not "{text[:40]}". See also immune=.')
    if number and number < 0:
        raise Refused("A resistance is at least 0. For more damage, write vulnerable=KIND.")
    return None


def _words_for(table: Table, kind: str) -> tuple[str, ...]:
    """The words by which a defence may name this kind of damage."""
    is_energy = kind != "energy" and table.ruleset.damage_kind(kind).energy
    return (kind, "energy") if is_energy else (kind,)


def immunity(decision: Decision, target: Thing, damage: api.Damage) -> api.Damage | None:
    if not decision.ruleset.immunity_among(target, *_words_for(decision, damage.kind)):
        return damage
    decision.reply.say("{who} is immune to {kind}", who=target, kind=damage.kind)
    return None


def reduction(decision: Decision, target: Thing, damage: api.Damage) -> api.Damage | None:
    """Vulnerability and halving come first. Then `dr` against all but energy, and resistance."""
    kinds = _words_for(decision, damage.kind) if damage.kind else ()
    weaknesses = decision.ruleset.listed_kinds(str(target.traits.get(VULNERABLE) or ""))
    if any(kind in weaknesses for kind in kinds):
        more = damage.amount * decision.number("gamma-world.vulnerable.percent") // 100
        decision.reply.say(
            "{who} is vulnerable to {kind}: {n} more", who=target, kind=damage.kind, n=more
        )
        damage = damage.with_parts(api.Parts.of(damage.amount + more, damage.kind))
    defences = _resistances(decision, target, kinds)
    if any(target.traits.get(name) == HALF for name in defences):
        damage = damage.less(damage.amount - damage.amount // 2)
        decision.reply.say(
            "{who} takes half from {kind}: {n}", who=target, kind=damage.kind, n=damage.amount
        )
    overcome_by = _what_overcomes_dr(target)
    if damage.kind and damage.kind in map(api.canonical, overcome_by.split(" or ")):
        decision.reply.say("{kind} overcomes {who}'s dr", who=target, kind=damage.kind)
    elif not decision.ruleset.damage_kind(damage.kind).energy:
        defences.insert(0, "dr")
    for name in defences:
        if stopped := damage.stop(name, _rating(decision, target, name)):
            decision.reply.say("{who}'s {name} stops {n}", who=target, name=name, n=stopped)
            if name == "dr" and overcome_by:
                decision.reply.advise(f"{target.name}'s dr is overcome by {overcome_by}")
            damage = damage.less(stopped)
            if not damage.amount:
                return None
    return damage


def _what_overcomes_dr(who: Thing) -> str:
    """The `+1` of `dr=5/+1`; empty if nothing does."""
    dr = who.traits.get("dr", "")
    after_slash = str(dr).partition("/")[2]
    return "" if api.is_formula(dr) or api.is_blank(after_slash) else after_slash


def _resistances(table: Table, who: Thing, kinds: tuple[str, ...]) -> list[str]:
    """The stats that resist these kinds, with any that the sheet spells another way."""
    written = (
        key
        for key in who.traits
        if key.startswith(_RESIST) and table.ruleset.kind_named(key.removeprefix(_RESIST)) in kinds
    )
    return list(dict.fromkeys((*(_RESIST + kind for kind in kinds), *written)))


def _rating(table: Table, who: Thing, name: str) -> int:
    if who.traits.get(name, HALF) != HALF:
        return api.stat(table, who, name).value
    # Most sheets have none, which is not worth a note in the reply.
    return sum(term.amount for term in api.modifiers_to(table, who, name))


def on_effect(decision: Decision, who: Thing, event: api.EffectBegan) -> None:
    """Say so if an effect lowers a defence that its bearer lacks."""
    for each in event.effect.terms.modifiers:
        is_defence = each.stat == "dr" or each.stat.startswith(_RESIST)
        loss = -each.amount if is_defence and isinstance(each.amount, int) else 0
        if loss > 0 and _rating(decision, who, each.stat) <= -loss:
            decision.reply.advise(f"{who.name} has no {each.stat} to lose, so it changes no number")


def traits_set(decision: Decision, who: Thing) -> None:
    """Refuse a misspelt kind among the defences just set, and name any that no rule knows."""
    was, known = decision.before.get(who.id, Thing), [*decision.ruleset.damage_kinds]
    # A new mob is checked once, on its first member.
    if was is None and isinstance(who, Character) and who.mob and who.name != f"{who.mob}-1":
        return
    for key, value in who.traits.items():
        if was and was.traits.get(key) == value:
            continue
        kinds = [key.removeprefix(_RESIST)] if key.startswith(_RESIST) else []
        if key in ("immune", VULNERABLE) and not api.is_blank(value):
            kinds = decision.ruleset.listed_kinds(str(value))
        others = (*_OTHER_IMMUNITIES, *decision.condition_names()) if key == "immune" else ()
        for kind in kinds:
            if kind not in (*known, *others) and api.slug(kind) not in others:
                if len(kind) > 3:
                    decision.check_spelling("damage kind", kind, [*known, *others])
                decision.reply.advise(
                    f"No rule names {kind}, so {key} counts only against what you call {kind}"
                )
