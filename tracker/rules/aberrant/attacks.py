"""An attack: a check of the weapon's skill, and then damage dice less soak."""

import re

from tracker import api
from tracker.api import Actor, Decision, Thing, replace
from tracker.rules.aberrant.checks import from_sheet
from tracker.rules.aberrant.nova import hits
from tracker.rules.aberrant.nova.dice_pool import harder
from tracker.rules.aberrant.sheet import ATTRIBUTE_OF

_SUMMED = re.compile(r"(\d*)d10(?![\w{])")


def attack(decision: Decision, attack: api.Attack) -> api.Outcome:
    hits.as_count(decision, attack.extra or "0")
    request = harder(decision, _attack_check(decision, attack), 0, "difficulty")
    return hits.resolve(decision, attack, hits.roll_to_hit(decision, attack, request))


def attack_rating(decision: Decision, attack: api.Attack) -> api.Stat:
    return _attack_check(decision, attack).stat


def wielded(decision: Decision, who: Actor, weapon: api.Weapon) -> tuple[Actor, api.Weapon]:
    """A weapon as a sheet shows it: its damage as a count of dice, with Mega-Strength's levels."""
    damage = hits.as_count(decision, weapon.damage)
    more = hits.mega_strength_levels(decision, who, weapon)
    return who, replace(weapon, damage=f"{more}{hits.AUTOMATIC}+{damage}" if more else damage)


def _attack_check(decision: Decision, attack: api.Attack) -> api.CheckRequest:
    """A weapon's `attack` is its accuracy beside a `skill`, and the whole pool without one."""
    weapon, who = attack.weapon, attack.attacker
    accuracy = api.calculate(decision, who, weapon.attack) if weapon.attack else 0
    skill = weapon.skill
    if skill in ATTRIBUTE_OF:
        skill = f"{ATTRIBUTE_OF[skill]}+{skill}"
    elif not skill and weapon.attack:
        skill, accuracy = str(accuracy), 0
    elif not skill:
        skill = str(decision.rule(f"aberrant.attack.{attack.reach}"))
    asked = api.AskedCheck(
        who, skill, "Attack", None, None, attack.bonus, attack.pool, attack.selectors
    )
    request = from_sheet(decision, asked, as_skill=False)
    if accuracy:
        modifiers = (api.Term("accuracy", accuracy), *request.stat.modifiers)
        request = replace(request, stat=replace(request.stat, modifiers=modifiers))
    return request


def on_armed(decision: Decision, who: Thing, event: api.Armed) -> None:
    """Refuse a weapon's terms that this game would ignore or misread, before the first hit."""
    if who.id not in decision.before.states:
        return
    weapon = event.weapon
    decision.require(not weapon.written_crit, "This game has no criticals, so crit= does nothing.")
    decision.require(not weapon.further, "Here attack= is one number of dice, such as +1.")
    hits.as_count(decision, weapon.plus or "0")
    damage = hits.as_count(decision, weapon.damage)
    decision.require(
        not damage.startswith("+"),
        f"Is damage={damage} added to Strength? Write damage=@strength{damage}, or {damage[1:]}.",
    )


def on_rolled(decision: Decision, tray: object, event: api.DiceRolled) -> None:
    """Refuse to add up the faces of damage dice, as `check … damage=5d10` would."""
    if event.roll.purpose == "Damage" and (summed := _SUMMED.search(event.roll.notation)):
        count = summed[1] or "1"
        decision.require(
            bool(event.roll.by),
            f"That would add up the faces of {summed[0]} as health levels."
            f" For damage dice less soak: hurt WHO {count}B, or {count}L.",
        )
