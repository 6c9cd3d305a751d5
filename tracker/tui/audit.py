"""The audit screen: totals, pictures, the register, and dice."""

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import NULL_SIZE
from textual.screen import Screen
from textual.widgets import DataTable, Input

from tracker.campaign import Campaign
from tracker.engine.deciding.decision import Decision
from tracker.language.completion import Completions, complete
from tracker.language.registry import registry_of
from tracker.reports import audit as reports
from tracker.reports.grids import Grid
from tracker.reports.pool_totals import Question
from tracker.text import quote
from tracker.tui.audit_pictures import AuditPictures
from tracker.tui.errors import reporting
from tracker.tui.grid import GridView
from tracker.tui.prompt import Prompt
from tracker.tui.styled_text import (
    STRONG,
    key_hints,
    styled,
    wrapped,
)
from tracker.tui.widgets import InputRow, Lines

PAGE = 100
_VERB = "audit "
_WIDTH_FOR_ALL_COLUMNS = 110
_COLUMNS_IN_DETAIL = ("by reason", "date", "roll", "note")
"""A narrow screen shows these only for the chosen row, under the grid."""
_KEYS = "Enter Open|/ Ask|s By session|d Dice|a All rows|Esc Back"


class AuditScreen(Screen[None]):
    CSS_PATH = "screens.tcss"
    AUTO_FOCUS = "GridView"
    BINDINGS = [
        Binding("slash", "ask", "Type who, a pool, session=, scene=, reason=, all or players"),
        Binding("s", "view('sessions')", "A row for each session"),
        Binding("d", "view('dice')", "Dice against expectation"),
        Binding("a", "everything", "Undone and amended rows too"),
        Binding("escape,f4", "back", "Back"),
    ]

    def __init__(self, campaign: Campaign, asked: str = "") -> None:
        super().__init__()
        self.campaign = campaign
        self.trail = [asked]
        """The questions asked so far. Esc goes back through them."""
        self.view, self.most_rows = "", PAGE
        self._drawn_size = NULL_SIZE
        self._reasons_by_row: list[str] = []
        self.report: reports.Audit | None = None
        self.banner, self.pictures = Lines(id="banner"), AuditPictures()
        self.grid, self.detail = GridView(), Lines(id="detail")
        self.prompt, self.keys = Prompt(self._complete), Lines(id="keys")
        self.prompt.placeholder = "who  pool  session=  scene=  reason=  all  players"

    def compose(self) -> ComposeResult:
        yield from (self.banner, self.pictures, self.grid, self.detail)
        yield from (InputRow(self.prompt, "audit"), self.keys)

    def on_mount(self) -> None:
        self._choose_view(self.trail[0])
        if not self.load(self.trail[0]):
            self.trail = [""]
            self.load("")
        report = self.report
        previous = (report.span.session or 1) - 1 if report and not report.accounts else 0
        if previous and not self.trail[0]:
            # Nothing has moved in a session that has only just begun.
            self.trail = [f"session={previous}"]
            self.load(self.trail[0])

    def on_resize(self) -> None:
        if self.app.size != self._drawn_size:
            self.load(self.trail[-1], row=self.grid.cursor_row)

    def _complete(self, text: str) -> Completions:
        found = complete(self.campaign.table, _VERB + text)
        return Completions(found.start - len(_VERB), found.suggestions)

    def _choose_view(self, text: str) -> None:
        self.view = "sessions" if "by-session" in text.lower().split() else ""

    def _question(self, text: str) -> Question:
        decision = Decision.for_reading(self.campaign.table)
        names, options = registry_of(decision).resolve(_VERB + text, decision).read(decision)
        options.pop("by_session", None)
        options["everything"] = options.pop("all", False)
        return Question(*names, **options)

    def load(self, text: str, *, row: int = 0) -> bool:
        """Answer a question, with the cursor on `row`. False if it is refused."""
        with reporting(self):
            question = self._question(text)
            report = self.report = self.campaign.reports.audit(question, self.most_rows)
            self._drawn_size = self.app.size
            grid, styles = self._grid_for(report, question)
            if self.app.size.width < _WIDTH_FOR_ALL_COLUMNS:
                grid = grid.without(*_COLUMNS_IN_DETAIL)
            self.grid.fill(grid.trimmed, styles, row=row)
            titles = {"sessions": "Session by session", "dice": f"Dice in {report.span.title}"}
            self.banner.show(styled(titles.get(self.view, report.headline), STRONG))
            self._explain(row)
            self.pictures.display = self.view != "dice"
            self.pictures.draw(report, self.campaign.reports)
            self.prompt.put(text)
            return True
        return False

    def _grid_for(self, report: reports.Audit, question: Question) -> tuple[Grid, list[str]]:
        """The grid of the present view, and the styles of its rows if they differ."""
        reader = self.campaign.reports
        if self.view == "dice":
            return reader.luck(report.span, question.who, players=question.players), []
        if self.view == "sessions":
            grid = reader.by_session(report, question)
            self._reasons_by_row = [e[grid.columns.index("by reason")] for e in grid.cells()]
            return grid, []
        if report.rows is None:
            return report.grid, []
        newest_first = report.rows[::-1]
        styles = ["dim strike" if each.standing else "" for each in newest_first]
        return reports.register_grid(newest_first, report.calendar), styles

    @on(Input.Changed)
    @on(Prompt.Marked)
    @on(events.DescendantFocus)
    def _draw_keys(self) -> None:
        menu = self.prompt.menu(self.size.width) if self.prompt.has_focus else None
        self.keys.show(menu or key_hints(_KEYS))

    def _ask(self, text: str) -> None:
        old_view, self.most_rows = self.view, PAGE
        self._choose_view(text)
        if self.load(text):
            self.trail.append(text)
            self.grid.focus()
        else:
            self.view = old_view

    @on(Input.Submitted)
    def _asked(self, message: Input.Submitted) -> None:
        self._ask(message.value.strip())

    def _explain(self, place: int) -> None:
        """All of the chosen row, which a narrow screen cuts short."""
        report, text = self.report, ""
        if report and self.view != "dice" and 0 <= place < self.grid.row_count:
            if self.view == "sessions":
                text = self._reasons_by_row[place]
            elif report.rows is None:
                text = reports.breakdown(report.accounts[place])
            else:
                chosen = report.rows[-1 - place]
                parts = (chosen.standing, chosen.reason, chosen.roll, chosen.note, chosen.date)
                text = " · ".join(filter(None, parts))
        self.detail.show(*wrapped(styled(text), self.app.size.width - 1)[:2])

    @on(DataTable.RowHighlighted)
    def _row_highlighted(self, message: DataTable.RowHighlighted) -> None:
        self._explain(self.grid.cursor_row)
        if (
            self.report
            and self.report.rows
            and not self.view
            and message.cursor_row == self.most_rows - 1
        ):
            self.most_rows += PAGE
            self.load(self.trail[-1], row=message.cursor_row)

    @on(DataTable.RowSelected)
    async def _open(self, message: DataTable.RowSelected) -> None:
        report = self.report
        if report is None or self.view or not self.grid.row_count:
            return
        if report.rows is not None:
            chosen = report.rows[::-1][message.cursor_row]
            await self.run_action(
                f"app.replay({chosen.entry if not chosen.standing else chosen.written})"
            )
            return
        account, question = report.accounts[message.cursor_row], self._question(self.trail[-1])
        kept = {
            "session": report.span.session,
            "scene": report.span.scene,
            "reason": question.reason,
        }
        options = [f"{key}={quote(str(value))}" for key, value in kept.items() if value]
        options += ["all"] * question.everything + ["players"] * question.players
        self._ask(" ".join([quote(account.holder.name), quote(account.pool), *options]))

    def action_ask(self) -> None:
        self.prompt.focus()
        self.prompt.select_all()

    def action_view(self, view: str) -> None:
        self.view = "" if self.view == view else view
        self.load(self.trail[-1])

    def action_everything(self) -> None:
        text = self.trail[-1]
        self.trail[-1] = text.removesuffix(" all") if text.endswith(" all") else f"{text} all"
        self.load(self.trail[-1])

    def action_back(self) -> None:
        if self.prompt.has_focus:
            self.grid.focus()
        elif self.view:
            self.view = ""
        elif len(self.trail) > 1:
            self.trail.pop()
        else:
            self.dismiss()
            return
        self.load(self.trail[-1])
