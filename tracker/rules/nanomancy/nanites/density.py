"""Nanite density: what a place has, and what changes it for a while."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

from tracker import api
from tracker.api import Actor, Character, Decision, Refused, Table, Thing, quote
from tracker.rules.nanomancy.nanites.effect_data import EffectData, data_of

HIGHEST = 4


def _change_by(effect: api.Effect) -> int:
    typed = (each.amount for each in effect.terms.modifiers if each.stat == "nd")
    return sum(each for each in typed if isinstance(each, int)) - data_of(effect).lowers_nd


def changing(place: api.Place) -> list[api.Effect]:
    """The effects that change its density: EMPs, burn-outs and the GM's own with `nd=`."""
    return [effect for effect in place.effects.values() if _change_by(effect)]


def modifiers(place: api.Place) -> Iterator[api.Modifier]:
    """EMPs and burn-outs, summed by name, since equal modifiers count only once."""
    lowered = Counter[str]()
    for effect in place.effects.values():
        lowered[effect.name] += data_of(effect).lowers_nd
    return (api.Modifier("nd", -amount, name) for name, amount in lowered.items() if amount)


def on_effect(decision: Decision, holder: Thing, event: api.EffectBegan) -> None:
    """Refuse a formula for `nd=`: gifts follow from the density, so it could be circular."""
    amounts = (each.amount for each in event.effect.terms.modifiers if each.stat == "nd")
    if isinstance(holder, api.Place) and not all(isinstance(amount, int) for amount in amounts):
        raise Refused("An effect changes nanite density by a number, such as nd=-1.")


def base_nd(table: Table, place: api.Place) -> int:
    given = place.traits.get("nd")
    return given if isinstance(given, int) else table.number("nanomancy.density.usual")


def local_nd(table: Table, place: api.Place, carried: int = 0) -> int:
    changes = sum(map(_change_by, place.effects.values()))
    return max(max(base_nd(table, place), carried) + changes, 0)


def carried_nd(who: Actor) -> int:
    carried = who.traits.get("carried-nd")
    return carried if isinstance(carried, int) else 0


def nd_around(table: Table, who: Actor) -> int:
    return local_nd(table, table.place_of(who), carried_nd(who))


def is_machine(thing: Actor) -> bool:
    """Swarms, hives, gadgets and devices, and any character with `synth=yes`."""
    return thing.traits.get("synth") in (True, "yes") or not isinstance(thing, Character)


def lower(
    decision: Decision, place: api.Place, name: str, by: int, seconds: int, source: str
) -> None:
    """Lower the local ND for a time. Each lowering has its own key, so they stack."""
    place = decision.fresh(place)
    key = f"{api.canonical(name)} {decision.entry}.{len(place.effects)}"
    maker = decision.get(source, Actor)
    data = EffectData(lowers_nd=by).stored
    api.begin_effect(decision, place, name, seconds, key=key, source=maker, data=data)
    decision.reply.say(
        "{name}: ND at {place} {before} → {after} for {time}",
        name=api.public(name),
        place=place,
        before=local_nd(decision, place),
        after=local_nd(decision, decision.fresh(place)),
        time=decision.time_left(seconds),
    )


def set_off_emp(
    decision: Decision, place: api.Place, rounds: int, caught: Sequence[Actor], source: str = ""
) -> None:
    by = decision.number("nanomancy.emp.nd")
    lower(decision, place, "EMP", by, rounds * decision.round_length, source)
    for each in caught:
        api.expose(decision, each, api.Damage(0, "EMP", "emp"))
    ids = {each.id for each in caught}
    others = [
        each
        for each in decision.things(Actor)
        if each.place == place.id and each.id not in ids and not each.offstage
        if is_machine(each) and not decision.is_dead(each)
    ]
    if others:
        swarm = next((each for each in others if each.TAG == "swarm"), None)
        how = f". To jam a swarm: hurt {quote(swarm.name)} kind=emp" if swarm else ""
        decision.reply.ask_ruling(
            f"The EMP also hits, if in its area: {api.names_of(others)}{how}", about=others
        )


def assign_nd(decision: Decision, place: api.Place, text: str) -> None:
    if api.canonical(text) == "roll":
        face = api.roll(decision, "1d12", "Density", by=place).total
        nd = sum(face >= decision.number(f"nanomancy.density.{nd}") for nd in range(1, HIGHEST + 1))
        decision.reply.advise(f"ND {nd}")
    else:
        decision.require(
            not text.startswith("+"),
            f"nd={text} would set the density, and not raise it. Write nd={text[1:]},"
            f" or for a while: effect {quote(place.name)} Surge nd={text}",
        )
        nd = api.read_number(text, "nd", 0, 100)
        decision.require(nd <= HIGHEST, f"Nanite density runs from 0 to {HIGHEST}, not {nd}.")
    decision.emit(place, api.TraitSet("nd", nd))


@api.command("emp", "emp 3")
def emp(
    decision: Decision,
    rounds: Annotated[int, api.Number(least=1)],
    *,
    target: Annotated[list[Actor] | None, "what is caught in it, such as swarms"] = None,
    place: Annotated[api.Place | None, "if not the current one"] = None,
) -> None:
    """An EMP lowers the local nanite density by 1 for some rounds. EMPs stack."""
    where = place or decision.here
    for each in target or ():
        there = decision.place_of(each)
        decision.require(
            there.id == where.id, f"{each.name} is at {there.name}, and the EMP at {where.name}."
        )
    set_off_emp(decision, where, rounds, target or ())
    unharmed = [each for each in target or () if decision.fresh(each) == each]
    if unharmed:
        decision.reply.no_effect(
            "target=", f"no rule says what it does to {api.names_of(unharmed)}"
        )
    decision.reply.headline("An EMP goes off at {place}", place=where)
