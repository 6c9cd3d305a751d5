"""The pieces of a thing's row: gauges, effects and badges, each from roomy to terse."""

from collections.abc import Sequence

from textual.content import Content

from tracker.core import views
from tracker.core.effects import lasts
from tracker.core.events.pools import PoolSpent
from tracker.core.hooks import PoolType
from tracker.core.state import Pool, Thing
from tracker.core.table import Table
from tracker.tui.styled_text import ALERT, BAD, CHANGED, EFFECT, GOOD, QUIET, WARNING, bar, ink, row

ROOMY, SNUG, TIGHT = range(3)
_BAR_CELLS = {ROOMY: 8, SNUG: 5, TIGHT: 0}
_LONGEST_TRACK = 10

Chip = tuple[Content, int]
"""A piece, and its priority: where a row must be cut, the highest numbers go first."""


def _is_currency(kind: PoolType) -> bool:
    """Whether a rule system runs on this pool, and so has its own event for spending it."""
    return kind.spend is not PoolSpent


def shown_pools(table: Table, thing: Thing) -> list[tuple[str, Pool]]:
    """Health first, then the systems' own currencies, then the rest."""
    kinds = {name: table.ruleset.pool_type(name) for name in thing.pools}
    pools = [
        (name, pool) for name, pool in thing.pools.items() if pool.value or not kinds[name].quiet
    ]
    return sorted(
        pools,
        key=lambda pair: (not kinds[pair[0]].allows_negative, not _is_currency(kinds[pair[0]])),
    )


def gauge(
    table: Table, name: str, pool: Pool, old: Pool | None, size: int, *, first: bool
) -> Content:
    kind = table.ruleset.pool_type(name)
    changed = old is not None and (old.value, old.max) != (pool.value, pool.max)
    figures = ink(str(pool), CHANGED if changed else "")
    # The first gauge keeps its bar however tight the row, so that bars line up down the table.
    cells = _BAR_CELLS[min(size, SNUG) if first else size]
    picture = ink("")
    if kind.line and (line := kind.line(table)) <= _LONGEST_TRACK:
        style = BAD if pool.value >= line else WARNING
        filled = min(pool.value, _LONGEST_TRACK)
        dots = "●" * filled + "○" * (line - filled)
        picture = ink(dots[: line - 1], style) + ink("│", QUIET) + ink(dots[line - 1 :], BAD)
    elif pool.max is not None and cells:
        share = pool.value / pool.max if pool.max else 0
        health = GOOD if share > 0.5 else WARNING if share > 0.25 else BAD
        picture = bar(
            pool.value, pool.max, cells, health if kind.allows_negative else "$text-primary"
        )
    label = name if size == ROOMY and not (first and kind.allows_negative) else kind.short or name
    return row(ink(label, QUIET), picture, figures, gap=" ")


def effects(table: Table, thing: Thing, old: Thing | None, size: int) -> list[Content]:
    return [
        ink(
            views.effect_label(table, thing, effect)
            if size == ROOMY
            else f"{effect.name} {lasts(table, thing, effect)}".strip(),
            f"{EFFECT} {CHANGED}" if old and old.effects.get(key) != effect else EFFECT,
        )
        for key, effect in thing.effects.items()
    ]


def chips(table: Table, thing: Thing, before: Table | None, size: int) -> Sequence[Chip]:
    old = before.get(thing.id, Thing) if before else None
    found: list[Chip] = []
    for place, (name, pool) in enumerate(shown_pools(table, thing)):
        was = old.pools.get(name, Pool()) if old else None
        moved = was is not None and was.value != pool.value
        kind = table.ruleset.pool_type(name)
        leads = kind.quiet or (place == 1 and _is_currency(kind))
        priority = 0 if place == 0 else 2 if moved else 3 if leads else 6
        found.append((gauge(table, name, pool, was, size, first=place == 0), priority))
    found += ((each, 4) for each in effects(table, thing, old, size))
    for badge in views.badges(table, thing):
        found.append((ink(badge.text, ALERT), 1) if badge.urgent else (ink(badge.text, QUIET), 5))
    return found
