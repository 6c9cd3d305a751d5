"""The progress bar that is shown while a large file is loaded."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import ProgressBar, Static

from tracker.campaign import Reply
from tracker.errors import Refused
from tracker.importing.progress import WATCHER
from tracker.tui.styled_text import QUIET, STRONG, styled


class LoadingScreen(ModalScreen[Reply]):
    """Runs a load in a thread. Nothing else may use the campaign until it gives the reply."""

    CSS_PATH = "screens.tcss"
    BINDINGS = [Binding("escape", "stop", "Stop, and load nothing")]

    def __init__(self, file: str, load: Callable[[], Reply]) -> None:
        super().__init__()
        self._file, self._load = file, load
        self.bar = ProgressBar(show_eta=False)
        self._steps: tuple[int, int | None] = 0, None
        self._stopped = False
        self._thread = ThreadPoolExecutor(1)

    def compose(self) -> ComposeResult:
        with Vertical(id="progress"):
            yield Static(styled(f"Loading {self._file}", STRONG))
            yield from (self.bar, Static(styled("Esc stops it, with nothing loaded", QUIET)))

    def on_mount(self) -> None:
        self.set_interval(0.1, self._draw)
        self.run_worker(self._work())

    def _draw(self) -> None:
        self.bar.update(progress=self._steps[0], total=self._steps[1])

    async def _work(self) -> None:
        self.dismiss(await asyncio.wrap_future(self._thread.submit(self._watched)))

    def _watched(self) -> Reply:
        WATCHER.set(self._note)
        return self._load()

    def _note(self, done: int, total: int) -> None:
        if self._stopped:
            raise Refused("Stopped. Nothing is loaded.")
        self._steps = done, total

    def action_stop(self) -> None:
        self._stopped = True

    def on_unmount(self) -> None:
        # If the console is being left, the campaign must not be closed under the load.
        self._stopped = True
        self._thread.shutdown()
