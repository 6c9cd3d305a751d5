"""The players' side of a campaign: their own lines, and what their pages show.

gateway: the faces' way in. sender: who sends a line. verbs: what is open to them.
reading, changes: checking a line against what they know, with naming, guesses and macros.
trials, ownership: whether it would run, and could change what is not theirs. deciding: its entry.
sending: running it. requests, own_dice: a line that waits for the GM, or for the player's dice.
forms, form_screens: the buttons. pages, cards, preview, register_tab: what else a page gets.
commands: the GM's `share`, `approve` and `deny`.
"""

from tracker.engine.declarations.rulebook import read_rules
from tracker.language.declarations.systems import System
from tracker.players import commands

SYSTEM = System(
    name="players", title="Players", rules=read_rules(__file__, ""), commands=(commands,)
)
