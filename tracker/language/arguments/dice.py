"""Argument types that hold dice: rolls, amounts, durations and typed faces."""

from collections.abc import Iterable
from typing import Annotated, Any

from tracker.dice.notation import parse
from tracker.dice.phrases import Phrase, label_start, read_phrase
from tracker.dice.source import read_faces
from tracker.dice.totals import bounds
from tracker.dice.tree import Dice
from tracker.engine.checks.rolls import arithmetic, roll
from tracker.engine.deciding.decision import Decision
from tracker.engine.deciding.table import Table
from tracker.engine.state.durations import Piece, check_length, read_pieces
from tracker.engine.state.things import Thing
from tracker.engine.stats.resolver import expanded
from tracker.errors import Refused
from tracker.language.arguments.basic import ArgumentType, Earlier, Suggestion
from tracker.language.words import Word


def as_typed(word: Word) -> str:
    return word.formula if word.masked or word.quoted else word.raw


def with_references(word: Word, decision: Decision) -> str:
    """A word with the number of each `@` reference in its place."""
    if "@" not in word.raw:
        return as_typed(word)
    rollers: list[Thing | None] = [*decision.inputs.rollers]
    rollers = rollers or [decision.get(decision.inner.who, Thing)]
    readings = {expanded(decision, who, word.formula) for who in rollers}
    if len(readings) > 1:
        raise Refused(f"{word.text} differs among those named. Name one, or write @NAME.STAT.")
    return readings.pop()


class DiceType(ArgumentType):
    greedy = context_free = True
    about = "dice or arithmetic, such as 2d6+3"
    examples: tuple[str, ...] = ("1d20+3", "2d6", "4d6kh3")

    def read(self, word: Word, decision: Decision) -> Any:
        return parse(Word(with_references(word, decision)).text)

    def takes_pair(self, key: Word) -> bool:
        return key.raw.lower().endswith(("cs", "ro", "rr", "xo")) or key.raw[:1].isdigit()


def _notation_and_label(word: Word, decision: Decision) -> str:
    """Only the dice have references: an @ in the words after them is text."""
    text = as_typed(word)
    start = label_start(text) or len(text)
    return with_references(Word(text[:start]), decision) + text[start:]


class PhraseType(DiceType):
    ends_in_words = free_text = True
    about = "dice or arithmetic, such as 2d6+3, 6x 4d6dl1 or 1d100<=45; then any words, as a label"

    def read(self, word: Word, decision: Decision) -> Any:
        return read_phrase(_notation_and_label(word, decision))

    def suggest(self, table: Table, earlier: Earlier) -> Iterable[Suggestion]:
        usual = ("1d20", "1d100", "1d12", "1d10", "1d8", "1d6", "2d6", "1d4")
        return (Suggestion(text, example=True) for text in (*usual, *self.examples[:1]))


class AmountType(DiceType):
    about = "a number or dice"
    examples = ("1", "3", "1d6")

    def read(self, word: Word, decision: Decision) -> Any:
        dice = super().read(word, decision)
        highest = bounds(dice)[1]
        if highest < 0 or (highest == 0 and dice.text.startswith("-")):
            raise Refused(
                f"An amount is never negative, and {dice} is."
                " Use gain or spend, heal or hurt; or for a balance, set NAME hp=-5."
            )
        return dice


class DurationType(ArgumentType):
    """Gives seconds. Dice that come to nothing count as one unit, unless it `may_be_zero`."""

    greedy = context_free = True
    about = "such as 3r, 10m, 1h30m, 2 days or 1d4 rounds"
    examples = ("1r", "10m", "1h", "1d")

    def __init__(self, *, may_be_zero: bool = False) -> None:
        self.may_be_zero = may_be_zero

    def read(self, word: Word, decision: Decision) -> tuple[Piece, ...]:
        return read_pieces(Word(with_references(word, decision)).text, decision.round_length)

    def rolled(self, value: tuple[Piece, ...], decision: Decision) -> int:
        seconds = sum(self._amount(piece, decision) * piece.seconds_each for piece in value)
        check_length(seconds, "That roll")
        if not (seconds or self.may_be_zero):
            for piece in (each for each in value if each.amount.dice_terms):
                decision.reply.advise("A rolled duration is at least 1")
                return piece.seconds_each
        return seconds

    def _amount(self, piece: Piece, decision: Decision) -> int:
        dice = piece.amount
        low, high = (max(end, 0) for end in bounds(dice))
        if not dice.dice_terms:
            return low
        decision.reply.hint(
            f"Rolls {low} {'or more' if dice.open_ended else f'to {high}'} {piece.unit}"
        )

        rolled = roll(decision, dice, "Duration", quiet=True)
        shown = arithmetic(decision, None, f"{dice} {piece.unit}: {rolled.working}")
        decision.reply.show_roll("Duration {shown}", shown=shown)
        return max(rolled.total, 0)


class FacesType(ArgumentType):
    label, about = "FACES", "faces rolled at the table, as 12,7; or a total, as t19"
    examples = ("4",)

    def read(self, word: Word, decision: Decision) -> tuple[str, ...]:
        return read_faces(item.text for item in word.items)


DicePhrase = Annotated[Phrase, PhraseType()]
Amount = Annotated[Dice, AmountType()]
Duration = Annotated[int, DurationType()]
Faces = Annotated[tuple[str, ...], FacesType()]
