"""A hit's damage, and the armour that meets it."""

from tracker import api
from tracker.api import Character, Decision, Thing
from tracker.rules.eclipse_phase.bodies import ARMOR
from tracker.rules.eclipse_phase.percentile import divided
from tracker.rules.eclipse_phase.swarms.harm import is_jammed_by


def rolled(decision: Decision, attack: api.Attack, check: api.Check, *, dodged: bool) -> api.Parts:
    """The weapon's dice, then those of size, range and superior successes, and what scales them."""

    def more(rule: str, purpose: str, times: int = 1) -> int:
        dice = "+".join([str(decision.rule(f"eclipse-phase.{rule}"))] * times)
        return api.roll(decision, dice, purpose, by=attack.attacker).total

    if is_jammed_by(attack):
        return api.Parts.of(
            api.amount(decision, attack.weapon.damage, "Damage", by=attack.attacker)
        )
    total = attack.roll_damage(decision)
    in_melee = isinstance(attack.attacker, Character) and attack.reach == "melee"
    size = decision.trait(attack.attacker, "size") if in_melee and not is_area(attack) else ""
    if size in ("large", "very-large"):
        total += more(f"melee.{size}", "Size damage")
    if _loses_force(attack):
        total = (total + -more("range.kinetic-loss", "Less for range")).at_least(0)
    if check.degree:
        total += more("superior.damage", "Superior damage", check.degree)
    if check.critical:
        times = decision.number("eclipse-phase.critical.damage")
        decision.reply.say("Critical: {working}", working=api.public(f"{total.total} × {times}"))
        total *= times
    if size == "small":
        total = _divided(decision, total, "melee.small.divisor", "Small attacker")
    elif size == "very-small":
        most = decision.number("eclipse-phase.melee.very-small.most")
        decision.reply.say("Very small attacker: at most {most}", most=api.public(most))
        total = api.Parts.of(min(total.total, most), total.by_kind[0][0])
    return _divided(decision, total, "area.divisor", "Partly dodged") if dodged else total


def is_area(attack: api.Attack) -> bool:
    return attack.kind == "area" or "[area]" in attack.weapon.damage


def _loses_force(attack: api.Attack) -> bool:
    """Whether it is a kinetic weapon's shot, from past its range."""
    weapon, option = attack.weapon, attack.options.get("range")
    distance = api.as_number(option.value) if option else None
    is_kinetic = attack.kind in ("", "kinetic") and not weapon.thrown
    return bool(is_kinetic and weapon.range and distance and distance > weapon.range)


def _divided(decision: Decision, parts: api.Parts, rule: str, why: str) -> api.Parts:
    divisor = decision.number(f"eclipse-phase.{rule}")
    decision.reply.say("{working}", working=api.public(f"{why}: {parts.total} ÷ {divisor}"))
    return parts.divided(divisor, nearest=True)


def armour(decision: Decision, target: Thing, damage: api.Damage) -> api.Damage:
    """Energy armour meets energy, and kinetic armour all else."""
    energy, kinetic = ARMOR
    pool = energy if decision.ruleset.damage_kind(damage.kind).energy else kinetic
    value = full = 0 if damage.armour_counted else target.balance(pool)
    if damage.piercing:
        value = divided(full, decision.number("eclipse-phase.piercing.divisor"))
    if stopped := damage.stop(pool, value):
        decision.reply.say(
            "{who}'s {kind} armour{pierced} stops {stopped}",
            who=target,
            kind=pool.removeprefix("armor."),
            pierced=f", {full} pierced to {value}," if value != full else "",
            stopped=stopped,
        )
    return damage.less(stopped)
