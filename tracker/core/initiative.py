"""The dice that someone rolls for initiative."""

from tracker.core.formulas import check_readable
from tracker.core.rolls import with_terms
from tracker.core.state import Actor, Term
from tracker.core.stats import expanded, stat
from tracker.core.table import Table

INITIATIVE = "initiative"


def initiative_dice(table: Table, who: Actor, die: str) -> str:
    """The sheet's dice, or the game's die and the sheet's modifier, or the game's own formula.

    Where the game has such a stat, a bare number is its modifier, as on a printed sheet.
    """
    written = str(who.traits.get(INITIATIVE, ""))
    is_stat = table.ruleset.stat_rule(type(who), INITIATIVE) is not None
    if written and written[0] not in "+-@" and not (is_stat and written.isdecimal()):
        changes = stat(table, who, INITIATIVE, given="0").modifiers
        return with_terms(expanded(table, who, written), changes)
    if written and check_readable(written).dice_terms:
        changes = stat(table, who, INITIATIVE, given="0").modifiers
        return with_terms(die + expanded(table, who, f"+{written}".replace("++", "+")), changes)
    if not written and not is_stat:
        written = "0"
    found = stat(table, who, INITIATIVE, given=written or None)
    return with_terms(die, (Term("", found.base.amount), *found.modifiers))
