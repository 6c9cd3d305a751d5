"""From a bound line to a finished decision and its reply."""

from collections.abc import Iterable

from tracker.engine.deciding.decision import Change, Decision
from tracker.engine.deciding.table import Table
from tracker.engine.replies.reply import Line, LineKind
from tracker.engine.sheets.differences import shifts
from tracker.engine.state.base import GM_ONLY
from tracker.engine.state.values import spelled
from tracker.engine.time.scheduler import settle
from tracker.errors import Refused
from tracker.language.arguments.dice import FacesType
from tracker.language.binding import Binding
from tracker.language.declarations.commands import DefinedCommand, Mode
from tracker.language.screening import screen, with_closing_public
from tracker.text import listing

MOST_CHANGES_SHOWN = 60


def perform(binding: Binding, decision: Decision) -> None:
    """Decide a whole line, and then whatever falls due because of it."""
    if binding.dice:
        decision.dice_source.typed.extend(FacesType().read(binding.dice, decision))
        if not decision.dice_source.typed:
            raise Refused("dice= needs faces, such as dice=12,7, with no space after the =.")
    run_command(binding, decision)
    if binding.command.mode is Mode.PLAY:
        settle(decision)


def run_command(binding: Binding, decision: Decision) -> None:
    """Run one command, and then the triggers that it set off."""
    decision.forced = "force" in binding.flags
    decision.public = "public" in binding.flags
    was_secret = decision.secret
    decision.secret |= "secret" in binding.flags
    plays = binding.command.mode is Mode.PLAY
    if plays and not (decision.public or decision.secret):
        binding = with_closing_public(binding, decision)
    arguments, keywords = binding.read(decision)
    if plays and not (decision.public or decision.secret):
        screen(binding, arguments, keywords, decision)
    reply, inner = decision.reply, decision.inner
    # One secret line in a public entry needs a cause to keep its postings from the players.
    cause = GM_ONLY if inner.depth and decision.secret and not was_secret else ""
    checks, outer, decision.follow_ups = len(reply.checks), decision.follow_ups, []
    try:
        with decision.caused_by(cause):
            binding.command.run(decision, *arguments, **keywords)
            if not isinstance(binding.command, DefinedCommand):
                inner.note_result(reply.outcome, reply.checks[checks:])
            for thing, due in decision.take_follow_ups():
                due.fire(decision, thing)
    finally:
        decision.follow_ups = outer


def reply_lines(binding: Binding, decision: Decision) -> list[Line]:
    """The headline, the working, the balances that moved, and then what to bear in mind."""
    moved = balance_lines(decision.before, decision, decision.changes)
    asides = (Line(text, LineKind.ASIDE) for text in _asides(binding, decision))
    return [decision.reply.title, *decision.reply.lines, *moved, *asides, *_assumptions(decision)]


def balance_lines(before: Table, after: Table, changes: Iterable[Change]) -> list[Line]:
    touched = dict.fromkeys(change.id for change in changes)
    moved = [Line(each.words, LineKind.CHANGE) for each in shifts(before, after, touched)]
    if (more := len(moved) - MOST_CHANGES_SHOWN) > 0:
        moved[MOST_CHANGES_SHOWN:] = [Line(f"{more} more", LineKind.CHANGE)]
    return moved


def _asides(binding: Binding, decision: Decision) -> list[str]:
    source = decision.dice_source
    asides = [f"Overruled: {rule}" for rule in decision.overruled]
    if "force" in binding.flags and not decision.overruled:
        asides.append("force changes nothing: no rule stood in the way")
    if decision.secret:
        asides.append("Secret: the players will not see this")
    if binding.dice and source.untyped_purposes:
        asides.append(f"The tracker rolled: {listing(dict.fromkeys(source.untyped_purposes))}")
    if source.typed:
        asides.append(f"Faces left over: {','.join(source.typed)}")
    for value in dict.fromkeys(decision.defaults.values()):
        lacking = (what for what, default in decision.defaults.items() if default == value)
        asides.append(f"Not on the sheet, so {value}: {listing(lacking)}")
    return asides


def _assumptions(decision: Decision) -> list[Line]:
    used = ", ".join(f"{key}={spelled(value)}" for key, value in decision.assumed.items())
    line = Line(f"Assumed: {used}", LineKind.ASIDE, assumed=tuple(decision.assumed))
    return [line] if used else []
