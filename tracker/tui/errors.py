"""Keeping the console up, whatever a command or a view does."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from textual.dom import DOMNode

from tracker.campaign import Campaign, Conversation, Preview, Reply, preview
from tracker.core.reply import Line
from tracker.core.table import Table
from tracker.errors import Refused
from tracker.files import log_error
from tracker.text import printable


def execute(campaign: Campaign, line: str, conversation: Conversation | None = None) -> Reply:
    try:
        return campaign.execute(line, conversation)
    except Exception as error:
        return Reply(False, [Line(log_error(error))])


@contextmanager
def reporting(node: DOMNode) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        message = str(error) if isinstance(error, Refused) else log_error(error)
        node.app.clear_notifications()
        node.app.notify(printable(message), severity="error", markup=False)


class Previewer:
    """Previews in a thread, one at a time and the latest wins, so that typing never waits."""

    def __init__(self, node: DOMNode, show: Callable[[str, Preview], None]) -> None:
        self._node, self._show = node, show
        self._wanted: tuple[Table, str] | None = None
        self._busy = False

    def ask(self, table: Table, line: str) -> None:
        self._wanted = table, line
        if not self._busy:
            self._busy = True
            self._node.run_worker(self._work(), group="preview")

    async def _work(self) -> None:
        try:
            while wanted := self._wanted:
                self._wanted = None
                seen = await asyncio.to_thread(_safely, *wanted)
                if self._wanted is None:
                    self._show(wanted[1], seen)
        finally:
            self._busy = False


def _safely(table: Table, line: str) -> Preview:
    try:
        return preview(table, line)
    except Exception as error:
        return Preview(False, log_error(error))
