"""Running the server."""

import asyncio
import socket
import sys
from collections.abc import Callable
from typing import Self

import uvicorn

from tracker.campaign import Campaign
from tracker.players.gateway import PlayersLink
from tracker.server.address import USUAL_PORT, Address, listen
from tracker.server.app import make_app
from tracker.server.hub import MOST_STREAMS, Hub


class Server(uvicorn.Server):
    """Listens from the moment that it is made. The campaign is its alone until it has stopped.

    With no port it takes the one that it had last, so that links go on working, or else any.
    `tell` is given news of the campaign's file.
    """

    def __init__(
        self,
        campaign: Campaign,
        address: Address,
        port: int | None = None,
        tell: Callable[[str], object] = lambda _: None,
    ) -> None:
        file = campaign.players.file
        self.links: list[PlayersLink] = campaign.players.links()
        usual = int(file.setting("port") or USUAL_PORT)
        self._hub = Hub(campaign, tell)
        self._socket = listen(address, (usual, 0) if port is None else (port,))
        self.listens_on, self.port = self._socket.getsockname()
        self.bases = address.bases(self.port, file.setting("host") or "")
        self.base = self.bases[0]
        with file.writing():
            file.keep_setting("address", self.base)
            file.keep_setting("port", str(self.port))
        # A link is in every request's path, so nothing is logged.
        config = uvicorn.Config(
            make_app(self._hub, address),
            loop="asyncio",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MOST_STREAMS + 200,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()
        self._hub.close()

    def url(self, link: PlayersLink) -> str:
        return f"{self.base}/{link.token}"

    def serve_until_stopped(self) -> None:
        # While the campaign's thread is busy, each write to a phone waits this long for the GIL.
        sys.setswitchinterval(0.0005)
        self.run([self._socket])

    async def main_loop(self) -> None:
        following = asyncio.create_task(self._hub.follow())
        try:
            await super().main_loop()
        finally:
            following.cancel()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._hub.end_streams()
        await super().shutdown(sockets)

    def stop(self) -> None:
        """Any thread may call this."""
        self.should_exit = True
