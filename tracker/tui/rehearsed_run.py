"""The replay screen for one run of a rehearsal."""

from textual.binding import Binding

from tracker.engine.deciding.table import Table
from tracker.history.log_reader import LogItem
from tracker.rehearsal.tally import Tally
from tracker.tui.stepping import SteppingScreen

_KEYS = "←→ Step|t Next turn|Space Play|p Compare|F9 {other} run|Esc Back|F1 Keys"


class RunLog:
    """A run's lines as a `Timeline`. They are played again from its seed, and kept in memory."""

    def __init__(self, tally: Tally, *, worst: bool) -> None:
        self._played = tally.replay(worst=worst)
        self._tables = [tally.plan.table, *(each.table for each in self._played)]
        self.last = len(self._played)

    def item(self, number: int) -> LogItem:
        played = self._played[number - 1]
        return LogItem(number, "", 0, "", False, False, played.line, played.reply, "", 0)

    def first_assumed(self, item: LogItem) -> set[str]:
        return set()

    def table_after(self, number: int) -> Table:
        return self._tables[number]

    def step_by(self, number: int, unit: str, forward: bool) -> int:
        """The start of the next turn, or of the one before. A run has no other unit."""
        turns = [table.fight.turns for table in self._tables]
        starts = [at for at in range(1, len(turns)) if turns[at] != turns[at - 1]]
        if forward:
            return min((at for at in starts if at > number), default=self.last)
        return max((at for at in starts if at < number), default=1)


class RunScreen(SteppingScreen):
    BINDINGS = [
        *SteppingScreen.BINDINGS,
        Binding("f9,shift+f9", "other", "The worst run, or the typical one"),
    ]

    def __init__(self, tally: Tally, *, worst: bool) -> None:
        heading, other = ("THE WORST RUN", "Typical") if worst else ("A TYPICAL RUN", "Worst")
        super().__init__(RunLog(tally, worst=worst), 1, heading, _KEYS.format(other=other))
        self._tally, self._worst = tally, worst

    def action_other(self) -> None:
        self.app.switch_screen(RunScreen(self._tally, worst=not self._worst))
