"""Whether a roll's working could show a number that was set in secret."""

from tracker.engine.deciding.table import Table
from tracker.engine.state.things import Actor, Thing, weapons_of
from tracker.text import mentions


def is_games_own(table: Table, thing: Thing, key: str) -> bool:
    """Whether the rules know this stat or trait, so that its name is no secret."""
    ruleset, kind = table.ruleset, type(thing)
    return bool(ruleset.stat_rule(kind, key)) or key in ruleset.traits_of(kind)


def unheard_of(table: Table, thing: Thing) -> list[str]:
    """The traits and pools on a sheet whose very names are secret."""
    traits = (key for key, last in thing.secret_traits.items() if not last and key in thing.traits)
    pools = (name for name, pool in thing.pools.items() if pool.secret)
    return [key for key in (*traits, *pools) if not is_games_own(table, thing, key)]


def has_secret_figures(table: Table, thing: Thing) -> bool:
    """A secret trait or pool of the GM's own counts only if a formula on the sheet reads it."""
    weapons = weapons_of(thing).values()
    if table.read_secret_rule or (isinstance(thing, Actor) and any(thing.secret_weapons.values())):
        return True
    secrets = {name: () for name, pool in thing.pools.items() if pool.secret} | thing.secret_traits
    if not secrets:
        return False
    texts = [*thing.traits.values(), *(f"{w.attack} {w.damage} @{w.skill}" for w in weapons)]
    texts += (each.amount for effect in thing.effects.values() for each in effect.terms.modifiers)
    formulas = " ".join(text for text in texts if isinstance(text, str) and "@" in text)
    return any(
        last or is_games_own(table, thing, key) or mentions(formulas, [key])
        for key, last in secrets.items()
    )
