"""The replay screen: the table as it stood after any entry. It writes nothing."""

from bisect import bisect_right

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList

from tracker.campaign import Campaign
from tracker.engine.state.values import read_number
from tracker.errors import Refused
from tracker.history.log import Filter
from tracker.history.log_reader import LogReader
from tracker.language.words import split
from tracker.text import canonical
from tracker.tui.errors import reporting
from tracker.tui.stepping import SteppingScreen
from tracker.tui.styled_text import ACCENT, QUIET, row, styled
from tracker.tui.widgets import InputRow

_KEYS = "←→ Step|Space Play|/ Find|p Compare|b Branches|a Amend|c Continue here|F1 Keys"


class Branches(ModalScreen[int | None]):
    BINDINGS = [Binding("escape,b", "dismiss(None)", show=False)]

    def __init__(self, history: LogReader) -> None:
        super().__init__()
        self._numbers, self._labels = [], []
        for name, number in history.marks():
            self._numbers.append(number)
            self._labels.append(
                row(styled(f"#{number}", ACCENT), styled("mark", QUIET), name, gap=" ")
            )
        for first, last in history.abandoned()[:200]:
            stretch = f"#{first}" if first == last else f"#{first}–{last}"
            self._numbers.append(last)
            self._labels.append(row(styled(stretch, ACCENT), history.item(last).line, gap=" "))

    def compose(self) -> ComposeResult:
        choices = OptionList(*self._labels or [styled("None yet. To name a moment: mark NAME")])
        choices.border_title = "Marks and abandoned branches · Enter goes there"
        yield choices

    @on(OptionList.OptionSelected)
    def _chosen(self, message: OptionList.OptionSelected) -> None:
        self.dismiss(self._numbers[message.option_index] if self._numbers else None)


class ReplayScreen(SteppingScreen):
    """Its result is "restore" or "amend" with an entry's number, if the GM chooses either."""

    history: LogReader
    BINDINGS = [
        *SteppingScreen.BINDINGS,
        Binding("s", "leap('scene', True)", "The next scene; with Shift, back"),
        Binding("e", "leap('session', True)", "The next session; with Shift, back"),
        Binding("S", "leap('scene', False)"),
        Binding("E", "leap('session', False)"),
        Binding("slash", "find", "Filter by text, who=, kind= or session=; #41 goes there"),
        Binding("b", "branches", "Marks and abandoned branches"),
        Binding("a", "choose('amend')", "Put this entry's line in the prompt, to amend it"),
        Binding("c", "choose('restore')", "Continue from here"),
    ]

    def __init__(self, campaign: Campaign, number: int | None = None) -> None:
        log = campaign.log
        super().__init__(log, log.last if number is None else number, "THE PAST", _KEYS)
        self.finder = Input(placeholder="text  who=Vex  kind=cast  session=2  or #41", compact=True)
        self._find_row = InputRow(self.finder)

    def compose(self) -> ComposeResult:
        for widget in super().compose():
            yield from (self._find_row, widget) if widget is self.changes else (widget,)

    def action_branches(self) -> None:
        with reporting(self):
            self.app.push_screen(
                Branches(self.history), lambda number: self.go(number or self.number)
            )

    def action_find(self) -> None:
        self._find_row.ask("find", self.finder.value)

    @on(Input.Submitted)
    def _filter(self, message: Input.Submitted) -> None:
        with reporting(self):
            text = message.value.strip()
            if text.startswith("#"):
                self.number, text = self.history.number_of(text[1:]), ""
                self.finder.clear()
            numbers = self.history.matching(_read_filter(text))
            if not numbers:
                raise Refused("No entry matches that.")
            self.log_view.numbers = numbers
            self._find_row.display = bool(text)
            self.set_focus(None)
            self.go(numbers[max(bisect_right(numbers, self.number) - 1, 0)])

    def action_choose(self, verb: str) -> None:
        with reporting(self):
            if verb == "amend" and not self.history.line_in_force(str(self.number)):
                raise Refused(
                    f"#{self.number} is not a line of play in force, so it cannot be amended."
                )
            self.dismiss((verb, self.number))

    def action_back(self) -> None:
        if self._find_row.display:
            self.finder.clear()
            self._find_row.display = False
            self.log_view.numbers = range(1, self.history.last + 1)
            self.set_focus(None)
            self.go(self.number)
        else:
            self.dismiss(None)


def _read_filter(text: str) -> Filter:
    keyed, plain = {}, []
    for word in split(text):
        pair = word.pair()
        if pair and canonical(pair[0].text) in ("who", "kind", "session"):
            keyed[canonical(pair[0].text)] = pair[1].text
        else:
            plain.append(word.text)
    session = read_number(keyed["session"], "session", 1) if "session" in keyed else None
    return Filter(keyed.get("who", ""), keyed.get("kind", ""), session, " ".join(plain))
