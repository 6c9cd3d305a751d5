"""A weapon or a power as text, and how those on a sheet have changed."""

from collections.abc import Iterator

from tracker.engine.state.durations import span
from tracker.engine.state.powers import Power
from tracker.engine.state.things import Thing, powers_of, weapons_of
from tracker.engine.state.weapons import Weapon
from tracker.engine.stats.effect_terms import spelled_terms
from tracker.text import quote


def power_options(power: Power) -> str:
    """The rest of its `power` line, after its name."""
    words = (
        f"cost={power.cost}",
        power.uses and f"uses={quote(power.uses)}",
        f"upkeep={quote(span(power.upkeep))}" * bool(power.upkeep),
        "maintained" * power.maintained,
        f"lasts={quote(span(power.lasts))}" * bool(power.lasts),
        spelled_terms(power.terms),
        "secret" * power.secret,
    )
    return " ".join(filter(None, words))


def weapon_terms(weapon: Weapon) -> str:
    spent = f"{weapon.cost} {weapon.uses}" if weapon.cost > 1 else weapon.uses
    pieces = (
        f"{weapon.skill} {weapon.written_attack or ''}".strip(),
        f"{weapon.written_damage} {weapon.kind}".strip(),
        weapon.written_crit and f"crit {weapon.written_crit}",
        f"range {weapon.range}" if weapon.range else weapon.ranged and "ranged",
        weapon.thrown and "thrown",
        "/".join(weapon.modes),
        weapon.ap and "armour-piercing",
        spent and f"uses {spent}",
    )
    return ", ".join(piece for piece in pieces if isinstance(piece, str) and piece)


def weapon_options(weapon: Weapon) -> str:
    """The rest of its `weapon` line, after its name."""
    options = {
        "attack": weapon.written_attack,
        "damage": weapon.written_damage,
        "skill": weapon.skill,
        "kind": weapon.kind,
        "crit": weapon.written_crit,
        "uses": weapon.uses,
        "cost": weapon.cost if weapon.cost != 1 else None,
        "range": weapon.range,
        "modes": "/".join(weapon.modes),
    }
    flags = {"ranged": weapon.ranged, "thrown": weapon.thrown, "ap": weapon.ap}
    words = [f"{key}={quote(str(value))}" for key, value in options.items() if value]
    return " ".join([*words, *(flag for flag, is_on in flags.items() if is_on)])


def changed_weapons_and_powers(was: Thing, now: Thing) -> Iterator[str]:
    """Such as `rifle 2d8 → none`."""
    old, new = _described(was), _described(now)
    for key, (name, _) in (old | new).items():
        if old.get(key) != new.get(key):
            sides = (side[key][1] if key in side else "none" for side in (old, new))
            yield f"{name} {' → '.join(sides)}"


def _described(thing: Thing) -> dict[tuple[str, str], tuple[str, str]]:
    weapons, powers = weapons_of(thing).items(), powers_of(thing).items()
    return {
        **{("weapon", key): (each.name, weapon_terms(each)) for key, each in weapons},
        **{("power", key): (each.name, power_options(each)) for key, each in powers},
    }
