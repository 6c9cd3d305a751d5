"""The screen that a session is played on. It runs lines, and handles keys and clicks."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import NULL_SIZE
from textual.screen import Screen
from textual.widgets import Input

from tracker.campaign import Campaign, Reply
from tracker.engine.replies.reply import Line, LineKind
from tracker.errors import Refused
from tracker.importing.troubles import FileTroubles
from tracker.language.registry import has_game
from tracker.language.words import is_blank
from tracker.players.commands import Sharing
from tracker.rehearsal.plan import Plan
from tracker.tui import memory
from tracker.tui.board import Board
from tracker.tui.dialogue import Dialogue
from tracker.tui.errors import reporting
from tracker.tui.loading import LoadingScreen, file_in, is_large, statblock_lines
from tracker.tui.log_view import LogView
from tracker.tui.prompt import Prompt
from tracker.tui.prompt_area import PromptArea
from tracker.tui.rehearsal_bar import RehearsalBar
from tracker.tui.styled_text import ALERT, BAD, QUIET, STRONG, fitted, styled
from tracker.tui.table_panel import TablePanel
from tracker.tui.widgets import WIDE, side_width

if TYPE_CHECKING:
    from tracker.tui.sharing import SharedPages

_SAME_EVENING = 3600
_SECONDS_TO_PAINT = 0.1
_ROWS_AROUND_LOG, _MOST_WELCOME_ROWS = 8, 22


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
        self.campaign, self.history, self.scratch = campaign, campaign.log, scratch
        self.memory = memory.Memory() if scratch else memory.recall(campaign.path)
        self.shared: SharedPages | None = None
        self._shown = self.history.last, campaign.table
        self._drawn_size = NULL_SIZE
        self.board = Board(campaign, self.memory)
        self.prompt_area = PromptArea(campaign, lambda: self.memory.history)
        self.log_view, self.prompt = self.board.log_view, self.prompt_area.prompt
        self.prompt.lines_for_paste = lambda text: statblock_lines(self, campaign.table, text)
        self._is_loading = False
        self.rehearsal = RehearsalBar(self.board, self.redraw)

    def compose(self) -> ComposeResult:
        yield from self.board.compose()
        yield self.rehearsal
        yield from self.prompt_area.compose()

    def on_mount(self) -> None:
        if self.scratch:
            verb = "a" if has_game(self.campaign.table) else "c"
            hint = f"A scratch copy. Try: {verb}, Space, then Tab. Or Ctrl+N, Ctrl+Z."
            self.log_view.remark([Line(hint)], QUIET, passing=True)
        elif self.history.last > 1:
            # It reads a session of the log, which the first paint need not wait for.
            self.call_after_refresh(self._welcome_back, self.history.last)
        self.set_interval(0.25, self._look_for_news)
        # Before the first layout, which would otherwise be painted only to be thrown away.
        self.redraw()

    def _welcome_back(self, last: int) -> None:
        """Show the last session's story and what is open, until the first line or Esc."""
        from tracker.reports.coming_back import coming_back
        from tracker.visibility.policy import GM

        if last != self.history.last:
            return
        is_recent = time.time() - self.history.item(last).time < _SAME_EVENING
        # A fight that was being played just now keeps its table in view.
        has_screen = not (is_recent and self.campaign.table.fight.running)
        width, height = self.size if has_screen else self.log_view.size
        with reporting(self):
            rows = min(height - _ROWS_AROUND_LOG * has_screen, _MOST_WELCOME_ROWS)
            story, still_open = coming_back(self.campaign.seen_by(GM), rows)
            room = width - self.log_view.margin - 2
            room -= side_width(width) * (has_screen and width >= WIDE)
            lines = [
                Line(fitted(styled(text), room).plain.rstrip(), kind)
                for texts, kind in ((story, LineKind.DETAIL), (still_open, LineKind.RULING))
                for text in texts
            ]
            self.log_view.remark(lines, STRONG)
            fits = self.log_view.newest_height() <= min(len(lines), self.log_view.size.height)
            self.board.long_reply = lines if has_screen and not fits else ()
        self.redraw()

    def on_resize(self) -> None:
        if self.size != self._drawn_size and not self._is_loading:
            self.redraw()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if not self.stack_updates:
            # It has only just been mounted, styled and drawn.
            event.refresh_styles = False
            return
        self.app.clear_notifications()
        self._look_for_news()

    def _remark_on_backups(self, lines: Sequence[Line]) -> None:
        for line in lines:
            failed = line.kind is LineKind.ALERT
            self.log_view.remark([line], BAD if failed else QUIET, footnote=not failed)

    def _look_for_news(self) -> None:
        if self._is_loading:
            return
        if news := self.campaign.backup_news():
            self._remark_on_backups(news)
            self.redraw()
        with suppress(Refused):
            self.campaign.catch_up()
            if self.is_current and (self._read_requests() or self.history.last != self._shown[0]):
                self.redraw()
        if self.shared and self.shared.has_failed():
            self.log_view.remark([Line("The players' server has stopped. To restart: share")], BAD)
            self.redraw()

    def _read_requests(self) -> bool:
        """Fetch the players' lines that wait for the GM, and say whether they have changed."""
        notices = self.board.notices
        old, notices.requests = notices.requests, []
        # Trouble with the players' file must not stop the GM's own play.
        with suppress(Refused):
            notices.requests = self.campaign.players.waiting()
        return notices.requests != old

    def redraw(self) -> None:
        with reporting(self):
            table, number = self.campaign.table, self.history.last
            if number != self._shown[0]:
                self.board.before, self._shown = self._shown[1], (number, table)
                self.board.long_reply = ()
                self.prompt.reset()
                self.log_view.forget_passing()
            if self.size.width:
                self._drawn_size = self.size
                self.board.draw(table, self.size)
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
        dialogue, text = self.prompt_area.dialogue, self.prompt.value
        if self.prompt_area.says_quit:
            self.app.exit()
        elif dialogue and dialogue.asks:
            self._show_reply(dialogue, dialogue.answer(text))
        elif dialogue and text == dialogue.typed:
            self._show_reply(dialogue, dialogue.confirm())
        elif not is_blank(text):
            self.run_line(text, from_prompt=True)

    def run_line(self, line: str, *, from_prompt: bool = False) -> Reply:
        """Run a line. One that did not come from the prompt leaves a half-typed line alone."""
        self.prompt_area.drop_dialogue()
        dialogue = Dialogue(self.campaign, line, self.prompt.value, from_prompt)
        if is_large(file := file_in(line)):
            self._is_loading = True
            self.app.push_screen(
                LoadingScreen(file, dialogue.begin), partial(self._loaded, dialogue)
            )
            return Reply(True, [])
        return self._show_reply(dialogue, dialogue.begin())

    def _loaded(self, dialogue: Dialogue, reply: Reply | None) -> None:
        self._is_loading = False
        if reply:
            self._show_reply(dialogue, reply)

    def _ask_about_columns(self, dialogue: Dialogue, troubles: FileTroubles) -> None:
        from tracker.tui.column_meanings import ColumnsScreen

        def load(line: str | None) -> None:
            if line:
                self.replace_prompt(line)
                self.run_line(line, from_prompt=True)

        self.app.push_screen(
            ColumnsScreen(self.campaign.table, dialogue.line, troubles.columns), load
        )

    def run_or_offer(self, line: str, *, from_prompt: bool = False) -> Reply:
        """Run a line that a form or the picker made. If it is refused, put it in the prompt."""
        reply = self.run_line(line, from_prompt=from_prompt)
        if not reply.ok and not self.prompt_area.dialogue:
            self.replace_prompt(line)
        return reply

    def _show_reply(self, dialogue: Dialogue, reply: Reply) -> Reply:
        self.prompt_area.dialogue = dialogue if dialogue.is_open else None
        self.log_view.forget_passing()
        if reply.ok and dialogue.from_prompt:
            self.memory.note_line(dialogue.line.strip())
            self.set_timer(_SECONDS_TO_PAINT, self.save_memory)
            self.prompt.take_next()
        elif reply.asks or not dialogue.asks:
            self.prompt.put("" if reply.asks else dialogue.typed)
        self.prompt.reset()
        self.board.long_reply = reply.lines if reply.entry is None and reply.lines[1:] else ()
        if isinstance(reply.value, Plan):
            self.rehearsal.start(reply.value)
        elif reply.entry is None:
            style = STRONG if reply.ok or reply.asks else ALERT if reply.confirm else BAD
            lines = [Line(dialogue.so_far)] if reply.asks else reply.lines
            self.log_view.remark(lines, style, passing=not reply.ok)
        if reply.ok and reply.read_as:
            self.log_view.remark([Line(f"Read as: {reply.read_as}")], QUIET, footnote=True)
        self._remark_on_backups(reply.afterword)
        if isinstance(reply.refusal, FileTroubles) and file_in(dialogue.line):
            self._ask_about_columns(dialogue, reply.refusal)
        if isinstance(reply.value, Sharing):
            self.run_worker(self._share(reply.value), group="sharing")
        if dialogue.saved_as:
            self.log_view.remark([Line(f"Saved, and now playing in {dialogue.saved_as}")], ALERT)
            dialogue.saved_as = None
            if self.shared and self.shared.server:
                self.run_worker(self._share_copy(self.shared), group="sharing")
        self._read_requests()
        self.redraw()
        return reply

    async def _share(self, wanted: Sharing) -> None:
        from tracker.tui.sharing import SharedPages

        self.shared = self.shared or SharedPages(self.campaign)
        try:
            if wanted.serve:
                self.app.push_screen(await self.shared.start(lan=wanted.lan))
                self.log_view.remark([Line("Sharing is on. To end it: share stop")], QUIET)
            else:
                await self.shared.stop()
        except (Refused, OSError) as trouble:
            self.log_view.remark([Line(str(trouble))], BAD)
        self.redraw()

    async def _share_copy(self, shared: "SharedPages") -> None:
        """Move the players' server to the copy that play goes on in."""
        with reporting(self):
            await shared.start(lan=bool(shared.server and shared.server.lan))

    async def on_unmount(self) -> None:
        if self.shared:
            await self.shared.stop()
            if self.scratch:
                self.campaign.players.file.path.unlink(missing_ok=True)

    def save_memory(self) -> None:
        if not self.scratch:
            memory.keep(self.campaign.path, self.memory)

    def action_line(self, line: str) -> None:
        # A stray key must not throw away the dice that have been given so far.
        if not self.prompt_area.asks_for_dice:
            self.run_line(line)

    def action_request(self, verb: str) -> None:
        """Answer the request that is shown first, and never one that has yet to be shown."""
        for request in self.board.notices.requests[:1]:
            self.action_line(f"{verb} {request.number}")

    def action_answer(self) -> None:
        """Offer the most urgent answer; pressed again, the next."""
        if answers := self.board.notices.answers:
            offered = self.prompt.value.strip()
            place = answers.index(offered) + 1 if offered in answers else 0
            if place:
                self.prompt.put("")
            self.replace_prompt(f"{answers[place % len(answers)]} ")

    def action_escape(self) -> None:
        """Back out of one thing: a question, pasted lines, the typed line, or the notices."""
        if not self.prompt_area.dialogue and self.rehearsal.stop():
            return
        had_remark = self.log_view.has_passing
        self.log_view.forget_passing()
        if self.prompt_area.dialogue or self.board.long_reply:
            self.prompt_area.drop_dialogue()
            self.board.long_reply = ()
        elif self.prompt.pasted:
            self.prompt.pasted.clear()
        elif self.prompt.value or had_remark:
            self.replace_prompt("")
        else:
            self.board.notices.clear_those_in_view()
            self.save_memory()
        self.redraw()

    def action_rehearsed(self, worst: bool) -> None:
        self.rehearsal.open_run(worst=worst)

    def action_page(self, direction: int) -> None:
        with reporting(self):
            self.log_view.shift(direction * max(self.log_view.size.height - 1, 1))

    def action_shift_table(self, by: int) -> None:
        self.board.table_panel.shift(by)

    def offer_amendment(self, number: int) -> None:
        if line := self.history.line_in_force(str(number)):
            self.replace_prompt(f"amend {number} {line}")

    def replace_prompt(self, line: str) -> None:
        """What was half typed goes to the history, so ↑ brings it back."""
        self.prompt_area.drop_dialogue()
        old = self.prompt.value
        # Clicking on one entry after another must not fill the history.
        if old.strip() and not (old.startswith("amend ") and line.startswith("amend ")):
            self.memory.note_line(old)
        self.prompt.put(line)

    @on(LogView.Chosen)
    def _entry_clicked(self, message: LogView.Chosen) -> None:
        self.offer_amendment(message.number)

    @on(TablePanel.Chosen)
    async def _thing_clicked(self, message: TablePanel.Chosen) -> None:
        again = message.thing_id == self.board.selected and not message.opens
        self.board.selected = "" if again and self.size.width >= WIDE else message.thing_id
        self.redraw()
        if message.opens or self.size.width < WIDE:
            await self.run_action("app.sheet")
