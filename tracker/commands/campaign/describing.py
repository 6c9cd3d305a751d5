"""Saying what a thing is, to the players and to the GM alone."""

from collections.abc import Iterable
from typing import Annotated

from tracker.commands.campaign.links import named_in
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.events.things import Described
from tracker.engine.state.base import GM_ONLY
from tracker.engine.state.prepared import Prepared
from tracker.engine.state.things import Thing
from tracker.errors import Refused
from tracker.language import secret_marks
from tracker.language.arguments.basic import Earlier, Prose, Suggestion
from tracker.language.arguments.things import ASheet, subjects
from tracker.language.declarations.commands import command
from tracker.language.declarations.wordings import Wording
from tracker.language.words import Word, split, trimmed
from tracker.text import canonical


class TextAfterColon(Prose):
    """As in a note, a last word of `secret` or `public` says who may read it."""

    label, about, after_colon = "TEXT", "what it is, in your own words", True
    examples = ("Nobody has seen it for years",)

    def read(self, word: Word, decision: Decision) -> str:
        words = secret_marks.detach(split(word, prose=True))
        if not words:
            raise Refused.missing("The text is missing after the colon.")
        last, text = words[-1], trimmed(word)
        stated = secret_marks.stated(last)
        is_public = last.keyword == "public" and bool(decision.unknown_name_in(text.gms_text))
        if words[1:] and (last.keyword == "secret" or is_public or stated is not None):
            text = word.part(words[0].start - word.start, words[-2].end - word.start)
        decision.public |= is_public
        decision.secret |= secret_marks.implied(word.shape) if stated is None else stated
        is_one_quote = text.quoted and len(split(text, prose=True)) == 1
        return text.text if is_one_quote else super().read(text, decision)

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        written = [Suggestion(text) for t in subjects(earlier) if (text := t.description.text)]
        return written or super().suggest(table, earlier)


Text = Annotated[str, TextAfterColon()]


@command(
    "describe",
    "describe Vex: A scavenger with a borrowed rifle",
    "describe Vex: She sold the map secret",
    wordings=[Wording("describe, desc, description")],
    tasks="description, lore, npc, wiki",
    replaceable=True,
)
def describe(decision: Decision, name: ASheet, *, text: Text) -> None:
    """Say what anything is, for the players who know of it. With secret, for you alone.

    Each replaces the text that was there, and the text none removes it.
    """
    text, old = "" if canonical(text) == "none" else text, name.description
    if decision.secret:
        decision.emit(name, Described(text, secret=True))
    else:
        describe_openly(decision, name, text)
    whose = "your eyes only" if decision.secret or isinstance(name, Prepared) else "the players"
    decision.reply.answer(f"{name.name}, for {whose}: {text or 'no description'}")
    if was := old.secret if decision.secret else old.text:
        decision.reply.advise(f"It was: {was}")


def describe_openly(decision: Decision, thing: Thing, text: str) -> None:
    """Set the players' text, with the ids of what it names, as it is withheld with any of those.

    With `public` the GM has let it name what is unknown now.
    """
    table = decision.unnoted()
    named = named_in(text, table.things(Thing))
    ids = [t.id for t in named if not (decision.public and (t.known_as or table.is_concealed(t)))]
    names = [each.name for each in (thing, *named)]
    if not decision.public and (part := decision.unknown_name_in(text, names)):
        ids.append(whole.id if (whole := table.named(part)) else GM_ONLY)
    if (text, tuple(ids)) != (thing.description.text, thing.description.names):
        decision.emit(thing, Described(text, tuple(ids)))
