"""Choosing or creating a campaign."""

from pathlib import Path

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import Input, OptionList, Static

from tracker import campaign_files
from tracker.campaign import Campaign
from tracker.campaign_files import name_of
from tracker.errors import Refused
from tracker.files import data_folder
from tracker.installed import CATALOG
from tracker.reports.register import real_date
from tracker.store import backups, restoring
from tracker.text import canonical
from tracker.tui.panels import footer
from tracker.tui.styled_text import ACCENT, BAD, QUIET, STRONG, fitted, ink, row


class Picker(Screen[Path | None]):
    """Gives a campaign's path, or None for the demo. Offers to restore one that is `damaged`."""

    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("down", "step(1)", "The next campaign"),
        Binding("up", "step(-1)", "The one before"),
    ]

    def __init__(self, trouble: str = "", damaged: Path | None = None) -> None:
        super().__init__()
        self.choices, self.trouble = OptionList(compact=True), Static(ink(trouble, BAD))
        self.choices.can_focus = False
        self._names: list[str | backups.Backup | None] = []
        self._damaged = damaged
        self._backup = backups.newest_good(damaged) if damaged else None

    def compose(self) -> ComposeResult:
        keys = footer("↑↓ Choose|Enter Open|^Q Quit")
        with Vertical(id="card") as card:
            card.border_title = "tracker"
            yield Input(
                placeholder="Type a name, to find a campaign or to create one", compact=True
            )
            yield self.choices
            yield self.trouble
            yield Static(ink(f"Kept in {data_folder()}", QUIET))
        yield keys

    def on_mount(self) -> None:
        self._list("")

    @on(Input.Changed)
    def _typed(self, message: Input.Changed) -> None:
        self._list(message.value.strip())

    def _list(self, typed: str) -> None:
        found = [
            path
            for path in campaign_files.named_campaigns()
            if canonical(typed) in canonical(name_of(path)) and path.exists()
        ]
        found.sort(
            key=lambda path: (canonical(name_of(path)) != canonical(typed), -path.stat().st_mtime)
        )
        self._names = [name_of(path) for path in found]
        labels = [
            row(
                fitted(ink(name_of(path), STRONG), 36),
                ink(real_date(int(path.stat().st_mtime)), QUIET),
            )
            for path in found
        ]
        if typed and not any(canonical(name_of(path)) == canonical(typed) for path in found):
            self._names.append(typed)
            labels.append(row(ink("Create", ACCENT), typed, gap=" "))
        elif not typed:
            self._names.append(None)
            labels.append(
                row(
                    ink("Try the demo", ACCENT),
                    ink("a scratch copy, in mid-fight", QUIET),
                    gap="  ",
                )
            )
        if self._backup and not typed:
            self._names.insert(0, self._backup)
            offer = ink("Restore the newest good backup", ACCENT)
            labels.insert(0, row(offer, ink(self._backup.summary, QUIET), gap="  "))
        self.choices.set_options(labels)
        self.choices.highlighted = 0

    def action_step(self, by: int) -> None:
        (self.choices.action_cursor_down if by > 0 else self.choices.action_cursor_up)()

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _open(self) -> None:
        name = self._names[self.choices.highlighted or 0]
        try:
            if isinstance(name, backups.Backup):
                path = self._damaged
                assert path is not None
                restoring.restore(path, name.path, CATALOG)
            else:
                path = campaign_files.path_for(name) if name else None
            if path and not path.exists():
                Campaign.create(path)
        except Refused as refusal:
            self.trouble.update(ink(str(refusal), BAD))
        else:
            self.dismiss(path)
