"""Filling the pool that a weapon uses."""

from typing import Annotated

from tracker.commands.combat.attacks import whoever_is_to_act
from tracker.commands.left_out import tell_left_out
from tracker.engine.deciding.decision import Decision
from tracker.engine.events.pools import Heading
from tracker.engine.replies.phrases import figure, omissible, public
from tracker.engine.state.things import Actor
from tracker.engine.state.weapons import Weapon
from tracker.engine.stats import pools
from tracker.errors import Refused
from tracker.language.arguments.pools_and_effects import APool
from tracker.language.attack_arguments import WeaponName
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.text import listing, quote


@command(
    "reload",
    "reload Vex",
    "reload Vex rifle",
    wordings=[
        Wording("reload, load", needs="who", actor=True, spare="ammo, weapon, gun"),
        Wording("refill, full, max, reset", needs="who", also="ammo", spare="to", actor=True),
    ],
    tasks="ammo, ammunition, bullets, magazine, empty",
    players=True,
    replaceable=True,
)
def reload(
    decision: Decision,
    who: Annotated[list[Actor] | None, "if not whoever is to act"] = None,
    weapon: Annotated[str, WeaponName(), "if they have several that use a pool"] = "",
    *,
    from_: Annotated[APool, "an item of theirs to take the rounds from"] = "",
) -> None:
    """Fill the pool that a weapon uses. With from= it takes what it needs, or what there is."""
    who = who or whoever_is_to_act(decision, "Who reloads? Outside a fight, write: reload WHO")
    armed = [each for each in who if _fed(each, weapon)] or who
    loaded = [(each, _weapon(each, weapon)) for each in armed]
    short = [(each, gun) for each, gun in loaded if _room(decision, each, gun)]
    if not short:
        raise Refused(f"{armed[0].name}'s {loaded[0][1].name} is full.")
    tell_left_out(decision, who, [each for each, _ in short], "has nothing to reload")
    for holder, gun in short:
        amount, reason = _room(decision, holder, gun), f"reloading {gun.name}"
        if from_:
            if from_ == gun.uses:
                raise Refused(f"{gun.name} uses {from_}. Name another item, or leave from= out.")
            if (stock := pools.pool_of(decision, holder, from_).value) <= 0:
                raise Refused(f"{holder.name} has no {from_} left.")
            amount = min(amount, stock)
            pools.spend(decision, holder, from_, amount, reason)
        pools.post(decision, holder, gun.uses, amount, Heading.GAINED, reason)
    first, gun = short[0]
    decision.reply.headline(
        "{who} {reloads}{weapon}",
        who=[holder for holder, _ in short],
        reloads=public("reloads" if len(short) == 1 else "reload"),
        weapon=omissible(figure(first, f" {gun.name}")) if len(short) == 1 else (),
    )


def _fed(holder: Actor, name: str) -> dict[str, Weapon]:
    """Their weapons that use a pool; with a name, only that one."""
    return {key: each for key, each in holder.weapons.items() if each.uses and name in ("", key)}


def _weapon(holder: Actor, name: str) -> Weapon:
    """The one named; or else the one last used, or the only one, that uses a pool."""
    if name and name not in holder.weapons:
        raise Refused.unknown(f"weapon of {holder.name} called", name, holder.weapons)
    if not (fed := _fed(holder, name)):
        raise Refused(
            f"{holder.name} has no {name or 'weapon'} that uses a pool."
            f" First: weapon {quote(holder.name)} {quote(name or 'NAME')} uses=ammo"
        )
    if holder.last_weapon not in fed and len({each.uses for each in fed.values()}) > 1:
        raise Refused.missing(f"Which of {holder.name}'s weapons? Name one: {listing(fed)}.")
    return fed.get(holder.last_weapon) or next(iter(fed.values()))


def _room(decision: Decision, holder: Actor, weapon: Weapon) -> int:
    if weapon.uses in decision.ruleset.pool_types:
        decision.require(False, f"{weapon.uses} comes back by the game's rules, not by reloading.")
    room = pools.pool_of(decision, holder, weapon.uses).room
    if room is None:
        raise Refused(
            f"{holder.name}'s {weapon.uses} has no maximum to fill to."
            f" First: pool {quote(holder.name)} {quote(weapon.uses)} max=N"
        )
    return room
