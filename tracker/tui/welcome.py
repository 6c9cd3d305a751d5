"""What the log shows when a campaign is opened again: the last session, and what is open."""

import time

from textual.geometry import Size

from tracker.campaign import Campaign
from tracker.engine.replies.reply import Line, LineKind
from tracker.reports.on_reopening import coming_back
from tracker.tui.board import Board
from tracker.tui.styled_text import STRONG, fitted, styled
from tracker.tui.widgets import WIDE, side_width
from tracker.visibility.policy import GM

_SAME_EVENING_SECONDS = 3600
_ROWS_AROUND_LOG, _MOST_ROWS = 8, 22


def welcome_back(campaign: Campaign, board: Board, screen: Size) -> None:
    """Show it until the first line or Esc. A fight played within the hour stays in view."""
    log, log_view = campaign.log, board.log_view
    is_recent = time.time() - log.item(log.last).time < _SAME_EVENING_SECONDS
    takes_room = not (is_recent and campaign.table.fight.running)
    width, height = log_view.size
    if takes_room:
        width = screen.width - side_width(screen.width) * (screen.width >= WIDE)
        height = screen.height - _ROWS_AROUND_LOG
    story, still_open = coming_back(campaign.seen_by(GM), min(height, _MOST_ROWS))
    lines = [
        Line(fitted(styled(text), width - log_view.margin - 2).plain.rstrip(), kind)
        for texts, kind in ((story, LineKind.DETAIL), (still_open, LineKind.RULING))
        for text in texts
    ]
    log_view.remark(lines, STRONG, passing=True)
    fits = log_view.newest_height() <= min(len(lines), log_view.size.height)
    board.long_reply = lines if takes_room and not fits else ()
