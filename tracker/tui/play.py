"""The screen that a session is played on."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.geometry import NULL_SIZE
from textual.screen import Screen
from textual.widgets import Input, Label

from tracker.campaign import Campaign, Preview, Reply
from tracker.campaign_files import name_of
from tracker.core import views
from tracker.core.agenda import Agenda
from tracker.core.reply import Line, LineKind
from tracker.core.state import Actor, Thing
from tracker.core.table import Table
from tracker.errors import Refused
from tracker.language.argument_types import Suggestion
from tracker.language.completion import Completions, complete
from tracker.language.registry import has_game
from tracker.language.words import is_blank
from tracker.players.commands import Sharing
from tracker.players.side import Request
from tracker.text import real_date
from tracker.tui import memory
from tracker.tui.dialogue import ROLL_THE_REST, Dialogue
from tracker.tui.errors import reporting
from tracker.tui.logview import LogView
from tracker.tui.notices import Notices
from tracker.tui.panels import WIDE, Lines, banner, coming_up, side_width
from tracker.tui.previewer import Previewer
from tracker.tui.prompt import Prompt
from tracker.tui.stat_block import stat_block, weapon_line
from tracker.tui.styled_text import ALERT, BAD, QUIET, STRONG, key_hints, styled
from tracker.tui.table_panel import TablePanel

if TYPE_CHECKING:
    from tracker.tui.sharing import SharedPages

_FIXED_ROWS = 6
_LEAST_LOG_ROWS = 5
_STAT_BLOCK_ROWS = 12
_KEYS = "F1 Help|F2 Sheet|F3 Replay|F4 Audit|F5 Rules|^N Next|^Z Undo|^Y Redo|^Q Quit"
_MORE_KEYS = "|^P Commands|^F Form"
_ANSWERS = f"12,7 Faces|t19 Total|Enter Roll it|{ROLL_THE_REST} Roll the rest|Esc Cancel"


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
        Binding("ctrl+f", "app.form", "A form for the line being typed", priority=True),
        Binding("escape", "escape", "Cancel a question, or clear Needs you"),
        Binding("pageup", "page(-1)", "Scroll the log back", priority=True),
        Binding("pagedown", "page(1)", "Scroll the log on", priority=True),
        Binding("shift+up", "shift_table(-3)", "Scroll the table up"),
        Binding("shift+down", "shift_table(3)", "Scroll the table down"),
    ]

    def __init__(self, campaign: Campaign, *, scratch: bool = False) -> None:
        super().__init__()
        self.campaign, self.history, self.scratch = campaign, campaign.log, scratch
        self.memory = memory.Memory() if scratch else memory.recall(campaign.path)
        self.selected = ""
        self.shared: SharedPages | None = None
        self.dialogue: Dialogue | None = None
        self._shown = self.history.last, campaign.table
        self._before: Table | None = None
        self._reading = False
        self._drawn_size = NULL_SIZE
        self._agenda = Agenda()
        self._previewer = Previewer(self, self._show_preview)

        self.banner, self.table_panel = Lines(id="banner"), TablePanel()
        self.notices = Notices(self.history, self.memory)
        self.coming, self.weapons = Lines("Coming up", id="coming"), Lines(id="weapons")
        self.sheet, self.log_view = Lines(id="sheet"), LogView(self.history)
        self.prompt = Prompt(self._complete, lambda: self.memory.history)
        self.prompt.placeholder = "Tab completes · Ctrl+P lists commands · Ctrl+F opens a form"
        self.preview, self.keys = Lines(id="preview"), Lines(id="keys")

    def compose(self) -> ComposeResult:
        yield self.banner
        yield Horizontal(self.table_panel, self.sheet, id="board")
        yield self.weapons
        yield Horizontal(self.log_view, Vertical(self.notices, self.coming, id="side"), id="record")
        yield Horizontal(Label("›", id="chevron"), self.prompt, id="entry")
        yield self.preview
        yield self.keys

    def on_mount(self) -> None:
        if self.scratch:
            verb = "a" if has_game(self.campaign.table) else "c"
            hint = f"A scratch copy. Try: {verb}, Space, then Tab. Or Ctrl+N, Ctrl+Z."
            self.log_view.remark([Line(hint)], QUIET, passing=True)
        elif (last := self.history.last) > 1:
            stood = f"Last played {real_date(self.history.item(last).time)}"
            self.log_view.remark([*map(Line, (stood, *self.history.story_so_far()))], QUIET)
        self.set_interval(0.25, self._look_for_news)
        # Before the first layout, which would otherwise be painted only to be thrown away.
        self.redraw()

    def on_resize(self) -> None:
        if self.size != self._drawn_size:
            self.redraw()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if not self.stack_updates:
            # It has only just been mounted, and styled.
            event.refresh_styles = False
        self.app.clear_notifications()
        self._look_for_news()

    def _remark_on_backups(self, lines: Sequence[Line]) -> None:
        for line in lines:
            self.log_view.remark([line], BAD if line.kind is LineKind.ALERT else QUIET)

    def _look_for_news(self) -> None:
        if news := self.campaign.backup_news():
            self._remark_on_backups(news)
            self.redraw()
        with suppress(Refused):
            self.campaign.catch_up()
            has_news = self.history.last != self._shown[0]
            if self.is_current and (has_news or self._waiting() != self.notices.requests):
                self.redraw()
        if self.shared and self.shared.has_failed():
            self.log_view.remark([Line("The players' server has stopped. To restart: share")], BAD)
            self.redraw()

    def _waiting(self) -> list[Request]:
        # Trouble with the players' file must not stop the GM's own play.
        with suppress(Refused):
            return self.campaign.players.waiting()
        return []

    # Showing

    def redraw(self) -> None:
        with reporting(self):
            table, number = self.campaign.table, self.history.last
            if number != self._shown[0]:
                self._before, self._shown, self._reading = self._shown[1], (number, table), False
                self.prompt.reset()
                self.log_view.forget_passing()
            if self.size.width:
                self._drawn_size = self.size
                self._draw_board(table)
                self.log_view.follow()
                self._draw_prompt()

    def _draw_board(self, table: Table) -> None:
        width, height = self.size
        side, wide = side_width(width), width >= WIDE
        rows = max(height - _FIXED_ROWS, 2)
        thing = self.subject(table)
        # A narrow screen has no room for a stat block, so it gets a line of weapons.
        armed = thing if isinstance(thing, Actor) and not wide and has_game(table) else None
        most = max(rows - max(_LEAST_LOG_ROWS, rows // 3) - bool(armed), 1)
        shown = max(min(most, rows - self.log_view.newest_height()), 1) if self._reading else most
        used = self.table_panel.lay_out(table, self._before, width - side * wide - 1, shown)
        self.weapons.display = armed is not None
        if armed:
            self.weapons.show(weapon_line(table, armed, width - 1))
        self.sheet.display = wide
        if wide:
            used = max(used, min(_STAT_BLOCK_ROWS, shown) if thing else 0)
            self.sheet.retitle(thing.name if thing else "Sheet")
            unchosen = [styled("Click a row, or press F2", QUIET)]
            self.sheet.show(*stat_block(table, thing, side - 1, used) if thing else unchosen)
        self.query_one("#board").styles.height = used + 1
        self.query_one("#side").styles.width = self.sheet.styles.width = side
        self._draw_side(table, side - 1, rows - used - bool(armed))
        self.banner.show(banner(table, styled(name_of(self.campaign.path), STRONG), width))

    def _draw_side(self, table: Table, width: int, height: int) -> None:
        """Needs you takes the room that it needs, short of hiding the next thing that is due."""
        due = views.coming_up(table, self._agenda)
        self.notices.requests = self._waiting()
        left = height - self.notices.draw(table, width, max(height - 2 * bool(due), 1))
        self.coming.display = left > 0
        self.coming.show(*coming_up(due, width, max(left, 0)))

    def subject(self, table: Table) -> Thing | None:
        """Whose sheet to show: the one clicked on, or else whoever is to act."""
        active = table.fight.active
        acting = filter(None, (table.get(id, Actor) for id in (active.members if active else ())))
        return table.get(self.selected, Thing) or min(acting, key=lambda a: a.down, default=None)

    @on(Input.Changed)
    @on(Prompt.Marked)
    def _draw_prompt(self) -> None:
        dialogue, line = self.dialogue, self.prompt.value
        if dialogue and dialogue.warning and line != dialogue.typed:
            dialogue = self.dialogue = None
        menu = self.prompt.menu(self.size.width)
        if dialogue and dialogue.asks:
            self.preview.show(styled(dialogue.question, ALERT))
            menu = key_hints(_ANSWERS)
        elif dialogue:
            self.preview.show(styled(dialogue.warning, ALERT))
            menu = key_hints(f"Enter {'Save it' if dialogue.offers_copy else 'Go ahead'}|Esc Stop")
        elif self._means_quit(line):
            self.preview.show(styled("Leave the console", "$text-primary"))
        elif line.strip():
            self._previewer.ask(self.campaign.table, line, self.prompt.half_typed_line)
        else:
            self.preview.show(styled(""))
        if (waiting := len(self.prompt.pasted)) and not dialogue:
            menu = key_hints(
                f"Enter Run this, then see the next of {waiting} pasted|Esc Drop those"
            )
        self.keys.show(menu or key_hints(_KEYS + _MORE_KEYS * (self.size.width >= 100)))

    def _show_preview(self, line: str, seen: Preview) -> None:
        if line == self.prompt.value and not self.dialogue and not self._means_quit(line):
            # A word that is still being typed is not yet a mistake.
            style = QUIET if seen.unfinished or seen.last_word else BAD
            self.preview.show(styled(seen.text, "$text-primary" if seen.ok else style))

    def _complete(self, line: str) -> Completions:
        with reporting(self):
            if self.dialogue and self.dialogue.asks:
                return Completions(0, [])
            amending = re.fullmatch(r"\s*amend\s+#?(\d{1,9}|last)\s+", line, re.I)
            if amending and (old := self.history.line_in_force(amending[1])):
                return Completions(len(line), [Suggestion(old, "as it stands")])
            return complete(self.campaign.table, line)
        return Completions(0, [])

    # Running

    @on(Input.Submitted)
    def _submit(self) -> None:
        dialogue, text = self.dialogue, self.prompt.value
        if self._means_quit(text):
            self.app.exit()
        elif dialogue and dialogue.asks:
            self._settle(dialogue, dialogue.answer(text))
        elif dialogue and text == dialogue.typed:
            self._settle(dialogue, dialogue.confirm())
        elif not is_blank(text):
            self.run_line(text, from_prompt=True)

    def _means_quit(self, line: str) -> bool:
        word = line.strip().lower()
        return word in ("quit", "exit") and word not in self.campaign.table.house_rules.aliases

    def run_line(self, line: str, *, from_prompt: bool = False) -> Reply:
        """Run a line. One that did not come from the prompt leaves a half-typed line alone."""
        self._drop_dialogue()
        dialogue = Dialogue(self.campaign, line, self.prompt.value, from_prompt)
        return self._settle(dialogue, dialogue.begin())

    def _settle(self, dialogue: Dialogue, reply: Reply) -> Reply:
        self.dialogue = dialogue if dialogue.is_open else None
        self.log_view.forget_passing()
        if reply.ok and dialogue.from_prompt:
            self.memory.note_line(dialogue.line.strip())
            self.call_after_refresh(self.save_memory)
            self.prompt.take_next()
        elif reply.asks or not dialogue.asks:
            self.prompt.put("" if reply.asks else dialogue.typed)
        self.prompt.reset()
        if reply.entry is None:
            style = STRONG if reply.ok or reply.asks else ALERT if reply.confirm else BAD
            lines = [Line(dialogue.so_far)] if reply.asks else reply.lines
            self.log_view.remark(lines, style, passing=not reply.ok)
        self._remark_on_backups(reply.afterword)
        if isinstance(reply.value, Sharing):
            self.run_worker(self._share(reply.value), group="sharing")
        if dialogue.saved_as:
            self.log_view.remark([Line(f"Saved, and now playing in {dialogue.saved_as}")], ALERT)
            dialogue.saved_as = None
        self._reading = reply.entry is None and len(reply.lines) > 1
        self.redraw()
        return reply

    async def _share(self, wanted: Sharing) -> None:
        from tracker.tui.sharing import SharedPages

        self.shared = self.shared or SharedPages(self.campaign)
        try:
            if wanted.serve:
                self.app.push_screen(await self.shared.start(lan=wanted.lan))
            else:
                await self.shared.stop()
        except (Refused, OSError) as trouble:
            self.log_view.remark([Line(str(trouble))], BAD)
            self.redraw()

    async def on_unmount(self) -> None:
        if self.shared:
            await self.shared.stop()
            if self.scratch:
                self.campaign.players.file.path.unlink(missing_ok=True)

    def _drop_dialogue(self) -> None:
        if self.dialogue and self.dialogue.asks:
            self.prompt.put(self.dialogue.typed)
        self.dialogue = None

    def save_memory(self) -> None:
        if not self.scratch:
            memory.keep(self.campaign.path, self.memory)

    def action_line(self, line: str) -> None:
        # A stray key must not throw away the dice that have been given so far.
        if not (self.dialogue and self.dialogue.asks):
            self.run_line(line)

    def action_request(self, verb: str) -> None:
        """Answer the request that is shown first, and never one that has yet to be shown."""
        for request in self.notices.requests[:1]:
            self.action_line(f"{verb} {request.number}")

    def action_answer(self) -> None:
        """Offer the most urgent answer; pressed again, the next."""
        if answers := self.notices.answers:
            offered = self.prompt.value.strip()
            place = answers.index(offered) + 1 if offered in answers else 0
            if place:
                self.prompt.put("")
            self.replace_prompt(f"{answers[place % len(answers)]} ")

    def action_escape(self) -> None:
        """Back out of one thing: a question or a refusal, pasted lines, or the notices in view."""
        if self.dialogue or self._reading or self.log_view.has_passing:
            self._drop_dialogue()
            self._reading = False
            self.log_view.forget_passing()
        elif self.prompt.pasted:
            self.prompt.pasted.clear()
        else:
            self.notices.clear_those_in_view()
            self.save_memory()
        self.redraw()

    def action_page(self, direction: int) -> None:
        with reporting(self):
            self.log_view.shift(direction * max(self.log_view.size.height - 1, 1))

    def action_shift_table(self, by: int) -> None:
        self.table_panel.shift(by)

    def offer_amendment(self, number: int) -> None:
        """Put an old entry's line in the prompt. What was half typed goes to the history."""
        if line := self.history.line_in_force(str(number)):
            self.replace_prompt(f"amend {number} {line}")

    def replace_prompt(self, line: str) -> None:
        self._drop_dialogue()
        if self.prompt.value.strip() and not self.prompt.value.startswith("amend "):
            self.memory.note_line(self.prompt.value)
        self.prompt.put(line)

    @on(LogView.Chosen)
    def _entry_clicked(self, message: LogView.Chosen) -> None:
        self.offer_amendment(message.number)

    @on(TablePanel.Chosen)
    async def _thing_clicked(self, message: TablePanel.Chosen) -> None:
        again = message.thing_id == self.selected and not message.opens
        self.selected = "" if again and self.size.width >= WIDE else message.thing_id
        self.redraw()
        if message.opens or self.size.width < WIDE:
            await self.run_action("app.sheet")
