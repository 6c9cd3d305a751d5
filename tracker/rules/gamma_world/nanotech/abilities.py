"""The six ability scores, their modifiers, and what raises or lowers them."""

from collections.abc import Iterator
from functools import partial

from tracker import api
from tracker.api import Actor, Decision, Table, Thing, phrase, pools

ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
MAPPED_SKILLS = ("survival", "navigate")

LOSSES = {f"{each}-{what}": each for what in ("drain", "damage") for each in ABILITIES}
"""The pools that count ability drain and damage, each with the ability that it lowers."""

DAMAGE_POOLS = tuple(pool for pool in LOSSES if pool.endswith("-damage"))


def _modifier_formula(ability: str, table: Table, who: Thing) -> str:
    # A score that the sheet lacks is taken to be even, so only changes to it count.
    return f"(@{ability}-10)/2" if ability in who.traits else f"@{ability}/2"


STATS = tuple(
    api.StatRule(f"{ability}-mod", partial(_modifier_formula, ability), derived=True)
    for ability in ABILITIES
)

POOLS = tuple(api.PoolType(name, on_demand=True, quiet=True) for name in LOSSES)


def damage_kinds() -> Iterator[api.DamageKind]:
    """Such as `str` and `str-drain`, which may also be written `strength` and `strength-drain`."""
    for pool in LOSSES:
        yield api.DamageKind(pool.removesuffix("-damage"), meets_armour=False)
    for ending in ("", "-drain"):
        for short, long in ABILITIES.items():
            yield api.DamageKind(long + ending, same_as=short + ending, meets_armour=False)


def modifiers(table: Table, who: Thing) -> Iterator[api.Modifier]:
    """Drain and damage lower a score, as far as 0."""
    # Every stat comes through here, and most sheets have lost nothing.
    if LOSSES.keys().isdisjoint(who.pools):
        return
    taken = dict.fromkeys(ABILITIES, 0)
    for pool, ability in LOSSES.items():
        if lost := who.balance(pool):
            if isinstance(whole := who.traits.get(ability), int):
                lost = min(lost, max(whole - taken[ability], 0))
            taken[ability] += lost
            yield api.Modifier(ability, -lost, pool)


def take_damage(decision: Decision, who: Thing, damage: api.Damage) -> api.Damage | None:
    """Damage of a kind such as `con` or `str-drain` comes off that score."""
    pool = damage.kind if damage.kind.endswith("-drain") else f"{damage.kind}-damage"
    if pool not in LOSSES or not isinstance(who, Actor):
        return damage
    lower(decision, who, pool, damage.amount, damage.reason)
    return None


def lower(decision: Decision, who: Actor, pool: str, amount: int, reason: str | api.Words) -> None:
    """Ability damage or drain, in a pool such as `str-damage`."""
    who = decision.fresh(who)
    before, ability = decision.status_of(who), LOSSES.get(pool, "")
    lacks = any(api.is_blank(who.traits.get(name)) for name in ("con", ability))
    if lacks or decision.ruleset.immunity_among(who, "ability", "ability-damage"):
        decision.reply.say("{who} takes no ability damage", who=who)
        return
    if pool not in who.pools:
        pools.open_pool(decision, who, pool, 0, None)
    pools.gain(decision, who, pool, amount, reason, api.Heading.DAMAGE)
    was_down, who = who.down, decision.fresh(who)
    now = api.score(decision, who, ability) if ability in who.traits else None
    if now is not None:
        decision.reply.say("{who}'s {ability} is {now}", who=who, ability=ability, now=now)
    # If a player's character fell, the loss of hit points has raised the alert.
    is_told = who.is_player and who.down and not was_down
    if (status := decision.status_of(who)) != before and not is_told:
        tell = decision.reply.interrupt if decision.is_players(who) else decision.reply.say
        tell("{who} is {status}", who=who, status=api.public(status.name))
    elif status.acts and now is not None and now <= 0:
        # The campaign has no game to say what follows.
        fate = "dead" if ability == "con" else "helpless"
        sentence = f"{who.name}'s {ability} is 0, which leaves them {fate}"
        decision.reply.ask_ruling(sentence, stops_wait=decision.is_players(who))


def schedule(table: Table, who: Thing) -> Iterator[api.Routine]:
    """Ability damage heals by itself, unless the game heals it by rests. Drain never does."""
    damaged = [pool for pool in DAMAGE_POOLS if pool in who.pools and who.balance(pool) > 0]
    if not damaged or table.rule("nanotech.ability-damage.interval") is None:
        return
    if table.is_dead(who):
        return
    period = table.seconds("nanotech.ability-damage.interval")
    for pool in damaged:
        label = phrase("{who} heals 1 {pool}", who=who, pool=pool)
        heal, left = partial(_heal, pool), who.balance(pool)
        yield api.Routine(f"heal:{pool}", period, label, heal, merges=True, needed=left)


def _heal(pool: str, decision: Decision, who: Thing, times: int) -> None:
    pools.post(decision, who, pool, -min(times, who.balance(pool)), api.Heading.HEALING, "recovery")
