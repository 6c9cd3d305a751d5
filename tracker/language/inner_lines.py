"""Lines that an effect runs, inside the entry of whatever set them off."""

import re

from tracker.core.decision import Decision
from tracker.core.phrases import Words, as_sentence
from tracker.core.reply import Line
from tracker.core.state import GM_ONLY, Thing
from tracker.errors import Code, OverLimit, Refused
from tracker.language.commands import Mode
from tracker.language.interpreter import run_command
from tracker.language.registry import registry_of
from tracker.record import replace
from tracker.text import quote

MAX_DEPTH = 8
_WHO = re.compile(r"\$who\b", re.I)


def check_inner_line(decision: Decision, line: str) -> None:
    """Refuse now a line that could never run."""
    registry = registry_of(decision)
    bindings = registry.bindings(registry.expand(line, decision), decision)
    command = bindings[0].command
    if command.mode is not Mode.PLAY:
        raise Refused(f"Only a line of play can be run for you, and {command.verb} is not one.")
    if any(binding.dice for binding in bindings):
        raise Refused("Give dice= on the line that sets this off, such as next dice=4.")
    objections = [binding.misfit() for binding in bindings]
    if objections[0] and all(objections):
        raise Refused(f'In "{line[:60]}": {objections[0]}')


def run_inner_line(
    decision: Decision,
    line: str,
    who: Thing,
    label: Words,
    *,
    cause: str = "",
    secret: bool = False,
) -> None:
    """Run a line for `who`. If it is refused it changes nothing, stops a wait, and tells the GM."""
    if decision.depth >= MAX_DEPTH:
        raise OverLimit(f"Lines set each other off over {MAX_DEPTH} deep, at: {line[:60]}")
    reply, registry = decision.reply, registry_of(decision)
    line = _WHO.sub(lambda _: quote(who.name), line)
    outer = reply.title, reply.value, reply.outcome, decision.forced, decision.secret
    rollers, start = decision.inputs.rollers, len(reply.lines)
    decision.depth += 1
    try:
        with decision.caused_by(GM_ONLY if secret else cause), decision.undone_if_refused():
            decision.secret |= secret
            decision.inputs.rollers = [who]
            run_command(registry.resolve(registry.expand(line, decision), decision), decision)
            words = reply.title.words
            words = (*label, ": ", *words) if isinstance(words, tuple) else words
            reply.lines.insert(start, Line(words, cause=reply.cause))
            if decision.secret and not outer[-1]:
                reply.lines[start:] = (replace(each, private=True) for each in reply.lines[start:])
    except Refused as refusal:
        if refusal.code in (Code.LIMIT, Code.DICE):
            raise
        reply.ask_ruling(f"{as_sentence(label)} could not run {line}: {refusal}", stops_wait=True)
    finally:
        reply.title, reply.value, reply.outcome, decision.forced, decision.secret = outer
        decision.inputs.rollers = rollers
        decision.depth -= 1
