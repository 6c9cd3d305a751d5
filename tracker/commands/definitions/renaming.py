"""Kept lines, and the formulas in terms, follow a thing to its new name."""

import re
from functools import partial

from tracker.commands.definitions.kept_lines import in_definitions, on_things
from tracker.commands.definitions.macros import MacroArgument
from tracker.commands.definitions.options import option_text
from tracker.commands.definitions.state import Macro, TriggerDefined, definitions
from tracker.commands.sheets.formulas import with_owner
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.events.story import AliasDefined, OptionDefined
from tracker.engine.events.things import Renamed
from tracker.engine.state.effects import Terms
from tracker.engine.state.things import Thing
from tracker.engine.stats.effect_terms import term_pairs
from tracker.errors import Refused
from tracker.language.arguments.things import One
from tracker.structs import replace
from tracker.text import canonical, quote

_STAND_IN = "renamed_thing"


def on_renamed(decision: Decision, thing: Thing, event: Renamed) -> None:
    old = decision.before.get(thing.id, Thing)
    if old is None:
        return
    rules, follow = decision.house_rules, partial(with_owner, old=old.name, new=event.name)
    for trigger in definitions(rules).triggers.values():
        who = tuple(event.name if canonical(n) == canonical(old.name) else n for n in trigger.who)
        if who != trigger.who:
            decision.emit(rules, TriggerDefined(replace(trigger, who=who)))
    for each in (*in_definitions(decision), *on_things(decision)):
        lines = {
            field: with_name(decision, text, each.parameters, old.name, event.name)
            for field, text in each.lines.items()
        }
        record = replace(each.record, **lines)
        if isinstance(record, Terms):
            modifiers = (replace(m, amount=follow(m.amount)) for m in record.modifiers)
            record = replace(record, modifiers=tuple(modifiers))
        if record != each.record:
            decision.emit(each.holder, each.stored(record))
    for key, text in rules.options.items():
        terms = list(term_pairs(text))
        if (renamed := [(term, follow(value)) for term, value in terms]) != terms:
            decision.emit(rules, OptionDefined(key, option_text(renamed)))
    for alias, start in rules.aliases.items():
        if (line := with_name(decision, start, (), old.name, event.name)) != start:
            decision.emit(rules, AliasDefined(alias, line))


def with_name(table: Table, lines: str, parameters: tuple[str, ...], old: str, new: str) -> str:
    """The lines with the new name wherever the old one names a thing, and is not a stat or text."""
    name = re.escape(old)
    spelled = re.compile(rf"""["“]{name}["”]|(?<![\w$'{{-]){name}(?![\w'*-])""", re.I)
    written = quote(new) if re.fullmatch(r"[\w' -]+", new) else f'"{new}"'
    for found in reversed(list(spelled.finditer(lines))):
        before, after = lines[: found.start()], lines[found.end() :]
        if before.endswith("@"):
            is_name = after.startswith(".")
        else:
            is_name = _names_a_thing(table, f"{before}${{{_STAND_IN}}}{after}", parameters)
        if is_name:
            lines = before + written + after
    return lines


def _names_a_thing(table: Table, lines: str, parameters: tuple[str, ...]) -> bool:
    """Whether a command reads the stand-in parameter as a name."""
    argument = MacroArgument(Macro("", (*parameters, _STAND_IN), lines), _STAND_IN)
    try:
        return any(isinstance(use.kind, One) for use in argument.uses(table, {}))
    except Refused:
        return False
