"""The other ways of saying a command, which its declaration lists for the loose reader."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

from tracker.structs import Frozen, field


def phrases(text: str) -> tuple[tuple[str, ...], ...]:
    """The words of each phrase in a list such as "clear, no longer"."""
    return tuple(tuple(each.split()) for each in text.split(",") if each.strip())


class Wording(Frozen, eq=False, dict=True):
    """One way of saying a command. Lists are text with commas, and parameters go by their keys.

    verbs: what may stand for the verb, in any inflection. With none, the types must settle it.
    order: the parameters that unmarked words fill, where their types do not tell them apart.
        An option named here needs no key. The first is the doer, whom a sentence starts with.
    needs: optional parameters that must be given. With no verbs, the first acts as the verb.
    marks: for a parameter, the prepositions that point at it, besides its own key.
    spare: words that only repeat what the command does, as `damage` does in `takes 7 damage`.
    also: spare words of which one must be there, as `turn` in `end turn`.
    takes: for a parameter, which words it takes here, in the place of its type's own rule.
    gives: for a parameter that is left out, its word, or a function of the scope and the other
        words that gives it. The function gives None if the wording then does not apply, or for a
        flag, if that is to be left out.
    actor: the doer may be left out, and is whoever is to act. If the command has no parameter
        for the doer, only that one may be named.
    passive: the first name undergoes the verb, so `Vex kills` is not `kill Vex`.
    agent: a name before the verb may say who did it, which is kept as the line's `# note`.
    new: the parameter that may take a word that the table does not know yet.
    answers: it only looks, and so may be the reading of a question.
    doubtful: it is offered, and never runs unless it is chosen.
    """

    verbs: str = ""
    order: str = ""
    needs: str = ""
    marks: Mapping[str, str] = field(default_factory=dict)
    spare: str = ""
    also: str = ""
    takes: Mapping[str, Callable[[Any, Any], Iterable[str]]] = field(default_factory=dict)
    gives: Mapping[str, str | Callable[[Any, Mapping[str, str]], str | None]] = field(
        default_factory=dict
    )
    actor: bool = False
    passive: bool = False
    agent: bool = False
    new: str = ""
    answers: bool = False
    doubtful: bool = False

    @cached_property
    def verb_phrases(self) -> tuple[tuple[str, ...], ...]:
        return phrases(self.verbs)

    @cached_property
    def spare_phrases(self) -> tuple[tuple[str, ...], ...]:
        return phrases(f"{self.spare}, {self.also}")
