"""What has run out or needs a ruling. Each stays in view until the GM has seen and cleared it."""

from textual.content import Content

from tracker.history.log import alerts_since
from tracker.record import replace
from tracker.store.journal import Journal
from tracker.tui.memory import Memory
from tracker.tui.panels import Lines
from tracker.tui.styled_text import ALERT, WARNING, ink, wrapped


class Notices(Lines):
    def __init__(self, journal: Journal, memory: Memory) -> None:
        super().__init__("Needs you", id="notices")
        self._journal, self._memory = journal, memory
        self._open: dict[str, list[tuple[int, str]]] = {}
        self._in_view: list[str] = []
        if memory.dismissed is None or memory.dismissed > journal.last.number:
            memory.dismissed = max(journal.last.number - 5, 0)

    def gather(self, width: int) -> int:
        """Read the log, and give how many lines it would take to show everything."""
        self._open = {}
        for number, line in alerts_since(self._journal, self._memory.dismissed or 0):
            if (alert := (number, line.text)) not in self._memory.dealt_with:
                # How far into a wait it happened means nothing afterwards.
                self._open.setdefault(replace(line, after=None).text, []).append(alert)
        return sum(len(wrapped(ink(text), width, 2)) for text in self._open)

    def draw(self, width: int, height: int) -> None:
        lines: list[Content] = []
        self._in_view = []
        for text in self._open:
            own = wrapped(ink(text, WARNING), width, 2, ink("!", ALERT))
            if lines and len(lines) + len(own) > height:
                break
            lines += own
            self._in_view.append(text)
        unseen = len(self._open) - len(self._in_view)
        self.border_title = f"Needs you{f' +{unseen}' if unseen else ''} · Esc"
        self.show(*lines)
        self.display, self.styles.height = bool(lines), len(lines) + 1

    def clear_those_in_view(self) -> None:
        if len(self._in_view) == len(self._open):
            self._memory.dismissed, self._memory.dealt_with = self._journal.last.number, []
        else:
            self._memory.dealt_with += (each for text in self._in_view for each in self._open[text])
