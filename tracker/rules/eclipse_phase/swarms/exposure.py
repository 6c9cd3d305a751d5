"""What being out does to a swarm: daily wear, wind, heat, and spreading too thin."""

from collections.abc import Iterator

from tracker.api import Decision, Due, Need, Routine, Table, Value, phrase, quote
from tracker.rules.eclipse_phase.swarms.fixed_damage import roll_rule
from tracker.rules.eclipse_phase.swarms.harm import wear_down
from tracker.rules.eclipse_phase.swarms.state import Swarm, SwarmWeathered


def full_volume(table: Table, swarm: Swarm) -> int:
    """The most cubic metres that it fills and still works as one."""
    return table.number("swarms.unit.volume") * swarm.dur // table.number("swarms.unit.dur")


def is_attenuated(table: Table, swarm: Swarm) -> bool:
    volume = swarm.traits.get("volume")
    return swarm.out and isinstance(volume, int) and volume > full_volume(table, swarm)


def spread_thin(table: Table, swarm: Swarm) -> Iterator[Need]:
    """An attenuated swarm waits for the GM to say how much that hinders it."""
    if is_attenuated(table, swarm) and not swarm.down and "attenuation" not in swarm.traits:
        text = f"{swarm.name} is spread past {full_volume(table, swarm)} m³, and needs a penalty"
        yield Need(text, f"set {quote(swarm.name)} attenuation=10")


def weather(table: Table, swarm: Swarm, trait: str) -> Value:
    """The swarm's own wind, temperature or medium, or else that of its place."""
    return swarm.traits[trait] if trait in swarm.traits else table.place_of(swarm).traits.get(trait)


def _above_limit(table: Table, swarm: Swarm, trait: str, rule: str) -> bool:
    value = weather(table, swarm, trait) if swarm.out else None
    return isinstance(value, int) and value > table.number(rule)


def in_wind(table: Table, swarm: Swarm) -> bool:
    return _above_limit(table, swarm, "wind", "swarms.wind.limit")


def in_heat(table: Table, swarm: Swarm) -> bool:
    return _above_limit(table, swarm, "temperature", "swarms.heat.limit")


def remind_of_heat(decision: Decision, swarm: Swarm) -> None:
    if in_heat(decision, swarm) and swarm.status != "destroyed":
        decision.reply.ask_ruling(f"{swarm.name} is in heat that may harm or stop it: you decide")


def daily_wear(table: Table, swarm: Swarm) -> int:
    return table.number(f"swarms.wear.{table.trait(swarm, 'environment')}")


def schedule(table: Table, swarm: Swarm) -> Iterator[Due | Routine]:
    if not swarm.out:
        return
    label = phrase("{who} loses {amount} to wear", who=swarm, amount=daily_wear(table, swarm))
    yield Due.at("wear", swarm.wear, label, _wear)
    if in_wind(table, swarm):
        label = phrase("{who} is torn by the wind", who=swarm)
        yield Routine("wind", table.round_length, label, _suffer_wind)


def _wear(decision: Decision, swarm: Swarm) -> None:
    decision.emit(swarm, SwarmWeathered(decision.now + decision.seconds("swarms.wear.interval")))
    wear_down(decision, swarm, daily_wear(decision, swarm), "attrition")
    remind_of_heat(decision, decision.fresh(swarm))


def _suffer_wind(decision: Decision, swarm: Swarm, times: int) -> None:
    amount = roll_rule(decision, "swarms.wind.damage", "Wind", swarm)
    wear_down(decision, swarm, amount, "wind")
