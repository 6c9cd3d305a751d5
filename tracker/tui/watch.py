"""The players' screen. It shows the table's view, and follows the campaign as it changes."""

from textual import events, on
from textual.app import App, ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from tracker import campaign_files
from tracker.campaign import Campaign
from tracker.errors import Refused
from tracker.reports.screen import Tone, banner, screen_lines
from tracker.tui import styled_text
from tracker.tui.styled_text import row, stack, styled
from tracker.visibility.policy import TABLE
from tracker.visibility.rolls import last_roll
from tracker.visibility.table import table_view

_STYLES = {
    Tone.PLAIN: "",
    Tone.QUIET: styled_text.QUIET,
    Tone.STRONG: styled_text.STRONG,
    Tone.ACCENT: styled_text.ACCENT,
    Tone.GOOD: styled_text.GOOD,
    Tone.WARNING: styled_text.WARNING,
    Tone.BAD: styled_text.BAD,
    Tone.EFFECT: styled_text.EFFECT,
}
OUT_OF_DATE = "Out of date: waiting for the campaign's file"


class WatchApp(App[None]):
    TITLE = "tracker watch"
    CSS_PATH = ["console.tcss", "screens.tcss"]
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [("q", "quit")]

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.followed = campaign_files.Followed(campaign)
        self.banner, self.body = Static(id="banner"), Static(id="page")
        self.is_stale = False
        self._read()

    def compose(self) -> ComposeResult:
        yield self.banner
        yield VerticalScroll(self.body)

    def on_mount(self) -> None:
        self.set_interval(0.25, self.look_for_news)

    def on_unmount(self) -> None:
        self.followed.close()

    def _read(self) -> None:
        policy = self.followed.campaign.seen_by(TABLE)
        self._view, self._roll = table_view(policy), last_roll(policy)

    def look_for_news(self) -> None:
        was_stale = self.is_stale
        try:
            if changed := self.followed.catch_up() or was_stale:
                self._read()
            self.is_stale = False
        except Refused:
            changed, self.is_stale = not was_stale, True
        if changed:
            self._draw()

    @on(events.Resize)
    def _draw(self) -> None:
        title = styled(campaign_files.name_of(self.followed.campaign.path), styled_text.STRONG)
        stale = styled(OUT_OF_DATE if self.is_stale else "", styled_text.ALERT)
        self.banner.update(row(stale, title, *banner(self._view), gap=" · "))
        width, height = self.size.width - 4, self.size.height - 1
        lines = screen_lines(self._view, self._roll, width)
        if len(lines) > height:
            lines = screen_lines(self._view, self._roll, width, folded=True)
        page = stack(row(*(styled(text, _STYLES[tone]) for text, tone in e.spans)) for e in lines)
        self.body.update(page)
        acting = next((place for place, line in enumerate(lines) if line.acting), 0)
        self.query_one(VerticalScroll).scroll_to(y=acting - height // 2, animate=False)
