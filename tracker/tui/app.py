"""The console application: it opens a campaign, and switches between its screens.

Screens other than the first are imported when they are opened, to keep the launch quick.
"""

import gc
import sys
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from textual.binding import Binding

from tracker import campaign_files
from tracker.campaign import Backup, Campaign
from tracker.engine.state.things import Thing
from tracker.errors import Refused
from tracker.language.registry import registry_of
from tracker.text import printable
from tracker.tui.key_order import KeyOrderApp
from tracker.tui.play import PlayScreen
from tracker.tui.running import run_until_stopped

LOCK_TIMEOUT = 3.0
"""Seconds that the console waits for another writer before it refuses the line."""

BACKUP_WAIT = 0.3
"""Seconds that `end session` waits for its backup, which then carries on in the background."""


def _commands() -> type:
    from tracker.tui.palette import Commands

    return Commands


def open_for_play(path: Path, *, scratch: bool = False) -> Campaign:
    return Campaign(path, backs_up=not scratch, backup_wait=BACKUP_WAIT, lock_timeout=LOCK_TIMEOUT)


class Console(KeyOrderApp):
    TITLE = "tracker"
    CSS_PATH = "console.tcss"
    COMMANDS = {_commands}
    BINDINGS = [Binding("f1", "help", "Help")]

    def __init__(self, first: Campaign | Path | None = None, *, scratch: bool = False) -> None:
        super().__init__()
        self.animation_level = "none"
        self.play: PlayScreen | None = None
        self._first = first, scratch
        self._open = ExitStack()

    def on_load(self) -> None:
        # What is painted while the app mounts is thrown away. This runs next, ahead of any key.
        first, scratch = self._first
        if isinstance(first, Campaign):
            self.call_later(self._play, self._open.enter_context(first), scratch)
        else:
            self.call_later(partial(self._begin, first, scratch=scratch) if first else self._pick)

    def on_unmount(self) -> None:
        if self.play:
            self.play.memory.theme = self.theme
            self.play.save_memory()
        self.close_campaign()

    def rescue_campaign(self) -> None:
        if self.play:
            self.play.campaign.rescue.check()

    def close_campaign(self) -> None:
        self._open.close()

    def _pick(self, trouble: str = "", damaged: tuple[Path, Backup] | None = None) -> None:
        from tracker.tui.picker import Picker

        picker = Picker(trouble, damaged)
        self.push_screen(picker, lambda chosen: self._begin(chosen, first_line=picker.first_line))

    def _begin(
        self, chosen: Path | str | None, *, scratch: bool = False, first_line: str = ""
    ) -> None:
        """Open the campaign at a path, or a scratch copy of the example with a name."""
        path = chosen if isinstance(chosen, Path) else None
        try:
            if path is None:
                example = campaign_files.scratch_example(str(chosen))
                path, scratch = self._open.enter_context(example), True
            campaign = self._open.enter_context(open_for_play(path, scratch=scratch))
        except Refused as refusal:
            backup = Campaign.backup_to_offer(path, refusal) if path else None
            self._pick(str(refusal), (path, backup) if path and backup else None)
            return
        self._play(campaign, scratch, first_line)

    def _play(self, campaign: Campaign, scratch: bool, first_line: str = "") -> None:
        self.play = PlayScreen(campaign, scratch=scratch)
        if self.play.memory.theme in self.available_themes:
            self.theme = self.play.memory.theme
        self.push_screen(self.play)
        if first_line:
            self.play.call_after_refresh(self.play.runner.run_or_offer, first_line)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "command_palette" or self.screen is self.play

    def action_help(self) -> None:
        from tracker.tui.help_pages import help_for

        play, topic = self.play, "keys"
        if play and self.screen is play:
            for typed in play.prompt_area.commands_for(play.prompt.value)[:1]:
                topic = typed.command.verb
        registry = registry_of(play.campaign.table) if play else None
        self.push_screen(help_for(self.screen, registry, topic))

    def action_sheet(self) -> None:
        from tracker.tui.browser import sheets
        from tracker.tui.stepping import SteppingScreen

        if self.play:
            table = (
                self.screen.table
                if isinstance(self.screen, SteppingScreen)
                else self.play.campaign.table
            )
            named: list[Thing | None] = []
            with suppress(Refused):
                words = registry_of(table).words(self.play.prompt.value)
                named = [table.named((word.pair() or [word])[-1].text) for word in reversed(words)]
            first = next(filter(None, named), self.play.board.subject(table))
            self.push_screen(sheets(table, first))

    def action_replay(self, number: int | None = None) -> None:
        from tracker.tui.replay import ReplayScreen

        if self.play:
            self.push_screen(ReplayScreen(self.play.campaign, number), self._replay_closed)

    def _replay_closed(self, choice: tuple[str, int] | None) -> None:
        if not (choice and self.play):
            return
        self.play.pop_until_active()
        verb, number = choice
        if verb == "amend":
            self.play.prompt_area.offer_amendment(number)
        elif number != self.play.campaign.log.last:
            self.play.runner.run(f"restore {number}")

    def action_audit(self) -> None:
        from tracker.tui.audit import AuditScreen

        if self.play:
            verb, _, rest = self.play.prompt.value.strip().partition(" ")
            self.push_screen(
                AuditScreen(self.play.campaign, rest if verb.lower() == "audit" else "")
            )

    def action_rules(self) -> None:
        from tracker.tui.rules_screen import RulesScreen

        if self.play:
            self.push_screen(RulesScreen(self.play.campaign))

    def action_campaign(self) -> None:
        from tracker.tui.campaign_screen import CampaignScreen

        if self.play:
            self.push_screen(CampaignScreen(self.play.campaign))

    def action_form(self) -> None:
        from tracker.tui.forms import open_form

        if self.play and (found := self.play.prompt_area.commands_for(self.play.prompt.value)):
            open_form(self.play, found[0], replaces_prompt=True)
        else:
            self.action_command_palette()


def run_console(first: Campaign | Path | None, *, scratch: bool = False) -> int:
    """Run the console until it is left, and give the exit status."""
    # Textual is now imported too. The first collection would take 20 ms to look through it.
    gc.freeze()
    # A thread writes the screen, and by default would wait 5 ms for each turn at the interpreter.
    sys.setswitchinterval(0.0005)
    console = Console(first, scratch=scratch)
    status = run_until_stopped(console, console.rescue_campaign)
    console.close_campaign()
    # A backup or a rescue may have ended after the screen did.
    for line in console.play.campaign.backup_news() if console.play else ():
        print(printable(line.text))
    return status
