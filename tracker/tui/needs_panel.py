"""The Needs you panel."""

from contextlib import suppress

from textual.content import Content

from tracker.campaign import Campaign
from tracker.engine.deciding.table import Table
from tracker.errors import Refused
from tracker.players.gateway import Request
from tracker.tui.needs import Notice, notices
from tracker.tui.saved_settings import Memory
from tracker.tui.styled_text import ALERT, QUIET, WARNING, fitted, styled, wrapped
from tracker.tui.widgets import Lines

_ENTRIES_AT_FIRST_OPENING = 5


def _asked(table: Table, request: Request) -> Notice:
    text = f"{request.number}. {table.name_of(request.player)} asks: {request.line}"
    return Notice(text, f"approve {request.number}")


class Notices(Lines):
    def __init__(self, campaign: Campaign, memory: Memory) -> None:
        super().__init__("Needs you", id="notices")
        self._campaign, self._memory = campaign, memory
        self._history = history = campaign.log
        self.requests: list[Request] = []
        self._open: list[Notice] = []
        self._in_view: list[Notice] = []
        if memory.dismissed is None or memory.dismissed > history.last:
            memory.dismissed, memory.cleared = max(history.last - _ENTRIES_AT_FIRST_OPENING, 0), []

    def read_requests(self) -> bool:
        """Fetch the players' lines that wait for the GM, and say whether they have changed."""
        old, self.requests = self.requests, []
        # Trouble with the players' file must not stop the GM's own play.
        with suppress(Refused):
            self.requests = self._campaign.players.waiting()
        return self.requests != old

    def draw(self, table: Table, width: int, most: int) -> int:
        """Show as many as fit in `most` lines, and give the height of the panel with its title."""
        memory = self._memory
        self._open = [
            *(_asked(table, request) for request in self.requests),
            *notices(table, self._history, memory.dismissed or 0, set(memory.cleared)),
        ]
        lines: list[Content] = []
        self._in_view = []
        for notice in self._open:
            lead = (
                styled("·", QUIET)
                if notice.is_news
                else styled("›" if notice.answer else "!", ALERT)
            )
            own = wrapped(styled(notice.text, "" if notice.is_news else WARNING), width, 2, lead)
            if lines and len(lines) + len(own) > most:
                break
            if len(own) > most:
                own[most - 1 :] = [fitted(own[most - 1] + " …", width)]
            lines += own
            self._in_view.append(notice)
        unseen = len(self._open) - len(self._in_view)
        keys = ["^T"] * bool(self.answers) + ["Esc"] * any(each.source for each in self._in_view)
        keys = ["F6 yes F7 no"] if self.requests else keys
        self.retitle(" · ".join([f"Needs you{f' +{unseen}' if unseen else ''}", *keys]))
        self.show(*lines)
        self.display = bool(lines)
        self.styles.height = len(lines) + 1
        return len(lines) + bool(lines)

    @property
    def answers(self) -> list[str]:
        return list(dict.fromkeys(notice.answer for notice in self._open if notice.answer))

    def clear_those_in_view(self) -> None:
        """Clear the log's alerts. A need such as a save that is due stays until it is settled."""
        if len(self._in_view) == len(self._open):
            self._memory.dismissed, self._memory.cleared = self._history.last, []
        else:
            self._memory.cleared += (each.source for each in self._in_view if each.source)
