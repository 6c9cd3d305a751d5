from contextlib import asynccontextmanager

import pytest

from tracker.tui.app import Console


class Seat:
    """A GM at the console."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def play(self):
        return self.app.play

    @property
    def screen(self):
        return self.app.screen

    async def settle(self):
        await self.pilot.pause()
        await self.app.workers.wait_for_complete()
        await self.pilot.pause()

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def type(self, text):
        self.app.focused.insert_text_at_cursor(text)
        await self.settle()

    async def enter(self, script):
        """Type and run each line, and expect it to be taken."""
        for line in filter(None, map(str.strip, script.splitlines())):
            self.play.prompt.put(line)
            await self.press("enter")
            assert self.play.prompt.value == "", self.play.log_view.text
        await self.settle()

    def get(self, what):
        reply = self.play.campaign.execute(f"get {what}")
        assert reply.ok, reply.text
        return reply.value

    @property
    def entries(self):
        return self.play.journal.last.number

    @property
    def painted(self):
        """The text that is on the screen."""
        return "\n".join(strip.text for strip in self.screen._compositor.render_strips())


@pytest.fixture
def console(home):
    @asynccontextmanager
    async def opened(path=None, size=(80, 24), faults=0):
        app = Console(path)
        async with app.run_test(size=size) as pilot:
            seat = Seat(app, pilot)
            await seat.settle()
            yield seat
        log = home / "errors.log"
        assert log.exists() == bool(faults), log.read_text()

    return opened
