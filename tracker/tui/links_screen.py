"""The screen with each player's link and its QR code."""

from urllib.parse import urlsplit

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import OptionList, Static

from tracker.players.gateway import PlayersSide
from tracker.server.address import who_can_reach
from tracker.server.child import ChildServer
from tracker.server.qr import qr_lines
from tracker.tui.errors import reporting
from tracker.tui.styled_text import QUIET, STRONG, row, stack, styled
from tracker.tui.widgets import KeysRow


class LinksScreen(Screen[None]):
    """One link at a time, so that each player scans only their own."""

    CSS_PATH = "screens.tcss"
    AUTO_FOCUS = "OptionList"
    BINDINGS = [
        Binding("escape", "dismiss", "Back to play. Sharing goes on"),
        Binding("c", "copy", "Copy this link"),
        Binding("a", "next_address", "Try this computer's next address"),
    ]

    def __init__(self, server: ChildServer, players: PlayersSide) -> None:
        super().__init__()
        self._server, self._links, self._file = server, players.links(), players.file
        self.url = ""

    def compose(self) -> ComposeResult:
        bases, more = self._server.bases, ""
        advice = who_can_reach(bases[0], lan=self._server.lan, how="write: share lan")
        if bases[1:]:
            advice += f" This computer has {len(bases)} addresses. If phones cannot connect: a"
            more = "a Next address|"
        if len(self._links) == 1:
            advice += " For a player's own link: set NAME player=yes"
        yield Static(id="banner")
        yield Horizontal(
            Static(id="code"),
            Vertical(
                OptionList(*(styled(e.name or "The table") for e in self._links), compact=True),
                Static(styled(advice, QUIET)),
                id="holders",
            ),
            id="links",
        )
        yield Static(id="link")
        yield KeysRow(f"↑↓ Whose link|c Copy|{more}Esc Back; sharing goes on")

    @on(OptionList.OptionHighlighted)
    def _show(self) -> None:
        link = self._links[self.query_one(OptionList).highlighted or 0]
        self.url = f"{self._server.bases[0]}/{link.token}"
        title = f"{link.name}'s page" if link.name else "The table's page, for a television"
        self.query_one("#banner", Static).update(row(styled("Share", STRONG), title, gap=" · "))
        self.query_one("#code", Static).update(stack(map(styled, qr_lines(self.url))))
        self.query_one("#link", Static).update(styled(self.url, STRONG))

    def action_next_address(self) -> None:
        """The choice is kept for the next time."""
        bases = self._server.bases
        if bases[1:]:
            bases.append(bases.pop(0))
            with reporting(self), self._file.writing():
                self._file.keep_setting("host", urlsplit(bases[0]).hostname or "")
                self._file.keep_setting("address", bases[0])
            self._show()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.url)
        note = styled("Copied, if this terminal allows it", QUIET)
        self.query_one("#link", Static).update(stack([styled(self.url, STRONG), note]))
