"""Changing a roll after it has been seen: a correction that decides the same line again."""

from collections.abc import Iterator
from typing import Annotated, TypedDict, Unpack

from tracker.engine.deciding.inputs import RollChange
from tracker.engine.deciding.table import Table
from tracker.engine.state.things import Thing, weapons_of
from tracker.errors import Refused
from tracker.history.attempt import PastLine
from tracker.history.carry_forward import Permissions
from tracker.history.context import EntryName, JournalContext
from tracker.history.correction import Correction
from tracker.history.correction_commands import step_named
from tracker.language.arguments.basic import Earlier, Number, Suggestion
from tracker.language.arguments.dice import Faces
from tracker.language.arguments.pools_and_effects import APool, PoolName
from tracker.language.arguments.things import subjects
from tracker.language.declarations.commands import Mode, command
from tracker.store.entries import EntryKind, Position, Step, locate
from tracker.structs import replace
from tracker.text import listing

MOST_STEPS_BACK = 200


class PayingPool(PoolName):
    """A counter that pays for a reroll, which is seldom ammunition or a pool of the game's."""

    def suggest(self, table: Table, earlier: Earlier) -> Iterator[Suggestion]:
        weapons = (w for e in subjects(earlier) for w in weapons_of(e).values())
        taken = {*table.ruleset.pool_types, *(weapon.uses for weapon in weapons)}
        return (e._replace(unlikely=e.text in taken) for e in super().suggest(table, earlier))


class Which(TypedDict, total=False):
    who: Annotated[Thing, "whose check, if not the first in the line"]
    check: Annotated[
        int, Number(least=1), "which of their checks in the line, such as 2 for a control roll"
    ]
    dice: Faces


Entry = Annotated[EntryName, "if not the latest line that made a check"]


@command(
    "boost", "boost", "boost who=Vex dice=4", mode=Mode.JOURNAL, names_entry=True, changes_roll=True
)
def boost(context: JournalContext, entry: Entry = "", **which: Unpack[Which]) -> None:
    """Spend an action point on a roll that has been made. What followed is decided again."""
    _change(context, "boost", entry, "", which)


@command("flip", "flip vigor", mode=Mode.JOURNAL, changes_roll=True)
def flip(context: JournalContext, pool: APool, entry: Entry = "", **which: Unpack[Which]) -> None:
    """Spend a point to swap the digits of a roll. What followed is decided again."""
    _change(context, "flip", entry, pool, which)


@command("upgrade", "upgrade insight", mode=Mode.JOURNAL, changes_roll=True)
def upgrade(
    context: JournalContext, pool: APool, entry: Entry = "", **which: Unpack[Which]
) -> None:
    """Spend a point to add a superior success, or to soften a critical failure."""
    _change(context, "upgrade", entry, pool, which)


@command(
    "reroll",
    "reroll",
    "reroll pay=luck dice=17",
    mode=Mode.JOURNAL,
    names_entry=True,
    changes_roll=True,
)
def reroll(
    context: JournalContext,
    entry: Entry = "",
    *,
    pay: Annotated[str, PayingPool("luck"), "a pool of the roller's that pays 1 for it"] = "",
    **which: Unpack[Which],
) -> None:
    """Roll a check again and keep the new result. The first faces stay in the log and in luck."""
    _change(context, "reroll", entry, pay, which)


def _change(context: JournalContext, verb: str, entry: str, pool: str, which: Which) -> None:
    at, old, who = _find_check(context, entry, which.get("who"))
    nth, made = which.get("check", 1), [each.purpose for each in old.checks if each.who == who]
    if nth > len(made):
        raise Refused(f"There is no check {nth} in #{old.number}, only: {listing(made)}.")
    context.dice_source.typed.extend(which.get("dice", ()))
    changes = (*old.roll_changes, RollChange(verb, who, nth - 1, pool))
    correction = Correction(context, EntryKind.CHANGE, at, Permissions(roll_missing=True))
    # Faces that are typed now are meant for this, whatever the line had left over.
    dice_of = replace(old, spare_faces=()) if "dice" in which else old
    decided = correction.decide(replace(PastLine.of(old), roll_changes=changes), dice_of=dice_of)
    new, reply = decided.accepted(), context.reply
    reply.answer(f"{verb.capitalize()} on #{old.number}: {new.reply[0].text}")
    correction.show_working(decided)
    reply.value = decided.decision.reply.value
    later = correction.finish()
    # It is typed with five people waiting, so it asks only if it changes other entries.
    context.needs_confirmation = bool(later)


def _find_check(
    context: JournalContext, entry: str, who: Thing | None
) -> tuple[Position, Step, str]:
    """A step with a check in it, where that is stored, and who made the check."""
    for at, step in [step_named(context, entry)] if entry else _latest_steps(context):
        for check in step.checks:
            if who is None or check.who == who.id:
                return at, step, check.who
    whose = f" by {who.name}" if who else ""
    if entry:
        raise Refused(f"That entry has no check{whose} to change.")
    raise Refused(f"There is no check{whose} in the last {MOST_STEPS_BACK} entries to change.")


def _latest_steps(context: JournalContext) -> Iterator[tuple[Position, Step]]:
    journal = context.journal
    at = journal.last.head
    for _ in range(MOST_STEPS_BACK):
        if locate(at)[0] == 0:
            return
        yield at, journal.step(at)
        at = journal.step_before(at)
