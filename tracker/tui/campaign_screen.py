"""The campaign screen: people, factions, places, quests, clues and sessions, each with its page."""

from collections.abc import Iterator
from functools import cached_property

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.events import Key
from textual.screen import Screen
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from tracker.campaign import Campaign
from tracker.reports.recap import brief_recap
from tracker.reports.record_pages import (
    Page,
    PageRow,
    all_notes,
    overview_page,
    session_page,
    thing_page,
)
from tracker.text import folded
from tracker.tui.errors import reporting
from tracker.tui.styled_text import ACCENT, NOTHING, PRIMARY, QUIET, STRONG, row, styled
from tracker.tui.widgets import KeysRow, Lines
from tracker.visibility.campaign_record import HEADINGS, CampaignRecord
from tracker.visibility.policy import GM

MOST_NOTES = 200

OVERVIEW, NOTES, _SESSION = "overview", "notes", "session "
"""The ids of the pages that are not about a thing. A session's number follows `_SESSION`."""


class CampaignScreen(Screen[None]):
    CSS_PATH = "screens.tcss"
    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("down", "step(1)", "The next page in the list"),
        Binding("up", "step(-1)", "The page before"),
        Binding("tab,shift+tab", "switch", "Between the list and the page's links", priority=True),
        Binding("left,backspace", "retrace", "On a page, go back along the links followed"),
        Binding("pagedown", "page(1)", "Scroll the page on", priority=True),
        Binding("pageup", "page(-1)", "Scroll the page back", priority=True),
        Binding("escape,f8", "dismiss", "Back to play"),
    ]

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._policy = campaign.seen_by(GM)
        self._record = CampaignRecord(self._policy)
        self.shown = ""
        self._trail: list[str] = []
        self._rows: list[PageRow] = []
        self.banner, self.search = (
            Lines(id="banner"),
            Input(placeholder="Find", compact=True, select_on_focus=False),
        )
        self.index, self.page = OptionList(compact=True), OptionList(id="rows", compact=True)
        self.index.can_focus = False

    def compose(self) -> ComposeResult:
        yield self.banner
        yield Horizontal(Vertical(self.search, self.index, id="index"), self.page)
        yield KeysRow("↑↓ Choose|a-z Find|Tab Links|Enter Follow, or replay|← Back|Esc Close")

    def on_mount(self) -> None:
        self._list()

    @on(Input.Changed)
    def _list(self, chosen: object = None) -> None:
        options = list(self._options(folded(self.search.value).split()))
        self.index.set_options(options)
        ids = [each.id for each in options if each.id]
        if not ids:
            self._show("", Page("Nothing matches", "", []))
            return
        self._open(chosen if isinstance(chosen, str) else ids[0])

    def _options(self, wanted: list[str]) -> Iterator[Option]:
        """The list, under its headings. A search looks in names, statuses and descriptions."""
        table = self._policy.table
        groups: dict[str, list[tuple[str, Content, str]]] = {
            "": [(OVERVIEW, styled("Overview"), "")],
            **{heading: [] for heading in HEADINGS.values()},
            "Sessions": [
                (f"{_SESSION}{n}", styled(f"Session {n}"), "")
                for n in range(table.story.sessions, 0, -1)
            ],
        }
        for id, title in self._record.titles.items():
            about = table.state(id).description
            label = row(title.name, styled(title.status or title.seen_by, QUIET), gap=" ")
            words = f"{title.kind} {about.text} {about.secret}"
            groups[HEADINGS[title.kind]].append((id, label, words))
        for heading, pages in groups.items():
            found = [
                Option(row(" " * bool(heading), label), id)
                for id, label, words in pages
                if _has_all(f"{label.plain} {words}", wanted)
            ]
            if found and heading:
                yield Option(styled(heading, ACCENT), disabled=True)
            yield from found
        if not wanted or self._notes_found():
            yield Option(styled("Notes"), NOTES)

    @cached_property
    def _notes(self) -> list[PageRow]:
        return all_notes(self._policy)

    def _notes_found(self) -> list[PageRow]:
        wanted = folded(self.search.value).split()
        return [each for each in self._notes if _has_all(each.text, wanted)]

    def _open(self, id: str) -> None:
        self.index.highlighted = self.index.get_option_index(id)
        with reporting(self):
            if id == OVERVIEW:
                page = overview_page(self._record)
            elif id == NOTES:
                found = self._notes_found()
                more = f"the latest {MOST_NOTES} of {len(found):,}" * (len(found) > MOST_NOTES)
                page = Page("Notes", more, [("", found[:MOST_NOTES])])
            elif id.startswith(_SESSION):
                page = session_page(brief_recap(self._policy, int(id.removeprefix(_SESSION))))
            else:
                page = thing_page(self._record, id)
            self._show(id, page)

    def _show(self, id: str, page: Page) -> None:
        self.shown, self._rows = id, []
        options: list[Option] = []
        title = (styled("Campaign", QUIET), styled(page.title, STRONG), page.subtitle)
        self.banner.show(row(*title, gap=" · "))
        for heading, rows in page.sections:
            above = [NOTHING] * bool(options) + [styled(heading, ACCENT)] * bool(heading)
            options += [
                *(Option(e, disabled=True) for e in above),
                *(Option(_laid(e)) for e in rows),
            ]
            self._rows += [PageRow()] * len(above) + rows
        self.page.set_options(options)
        self.page.scroll_home(animate=False)
        if self.page.has_focus:
            self._point_at_a_link()

    def _point_at_a_link(self) -> None:
        links = (place for place, each in enumerate(self._rows) if each.page or each.entry)
        self.page.highlighted = next(links, None)

    @on(OptionList.OptionHighlighted)
    def _turn_page(self, message: OptionList.OptionHighlighted) -> None:
        option = self.index.highlighted_option
        if message.option_list is self.index and option and option.id not in (None, self.shown):
            self._open(str(option.id))

    @on(OptionList.OptionSelected, "#rows")
    async def _follow(self, message: OptionList.OptionSelected) -> None:
        chosen = self._rows[message.option_index]
        if chosen.page:
            self._trail.append(self.shown)
            self._jump(chosen.page)
        elif chosen.entry:
            await self.run_action(f"app.replay({chosen.entry})")

    def _jump(self, id: str) -> None:
        """Open a page that the search may have left out of the list."""
        with self.prevent(Input.Changed):
            self.search.value = ""
        self._list(id)

    def action_retrace(self) -> None:
        if self._trail:
            self._jump(self._trail.pop())
        elif self.page.has_focus:
            self.action_switch()

    @on(Input.Submitted)
    def action_switch(self) -> None:
        if self.focused is self.page:
            self.page.highlighted = None
            self.search.focus()
        else:
            self._point_at_a_link()
            self.page.focus()

    def on_key(self, event: Key) -> None:
        """A letter typed on the page starts a search."""
        if self.focused is self.page and event.is_printable and event.character:
            self.action_switch()
            self.search.replace(event.character, 0, len(self.search.value))

    def action_step(self, by: int) -> None:
        (self.index.action_cursor_down if by > 0 else self.index.action_cursor_up)()

    def action_page(self, direction: int) -> None:
        self.page.scroll_relative(y=direction * (self.page.size.height - 1), animate=False)


def _has_all(text: str, starts: list[str]) -> bool:
    words = folded(text)
    return all(f" {start}" in words for start in starts)


def _laid(line: PageRow) -> Content:
    name = styled(line.name, f"underline {PRIMARY}" if line.page else STRONG)
    number = styled(f"#{line.entry}" if line.entry else "", f"underline {PRIMARY}")
    return row(styled(line.label, QUIET), row(name, line.colon), line.text, number, gap=" ")
