"""The rules screen: every number with its standing. Each change is an ordinary line."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import DataTable, Input

from tracker.campaign import Campaign
from tracker.commands.setup.rule_numbers import all_rules, standing
from tracker.engine.declarations.rulebook import STANDINGS, Rule
from tracker.engine.state.values import spelled
from tracker.files import user_path
from tracker.reports.grids import Grid
from tracker.text import canonical, quote, shortened
from tracker.tui.errors import execute
from tracker.tui.grid import GridView
from tracker.tui.styled_text import BAD, GOOD, STRONG, row, styled
from tracker.tui.widgets import InputRow, KeysRow, Lines

_ORDER = ("assumed", "house", *STANDINGS[1:])
_QUESTIONS = {"find": "Find", "load": "Load from", "save": "Save to"}


class RulesScreen(Screen[None]):
    CSS_PATH = "screens.tcss"
    AUTO_FOCUS = "GridView"
    BINDINGS = [
        Binding("slash", "ask('find')", "Show only rules with this text"),
        Binding("c", "on_rule('confirm')", "Confirm an assumed number as it is"),
        Binding("r", "on_rule('reset')", "Go back to the built-in value"),
        Binding("l", "ask('load')", "Load house rules from a TOML file"),
        Binding("s", "ask('save')", "Save house rules to a TOML file"),
        Binding("escape,f5", "back", "Back"),
    ]

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self.rules: list[Rule] = []
        self.asking = self.wanted = self._may_replace = ""
        self._explained: Rule | None = None
        self.banner, self.status = Lines(id="banner"), Lines(id="preview")
        self.grid, self.answer = GridView(), Input(compact=True)
        self.question = InputRow(self.answer)

    def compose(self) -> ComposeResult:
        keys = KeysRow("Enter Edit|c Confirm|r Reset|/ Find|l Load|s Save|Esc Back")
        yield from (self.banner, self.grid, self.question, self.status, keys)

    def on_mount(self) -> None:
        self._list()

    def on_resize(self) -> None:
        self._fill(self.grid.cursor_row)

    def _matching(self) -> list[Rule]:
        table = self.campaign.table
        found = (
            r for r in all_rules(table) if canonical(self.wanted) in canonical(f"{r.key} {r.about}")
        )
        return sorted(found, key=lambda rule: _ORDER.index(standing(table, rule)))

    def _list(self) -> None:
        self.rules = self._matching()
        self._fill(0)

    def _fill(self, cursor: int) -> None:
        """Rows keep their order while they are edited, so the cursor stays on its rule."""
        table = self.campaign.table
        standings = [standing(table, rule) for rule in self.rules]
        rows = [
            [rule.key, shortened(spelled(table.rule(rule.key)), 7), its_standing, rule.about]
            for rule, its_standing in zip(self.rules, standings, strict=True)
        ]
        grid = Grid(("key", "value", "standing", "meaning"), rows)
        styles = [{"assumed": "italic", "house": "bold"}.get(each, "") for each in standings]
        self.grid.fill(grid, styles, row=cursor)
        counts = f"{len(rows)} shown"
        if assumed := standings.count("assumed"):
            counts += f", of which {assumed} are assumed: check those against your book"
        self.banner.show(row(styled("Rules", STRONG), counts, gap=" · "))

    @property
    def rule(self) -> Rule | None:
        return self.rules[self.grid.cursor_row] if self.rules else None

    @on(DataTable.RowHighlighted)
    def _explain(self) -> None:
        if (rule := self.rule) and rule != self._explained:
            self._explained = rule
            self.status.show(
                styled(f"{rule.about}. Built in: {spelled(rule.value)} ({rule.standing})")
            )

    @on(DataTable.RowSelected)
    def _edit(self) -> None:
        if rule := self.rule:
            self._open_question(
                rule.key, f"{rule.key} =", spelled(self.campaign.table.rule(rule.key))
            )

    def action_ask(self, question: str) -> None:
        self._open_question(
            question, _QUESTIONS[question], self.wanted if question == "find" else "house.toml"
        )

    def _open_question(self, question: str, label: str, value: str) -> None:
        self.asking = question
        self.question.ask(label, value)

    def _close_question(self) -> None:
        self.asking = self._may_replace = ""
        self.question.display = False
        self.grid.focus()

    @on(Input.Submitted)
    def _answered(self, message: Input.Submitted) -> None:
        text = message.value.strip()
        if self.asking == "find":
            self.wanted = text
            self._close_question()
            self._list()
        elif self.asking not in _QUESTIONS:
            self._run(f"rules set {self.asking}={quote(text)}")
        elif self.asking == "save" and user_path(text).is_file() and text != self._may_replace:
            self._may_replace = text
            self.status.show(styled(f"{text} exists. Enter again replaces it", BAD))
        elif self._run(
            f"rules {self.asking} {quote(text)}{' overwrite' * (self.asking == 'save')}"
        ):
            self.rules += [rule for rule in self._matching() if rule not in self.rules]
            self._fill(self.grid.cursor_row)

    def action_on_rule(self, verb: str) -> None:
        if self.rule:
            self._run(f"rules {verb} {self.rule.key}")

    def _run(self, line: str) -> bool:
        reply = execute(self.campaign, line)
        if reply.ok:
            self._close_question()
            self._fill(self.grid.cursor_row)
        self.status.show(styled(reply.lines[0].text, GOOD if reply.ok else BAD))
        return reply.ok

    def action_back(self) -> None:
        if self.asking:
            self._close_question()
        else:
            self.dismiss()
