"""A rehearsal in the console: its progress above the prompt, and its answer in the log.

The code that plays one is imported when it is first needed, to keep the launch quick.
"""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from threading import Event
from time import monotonic
from typing import TYPE_CHECKING

from textual.message import Message
from textual.worker import get_current_worker

from tracker.engine.replies.reply import Line, LineKind
from tracker.errors import Refused
from tracker.folders import explained
from tracker.rehearsal.plan import RehearsalPlan
from tracker.tui.board import Board
from tracker.tui.errors import reporting
from tracker.tui.styled_text import ACCENT, BAD, STRONG, bar, key_hints, row
from tracker.tui.widgets import Lines

if TYPE_CHECKING:
    from tracker.rehearsal.tally import Tally

_SECONDS_BETWEEN_FIGURES = 0.25
_KEYS = Line("F9 replays a typical run, and Shift+F9 the worst", LineKind.ASIDE)


class RehearsalBar(Lines):
    """The progress bar, shown while a thread plays the rehearsal."""

    class Advanced(Message):
        """A change to make on the console's thread. `stopping` identifies its rehearsal."""

        def __init__(self, stopping: Event, change: Callable[[], None]) -> None:
            super().__init__()
            self.stopping, self.change = stopping, change

    def __init__(self, board: Board, redraw: Callable[[], None]) -> None:
        super().__init__(id="rehearsal")
        self.display = False
        self._board, self._redraw = board, redraw
        self._tally: Tally | None = None
        self._stopping = Event()
        # The log holds this very list, so that the figures change where they stand.
        self._answer: list[Line] = []

    def start(self, plan: RehearsalPlan) -> None:
        """Any rehearsal that is under way stops, and keeps the figures that it has shown."""
        self._stopping.set()
        self._stopping, self._tally, self.display = Event(), None, True
        self._post([Line(plan.sides)], STRONG)
        self._draw_bar(0, plan.runs, "")
        self.run_worker(partial(self._play, plan, self._stopping), group="rehearsal", thread=True)

    def stop(self) -> bool:
        """Stop at the runs played so far, and say whether there was anything to stop."""
        was_playing = self.display and not self._stopping.is_set()
        self._stopping.set()
        return was_playing

    def open_run(self, *, worst: bool) -> None:
        from tracker.tui.rehearsed_run import RunScreen

        with reporting(self):
            if self._tally is None:
                raise Refused("There is no run to replay yet. First: rehearse")
            self.app.push_screen(RunScreen(self._tally, worst=worst))

    def _play(self, plan: RehearsalPlan, stopping: Event) -> None:
        from tracker.rehearsal.report import answer, chance_to_win
        from tracker.rehearsal.tally import Tally

        def tell(change: Callable[[], None]) -> None:
            self.post_message(self.Advanced(stopping, change))

        worker, due = get_current_worker(), monotonic() + _SECONDS_BETWEEN_FIGURES
        try:
            tally = Tally(plan)
            with closing(tally.play()) as runs:
                for done in runs:
                    if stopping.is_set() or worker.is_cancelled or done == plan.runs:
                        # Before the processes are waited for.
                        tell(partial(self._finish, tally, [*answer(tally), _KEYS], STRONG))
                        break
                    if monotonic() > due:
                        due = monotonic() + _SECONDS_BETWEEN_FIGURES
                        tell(partial(self._draw_bar, done, plan.runs, chance_to_win(tally)))
                        tell(partial(self._sharpen, tally, answer(tally)))
        except Exception as error:
            tell(partial(self._finish, None, [Line(explained(error))], BAD))

    def on_rehearsal_bar_advanced(self, message: Advanced) -> None:
        if message.stopping is self._stopping:
            message.change()

    def _draw_bar(self, done: int, runs: int, chance: str) -> None:
        progress = row(bar(done, runs, 20, ACCENT), f"{done:,} of {runs:,}", gap=" ")
        self.show(row(progress, chance, key_hints("Esc Keep what it has"), gap="  "))

    def _sharpen(self, tally: "Tally", lines: Sequence[Line]) -> None:
        self._tally, self._answer[:] = tally, lines
        self._redraw()

    def _finish(self, tally: "Tally | None", lines: Sequence[Line], style: str) -> None:
        self._tally, self.display = tally, False
        if tally and self._board.long_reply is self._answer:
            self._answer[:] = lines
        else:
            # Other replies have come since, so the answer goes after them.
            del self._answer[1:]
            self._post(lines, style)
        self._redraw()

    def _post(self, lines: Sequence[Line], style: str) -> None:
        self._board.long_reply = self._answer = list(lines)
        self._board.log_view.remark(self._answer, style)
