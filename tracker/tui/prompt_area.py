"""The prompt of the play screen, with the preview and the suggestions under it."""

import re
from collections.abc import Sequence
from contextlib import suppress

from textual.app import ComposeResult

from tracker.campaign import Campaign, Preview, Reply
from tracker.engine.deciding.decision import Decision
from tracker.errors import Refused
from tracker.language.arguments.basic import Suggestion
from tracker.language.binding import Binding
from tracker.language.completion import Completions
from tracker.language.loose.completion import complete_loosely
from tracker.language.registry import registry_of
from tracker.language.shared_verbs import claiming
from tracker.language.words import is_blank
from tracker.text import counted
from tracker.tui.errors import reporting
from tracker.tui.line_questions import ROLL_THE_REST, Dialogue
from tracker.tui.loading import statblock_lines
from tracker.tui.previewer import Previewer
from tracker.tui.prompt import NO_COMPLETIONS, Prompt
from tracker.tui.saved_settings import Memory
from tracker.tui.styled_text import ALERT, BAD, NOTHING, PRIMARY, QUIET, fitted, key_hints, styled
from tracker.tui.widgets import InputRow, Lines

_PLACEHOLDER = "Tab completes · Ctrl+P lists commands · Ctrl+F opens a form"
_DICE_PLACEHOLDER = "What did the dice show?"
_SEE_ALL = " ^F shows all"
_KEYS = "F1 Help|F2 Sheet|F3 Replay|F4 Audit|F5 Rules|F8 Story|^N Next|^Z Undo|^Q Quit"
_MORE_KEYS = "|^Y Redo|^P Commands|^F Form"
_DICE_KEYS = f"12,7 Faces|t19 Total|Enter Roll it|{ROLL_THE_REST} Roll the rest|Esc Cancel"
_AMENDING = re.compile(r"(?i)\s*amend\s+#?(\d{1,9}|last)\s+")


class PromptArea:
    """`dialogue` is the line that waits for dice or for a second Enter, if there is one."""

    def __init__(self, campaign: Campaign, memory: Memory) -> None:
        self._campaign, self._memory = campaign, memory
        self.dialogue: Dialogue | None = None
        self.prompt = Prompt(self._complete, lambda: memory.history, self._stat_block_lines)
        self.preview, self.keys = Lines(id="preview"), Lines(id="keys")
        self._previewer = Previewer(self.prompt, self._show_preview)

    def compose(self) -> ComposeResult:
        yield from (InputRow(self.prompt, "›"), self.preview, self.keys)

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

    def after_reply(self, dialogue: Dialogue, reply: Reply) -> None:
        """Clear the prompt for the next line or for dice, or give back what it held."""
        self.dialogue = dialogue if dialogue.is_open else None
        if reply.ok and dialogue.from_prompt:
            self._memory.note_line(dialogue.line.strip())
            self.prompt.take_next()
        elif reply.asks or not dialogue.asks:
            self.prompt.put("" if reply.asks else dialogue.typed)
        self.prompt.reset()

    def offer(self, line: str) -> None:
        """Put a line in the prompt. What was half typed goes to the history, so ↑ gets it back."""
        self.drop_dialogue()
        old = self.prompt.value
        # Clicking on one entry after another must not fill the history.
        if old.strip() and not (old.startswith("amend ") and line.startswith("amend ")):
            self._memory.note_line(old)
        self.prompt.put(line)

    def offer_next_of(self, lines: Sequence[str]) -> None:
        """Offer the first line, or the one after that which is in the prompt."""
        offered = self.prompt.value.strip()
        place = lines.index(offered) + 1 if offered in lines else 0
        if place:
            self.prompt.put("")
        self.offer(f"{lines[place % len(lines)]} ")

    def offer_amendment(self, number: int) -> None:
        if line := self._campaign.log.line_in_force(str(number)):
            self.offer(f"amend {number} {line}")

    def commands_for(self, line: str) -> list[Binding]:
        """The commands that a line, perhaps unfinished, could be."""
        if not is_blank(line):
            table = self._campaign.table
            with suppress(Refused):
                registry = registry_of(table)
                found = registry.bindings(registry.expand(line, table), table)
                return claiming(found, Decision.for_reading(table)) or found
        return []

    def _stat_block_lines(self, pasted: str) -> list[str]:
        return statblock_lines(self.prompt, self._campaign.table, pasted)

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
            rest = counted(waiting, "more pasted line")
            self.keys.show(key_hints(f"Enter Run this line|Esc Drop {rest}"))
        else:
            hints = _KEYS + _MORE_KEYS * (width >= 110)
            self.keys.show(prompt.menu(width) or key_hints(hints, width))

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
