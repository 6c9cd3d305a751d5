"""Commands that work on the journal: undo, marks, corrections, and looking back."""

from tracker.history import correction_commands, find_diff, get_and_show, roll_changes, undo
from tracker.language.declarations.systems import System

SYSTEM = System(
    name="history",
    title="History",
    commands=(get_and_show, find_diff, undo, correction_commands, roll_changes),
)
