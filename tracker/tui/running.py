"""Running a Textual app so that a signal or a closed terminal ends it as quitting does."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Any

from textual.app import App

from tracker.signals import Stopped, on_stop

_MOST_SECONDS_TO_LEAVE = 10
_SECONDS_BETWEEN_LOOKS = 0.5
_STDERR: Any = sys.__stderr__


class _ForgivingStderr:
    """Standard error, on which Textual draws, with writes to a closed terminal dropped.

    A failed write would end Textual's writing thread, and the app would wait on it for ever.
    """

    def __getattr__(self, name: str) -> Any:
        return getattr(_STDERR, name)

    def write(self, text: str) -> None:
        with suppress(OSError):
            _STDERR.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            _STDERR.flush()


def _stop_when_terminal_goes() -> None:
    """A terminal can close without a SIGHUP. Textual would then spin, reading nothing from it."""
    while os.isatty(0):
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    # Not SIGHUP, which nohup leaves ignored.
    signal.raise_signal(signal.SIGTERM)


def run_until_stopped(app: App[None], before_leaving: Callable[[], object] = lambda: None) -> int:
    """Gives the exit status. After a signal, `before_leaving` runs before the screen is closed."""

    def leave(status: int) -> None:
        before_leaving()
        if hasattr(signal, "alarm"):
            # Textual would wait for ever on a terminal that has stopped reading.
            signal.alarm(_MOST_SECONDS_TO_LEAVE)
        app.exit(return_code=status)

    def leave_soon(status: int) -> None:
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            raise Stopped(status) from None
        # A line that is being run finishes first.
        loop.call_soon_threadsafe(leave, status)

    on_stop(leave_soon)
    if os.isatty(0):
        Thread(target=_stop_when_terminal_goes, daemon=True).start()
    sys.__stderr__ = _ForgivingStderr()  # type: ignore[assignment, misc]
    app.run()
    return app.return_code or 0
