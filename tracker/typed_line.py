"""Deciding a line that the GM has typed: its reply, and the entry to append if it has one."""

from collections.abc import Sequence
from random import Random

from tracker import files
from tracker.dice.source import DiceSource, RollRequest
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.replies.reply import Line, LineKind, as_text
from tracker.errors import Refused
from tracker.history.context import JournalContext, step_of
from tracker.history.step_reads import WatchedDecision
from tracker.language.declarations.commands import Mode
from tracker.language.interpreter import perform, reply_lines
from tracker.language.loose.reader import understood
from tracker.language.registry import registry_of
from tracker.store.entries import EntryKind
from tracker.store.journal import Draft, Journal
from tracker.structs import Frozen, replace
from tracker.visibility.revealing_notes import list_telling_notes


class Reply(Frozen):
    """The result of running a line.

    `entry` is None if nothing was written, as when the line `asks` or must `confirm`.
    `displaced` means that the file has gone from its place; see `Campaign.continue_in_copy`.
    `afterword` is the end of `lines` that the entry does not hold, such as news of a backup.
    `read_as` is the strict line that a loose one was read as, and that its entry holds.
    """

    ok: bool
    lines: Sequence[Line]
    entry: int | None = None
    value: object = None
    asks: RollRequest | None = None
    confirm: bool = False
    displaced: bool = False
    refusal: Refused | None = None
    afterword: Sequence[Line] = ()
    read_as: str = ""

    @property
    def text(self) -> str:
        return as_text(self.lines)


class Conversation(Frozen):
    """The dice and the confirmation that the console has collected so far for one line.

    The line is decided again after each answer, and the seed keeps the tracker's dice the same.
    """

    seed: int
    answers: tuple[tuple[str, ...], ...] = ()
    confirmed: bool = False


Decided = tuple[Reply, Draft | None]


def decide(
    journal: Journal, agenda: Agenda, random: Random, line: str, conversation: Conversation | None
) -> Decided:
    """Decide a line, strict or loose, and write nothing. Raises Refused or NeedsDice."""

    def as_written(strict: str) -> Decided:
        dice_source = DiceSource(random)
        if conversation:
            answers = conversation.answers if journal.table.rule("dice") == "ask" else None
            dice_source = DiceSource(Random(conversation.seed), answers=answers)
        return _decide_strict(journal, agenda, dice_source, strict, conversation)

    read, (reply, draft) = understood(journal.table, line, as_written)
    return reply if read == line else replace(reply, read_as=read), draft


def _decide_strict(
    journal: Journal,
    agenda: Agenda,
    dice_source: DiceSource,
    line: str,
    conversation: Conversation | None,
) -> Decided:
    number = journal.last.number + 1
    decision = WatchedDecision(journal.table, agenda, dice_source, number)
    registry = registry_of(decision)
    expanded = registry.expand(line, decision)
    binding = registry.resolve(expanded, decision)
    context = None
    if binding.command.mode is Mode.JOURNAL:
        decision = context = JournalContext(journal, agenda, dice_source)
        context.can_confirm = conversation is not None
    decision.inputs.read_file = files.read_named_file
    perform(binding, decision)
    reply, draft = decision.reply, context.draft if context else None
    if binding.command.mode is Mode.PLAY:
        list_telling_notes(journal, decision)
        step, changes = step_of(binding, decision, line, expanded)
        lines, draft = step.reply, Draft(EntryKind.PLAY, steps=[(step, changes)])
    else:
        lines = tuple(reply_lines(binding, decision))
        if draft is None:
            return Reply(True, lines, value=reply.value), None
        if draft.author:
            # It is a player's line, which this one has approved.
            lines = tuple(draft.reply or draft.steps[0][0].reply)
        else:
            draft.line, draft.reply = line, lines
    if conversation and not conversation.confirmed:
        if context and context.needs_confirmation:
            warning = Line("Not done yet. This is what would happen:")
            return Reply(False, [warning, *lines], confirm=True), None
        if losses := [Line(f"This loses {loss}", LineKind.ALERT) for loss in reply.losses]:
            return Reply(False, losses, confirm=True), None
    return Reply(True, lines, value=reply.value), draft
