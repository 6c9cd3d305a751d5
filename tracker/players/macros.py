"""What a macro that is open to players must not give away."""

from tracker.core.state import RULES, Thing
from tracker.core.table import Table
from tracker.language.secret_marks import unknown_names
from tracker.record import replace
from tracker.systems.house.state import definitions
from tracker.text import canonical, mentions


def unknown_names_used(real: Table, macro: str, named: list[Thing]) -> set[str]:
    """The names, unknown to players, that it needs: in its own lines, or of those it is aimed at.

    Its lines include those of the macros, and the rows of the tables, that it uses.
    """
    defined = definitions(real.house_rules)
    unused = {
        **{key: " ".join(row.text for row in each.rows) for key, each in defined.tables.items()},
        **{key: each.lines for key, each in defined.macros.items()},
    }
    text = unused.pop(canonical(macro), "")
    while key := mentions(text, unused):
        text += f" {unused.pop(key)}"
    text = " ".join([text, *(real.name_of(thing.id) for thing in named)])
    return {name for name in unknown_names(real) if mentions(text, [name])}


def with_known_triggers(table: Table, known: Table) -> Table:
    """The table less its secret triggers, which must not decide whether a line waits."""
    triggers = definitions(known.house_rules).triggers
    rules = table.house_rules.with_part(replace(definitions(table.house_rules), triggers=triggers))
    return Table(table.catalog, {**table.states, RULES: rules})
