"""Choosing a campaign, creating one for a game, or trying an example."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input, OptionList, Static

from tracker import campaign_files
from tracker.campaign import Backup, Campaign
from tracker.campaign_files import name_of
from tracker.errors import Refused
from tracker.folders import data_folder
from tracker.installed import CATALOG
from tracker.text import canonical, quote, real_date, slug
from tracker.tui.styled_text import ACCENT, BAD, QUIET, STRONG, fitted, row, styled
from tracker.tui.widgets import KeysRow

Choice = tuple[Content, Callable[[], object]]
"""A line of the list, and what choosing it does."""

_NAME_PROMPT = "Type a name, to find a campaign or to create one"
_FILTER_PROMPT = "Choose one, or type to narrow the list"


class Picker(Screen[Path | str]):
    """Its result is a campaign's path or an example's name. `first_line` is to be run in it.

    damaged: a campaign that could not be opened, and the backup to offer for it.
    """

    CSS_PATH = "screens.tcss"
    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("down", "step(1)", "The next choice"),
        Binding("up", "step(-1)", "The one before"),
        Binding("escape", "back", "Back to the campaigns"),
    ]

    def __init__(self, trouble: str = "", damaged: tuple[Path, Backup] | None = None) -> None:
        super().__init__()
        self.choices, self.trouble = OptionList(compact=True), Static(styled(trouble, BAD))
        self.choices.can_focus = False
        self.question, self.finder = Static(id="question"), Input(compact=True)
        self._actions: list[Callable[[], object]] = []
        self._damaged = damaged
        self._creating: Path | None = None
        self._game: str | None = None
        self.first_line = ""

    def compose(self) -> ComposeResult:
        with Vertical(id="card"):
            yield from (self.trouble, self.question, self.finder, self.choices)
            yield Static(styled(f"Campaigns are kept in {data_folder()}", QUIET))
        yield KeysRow("↑↓ Choose|Enter Open|Esc Back|^Q Quit")

    def on_mount(self) -> None:
        self._list()

    @on(Input.Changed)
    def _list(self) -> None:
        typed, new = self.finder.value.strip(), self._creating
        self.query_one("#card").border_title = styled(f"New: {name_of(new)}" if new else "tracker")
        self.finder.placeholder = _FILTER_PROMPT if new else _NAME_PROMPT
        if new is None:
            question, choices = "Which campaign?", self._campaigns(typed)
        elif self._game is None:
            question, choices = "Which game do you play?", self._games(new, typed)
        else:
            question = "Load the party from a spreadsheet in this folder?"
            choices = self._spreadsheets(new, self._game, typed)
        self.question.update(question)
        found = list(choices)
        self._actions = [action for _, action in found]
        self.choices.set_options(label for label, _ in found)
        self.choices.highlighted = 0

    def _campaigns(self, typed: str) -> Iterator[Choice]:
        if self._damaged and not typed:
            offer = styled("Restore the newest good backup", ACCENT)
            label = row(offer, styled(self._damaged[1].summary, QUIET), gap="  ")
            yield label, partial(self._restore, *self._damaged)
        key = canonical(typed)
        found = [
            path
            for path in campaign_files.named_campaigns()
            if key in canonical(name_of(path)) and path.exists()
        ]
        found.sort(key=lambda path: (canonical(name_of(path)) != key, -path.stat().st_mtime))
        longest = max((styled(name_of(path)).cell_length for path in found), default=0)
        for path in found:
            played = real_date(int(path.stat().st_mtime))
            label = _label(styled(name_of(path), STRONG), played, min(max(longest + 2, 19), 48))
            yield label, partial(self.dismiss, path)
        if typed and not any(canonical(name_of(path)) == key for path in found):
            yield row(styled("Create", ACCENT), typed, gap=" "), partial(self._name_chosen, typed)
        examples = sorted(campaign_files.examples(), key=lambda name: name != campaign_files.DEMO)
        for name in examples if not typed else ():
            title = row(styled("Try", ACCENT), name, gap=" ")
            about = f"an example: {CATALOG.offered_games.get(name, 'every system at once')}"
            yield _label(title, about, 19), partial(self.dismiss, name)

    def _games(self, path: Path, typed: str) -> Iterator[Choice]:
        games = {name: (name, about) for name, about in CATALOG.offered_games.items()}
        games[""] = "decide later", "every system, and no attacks or checks"
        for game, (name, about) in games.items():
            if slug(typed) in slug(name):
                yield (
                    _label(styled(name, STRONG), about, 15),
                    partial(self._game_chosen, path, game),
                )

    def _spreadsheets(self, path: Path, game: str, typed: str) -> Iterator[Choice]:
        if not typed:
            yield styled("Start with nobody", STRONG), partial(self._create, path, game)
        for name in _spreadsheets_here():
            if canonical(typed) in canonical(name):
                load = partial(self._create, path, game, f"sheets load {quote(name)}")
                yield row(styled("Load", ACCENT), name, gap=" "), load

    def _game_chosen(self, path: Path, game: str) -> None:
        if _spreadsheets_here():
            self._ask_about(path, game)
        else:
            self._create(path, game)

    def _name_chosen(self, name: str) -> None:
        path = campaign_files.path_for(name)
        if path.exists():
            self.dismiss(path)
        else:
            self._ask_about(path)

    def _ask_about(self, path: Path | None, game: str | None = None) -> None:
        self._creating, self._game = path, game
        self.trouble.update("")
        self.finder.clear()
        self._list()

    def _create(self, path: Path, game: str, first_line: str = "") -> None:
        Campaign.create(path, game)
        self.first_line = first_line
        self.dismiss(path)

    def _restore(self, path: Path, backup: Backup) -> None:
        Campaign.restore(path, backup.path)
        self.dismiss(path)

    def action_back(self) -> None:
        self._ask_about(None)

    def action_step(self, by: int) -> None:
        (self.choices.action_cursor_down if by > 0 else self.choices.action_cursor_up)()

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _choose(self) -> None:
        try:
            if self._actions:
                self._actions[self.choices.highlighted or 0]()
        except Refused as refusal:
            self.trouble.update(styled(str(refusal), BAD))


def _spreadsheets_here() -> list[str]:
    found = (path for path in Path().glob("*") if path.suffix.lower() in (".csv", ".tsv", ".xlsx"))
    return sorted((path.name for path in found), key=canonical)


def _label(name: Content, about: str, width: int) -> Content:
    return row(fitted(name, width), styled(about, QUIET))
