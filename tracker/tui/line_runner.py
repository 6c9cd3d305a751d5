"""Running the GM's lines on the play screen, and acting on each reply."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.dom import DOMNode

from tracker.campaign import Campaign, Reply
from tracker.engine.replies.reply import Line, LineKind
from tracker.importing.troubles import FileTroubles
from tracker.language.words import is_blank
from tracker.players.commands import Sharing
from tracker.rehearsal.plan import RehearsalPlan
from tracker.tui.board import Board
from tracker.tui.line_questions import Dialogue
from tracker.tui.loading import file_in, is_large
from tracker.tui.prompt_area import PromptArea
from tracker.tui.rehearsal_bar import RehearsalBar
from tracker.tui.sharing import SharedPages
from tracker.tui.styled_text import ALERT, BAD, QUIET, STRONG


class LineRunner:
    """Runs a line, and passes its reply to the prompt, the log, a rehearsal or the server.

    While `is_loading`, a thread is loading a file, and nothing else may use the campaign.
    """

    def __init__(
        self,
        screen: DOMNode,
        campaign: Campaign,
        board: Board,
        prompt_area: PromptArea,
        redraw: Callable[[], None],
    ) -> None:
        self._screen, self._campaign, self._redraw = screen, campaign, redraw
        self._board, self._log, self._area = board, board.log_view, prompt_area
        self.is_loading = False
        self.rehearsal = RehearsalBar(board, redraw)
        self.shared = SharedPages(screen, campaign, self._say)

    def submit(self) -> None:
        """Enter: give the dice that were asked for, accept a warning, or run the typed line."""
        dialogue, text = self._area.dialogue, self._area.prompt.value
        if dialogue and dialogue.asks:
            self._show(dialogue, dialogue.answer(text))
        elif dialogue and text == dialogue.typed:
            self._show(dialogue, dialogue.confirm())
        elif not is_blank(text):
            self.run(text, from_prompt=True)

    def run(self, line: str, *, from_prompt: bool = False) -> bool:
        """Run a line, and say if it was accepted. One sent by a key leaves the prompt alone."""
        self._area.drop_dialogue()
        dialogue = Dialogue(self._campaign, line, self._area.prompt.value, from_prompt)
        if is_large(file := file_in(line)):
            from tracker.tui.loading_screen import LoadingScreen

            self.is_loading = True
            progress = LoadingScreen(file, dialogue.begin)
            self._screen.app.push_screen(progress, partial(self._loaded, dialogue))
            return True
        self._show(dialogue, reply := dialogue.begin())
        return reply.ok

    def run_or_offer(self, line: str, *, from_prompt: bool = False) -> bool:
        """Run a line that a form or the picker made. If it is refused, put it in the prompt."""
        is_accepted = self.run(line, from_prompt=from_prompt)
        if not is_accepted and not self._area.dialogue:
            self._area.offer(line)
        return is_accepted

    def report_backups(self, lines: Sequence[Line]) -> None:
        for line in lines:
            failed = line.kind is LineKind.ALERT
            self._log.remark([line], BAD if failed else QUIET, footnote=not failed)

    def _say(self, text: str, style: str) -> None:
        self._log.remark([Line(text)], style)
        if not self.is_loading:
            self._redraw()

    def _loaded(self, dialogue: Dialogue, reply: Reply | None) -> None:
        self.is_loading = False
        if reply:
            self._show(dialogue, reply)

    def _show(self, dialogue: Dialogue, reply: Reply) -> None:
        self._area.after_reply(dialogue, reply)
        self._write_in_log(dialogue, reply)
        if isinstance(reply.refusal, FileTroubles) and file_in(dialogue.line):
            self._ask_about_columns(dialogue.line, reply.refusal)
        if isinstance(reply.value, Sharing):
            self.shared.change(reply.value)
        if dialogue.saved_as:
            self._log.remark([Line(f"Saved, and now playing in {dialogue.saved_as}")], ALERT)
            dialogue.saved_as = None
            self.shared.follow_copy()
        self._board.notices.read_requests()
        self._redraw()

    def _write_in_log(self, dialogue: Dialogue, reply: Reply) -> None:
        """An entry shows by itself. Any other reply is added as a remark."""
        self._log.forget_passing()
        self._board.long_reply = reply.lines if reply.entry is None and reply.lines[1:] else ()
        if isinstance(reply.value, RehearsalPlan):
            self.rehearsal.start(reply.value)
        elif reply.entry is None:
            style = STRONG if reply.ok or reply.asks else ALERT if reply.confirm else BAD
            lines = [Line(dialogue.so_far)] if reply.asks else reply.lines
            self._log.remark(lines, style, passing=not reply.ok)
        if reply.ok and reply.read_as:
            self._log.remark([Line(f"Read as: {reply.read_as}")], QUIET, footnote=True)
        self.report_backups(reply.afterword)

    def _ask_about_columns(self, line: str, troubles: FileTroubles) -> None:
        from tracker.tui.column_meanings import ColumnsScreen

        def load(changed: str | None) -> None:
            if changed:
                self._area.offer(changed)
                self.run(changed, from_prompt=True)

        question = ColumnsScreen(self._campaign.table, line, troubles.columns)
        self._screen.app.push_screen(question, load)
