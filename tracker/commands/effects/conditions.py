"""Conditions, which give a name to the terms of an effect, and the reading of such terms."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from tracker.engine.deciding.decision import Decision
from tracker.engine.events.story import ConditionDefined
from tracker.engine.state.effects import Modifier, Terms
from tracker.engine.state.things import Actor
from tracker.engine.stats.effect_terms import LINE_KEYS, condition, read_terms, spelled_terms
from tracker.errors import Refused
from tracker.language.arguments.basic import Label
from tracker.language.arguments.effect_terms import term_types
from tracker.language.declarations.commands import Mode, command
from tracker.language.script_checks import check_script
from tracker.text import counted, quote, slug

TermPair = Annotated[tuple[str, str], term_types(), "STAT=±N, turn-start=, turn-end=, save="]
NoActions = Annotated[bool, "the bearer cannot act"]


def check_modifiers(decision: Decision, modifiers: Sequence[Modifier]) -> None:
    """Refuse a modifier to a pool, or to a misspelt stat."""
    known = [key.name for key in term_types().known(decision, {})] if modifiers else []
    for modifier in modifiers:
        name = modifier.stat
        if any(each.is_counter(name) for each in decision.things(Actor)):
            raise Refused(f"{name} is a pool, which no effect modifies. Use temp, gain or set.")
        is_known = name in known or name.endswith(".max")
        if not is_known:
            decision.check_spelling("stat", name, [*known, "until"])


def checked_terms(decision: Decision, pairs: Iterable[tuple[str, str]], no_actions: bool) -> Terms:
    """Read an effect's terms. A misspelt stat or a bad line is refused now, not in mid-fight."""
    terms = read_terms(decision.ruleset, pairs, no_actions=no_actions)
    check_modifiers(decision, terms.modifiers)
    known = [key.name for key in term_types().known(decision, {})] if terms.save else []
    for name in map(decision.ruleset.full_name, terms.save[0].split(" or ") if terms.save else ()):
        if len(name) > 3:
            decision.check_spelling("stat", name, known)
    for line in filter(None, (getattr(terms, field) for field in LINE_KEYS.values())):
        check_script(decision, line, ["who"])
    return terms


@command(
    "condition",
    "condition Rattled rolls=-2 defense=-1",
    "condition Dizzy no-actions save=will:15",
    screened=False,
)
def define_condition(
    decision: Decision,
    name: Annotated[str, Label("Rattled", single=True)],
    *terms: TermPair,
    no_actions: NoActions = False,
) -> None:
    """Define a condition once. Each later effect of that name then carries its terms."""
    if not (terms or no_actions):
        raise Refused(f"What does it do? Write: condition {quote(name)} attack=-2. See: conditions")
    read = checked_terms(decision, terms, no_actions)
    decision.emit(decision.house_rules, ConditionDefined(slug(name), read))
    decision.reply.answer(f"{name} means: {spelled_terms(read)}")


@command("conditions", "conditions", mode=Mode.LOOK)
def conditions(decision: Decision) -> None:
    """List the game's conditions and your own."""
    table = decision.before
    found = {name: spelled_terms(condition(table, name)) for name in table.condition_names()}
    decision.reply.value = found
    decision.reply.answer(counted(len(found), "condition"))
    for name, terms in found.items():
        decision.reply.advise(f"{name}: {terms or 'no numbers'}")
