"""Previewing the line that is being typed, without making the typist wait."""

import asyncio
from collections.abc import Callable

from textual.dom import DOMNode

from tracker.campaign import Preview, preview
from tracker.core.table import Table
from tracker.files import log_error
from tracker.record import replace


class Previewer:
    """Works in a thread, one line at a time, and shows only the result for the latest."""

    def __init__(self, node: DOMNode, show: Callable[[str, Preview], None]) -> None:
        self._node, self._show = node, show
        self._wanted: tuple[Table, str, str] | None = None
        self._busy = False

    def ask(self, table: Table, line: str, completed: str = "") -> None:
        """`completed` is the line as Tab would make it, if its last word is half typed."""
        self._wanted = table, line, completed
        if not self._busy:
            self._busy = True
            self._node.run_worker(self._work(), group="preview")

    async def _work(self) -> None:
        try:
            while wanted := self._wanted:
                self._wanted = None
                seen = await asyncio.to_thread(_preview, *wanted)
                if self._wanted is None:
                    self._show(wanted[1], seen)
        finally:
            self._busy = False


def _preview(table: Table, line: str, completed: str) -> Preview:
    try:
        seen = preview(table, line)
        if seen.ok or not completed:
            return seen
        # A half-typed word is no mistake, so this shows where it leads.
        after = preview(table, completed)
        parts = ["After Tab", *after.parts]
        return replace(seen, parts=parts, unfinished=True)
    except Exception as error:
        return Preview(False, [log_error(error)])
