"""Reading the table, now or as it stood after an entry."""

import re
from collections.abc import Iterable
from itertools import starmap
from typing import Annotated

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.sheets.fields import field_value, fields, lazy_fields
from tracker.engine.state.things import Thing
from tracker.engine.state.values import spelled
from tracker.engine.stats.formulas import STAT
from tracker.engine.stats.resolver import rating, stat
from tracker.engine.stats.secret_figures import is_games_own
from tracker.errors import Refused
from tracker.history.context import EntryName, JournalContext, entry_number
from tracker.language.arguments.basic import ArgumentType, Earlier, Suggestion
from tracker.language.arguments.things import One
from tracker.language.declarations.commands import Mode, command
from tracker.language.declarations.wordings import Wording
from tracker.language.loose import takes
from tracker.language.words import Word, in_quotes
from tracker.text import canonical, listing, quote, slug

_TABLE_FIELDS = {"clock": "seconds since the start", "round": "from 1", "turn": "who is to act"}
_NAME_AND_NUMBER = {"name": takes.a_name, "field": takes.a_number_on_a_sheet}


class NameThen(ArgumentType):
    """A name that is looked up only once the moment is known."""

    def __init__(self, *others: Suggestion) -> None:
        self.others = others

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        return [*One(Thing, prepared=True).suggest(table, earlier), *self.others]


class FieldName(ArgumentType):
    about = "a trait, a pool, POOL.max, effects, or a system's field"

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        thing = table.named(earlier.get("name", ""))
        found = fields(table, thing) if thing else {}
        return (Suggestion(quote(name), spelled(value)) for name, value in found.items())


At = Annotated[EntryName, "as it stood after this entry or mark"]


def thing_called(table: Decision, name: str) -> Thing:
    word = Word(name if name.isalnum() else in_quotes(name))
    thing: Thing = One(Thing, prepared=True).read(word, table)
    return thing


def as_of(context: JournalContext, at: str) -> Decision:
    if not at:
        return context
    then = context.journal.table_after(entry_number(context.journal, at))
    past = Decision(then, context.agenda, context.dice_source, context.entry)
    past.inputs.recalled_names = context.ids_by_name()
    return past


@command(
    "get",
    "get Vex hp",
    "get Vex hp at=ambush",
    "get turn",
    mode=Mode.JOURNAL,
    wordings=[
        Wording(
            "get, show, what, how many, how much",
            needs="field",
            # After a bare `does` comes a verb, and no field: `what does Hex know`.
            spare="me, is, are, have, has, got, left, current",
            takes=_NAME_AND_NUMBER,
            passive=True,
            answers=True,
        ),
        Wording(
            "what, how many, how much",
            needs="field",
            also="have",
            spare="does, do, in, left, dots, points",
            takes=_NAME_AND_NUMBER,
            answers=True,
        ),
        Wording(
            "where",
            spare="is, now",
            takes={"name": takes.a_name, "field": takes.just("place")},
            gives={"field": "place"},
            answers=True,
        ),
        Wording(
            "whose, who, what, which, current",
            spare="is, it, this, now",
            takes={"name": takes.just("turn", "round"), "field": takes.just()},
            answers=True,
        ),
        Wording(
            "who",
            also="up, acts, acting",
            spare="is, now",
            takes={"name": takes.just("turn"), "field": takes.just()},
            gives={"name": "turn"},
            answers=True,
        ),
        Wording(needs="field", takes={"name": takes.a_name, "field": takes.a_score}, answers=True),
    ],
    tasks="who, turn, next, time, hp",
)
def get(
    context: JournalContext,
    name: Annotated[str, NameThen(*starmap(Suggestion, _TABLE_FIELDS.items()))],
    field: Annotated[str, FieldName()] = "",
    *,
    at: At = "",
) -> None:
    """Read one value: a thing's field, or clock, round or turn."""
    table = as_of(context, at)
    if not field and canonical(name) in _TABLE_FIELDS:
        fight = table.fight
        turn = table.slot_name(fight.active) if fight.active else None
        context.reply.value = {"clock": table.now, "round": fight.round or None, "turn": turn}[
            canonical(name)
        ]
        context.reply.answer(f"{canonical(name)}: {spelled(context.reply.value)}")
        return
    thing = thing_called(table, name)
    found = lazy_fields(table, thing)
    keys = {slug(key): key for key in found}
    if not field:
        raise Refused(f"Which field of {thing.name}? Known: {listing(found, 30)}.")
    field = slug(field) if slug(field) in keys else table.ruleset.full_name(slug(field))
    if field not in keys and table.ruleset.stat_rule(type(thing), field):
        keys[field], found[field] = field, stat(table, thing, field).value
    if slug(field) not in keys:
        raise Refused.unknown(f"field of {thing.name} called", field, found)
    key = keys[slug(field)]
    context.reply.value = field_value(found[key])
    context.reply.answer(f"{thing.name} {key}: {spelled(context.reply.value)}")
    if type(context.reply.value) is int and _may_be_a_skill(table, thing, key):
        rolled = rating(table.unnoted(), thing, key)
        if rolled.value != context.reply.value:
            context.reply.advise(f"A check of it uses {rolled}")


def _may_be_a_skill(table: Table, thing: Thing, name: str) -> bool:
    """A GM's own number may be a skill, like hacking, or just a number, like xp."""
    is_known = is_games_own(table, thing, name)
    return name in thing.traits and not is_known and bool(re.fullmatch(STAT, name))
