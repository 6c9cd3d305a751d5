"""What the table shows of one thing: its gauges, its stats, and its status and conditions."""

from collections.abc import Collection, Iterable, Sequence

from textual.content import Content

from tracker.commands.preparation import table_columns
from tracker.commands.sheets.sheet import resolved
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Badge
from tracker.engine.events.pools import PoolSpent
from tracker.engine.sheets.fields import field_value, lazy_fields
from tracker.engine.state.pools import Pool
from tracker.engine.state.things import Actor, Character, Thing
from tracker.engine.state.values import spelled
from tracker.engine.stats.resolver import is_numeric
from tracker.engine.time.effects import lasts
from tracker.text import canonical
from tracker.tui.styled_text import (
    ALERT,
    BAD,
    CHANGED,
    EFFECT,
    GOOD,
    NOTHING,
    QUIET,
    WARNING,
    bar,
    right_aligned,
    row,
    styled,
)

HP = "hp"
_LONGEST_TRACK = 10
_LONGEST_HEADING = 6


def chosen_columns(table: Table) -> Sequence[str]:
    """The stats that the table shows for each character."""
    return [name for name in table_columns.chosen_columns(table) if name != HP]


def column_heading(table: Table, name: str) -> str:
    """A stat's name, or a few letters of it."""
    if short := table.ruleset.pool_type(name).short:
        return short
    if len(name) <= _LONGEST_HEADING:
        return name
    rule = table.ruleset.stat_rule(Character, name)
    starts = (short for short in (rule.short if rule else ()) if name.startswith(short))
    *first, last = name.split("-")
    initials = "".join(word[:1] for word in first)
    # defense is def, bashing-soak is b-soak, and wound-threshold is wt.
    cut = name[:3] if not first else f"{initials}-{last}" if len(last) <= 4 else initials + last[0]
    return next(starts, cut)


def is_currency(table: Table, pool: str) -> bool:
    """Whether a rule system runs on this pool, and so has its own event for spending it."""
    return table.ruleset.pool_type(pool).spend is not PoolSpent


def leads(table: Table, pool: str) -> bool:
    """Whether a row shows this pool even if the stats must make way for it."""
    return bool(pool) and (table.ruleset.pool_type(pool).quiet or is_currency(table, pool))


def pool_rank(table: Table, name: str, holders: Iterable[Thing]) -> tuple[bool, int]:
    """A sort key: the systems' currencies, the game's own pools, ammunition, and then the rest."""
    known = list(table.ruleset.pool_types)
    if name in known:
        return not is_currency(table, name), known.index(name)
    weapons = (w for who in holders if isinstance(who, Actor) for w in who.weapons.values())
    return True, len(known) + all(weapon.uses != name for weapon in weapons)


def shown_pools(table: Table, thing: Thing) -> list[str]:
    """Health first, then tracks such as wounds, then the rest by rank."""
    quiet = {name for name in thing.pools if table.ruleset.pool_type(name).quiet}
    held = ((name, pool) for name, pool in thing.pools.items() if not pool.item)
    names = [name for name, pool in held if pool.value or name not in quiet]
    return sorted(names, key=lambda n: (n != HP, n not in quiet, pool_rank(table, n, [thing])))


def health_style(pool: Pool) -> str:
    share = pool.value / pool.max if pool.max else pool.value
    return GOOD if share > 0.5 else WARNING if share > 0.25 else BAD


def has_moved(name: str, thing: Thing, old: Thing | None) -> bool:
    was, now = old.pools.get(name, Pool()) if old else None, thing.pools[name]
    return was is not None and (was.value, was.max) != (now.value, now.max)


def balance(name: str, thing: Thing, old: Thing | None, *, with_max: bool = True) -> Content:
    pool = thing.pools[name]
    return styled(str(pool if with_max else pool.value), CHANGED * has_moved(name, thing, old))


def health_bar(pool: Pool, cells: int) -> Content:
    return bar(pool.value, pool.max, cells, health_style(pool)) if pool.max else styled(" " * cells)


def track(table: Table, name: str, pool: Pool) -> Content:
    """Dots for a pool with a threshold, such as stress: ●●○│○. Nothing for any other."""
    kind = table.ruleset.pool_type(name)
    if not kind.line or (line := kind.line(table)) > _LONGEST_TRACK:
        return NOTHING
    filled = min(pool.value, _LONGEST_TRACK)
    dots = "●" * filled + "○" * (line - filled)
    style = BAD if pool.value >= line else WARNING
    return styled(dots[: line - 1], style) + styled("│", QUIET) + styled(dots[line - 1 :], BAD)


def gauge(table: Table, name: str, thing: Thing, old: Thing | None) -> Content:
    label = styled(table.ruleset.pool_type(name).short or name, QUIET)
    return row(label, track(table, name, thing.pools[name]), balance(name, thing, old), gap=" ")


def pool_cell(
    table: Table, thing: Thing, old: Thing | None, name: str, *, with_max: bool = False
) -> Content:
    if name not in thing.pools:
        return NOTHING
    pool, left = thing.pools[name], balance(name, thing, old, with_max=with_max)
    # As wide as when it is full, so that spending does not move the column.
    full = len(f"{pool.max}/{pool.max}" if with_max else str(pool.max)) if pool.max else 0
    return row(track(table, name, pool), right_aligned(left, full), gap=" ")


def stat_cell(table: Table, thing: Thing, old: Thing | None, name: str) -> Content:
    """Its value now. An arrow marks one that something has raised or lowered."""
    if thing.is_counter(name):
        return pool_cell(table, thing, old, name, with_max=True)
    is_stat = name in thing.traits or name in table.ruleset.stats_of(type(thing))
    if is_stat and is_numeric(table, thing, name) and (found := resolved(table, thing, name)):
        change = found.value - found.base.amount
        arrow = "↑" if change > 0 else "↓" if change else ""
        return styled(f"{arrow}{found.value}", ALERT if change else "")
    value = field_value(lazy_fields(table, thing).get(name))
    return styled(spelled(value)) if value else NOTHING


def conditions(
    table: Table, thing: Thing, old: Thing | None, badges: Sequence[Badge], *, brief: bool
) -> list[Content]:
    """Its status and warnings, and then its effects; if `brief`, without the time left."""
    effects = {canonical(effect.name) for effect in thing.effects.values()}
    urgent = (badge.text for badge in badges if badge.urgent)
    found = [styled(text, ALERT) for text in urgent if canonical(text) not in effects]
    for key, effect in thing.effects.items():
        left = "" if brief else lasts(table, thing, effect)
        is_new = old is not None and old.effects.get(key) != effect
        found.append(
            styled(f"{effect.name} {left}".strip(), f"{EFFECT} {CHANGED * is_new}".strip())
        )
    return found


def extras(
    table: Table, thing: Thing, old: Thing | None, badges: Sequence[Badge], shown: Collection[str]
) -> list[tuple[str, Content]]:
    """Gauges and badges for a row that has room, the most useful first.

    Each gauge comes with its pool's name. The `shown` pools are left out.
    """
    leading: list[tuple[str, Content]] = []
    rest: list[tuple[str, Content]] = []
    for name in shown_pools(table, thing):
        if name not in shown:
            is_early = leads(table, name) or has_moved(name, thing, old)
            (leading if is_early else rest).append((name, gauge(table, name, thing, old)))
    minor = (("", styled(badge.text, QUIET)) for badge in badges if not badge.urgent)
    return [*leading, *minor, *rest]
