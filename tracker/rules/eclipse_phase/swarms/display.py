"""Swarms and hives in `get`, on rows and on sheets."""

from collections.abc import Iterable, Iterator
from math import ceil

from tracker import api
from tracker.api import Table, Thing, phrase
from tracker.rules.eclipse_phase.swarms.engagement import doing
from tracker.rules.eclipse_phase.swarms.exposure import (
    daily_wear,
    full_volume,
    in_heat,
    in_wind,
    is_attenuated,
    spread_thin,
    weather,
)
from tracker.rules.eclipse_phase.swarms.fixed_damage import expected
from tracker.rules.eclipse_phase.swarms.guardians import intruders
from tracker.rules.eclipse_phase.swarms.harm import penalty
from tracker.rules.eclipse_phase.swarms.hives import next_repair, stored_in
from tracker.rules.eclipse_phase.swarms.skills import skills
from tracker.rules.eclipse_phase.swarms.state import (
    DOSES,
    FEEDSTOCK,
    GrowingSwarm,
    Hive,
    Job,
    Swarm,
)


def _fields(table: Table, swarm: Swarm) -> Iterable[api.Row]:
    hive = table.get(swarm.hive, Hive)
    return {
        "type": swarm.kind,
        "dur": swarm.dur,
        "dr": swarm.dr,
        "damage": swarm.damage,
        "penalty": penalty(table, swarm),
        "doses": swarm.balance(DOSES),
        "status": swarm.status,
        "hive": hive.name if hive else None,
        "doing": api.as_sentence(doing(table, swarm)) if swarm.job else None,
        "tagged": [_name_now(table, tag.who, tag.name) for tag in swarm.tags],
    }.items()


def _name_now(table: Table, id: str, then: str) -> str:
    thing = table.get(id, Thing)
    return thing.name if thing else then


def _loss_each_round(table: Table, swarm: Swarm) -> float:
    job = swarm.job or Job()
    guardians = (each for each in table.things(Swarm) if each.kind == "guardian")
    # A set, because two guardians that fight each other share one roll.
    foes = {each.id for each in guardians if each.job and swarm.id in each.job.targets}
    if swarm.kind == "guardian":
        foes.update(job.targets)
    loss = len(foes) * expected(table, "swarms.guardian.damage") if foes else 0.0
    if job.attack or swarm.kind == "disassembler":
        loss += len(job.targets) * table.number("swarms.toll")
    return loss + (expected(table, "swarms.wind.damage") if in_wind(table, swarm) else 0)


def outlook(table: Table, swarm: Swarm) -> str:
    """How long an active swarm has before it is disabled, if nothing changes."""
    left = swarm.dur - swarm.damage
    if (loss := _loss_each_round(table, swarm)) > 0:
        return f"lasts ~{ceil(left / loss)}r"
    wear, hive = daily_wear(table, swarm), table.get(swarm.hive, Hive)
    stocked = hive and (FEEDSTOCK not in hive.pools or hive.balance(FEEDSTOCK))
    repaired = stocked and (next_repair(table, swarm) or not swarm.damage)
    if not wear or (repaired and wear < swarm.dur):
        return "kept up"
    days_after_the_next = ceil(left / wear) - 1
    seconds = swarm.wear - table.now + days_after_the_next * table.seconds("swarms.wear.interval")
    return f"lasts {api.span(seconds, most_units=2)}"


def badges(table: Table, thing: Thing) -> Iterator[api.Badge]:
    if isinstance(thing, Hive):
        inside = stored_in(table, thing)
        yield api.Badge(f"holds {api.listing(each.name for each in inside)}" if inside else "hive")
    if not isinstance(thing, Swarm):
        return
    # The table's own badge says if it is disabled or destroyed.
    if thing.carried and not thing.down:
        yield api.Badge("recalled" if thing.out else "stowed")
    elif not thing.down:
        yield api.Badge(api.as_sentence(doing(table, thing)) if thing.job else thing.kind)
        yield api.Badge(outlook(table, thing))
    if penalty(table, thing):
        yield api.Badge(str(penalty(table, thing)), urgent=True)
    if in_heat(table, thing):
        yield api.Badge("heat", urgent=True)
    if is_attenuated(table, thing):
        yield api.Badge("attenuated", urgent=True)


def needs(table: Table, swarm: Thing) -> Iterator[api.Need]:
    if isinstance(swarm, Swarm):
        yield from intruders(table, swarm)
        yield from spread_thin(table, swarm)


def _movement(table: Table, swarm: Swarm, scale: object) -> str:
    walk, run = (table.number(f"swarms.{scale}.{pace}") for pace in ("walk", "run"))
    medium = weather(table, swarm, "medium")
    if medium == "vacuum":
        divisor = table.number("swarms.vacuum.divisor")
        return f"{walk / divisor:.3g}/{run / divisor:.3g}, crawling in vacuum"
    return f"{walk}/{run}{', swimming: difficult movement' if medium == 'liquid' else ''}"


def _growing(table: Table, swarm: GrowingSwarm) -> Iterator[api.Row]:
    yield "type", swarm.kind
    yield "hive", table.name_of(swarm.hive)
    yield "ready in", api.span(swarm.ready_at - table.now)


def _hive(table: Table, hive: Hive) -> Iterator[api.Row]:
    yield "swarms", api.listing(s.name for s in table.things(Swarm) if s.hive == hive.id) or "none"
    yield "holds", api.listing(each.name for each in stored_in(table, hive)) or "nothing"


def _swarm(table: Table, swarm: Swarm) -> Iterator[api.Row]:
    scale, jammed = table.rule(f"swarms.{swarm.kind}.scale"), penalty(table, swarm)
    yield "type", (*api.figure(swarm, swarm.kind), *api.omissible(api.private(f", {scale}")))
    yield "status", swarm.status
    yield "damage", api.figure(swarm, f"{swarm.damage} of DUR {swarm.dur}, DR {swarm.dr}")
    yield "penalty", api.figure(swarm, jammed) if jammed else 0
    yield "movement", _movement(table, swarm, scale)
    yield "volume", f"up to {full_volume(table, swarm)} m³"
    yield "lifts", api.figure(swarm, f"up to {table.number('swarms.lift')} g")
    day = api.span(table.seconds("swarms.wear.interval"))
    yield "wear", f"{daily_wear(table, swarm)} every {day}"
    yield "immune to", api.figure(swarm, "wounds, called shots, grappling, knockdown, shock")
    if swarm.hive:
        hive = table.get(swarm.hive, Hive)
        yield "hive", phrase("{hive}", hive=hive) if hive else table.name_of(swarm.hive)
    if swarm.job:
        yield "doing", doing(table, swarm)
    if swarm.status == "active":
        yield "outlook", outlook(table, swarm)
    yield from (each for each in skills(table, swarm).items() if each[0] not in swarm.traits)
    yield from ((f"tangled with {table.name_of(id)}", n) for id, n in swarm.tangled.items())


def _tagged(table: Table, swarm: Swarm) -> Iterator[api.Row]:
    for tag in swarm.tags:
        yield _name_now(table, tag.who, tag.name), f"{tag.place}, {table.clock_face(tag.at)}"


SHEET = (
    api.Rows("Growing", _growing, GrowingSwarm),
    api.Rows("Hive", _hive, Hive, players=True),
    api.Rows("", _fields, Swarm),
    api.Rows("Swarm", _swarm, Swarm),
    api.Rows("Tagged", _tagged, Swarm),
)
