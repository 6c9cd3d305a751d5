"""An attack with a d10 pool, whether by a weapon or by an item: the hit, and its damage dice."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from tracker import api
from tracker.api import Actor, Decision, Refused, Table, Thing, phrase, replace
from tracker.rules.aberrant.nova.dice_pool import BOTCH, DicePool, dots_of, harder, mega_dice
from tracker.rules.aberrant.nova.soak import has_health_levels, soak_against

BOTCHED = api.Outcome(api.Outcome.MISS.name, api.Grade.DISASTER, "botched")
DODGE = "dodge"
AUTOMATIC = "[automatic]"
"""The label that the reader of printed damage gives the 6 of `[6]+4`."""
_LABEL = re.compile(r"\[([^\]]*)\]")
_TENS = re.compile(r"(?<![\w@-])(\d+)d10\b", re.I)


def as_count(table: Table, damage: str) -> str:
    """Read damage as a number of dice and automatic levels, such as `5d10` or `@strength+2`."""
    for label in map(api.canonical, _LABEL.findall(damage)):
        if label.isdecimal():
            raise Refused(f"Automatic levels are a term of their own, as in [{label}]+4.")
        if label in table.ruleset.damage_kinds:
            raise Refused(f"All of an attack's dice have one kind. Give the weapon kind={label}.")
    count = _TENS.sub(r"\1", damage)
    if api.check_readable(count).dice_terms:
        raise Refused(f"Damage here is a number of d10s, such as 5 or @strength+2, not {damage}.")
    return count


def mega_strength_levels(table: Table, who: Thing, weapon: api.Weapon) -> int:
    """The automatic levels that Mega-Strength adds, which it does in close combat."""
    dots = 0 if weapon.ranged else max(dots_of(table, who, "mega-strength"), 0)
    return dots and dots * table.number("nova.damage.mega-strength")


def roll_to_hit(decision: Decision, attack: api.Attack, request: api.CheckRequest) -> api.Check:
    """The target's `defense` is the attack's difficulty. Gives the check as any dodge leaves it."""
    who, target, pool = attack.attacker, attack.target, request.mechanic
    guard = attack.against or ("defense" if has_health_levels(decision) else "")
    defense = dots_of(decision, target, guard) if guard else 0
    defense += sum(t.amount for t in api.modifiers_to(decision, target, f"{attack.reach}-defense"))
    request = harder(decision, request, defense + attack.defense_bonus, "attack-difficulty")
    rolled = map(decision.ruleset.full_name, api.stats_in(request.stat.base.label or "0"))
    is_strong = "strength" in rolled and mega_strength_levels(decision, who, attack.weapon)
    if is_strong and isinstance(pool, DicePool):
        pool = replace(pool, mega=max(pool.mega - dots_of(decision, who, "mega-strength"), 0))
    request = replace(request, mechanic=pool, against=target)
    if DODGE not in attack.options:
        return request.roll(decision, partial(_hit_or_miss, decision, request))
    why = decision.hindrance(target)
    decision.require(not why, f"{target.name} is {why}, and cannot dodge.")
    check = request.roll(decision)
    left = check.degree - _dodge(decision, target) if check.passed else 0
    if left < 0:
        return replace(check, outcome=api.Outcome.FAILURE, degree=0)
    return replace(check, degree=left)


def _dodge(decision: Decision, who: Actor) -> int:
    """Roll the target's dodge, and give its successes."""
    traits = str(decision.rule("nova.dodge"))
    mega = mega_dice(decision, who, api.stats_in(traits))
    dice = api.rating(decision, who, traits, also=["skills"])
    label = phrase("{who} dodges,", who=who)
    return api.CheckRequest(DicePool(mega), who, "Dodge", dice, label=label).roll(decision).total


def resolve(decision: Decision, attack: api.Attack, check: api.Check) -> api.Outcome:
    """Roll and deal the damage of a hit."""
    if not check.passed:
        return BOTCHED if check.outcome == BOTCH else api.Outcome.MISS
    if attack.misses_anyway(decision):
        return api.Outcome.MISS
    weapon, who, target = attack.weapon, attack.attacker, attack.target
    dice, automatic = [], []
    for label, damage in (("weapon", weapon.damage), *attack.extra_dice(decision)):
        count = as_count(decision, damage or "0")
        rolled = api.calculate(decision, who, count.replace(AUTOMATIC, "*0"))
        dice.append(api.Term(label or "extra", rolled))
        automatic.append(api.Term(label or "extra", api.calculate(decision, who, count) - rolled))
    automatic.append(api.Term("Mega-Strength", mega_strength_levels(decision, who, weapon)))
    dice += (*api.modifiers_to(decision, who, "weapon-dice"), *attack.damage_modifiers(decision))
    dice.append(api.Term("successes", min(check.degree, decision.number("nova.damage.most-extra"))))
    levels = roll_damage(decision, dice, automatic, who, target, attack.kind, piercing=weapon.ap)
    attack.deal(decision, levels, armour_counted=True)
    return api.Outcome.HIT


def roll_damage(
    decision: Decision,
    terms: Sequence[api.Term],
    automatic: Sequence[api.Term],
    who: Thing | None,
    target: Thing,
    kind: str,
    *,
    piercing: bool = False,
) -> int:
    """Take soak off the `automatic` levels and the dice in `terms`. Gives the levels lost."""
    soak = soak_against(decision, target, kind, piercing=piercing)
    sure, whole = (max(sum(term.amount for term in each), 0) for each in (automatic, terms))
    dice_first = sure and soak and decision.rule("nova.damage.soak-first") == "dice"
    stopped = min(sure, max(soak - whole, 0) if dice_first else soak)
    levels = sure - stopped
    dice = max(whole - (soak - stopped), 0 if levels else decision.number("nova.damage.least"))
    notation = f"{dice}d10cs>={decision.number('nova.damage.success')}" if dice else "0"
    # A player who rolls her own dice is asked for the whole pool, so as not to learn a foe's soak.
    asked = 0 if decision.is_players(target) else max(whole, dice)
    made, working = api.roll(decision, notation, "Damage", by=who, out_of=asked, quiet=True)
    before_soak = _summed(terms)
    after_soak = f"{api.counted(dice, 'die', 'dice')}: {working}"
    if sure:
        before_soak = f"({_summed(automatic)}) automatic, {before_soak}"
        after_soak = f"{levels} automatic" + f" and {after_soak}" * bool(dice)
    decision.reply.show_roll(
        "Damage {before_soak}{after_soak}",
        before_soak=api.arithmetic(decision, who, before_soak),
        after_soak=api.arithmetic(
            decision, target, f"{api.Term('soak', -soak) if soak else ''} → {after_soak}"
        ),
    )
    return levels + made.total


def _summed(terms: Sequence[api.Term]) -> str:
    return "".join(str(term) for term in terms if term.amount).removeprefix("+") or "0"


def _hit_or_miss(table: Table, request: api.CheckRequest) -> list[tuple[Fraction, Sequence[str]]]:
    """An attack's cases for the odds: one for each outcome, so that a mob's odds stay cheap."""
    mechanic = request.mechanic
    cases: dict[api.Outcome | None, tuple[Fraction, Sequence[str]]] = {}
    for each in sorted(mechanic.possibilities(table, request), key=lambda each: -each.total):
        outcome = mechanic.judge(table, request, each.total, each.faces).outcome
        so_far, example = cases.get(outcome, (0, each.typed))
        cases[outcome] = so_far + each.chance, example
    return list(cases.values())
