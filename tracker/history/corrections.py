"""Mending an old entry: rewind to before it, and decide again all that followed."""

from collections.abc import Iterator

from tracker.core.agenda import Agenda
from tracker.core.decision import Change, Decision
from tracker.core.reply import Tone
from tracker.core.table import Table
from tracker.dice.source import DiceSource, NeedsDice, RecordedDice
from tracker.errors import Refused
from tracker.history.context import EntryName, JournalContext, entry_number, step_of
from tracker.history.undo import say_differences
from tracker.language.argument_types import WholeLine
from tracker.language.commands import Mode, command
from tracker.language.interpreter import perform
from tracker.store.entries import Position, Step, locate
from tracker.store.journal import Draft
from tracker.text import canonical, counted

MOST_RETOLD = 50_000


@command("drop", "drop last", mode=Mode.JOURNAL, names_entry=True)
def drop(context: JournalContext, entry: EntryName) -> None:
    """Remove an old entry, and keep what followed.

    Later entries are decided again with their own dice. If one of them would be refused, nothing
    changes. One undo takes a correction back.
    """
    at, old = _target(context, entry)
    context.headline(f"Dropped #{old.number} {old.line}")
    _Correction(context, "drop", at).finish(later_than=at)


@command("amend", "amend last hurt Raider-2 2d6", mode=Mode.JOURNAL, names_entry=True)
def amend(context: JournalContext, entry: EntryName, line: WholeLine) -> None:
    """Replace an old entry, and keep what followed. It keeps its dice where they fit."""
    at, old = _target(context, entry)
    correction = _Correction(context, "amend", at)
    context.dice_source.kept = [*context.journal.rolls_of(old), *old.spare_rolls]
    new = correction.decide(line, old.number, context.dice_source, secret=old.secret)
    context.headline(f"Amended #{old.number}: {new.reply[0].text}")
    context.say(f"Was: {old.line}")
    context.lines += (line for line in new.reply[1:] if line.tone is not Tone.CHANGE)
    correction.finish(later_than=at)


@command("insert", "insert last hurt Vex 2", mode=Mode.JOURNAL, names_entry=True)
def insert(context: JournalContext, entry: EntryName, line: WholeLine) -> None:
    """Add a forgotten line before an old entry, and keep what followed."""
    at, old = _target(context, entry)
    correction = _Correction(context, "insert", at)
    new = correction.decide(line, context.entry, context.dice_source)
    context.headline(f"Inserted before #{old.number}: {new.reply[0].text}")
    context.lines += (line for line in new.reply[1:] if line.tone is not Tone.CHANGE)
    correction.finish(later_than=at - 1)


def _target(context: JournalContext, name: str) -> tuple[Position, Step]:
    journal = context.journal
    if canonical(name) == "last":
        if locate(journal.last.head)[0] == 0:
            raise Refused("No entry is in force, so there is no last one to correct.")
        return journal.last.head, journal.step(journal.last.head)
    entry = journal.entry(entry_number(journal, name))
    at = journal.in_force(entry.number)
    if at:
        return at, journal.step(at)
    if entry.kind == "amend":
        raise Refused(f"#{entry.number} is a correction. Name its line: #{entry.steps[0].number}.")
    if entry.kind not in ("play", "insert"):
        raise Refused(f"#{entry.number} ({entry.typed}) is not a line of play. Name one that is.")
    raise Refused(
        f"#{entry.number} is not in force: it was undone or dropped."
        f" restore {entry.number} returns to it."
    )


class _Correction:
    def __init__(self, context: JournalContext, kind: str, at: Position) -> None:
        self.context, self.kind = context, kind
        self.base = context.journal.step_before(at)
        self.table: Table = context.journal.table_at(self.base)
        self.agenda = Agenda()
        self.steps: list[tuple[Step, list[Change]]] = []

    def decide(
        self, line: str, number: int, dice_source: DiceSource, *, secret: bool = False
    ) -> Step:
        """A line typed now, in today's names and aliases, as of the moment being mended."""
        context = self.context
        decision = Decision(self.table, self.agenda, dice_source, number)
        decision.secret = secret
        decision.recalled_names = context.before.ids_by_name()
        return self._take(
            decision, line, context.registry.expand(line, context.before), with_faces=True
        )

    def _retell(self, old: Step) -> Step:
        rolls = [*self.context.journal.rolls_of(old), *old.spare_rolls]
        decision = Decision(
            self.table, self.agenda, RecordedDice(rolls, old.spare_faces), old.number
        )
        decision.secret, decision.recalled_names, decision.files = (
            old.secret,
            old.names,
            dict(old.files),
        )
        decision.reads_disk = False
        try:
            return self._take(decision, old.line, old.expanded or old.line, with_faces=False)
        except NeedsDice as needed:
            why = f"it would need dice that it never rolled ({needed.request.purpose})."
        except Refused as refusal:
            why = f"it would be refused: {refusal}"
        raise Refused(f"Nothing changed, because of #{old.number} ({old.line}): {why}")

    def _take(self, decision: Decision, line: str, expanded: str, *, with_faces: bool) -> Step:
        binding = self.context.registry.resolve(expanded, decision)
        if binding.command.mode is not Mode.PLAY:
            raise Refused(
                f"{self.kind} takes a line of play, and {binding.command.verb} is not one."
            )
        if not with_faces:
            binding.dice = None
        perform(binding, decision)
        self.steps.append(step_of(binding, decision, line, expanded))
        self.table = Table(decision.ruleset, decision.states)
        return self.steps[-1][0]

    def finish(self, later_than: Position) -> None:
        context = self.context
        later = context.journal.lineage.steps_from(later_than + 1)
        if len(later) > MOST_RETOLD:
            raise Refused(f"A correction reaches back over at most {MOST_RETOLD:,} entries.")
        for at in later:
            old = context.journal.step(at)
            for flip in _flips(old, self._retell(old)):
                context.say(f"#{old.number} {flip}")
        if later:
            context.say(f"{counted(len(later), 'later entry', 'later entries')} decided again")
        say_differences(context, self.table)
        context.dice_source.typed.clear()
        context.needs_confirmation = True
        context.draft = Draft(self.kind, steps=self.steps, base=self.base)


def _flips(old: Step, new: Step) -> Iterator[str]:
    if old.reply[0].text != new.reply[0].text:
        yield f"was: {old.reply[0].text}; now: {new.reply[0].text}"
    was, now = ([line.text for line in s.reply if line.tone is Tone.ALERT] for s in (old, new))
    yield from (f"no longer: {text}" for text in was if text not in now)
    yield from (f"now also: {text}" for text in now if text not in was)
