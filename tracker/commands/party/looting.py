"""Taking all that the fallen carry."""

import re
from typing import Annotated

from tracker.commands.party.belongings import (
    apart_from,
    counted_item,
    pass_number,
    pass_weapon,
    seen_by_either,
)
from tracker.commands.party.item_types import (
    Fallen,
)
from tracker.engine.deciding.decision import Decision
from tracker.engine.state.things import Actor, Thing, weapons_of
from tracker.engine.stats.numbers import is_goods, numbers_on
from tracker.errors import Refused
from tracker.language.arguments.things import names_of
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.text import listing, quote

_OF_THE_BODY = (
    r"(?:bite|claw|slam|gore|sting(?:er)?|tail|tentacle|talon|horn|hoof|hooves|beak|fang|tusk|jaw"
    r"|pincer|mandible|wing|fist|punch|kick|unarmed|rake|stomp|butt|slap|breath|spit|gaze|touch)"
    r"(?:e?s)?(?:[- ](?:\d+|strike|attack))?"
)
"""How the name of a natural weapon ends: `bite`, `left claw`, `tail slap`."""


@command(
    "loot",
    "loot Raider-* by=Vex",
    wordings=[
        Wording(
            "loot, plunder, strip, rob",
            "by, from",
            spare="body, bodies, corpse, corpses",
            actor=True,
        )
    ],
    tasks="treasure, body, search",
    players=True,
    doer="by",
    replaceable=True,
)
def loot(
    decision: Decision,
    from_: Annotated[list[Thing], Fallen(Thing)],
    *,
    by: Annotated[Thing, "who takes it all"],
) -> None:
    """Take someone's goods and weapons. Secret ones stay, as do bites and pools that refill."""
    holders = apart_from(from_, [by])
    goods: dict[str, int] = {}
    weapons: list[str] = []
    for holder in holders:
        _loot_one(decision, holder, by, goods, weapons)
    haul = [*(counted_item(count, item) for item, count in goods.items()), *weapons]
    if not haul:
        raise Refused(
            f"There is nothing to take from {names_of(holders)}. What is secret, natural or"
            f" refills needs: give {quote(by.name)} ITEM from={quote(holders[0].name)}"
        )
    what = seen_by_either(decision, [by, *holders], listing(haul, 30))
    decision.reply.headline("{by} takes {what} from {who}", by=by, what=what, who=holders)


def _is_a_score(holder: Thing, name: str) -> bool:
    """Whether it is a plain number that a weapon or a formula on the sheet is worked out from."""
    held = weapons_of(holder).values()
    skills = (part for weapon in held for part in weapon.skill.split("+"))
    written = (*holder.traits.values(), *(f"{w.written_attack} {w.written_damage}" for w in held))
    refers = re.compile(rf"@{re.escape(name)}(?![\w.]|-[^\W\d])", re.I).search
    return name not in holder.pools and (name in skills or any(map(refers, map(str, written))))


def _loot_one(
    decision: Decision, holder: Thing, by: Thing, goods: dict[str, int], weapons: list[str]
) -> None:
    """Add what is taken to `goods` and `weapons`, and tell the GM what is left."""
    left = [each.name for each in decision.carried_by(holder.id)]
    for item, count in numbers_on(holder).items():
        if count <= 0 or not is_goods(decision, holder, item):
            continue
        pool, own = holder.pools.get(item), decision.fresh(by).pools.get(item)
        if pool and (pool.reset or (pool.regen and not str(pool.regen[0]).startswith("-"))):
            left.append(f"{item} (refills)")
        elif _is_a_score(holder, item):
            left.append(f"{item} (a score)")
        elif holder.is_secret(item):
            left.append(f"{item} (secret)")
        else:
            fits = count if own is None or own.room is None else min(count, own.room)
            left += [f"{count - fits} {item} (no room)"] * (fits < count)
            if fits:
                goods[item] = goods.get(item, 0) + pass_number(decision, holder, by, item, fits)
    for key, weapon in weapons_of(holder).items():
        if isinstance(holder, Actor) and key in holder.secret_weapons:
            left.append(f"{weapon.name} (secret)")
        elif re.search(rf"\b{_OF_THE_BODY}$", key):
            left.append(f"{weapon.name} (natural)")
        elif isinstance(by, Actor):
            weapons.append(pass_weapon(decision, holder, by, key))
        else:
            left.append(weapon.name)
    if left:
        decision.reply.advise(f"Left on {holder.name}: {listing(left)}")
