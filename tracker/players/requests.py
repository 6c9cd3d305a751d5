"""A line that is not finished when it is sent: it waits for the GM, or for its player's dice."""

from collections.abc import Sequence
from functools import partial

from tracker.dice.source import DiceSource, NeedsDice, RollRequest
from tracker.engine.deciding.agenda import Agenda
from tracker.errors import Refused
from tracker.history.reads import WatchedDecision
from tracker.players.deciding import decide, or_refusal
from tracker.players.own_dice import AskedDice, asking, question, read_answer
from tracker.players.reading import read_request, with_words
from tracker.players.sender import Sender
from tracker.store.journal import Draft
from tracker.store.sharing import Progress, Request, SharingFile
from tracker.structs import replace


def decide_request(
    sender: Sender, file: SharingFile, request: Request, agenda: Agenda, dice: DiceSource | None
) -> tuple[Draft, WatchedDecision]:
    """Its entry, as things stand. Raises NeedsDice at a roll that the player has yet to give.

    dice: the GM's, who is approving it. A line that has rolled already takes only their faces.
    """
    progress = request.progress
    intent = read_request(sender, request)
    if progress.forced and intent.binding:
        intent.line = with_words(sender, intent.line, "force")
    if dice is None or progress.seed is not None:
        typed, dice = dice.typed if dice else (), AskedDice(sender.own, progress)
        dice.typed.extend(typed)
    draft, decision = decide(intent, agenda, dice)
    draft.on_append = partial(file.claim_for_request, request.number, intent.line)
    return draft, decision


def with_answer(
    sender: Sender,
    file: SharingFile,
    request: Request,
    agenda: Agenda,
    asked: str,
    faces: Sequence[str],
) -> Draft | Progress:
    """Keep the faces for the question `asked`, and go on to the next one, or to the line's entry.

    They are on the disk before anything follows from them, so they cannot be taken back.
    A line that is then refused goes to the GM, with its dice.
    """

    def go_on(progress: Progress) -> Draft | RollRequest | None:
        so_far = request._replace(progress=progress)
        try:
            found = or_refusal(decide_request, sender, file, so_far, agenda, None)
        except NeedsDice as needed:
            return needed.request
        return None if isinstance(found, Refused) else found[0]

    progress = request.progress
    result = go_on(progress)
    if isinstance(result, RollRequest) and question(result, progress).id == asked:
        answers = (*progress.answers, (asking(result), read_answer(result, faces)))
        progress = replace(progress, answers=answers, committed=True)
        file.keep_progress(request.number, progress)
        result = go_on(progress)
    if result is None:
        progress = replace(progress, rolling=False, committed=True)
        file.keep_progress(request.number, progress)
    return result if isinstance(result, Draft) else progress
