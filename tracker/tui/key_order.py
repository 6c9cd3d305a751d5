"""Handling keys strictly in the order that they were pressed."""

import asyncio
from collections import deque
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump


class KeyOrderApp(App[None]):
    """An app that finishes handling each key before it starts on the next.

    Textual inserts a letter at once, but passes Enter or Backspace up through the widgets, so in a
    burst of keys the letters would overtake them.
    """

    def __init__(self) -> None:
        super().__init__()
        self._waiting: deque[events.Event] = deque()
        self._released: events.Event | None = None

    async def on_event(self, event: events.Event) -> None:
        is_fresh_input = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if not is_fresh_input or event is self._released:
            await super().on_event(event)
            return
        self._waiting.append(event)
        if len(self._waiting) == 1:
            self.run_worker(self._release_each(), group="keys")

    async def _release_each(self) -> None:
        while self._waiting:
            self._released = self._waiting[0]
            self.post_message(self._released)
            await self._settled()
            self._waiting.popleft()

    async def _settled(self) -> None:
        """Follow the key up to the app, and then whatever it set off, until the focus is still."""
        await _caught_up(self)
        calm = 0
        while calm < 2 and self.screen_stack:
            start = self.focused or self.screen
            for node in start.ancestors_with_self:
                await _caught_up(node)
            calm = calm + 1 if self.screen_stack and start is (self.focused or self.screen) else 0


async def _caught_up(node: MessagePump) -> None:
    reached = asyncio.Event()
    if node.call_later(reached.set):
        # A widget that closes meanwhile never gets to the call.
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                await reached.wait()
