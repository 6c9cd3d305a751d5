"""First aid: a Medicine: Paramedic test that stops bleeding and treats fresh injuries."""

from typing import Annotated

from tracker import api
from tracker.api import Character, Decision, Refused, Table, pools, quote
from tracker.rules.eclipse_phase import healing
from tracker.rules.eclipse_phase.bodies import WOUNDS, damage_of
from tracker.rules.eclipse_phase.harm_checks import drop_effects
from tracker.rules.eclipse_phase.skill_tests import request_test, task_time
from tracker.rules.eclipse_phase.state import Injuries

_BLEEDING = ("Bleeding", "Bleed-out")
_REASON = "first aid"


@api.command(
    "aid",
    "aid Vex by=Ora",
    "aid Vex by=Ora bonus=30",
    wordings=[
        api.Wording(
            "aid, first aid, first-aid, treat, stabilize, stabilise, patch up",
            "by, who",
            marks={"who": "to, on, for"},
            spare="give",
        )
    ],
    tasks="first aid, medic, bleeding, wound",
    players=True,
    doer="by",
)
def aid(
    decision: Decision,
    who: Character,
    *,
    by: Annotated[Character | None, "the medic, if not whoever is to act"] = None,
    bonus: Annotated[api.Total, "any modifier"] = 0,
    pool: Annotated[api.APool, "a pool point spent beforehand, for +20"] = "",
) -> None:
    """Give first aid: a success heals a wound and 1d10, once for each set of injuries.

    It also stops bleeding, which is all that there is time for in a fight.
    """
    medic = by or decision.default_doer(Character, "Who gives first aid? Add by=WHO.")
    decision.require_able(medic)
    decision.require_same_place(medic, [who])
    if decision.is_dead(who):
        raise Refused(f"{who.name} is dead, and past first aid.")
    if not (damage_of(who) or who.balance(WOUNDS)):
        raise Refused(f"{who.name} is not hurt.")
    obstacle = _obstacle(decision, who)
    only_bleeding = obstacle and any(who.effects_named(name) for name in _BLEEDING)
    decision.require(only_bleeding or not obstacle, obstacle)
    # The patient's wounds count against a test to stop the bleeding.
    penalty = who.balance(WOUNDS) * decision.number("eclipse-phase.wound.penalty")
    situation = [api.Term("patient's wounds", -penalty)] if only_bleeding else []
    # The roll shows the patient's wounds, so it is the patient's figure too.
    decision.referenced.setdefault(who.id, set())
    asked = api.AskedCheck(medic, "medicine-paramedic", "First aid", bonus=bonus, pool=pool)
    check = request_test(decision, asked, situation).roll(decision)
    if check.passed:
        drop_effects(decision, who, *_BLEEDING)
    if not only_bleeding:
        _treat(decision, medic, who, check)
    decision.reply.conclude(check.verdict, "{medic} gives {who} first aid", medic=medic, who=who)


def _obstacle(table: Table, who: Character) -> str:
    """Why its injuries cannot be treated; empty if they can."""
    injuries, limit = healing.injuries(table, who), table.seconds("eclipse-phase.aid.within")
    if who.traits.get("synth"):
        return f"{who.name} is a machine. Write: repair WHO {quote(who.name)}"
    if table.fight.slot_of(who.id):
        return f"First aid takes minutes, and {who.name} is in a fight."
    if injuries.treated:
        return f"{who.name}'s injuries have been treated already."
    if (age := table.now - injuries.at) > limit:
        return f"{who.name} was hurt {api.span(age)} ago, and first aid has {api.span(limit)}."
    return ""


def _treat(decision: Decision, medic: Character, who: Character, check: api.Check) -> None:
    def dice(key: str) -> str:
        return str(decision.rule(f"eclipse-phase.aid.{key}"))

    seconds = decision.seconds("eclipse-phase.aid.time")
    seconds += who.balance(WOUNDS) * decision.seconds("eclipse-phase.aid.time-a-wound")
    # Its superior successes go to the healing, and not to the time.
    taken = seconds if check.passed else task_time(decision, check, seconds)
    decision.reply.advise(f"It takes {api.span(taken)}: wait {api.span(taken)}")
    if check.passed:
        healed = "+".join([dice("healing"), *[dice("superior")] * check.degree])
        api.heal(decision, who, api.amount(decision, healed, "Healing", by=medic), _REASON)
        if wounds := min(who.balance(WOUNDS), decision.number("eclipse-phase.aid.wounds")):
            pools.post(decision, who, WOUNDS, -wounds, api.Heading.HEALING, _REASON)
        healing.note_injuries(decision, who, Injuries(decision.now, treated=True))
    elif check.critical:
        harm = api.amount(decision, dice("botch"), "Damage", by=medic)
        api.hurt(decision, who, api.Damage(harm, "botched first aid", unmitigated=True))
