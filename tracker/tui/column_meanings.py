"""The screen for a file that has troubles, where each column can be given its meaning."""

from collections.abc import Sequence

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.suggester import SuggestFromList
from textual.widgets import DataTable, Input, Static

from tracker.commands.preparation.spreadsheets import read_meanings
from tracker.engine.deciding.table import Table
from tracker.engine.state.things import Character
from tracker.importing.troubles import Column
from tracker.language.words import in_quotes, split
from tracker.reports.grids import Grid
from tracker.text import canonical, counted
from tracker.tui.grid import GridView
from tracker.tui.styled_text import BAD, QUIET, STRONG, row, stack, styled
from tracker.tui.widgets import InputRow, KeysRow, Lines

_USUAL = ("name", "hp", "attack", "damage", "text", "ignore", "weapon", "pool", "item", "secret")


class ColumnsScreen(Screen[str | None]):
    """Its result is the `sheets load` line, with the meanings that were chosen."""

    CSS_PATH = "screens.tcss"
    AUTO_FOCUS = "GridView"
    BINDINGS = [
        Binding("t", "choose('text')", "Keep this column as text"),
        Binding("i", "choose('ignore')", "Leave this column out"),
        Binding("l", "load", "Load the file with these meanings"),
        Binding("s", "load('skip')", "Load it, and skip the rows that still have troubles"),
        Binding("escape", "back", "Back"),
    ]

    def __init__(self, table: Table, line: str, columns: Sequence[Column]) -> None:
        super().__init__()
        self.columns = sorted(columns, key=lambda each: not each.troubles)
        self.chosen: dict[str, str] = {}
        self._words = []
        for word in split(line):
            if (pair := word.pair()) and pair[0].keyword == "as":
                self.chosen = {canonical(k): v for k, v in read_meanings(pair[1].text).items()}
            else:
                self._words.append(word.raw)
        rules = table.ruleset
        known = [*_USUAL, *rules.stats_of(Character), *rules.traits_of(Character)]
        self.answer = Input(compact=True, suggester=SuggestFromList(known, case_sensitive=False))
        self.answer.placeholder = "a stat, or name, weapon, pool, item, text, secret, ignore"
        self.banner, self.grid = Lines(id="banner"), GridView()
        self.why, self.question = Static(id="why"), InputRow(self.answer)

    def compose(self) -> ComposeResult:
        yield from (self.banner, self.grid, self.why, self.question)
        yield KeysRow("Enter Meaning|t Text|i Ignore|l Load|s Load, skipping bad rows|Esc Back")

    def on_resize(self) -> None:
        self._fill()

    def _fill(self) -> None:
        rows, styles = [], []
        for each in self.columns:
            chosen = self.chosen.get(canonical(each.heading))
            mark = "!" if each.troubles else ""
            samples = " · ".join(cell[:40] + "…" * (len(cell) > 40) for cell in each.samples)
            rows.append([mark, each.heading[:22], (chosen or each.became or "?")[:22], samples])
            styles.append("italic" if chosen else "bold" if mark else "")
        grid = Grid(("", "column", "meaning", "cells"), rows)
        self.grid.fill(grid, styles, row=self.grid.cursor_row)
        troubled = sum(bool(each.troubles) for each in self.columns)
        found = f"troubles in {counted(troubled, 'column')}" if troubled else "no known headings"
        skipping = "skipping rows is not enough" * ("skip" in self._words)
        self.banner.show(row(styled("Nothing is loaded yet", STRONG), found, skipping, gap=" · "))

    @property
    def column(self) -> Column:
        return self.columns[self.grid.cursor_row]

    @on(DataTable.RowHighlighted)
    def _explain(self) -> None:
        troubles = [styled(each, BAD) for each in self.column.troubles[:5]]
        cells = styled(" · ".join(cell[:120] for cell in self.column.samples), QUIET)
        self.why.update(stack([styled(self.column.heading, STRONG), *troubles, cells]))

    @on(DataTable.RowSelected)
    def _ask(self) -> None:
        self.question.ask(f"{self.column.heading[:22]} is", self.column.likely)

    def _close_question(self) -> None:
        self.question.display = False
        self.grid.focus()

    @on(Input.Submitted)
    def _answered(self, message: Input.Submitted) -> None:
        self.action_choose(message.value.replace("=", " ").replace(",", " ").strip())

    def action_choose(self, meaning: str) -> None:
        """With no meaning, the column goes back to what its heading says."""
        self.chosen[canonical(self.column.heading)] = meaning
        self._close_question()
        self._fill()

    def action_load(self, flag: str = "") -> None:
        pairs = ",".join(f"{heading}={each}" for heading, each in self.chosen.items() if each)
        more = [f"as={in_quotes(pairs)}" if pairs else "", "" if flag in self._words else flag]
        self.dismiss(" ".join(filter(None, (*self._words, *more))))

    def action_back(self) -> None:
        if self.answer.has_focus:
            self._close_question()
        else:
            self.dismiss(None)
