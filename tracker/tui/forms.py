"""A form for any command, built from its declaration. What it makes is an ordinary line."""

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.suggester import SuggestFromList
from textual.widgets import Checkbox, Input, Label, Select, Static, TextArea

from tracker.campaign import Preview
from tracker.engine.deciding.table import Table
from tracker.engine.state.things import Thing
from tracker.language.binding import Binding as Bound
from tracker.language.forms import Field, fields_of, line_of
from tracker.language.words import note_of
from tracker.structs import Struct
from tracker.text import canonical
from tracker.tui.browser import sheet_page
from tracker.tui.errors import reporting
from tracker.tui.play import PlayScreen
from tracker.tui.previewer import Previewer
from tracker.tui.styled_text import ACCENT, BAD, NOTHING, QUIET, STRONG, row, stack, styled
from tracker.tui.widgets import KeysRow, Lines, title_bar

_LONGEST_LABEL = 16
_TEXT_AREA_ROWS = 8


class Tick(Checkbox):
    """A checkbox that says its state, which the plain one shows by colour alone."""

    BUTTON_INNER = "●"

    def __init__(self, value: bool) -> None:
        super().__init__("yes" if value else "no", value, compact=True)

    def watch_value(self) -> None:
        super().watch_value()
        self.label = styled("yes" if self.value else "no")


class FormRow(Struct):
    """A field of the form, and the widget that it is entered in."""

    field: Field
    about: str
    widget: Input | Select[str] | Checkbox | TextArea

    @property
    def label(self) -> str:
        return self.field.key

    @property
    def value(self) -> str:
        value = self.widget.text if isinstance(self.widget, TextArea) else self.widget.value
        return value if isinstance(value, str) else self.label * (value is True)

    @property
    def text(self) -> str:
        return self.field.spelled(self.value)

    @property
    def is_lacking(self) -> bool:
        return self.field.required and not self.text


def _row(table: Table, field: Field) -> FormRow:
    given, kind = field.given, field.param and field.param.kind
    if field.shape == "flag":
        return FormRow(field, field.about, Tick(bool(given)))
    if field.shape == "prose":
        return FormRow(field, field.about, TextArea(given, compact=True))
    suggestions = [each.text for each in field.suggestions(table, {}) if not each.example]
    about = field.about or (", ".join(suggestions[:12] or kind.examples) if kind else "")
    if field.shape == "choice" and kind and suggestions:
        # What was typed stays, even if it is wrong: the preview says why.
        chosen = next((each for each in suggestions if canonical(each) == canonical(given)), given)
        suggestions += [given] * bool(given and chosen not in suggestions)
        first = suggestions[0] if field.required or kind.preselected else Select.NULL
        options = [(styled(each), each) for each in suggestions]
        return FormRow(
            field, about, Select(options, value=chosen or first, prompt="–", compact=True)
        )
    suggester, hint = SuggestFromList(suggestions, case_sensitive=False), "needed" * field.required
    return FormRow(
        field, about, Input(given, hint, suggester=suggester, compact=True, select_on_focus=False)
    )


class CommandForm(ModalScreen[tuple[str, str] | None]):
    """Its result is the line to run, and the start of a line whose form should open next."""

    CSS_PATH = "screens.tcss"
    BINDINGS = [
        Binding("escape", "dismiss(None)", show=False),
        Binding("ctrl+s", "submit", show=False, priority=True),
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self, table: Table, bound: Bound) -> None:
        super().__init__()
        self.table, self.command = table, bound.command
        self.fields = [_row(table, each) for each in fields_of(table, bound)]
        self.result, self.hint = Static(id="result"), Lines(id="preview")
        self._opening_line = self.line if not bound.words else ""
        self._previewer = Previewer(self, self._show)

    def compose(self) -> ComposeResult:
        yield title_bar(self.command.verb, self.command.summary)
        with Horizontal():
            with VerticalScroll(id="fields", can_focus=False):
                margin = max((styled(each.label).cell_length for each in self.fields), default=0)
                for field in self.fields:
                    label = Label(styled(field.label))
                    label.styles.width = min(margin, _LONGEST_LABEL) + 2
                    line = Horizontal(label, field.widget, classes="field")
                    if isinstance(field.widget, TextArea):
                        line.styles.height = _TEXT_AREA_ROWS
                    yield line
            yield VerticalScroll(self.result, id="pane", can_focus=False)
        yield self.hint
        yield KeysRow("Tab Next field|Space Choose or tick|Ctrl+S Run|Esc Back")

    def on_mount(self) -> None:
        empty = (field for field in self.fields if field.is_lacking)
        for field in [*empty, *self.fields][:1]:
            field.widget.focus()
        self._changed()

    @property
    def line(self) -> str:
        return line_of(self.command, ((each.field, each.value) for each in self.fields))

    @on(Input.Changed)
    @on(TextArea.Changed)
    @on(Select.Changed)
    @on(Checkbox.Changed)
    @on(events.Resize)
    def _changed(self) -> None:
        self._previewer.ask(self.table, self.line)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for field, its_row in zip(self.fields, self.query(".field"), strict=True):
            its_row.set_class(its_row in event.widget.ancestors, "current")
            if field.widget is event.widget:
                self.hint.show(row(styled(field.label, STRONG), field.about, gap=": "))

    def _show(self, line: str, seen: Preview) -> None:
        lines = [styled(line, ACCENT), NOTHING]
        style = "" if seen.ok else QUIET if seen.unfinished or line == self._opening_line else BAD
        lines += (styled(part, style) for part in seen.parts)
        lines += (styled(each.text, QUIET) for each in seen.answer)
        table = seen.table or self.table
        with reporting(self):
            if thing := self._subject(table):
                lines += [NOTHING, *sheet_page(table, thing, max(self._page_width, 20))]
        self.result.update(stack(lines))

    @property
    def _page_width(self) -> int:
        """What is left of the result's pane beside its padding and its scroll bar."""
        return self.query_one("#pane").size.width - 4

    def _subject(self, table: Table) -> Thing | None:
        named = (table.named(field.text.strip('"')) for field in self.fields[:2])
        return next(filter(None, named), None)

    @on(Input.Submitted)
    def action_submit(self) -> None:
        for field in self.fields:
            if field.is_lacking:
                field.widget.focus()
                return
        self.dismiss(
            (self.line, self.command.then.format_map({f.label: f.text for f in self.fields}))
        )


def open_form(play: PlayScreen, bound: Bound, *, replaces_prompt: bool = False) -> None:
    """Show a command's form, run the line that it makes, and open any form that follows it."""

    def run(made: tuple[str, str] | None) -> None:
        if made is None:
            return
        line, then = made
        if replaces_prompt:
            note = note_of(play.prompt.value)
            play.prompt.put(line := f"{line} # {note}" if note else line)
        is_accepted = play.runner.run_or_offer(line, from_prompt=replaces_prompt)
        if is_accepted and (following := play.prompt_area.commands_for(then)):
            open_form(play, following[0])

    with reporting(play):
        play.app.push_screen(CommandForm(play.campaign.table, bound), run)
