"""A campaign's definitions, written back as the lines that make them."""

from collections.abc import Iterator

from tracker.commands.definitions.state import Macro, RandomTable, TableRow, Trigger, definitions
from tracker.engine.deciding.table import Table
from tracker.engine.stats.effect_terms import spelled_terms
from tracker.language.registry import Definition
from tracker.language.words import in_quotes
from tracker.text import quote

KINDS = ("table", "condition", "option", "macro", "trigger")


def all_definitions(table: Table) -> Iterator[Definition]:
    own = definitions(table.house_rules)
    for key, random_table in own.tables.items():
        yield Definition("table", key, random_table.name, table_line(random_table))
    for key, terms in table.house_rules.conditions.items():
        yield Definition("condition", key, key, f"condition {_name(key)} {spelled_terms(terms)}")
    for key, text in table.house_rules.options.items():
        name = key.split(".")[0]
        yield Definition("option", name, name, f"option {key.replace('.', ' ')} {text}")
    for key, macro in own.macros.items():
        yield Definition("macro", key, macro.name, macro_line(macro))
    for key, trigger in own.triggers.items():
        yield Definition("trigger", key, trigger.name, trigger_line(trigger))


def macro_line(macro: Macro) -> str:
    flags = ["players"] * macro.players + ["secret"] * macro.secret
    head = " ".join(["macro", macro.name, *(f"${each}" for each in macro.parameters), *flags])
    return f"{head}: {macro.lines}"


def trigger_line(trigger: Trigger) -> str:
    who, secret = ",".join(map(_name, trigger.who)), " secret" * trigger.secret
    head = f"when {_name(trigger.name)} {who} {_name(trigger.pool)} {threshold(trigger)}{secret}"
    return f"{head}: {trigger.lines}"


def threshold(trigger: Trigger) -> str:
    return f"{'>=' if trigger.rising else '<='}{trigger.level}"


def table_line(table: RandomTable) -> str:
    rows = " ".join(f"{totals(row)}={in_quotes(row.text)}" for row in table.rows)
    return f"table {_name(table.name)} {quote(table.dice)} {rows}{' secret' * table.secret}"


def totals(row: TableRow) -> str:
    if row.high is None:
        return f"{row.low}+"
    return str(row.low) if row.low == row.high else f"{row.low}-{row.high}"


def _name(name: str) -> str:
    needs_quotes = quote(name) != name or ":" in name or name.lower() == "secret"
    return in_quotes(name) if needs_quotes else name
