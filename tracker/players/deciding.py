"""Deciding a player's line on the whole table. Its refusals are the GM's to read."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from tracker.dice.source import DiceSource
from tracker.engine.deciding.agenda import Agenda
from tracker.errors import FileTrouble, Refused
from tracker.history.attempt import unmasked
from tracker.history.context import JournalContext, step_of
from tracker.history.step_reads import WatchedDecision
from tracker.language.interpreter import perform, reply_lines
from tracker.language.registry import registry_of
from tracker.players.sender import Intent
from tracker.store.entries import EntryKind
from tracker.store.journal import Draft

P = ParamSpec("P")
T = TypeVar("T")


def or_refusal(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | Refused:
    """The work's result, or its refusal. FileTrouble is still raised: it is not for players."""
    try:
        return work(*args, **kwargs)
    except FileTrouble:
        raise
    except Refused as refusal:
        return refusal


def decide(intent: Intent, agenda: Agenda, dice: DiceSource) -> tuple[Draft, WatchedDecision]:
    """The line's entry, with the player as its author."""
    sender, line, marked = intent.sender, intent.line, intent.marked_line
    journal, dice = sender.journal, sender.dice(dice)
    if intent.binding is None:
        decision: WatchedDecision = JournalContext(journal, agenda, dice)
    else:
        decision = WatchedDecision(intent.table, agenda, dice, journal.last.number + 1)
    decision.author = sender.id
    binding = registry_of(sender.real).resolve(marked, decision)
    perform(binding, decision)
    if isinstance(decision, JournalContext):
        draft = decision.draft
        assert draft is not None
        draft.line, draft.reply = line, reply_lines(binding, decision)
    else:
        made = step_of(binding, decision, line, marked)
        draft = Draft(EntryKind.PLAY, steps=[unmasked(sender.real, *made, intent.masked)])
    draft.author = sender.id
    return draft, decision
