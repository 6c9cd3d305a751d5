"""What wounds and traumas take from every test, and from initiative."""

from collections.abc import Iterator

from tracker.api import Modifier, Table, Thing


def modifiers(table: Table, who: Thing) -> Iterator[Modifier]:
    for harm in ("wound", "trauma"):
        pool = f"{harm}s"
        if who.balance(pool) and (felt := who.balance(pool) - ignored(table, who, pool)) > 0:
            yield Modifier("rolls", -felt * table.number(f"eclipse-phase.{harm}.penalty"), pool)
            slowed = felt * table.number(f"eclipse-phase.{harm}.initiative")
            yield Modifier("initiative", -slowed, pool)


def ignored(table: Table, who: Thing, pool: str) -> int:
    """How many wounds or traumas bring no penalty.

    It reads the sheet and its effects itself, since `score` would call `modifiers` again.
    """
    name = f"ignore-{pool}"
    given = (m.amount for e in who.effects.values() for m in e.terms.modifiers if m.stat == name)
    total = sum(n for n in (who.traits.get(name), *given) if isinstance(n, int))
    return max(min(total, table.number("eclipse-phase.most-ignored")), 0)
