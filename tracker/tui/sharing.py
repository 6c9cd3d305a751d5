"""Starting and stopping the players' server from the console."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.dom import DOMNode

from tracker.campaign import Campaign
from tracker.errors import Refused
from tracker.players.commands import Sharing
from tracker.tui.styled_text import BAD, QUIET

if TYPE_CHECKING:
    from tracker.server.child import ChildServer


class SharedPages:
    """The one server that a console may have running. `say` puts a styled remark in the log."""

    def __init__(self, node: DOMNode, campaign: Campaign, say: Callable[[str, str], None]) -> None:
        self._node, self._campaign, self._say = node, campaign, say
        self._changing = asyncio.Lock()
        self.server: ChildServer | None = None

    def change(self, wanted: Sharing) -> None:
        """Carry out a `share` line, in the background."""
        work = self._start(lan=wanted.lan, shows_links=True) if wanted.serve else self.stop()
        self._node.run_worker(work, group="sharing")

    def follow_copy(self) -> None:
        """Move the server, if there is one, to the copy that play goes on in."""
        if self.server:
            work = self._start(lan=self.server.lan, shows_links=False)
            self._node.run_worker(work, group="sharing")

    async def _start(self, *, lan: bool, shows_links: bool) -> None:
        from tracker.tui.links_screen import LinksScreen

        try:
            async with self._changing:
                server = await self._running(lan=lan)
            if shows_links:
                self._node.app.push_screen(LinksScreen(server, self._campaign.players))
                self._say("Sharing is on. To end it: share stop", QUIET)
        except (Refused, OSError) as trouble:
            self._say(str(trouble), BAD)

    async def _running(self, *, lan: bool) -> "ChildServer":
        """A server that is running carries on, unless it must now let more in."""
        from tracker.server.child import ChildServer

        old, path = self.server, self._campaign.path
        if old and old.is_running and old.lan >= lan and old.path == path:
            return old
        await self._stop()
        self.server = server = ChildServer(path, lan=lan)
        try:
            await asyncio.to_thread(server.wait_until_ready)
        except Refused:
            self.server = None
            raise
        return server

    async def stop(self) -> None:
        async with self._changing:
            await self._stop()

    async def _stop(self) -> None:
        server, self.server = self.server, None
        if server:
            await asyncio.to_thread(server.stop)

    def check(self) -> None:
        """Say so, once, if the server has stopped by itself."""
        if self.server and self.server.bases and not self.server.is_running:
            self.server = None
            self._say("The players' server has stopped. To restart: share", BAD)
