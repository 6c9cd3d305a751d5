"""Treat Poison: a check that counts as a save against a poison or disease."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker import api
from tracker.api import Actor, Character, Decision, Refused, pools, quote
from tracker.rules.gamma_world.nanotech.checks import skill_check

CURE_SAVES = "cure-saves"


class Treatment(NamedTuple):
    """With no `effect`, the ailment is on paper, and saves are counted in a pool."""

    patient: Actor
    effect: api.Effect | None
    dc: int | None


def treatments(patients: list[Actor], name: str, dc: int | None) -> list[Treatment]:
    """What a cast would treat in each patient: the ailment named, of that DC, or the only one."""
    found = []
    for patient in patients:
        ailments = list(_ailments(patient))
        names = [effect.name for effect, _ in ailments]
        if name:
            ailments = [each for each in ailments if api.slug(each[0].name) == api.slug(name)]
            if not ailments:
                raise Refused.unknown(f"poison or disease of {patient.name} called", name, names)
        elif dc is not None:
            ailments = [each for each in ailments if each[1] == dc]
        if len(ailments) > 1 and not name:
            choices = api.listing(map(quote, names))
            raise Refused(f"Which of {patient.name}'s? Add cures= with one of: {choices}.")
        effect, own_dc = ailments[0] if ailments else (None, None)
        found.append(Treatment(patient, effect, own_dc if dc is None else dc))
    return found


def _ailments(who: Actor) -> Iterator[tuple[api.Effect, int | None]]:
    for effect in who.effects.values():
        save = effect.terms.save
        if affliction := api.Affliction.of(who, effect):
            yield effect, affliction.dc
        elif save and save[0] == "fortitude" and not effect.terms.on_failure:
            yield effect, save[1]


def treat(decision: Decision, who: Character, treated: list[Treatment]) -> None:
    """One Treat Injury check, which counts as a save for each patient whose DC it meets."""
    first = treated[0]
    with decision.caused_by(first.effect.cause if first.effect else ""):
        check = skill_check(
            decision, who, "Treat Injury", "treat-injury", first.dc, against=first.patient
        )
    for patient, effect, dc in treated:
        with decision.caused_by(effect.cause if effect else ""):
            if dc is None:
                decision.reply.ask_ruling(
                    f"{patient.name} gains a save towards the cure if {check.total} meets its DC"
                )
            elif check.total < dc:
                decision.reply.say("{who} gains no save", who=patient)
            elif effect:
                api.count_save(decision, patient, effect)
            else:
                pools.gain(decision, patient, CURE_SAVES, 1, "Treat Poison", api.Heading.HEALING)
                decision.reply.say("{who} gains a save towards the cure", who=patient)
