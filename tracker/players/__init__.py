"""The players' side of a campaign: their own lines, and what their pages show.

verbs: what is open to them. reading, changes: a line checked against what they know.
macros: what the GM's macros must not give away.
reach: whether it could change what is not theirs. deciding: its entry.
side: sending a line, requests and links. pages, offers, outlook, register: what a page gets.
commands: the GM's `share`, `approve` and `deny`.
"""

from tracker.core.rulebook import read_rules
from tracker.language.commands import commands_in
from tracker.language.systems import System
from tracker.players import commands

SYSTEM = System(
    name="players", title="Players", rules=read_rules(__file__, ""), commands=commands_in(commands)
)
