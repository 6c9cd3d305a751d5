"""The questions that the campaign's record answers: what is this, and what is still open?"""

from itertools import islice
from typing import Annotated

from tracker.commands.preparation.state import Notes
from tracker.commands.sheets.sheet import EFFECTS, POOLS, sheet
from tracker.engine.sheets.fields import fields
from tracker.engine.state.absence import is_away
from tracker.engine.state.things import Actor
from tracker.history.context import JournalContext, entry_number
from tracker.history.get_and_show import At, NameThen, as_of, thing_called
from tracker.language.arguments.party import PARTY, means_party, party
from tracker.language.arguments.things import a_kind
from tracker.language.declarations.commands import Mode, command
from tracker.language.declarations.systems import System
from tracker.language.declarations.wordings import Wording
from tracker.language.loose import takes
from tracker.store.lineage import END
from tracker.text import quote
from tracker.visibility.campaign_record import CampaignRecord
from tracker.visibility.mentions import Mention, Mentions
from tracker.visibility.policy import GM, Policy

MOST_MENTIONS = 8


@command(
    "show",
    "show Vex",
    mode=Mode.JOURNAL,
    wordings=[
        Wording(
            "show, sheet, open, view, look, inspect, info, stats, status, display, cat, who is",
            spare="me, at, for, sheet, character, stats",
            takes={"name": takes.a_name},
            answers=True,
        ),
        Wording(takes={"name": takes.a_name}, answers=True),
    ],
    tasks="sheet, stats",
)
def show(context: JournalContext, name: Annotated[str, NameThen()], *, at: At = "") -> None:
    """Print anything's sheet, with its description, links, last meeting and the notes on it."""
    then, journal, reply = as_of(context, at), context.journal, context.reply
    if means_party(then, name) and (members := party(then)):
        reply.value = {"members": [each.name for each in members]}
        reply.answer(f"{PARTY}, the players' characters")
        for who in members:
            held = [row for title in (POOLS, EFFECTS) for row in sheet(then, who).get(title, ())]
            told = " · ".join(f"{row.label} {row.value}" for row in held)
            reply.advise(who.name + " (away)" * is_away(who) + f": {told}" * bool(told))
        return
    thing = thing_called(then, name)
    reply.value = fields(then.before, thing)
    reply.answer(f"{thing.name}, {a_kind(thing)}")
    for title, rows in sheet(then, thing).items():
        reply.advise(f"{title}: {' · '.join(f'{r.label} {r.text}'.strip() for r in rows)}")
    last = journal.entry(entry_number(journal, at)).head if at else END
    log = Mentions(Policy(journal, GM), last)
    if met := log.last_met(thing):
        reply.advise(f"Last met: {_when(met)}" + f", at {met.place}" * isinstance(thing, Actor))
    notes = thing.part(Notes) or Notes()
    on_sheet = {note.entry for note in notes.latest}
    others = (each for each in log.notes(thing) if each.number not in on_sheet)
    if notes.earlier:
        # The sheet has pointed to its own earlier notes already.
        others = (each for each in others if not each.text.startswith(f"{thing.name}:"))
    latest = list(islice(others, MOST_MENTIONS + 1))
    if latest[MOST_MENTIONS:]:
        reply.advise(f"Earlier mentions: find {quote(thing.name)}")
    for each in reversed(latest[:MOST_MENTIONS]):
        reply.advise(f"Mentioned: {_when(each)}: {each.text}" + " (secret)" * each.secret)


def _when(mention: Mention) -> str:
    session = f"session {mention.session}, " * bool(mention.session)
    return f"#{mention.number}, {session}{mention.time}"


@command(
    "overview",
    "overview",
    mode=Mode.JOURNAL,
    wordings=[
        Wording(
            "overview, quests, clues, clocks, threads, todo, what is open, what is still open",
            spare="show, list, me, open, all",
            answers=True,
        )
    ],
    tasks="open, quests, clues, clocks, todo",
    replaceable=True,
)
def overview(context: JournalContext) -> None:
    """List what is open: quests, clues not yet found, clocks, what falls due, and who is hurt."""
    found, reply = CampaignRecord(Policy(context.journal, GM)).overview(), context.reply
    lists = {"quests": found.quests, "clues": found.clues, "clocks": found.clocks}
    reply.value = {key: [item.name for item in items] for key, items in lists.items()}
    where = f"{context.clock_face()}, at {context.here.name}"
    reply.answer(f"Open on {where}" if found.sections else f"Nothing is open on {where}")
    for heading, items in found.sections:
        told = [" – ".join(filter(None, (item.name, item.text))) for item in items]
        # Descriptions are sentences, so each gets a line.
        for line in told if items in (found.quests, found.clues) else [" · ".join(told)]:
            reply.advise(f"{heading}: {line}")


SYSTEM = System(name="record", title="Looking things up", commands=(show, overview))
