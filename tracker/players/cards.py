"""What a player's page says of their own lines, and of the rolls that are due to them.

It is all read from the server's files, so a reload, a second tab or an undo shows the truth.
"""

from collections.abc import Iterator
from contextlib import suppress

import msgspec

from tracker.dice.source import NeedsDice
from tracker.errors import Refused
from tracker.players import verbs
from tracker.players.own_dice import DiceQuestion, question
from tracker.players.reading import objection
from tracker.players.requests import decide_request, described
from tracker.players.sender import Sender
from tracker.store.entries import position
from tracker.store.sharing import Fate, Request, SharingFile
from tracker.text import quote
from tracker.visibility.wording import told_in_full


class Card(msgspec.Struct, frozen=True):
    """state: waiting, rolling, done, undone or denied. request: 0 for a line that ran at once.

    A rolling line has no `question` if the table has changed so that it needs no more dice.
    """

    request: int
    state: str
    text: str
    may_withdraw: bool = False
    question: DiceQuestion | None = None


class Acting(msgspec.Struct, frozen=True):
    """due: the words and the line of each save, or the like, that waits for the player.

    spendable: by each of their things' ids, its name as a line takes it, and its pools to spend.
    """

    may_act: bool
    cards: tuple[Card, ...]
    due: tuple[tuple[str, str], ...]
    spendable: dict[str, tuple[str, list[str]]]


def acting(sender: Sender, file: SharingFile) -> Acting:
    requests = file.shown_requests(sender.id)
    cards = [_request_card(sender, file, each) for each in requests]
    if entry := file.news(sender.id).entry:
        cards.insert(0, _entry_card(sender, 0, entry))
    if not sender.may_act:
        return Acting(False, tuple(cards), (), {})
    is_open = {each.pinned for each in requests if each.fate is Fate.WAITING}
    spendable = {
        id: (
            quote(thing.name),
            [p for p in thing.pools if verbs.is_spendable(sender.known, thing, p)],
        )
        for id, thing in sender.own.items()
    }
    due = tuple(each for each in _due(sender) if each[1] not in is_open)
    return Acting(True, tuple(cards), due, spendable)


def _due(sender: Sender) -> Iterator[tuple[str, str]]:
    for need in sender.knowledge.needs:
        if need.about in sender.own and need.answer and not objection(sender, need.answer):
            yield need.text, need.answer


def _request_card(sender: Sender, file: SharingFile, request: Request) -> Card:
    number, words = request.number, described(sender, request)
    if request.entry is not None:
        return _entry_card(sender, number, request.entry, words)
    if not request.is_rolling:
        return Card(number, request.fate, words, request.may_withdraw)
    asked = None
    with suppress(Refused):
        try:
            decide_request(sender, file, request, sender.knowledge.real_agenda, None)
        except NeedsDice as needed:
            asked = question(needed.request, request.progress)
    return Card(number, "rolling", words, request.may_withdraw, asked)


def _entry_card(sender: Sender, request: int, number: int, words: str = "") -> Card:
    journal = sender.journal
    # A restored backup may end before the entry.
    if number <= journal.last.number and (entry := journal.entry(number)).author == sender.id:
        at = (entry.is_plain and journal.in_force(number)) or position(number)
        if at in journal.lineage:
            return Card(request, "done", told_in_full(sender.policy, at) or words or "Done.")
    return Card(request, "undone", words or "Your last line")
