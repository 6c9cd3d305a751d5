"""The prompt, with completion and history."""

from collections import deque
from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import NULL_SIZE
from textual.message import Message
from textual.reactive import Reactive
from textual.widgets import Input

from tracker.files import lines_of
from tracker.language.completion import Completions
from tracker.language.words import MAX_LINE_LENGTH, is_blank
from tracker.text import canonical, printable
from tracker.tui.previewer import StandIn
from tracker.tui.styled_text import CHOSEN, QUIET, row, styled

NO_COMPLETIONS = Completions(0, [])


class Prompt(Input):
    """Tab takes the marked suggestion. Down and Up move the mark, or recall old lines."""

    BINDINGS = [
        Binding("tab", "complete", show=False),
        Binding("down", "down", show=False),
        Binding("up", "up", show=False),
        Binding("shift+tab", "back", show=False),
    ]

    # Input lays the whole screen out again whenever its text grows or shrinks.
    virtual_size = Reactive(NULL_SIZE)

    class Marked(Message):
        """Another suggestion has been marked."""

    def __init__(
        self,
        completer: Callable[[str], Completions],
        history: Callable[[], list[str]] = list,
        lines_for_paste: Callable[[str], list[str]] = lambda text: [],
    ) -> None:
        super().__init__(compact=True, select_on_focus=False, max_length=MAX_LINE_LENGTH + 1)
        self.cursor_blink = False
        self._completer, self._history = completer, history
        self._completed: tuple[str, Completions] | None = None
        self._mark = 0
        self._recalled = 0
        self._draft = ""
        self.pasted: deque[str] = deque()
        self._lines_for_paste = lines_for_paste

    def validate_value(self, value: str) -> str:
        return printable(value)

    def put(self, line: str) -> None:
        self.value = line
        self.cursor_position = len(line)

    def on_paste(self, event: events.Paste) -> None:
        """Several lines wait their turn, and each takes its own Enter.

        Other text, such as a stat block, becomes the lines that `lines_for_paste` gives.
        """
        lines = [line for line in lines_of(event.text) if not is_blank(line)]
        is_fresh = self.value.strip().lower() in ("", "statblock")
        if is_fresh and (made := self._lines_for_paste(event.text)):
            event.prevent_default().stop()
            self.pasted += made[1:]
            self.put(made[0])
        elif lines and len(lines_of(event.text)) > 1:
            event.prevent_default().stop()
            self.pasted += lines[1:]
            self.replace(lines[0][: MAX_LINE_LENGTH + 1], *self.selection)

    def take_next(self) -> None:
        self.put(self.pasted.popleft() if self.pasted else "")

    def reset(self) -> None:
        """Forget the suggestions, which may be outdated now that the table has changed."""
        self._completed, self._recalled = None, 0

    @property
    def completions(self) -> Completions:
        if self._completed is None or self._completed[0] != self.value:
            found = self._completer(self.value) if self.value.strip() else NO_COMPLETIONS
            self._completed, self._mark = (self.value, found), 0
        return self._completed[1]

    def menu(self, width: int) -> Content:
        """The marked suggestion with its meaning, then those after it."""
        found = self.completions.suggestions
        if not found:
            return styled("")
        marked, *rest = found[self._mark :] + found[: self._mark]
        about = styled(marked.about, "italic").truncate(max(width * 3 // 5, 1), ellipsis=True)
        others = styled("  ".join(each.text for each in rest[:30]), QUIET)
        next_key = styled("↓", "bold") if rest else ""
        return row(
            styled("Tab", "bold"),
            styled(f" {marked.text} ", CHOSEN),
            about,
            next_key,
            others,
            gap=" ",
        )

    def _after_tab(self) -> str:
        found = self.completions
        text = found.suggestions[self._mark].text
        return self.value[: found.start] + text + ("" if text.endswith(("=", ":")) else " ")

    @property
    def stand_in(self) -> StandIn | None:
        """If the last word is half typed, a whole line to preview instead."""
        found, line = self.completions, self.value
        if not found.suggestions or line[-1].isspace():
            return None
        whole = self._after_tab()
        if whole.endswith("="):
            # An option without its value would only be refused.
            return StandIn("So far", line[: line.rfind(" ") + 1])
        return None if canonical(whole) == canonical(line) else StandIn("After Tab", whole)

    def action_complete(self) -> None:
        if self.completions.suggestions:
            self.put(self._after_tab())

    async def action_submit(self) -> None:
        if self.completions.suggestions and self._mark:
            self.action_complete()
        else:
            await super().action_submit()

    def _browsing(self) -> bool:
        return bool(self._recalled) and self._history()[-self._recalled :][:1] == [self.value]

    def _move_mark(self, by: int) -> None:
        if found := self.completions.suggestions:
            self._mark = (self._mark + by) % len(found)
            self.post_message(self.Marked())

    def action_back(self) -> None:
        self._move_mark(-1)

    def action_down(self) -> None:
        if self._browsing():
            self._recalled -= 1
            self.put(self._history()[-self._recalled] if self._recalled else self._draft)
        else:
            self._move_mark(1)

    def action_up(self) -> None:
        if self.completions.suggestions and self._mark:
            self._move_mark(-1)
            return
        if not self._browsing():
            self._recalled, self._draft = 0, self.value
        if self._recalled < len(self._history()):
            self._recalled += 1
            self.put(self._history()[-self._recalled])
