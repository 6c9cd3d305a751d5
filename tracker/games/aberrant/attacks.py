"""An attack: a check of the weapon's skill, and then damage dice less soak."""

from tracker.core.attacks import AskedCheck, Attack
from tracker.core.checks import CheckRequest
from tracker.core.decision import Decision
from tracker.core.events.things import Armed
from tracker.core.formulas import worked_out
from tracker.core.reply import Outcome
from tracker.core.state import Term, Thing
from tracker.core.stats import Stat, expanded
from tracker.games.aberrant.checks import from_sheet
from tracker.games.aberrant.sheet import ATTRIBUTE_OF
from tracker.record import replace
from tracker.systems.nova import hits
from tracker.systems.nova.dice_pool import harder


def attack(decision: Decision, attack: Attack) -> Outcome:
    hits.as_count(attack.extra or "0")
    request = harder(decision, _attack_check(decision, attack), 0, "difficulty")
    return hits.resolve(decision, attack, hits.roll_to_hit(decision, attack, request))


def attack_rating(decision: Decision, attack: Attack) -> Stat:
    return _attack_check(decision, attack).stat


def _attack_check(decision: Decision, attack: Attack) -> CheckRequest:
    """A weapon's `attack` is its accuracy beside a `skill`, and the whole pool without one."""
    weapon, who = attack.weapon, attack.attacker
    accuracy = worked_out(expanded(decision, who, weapon.attack))[0] if weapon.attack else 0
    skill = weapon.skill
    if skill in ATTRIBUTE_OF:
        skill = f"{ATTRIBUTE_OF[skill]}+{skill}"
    elif not skill and weapon.attack:
        skill, accuracy = str(accuracy), 0
    elif not skill:
        skill = str(decision.rule(f"aberrant.attack.{attack.reach}"))
    asked = AskedCheck(
        who, skill, "Attack", None, None, attack.bonus, attack.pool, attack.selectors
    )
    request = from_sheet(decision, asked, as_skill=False)
    if accuracy:
        modifiers = (Term("accuracy", accuracy), *request.stat.modifiers)
        request = replace(request, stat=replace(request.stat, modifiers=modifiers))
    return request


def on_armed(decision: Decision, who: Thing, event: Armed) -> None:
    """Refuse damage that is not a number of dice now, and not at the first hit."""
    hits.as_count(event.weapon.damage)
