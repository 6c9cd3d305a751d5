"""Random tables."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated

from tracker.commands.definitions.as_lines import totals
from tracker.commands.definitions.limits import check_room
from tracker.commands.definitions.state import (
    Drawn,
    RandomTable,
    TableDefined,
    TableRow,
    definitions,
)
from tracker.dice.notation import Dice, parse
from tracker.dice.phrases import split_label
from tracker.dice.totals import bounds, can_total
from tracker.engine.checks import rolls
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.replies.phrases import public
from tracker.errors import Refused
from tracker.language.arguments.basic import (
    ArgumentType,
    Earlier,
    Key,
    Label,
    SettingType,
    Suggestion,
)
from tracker.language.arguments.dice import DiceType
from tracker.language.declarations.commands import command
from tracker.language.screening import keep_secret
from tracker.language.words import Word
from tracker.text import canonical, counted, quote

_TOTALS = re.compile(r"(-?\d{1,9})(?:(\+)|[-–](-?\d{1,9}))?", re.A)
# Dice such as 1d6*10 skip totals, which are no gap. Only so many are tried.
_MOST_TOTALS_TRIED = 1_000


class TableDice(DiceType):
    about = "what to roll, such as 1d6, 2d6 or 1d100"
    examples = ("1d6",)

    def read(self, word: Word, decision: Decision) -> Dice:
        if "@" in word.raw:
            raise Refused("A table's dice are the same for everyone, so they cannot hold an @.")
        notation, label = split_label(word.text)
        if label:
            raise Refused(
                f'Cannot read {label[:40]}. A text with a space goes in quotes: 1-3="Light rain".'
            )
        return parse(notation)


class RowType(SettingType):
    label = 'N-N="TEXT"'

    def __init__(self) -> None:
        rows = [Key("1-3", "a range of totals", ("Rain",)), Key("4+", "and above", ("Sun",))]
        super().__init__(lambda table, earlier: rows)

    def read(self, word: Word, decision: Decision) -> TableRow:  # type: ignore[override]
        key, text = word.pair() or (word, Word(""))
        found = _TOTALS.fullmatch(key.text)
        if not (found and text.text):
            raise Refused(f'Cannot read {word.raw[:40]}. A row is 4="TEXT", or 1-3="TEXT".')
        low, high = (100 if end == "00" else int(end) for end in (found[1], found[3] or found[1]))
        if low > high:
            raise Refused(f"A range goes from low to high. Write {high}-{low}.")
        return TableRow(low, None if found[2] else high, text.text)


@command(
    "table",
    'table Weather 1d6 1-3="Clear" 4-5="Ash on the wind" 6="Glass storm"',
    'table Loot 2d6 2-6="Nothing" 7+="A power cell" secret',
    screened=False,
)
def table(
    decision: Decision,
    name: Annotated[str, Label("Weather", single=True)],
    dice: Annotated[Dice, TableDice()],
    *rows: Annotated[TableRow, RowType(), "a text for each total: 4=, 1-3= or 7+="],
) -> None:
    """Define a random table. Each total that the dice can give needs exactly one row."""
    if not rows:
        raise Refused.missing(f'Give its rows: table {quote(name)} 1d6 1-3="TEXT" 4-6="TEXT"')
    known = definitions(decision.house_rules).tables
    check_room(known, name, "tables")
    ordered = sorted(rows, key=lambda row: row.low)
    _check_rows(dice, ordered)
    made = RandomTable(name, dice.text, tuple(ordered), decision.secret)
    decision.emit(decision.house_rules, TableDefined(made))
    now = " now" * (canonical(name) in known)
    has = counted(len(rows), "row")
    decision.reply.answer(f"{name}{now} has {has} on {dice}. To use it: draw {quote(name)}")


def _check_rows(dice: Dice, rows: list[TableRow]) -> None:
    least, most = bounds(dice)
    gaps = [range(least, rows[0].low)]
    for row, following in pairwise(rows):
        if row.high is None or row.high >= following.low:
            both = f"{totals(row)} and {totals(following)}"
            raise Refused(f"The rows {both} overlap. Give each total one row.")
        gaps.append(range(row.high + 1, following.low))
    if (top := rows[-1].high) is not None:
        if dice.open_ended:
            raise Refused(f"{dice} has no highest total. Make the last row {rows[-1].low}+.")
        gaps.append(range(top + 1, most + 1))
    for row in rows:
        end = row.low if row.high is None else row.high
        if row.low < least or end > most:
            raise Refused(f"{dice} gives {least} to {most}, so the row {totals(row)} does not fit.")
    for tried, total in enumerate(total for gap in gaps for total in gap):
        if tried >= _MOST_TOTALS_TRIED or can_total(dice, total):
            raise Refused(f'No row has {total} on {dice}. Add {total}="TEXT", or widen a row.')


class TableName(ArgumentType):
    """A line that draws from a secret table is secret."""

    about = "one of your tables"
    context_free = True

    def read(self, word: Word, decision: Decision) -> RandomTable:
        known = definitions(decision.house_rules).tables
        if word.has_players_words:
            known = {name: each for name, each in known.items() if not each.secret}
        if canonical(word.text) not in known:
            raise Refused.unknown("table", word.text, (each.name for each in known.values()))
        return known[canonical(word.text)]

    def rolled(self, value: RandomTable, decision: Decision) -> RandomTable:
        decision.secret |= value.secret and not decision.public
        return value

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        known = definitions(table.house_rules).tables
        return (Suggestion(quote(each.name), each.dice) for each in known.values())


@command("draw", "draw Weather", applies=lambda table: definitions(table.house_rules).tables)
def draw(decision: Decision, name: Annotated[RandomTable, TableName()]) -> None:
    """Roll on a random table. Players see the text, unless the table or the line is secret."""
    total = rolls.roll(decision, name.dice, "Draw").total
    # The rows are in order, and leave out no total.
    text = next(row.text for row in reversed(name.rows) if row.low <= total)
    decision.emit(decision.story, Drawn(name.name, text))
    told = f"{name.name}: {text}"
    hidden = decision.unknown_name_in(told)
    if hidden and not (decision.secret or decision.public):
        keep_secret(decision, hidden)
    decision.reply.headline("{told}", told=public(told))
    decision.reply.value = text
