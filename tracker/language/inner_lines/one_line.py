"""Running one line of a macro, a trigger or a pack, and counting such lines."""

from collections.abc import Mapping

from tracker.engine.deciding.decision import Decision
from tracker.engine.replies.phrases import (
    Figure,
    Name,
)
from tracker.engine.replies.reply import Line, Outcome
from tracker.errors import OverLimit
from tracker.language.binding import Binding
from tracker.language.interpreter import run_command
from tracker.language.registry import registry_of
from tracker.language.screening import guessed_names
from tracker.language.script_checks import check_may_run, expanded
from tracker.language.words import Word
from tracker.structs import Struct, replace

MAX_LINES_IN_A_MACRO = 1_000


class Ran(Struct):
    """What one inner line came to. `first` is where its other lines start in the reply.

    options: those of its macro's that it took.
    """

    title: Line
    value: object
    outcome: Outcome | None
    made_checks: bool
    first: int
    options: frozenset[str] = frozenset()


class TooManyLines(OverLimit):
    def __init__(self, limit: int) -> None:
        super().__init__(
            f"That sets off over {limit:,} lines, the limit for one entry."
            " Wait in shorter steps, or stop what repeats."
        )


def count_line(decision: Decision) -> None:
    inner = decision.inner
    inner.count += 1
    if inner.macro_began is not None and inner.count - inner.macro_began > MAX_LINES_IN_A_MACRO:
        raise OverLimit(f"A macro, with those in it, runs at most {MAX_LINES_IN_A_MACRO:,} lines.")
    if inner.count > decision.most_inner_lines:
        raise TooManyLines(decision.most_inner_lines)


def run_line(
    decision: Decision, line: Word, flags: set[str], options: Mapping[str, str] = {}
) -> Ran:
    """Run a stored line. Of a macro's `options`, it gets those that it takes and does not give."""
    count_line(decision)
    registry = registry_of(decision)
    with decision.own_line():
        decision.guessed_names = guessed_names(decision, line)
        binding = registry.resolve(expanded(registry, line, decision), decision)
        check_may_run(binding)
        binding.flags |= flags
        offered = {each.key for each in binding.command.added} - binding.command.withheld
        taken = (offered & options.keys()) - binding.flags - binding.words.keys()
        binding.flags |= {name for name in taken if not options[name]}
        binding.words |= {name: [Word(options[name])] for name in taken if options[name]}
        return replace(run_bound(decision, binding), options=frozenset(taken))


def run_bound(decision: Decision, binding: Binding) -> Ran:
    """Run a command in its own frame. What is secret in it stays the GM's in a public entry."""
    reply, was_secret = decision.reply, decision.secret
    first, checks, told = len(reply.lines), len(reply.checks), len(decision.inner.told)
    run_command(binding, decision)
    title = reply.title
    if (decision.secret and not was_secret) or isinstance(title.words, str):
        title = replace(title, private=True)
        own = decision.inner.told[told:]
        decision.inner.told[told:] = [(at, replace(each, private=True)) for at, each in own]
    reply.lines[first:] = (_shown_with(title, each) for each in reply.lines[first:])
    return Ran(title, reply.value, reply.outcome, len(reply.checks) > checks, first)


def _shown_with(title: Line, line: Line) -> Line:
    """A line's working shows only to those who get its headline."""
    if title.private:
        return replace(line, private=True)
    if isinstance(line.words, str) or line.needs_attention:
        return line
    needed = [replace(piece, text="") for piece in title.words if isinstance(piece, Name | Figure)]
    return replace(line, words=(*line.words, *dict.fromkeys(needed)))
