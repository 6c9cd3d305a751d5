"""Choosing among commands that share a verb, such as two systems' `cast`.

Each `claims` some of its arguments, and takes the lines in which it can read those.
"""

from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.errors import Refused
from tracker.language.arguments.basic import Choice
from tracker.language.arguments.things import One
from tracker.language.binding import Binding
from tracker.language.declarations.commands import Param
from tracker.structs import Struct


def claimant(bindings: list[Binding], decision: Decision) -> Binding:
    """The binding of the command that claims the line. If none does, raises the best refusal."""
    # With nothing typed that tells them apart, the subject does.
    if not any(name in each.words for each in bindings for name in each.command.claims):
        suited = [each for each in bindings if _suits_its_subject(each, decision)]
        if len(suited) == 1:
            return suited[0]
    objections = []
    for binding in sorted(bindings, key=lambda binding: not binding.command.claims):
        objection = _first_objection(binding, decision)
        if objection is None:
            return binding
        objections.append(objection)
    raise _best(objections, decision)


def claiming(bindings: list[Binding], decision: Decision) -> list[Binding]:
    """The bindings that a half-typed line may still turn out to mean."""
    possible = [b for b in bindings if not _first_objection(b, decision, unfinished=True)]
    certain = [b for b in possible if b.command.claims and b.words.keys() >= {*b.command.claims}]
    return certain or possible


class _Objection(Struct):
    """Why a command does not claim a line, and how many of its claims held before that."""

    held: int
    param: Param
    word: str
    refusal: Refused


def _first_objection(
    binding: Binding, decision: Decision, *, unfinished: bool = False
) -> _Objection | None:
    command = binding.command
    for held, param in enumerate(p for p in command.arguments if p.name in command.claims):
        words = binding.words.get(param.name)
        try:
            if words:
                binding.values(param, decision)
            elif param.required and not unfinished:
                raise Refused.missing(f"{param.placeholder} is missing: {command.usage}")
        except Refused as refusal:
            return _Objection(held, param, words[0].text if words else "", refusal)
    return None


def _suits_its_subject(binding: Binding, table: Table) -> bool:
    """Whether the first argument names one of those whom the command is meant for."""
    for param in binding.command.arguments[:1]:
        kind, words = param.kind, binding.words.get(param.name)
        if isinstance(kind, One) and kind.likely and words and not binding.strays:
            thing = table.named(words[0].text)
            return isinstance(thing, kind.kind) and bool(kind.likely(thing))
    return False


def _best(objections: list[_Objection], decision: Decision) -> Refused:
    furthest = [o for o in objections if o.held == max(o.held for o in objections)]
    first = furthest[0]
    choices = [o.param.kind for o in furthest if isinstance(o.param.kind, Choice)]
    if first.word and len(choices) == len(furthest):
        known = (name for kind in choices for name in kind.choices(decision))
        return Refused.unknown(choices[0].what, first.word, known)
    return first.refusal
