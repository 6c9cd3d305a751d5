"""Commands that work on the journal: undo, marks, corrections, and looking back."""

from tracker.history import correction_commands, get_show, memory, roll_changes, undo
from tracker.language.commands import commands_in
from tracker.language.systems import System

SYSTEM = System(
    name="history",
    title="History",
    commands=commands_in(get_show, memory, undo, correction_commands, roll_changes),
)
