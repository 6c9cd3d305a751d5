"""The questions that one line raises: the dice that it needs, and whether to accept a loss."""

from pathlib import Path
from random import SystemRandom

from tracker.campaign import Campaign, Conversation, Reply
from tracker.campaign_files import path_for_copy
from tracker.dice.source import RollRequest, read_faces
from tracker.engine.replies.reply import Line, LineKind
from tracker.errors import Refused
from tracker.structs import Struct, replace
from tracker.tui.errors import execute

ROLL_THE_REST = "*"
_MOST_ROLLS = 100_000


def _warning(reply: Reply) -> str:
    """One line for under the prompt. The log has the whole reply."""
    changes = " · ".join(line.text for line in reply.lines if line.kind is LineKind.CHANGE)
    return f"Go ahead? {changes}" if reply.lines[1:] else reply.lines[0].text


class Dialogue(Struct, dict=True):
    """One line, from its first try until it is run or given up.

    typed: what the prompt held, which is put back afterwards.
    from_prompt: whether the line was typed, and not sent by a key or a form.
    asks, warning: the roll or the confirmation that it waits for.
    """

    campaign: Campaign
    line: str
    typed: str
    from_prompt: bool
    asks: RollRequest | None = None
    warning: str = ""

    def __post_init__(self) -> None:
        self._conversation = Conversation(seed=SystemRandom().getrandbits(64))
        self._entry = self.campaign.log.last
        self.offers_copy = False
        self.saved_as: Path | None = None

    @property
    def is_open(self) -> bool:
        return bool(self.asks or self.warning)

    def begin(self) -> Reply:
        return self._try(self._conversation)

    def confirm(self) -> Reply:
        if self.offers_copy:
            try:
                self.campaign.continue_in_copy(path_for_copy(self.campaign.path))
            except Refused as refusal:
                return Reply(False, [Line(str(refusal))])
            self.saved_as = self.campaign.path
            return self._try(self._conversation)
        # If another program has written since the warning, it may no longer be the whole loss.
        seen, self._entry = self._entry, self.campaign.log.last
        return self._try(replace(self._conversation, confirmed=seen == self._entry))

    def answer(self, text: str) -> Reply:
        try:
            rest = text.strip() == ROLL_THE_REST
            more = ((),) * _MOST_ROLLS if rest else (read_faces(text.replace(",", " ").split()),)
        except Refused as refusal:
            return Reply(False, [Line(str(refusal))])
        return self._try(replace(self._conversation, answers=self._conversation.answers + more))

    def _try(self, conversation: Conversation) -> Reply:
        reply = execute(self.campaign, self.line, conversation)
        is_bad_answer = self.asks and not (
            reply.ok or reply.asks or reply.confirm or reply.displaced
        )
        if not is_bad_answer:
            self._conversation, self.asks = conversation, reply.asks
            self.warning = _warning(reply) if reply.confirm else ""
            self.offers_copy = reply.displaced
            if reply.displaced:
                self.warning = (
                    f"Save a copy as {path_for_copy(self.campaign.path).stem}, and play on in it?"
                )
        return reply

    @property
    def so_far(self) -> str:
        given = " · ".join(",".join(faces) or "rolled" for faces in self._conversation.answers[-8:])
        return f"Rolling for {self.line.strip()}{given and f'. So far: {given}'}"

    @property
    def question(self) -> str:
        assert self.asks is not None
        who = f" for {self.campaign.table.name_of(self.asks.by)}" if self.asks.by else ""
        return f"{self.asks.purpose}{who}: {self.asks.dice}"
