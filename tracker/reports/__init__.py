"""Reports on the log: audits, luck, recaps, the wiki, printed sheets and export.

reader: the faces' way in. commands, looking_up, inventory: the verbs.
spans, pool_totals, register, audit: where a pool went. luck: dice against expectation.
story, with happenings and fight_story: the one walk that turns the log into a story.
recap adds its totals. recap_pages, record_pages, wiki and on_reopening lay it out.
screen, sheet: the players' screen and a printed sheet. json_lines: export and import.
grids, markup: tables, HTML and Markdown.
"""

from tracker.language.declarations.systems import System
from tracker.reports import commands, inventory

SYSTEM = System(name="reports", title="Audit", commands=(commands, inventory))
