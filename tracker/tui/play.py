"""The screen that a session is played on. It handles keys and clicks, and keeps up to date."""

from contextlib import suppress
from copy import deepcopy

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import NULL_SIZE
from textual.screen import Screen
from textual.widgets import Input

from tracker.campaign import Campaign
from tracker.engine.replies.reply import Line
from tracker.errors import Refused
from tracker.language.registry import has_game
from tracker.tui import saved_settings
from tracker.tui.board import Board
from tracker.tui.errors import reporting
from tracker.tui.line_runner import LineRunner
from tracker.tui.log_view import LogView
from tracker.tui.prompt import Prompt
from tracker.tui.prompt_area import PromptArea
from tracker.tui.styled_text import QUIET
from tracker.tui.table_panel import TablePanel
from tracker.tui.widgets import WIDE


class PlayScreen(Screen[None]):
    AUTO_FOCUS = "Prompt"
    BINDINGS = [
        Binding("ctrl+n", "line('next')", "End this turn", priority=True),
        Binding("ctrl+z", "line('undo')", "Undo", priority=True),
        Binding("ctrl+y", "line('redo')", "Redo", priority=True),
        Binding("ctrl+t", "answer", "Put the answer to Needs you in the prompt", priority=True),
        Binding("f2", "app.sheet", "A sheet for anything"),
        Binding("f3", "app.replay", "Replay, compare and amend"),
        Binding("f4", "app.audit", "Audit"),
        Binding("f5", "app.rules", "Rule numbers"),
        Binding("f6", "request('approve')", "Approve the player's line in Needs you"),
        Binding("f7", "request('deny')", "Deny it"),
        Binding("f8", "app.campaign", "The campaign: people, places, quests and clues"),
        Binding("f9", "rehearsed(False)", "A typical run of the last rehearsal"),
        Binding("shift+f9", "rehearsed(True)", "Its worst run"),
        Binding("ctrl+f", "app.form", "A form for the line being typed", priority=True),
        Binding("escape", "escape", "Cancel a question, clear the line, or clear Needs you"),
        Binding("pageup", "page(-1)", "Scroll the log back", priority=True),
        Binding("pagedown", "page(1)", "Scroll the log on", priority=True),
        Binding("shift+up", "shift_table(-3)", "Scroll the table up"),
        Binding("shift+down", "shift_table(3)", "Scroll the table down"),
    ]

    def __init__(self, campaign: Campaign, *, scratch: bool = False) -> None:
        super().__init__()
        self.campaign, self.scratch = campaign, scratch
        self.memory = saved_settings.Memory() if scratch else saved_settings.recall(campaign.path)
        self.board = Board(campaign, self.memory)
        self.prompt_area = PromptArea(campaign, self.memory)
        self.runner = LineRunner(self, campaign, self.board, self.prompt_area, self.redraw)
        self.log_view, self.prompt = self.board.log_view, self.prompt_area.prompt
        self._saved_memory = deepcopy(self.memory)
        self._drawn_entry, self._drawn_table = campaign.log.last, campaign.table
        self._drawn_size = NULL_SIZE

    def compose(self) -> ComposeResult:
        yield from self.board.compose()
        yield self.runner.rehearsal
        yield from self.prompt_area.compose()

    def on_mount(self) -> None:
        if self.scratch:
            verb = "a" if has_game(self.campaign.table) else "c"
            hint = f"A scratch copy. Try: {verb}, Space, then Tab. Or Ctrl+N, Ctrl+Z."
            self.log_view.remark([Line(hint)], QUIET, passing=True)
        elif self.campaign.log.last > 1:
            # It reads a session of the log, which the first paint need not wait for.
            self.call_after_refresh(self._welcome_back, self.campaign.log.last)
        self.set_interval(0.25, self._look_for_news)
        self.set_interval(0.25, self.save_memory)
        # Before the first layout, which would otherwise be painted only to be thrown away.
        self.redraw()

    def _welcome_back(self, last: int) -> None:
        from tracker.tui.welcome import welcome_back

        if last == self.campaign.log.last:
            with reporting(self):
                welcome_back(self.campaign, self.board, self.size)
            self.redraw()

    def on_resize(self) -> None:
        if self.size != self._drawn_size and not self.runner.is_loading:
            self.redraw()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if not self.stack_updates:
            # It has only just been mounted, styled and drawn.
            event.refresh_styles = False
            return
        self.app.clear_notifications()
        self._look_for_news()

    async def on_unmount(self) -> None:
        await self.runner.shared.stop()
        if self.scratch:
            self.campaign.players.file.path.unlink(missing_ok=True)

    def _look_for_news(self) -> None:
        """Show finished backups, other programs' entries, requests, and a server's failure."""
        if self.runner.is_loading:
            return
        if news := self.campaign.backup_news():
            self.runner.report_backups(news)
            self.redraw()
        with suppress(Refused):
            self.campaign.catch_up()
            is_behind = self.campaign.log.last != self._drawn_entry
            if self.is_current and (self.board.notices.read_requests() or is_behind):
                self.redraw()
        self.runner.shared.check()

    def save_memory(self) -> None:
        if not self.scratch and self.memory != self._saved_memory:
            self._saved_memory = deepcopy(self.memory)
            saved_settings.keep(self.campaign.path, self.memory)

    def redraw(self) -> None:
        with reporting(self):
            table, number = self.campaign.table, self.campaign.log.last
            if number != self._drawn_entry:
                self.board.before, self.board.long_reply = self._drawn_table, ()
                self._drawn_entry, self._drawn_table = number, table
                self.prompt.reset()
                self.log_view.forget_passing()
            if self.size.width:
                self._drawn_size = self.size
                self.board.draw(table, self.size - (0, self.runner.rehearsal.display))
                self._draw_prompt()

    @on(Input.Changed)
    def _typed(self) -> None:
        # The key shows first, since the suggestions for a loose line can take a frame to find.
        self.call_after_refresh(self._draw_prompt)

    @on(Prompt.Marked)
    def _draw_prompt(self) -> None:
        self.prompt_area.draw(self.size.width)

    @on(Input.Submitted)
    def _submit(self) -> None:
        if self.prompt_area.says_quit:
            self.app.exit()
        else:
            self.runner.submit()

    def action_line(self, line: str) -> None:
        # A stray key must not throw away the dice that have been given so far.
        if not self.prompt_area.asks_for_dice:
            self.runner.run(line)

    def action_request(self, verb: str) -> None:
        """Answer the request that is shown first, and never one that has yet to be shown."""
        for request in self.board.notices.requests[:1]:
            self.action_line(f"{verb} {request.number}")

    def action_answer(self) -> None:
        if answers := self.board.notices.answers:
            self.prompt_area.offer_next_of(answers)

    def action_escape(self) -> None:
        """Back out of one thing: a question, pasted lines, the typed line, or the notices."""
        if not self.prompt_area.dialogue and self.runner.rehearsal.stop():
            return
        had_refusal = self.log_view.shows_refusal
        self.log_view.forget_passing()
        if self.prompt_area.dialogue or self.board.long_reply:
            self.prompt_area.drop_dialogue()
            self.board.long_reply = ()
        elif self.prompt.pasted:
            self.prompt.pasted.clear()
        elif self.prompt.value or had_refusal:
            self.prompt_area.offer("")
        else:
            self.board.notices.clear_those_in_view()
        self.redraw()

    def action_rehearsed(self, worst: bool) -> None:
        self.runner.rehearsal.open_run(worst=worst)

    def action_page(self, direction: int) -> None:
        with reporting(self):
            self.log_view.shift(direction * max(self.log_view.size.height - 1, 1))

    def action_shift_table(self, by: int) -> None:
        self.board.table_panel.shift(by)

    @on(LogView.Chosen)
    def _entry_clicked(self, message: LogView.Chosen) -> None:
        self.prompt_area.offer_amendment(message.number)

    @on(TablePanel.Chosen)
    async def _thing_clicked(self, message: TablePanel.Chosen) -> None:
        again = message.thing_id == self.board.selected and not message.opens
        self.board.selected = "" if again and self.size.width >= WIDE else message.thing_id
        self.redraw()
        if message.opens or self.size.width < WIDE:
            await self.run_action("app.sheet")
