"""The prompt of the play screen, with the preview and the suggestions under it."""

import re
from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Label

from tracker.campaign import Campaign, Preview
from tracker.language.argument_types import Suggestion
from tracker.language.completion import Completions
from tracker.language.loose.completion import complete_loosely
from tracker.tui.dialogue import ROLL_THE_REST, Dialogue
from tracker.tui.errors import reporting
from tracker.tui.previewer import Previewer
from tracker.tui.prompt import NO_COMPLETIONS, Prompt
from tracker.tui.styled_text import ALERT, BAD, NOTHING, PRIMARY, QUIET, fitted, key_hints, styled
from tracker.tui.widgets import Lines

_PLACEHOLDER = "Tab completes · Ctrl+P lists commands · Ctrl+F opens a form"
_DICE_PLACEHOLDER = "What did the dice show?"
_SEE_ALL = " ^F shows all"
_KEYS = "F1 Help|F2 Sheet|F3 Replay|F4 Audit|F5 Rules|F8 Story|^N Next|^Z Undo|^Q Quit"
_MORE_KEYS = "|^Y Redo|^P Commands|^F Form"
_DICE_KEYS = f"12,7 Faces|t19 Total|Enter Roll it|{ROLL_THE_REST} Roll the rest|Esc Cancel"
_AMENDING = re.compile(r"(?i)\s*amend\s+#?(\d{1,9}|last)\s+")


class PromptArea:
    """`dialogue` is the line that waits for dice or for a second Enter, if there is one."""

    def __init__(self, campaign: Campaign, history: Callable[[], list[str]]) -> None:
        self._campaign = campaign
        self.dialogue: Dialogue | None = None
        self.prompt = Prompt(self._complete, history)
        self.preview, self.keys = Lines(id="preview"), Lines(id="keys")
        self._previewer = Previewer(self.prompt, self._show_preview)

    def compose(self) -> ComposeResult:
        yield Horizontal(Label("›", id="chevron"), self.prompt, id="entry")
        yield from (self.preview, self.keys)

    @property
    def asks_for_dice(self) -> bool:
        return bool(self.dialogue and self.dialogue.asks)

    @property
    def says_quit(self) -> bool:
        word = self.prompt.value.strip().lower()
        return word in ("quit", "exit") and word not in self._campaign.table.house_rules.aliases

    def drop_dialogue(self) -> None:
        if self.dialogue and self.dialogue.asks:
            self.prompt.put(self.dialogue.typed)
        self.dialogue = None

    def draw(self, width: int) -> None:
        prompt = self.prompt
        if self.dialogue and self.dialogue.warning and prompt.value != self.dialogue.typed:
            self.dialogue = None
        prompt.placeholder = _DICE_PLACEHOLDER if self.asks_for_dice else _PLACEHOLDER
        if dialogue := self.dialogue:
            yes = "Save it" if dialogue.offers_copy else "Go ahead"
            self.preview.show(styled(dialogue.warning or dialogue.question, ALERT))
            self.keys.show(key_hints(_DICE_KEYS if dialogue.asks else f"Enter {yes}|Esc Stop"))
            return
        if self.says_quit:
            self.preview.show(styled("Leave the console", PRIMARY))
        elif prompt.value.strip():
            self._previewer.ask(self._campaign.table, prompt.value, prompt.stand_in)
        else:
            self.preview.show(NOTHING)
        if waiting := len(prompt.pasted):
            hints = f"Enter Run this, then see the next of {waiting} pasted|Esc Drop those"
            self.keys.show(key_hints(hints))
        else:
            self.keys.show(prompt.menu(width) or key_hints(_KEYS + _MORE_KEYS * (width >= 110)))

    def _show_preview(self, line: str, seen: Preview) -> None:
        if line == self.prompt.value and not self.dialogue and not self.says_quit:
            # A word that is still being typed is not yet a mistake.
            style = QUIET if seen.unfinished or seen.last_word else BAD
            text, width = styled(seen.text, PRIMARY if seen.ok else style), self.preview.size.width
            if seen.ok and len(seen.parts) > 1 and text.cell_length > width:
                text = fitted(text, width - len(_SEE_ALL)) + styled(_SEE_ALL, QUIET)
            self.preview.show(text)

    def _complete(self, line: str) -> Completions:
        with reporting(self.prompt):
            if self.asks_for_dice:
                return NO_COMPLETIONS
            amending = _AMENDING.fullmatch(line)
            if amending and (old := self._campaign.log.line_in_force(amending[1])):
                return Completions(len(line), [Suggestion(old, "as it stands")])
            return complete_loosely(self._campaign.table, line)
        return NO_COMPLETIONS
