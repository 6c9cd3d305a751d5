"""Regenerative Cloud: an effect on a place, and another on each creature while it is inside."""

from typing import Annotated

from tracker import api
from tracker.api import Actor, Character, Decision, Refused, Table, Thing, replace
from tracker.rules.nanomancy.nanites.cast_in_progress import Cast
from tracker.rules.nanomancy.nanites.conditions import key_for
from tracker.rules.nanomancy.nanites.density import is_machine
from tracker.rules.nanomancy.nanites.effect_data import EffectData, data_of

NAME = "Regenerative Cloud"
_INSIDE, _SPOT = key_for(NAME), key_for("cloud at")


def regenerative_cloud(cast: Cast) -> None:
    decision, place = cast.decision, cast.decision.place_of(cast.who)
    rounds, heals = cast.actions * cast.number("rounds-per-action"), cast.share_of_nd("wound").value
    key = f"{_SPOT} {decision.entry}.{len(place.effects)}"
    data = EffectData(heals=heals, moderate=int(cast.extreme))
    seconds = rounds * decision.round_length
    api.begin_effect(decision, place, NAME, seconds, key=key, source=cast.who, data=data.stored)
    if machines := [each for each in cast.patients if is_machine(each)]:
        decision.reply.advise(f"Not living, so not healed: {api.names_of(machines)}")
    if living := [each for each in cast.patients if not is_machine(each)]:
        cast.impose(living, NAME, rounds, data=replace(data, owed=rounds, cloud=key))
    wounds = api.counted(heals, "moderate or light wound" if cast.extreme else "light wound")
    decision.reply.say("It heals {wounds} as each turn starts", wounds=cast.own(wounds))
    decision.reply.advise("For others within Very Near range: cloud enter WHO, cloud leave WHO")


def _clouds_at(place: api.Place) -> list[api.Effect]:
    return [effect for effect in place.effects.values() if effect.key.startswith(_SPOT)]


def _turns_before(table: Table, who: Actor, cloud: api.Effect) -> int:
    """How many of their turns start from now until the cloud ends."""
    ends = cloud.ends
    assert ends is not None
    fight, rounds = table.fight, (ends.at - table.now) // table.round_length
    slot = fight.slot_of(who.id)
    if slot is None or fight.turn is None:
        return rounds
    in_last_round = ends.fight == fight.number and ends.rank is not None and slot.rank <= ends.rank
    return max((slot.rank > fight.turn) + rounds - 1 + in_last_round, 0)


@api.command(
    "cloud enter", "cloud enter Mira", players=True, applies=lambda table: _clouds_at(table.here)
)
def enter(
    decision: Decision,
    who: list[Character],
    *,
    of: Annotated[Character | None, "whose cloud, if not the latest"] = None,
) -> None:
    """Step into a Regenerative Cloud, and heal as each turn starts for as long as it lasts."""
    for each in who:
        place = decision.place_of(each)
        clouds = [cloud for cloud in _clouds_at(place) if of is None or cloud.source == of.id]
        if not clouds:
            whose = f" of {of.name}'s" if of else ""
            raise Refused(f"There is no {NAME}{whose} at {place.name}, where {each.name} is.")
        cloud, inside = clouds[-1], each.effects.get(_INSIDE)
        if inside and data_of(inside).cloud == cloud.key:
            raise Refused(f"{each.name} is in that cloud already.")
        decision.require(not is_machine(each), f"{NAME} heals the living, and {each.name} is not.")
        decision.require(not each.offstage, f"{each.name} is offstage.")
        owed = _turns_before(decision, each, cloud)
        data = replace(data_of(cloud), owed=owed, cloud=cloud.key).stored
        secret = cloud.secret or decision.secret
        decision.emit(each, api.EffectBegan(replace(cloud, key=_INSIDE, data=data, secret=secret)))
    decision.reply.headline("{who}: into the {cloud}", who=who, cloud=cloud)


@api.command(
    "cloud leave", "cloud leave Vex", players=True, applies=lambda table: _clouds_at(table.here)
)
def leave(decision: Decision, who: list[Character]) -> None:
    """Step out of a Regenerative Cloud. It stays for the others."""
    inside = [each for each in who if _INSIDE in each.effects]
    if not inside:
        raise Refused(f"{api.names_of(who)} is not in a {NAME}.")
    for each in inside:
        api.end_effect(decision, each, _INSIDE, "left")
    name = inside[0].effects[_INSIDE]
    decision.reply.headline("{who}: out of the {cloud}", who=inside, cloud=name)


def on_moved(decision: Decision, who: Actor, event: api.Moved) -> None:
    inside = who.effects.get(_INSIDE)
    spot = data_of(inside).cloud if inside else None
    if inside and spot and spot not in decision.place_of(who).effects:
        api.end_effect(decision, who, _INSIDE, "left")
        decision.reply.say("{who}: out of the {cloud}", who=who, cloud=inside)


def effect_ended(decision: Decision, holder: Thing, effect: api.Effect, reason: str) -> None:
    if effect.key.startswith(_SPOT):
        for each in decision.things(Actor):
            inside = each.effects.get(_INSIDE)
            if inside and data_of(inside).cloud == effect.key:
                api.end_effect(decision, each, _INSIDE, reason)
