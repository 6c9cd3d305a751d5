"""Asking a player for their own dice, one roll at a time.

As with the console's `dice=ask`, the line is decided again after each answer, and stops at the next
roll that has none. A question shows only the dice, since a modifier may be one that is secret.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from random import Random

import msgspec

from tracker.dice.notation import parse
from tracker.dice.rolling import total_with
from tracker.dice.source import DiceSource, Roll, RollRequest, read_faces
from tracker.errors import Code, Refused
from tracker.store.sharing import DiceSoFar
from tracker.structs import replace

_MOST_KEYS = 20


class DiceQuestion(msgspec.Struct, frozen=True):
    """`id` tells it from the line's other questions. `count` is the number of dice.

    may_add: some faces call for more dice.
    keys: every face, if they fit on a keypad. total: what one is called, if one may be given.
    """

    id: str
    text: str
    note: str
    count: int
    may_add: bool
    keys: tuple[int, ...]
    total: str


class AskedDice(DiceSource):
    """The dice of a request: the answers so far, and the tracker's own.

    Each roll of the tracker's has a seed of its own, so that nothing done meanwhile changes it.
    `rolled` is whether any die has fallen.
    """

    def __init__(self, own: Collection[str], progress: DiceSoFar) -> None:
        super().__init__(Random(progress.seed))
        self.rolled = False
        self._own, self._progress = {"", *own}, progress
        self._given = list(progress.answers)
        self._made: Counter[str] = Counter()

    def roll(self, request: RollRequest) -> tuple[Roll, str]:
        kind = f"{request.by} {request.subject} {request.purpose}"
        self._made[kind] += 1
        random = Random(f"{self._progress.seed} {kind} {self._made[kind]}")
        answers: list[Sequence[str]] | None = None
        # A roll that something hidden has caused is never put to the player.
        if self._own >= {request.by, request.subject}:
            if given := next((e for e in self._given if e[0] == asking(request)), None):
                self._given.remove(given)
                answers = [_for_rule(request, given[1], random)]
            elif self._progress.own_dice:
                answers = []
        source = DiceSource(random, answers=answers)
        source.untyped_purposes = self.untyped_purposes
        if answers is None:
            source.typed = self.typed
        made = source.roll(request)
        self.rolled = True
        return made


def _thrown(request: RollRequest) -> list[tuple[int, str]]:
    """How many of each die the player throws."""
    return [(request.out_of or term.count, term.die) for term in request.dice.dice_terms]


def asking(request: RollRequest) -> str:
    """Such as `Damage: 2d10`."""
    dice = (f"{count}d{'100' if die == '00' else die}" for count, die in _thrown(request))
    return f"{request.purpose}: {' + '.join(dice)}"


def question(request: RollRequest, progress: DiceSoFar) -> DiceQuestion:
    terms, text = request.dice.dice_terms, asking(request)
    count = sum(count for count, _ in _thrown(request))
    low, high = min(term.faces[0] for term in terms), max(term.faces[-1] for term in terms)
    counts_successes = any(term.successes or term.worth for term in terms)
    may_add = any(t.explode or t.explode_once or t.reroll or t.reroll_once for t in terms)
    notes = {
        "Read it as 00 to 99.": any(term.die == "00" for term in terms),
        "Give the faces in that order.": len(terms) > 1,
        "Then add any that you roll again.": may_add,
        "The target may take some of these away, at random.": bool(request.out_of),
    }
    total = "Successes" if counts_successes else "Total" * (count > 1)
    return DiceQuestion(
        f"{len(progress.answers)} {text}",
        text,
        " ".join(note for note, applies in notes.items() if applies),
        count,
        may_add,
        tuple(range(low, high + 1)) if high - low < _MOST_KEYS else (),
        total if _adds_up(request) else "",
    )


def _adds_up(request: RollRequest) -> bool:
    """Whether the sum of the dice alone settles the roll's total, as it does not in 1d8-1d6."""
    terms = request.dice.dice_terms
    if request.out_of:
        return bool(terms[0].successes)
    spreads = ([7 * (place == each) for each in range(len(terms))] for place in range(len(terms)))
    try:
        return len(terms) == 1 or len({total_with(request.dice, each) for each in spreads}) == 1
    except Refused:
        return False


def read_answer(request: RollRequest, typed: Sequence[str]) -> tuple[str, ...]:
    """Faces; or `t` and the total of the dice alone; or nothing, to have them rolled."""
    faces = read_faces(typed)
    whole = request
    if request.out_of:
        # All that were thrown must fit, or a refusal would tell how many of them count.
        count = request.dice.text.partition("d")[0]
        text = request.dice.text.replace(count, str(request.out_of), 1)
        whole = replace(request, dice=parse(text), out_of=0)
    try:
        if faces and faces[0].startswith("t") and not _adds_up(request):
            raise Refused("")
        DiceSource(Random(0), answers=[_for_rule(whole, faces, Random(0))]).roll(whole)
    except Refused:
        # Its own words would show the roll's modifiers.
        given = ", ".join(faces).replace("t", "a total of ")
        raise Refused(f"{asking(request)} cannot come up as {given[:80]}.", Code.DICE) from None
    return faces


def _for_rule(request: RollRequest, faces: Sequence[str], random: Random) -> Sequence[str]:
    """An answer as `dice=` takes it. Of dice that were `out_of` more, a random few count."""
    terms = request.dice.dice_terms
    if len(faces) != 1 or not faces[0].startswith("t"):
        return random.sample(faces, terms[0].count) if faces and request.out_of else faces
    total = int(faces[0][1:])
    if request.out_of:
        total = sum(place < total for place in random.sample(range(request.out_of), terms[0].count))
    return [f"t{total_with(request.dice, [total, *[0] * (len(terms) - 1)])}"]
