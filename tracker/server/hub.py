"""The campaign that the server has open, and the streams that follow it."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

import msgspec

from tracker.campaign import Campaign, Displaced
from tracker.campaign_files import follow
from tracker.errors import FileTrouble
from tracker.folders import log_error
from tracker.players.gateway import THE_TABLE, PlayersLink, PlayersSide
from tracker.players.pages import Pages

T = TypeVar("T")

POLL_SECONDS, IDLE_POLL_SECONDS = 0.02, 0.5
BEAT_SECONDS = 4.0
MOST_STREAMS, MOST_STREAMS_FOR_A_LINK = 600, 250

_BEAT, _STALE, _GONE = (b"event: %s\ndata: {}\n\n" % name for name in (b"beat", b"stale", b"gone"))


class UnknownLink(Exception):
    pass


class ServedCampaign:
    """The open campaign, with its links and pages as last read. Only one thread may use it.

    `tell` is given each piece of news about the file, for the GM.
    """

    def __init__(self, campaign: Campaign, tell: Callable[[str], object]) -> None:
        self._tell = tell
        campaign.catch_up()
        self.players: PlayersSide = campaign.players
        self.pages: Pages = self.players.pages()
        self._links: list[PlayersLink] = self.players.links()
        self._entry, self._version = campaign.log.last, -1
        self._campaign = campaign
        self._states: dict[str, bytes] = {}

    def _catch_up(self) -> None:
        """Read any new entries, and follow the campaign if its file was moved or rescued."""
        campaign, was_rescued = self._campaign, self._campaign.rescue.backup
        try:
            campaign.catch_up()
        except Displaced:
            news = campaign.backup_news()
            if not follow(campaign):
                for line in news:
                    self._tell(line.text)
                raise
        else:
            if not was_rescued:
                return
        campaign.catch_up()
        self.players = campaign.players
        self.pages, self._entry = self.players.pages(), -1
        self._tell(f"Now serving {campaign.path}")

    def refresh(self) -> None:
        self._catch_up()
        campaign = self._campaign
        version = self.players.file.version()
        if (campaign.log.last, version) == (self._entry, self._version):
            return
        if campaign.log.last != self._entry:
            self.pages = self.players.pages(self.pages)
        else:
            self.pages.read_requests()
        self._links, self._states = self.players.links(), {}
        self.players.file.record_approvals()
        self._entry, self._version = campaign.log.last, version

    def holder(self, token: str) -> str:
        """The id of the character whose link it is. Every link is compared, in constant time."""
        given = token.encode(errors="replace")
        found = [e.id for e in self._links if secrets.compare_digest(e.token.encode(), given)]
        if not found:
            raise UnknownLink
        return found[0]

    def state(self, id: str) -> bytes:
        if id not in self._states:
            page = self.pages.for_table if id == THE_TABLE else self.pages.for_player(id)
            self._states[id] = msgspec.json.encode(page)
        return self._states[id]

    def states(self, tokens: Collection[str]) -> dict[str, bytes]:
        """The newest state for each of these links that still works."""
        self.refresh()
        found = {}
        with self.players.file.reading():
            for token in tokens:
                with suppress(UnknownLink):
                    found[token] = self.state(self.holder(token))
        return found


class _Stream:
    """Holds only the newest state, so a phone that falls behind costs nothing and skips ahead."""

    def __init__(self, token: str) -> None:
        self.token = token
        self.state: bytes | None = None
        self.ending: bytes | None = None
        self.changed = asyncio.Event()

    def offer(self, state: bytes) -> None:
        if state != self.state:
            self.state = state
            self.changed.set()

    def end(self, last_event: bytes = b"") -> None:
        self.ending = last_event
        self.changed.set()


class Hub:
    """Runs all work on the campaign in one thread, so that the streams never wait for it."""

    def __init__(self, campaign: Campaign, tell: Callable[[str], object]) -> None:
        self._source = ServedCampaign(campaign, tell)
        self._worker = ThreadPoolExecutor(1)
        self._streams: set[_Stream] = set()
        self._read_at = time.monotonic()

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    async def _run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work)

    def holder(self, token: str) -> str | None:
        """Whose link it was when the links were last read. It waits for nothing."""
        with suppress(UnknownLink):
            return self._source.holder(token)
        return None

    async def ask(self, token: str, work: Callable[[ServedCampaign, str], T]) -> T:
        """Do some work for the holder of a link, on the campaign and the links as they are now."""

        def checked() -> T:
            try:
                self._source.refresh()
            except FileTrouble:
                self._source.holder(token)
                raise
            return work(self._source, self._source.holder(token))

        return await self._run(checked)

    async def check(self, token: str) -> str:
        """Whose link it is, as the links are now. Raises UnknownLink."""
        return await self.ask(token, lambda _, id: id)

    def has_room(self, token: str) -> bool:
        same = sum(stream.token == token for stream in self._streams)
        return len(self._streams) < MOST_STREAMS and same < MOST_STREAMS_FOR_A_LINK

    async def events(self, token: str) -> AsyncIterator[bytes]:
        """Each new state of a page, and a beat between them by which it knows that it is live."""
        stream, sent = _Stream(token), None
        self._streams.add(stream)
        try:
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(stream.changed.wait(), BEAT_SECONDS)
                stream.changed.clear()
                if stream.ending is not None:
                    yield stream.ending
                    return
                if stream.state is not sent and (sent := stream.state):
                    yield b"data: %s\n\n" % sent
                else:
                    yield _STALE if time.monotonic() - self._read_at > BEAT_SECONDS else _BEAT
        finally:
            self._streams.discard(stream)

    async def follow(self) -> None:
        """Offer every stream its page's state whenever that changes, until cancelled."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            streams = list(self._streams)
            # With no page open, the file is still watched, so that a rescue does not wait.
            if not streams and time.monotonic() - self._read_at < IDLE_POLL_SECONDS:
                continue
            try:
                states = await self._run(partial(self._source.states, {s.token for s in streams}))
            except Exception as error:
                if not isinstance(error, FileTrouble):
                    log_error(error)
                await asyncio.sleep(1)
                continue
            self._read_at = time.monotonic()
            for stream in streams:
                if stream.token in states:
                    stream.offer(states[stream.token])
                else:
                    stream.end(_GONE)

    def end_streams(self) -> None:
        for stream in self._streams:
            stream.end()
