"""Which stats the table shows for each fighter."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from tracker.commands.preparation.state import Columns, ColumnsChosen
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.state.things import Actor, Character
from tracker.errors import Refused
from tracker.language.arguments.basic import Earlier, Label, Suggestion
from tracker.language.declarations.commands import command
from tracker.language.registry import registry_of
from tracker.language.words import Word
from tracker.text import canonical, listing

MOST_COLUMNS = 8
_WHOLE_CHOICES = {"default": "the game's own", "none": "only hp and pools"}


def chosen_columns(table: Table) -> Sequence[str]:
    """The GM's choice, or else the game's."""
    chosen, game = table.house_rules.part(Columns), registry_of(table).game
    if chosen and chosen.stats is not None:
        return chosen.stats
    return game.columns if game else ()


def _known(table: Table) -> list[str]:
    ruleset, sheets = table.ruleset, table.things_and_templates(Actor)
    names = (*ruleset.stats_of(Character), *ruleset.traits_of(Character), *ruleset.pool_types)
    own = (name for each in sheets for name in (*each.traits, *each.pools))
    return [name for name in dict.fromkeys((*names, *own)) if "*" not in name]


class ColumnName(Label):
    about = "a stat, a trait or a pool; or default, or none"
    takes_commas = True

    def read(self, word: Word, decision: Decision) -> list[str]:  # type: ignore[override]
        names = (Label.read(self, item, decision) for item in word.items)
        return [decision.ruleset.full_name(canonical(name)) for name in names]

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        yield from map(Suggestion, _known(table))
        yield from (Suggestion(*each) for each in _WHOLE_CHOICES.items())


@command("columns", "columns initiative level", "columns default")
def columns(decision: Decision, *stat: Annotated[list[str], ColumnName()]) -> None:
    """Choose what the table shows for each fighter."""
    names = tuple(dict.fromkeys(name for names in stat for name in names))
    if not names:
        now = listing(chosen_columns(decision)) or "none"
        raise Refused.missing(f"Which stats? Now: {now}. Write: columns defense will")
    if len(names) > MOST_COLUMNS:
        raise Refused(f"The table has room for {MOST_COLUMNS} columns, not {len(names)}.")
    if names in (("default",), ("none",)):
        decision.emit(decision.house_rules, ColumnsChosen(() if "none" in names else None))
    elif whole := next((name for name in names if name in _WHOLE_CHOICES), None):
        raise Refused(f"{whole} goes alone. Write: columns {whole}")
    else:
        known = _known(decision)
        for name in (each for each in names if each not in known):
            decision.check_spelling("stat", name, known)
            decision.reply.advise(f"No sheet has {name} yet")
        decision.emit(decision.house_rules, ColumnsChosen(names))
    decision.reply.answer(f"Columns: {listing(chosen_columns(decision)) or 'none'}")
