"""Running a whole script inside an entry, now or once the present command is over."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from tracker.dice.odds import TooLarge
from tracker.engine.deciding.decision import Decision
from tracker.engine.replies.phrases import (
    Words,
    as_sentence,
    listed,
    omissible,
    private,
)
from tracker.engine.replies.reply import Line, LineKind
from tracker.engine.state.base import GM_ONLY
from tracker.engine.state.things import Thing
from tracker.engine.time.scheduler import settle
from tracker.errors import Code, OverLimit, Refused
from tracker.language.inner_lines.conditions import run_script
from tracker.language.inner_lines.one_line import Ran, run_line
from tracker.language.script_syntax import (
    Arguments,
    Fillable,
    lines_in,
    read_script,
)
from tracker.language.words import Word
from tracker.text import canonical

MAX_DEPTH = 20
MOST_IN_HEADLINE = 4


def run_macro(
    decision: Decision, name: str, text: str, arguments: Arguments, options: Mapping[str, str] = {}
) -> None:
    """Run a macro's lines as the present line. A refusal of any of them is the macro's."""
    inner, reply, script = decision.inner, decision.reply, read_script(text)
    flags = {"force"} if decision.forced else set()
    flags |= {"public"} if decision.public else set()
    is_outermost, is_typed = inner.macro_began is None, not inner.depth
    who = decision.inputs.find(decision, arguments["who"].raw) if "who" in arguments else None
    done: list[Ran] = []
    told = len(inner.told)

    def run(line: Word) -> None:
        done.append(ran := run_line(decision, line, flags, options))
        inner.told += [(ran.first, ran.title)] if ran.title.words else []
        if is_typed:
            settle(decision)

    @contextmanager
    def guard(line: Fillable) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            refusal.position = None
            del inner.told[told:]
            if not is_outermost or _refuses_the_entry(refusal):
                raise
            at = line.filled(arguments).raw[:60]
            raise refusal.within(f'{name} stops at "{at}"') from None

    with _nested(decision, name, who, has_sequel=len(lines_in(script)) > 1):
        inner.macro_began = inner.count if is_outermost else inner.macro_began
        run_script(decision, script, arguments, run, guard)
    for word in (each for each in options if not any(each in ran.options for ran in done)):
        reply.no_effect(word, f"{name} made no attack or check that takes it")
    if is_outermost:
        _tell(decision, name, inner.told[told:])
        del inner.told[told:]
    reply.value = done[-1].value if done else None
    reply.outcome = next((e.outcome for e in reversed(done) if e.outcome or e.made_checks), None)


def _tell(decision: Decision, name: str, told: list[tuple[int, Line]]) -> None:
    """Make a macro's headline from those of its last few lines. Players never get its name."""
    reply = decision.reply
    for first, title in reversed(told[:-MOST_IN_HEADLINE]):
        reply.lines.insert(first, _as_detail(title, (), reply.cause))
    titles = [title for _, title in told[-MOST_IN_HEADLINE:]]
    items = (private(t.text) if t.private or isinstance(t.words, str) else t.words for t in titles)
    words = listed(items, "; ") if titles else private("nothing happens")
    reply.title = Line((*omissible(private(f"{name}: ")), *words), LineKind.HEADLINE)


def run_triggered(
    decision: Decision,
    text: str,
    label: Words,
    *,
    who: Thing | None = None,
    cause: str = "",
    secret: bool = False,
) -> None:
    """Run lines that nobody typed, with `who` for `$who`.

    One that is refused changes nothing itself, stops a wait, and is left for the GM.
    """
    inner, reply = decision.inner, decision.reply
    arguments = {"who": Word.literal(who.name)} if who else {}
    secret |= reply.cause == GM_ONLY
    inputs = decision.inputs
    outer, names = (
        (inner.outcome, inner.critical, inner.skipped, inner.checks),
        inputs.recalled_names,
    )
    if who and inputs.recalled_names:
        # In a correction, its name may be recalled as another's.
        inputs.recalled_names = {**inputs.recalled_names, canonical(who.name): (who.id,)}

    def run(line: Word) -> None:
        ran = run_line(decision, line, {"secret"} if secret else set())
        reply.lines.insert(ran.first, _as_detail(ran.title, (*label, ": "), reply.cause))

    @contextmanager
    def guard(line: Fillable) -> Iterator[None]:
        try:
            with decision.undone_if_refused():
                yield
        except Refused as refusal:
            if _refuses_the_entry(refusal):
                raise
            trouble = f"{as_sentence(label)} could not run {line.filled(arguments).raw}: {refusal}"
            reply.ask_ruling(trouble, stops_wait=True)

    with (
        _nested(decision, as_sentence(label), who, has_sequel=True),
        decision.caused_by(GM_ONLY if secret else cause),
    ):
        inner.macro_began = None
        run_script(decision, read_script(text), arguments, run, guard)
    inner.outcome, inner.critical, inner.skipped, inner.checks = outer
    inputs.recalled_names = names


def _refuses_the_entry(refusal: Refused) -> bool:
    return refusal.code in (Code.LIMIT, Code.DICE) or isinstance(refusal, TooLarge)


def _as_detail(title: Line, label: Words, cause: str) -> Line:
    words = title.words
    words = as_sentence(label) + words if isinstance(words, str) else (*label, *words)
    return Line(words, private=title.private, cause=cause)


@contextmanager
def _nested(
    decision: Decision, name: str, who: Thing | None, *, has_sequel: bool
) -> Iterator[None]:
    inner = decision.inner
    if inner.depth >= MAX_DEPTH:
        raise OverLimit(f"Lines set each other off over {MAX_DEPTH} deep, at: {name}")
    outer = inner.depth, inner.who, inner.has_sequel, inner.macro_began
    inner.depth, inner.who = inner.depth + 1, who.id if who else ""
    inner.has_sequel |= has_sequel
    try:
        yield
    finally:
        inner.depth, inner.who, inner.has_sequel, inner.macro_began = outer
