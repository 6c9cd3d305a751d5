"""Listing a campaign's definitions, and removing them."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from tracker.commands.definitions.as_lines import KINDS, all_definitions
from tracker.commands.definitions.kept_lines import Keeper, in_definitions, on_things
from tracker.commands.definitions.state import Forgotten
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.declarations.display import Rows
from tracker.engine.state.things import Timer
from tracker.engine.stats.option_terms import option_rows
from tracker.errors import Refused
from tracker.language.arguments.basic import ArgumentType, Choice, Earlier, Suggestion
from tracker.language.declarations.commands import Mode, command
from tracker.language.script_checks import check_script
from tracker.text import canonical, counted, quote, slug


@command("definitions", "definitions", mode=Mode.LOOK)
def list_definitions(decision: Decision) -> None:
    """List your macros, triggers, tables, conditions and options, as the lines that made them."""
    decision.reply.value = lines = [each.line for each in all_definitions(decision)]
    decision.reply.answer(counted(len(lines), "definition"))
    decision.reply.advise(*lines)


SHEET = [
    Rows("When it fires", lambda _, timer: [("runs", timer.lines)] if timer.lines else [], Timer)
]


class DefinitionName(ArgumentType):
    about = "one of your macros, triggers, tables, conditions or options"

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return (Suggestion(quote(each.name), each.kind) for each in all_definitions(table))


@command("forget", "forget Weather", applies=lambda table: next(all_definitions(table), None))
def forget(
    decision: Decision,
    name: Annotated[str, DefinitionName()],
    kind: Annotated[str, Choice("kind", KINDS), "which, if several have the name"] = "",
) -> None:
    """Remove a macro, a trigger, a table, a condition or an option. What it has done stays."""
    known = [each for each in all_definitions(decision) if kind in ("", each.kind)]
    found = [e for e in known if e.key == (slug if e.kind == "condition" else canonical)(name)]
    # An option has a definition for each of its values.
    found = list({each.kind: each for each in found}.values())
    if not found and canonical(name) in decision.house_rules.aliases:
        raise Refused(f"{name} is an alias. Write: unalias {name}")
    if not found and slug(name) in decision.condition_names() and kind in ("", "condition"):
        raise Refused(f"{name} is one of the game's conditions. Define your own to replace it.")
    if not found and slug(name) in option_rows(decision.ruleset, decision.house_rules):
        raise Refused(f"{name} is one of the game's options. Define your own to replace it.")
    if not found:
        raise Refused.unknown(kind or "definition", name, (each.name for each in known))
    if len(found) > 1:
        ways = " or ".join(f"forget {quote(name)} {each.kind}" for each in found)
        raise Refused(f"Which {name}? Write {ways}.")
    faulty = dict(faults(decision, _possible_users(decision, name)))
    decision.emit(decision.house_rules, Forgotten(found[0].kind, found[0].key))
    decision.reply.answer(f"Forgot the {found[0].kind} {found[0].name}")
    for what, refusal in faults(decision, _possible_users(decision, name)):
        if what not in faulty:
            decision.reply.ask_ruling(f"The {what} can no longer run. {refusal}")


def faults(decision: Decision, keepers: Iterable[Keeper]) -> Iterator[tuple[str, Refused]]:
    """Each whose lines would now be refused, such as for a macro that has gone."""
    for each in keepers:
        try:
            for text in each.lines.values():
                check_script(decision, text, each.parameters)
        except Refused as refusal:
            yield each.what, refusal


def _possible_users(table: Table, name: str) -> Iterator[Keeper]:
    """Those whose lines hold this name, or an alias that does."""
    words = [canonical(name)]
    words += (a for a, line in table.house_rules.aliases.items() if words[0] in canonical(line))
    for each in (*in_definitions(table), *on_things(table)):
        if any(word in text.casefold() for text in each.lines.values() for word in words):
            yield each
