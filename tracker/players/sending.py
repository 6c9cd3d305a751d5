"""Running a player's line, or leaving it to wait for the GM or for the player's dice."""

from collections.abc import Sequence
from random import Random

import msgspec

from tracker.dice.source import NeedsDice
from tracker.engine.deciding.agenda import Agenda
from tracker.errors import Code, Refused
from tracker.players import verbs
from tracker.players.deciding import decide, or_refusal
from tracker.players.own_dice import AskedDice
from tracker.players.preview import odds_asked, preview
from tracker.players.reading import read_line
from tracker.players.requests import with_answer
from tracker.players.sender import Intent, Sender
from tracker.store.entries import position
from tracker.store.journal import Draft, Journal
from tracker.store.sharing import DiceSoFar, Fate, News, SharingFile
from tracker.structs import replace
from tracker.visibility.policy import Policy, Viewer
from tracker.visibility.wording import told_in_full

_Unfinished = tuple[Intent, DiceSoFar]

MOST_WAITING = 20


class Answer(msgspec.Struct, frozen=True):
    """`entry` is the number of the line's entry, or `pending` that of its request."""

    ok: bool
    text: str
    entry: int | None = None
    pending: int | None = None


class PlayersLines:
    """One player's. Any method may raise FileTrouble, whose words are not for players."""

    def __init__(
        self, journal: Journal, file: SharingFile, agenda: Agenda, random: Random, player: str
    ) -> None:
        self._journal, self._file, self._agenda = journal, file, agenda
        self._random, self._player = random, player

    def send(self, line: str, key: str, *, own_dice: bool = False) -> Answer:
        """Run a player's line, or leave it for the GM. A repeated key gets its first answer.

        With `own_dice` it stops at each roll of theirs, for `roll`.
        """
        journal = self._journal

        def attempt() -> Draft | _Unfinished | Answer:
            return self._first_answer(key) or self._decide(line, own_dice)

        # Even a refusal is written, to the players' file, so every line takes the lock.
        with journal.deciding(attempt, writes=lambda _: True) as result:
            if first := self._first_answer(key):
                return first
            if not isinstance(result, Draft):
                with self._file.writing():
                    answer = result if isinstance(result, Answer) else self._ask(line, *result)
                    return self._kept(key, answer)
            real_line = result.line or result.steps[0][0].line
            self._file.claim_for_key(self._player, key, real_line, journal.last.number + 1)
            entry = journal.append(result)
        return self._kept(key, self._told(entry.number))

    def _decide(self, line: str, own_dice: bool) -> Draft | _Unfinished | Answer:
        """The line's entry; or how far it got, if it waits; or its refusal."""
        sender = Sender.of(self._journal, self._player)
        if asked := odds_asked(line):
            seen = preview(sender, asked)
            return Answer(seen.ok, seen.text)
        if isinstance(intent := or_refusal(read_line, sender, line), Refused):
            return Answer(False, str(intent))
        for each in self._file.unsettled(self._player):
            if each.is_rolling:
                # Another line could undo what this one needs, and so take its dice back.
                return Answer(False, "Finish your roll first.")
            if each.pinned == intent.pinned:
                return Answer(True, "That is waiting for the GM already.", pending=each.number)
        progress = DiceSoFar(own_dice, committed="dice=" in intent.pinned.lower())
        if own_dice or not intent.waits:
            progress = replace(progress, seed=self._random.getrandbits(63))
        if intent.waits:
            return intent, progress
        dice = AskedDice(sender.own, progress)
        try:
            found = or_refusal(decide, intent, self._agenda, dice)
        except NeedsDice:
            committed = progress.committed or dice.rolled
            return intent, replace(progress, rolling=True, committed=committed)
        if not isinstance(found, Refused):
            return found[0]
        # Even a bare refusal would tell something of another, and would let the player try
        # again for better dice. So the GM gets it, with the dice that it had.
        if intent.reaches_out or dice.rolled:
            return intent, replace(progress, committed=progress.committed or dice.rolled)
        is_dice = found.code is Code.DICE
        return Answer(False, "Those faces do not fit." if is_dice else str(verbs.not_now()))

    def _ask(self, typed: str, intent: Intent, progress: DiceSoFar) -> Answer:
        sender = intent.sender
        if len(self._file.unsettled(sender.id)) >= MOST_WAITING:
            return Answer(False, f"{MOST_WAITING} of your lines are waiting for the GM already.")
        names = {id: sender.known.name_of(id) for id in intent.named}
        number = self._file.add_request(sender.id, typed.strip(), intent.pinned, names, intent.line)
        self._file.keep_progress(number, progress)
        return _unfinished(number, progress)

    def roll(self, number: int, asked: str, faces: Sequence[str]) -> Answer:
        """Answer a request's question, whose id is `asked`. A second answer to it does nothing."""
        with self._journal.writing():
            self._journal.catch_up()
            request, sender = self._file.request(number), Sender.of(self._journal, self._player)
            if not (request and request.player == self._player and request.is_rolling):
                return Answer(True, "That roll is over.")
            if not sender.may_act:
                return Answer(False, "You cannot act just now.")
            result = or_refusal(
                with_answer, sender, self._file, request, self._agenda, asked, faces
            )
            if isinstance(result, Refused):
                return Answer(False, str(result))
            if isinstance(result, DiceSoFar):
                return _unfinished(number, result)
            entry = self._journal.append(result)
        return self._told(entry.number)

    def dismiss(self, number: int) -> Answer:
        """Take a card off a player's page, which withdraws a request that is unsettled.

        The number is the request's, or 0 for the line that ran at once.
        """
        file = self._file
        with self._journal.writing(), file.writing():
            self._journal.catch_up()
            for request in (each for each in file.unsettled(self._player) if each.number == number):
                if not request.may_withdraw:
                    return Answer(False, "It is too late to withdraw that. Ask the GM.")
                file.end(number, Fate.WITHDRAWN)
            news = file.news(self._player)
            others = tuple(each for each in news.requests if each != number)
            file.keep_news(self._player, News(news.entry if number else 0, others))
        return Answer(True, "Done.")

    def _first_answer(self, key: str) -> Answer | None:
        found = self._file.answer_to(self._player, key)
        if isinstance(found, int):
            return self._told(found)
        return None if found is None else msgspec.json.decode(found, type=Answer)

    def _kept(self, key: str, answer: Answer) -> Answer:
        file, is_idle = self._file, answer.entry is None and answer.pending is None
        with file.writing():
            file.keep_answer(self._player, key, msgspec.json.encode(answer), refused=is_idle)
            if not is_idle:
                # A new line clears the answers to those before it.
                unsettled = tuple(each.number for each in file.unsettled(self._player))
                file.keep_news(self._player, News(answer.entry or 0, unsettled))
        return answer

    def _told(self, number: int) -> Answer:
        text = told_in_full(Policy(self._journal, Viewer(player=self._player)), position(number))
        return Answer(True, text or "Done.", number)


def _unfinished(number: int, progress: DiceSoFar) -> Answer:
    text = "Waiting for the GM." + " Nothing is rolled until then." * (not progress.committed)
    return Answer(True, "Roll your dice." if progress.rolling else text, pending=number)
