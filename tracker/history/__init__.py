"""Commands that work on the journal: undo, marks, corrections, and looking back."""

from tracker.history import correction_commands, get_show, undo
from tracker.language.commands import commands_in
from tracker.language.registry import System

SYSTEM = System(
    name="history", title="History", commands=commands_in(get_show, undo, correction_commands)
)
