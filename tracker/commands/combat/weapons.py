"""Giving someone a weapon."""

from typing import Annotated

from tracker.engine.checks.attacks import attack_bonus
from tracker.engine.deciding.decision import Decision
from tracker.engine.events.things import Armed
from tracker.engine.sheets.weapons_and_powers import weapon_terms
from tracker.engine.state.things import Actor
from tracker.engine.state.weapons import Weapon
from tracker.engine.stats.book_notation import Critical, PrintedDamage, with_attack, with_critical
from tracker.engine.stats.numbers import numbers_on
from tracker.errors import Refused
from tracker.language.arguments.basic import KindOfDamage, Label, Number
from tracker.language.arguments.pools_and_effects import APool
from tracker.language.arguments.stats import StatName
from tracker.language.arguments.things import Several, names_of
from tracker.language.attack_arguments import (
    CriticalType,
    Distance,
    FiringModes,
    Formula,
    PrintedDamageType,
)
from tracker.language.declarations.commands import command
from tracker.language.registry import registry_of
from tracker.structs import replace
from tracker.text import canonical, quote

_MOST_USUAL_MULTIPLIER = 4
_NONE = "none"


@command(
    "weapon",
    "weapon Vex rifle attack=+7 damage=2d10 ranged uses=ammo",
    "weapon Vex sword attack=+9/+4 damage=1d8+2/19-20 plus 1d6 fire",
    "weapon Raider-* club damage=1d6+@str-mod crit=19",
    tasks="ammo, gun, sword",
)
def weapon(
    decision: Decision,
    who: Annotated[list[Actor], Several(Actor, prepared=True)],
    name: Annotated[str, Label("rifle", "knife", single=True)],
    *,
    damage: Annotated[PrintedDamage | None, PrintedDamageType()] = None,
    attack: Annotated[Formula | None, "the whole attack bonus, or several: +9/+4"] = None,
    skill: Annotated[str, StatName(), "what an attack with it checks"] = "",
    kind: KindOfDamage = "",
    crit: Annotated[
        Critical | None, CriticalType(), "what threatens, and any multiplier: 19-20/x3"
    ] = None,
    uses: Annotated[APool, "a pool that each attack spends from"] = "",
    cost: Annotated[int | None, Number(least=1), "how much it spends, if not 1"] = None,
    range: Annotated[int | None, Distance(least=1), "its range, which makes it ranged"] = None,
    modes: Annotated[tuple[str, ...], FiringModes()] = (),
    ranged: Annotated[bool, "it is shot or thrown"] = False,
    thrown: Annotated[bool, "it is thrown, which makes it ranged"] = False,
    ap: Annotated[bool, "armour-piercing"] = False,
) -> None:
    """Give someone a weapon.

    Naming one again with damage= replaces it. Without damage=, only what you give is changed,
    and none takes away its uses=, skill= or kind=.
    """
    game = registry_of(decision).game
    uses = uses or (game.cost_pool if cost and game else "")
    given = {"skill": skill, "kind": kind, "uses": uses, "cost": cost, "ap": ap, "modes": modes}
    given |= {"ranged": bool(ranged or range or thrown), "range": range, "thrown": thrown}
    changes = {key: "" if value == _NONE else value for key, value in given.items() if value}
    for holder in who:
        old = (
            _new_weapon(name, damage, kind, crit) if damage else holder.weapons.get(canonical(name))
        )
        if old is None:
            raise Refused(
                "A new weapon needs its damage:"
                f" weapon {quote(holder.name)} {quote(name)} damage=1d8"
            )
        new = replace(old, **changes)
        new = with_attack(new, attack) if attack else new
        new = with_critical(new, crit) if crit else new
        if cost and not new.uses:
            raise Refused("cost= needs a pool to pay from. Add uses=POOL.")
        decision.emit(holder, Armed(canonical(name), new))
        if new.ap and game and "ap" not in game.options:
            decision.reply.advise(
                f"ap on {holder.name}'s {new.name} changes no number in this game"
            )
    decision.reply.answer(f"{names_of(who)}: {name}, {weapon_terms(new)}")
    if damage and (replaced := holder.weapons.get(canonical(name), new)) != new:
        decision.reply.advise(f"It replaces {replaced.name}, {weapon_terms(replaced)}")
    for other in damage.others if damage else ():
        decision.reply.advise(f"plus {other} has no dice, so it changes no number and is not kept")
    if ranged and (range or thrown):
        decision.reply.no_effect("ranged", "range= or thrown says so already")
    if new.further and attack:
        decision.reply.advise(f"An attack rolls with {new.attack}. For all of them, add full")
    if crit and crit.threat and crit.threat <= _MOST_USUAL_MULTIPLIER:
        decision.reply.advise(
            f"It threatens on {crit.threat} or more. For a multiplier, write crit=x{crit.threat}"
        )
    if new.attack and new.skill and game and game.attack_rating is attack_bonus:
        decision.reply.advise("attack= is the whole bonus, so skill= changes no number")
    if changes.get("uses") and (lacking := [each for each in who if each.number(uses) is None]):
        _check_ammunition(decision, lacking[0], uses)


def _new_weapon(name: str, damage: PrintedDamage, kind: str, crit: Critical | None) -> Weapon:
    if kind and damage.kind not in ("", kind):
        raise Refused(f"The damage is {damage.kind}, and kind= says {kind}. Give it once.")
    pairs = zip(crit or (), damage.critical, strict=False)
    if any(one and other and one != other for one, other in pairs):
        raise Refused("damage= and crit= give different criticals. Give it once.")
    new = Weapon(name, damage.dice, kind=damage.kind, plus=damage.plus)
    return with_critical(new, damage.critical)


def _check_ammunition(decision: Decision, holder: Actor, pool: str) -> None:
    """A weapon may come before its pool, but a slip is caught now and not in mid-fight."""
    decision.check_spelling(f"pool on {holder.name} called", pool, numbers_on(holder))
    if not decision.ruleset.pool_type(pool).on_demand:
        decision.reply.advise(
            f"{holder.name} has no {pool} yet. Write: pool {quote(holder.name)} {quote(pool)} N"
        )
