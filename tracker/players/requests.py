"""A line that is not finished when it is sent: it waits for the GM, or for its player's dice."""

from collections.abc import Sequence
from functools import partial

from tracker.dice.source import DiceSource, NeedsDice, RollRequest
from tracker.engine.deciding.agenda import Agenda
from tracker.engine.deciding.decision import Decision
from tracker.engine.state.things import Thing
from tracker.errors import Refused
from tracker.history.step_reads import WatchedDecision
from tracker.language.registry import registry_of
from tracker.players import naming
from tracker.players.deciding import decide, or_refusal
from tracker.players.own_dice import AskedDice, asking, question, read_answer
from tracker.players.reading import bound, check_in_play, read_strict, with_words
from tracker.players.sender import Sender
from tracker.store.journal import Draft
from tracker.store.sharing import DiceSoFar, Request, SharingFile
from tracker.structs import replace
from tracker.text import canonical, quote


def decide_request(
    sender: Sender, file: SharingFile, request: Request, agenda: Agenda, dice: DiceSource | None
) -> tuple[Draft, WatchedDecision]:
    """Its entry, as things stand. Raises NeedsDice at a roll that the player has yet to give.

    dice: the GM's, who is approving it. A line that has rolled already takes only their faces.
    """
    progress = request.progress
    # It was tried when it was sent.
    intent = read_strict(sender, _in_todays_names(sender, request))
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
) -> Draft | DiceSoFar:
    """Keep the faces for the question `asked`, and go on to the next one, or to the line's entry.

    They are on the disk before anything follows from them, so they cannot be taken back.
    A line that is then refused goes to the GM, with its dice.
    """

    def go_on(progress: DiceSoFar) -> Draft | RollRequest | None:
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


def described(sender: Sender, request: Request) -> str:
    """A request in words, such as `Attack: Raider-2, with Rifle`, naming nothing now hidden."""
    try:
        binding = bound(sender, _in_todays_names(sender, request))
    except Refused:
        return request.pinned.split()[0].capitalize()
    command, parts = binding.command, []
    for param in binding.given:
        text = ", ".join(item.text for word in binding.words[param.name] for item in word.items)
        if param.name == "entry":
            parts.append(f"the roll of #{text}")
        elif text and not (param.name == command.doer and quote(text) == sender.word):
            parts.append(text if param in command.arguments else f"{param.key} {text}")
    details = ", ".join([*parts, *sorted(binding.flags)])
    return command.verb.capitalize() + (details and f": {details}")


def _in_todays_names(sender: Sender, request: Request) -> str:
    """Its pinned line, which still means the same things though they have been renamed."""
    check_in_play(sender)
    decision = Decision.for_reading(sender.known)
    for id, name in request.names.items():
        if decision.get(id, Thing) is None:
            raise Refused(f"{name} is not there any more.")
    decision.inputs.recalled_names = {canonical(name): (id,) for id, name in request.names.items()}
    binding = registry_of(sender.real).resolve(request.pinned, decision)
    found = list(naming.namings(binding, sender, decision))
    return naming.in_names_of(sender.known, request.pinned, found)
